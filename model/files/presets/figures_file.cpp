#include "model/files/presets/figures_file.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/text/json_input.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const std::vector<std::string> fieldNames{
    "name",           "label",      "model",          "preset", "set",      "metric",  "statistic",
    "measure",        "arguments",  "published",      "unit",   "rounding", "atLeast", "seeds",
    "publishedSeeds", "calibrated", "knownDifference"};

KnobValues valuesOf(const JsonInput& object)
{
    KnobValues values;
    for (const auto& [id, value] : object.items()) {
        if (value.is_boolean()) {
            values[id] = value.get<bool>();
        } else if (value.is_string()) {
            values[id] = value.get<std::string>();
        } else {
            values[id] = value.get<double>();
        }
    }
    return values;
}

Statistic statisticNamed(const std::string& name)
{
    if (name != "mean" && name != "median") {
        throw InputError("\"statistic\" must be \"mean\" or \"median\".");
    }
    return name == "mean" ? Statistic::Mean : Statistic::Median;
}

Figure figureOf(const JsonInput& fields)
{
    for (const auto& field : fields.items()) {
        if (std::ranges::find(fieldNames, field.key()) == fieldNames.end()) {
            throw InputError(fmt::format("there is no field {}.{}", inQuotes(field.key()),
                                         didYouMean(field.key(), fieldNames)));
        }
    }
    Figure figure{.name = fields.at("name"),
                  .label = fields.at("label"),
                  .model = fields.at("model"),
                  .preset = fields.at("preset"),
                  .set = valuesOf(fields.value("set", JsonInput::object())),
                  .metric = fields.value("metric", ""),
                  .statistic = statisticNamed(fields.value("statistic", "mean")),
                  .measure = fields.value("measure", ""),
                  .arguments = valuesOf(fields.value("arguments", JsonInput::object())),
                  .published = fields.at("published"),
                  .unit = fields.value("unit", ""),
                  .rounding = fields.value("rounding", 1.0),
                  .atLeast = fields.value("atLeast", false),
                  .publishedSeeds = fields.at("publishedSeeds"),
                  .seeds = fields.at("seeds"),
                  .calibrated = fields.value("calibrated", ""),
                  .knownDifference = fields.value("knownDifference", "")};
    if (figure.metric.empty() == figure.measure.empty()) {
        throw InputError("give either a \"metric\" or a \"measure\".");
    }
    if (figure.publishedSeeds < 1 || figure.seeds < figure.publishedSeeds) {
        throw InputError("\"publishedSeeds\" must be at least 1, and \"seeds\" no fewer.");
    }
    return figure;
}

} // namespace

std::vector<Figure> loadFigures(const std::string& path)
{
    const std::string bytes = readFile(path, limits::presetBytes);
    std::string place = path;
    try {
        const JsonInput file = parseJson(bytes);
        std::vector<Figure> figures;
        for (const JsonInput& own : file.at("figures")) {
            place = fmt::format("{}: figure {}", path, figures.size() + 1);
            JsonInput fields = file.value("defaults", JsonInput::object());
            fields.merge_patch(own);
            figures.push_back(figureOf(fields));
        }
        return figures;
    } catch (const InputError& error) {
        throw error.at(place);
    } catch (const JsonInput::exception& error) {
        throw InputError(error.what()).at(place);
    }
}

} // namespace soundcheck
