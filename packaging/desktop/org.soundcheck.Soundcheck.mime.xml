<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-soundcheck-workspace">
    <comment>Soundcheck workspace</comment>
    <icon name="org.soundcheck.Soundcheck"/>
    <glob pattern="*.soundcheck"/>
    <magic priority="60">
      <match type="string" offset="0" value="SNDCHECK"/>
    </magic>
  </mime-type>
</mime-info>
