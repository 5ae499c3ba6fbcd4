#pragma once

#include <QString>

#include <span>
#include <vector>

// The words that a newcomer cannot guess. Tooltips and docs/glossary.md both come from this table.
namespace soundcheck {

struct Term {
    const char* name;
    /// A regular expression for the whole words by which a text mentions it, in any case.
    const char* mentions;
    const char* meaning;
    const char* page; ///< The page of the manual that says more.
};

/// The hardest to guess come first.
std::span<const Term> glossary();

/// The first few terms that a plain text mentions, in the glossary's order.
std::vector<const Term*> termsIn(const QString& text);
/// Their meanings, as markup for a tooltip. Empty if there are none.
QString termsToolTip(const QString& text);
/// The same as plain text, for a screen reader.
QString termsDescription(const QString& text);

} // namespace soundcheck
