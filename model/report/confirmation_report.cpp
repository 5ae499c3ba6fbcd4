#include "model/report/confirmation_report.h"

#include "model/base/text.h"
#include "model/report/cells.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::string findingOf(const Confirmation& confirmation, const ConfirmedPreset& preset)
{
    std::vector<std::string> lines{oneLine(preset.name + ": " + preset.headline)};
    lines.insert(lines.end(), preset.figures.begin(), preset.figures.end());
    lines.insert(lines.end(), preset.notes.begin(), preset.notes.end());
    if (!preset.figures.empty()) {
        lines.push_back(confirmationBasis(confirmation) + ".");
    }
    return join(lines, "\n");
}

Table tableOf(const Confirmation& confirmation)
{
    const auto cell = [](const Difference& difference, const ModelDescription& model) {
        return difference.pairs == 0 ? Cell("not run")
                                     : changeCell(difference, model.metrics.front().unit);
    };
    Table table{"",
                {"Preset", "Player", capitalised(confirmation.quickModel.name), "Bot",
                 capitalised(confirmation.botModel.name), "Result"}};
    for (const ConfirmedPreset& preset : confirmation.presets) {
        for (const ConfirmedPlayer& player : preset.players) {
            table.rows.push_back({preset.name, player.player.id,
                                  cell(player.quick, confirmation.quickModel), player.bot.id,
                                  cell(player.bots, confirmation.botModel),
                                  std::string(nameOf(player.agreement))});
        }
    }
    return table;
}

void confirmInCommand(Report& report, int seeds)
{
    for (Section& section : report.sections) {
        for (Block& block : section.blocks) {
            if (auto* command = std::get_if<Command>(&block)) {
                command->text += " \\\n  --confirm";
                command->text += seeds > 0 ? fmt::format(" --confirm-seeds {}", seeds) : "";
            }
        }
    }
}

} // namespace

std::string confirmationBasis(const Confirmation& confirmation)
{
    if (confirmation.seeds == 0) {
        return {};
    }
    const std::string seeds = counted(confirmation.seeds, "paired seed");
    return confirmation.final ? fmt::format("{} of the {}", seeds, confirmation.botModel.name)
                              : fmt::format("Not final: {} so far", seeds);
}

Report withConfirmation(Report report, const std::optional<Confirmation>& found)
{
    if (!found) {
        return report;
    }
    const Confirmation& confirmation = *found;
    for (const ConfirmedPreset& preset : confirmation.presets) {
        report.findings.push_back(findingOf(confirmation, preset));
    }
    confirmInCommand(report, confirmation.seeds);
    const Section section{
        "Confirmed with bots",
        {Paragraph{fmt::format("The change in {} from the baseline, with its 95% interval.",
                               lowerCase(confirmation.quickModel.metrics.front().label))},
         tableOf(confirmation)}};
    const auto results = std::ranges::find(report.sections, "Results", &Section::heading);
    report.sections.insert(results == report.sections.end() ? results : results + 1, section);
    // Not as the last sheet, which is the one that a CSV file holds.
    if (!report.sheets.empty()) {
        Table sheet = tableOf(confirmation);
        sheet.title = section.heading;
        report.sheets.insert(report.sheets.end() - 1, std::move(sheet));
    }
    return report;
}

} // namespace soundcheck
