#include "views/help/glossary.h"

#include <QRegularExpression>
#include <QStringList>
#include <QWidget>

#include <array>

namespace soundcheck {
namespace {

/// Any more would make a tooltip too long to read.
constexpr std::size_t mostTermsAtOnce = 4;

constexpr auto terms = std::to_array<Term>({
    {"Skill gap", "skill gaps?|gap between|^gap$",
     "How much better a player does than the weakest. A change that widens it rewards skill.",
     "verdicts.md"},
    {"Interval", "95%|(?<!party\\.)intervals?",
     "The range in which the true value very likely (95%) lies. A difference is real if its "
     "interval is clear of zero.",
     "verdicts.md"},
    {"Paired", "paired",
     "Every preset plays the same seeds, and they are compared seed by seed. So a difference comes "
     "from the rules and not from luck.",
     "verdicts.md"},
    {"Cap", "caps?|capped|at least",
     "The longest that a run may last. One that gets there is stopped, so its length "
     "is only a lower bound and reads “at least”.",
     "verdicts.md"},
    {"Seed", "seeds?",
     "One run's luck. A seed always gives the same run, and more seeds show "
     "smaller differences.",
     "verdicts.md"},
    {"Forecast", "forecasts?",
     "A quick model's answer, which can be wrong even in direction. The real rules replace it.",
     "verdicts.md"},
    {"Unclear", "unclear",
     "These seeds cannot tell the difference from luck. It does not mean that there is none.",
     "verdicts.md"},
    {"Adjusted", "adjusted for",
     "Several candidates share the 5% chance of a false verdict, so each one's interval is wider.",
     "verdicts.md"},
    {"Precision", "precision",
     "How narrow the headline's interval must be before no more seeds are run.", "verdicts.md"},
    {"Median", "medians?|10th|90th|percentiles?",
     "The middle run: half lie above it and half below. Eight runs in ten lie between the 10th and "
     "the 90th percentile.",
     "verdicts.md"},
    {"Verdict", "verdicts?",
     "Whether a change is real: higher, lower, unclear or identical, beside the baseline.",
     "verdicts.md"},
    {"Baseline", "baseline", "The preset that the others, the candidates, are compared with.",
     "window.md"},
    {"Scenario", "scenarios?",
     "How the presets are tested: model, players, seeds, caps and overrides. It applies to them "
     "all alike.",
     "window.md"},
    {"Override", "overrides?", "A value that the scenario gives one knob in every preset.",
     "window.md"},
    {"Branch", "branch(?:es)?",
     "A run in which a knob changes part of the way through. Up to then it is the same run.",
     "watching.md"},
    {"Player", "players?", "A named level of skill that each preset is tested at.", "verdicts.md"},
    {"Model", "models?", "What plays the runs.", "models.md"},
    {"Run", "run length|runs still going",
     "One game under one preset, player and seed, from its start until it ends or reaches the "
     "cap.",
     "watching.md"},
    {"Preset", "presets?", "The rules under test: a name, and a value for every knob.",
     "window.md"},
    {"Knob", "knobs?", "One number or choice in the rules.", "knobs.md"},
});

constexpr const char* gameProperty = "gameOfTerms";

const Game& gameAt(const QObject* where)
{
    for (; where != nullptr; where = where->parent()) {
        if (const QVariant game = where->property(gameProperty); game.isValid()) {
            return *static_cast<const Game*>(game.value<void*>());
        }
    }
    return unknownGame();
}

bool mentions(const QString& text, const Term& term)
{
    static std::map<const char*, QRegularExpression> patterns;
    const auto [pattern, isNew] = patterns.try_emplace(term.mentions);
    if (isNew) {
        pattern->second = QRegularExpression(QString("(?<!\\w)(?:%1)(?!\\w)").arg(term.mentions),
                                             QRegularExpression::CaseInsensitiveOption);
    }
    return text.contains(pattern->second);
}

} // namespace

std::vector<Term> glossary(const Game& game)
{
    std::vector<Term> all(terms.begin(), terms.end());
    auto nextNew = all.begin();
    for (const Term& own : game.words.terms) {
        const auto same = std::ranges::find_if(
            all, [&](const Term& term) { return std::string_view(term.name) == own.name; });
        if (same != all.end()) {
            *same = own;
        } else {
            nextNew = all.insert(nextNew, own) + 1;
        }
    }
    return all;
}

void useTermsOf(const Game& game, QWidget* window)
{
    window->setProperty(gameProperty, QVariant::fromValue<void*>(const_cast<Game*>(&game)));
}

std::vector<Term> termsIn(const QString& text, const Game& game)
{
    std::vector<Term> found = glossary(game);
    std::erase_if(found, [&](const Term& term) { return !mentions(text, term); });
    found.resize(std::min(found.size(), mostTermsAtOnce));
    return found;
}

QString termsToolTip(const QString& text, const QObject* where)
{
    QString markup;
    for (const Term& term : termsIn(text, gameAt(where))) {
        markup +=
            QString("<p><b>%1.</b> %2</p>").arg(term.name, QString(term.meaning).toHtmlEscaped());
    }
    return markup;
}

QString termsDescription(const QString& text, const QObject* where)
{
    QStringList sentences;
    for (const Term& term : termsIn(text, gameAt(where))) {
        sentences << QString("%1. %2").arg(term.name, term.meaning);
    }
    return sentences.join(' ');
}

} // namespace soundcheck
