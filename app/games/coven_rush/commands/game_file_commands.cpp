#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "app/games/coven_rush/commands/coven_rush_commands.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/preset_file.h"
#include "model/games/coven_rush/files/game_export.h"
#include "model/games/coven_rush/files/import_account.h"
#include "model/games/coven_rush/files/overlay_export.h"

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
const OptionInfo leaveOutOption{"--leave-out", "",
                                "Writes even if a changed rule belongs in a file that was not "
                                "given, and so is left out."};

/// An earlier import may be replaced, unless a value has been changed in it since.
void refuseLosingEdits(const std::string& out, const Preset& fresh, const Game& game)
{
    const std::optional<Preset> earlier = earlierOutput(out, "Imported from ", game);
    // What override text gave cannot be told from an edit.
    if (!earlier || !fresh.stated.empty()) {
        return;
    }
    for (const Knob* knob : game.registry->differing({earlier->imported, earlier->knobs})) {
        if (valueOf(*knob, earlier->knobs) != valueOf(*knob, fresh.knobs)) {
            throw InputError(
                fmt::format("--out: {} has its own value for {}, which would be lost. Nothing was "
                            "written. Name another file, or delete this one first.",
                            out, knob->id));
        }
    }
}

ExitCode importFiles(const Arguments& arguments)
{
    // --out is the preset here, so the account always goes to standard output.
    Arguments forAccount = arguments;
    forAccount.options.erase(option::out.name);
    const Output output(forAccount);
    const Model& model = modelOf(arguments);
    const Registry& registry = *model.describe().registry;

    Import imported = importGameFiles(arguments.operands, model);
    for (const std::string& file : imported.preset.gameFiles) {
        arguments.inputs->noteRead(file);
    }
    imported.preset.name = arguments.value(nameOption).value_or(imported.preset.name);
    if (arguments.value(presetOut)) {
        const std::string out = requiredPath(arguments, "mine.json", FileKind::Preset);
        checkPresetName(out);
        refuseLosingEdits(out, imported.preset, model.game());
        savePreset(imported.preset, out, model.game());
    }
    std::ranges::for_each(imported.preset.warnings, warn);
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

struct ExportRequest {
    Preset preset;
    KnobValues set;
    std::vector<std::string> into;
    std::optional<std::string> out;
    bool mayLeaveOut = false;
};

/// Says what stays and what is overwritten, or refuses to write.
void review(const ExportAccount& account, const ExportRequest& request, bool inPlace)
{
    if (const std::vector<std::string> lost = account.needingConsent();
        request.out && !request.mayLeaveOut && !lost.empty()) {
        throw InputError(fmt::format(
            "Nothing was written, since {} would be left out:\n  {}\nExport into the files that "
            "hold them, with --into, or add --leave-out to write the rest.",
            counted(std::ssize(lost), "changed rule"), join(lost, "\n  ")));
    }
    if (!account.conflicts.empty()) {
        const std::string conflict =
            fmt::format("The files have changed since they were imported, in values that the "
                        "preset changes too: {}.",
                        join(account.conflicts, "; "));
        if (inPlace) {
            throw InputError(conflict + " Nothing was written. Import them again, or give another "
                                        "place to --out.");
        }
        warn(conflict);
    }
    if (!account.kept.empty()) {
        warn(fmt::format("The files differ in values that the preset has not changed, and keep "
                         "them: {}.",
                         join(account.kept, "; ")));
    }
}

void exportIntoFiles(const ExportRequest& request, const Game& game)
{
    if (request.into.empty()) {
        throw InputError(
            "--into is needed. Name the game's file, such as --into config/tuning.json, "
            "or write an overlay with --as overlay.");
    }
    const ExportPlan plan = planExport(request.preset, request.into, game, request.set);
    const std::vector<std::string> destinations =
        request.out ? destinationsFor(plan, *request.out) : std::vector<std::string>();
    bool inPlace = false;
    for (std::size_t index = 0; index < destinations.size(); ++index) {
        inPlace = inPlace || isSameFile(destinations[index], plan.files[index].path);
    }
    review(plan, request, inPlace);
    const Output output;
    output.write((plan.changes.empty() ? "No value would change.\n" : diffText(plan)) +
                 unplacedText(plan.unplaced));
    if (!plan.unplaced.empty()) {
        warn(fmt::format("Left out, with no place in the files: {}.",
                         counted(std::ssize(plan.unplaced), "changed knob")));
    }
    if (request.out) {
        within(option::out, [&] { writeExport(plan, destinations, *game.registry); });
    } else if (!plan.changes.empty()) {
        output.write("\nNothing was written. Add --out to write it.\n");
    }
}

void exportOverlay(const ExportRequest& request, const Game& game)
{
    const std::string out = request.out.value_or("");
    const OverlayExport overlay = planOverlay(request.preset, request.into, out, game, request.set);
    review(overlay, request, request.out && isOwnFile(request.preset, out));
    for (const std::string& line : unplacedLines(overlay.unplaced)) {
        warn(fmt::format("Left out {}.", line));
    }
    if (request.out) {
        within(option::out, [&] { writeFile(overlay.destination, overlay.bytes); });
    }
    Output().write(decodeText(overlay.bytes).text);
}

ExitCode exportPreset(const Arguments& arguments)
{
    const std::string form = lowerCase(arguments.value(asOption).value_or("files"));
    if (form != "files" && form != "overlay") {
        throw InputError(
            fmt::format("--as: there is no form {}. Choose files or overlay.", inQuotes(form)));
    }
    const Model& model = modelOf(arguments);
    const Registry& registry = *model.describe().registry;
    const Preset preset = presetNamed(arguments, arguments.operands.front());
    ExportRequest request{preset, overridesOf(arguments, registry, {preset.knobs}),
                          arguments.values(intoOption), arguments.value(exportOut),
                          arguments.value(leaveOutOption).has_value()};
    model.prepare(model.specFor(overlaid(request.preset.knobs, request.set)));
    if (request.into.empty()) {
        request.into = request.preset.gameFiles;
    }
    (form == "overlay" ? exportOverlay : exportIntoFiles)(request, model.game());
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
            {intoOption, asOption, option::set, leaveOutOption, exportOut},
            "soundcheck export mine.json --into config/tuning.json --out config/tuning.json",
            exportPreset};
}

} // namespace soundcheck
