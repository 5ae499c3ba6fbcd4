#include "model/games/coven_rush/studies/states/pool_report.h"

#include "model/base/text.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

namespace soundcheck::states {

Table playTable(const Pool& pool, std::string title,
                const std::function<Cell(int policy, int skill)>& cellOf)
{
    Table table{std::move(title), {"Policy"}};
    for (const double skill : pool.plays.skills) {
        table.columns.push_back("Skill " + plainNumber(skill));
    }
    for (int policy = 0; policy < std::ssize(pool.plays.policies); ++policy) {
        std::vector<Cell> row{capitalised(pool.plays.policies[policy])};
        for (int skill = 0; skill < std::ssize(pool.plays.skills); ++skill) {
            row.push_back(cellOf(policy, skill));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

Table playTable(const Pool& pool, std::string title, std::string_view metric)
{
    return playTable(pool, std::move(title), [&](int policy, int skill) {
        return meanCell(pool.summary(policy, skill, metric));
    });
}

Chart wavesBySkill(const Pool& pool, std::string title)
{
    Chart chart{std::move(title), {"Skill", "×"}, {.name = "Waves survived", .min = 0}};
    for (int policy = 0; policy < std::ssize(pool.plays.policies); ++policy) {
        ChartSeries line{capitalised(pool.plays.policies[policy]), Mark::Line, policy};
        for (int skill = 0; skill < std::ssize(pool.plays.skills); ++skill) {
            line.points.push_back(
                meanPoint(pool.plays.skills[skill], pool.summary(policy, skill, "waves")));
        }
        chart.series.push_back(std::move(line));
    }
    return chart;
}

Cell percentCell(double share)
{
    return std::isnan(share) ? Cell(noValue) : Cell(percentText(share), share);
}

} // namespace soundcheck::states
