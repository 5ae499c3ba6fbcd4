#include "tests/support/awkward_report.h"

namespace soundcheck {

const std::vector<std::string>& awkwardNames()
{
    static const std::vector<std::string> names{
        "=cmd|x",
        "<b>bold</b> &amp;",
        "a | b",
        R"(say "hi", it's \n)",
        "two\nlines",
        "witch 🧙 party",
        "$(exit 3) `x` %1",
        "@lead #12 [a](b)",
    };
    return names;
}

Report awkwardReport()
{
    const std::vector<std::string>& names = awkwardNames();
    Table table{"Runs", {"preset", "minutes"}};
    Chart chart{names[1], {"Time", "minutes"}, {"Siege", "F"}};
    for (const std::string& name : names) {
        const auto index = static_cast<int>(table.rows.size());
        table.rows.push_back({name, Cell("about " + std::to_string(index), index + 0.125)});
        chart.series.push_back(
            {.name = name, .colour = index, .points = {{0, 0}, {1, index + 1.0}}});
    }
    return {
        names[1],
        {names[0] + " lasts longer.\n" + names[1]},
        {{names[1], {Paragraph{names[1]}, Bullets{names}, table, chart, Command{"echo '<b>'"}}}},
        {table}};
}

} // namespace soundcheck
