#include "model/files/output/json_output.h"

#include "model/files/text/json_writer.h"
#include "model/report/column_names.h"
#include "model/report/text/table_shape.h"

namespace soundcheck {
namespace {

Json knobJson(const Knob& knob)
{
    const bool slider = knob.control == Control::Slider;
    const auto ifSlider = [&](double value) { return slider ? jsonNumber(value) : Json(); };
    return {{"id", knob.id},
            {"label", knob.label},
            {"category", knob.category},
            {"control", nameOf(knob.control)},
            {"default", jsonValue(knob.defaultValue)},
            {"min", ifSlider(knob.min)},
            {"max", ifSlider(knob.max)},
            {"step", ifSlider(knob.step)},
            {"limits", slider ? Json::array({jsonNumber(knob.lowLimit), jsonNumber(knob.highLimit)})
                              : Json()},
            {"options", knob.options},
            {"unit", knob.unit},
            {"help", knob.help},
            {"applyGroup", applyGroupOf(knob)},
            {"role", nameOf(knob.role)},
            {"models", knob.models},
            {"whole", knob.whole},
            {"advanced", knob.advanced},
            {"midRun", knob.midRun}};
}

Json cellJson(const Cell& cell)
{
    if (cell.number) {
        return jsonNumber(*cell.number);
    }
    return isBlank(cell) ? Json() : Json(cell.text);
}

void writeTable(JsonWriter& json, const Table& table)
{
    json.openObject();
    json.member("title", table.title);
    const std::vector<std::string> keys = columnsApart(table.columns, {}, "other.");
    json.openArray("rows");
    for (const std::vector<Cell>& cells : table.rows) {
        Json row = Json::object();
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            row[keys[column]] = cellJson(cellAt(cells, column));
        }
        json.item(row);
    }
    json.close();
    json.close();
}

template <typename Items, typename Convert>
void writeList(const Items& items, const TextSink& sink, Convert jsonOf)
{
    JsonWriter json(sink);
    json.openArray();
    for (const auto& item : items) {
        json.item(jsonOf(item));
    }
    json.close();
}

} // namespace

void writeKnobsJson(const std::vector<Knob>& knobs, const TextSink& sink)
{
    writeList(knobs, sink, knobJson);
}

void writePresetsJson(const std::vector<Preset>& presets, const TextSink& sink)
{
    writeList(presets, sink, [](const Preset& preset) -> Json {
        return {{"name", preset.name},
                {"extends", textOrNull(preset.extends)},
                {"notes", preset.notes},
                {"knobs", jsonValues(preset.knobs)}};
    });
}

void writeStudiesJson(const std::vector<Study>& studies, const TextSink& sink)
{
    writeList(studies, sink, [](const Study& study) -> Json {
        return {{"name", study.name},
                {"title", study.title},
                {"summary", study.summary},
                {"model", study.model},
                {"presets", study.presets},
                {"seeds", study.seeds},
                {"settings", jsonValues(study.settings)}};
    });
}

void writeStudyJson(const Study& study, const Report& report, const TextSink& sink)
{
    JsonWriter json(sink);
    json.openObject();
    json.member("study", study.name);
    json.member("title", report.title);
    json.member("model", study.model);
    json.member("findings", report.findings);
    json.openArray("tables");
    for (const Table* table : sheetsOf(report)) {
        writeTable(json, *table);
    }
    json.close();
    json.close();
}

void writeChecksJson(const std::vector<FigureCheck>& checks, const TextSink& sink)
{
    JsonWriter json(sink);
    json.openObject();
    json.openArray("figures");
    for (const auto& [figure, ours, tolerance, status] : checks) {
        json.item({{"name", figure.name},
                   {"model", figure.model},
                   {"published", jsonNumber(figure.published)},
                   {"ours", jsonNumber(ours)},
                   {"tolerance", jsonNumber(tolerance)},
                   {"status", nameOf(status)},
                   {"label", figure.label},
                   {"preset", figure.preset},
                   {"set", jsonValues(figure.set)},
                   {"unit", figure.unit},
                   {"atLeast", figure.atLeast},
                   {"publishedSeeds", figure.publishedSeeds},
                   {"seeds", figure.seeds},
                   {"calibrated", textOrNull(figure.calibrated)},
                   {"knownDifference", textOrNull(figure.knownDifference)}});
    }
    json.close();
    json.close();
}

} // namespace soundcheck
