#include "model/report/questions/detail_sheets.h"

#include "model/base/lists.h"
#include "model/report/cells.h"
#include "model/report/column_names.h"
#include "model/report/questions/question_parts.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// With the cells that say whose run it is.
void forEachDetail(const RunDetails& details,
                   const std::function<void(const std::vector<Cell>&, const RunDetail&)>& visit)
{
    const Coverage& coverage = details.coverage;
    for (int track = 0; track < coverage.trackCount(); ++track) {
        for (int run = 0; run < coverage.seedCount(); ++run) {
            if (const std::optional<RunDetail>& detail = details.runs[track][run]) {
                std::vector<Cell> cells = trackCells(coverage, track);
                cells.push_back(seedCell(coverage.plan.scenario.seeds.at(run)));
                visit(cells, *detail);
            }
        }
    }
}

std::vector<std::string> fieldsAmong(const RunDetails& details, const EventPattern& pattern)
{
    std::vector<std::string> fields;
    forEachDetail(details, [&](const std::vector<Cell>&, const RunDetail& detail) {
        for (std::size_t event = 0; event < detail.events->size(); ++event) {
            if (pattern.matches(*detail.events, event)) {
                for (const auto& [name, value] : detail.events->fields(event)) {
                    addOnce(fields, name);
                }
            }
        }
    });
    std::ranges::sort(fields);
    return fields;
}

Cell exactCell(double value)
{
    return std::isnan(value) ? Cell() : typedCell(value);
}

/// With only the digits that a sample has.
double widened(float sample)
{
    return parseNumber(fmt::format("{}", sample)).value_or(missing);
}

} // namespace

Table eventSheet(const RunDetails& details, const EventPattern& pattern, const RowTaker& take)
{
    const std::vector<std::string> fields = fieldsAmong(details, pattern);
    Table sheet{"Events", {"preset", "player", "seed", "t", "wave", "kind"}};
    addColumnsApart(sheet.columns, fields, "field.");
    forEachDetail(details, [&](const std::vector<Cell>& whose, const RunDetail& detail) {
        const EventLog& log = *detail.events;
        for (std::size_t event = 0; event < log.size(); ++event) {
            if (!pattern.matches(log, event)) {
                continue;
            }
            std::vector<Cell>& row = sheet.rows.emplace_back(whose);
            row.insert(row.end(), {Cell(roundedNumber(log.time(event)), log.time(event)),
                                   exactCell(log.wave(event)), log.kind(event)});
            const KnobValues own = log.fields(event);
            for (const std::string& field : fields) {
                const auto value = own.find(field);
                row.push_back(value == own.end() ? Cell() : typedCell(value->second));
            }
        }
        if (take) {
            take(sheet);
        }
    });
    return sheet;
}

Table seriesSheet(const RunDetails& details, const std::vector<int>& series, const RowTaker& take)
{
    Table sheet{"Series", {"preset", "player", "seed", "series", "minute", "wave", "value"}};
    forEachDetail(details, [&](const std::vector<Cell>& whose, const RunDetail& detail) {
        for (const int index : series) {
            const SeriesInfo& info = details.coverage.plan.model.series[index];
            const Series& samples = detail.series[index];
            for (std::size_t at = 0; at < samples.values.size(); ++at) {
                const Cell x = exactCell(samples.xAt(at));
                const bool isByWave = info.axis == SeriesAxis::Wave;
                std::vector<Cell>& row = sheet.rows.emplace_back(whose);
                row.insert(row.end(), {info.id, isByWave ? Cell() : x, isByWave ? x : Cell(),
                                       exactCell(widened(samples.values[at]))});
            }
        }
        if (take) {
            take(sheet);
        }
    });
    return sheet;
}

} // namespace soundcheck
