#include "views/help/glossary.h"

#include <QRegularExpression>
#include <QStringList>

#include <array>

namespace soundcheck {
namespace {

/// Any more would make a tooltip too long to read.
constexpr std::size_t mostTermsAtOnce = 4;

constexpr auto terms = std::to_array<Term>({
    {"F", "(?-i:F)|fighting value",
     "Fighting value: the square root of health × damage a second, added up over a side. The side "
     "with more should win.",
     "models.md"},
    {"Skill gap", "skill gaps?|gap between \\w+ play|^gap$",
     "How much longer a player lasts than one who does nothing. A change that widens it rewards "
     "skill.",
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
     "The most waves or minutes that a run may last. One that gets there is stopped, so its length "
     "is only a lower bound and reads “at least”.",
     "verdicts.md"},
    {"Seed", "seeds?",
     "One random map, with all its luck. A seed always gives the same run, and more seeds show "
     "smaller differences.",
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
    {"Siege", "sieges?(?! model)",
     "All the creatures that march on or strike one soundsystem. When it falls they march on to "
     "the next, so sieges merge.",
     "models.md"},
    {"Soundsystem", "soundsystems?|standing|first loss",
     "What the player defends. Home and each woken area have one, and the run is lost when none is "
     "standing.",
     "models.md"},
    {"Wave", "waves?",
     "The moment at which a wild area wakes, gets a soundsystem and besieges it. Waves come on a "
     "countdown.",
     "models.md"},
    {"Player", "players?|idle|(?:fair|good|expert) play",
     "A named level of skill that each preset is tested at. Idle does nothing. The others are "
     "pretend players, or bots on the full rules.",
     "verdicts.md"},
    {"Model", "models?|full rules",
     "What plays the runs. The siege and creature-state models are quick sketches of the game, and "
     "the full rules play it body by body.",
     "models.md"},
    {"Run", "run length|runs still going",
     "One game under one preset, player and seed, from its start until it is lost or reaches the "
     "cap.",
     "watching.md"},
    {"Preset", "presets?", "The rules under test: a name, and a value for every knob.",
     "window.md"},
    {"Knob", "knobs?", "One number or choice in the rules.", "knobs.md"},
});

std::vector<QRegularExpression> compiledMentions()
{
    std::vector<QRegularExpression> patterns;
    patterns.reserve(terms.size());
    for (const Term& term : terms) {
        patterns.emplace_back(QString("(?<!\\w)(?:%1)(?!\\w)").arg(term.mentions),
                              QRegularExpression::CaseInsensitiveOption);
    }
    return patterns;
}

} // namespace

std::span<const Term> glossary()
{
    return terms;
}

std::vector<const Term*> termsIn(const QString& text)
{
    static const std::vector<QRegularExpression> patterns = compiledMentions();
    std::vector<const Term*> found;
    for (std::size_t index = 0; index < terms.size() && found.size() < mostTermsAtOnce; ++index) {
        if (text.contains(patterns[index])) {
            found.push_back(&terms[index]);
        }
    }
    return found;
}

QString termsToolTip(const QString& text)
{
    QString markup;
    for (const Term* term : termsIn(text)) {
        markup +=
            QString("<p><b>%1.</b> %2</p>").arg(term->name, QString(term->meaning).toHtmlEscaped());
    }
    return markup;
}

QString termsDescription(const QString& text)
{
    QStringList sentences;
    for (const Term* term : termsIn(text)) {
        sentences << QString("%1. %2").arg(term->name, term->meaning);
    }
    return sentences.join(' ');
}

} // namespace soundcheck
