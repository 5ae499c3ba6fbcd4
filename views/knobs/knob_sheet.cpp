#include "views/knobs/knob_sheet.h"

#include "model/knobs/curve.h"

#include <algorithm>
#include <fmt/format.h>

namespace soundcheck {

namespace {

/// As text, which is empty if it has none.
std::string curveIn(const KnobValues& values, const Knob& knob)
{
    const auto curve = values.find(curveIdOf(knob.id));
    return curve == values.end() ? "" : std::get<std::string>(curve->second);
}

constexpr int mostChangedCellsListed = 12;

} // namespace

void KnobSheet::findTables()
{
    tables = entryTablesOf(model.registry);
    leftToTables.clear();
    for (const EntryTable& table : tables) {
        if (table.isLarge()) {
            std::ranges::copy(table.knobs(), std::inserter(leftToTables, leftToTables.end()));
        }
    }
}

void KnobSheet::countChangesInTables()
{
    changedInTables = static_cast<int>(
        std::ranges::count_if(leftToTables, [this](const Knob* knob) { return isChanged(*knob); }));
}

void KnobSheet::search(const QString& words)
{
    found.clear();
    if (!model.registry || words.trimmed().isEmpty()) {
        return;
    }
    for (const Knob& knob : model.registry->knobs()) {
        found.push_back(matchOf(knob, words));
    }
    // Rows keep their order in a category, so "combat" would stand above the bat that was meant.
    if (!found.empty() && std::ranges::min(found) < Match::InsideWords) {
        std::ranges::replace(found, Match::InsideWords, Match::None);
    }
}

Match KnobSheet::bestMatchIn(const std::string& category) const
{
    Match best = Match::None;
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (model.registry->knobs()[index].category == category) {
            best = std::min(best, found[index]);
        }
    }
    return best;
}

bool KnobSheet::isChanged(const Knob& knob) const
{
    return valueOf(knob, values) != valueOf(knob, baseline) ||
           curveIn(values, knob) != curveIn(baseline, knob);
}

Listing KnobSheet::listingOf(const Knob& knob) const
{
    if (&knob == kept) {
        return Listing::Shown;
    }
    const bool changed = isChanged(knob);
    if (isFiltering()) {
        const bool isFound =
            found.empty() || found[&knob - model.registry->knobs().data()] != Match::None;
        return isFound && (changed || !changedOnly) ? Listing::Shown : Listing::Hidden;
    }
    const bool isLeftToTable = leftToTables.contains(&knob);
    if ((changed && (!isLeftToTable || changedInTables <= mostChangedCellsListed)) ||
        scenario.overrides.contains(knob.id)) {
        return Listing::Shown;
    }
    if (isLeftToTable || (!anyModel && !knob.isReadBy(model.id))) {
        return Listing::Hidden;
    }
    return knob.advanced ? Listing::Advanced : Listing::Shown;
}

KnobRowState KnobSheet::stateOf(const Knob& knob, const QLocale& locale) const
{
    KnobRowState state{.value = valueOf(knob, values),
                       .baseline = valueOf(knob, baseline),
                       .colour = colour,
                       .baselineColour = baselineColour,
                       .note = anyModel ? QString() : whyUnread(knob, model)};
    state.dimmed = !state.note.isEmpty();
    if (const auto note = designersNotes.find(knob.id); note != designersNotes.end()) {
        state.designersNote = QString::fromStdString(note->second);
    }
    if (const std::string text = curveIn(values, knob); !text.empty()) {
        const Knob& curve = model.registry->require(curveIdOf(knob.id));
        state.note =
            QString::fromStdString(fmt::format("Its curve in Pacing makes it {}.\n",
                                               curveInWords(curve, parseCurve(curve, text))))
                .append(state.note)
                .trimmed();
    }

    const auto held = holds.find(knob.id);
    if (held == holds.end()) {
        return state;
    }
    const ScenarioHold& hold = held->second;
    state.note = (hold.reason + "\n" + state.note).trimmed();
    state.locked = hold.total;
    if (hold.value) {
        if (isChanged(knob) && state.value != hold.value) {
            state.note +=
                "\nThis preset's own value is " + shownWithUnit(knob, state.value, locale) + ".";
        }
        state.value = *hold.value;
        state.baseline = *hold.value;
    }
    return state;
}

} // namespace soundcheck
