#include "model/lab/finding.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/failures.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int headline = 0;
constexpr int companion = 1;

/// Whole numbers from 10 up, since a headline is read at a glance.
std::string sizeText(double value)
{
    const double size = std::abs(value);
    return roundedNumber(size >= 9.95 ? std::round(size) : size);
}

/// Puts one preset's results into words.
class Writer {
public:
    Writer(const Comparison& comparison, int preset)
        : m_comparison(comparison),
          m_preset(preset),
          m_metric(comparison.model.metrics[headline])
    {
        // The last player named comes first: it is usually the best, and the one of most interest.
        for (int player = static_cast<int>(comparison.players.size()) - 1; player >= 0; --player) {
            m_players.push_back(player);
        }
        m_finding.colour = comparison.presets[preset].colour;
    }

    Finding aboutBaseline()
    {
        name(m_preset);
        for (const int player : m_players) {
            const Summary& summary = outcome(player).summaries[headline];
            const std::string amount =
                (summary.atLeast ? "at least " : "") + sizeText(summary.mean);
            if (player == m_players.front()) {
                say(isDuration() ? " lasts " + inItsUnit(amount)
                                 : fmt::format(" gives {} {}", m_metric.label, inItsUnit(amount)));
            } else {
                say(", " + amount);
            }
            say(forPlayer(player));
        }
        const Outcome& told = outcome(m_players.front());
        const Summary first =
            asShown(told.summaries[headline], *told.batch, m_comparison.model, headline);
        const bool allCapped = first.atLeast && told.batch->cappedCount() == first.count;
        setDetail(allCapped ? "No run was lost" : interval(first.low, first.high), "seed");
        noteFailures();
        noteCaps();
        return m_finding;
    }

    Finding aboutCandidate()
    {
        std::ranges::stable_partition(m_players,
                                      [this](int player) { return isClear(difference(player)); });
        if (isClear(difference(m_players.front()))) {
            sayClearDifference();
        } else if (hasNoPairs()) {
            sayNothingToCompare();
        } else {
            sayNoDifference();
        }
        sayDisagreement();
        const Difference& first = difference(m_players.front());
        const SkillGap* gap = firstGap();
        const std::string spread =
            first.allCapped ? "No run was lost" : interval(first.low, first.high);
        setDetail(gap != nullptr ? gapSentence(*gap) : spread, "paired seed");
        addRows(gap);
        noteFailures();
        noteUnread();
        for (const int player : m_players) {
            noteVerdict(player);
        }
        noteCaps();
        if (gap != nullptr && !m_finding.seedsToSettle) {
            m_finding.seedsToSettle = gap->change.seedsToSettle;
        }
        return m_finding;
    }

private:
    const Outcome& outcome(int player) const { return m_comparison.outcomes[player][m_preset]; }
    const Difference& difference(int player) const { return outcome(player).differences[headline]; }
    bool isDuration() const { return m_metric.kind == MetricKind::Duration; }

    /// Without those that failed, in the figure that the headline gives first.
    int seedsUsed() const
    {
        const std::vector<Outcome>& outcomes = m_comparison.outcomes[m_players.front()];
        const Batch& own = *outcomes[m_preset].batch;
        const auto failedInBaselineAlone =
            std::ranges::count_if(outcomes.front().batch->failures, [&](const RunFailure& failure) {
                return failureOf(own, failure.run) == nullptr;
            });
        return static_cast<int>(own.size() - std::ssize(own.failures) - failedInBaselineAlone);
    }

    std::string inItsUnit(const std::string& amount) const
    {
        if (amount == "1" && isDuration()) {
            return "1 minute";
        }
        return withUnit(amount, m_metric.unit);
    }

    std::string forPlayer(int player) const
    {
        const std::string& play = m_comparison.players[player].play;
        return play.empty() ? "" : " for " + play;
    }

    std::string direction(const Difference& change) const
    {
        if (isDuration()) {
            return change.mean > 0 ? "longer" : "less";
        }
        return change.mean > 0 ? "higher" : "lower";
    }

    std::string interval(double low, double high) const
    {
        if (std::isnan(low)) {
            return m_comparison.seedCount() == 1 ? "One seed gives no interval"
                                                 : "Too few results for an interval";
        }
        return "95%: " + inItsUnit(intervalText(low, high));
    }

    void say(std::string text) { m_finding.headline.push_back({std::move(text)}); }

    void name(int preset)
    {
        const Preset& named = m_comparison.presets[preset];
        m_finding.headline.push_back({named.name, named.colour});
    }

    void note(const std::string& text) { addOnce(m_finding.notes, text); }

    void sayClearDifference()
    {
        const Difference& first = difference(m_players.front());
        name(m_preset);
        say(fmt::format(" {} {} {} than ", isDuration() ? "lasts" : "makes " + m_metric.label,
                        inItsUnit(sizeText(first.mean)), direction(first)));
        name(0);
        say(forPlayer(m_players.front()) + (first.withinCap ? " within the cap" : ""));
        Verdict previous = first.verdict;
        for (const int player : std::span(m_players).subspan(1)) {
            const Difference& next = difference(player);
            if (!isClear(next)) {
                say(fmt::format("; {}{}", nameOf(next.verdict), forPlayer(player)));
                continue;
            }
            const std::string amount = sizeText(next.mean);
            say(next.verdict == previous ? ", " + amount
                                         : fmt::format(", but {} {}", amount, direction(next)));
            say(forPlayer(player) + (next.withinCap && !first.withinCap ? " within the cap" : ""));
            previous = next.verdict;
        }
    }

    bool hasNoPairs() const
    {
        return std::ranges::all_of(m_players, [this](int player) {
            return difference(player).pairs == 0 && difference(player).verdict == Verdict::Unclear;
        });
    }

    void sayNothingToCompare()
    {
        say("No verdict: no seed gave a result for both ");
        name(m_preset);
        say(" and ");
        name(0);
    }

    void sayNoDifference()
    {
        const auto everyPlayer = [this](auto holds) {
            return std::ranges::all_of(m_players,
                                       [&](int player) { return holds(difference(player)); });
        };
        if (everyPlayer(
                [](const Difference& change) { return change.verdict == Verdict::Identical; })) {
            name(m_preset);
            say(" is identical to ");
            name(0);
        } else {
            const bool capped =
                everyPlayer([](const Difference& change) { return change.allCapped; });
            say(capped ? "Unclear: "
                       : "Unclear: " + counted(seedsUsed(), "seed") + " cannot tell ");
            name(m_preset);
            say(capped ? " and " : " from ");
            name(0);
            say(capped ? " both always reach the cap" : "");
        }
        say(m_players.size() == 1 ? forPlayer(m_players.front()) : "");
    }

    /// Waves rise whenever they merely come sooner, so the two metrics can point opposite ways.
    void sayDisagreement()
    {
        const std::vector<MetricInfo>& metrics = m_comparison.model.metrics;
        if (metrics.size() <= companion || !metrics[companion].censored) {
            return;
        }
        for (const int player : m_players) {
            const Difference& other = outcome(player).differences[companion];
            if (isClear(other) && other.mean * difference(player).mean < 0) {
                say(fmt::format(". Yet it survives {} {} {}{}", sizeText(other.mean),
                                other.mean > 0 ? "more" : "fewer", metrics[companion].unit,
                                m_players.size() > 1 ? forPlayer(player) : ""));
                return;
            }
        }
    }

    const SkillGap* firstGap() const
    {
        for (const int player : m_players) {
            if (const SkillGap* gap = m_comparison.findGap(m_preset, player)) {
                return gap;
            }
        }
        return nullptr;
    }

    std::string gapSentence(const SkillGap& gap) const
    {
        const Difference& change = gap.change;
        const Player& weakest = m_comparison.model.players.front();
        const std::string subject =
            fmt::format("gap between {} and {}", m_comparison.players[gap.player].play,
                        weakest.contrast.empty() ? weakest.play : weakest.contrast);
        if (change.verdict == Verdict::Identical) {
            return fmt::format("The {} is the same", subject);
        }
        if (change.allCapped || std::isnan(change.low)) {
            return fmt::format("The change in the {} is unclear", subject);
        }
        const std::string cap = change.withinCap ? " within the cap" : "";
        if (!isClear(change)) {
            return fmt::format("No clear change in the {}{} ({})", subject, cap,
                               interval(change.low, change.high));
        }
        const auto [least, most] = std::minmax({std::abs(change.low), std::abs(change.high)});
        return fmt::format(
            "The {} {} by {}{} (95%: {})", subject, change.mean > 0 ? "widens" : "narrows",
            inItsUnit(roundedNumber(std::abs(change.mean))), cap, intervalText(least, most));
    }

    void setDetail(std::string first, std::string_view seedNoun)
    {
        std::string seeds = counted(seedsUsed(), seedNoun);
        if (!m_comparison.final) {
            seeds += " so far, still filling in";
        } else if (m_preset > 0 && m_comparison.presets.size() > 2) {
            seeds += fmt::format(", adjusted for {} candidates", m_comparison.presets.size() - 1);
        }
        m_finding.detail = join({std::move(first), seeds, m_comparison.model.name}, " · ");
    }

    void addRows(const SkillGap* gap)
    {
        const auto add = [this](std::string label, const Difference& change) {
            const std::string amount = signedNumber(change.mean);
            m_finding.rows.push_back(
                {std::move(label), change, isDuration() ? amount + " min" : inItsUnit(amount)});
        };
        for (int player = 0; player < std::ssize(m_players); ++player) {
            add(capitalised(m_comparison.players[player].id), difference(player));
        }
        if (gap != nullptr) {
            add("Gap", gap->change);
        }
    }

    /// Otherwise a preset's name takes the credit for what its other knobs did.
    void noteUnread()
    {
        const std::string unread = unreadKnobs(m_comparison, m_preset);
        if (!unread.empty() && difference(m_players.front()).verdict != Verdict::Identical) {
            note(fmt::format(
                "The {} does not read {}, so the verdict rests on the other changes alone.",
                m_comparison.model.name, unread));
        }
    }

    void noteVerdict(int player)
    {
        const Difference& change = difference(player);
        const std::string whose = m_players.size() > 1 ? forPlayer(player) : "";
        if (change.allCapped) {
            note(fmt::format("Every run{} reaches the cap under both presets. Try a weaker player "
                             "or a higher cap.",
                             whose));
        } else if (change.verdict == Verdict::Identical && !outcome(player).whyIdentical.empty()) {
            // The reason holds for this player alone if another's runs do differ.
            const bool isAlone = std::ranges::any_of(m_players, [this](int other) {
                return difference(other).verdict != Verdict::Identical;
            });
            note((isAlone ? fmt::format("No run differs{}. ", whose) : "") +
                 outcome(player).whyIdentical);
        } else if (change.verdict == Verdict::Unclear && std::isnan(change.low)) {
            if (change.pairs > 0) {
                note("One seed cannot tell a real difference from noise. Run more seeds.");
            }
        } else if (change.verdict == Verdict::Unclear) {
            const std::string hidden = inItsUnit(roundedNumber(std::max(-change.low, change.high)));
            const std::string remedy =
                change.seedsToSettle ? fmt::format("About {} would settle one of the size seen.",
                                                   counted(*change.seedsToSettle, "seed"))
                                     : "The one seen is too small to be worth more seeds.";
            note(fmt::format("A difference of up to {} could be hiding{}. {}", hidden, whose,
                             remedy));
            m_finding.seedsToSettle = std::max(m_finding.seedsToSettle, change.seedsToSettle);
        }
    }

    void noteFailures()
    {
        for (const int preset : {m_preset, 0}) {
            Failures failures;
            for (const std::vector<Outcome>& outcomes : m_comparison.outcomes) {
                failures.add(m_comparison.model, outcomes[preset].spec, *outcomes[preset].batch);
            }
            if (failures.count > 0) {
                // Any further lines, such as a game's standard error, are no part of a verdict.
                note(fmt::format("In {}, {}", m_comparison.presets[preset].name,
                                 split(failures.sentence(), '\n').front()));
            }
        }
    }

    void noteCaps()
    {
        for (const int player : m_players) {
            int capped = outcome(player).batch->cappedCount();
            int runs = m_comparison.seedCount();
            if (m_preset > 0) {
                capped += m_comparison.outcomes[player][0].batch->cappedCount();
                runs *= 2;
            }
            if (capped > 0 && m_metric.censored && (m_preset == 0 || capped < runs)) {
                const std::string cap = m_comparison.timeCap
                                            ? fmt::format("the common cap of {} minutes",
                                                          roundedNumber(*m_comparison.timeCap))
                                            : "the cap";
                note(fmt::format("{} of {}{} reached {}, and would have gone on.",
                                 roundedNumber(capped), counted(runs, "run"), forPlayer(player),
                                 cap));
            }
        }
    }

    const Comparison& m_comparison;
    int m_preset;
    const MetricInfo& m_metric;
    std::vector<int> m_players; ///< In the order of telling.
    Finding m_finding;
};

} // namespace

std::string Finding::headlineText() const
{
    std::string text;
    for (const Phrase& phrase : headline) {
        text += phrase.text;
    }
    return text;
}

Finding findingFor(const Comparison& comparison, int preset)
{
    Writer writer(comparison, preset);
    return preset == 0 ? writer.aboutBaseline() : writer.aboutCandidate();
}

std::string verdictText(const Difference& difference)
{
    const std::string word(nameOf(difference.verdict));
    if (difference.allCapped) {
        return word + ": all capped";
    }
    return difference.withinCap ? word + " within the cap" : word;
}

} // namespace soundcheck
