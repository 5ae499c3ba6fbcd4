#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/base/text.h"
#include "model/files/file_io.h"
#include "model/files/game/import_account.h"
#include "model/files/game/overlay_export.h"
#include "model/files/paths.h"
#include "model/files/preset_file.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const OptionInfo nameOption{"--name", "TEXT", "The preset's name. The default is the file's."};
const OptionInfo presetOut{option::out.name, "FILE",
                           "The preset to write. Without it, only the account is printed."};
const OptionInfo accountFormat{option::format.name, "FORMAT",
                               "table, json or csv, for the account on standard output."};
const OptionInfo intoOption{"--into", "FILE",
                            "One of the game's files, or its config folder. The default is what "
                            "the preset was imported from.",
                            true};
const OptionInfo asOption{"--as", "FORM",
                          "files, the default, or overlay: what differs from --into."};
const OptionInfo exportOut{option::out.name, "FILE",
                           "The file to write, or a folder for several. It may be the same as "
                           "--into. Without it, only the diff or the overlay is printed."};

ExitCode importFiles(const Arguments& arguments)
{
    // --out is the preset here, so the account always goes to standard output.
    Arguments forAccount = arguments;
    forAccount.options.erase(option::out.name);
    const Output output(forAccount);
    const Model& model = modelOf({});
    const Registry& registry = *model.describe().registry;

    Import imported = importGameFiles(arguments.operands, model);
    imported.preset.name = arguments.value(nameOption).value_or(imported.preset.name);
    if (arguments.value(presetOut)) {
        const std::string out = requiredPath(arguments, "mine.json", FileKind::Preset);
        checkPresetName(out);
        within(option::out, [&] { refuseOverwriting(imported.files, out); });
        savePreset(imported.preset, out, registry);
    }
    std::ranges::for_each(imported.warnings, warn);
    if (output.format() == Format::Json) {
        output.write(
            importJson(imported, registry).dump(2, ' ', false, Json::error_handler_t::replace) +
            "\n");
    } else {
        output.write(importReport(imported, registry, WarningsShown::No));
    }
    return Done;
}

std::string unplacedText(const std::vector<UnplacedKnob>& unplaced)
{
    if (unplaced.empty()) {
        return {};
    }
    return fmt::format("\nChanged, but with no place in the file:\n  {}\n",
                       join(unplacedLines(unplaced), "\n  "));
}

std::vector<std::string> destinationsFor(const ExportPlan& plan, const std::string& out)
{
    if (!infoOf(out).isDir()) {
        if (plan.files.size() > 1) {
            throw InputError(fmt::format(
                "--out: {} files are exported, so name a folder that exists.", plan.files.size()));
        }
        within(option::out, [&] { checkWritable({out, FileKind::GameFile}); });
        return {out};
    }
    std::vector<std::string> destinations;
    for (const FileExport& file : plan.files) {
        const QString name = infoOf(file.path).fileName();
        std::string path = QDir(QString::fromStdString(out)).filePath(name).toStdString();
        if (std::ranges::count(destinations, path) > 0) {
            throw InputError(
                fmt::format("--out: two of the files are called {}. Export them one at "
                            "a time.",
                            name.toStdString()));
        }
        destinations.push_back(std::move(path));
    }
    return destinations;
}

void noticeNewerValues(const ExportPlan& plan, const std::vector<std::string>& destinations)
{
    if (!plan.keptNewer.empty()) {
        warn(fmt::format("The files have changed since they were imported. These stay as they are "
                         "now: {}.",
                         join(plan.keptNewer, "; ")));
    }
    if (plan.conflicts.empty()) {
        return;
    }
    const std::string conflict =
        fmt::format("The files have changed since they were imported, in values that the preset "
                    "changes too: {}.",
                    join(plan.conflicts, "; "));
    for (std::size_t index = 0; index < destinations.size(); ++index) {
        if (infoOf(destinations[index]) == infoOf(plan.files[index].path)) {
            throw InputError(conflict + " Nothing was written. Import them again, or give another "
                                        "place to --out.");
        }
    }
    warn(conflict);
}

void exportIntoFiles(const Preset& preset, const std::vector<std::string>& into,
                     const std::optional<std::string>& out, const Registry& registry)
{
    if (into.empty()) {
        throw InputError(
            "--into is needed. Name the game's file, such as --into config/tuning.json, "
            "or write an overlay with --as overlay.");
    }
    const ExportPlan plan = planExport(preset, into, registry);
    const std::vector<std::string> destinations =
        out ? destinationsFor(plan, *out) : std::vector<std::string>();
    noticeNewerValues(plan, destinations);
    const Output output;
    output.write((plan.changes.empty() ? "No value differs.\n" : diffText(plan)) +
                 unplacedText(plan.unplaced));
    if (!plan.unplaced.empty()) {
        warn(fmt::format("Left out, with no place in the files: {}.",
                         counted(std::ssize(plan.unplaced), "changed knob")));
    }
    if (out) {
        writeExport(plan, destinations);
    } else if (!plan.changes.empty()) {
        output.write("\nNothing was written. Add --out to write it.\n");
    }
}

void exportOverlay(const Preset& preset, const std::vector<std::string>& into,
                   const std::optional<std::string>& out, const Registry& registry)
{
    const std::vector<GameFile> base = overlayBase(into, registry);
    const OverlayExport overlay = overlayFor(preset, base, registry);
    for (const std::string& line : unplacedLines(overlay.unplaced)) {
        warn(fmt::format("Left out {}.", line));
    }
    if (out) {
        within(option::out, [&] {
            refuseOverwriting(base, *out);
            checkWritable({*out, FileKind::Overlay});
        });
        writeFile({*out, FileKind::Overlay}, overlay.text);
    }
    Output().write(overlay.text);
}

ExitCode exportPreset(const Arguments& arguments)
{
    const std::string form = lowerCase(arguments.value(asOption).value_or("files"));
    if (form != "files" && form != "overlay") {
        throw InputError(
            fmt::format("--as: there is no form {}. Choose files or overlay.", inQuotes(form)));
    }
    const Model& model = modelOf({});
    const Registry& registry = *model.describe().registry;
    Preset preset = loadPreset(arguments.operands.front(), registry);
    preset.knobs =
        registry.withoutDefaults(overlaid(preset.knobs, overridesOf(arguments, registry)));
    model.prepare(model.specFor(preset.knobs));

    std::vector<std::string> into = arguments.values(intoOption);
    if (into.empty()) {
        into = preset.gameFiles;
    }
    (form == "overlay" ? exportOverlay : exportIntoFiles)(preset, into, arguments.value(exportOut),
                                                          registry);
    return Done;
}

} // namespace

CommandInfo importCommand()
{
    return {"import",
            "Makes a preset from the game's files, its config folder, overlays or override text.",
            {"FILE... --out FILE", 1, OperandsInfo::anyNumber},
            {nameOption, accountFormat, presetOut},
            "soundcheck import config \"party.interval=240\" --out mine.json",
            importFiles};
}

CommandInfo exportCommand()
{
    return {"export",
            "Writes a preset back into the game's files, or as an overlay.",
            {"PRESET --into FILE --out FILE", 1, 1},
            {intoOption, asOption, option::set, exportOut},
            "soundcheck export mine.json --into config/tuning.json --out config/tuning.json",
            exportPreset};
}

} // namespace soundcheck
