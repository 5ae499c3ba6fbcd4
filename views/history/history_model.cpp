#include "views/history/history_model.h"

#include "model/base/text.h"
#include "model/report/cells.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::array headings{
    "#", "Preset", "Edit", "Result", "From baseline", "Model, seeds and date", "Verdict"};

/// The verdict without the preset's name at its start, which has a column of its own.
std::string shortVerdict(const HistoryEntry& entry)
{
    const std::string name = entry.preset.name + " ";
    return entry.verdict.starts_with(name) ? entry.verdict.substr(name.size()) : entry.verdict;
}

} // namespace

HistoryModel::HistoryModel(QObject* parent) : QAbstractTableModel(parent) {}

void HistoryModel::setModels(std::vector<ModelDescription> models)
{
    m_models = std::move(models);
    if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
}

void HistoryModel::setEntries(const std::vector<HistoryEntry>& entries)
{
    const auto [oldEnd, firstNew] = std::ranges::mismatch(m_entries, entries);
    if (oldEnd != m_entries.end()) {
        beginResetModel();
        m_entries = entries;
        endResetModel();
    } else if (firstNew != entries.end()) {
        beginInsertRows({}, 0, static_cast<int>(entries.end() - firstNew) - 1);
        m_entries.insert(m_entries.end(), firstNew, entries.end());
        endInsertRows();
    }
}

int HistoryModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int HistoryModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant HistoryModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const HistoryEntry& entry = m_entries.at(entryAt(index.row()));
    const Theme& theme = Theme::current();
    switch (role) {
    case Qt::DisplayRole:
        return QString::fromStdString(textOf(entryAt(index.row()), index.column()));
    case Qt::DecorationRole:
        return index.column() == PresetName ? dotIcon(theme.colour(entry.preset.colour))
                                            : QVariant();
    case Qt::ForegroundRole:
        if (isStale(entry) && index.column() == VerdictText) {
            return theme.warning;
        }
        return isStale(entry) || index.column() == Number ? theme.mutedText : theme.text;
    case Qt::ToolTipRole:
        return plainToolTip(QString::fromStdString(storyOf(entry)));
    default:
        return {};
    }
}

QVariant HistoryModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return headings.at(section);
    }
    return role == Qt::TextAlignmentRole ? static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter)
                                         : QVariant();
}

const ModelDescription* HistoryModel::modelOf(const HistoryEntry& entry) const
{
    const auto found =
        std::ranges::find(m_models, entry.judgedBy.empty() ? entry.scenario.model : entry.judgedBy,
                          &ModelDescription::id);
    return found == m_models.end() ? nullptr : &*found;
}

bool HistoryModel::isStale(const HistoryEntry& entry) const
{
    const ModelDescription* model = modelOf(entry);
    return model != nullptr && model->revision != entry.revision;
}

std::string HistoryModel::textOf(int entry, int column) const
{
    const HistoryEntry& shown = m_entries.at(entry);
    switch (column) {
    case Number:
        return std::to_string(entry + 1);
    case PresetName:
        return shown.preset.name;
    case Change:
        return shown.change;
    case Result:
        return resultOf(shown);
    case FromBaseline:
        return signedNumber(shown.difference.value_or(missing));
    case Basis:
        return basisOf(shown);
    default:
        return (isStale(shown) ? "Stale: " : "") + shortVerdict(shown);
    }
}

std::string HistoryModel::resultOf(const HistoryEntry& entry) const
{
    std::string text = roundedNumber(entry.headline.value_or(missing));
    const ModelDescription* model = modelOf(entry);
    if (entry.headline && model != nullptr && !model->metrics.empty()) {
        text += " " + model->metrics[model->findMetric(entry.scenario.metric).value_or(0)].unit;
    }
    return entry.player.empty() ? text : text + " · " + entry.player;
}

std::string HistoryModel::basisOf(const HistoryEntry& entry) const
{
    const ModelDescription* model = modelOf(entry);
    return fmt::format("{} · {}{}", model != nullptr ? model->name : entry.scenario.model,
                       counted(entry.seeds > 0 ? entry.seeds : entry.scenario.seeds.size(), "seed"),
                       entry.date.empty() ? "" : " · " + entry.date);
}

Report HistoryModel::besideToday(const HistoryEntry& then, const HistoryEntry& today) const
{
    Table table{"", {"", "Then", "Today"}};
    const auto add = [&](const std::string& label, const auto& textOf) {
        const std::string before = textOf(then);
        const std::string now = textOf(today);
        table.rows.push_back(
            {label, before, toned(now, now == before ? Tone::Plain : Tone::Changed)});
    };
    add("Preset", [](const HistoryEntry& entry) { return entry.preset.name; });
    add("Result", [this](const HistoryEntry& entry) { return resultOf(entry); });
    add("From its baseline",
        [](const HistoryEntry& entry) { return signedNumber(entry.difference.value_or(missing)); });
    add("Played on", [this](const HistoryEntry& entry) { return basisOf(entry); });
    add("Revision", [](const HistoryEntry& entry) { return std::to_string(entry.revision); });
    const Registry& registry = *m_models.front().registry;
    const auto knobsOf = [](const HistoryEntry& entry) {
        return overlaid(entry.preset.knobs, entry.scenario.overrides);
    };
    for (const Knob* knob : registry.differing({knobsOf(then), knobsOf(today)})) {
        add(knob->label, [&](const HistoryEntry& entry) {
            const KnobValues values = knobsOf(entry);
            return valueWithUnit(*knob, registry.valueIn(values, knob->id));
        });
    }
    return {
        then.preset.name + ", then and today",
        {},
        {{"", {std::move(table), Bullets{{"Then: " + then.verdict, "Today: " + today.verdict}}}}}};
}

std::string HistoryModel::storyOf(const HistoryEntry& entry) const
{
    const ModelDescription* model = modelOf(entry);
    std::string story = fmt::format("{}: {}\n{}\n{}", entry.preset.name, entry.change,
                                    entry.verdict, basisOf(entry));
    if (!entry.preset.notes.empty()) {
        story += "\n" + entry.preset.notes;
    }
    if (isStale(entry)) {
        story += fmt::format("\nStale: this result is from revision {} of the {}, which is now at "
                             "revision {}. Restore the entry to run it again.",
                             entry.revision, model->name, model->revision);
    }
    return story;
}

} // namespace soundcheck
