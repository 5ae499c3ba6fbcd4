#include "model/files/presets/figures_file.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/text/json_place.h"
#include "model/knobs/registry.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

const std::vector<std::string> fieldNames{
    "name",           "label",      "model",          "preset", "set",      "metric",  "statistic",
    "measure",        "arguments",  "published",      "unit",   "rounding", "atLeast", "seeds",
    "publishedSeeds", "calibrated", "knownDifference"};

KnobValues valuesOf(const JsonPlace& object)
{
    KnobValues values;
    for (const auto& [id, value] : object.entries()) {
        if (value.is(JsonKind::Flag)) {
            values[id] = value.flag();
        } else if (value.is(JsonKind::Text)) {
            values[id] = value.text();
        } else {
            values[id] = value.number();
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

Figure figureOf(const JsonPlace& own, const JsonPlace& defaults)
{
    for (const auto& [key, value] : own.entries()) {
        if (std::ranges::find(fieldNames, key) == fieldNames.end()) {
            throw InputError(
                fmt::format("there is no field {}.{}", inQuotes(key), didYouMean(key, fieldNames)));
        }
    }
    const auto field = [&](std::string_view key) {
        return own[key].isPresent() || !defaults[key] ? own[key] : defaults[key];
    };
    const auto count = [&](std::string_view key) {
        return static_cast<int>(field(key).wholeNumber(0, limits::runsInBatch));
    };
    Figure figure{.name = field("name").text(),
                  .label = field("label").text(),
                  .model = field("model").text(),
                  .preset = field("preset").text(),
                  .set = overlaid(valuesOf(defaults["set"]), valuesOf(own["set"])),
                  .metric = field("metric").textOr(""),
                  .statistic = statisticNamed(field("statistic").textOr("mean")),
                  .measure = field("measure").textOr(""),
                  .arguments =
                      overlaid(valuesOf(defaults["arguments"]), valuesOf(own["arguments"])),
                  .published = field("published").number(),
                  .unit = field("unit").textOr(""),
                  .rounding = field("rounding").numberOr(1),
                  .atLeast = field("atLeast").flagOr(false),
                  .publishedSeeds = count("publishedSeeds"),
                  .seeds = count("seeds"),
                  .calibrated = field("calibrated").textOr(""),
                  .knownDifference = field("knownDifference").textOr("")};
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
        const JsonDocument document = readJsonDocument(bytes);
        const JsonPlace file(document);
        std::vector<Figure> figures;
        for (const JsonPlace& own : file["figures"].items()) {
            place = fmt::format("{}: figure {}", path, figures.size() + 1);
            figures.push_back(figureOf(own, file["defaults"]));
        }
        return figures;
    } catch (const InputError& error) {
        throw error.at(place);
    }
}

} // namespace soundcheck
