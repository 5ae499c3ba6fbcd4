#include "model/report/confirmation_report.h"

#include "model/base/text.h"
#include "model/report/cells.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

namespace soundcheck {

Table confirmationTable(const Confirmation& confirmation)
{
    const std::string unit = confirmation.runs ? confirmation.runs->headlineInfo().unit : "";
    const auto cell = [&unit](const Difference& difference) {
        return difference.pairs == 0 ? Cell("not run") : changeCell(difference, unit);
    };
    Table table{"",
                {"Preset", "Player", capitalised(confirmation.quickModel.name), "Bot",
                 capitalised(confirmation.botModel.name), "Result"}};
    for (const ConfirmedPreset& preset : confirmation.presets) {
        const auto add = [&](const ConfirmedPlayer& row, const std::string& lead) {
            table.rows.push_back({preset.name, lead + row.player.id, cell(row.quick),
                                  lead + row.bot.id, cell(row.bots),
                                  std::string(nameOf(row.agreement))});
        };
        for (const ConfirmedPlayer& player : preset.players) {
            add(player, "");
        }
        for (const ConfirmedPlayer& gap : preset.gaps) {
            add(gap, "gap of ");
        }
    }
    return table;
}

Section confirmationSection(const Comparison& quick, const Confirmation& confirmation)
{
    Bullets agreements;
    for (const ConfirmedPreset& preset : confirmation.presets) {
        std::vector<std::string> sentences{preset.name + ": " + preset.headline};
        sentences.insert(sentences.end(), preset.notes.begin(), preset.notes.end());
        agreements.items.push_back(oneLine(join(sentences, " ")));
    }
    Section section{"Forecast and verdict", {std::move(agreements)}};
    if (confirmation.runs) {
        std::string seeds = roundedNumber(confirmation.seeds);
        if (confirmation.looks.size() > 1) {
            seeds += " to " + roundedNumber(confirmation.looks.back()->seedCount());
        }
        section.blocks.emplace_back(Paragraph{fmt::format(
            "The change in {} from the baseline, with its 95% interval, on {} of the {} and {} of "
            "the {}.",
            inSentence(quick.labelOf(quick.headline)), counted(quick.seedCount(), "seed"),
            quick.model.name, seeds, confirmation.botModel.name)});
        section.blocks.emplace_back(confirmationTable(confirmation));
    }
    return section;
}

} // namespace soundcheck
