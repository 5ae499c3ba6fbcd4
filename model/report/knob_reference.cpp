#include "model/report/knob_reference.h"

#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {
namespace {

using Row = std::vector<Cell>;

std::string span(double low, double high)
{
    return exactNumber(low) + " to " + exactNumber(high);
}

std::string rangeOf(const Knob& knob)
{
    switch (knob.control) {
    case Control::Slider:
        return span(knob.min, knob.max);
    case Control::Toggle:
        return "true, false";
    case Control::Dropdown:
        return join(knob.options, ", ");
    case Control::Colour:
    case Control::Curve:
        break;
    }
    return "#rrggbb";
}

std::string limitsOf(const Knob& knob)
{
    return knob.control == Control::Slider ? span(knob.lowLimit, knob.highLimit) : "";
}

std::string defaultOf(const Knob& knob)
{
    return knob.control == Control::Slider ? valueWithUnit(knob, knob.defaultValue)
                                           : valueText(knob.defaultValue);
}

std::vector<Section> byCategory(const std::vector<Knob>& knobs,
                                const std::vector<std::string>& columns, Row (*rowOf)(const Knob&))
{
    std::vector<Section> sections;
    for (const Knob& knob : knobs) {
        auto section = std::ranges::find(sections, knob.category, &Section::heading);
        if (section == sections.end()) {
            section = sections.insert(section, {knob.category, {Table{"", columns}}});
        }
        std::get<Table>(section->blocks.front()).rows.push_back(rowOf(knob));
    }
    return sections;
}

Table referenceSheet(const std::vector<Knob>& knobs)
{
    Table sheet{"Knobs",
                {"id", "label", "category", "control", "default", "min", "max", "step", "limits",
                 "options", "unit", "help", "applyGroup", "role", "models"}};
    for (const Knob& knob : knobs) {
        const auto ifSlider = [&](double value) {
            return knob.control == Control::Slider ? Cell(exactNumber(value), value) : Cell();
        };
        const auto* number = std::get_if<double>(&knob.defaultValue);
        sheet.rows.push_back({knob.id, knob.label, knob.category, std::string(nameOf(knob.control)),
                              number ? ifSlider(*number) : valueText(knob.defaultValue),
                              ifSlider(knob.min), ifSlider(knob.max), ifSlider(knob.step),
                              limitsOf(knob), join(knob.options, " "), knob.unit, knob.help,
                              std::string(applyGroupOf(knob)), std::string(nameOf(knob.role)),
                              join(knob.models, " ")});
    }
    return sheet;
}

} // namespace

Report knobList(const std::vector<Knob>& knobs)
{
    return {.sections =
                byCategory(knobs, {"Id", "Label", "Default", "Range"}, [](const Knob& knob) -> Row {
                    return {knob.id, knob.label, defaultOf(knob), rangeOf(knob)};
                })};
}

Report knobReference(const std::vector<Knob>& knobs)
{
    const auto rowOf = [](const Knob& knob) -> Row {
        return {knob.id,
                defaultOf(knob),
                rangeOf(knob),
                limitsOf(knob),
                join(knob.models, ", "),
                knob.midRun ? "yes" : "",
                knob.label + ". " + knob.help};
    };
    Report report{
        .title = "Knobs",
        .sections = byCategory(
            knobs, {"Id", "Default", "Range", "Limits", "Read by", "Mid-run", "Meaning"}, rowOf),
        .sheets = {referenceSheet(knobs)}};
    const Section preface{
        "Reading the tables",
        {Paragraph{"The range is the slider's. A typed value may go as far as the limits. A branch "
                   "may change a knob that is marked mid-run. This page is generated from the knob "
                   "table:"},
         Command{"soundcheck knobs --out docs/knobs.md"}}};
    report.sections.insert(report.sections.begin(), preface);
    return report;
}

} // namespace soundcheck
