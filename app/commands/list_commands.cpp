#include "app/commands/options.h"
#include "app/commands/output.h"
#include "model/base/text.h"
#include "model/files/presets/preset_file.h"
#include "model/report/knob_reference.h"
#include "views/knobs/knob_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// The whole registry, or only what --model reads and the words match, the best first.
std::vector<Knob> chosenKnobs(const Arguments& arguments)
{
    gameOf(arguments, Charts::NoRuns);
    const ModelDescription& model = modelOf(arguments).describe();
    const bool oneModel = arguments.value(option::model).has_value();
    std::vector<const Knob*> choices;
    for (const Knob& knob : model.registry->knobs()) {
        if (!oneModel || knob.isReadBy(model.id)) {
            choices.push_back(&knob);
        }
    }
    std::vector<Knob> knobs;
    for (const Knob* knob :
         searchKnobs(choices, QString::fromStdString(join(arguments.operands, " ")))) {
        knobs.push_back(*knob);
    }
    if (choices.empty()) {
        throw InputError(
            R"(This game has no knobs. List files that hold numbers in its manifest's "files".)");
    }
    if (knobs.empty()) {
        throw InputError(fmt::format("No knob mentions {}. Try fewer words, or none to list all.",
                                     inQuotes(join(arguments.operands, " "))));
    }
    return knobs;
}

ExitCode listKnobs(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    const std::vector<Knob> knobs = chosenKnobs(arguments);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeKnobsJson(knobs, sink); });
    } else if (output.format() == Format::Table) {
        output.write(knobList(knobs));
    } else {
        output.write(knobReference(knobs));
    }
    return Done;
}

ExitCode listPresets(const Arguments& arguments)
{
    const Output output(arguments);
    const std::vector<Preset>& presets = gameOf(arguments, Charts::NoRuns).presets;
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writePresetsJson(presets, sink); });
        return Done;
    }
    Bullets list;
    Table sheet{"Presets", {"name", "extends", "notes"}};
    for (const Preset& preset : presets) {
        const std::string base = preset.extends.empty() ? "" : " (from " + preset.extends + ")";
        list.items.push_back(fmt::format("{}{}: {}", preset.name, base, preset.notes));
        sheet.rows.push_back({preset.name, preset.extends, preset.notes});
    }
    output.write(Report{.sections = {{"Bundled presets", {list}}}, .sheets = {sheet}});
    return Done;
}

} // namespace

CommandInfo knobsCommand()
{
    return {"knobs",
            "Lists the knobs, or those that mention some words.",
            {"[WORD...]", 0, OperandsInfo::anyNumber},
            {{option::model.name, "NAME", "Lists only the knobs that this model reads."},
             option::external,
             option::format,
             {option::out.name, "FILE", "Writes to this file. A .md file is the full reference."}},
            "soundcheck knobs growth",
            listKnobs};
}

CommandInfo presetsCommand()
{
    return {"presets",
            "Lists the bundled presets.",
            {},
            {option::format, option::out},
            "soundcheck presets --format json",
            listPresets};
}

} // namespace soundcheck
