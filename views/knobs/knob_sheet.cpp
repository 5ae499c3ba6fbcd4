#include "views/knobs/knob_sheet.h"

#include "views/knobs/knob_text.h"

namespace soundcheck {
namespace {

/// One letter matches nearly every knob, and hundreds of editors are slow to lay out.
constexpr int mostFound = 48;

} // namespace

void KnobSheet::search(const QString& words)
{
    found.clear();
    foundButLeftOut = 0;
    if (!model.registry || words.trimmed().isEmpty()) {
        return;
    }
    int count = 0;
    for (const Knob& knob : model.registry->knobs()) {
        const bool matches = matchesSearch(knob, words);
        const bool leftOut = matches && !changedOnly && ++count > mostFound;
        foundButLeftOut += leftOut ? 1 : 0;
        found.push_back(matches && !leftOut);
    }
}

bool KnobSheet::isChanged(const Knob& knob) const
{
    return valueOf(knob, values) != valueOf(knob, baseline);
}

Listing KnobSheet::listingOf(const Knob& knob) const
{
    if (&knob == kept) {
        return Listing::Shown;
    }
    const bool changed = isChanged(knob);
    if (isFiltering()) {
        const bool isFound = found.empty() || found[&knob - model.registry->knobs().data()];
        return isFound && (changed || !changedOnly) ? Listing::Shown : Listing::Hidden;
    }
    if (changed || scenario.overrides.contains(knob.id)) {
        return Listing::Shown;
    }
    if (!knob.isReadBy(model.id)) {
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
                       .note = whyUnread(knob, model)};
    state.dimmed = !state.note.isEmpty();
    if (const auto note = designersNotes.find(knob.id); note != designersNotes.end()) {
        state.designersNote = QString::fromStdString(note->second);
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
