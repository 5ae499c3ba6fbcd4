<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.soundcheck.Soundcheck</id>
  <name>Soundcheck</name>
  <summary>A workbench for balancing a game</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Move a knob, read at once whether the change is real or noise, and watch the run that shows
      why. Soundcheck models waves of creatures besieging soundsystems, after the game Coven Rush,
      and can test any other game through a small protocol.
    </p>
    <ul>
      <li>Compare presets side by side, on paired seeds and with intervals</li>
      <li>Step through a run frame by frame on a live map</li>
      <li>Sweep, rank and tune knobs against goals</li>
      <li>Export reports as PDF, HTML, Markdown or spreadsheets</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.soundcheck.Soundcheck.desktop</launchable>
  <provides>
    <binary>soundcheck</binary>
    <mediatype>application/x-soundcheck-workspace</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">720</display_length>
  </requires>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@PROJECT_VERSION@" date="@SOUNDCHECK_RELEASE_DATE@"/>
  </releases>
</component>
