#include "model/lab/finding.h"

#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/finding_notes.h"
#include "model/lab/model_choice.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int companion = 1;
/// With more than one seed in so many failed, the failures are the news.
constexpr int seedsPerTolerableFailure = 20;

/// A figure as a headline gives it: in whole numbers from 10 up.
template <typename Figure>
Figure atAGlance(Figure figure)
{
    const double scale = figure.toPercent > 0 ? figure.toPercent : 1;
    if (std::abs(figure.mean * scale) >= 9.95) {
        figure.mean = std::round(figure.mean * scale) / scale;
    }
    figure.low = figure.high = missing;
    return figure;
}

/// "+5.7 min" or "≥ +70 min", in the little room beside an interval plot.
std::string briefChange(Difference change, const std::string& unit)
{
    const char* bound = change.atLeast ? "≥ " : change.atMost ? "≤ " : "";
    change.atLeast = change.atMost = false;
    if (change.toPercent > 0) {
        return bound + signedNumber(change.mean * change.toPercent) + " pts";
    }
    return bound + meanText(change, unit == "minutes" ? "min" : unit);
}

/// Puts one preset's results into words.
class Writer {
public:
    Writer(const Comparison& comparison, int preset)
        : m_comparison(comparison),
          m_preset(preset),
          m_metric(comparison.headlineInfo()),
          m_label(comparison.labelOf(comparison.headline))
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
            const Summary figure = atAGlance(summary(player));
            if (player != m_players.front()) {
                say(", " + meanText(figure));
            } else if (const std::string& unit = m_comparison.headlineInfo().unit;
                       !isRunLength() && !unit.empty() && lowerCase(m_label).starts_with(unit)) {
                say(fmt::format(" gives {} {}", meanText(figure), inSentence(m_label)));
            } else {
                say(isRunLength() ? " lasts " : " gives " + m_label + " ");
                say(meanText(figure, unitFor(figure.mean)));
            }
            say(forPlayer(player));
        }
        const Summary& first = summary(m_players.front());
        const Batch& batch = *outcome(m_players.front()).batch;
        const bool allCapped = first.atLeast && batch.cappedCount() == first.count;
        setDetail(allCapped ? "Every run reached the cap" : interval(first),
                  counted(batch.size() - std::ssize(batch.failures), "seed"));
        addNotes(m_finding, m_comparison, m_preset, m_players);
        return m_finding;
    }

    Finding aboutCandidate()
    {
        std::ranges::stable_partition(m_players,
                                      [this](int player) { return isClear(difference(player)); });
        const Difference& first = difference(m_players.front());
        const std::string moved = movedInWords(m_comparison, m_preset, m_players);
        m_finding.isForecast = isForecast(m_comparison, m_preset);
        sayVerdict(moved);
        const SkillGap* gap = firstGap();
        std::string spread = first.allCapped ? "Every run reached the cap" : interval(first);
        if (first.toPercent > 0 && !std::isnan(first.low)) {
            const Outcome& baseline = m_comparison.outcomes[m_players.front()].front();
            spread = fmt::format("From {} to {} ({})",
                                 meanText(baseline.summaries[m_comparison.headline]),
                                 meanText(summary(m_players.front())), spread);
        }
        setDetail(gap != nullptr ? gapSentence(*gap) : spread,
                  pairedSeeds(m_comparison.model, seedsUsed()));
        addRows(gap);
        addNotes(m_finding, m_comparison, m_preset, m_players);
        if (isClear(first) && !moved.empty()) {
            m_finding.notes.push_back(fmt::format("It also moves {}.", moved));
        }
        if (gap != nullptr && !m_finding.seedsToSettle) {
            m_finding.seedsToSettle = gap->change.seedsToSettle;
        }
        m_finding.costToSettle = costOf(m_comparison, m_finding.seedsToSettle.value_or(0));
        return m_finding;
    }

private:
    const Outcome& outcome(int player) const { return m_comparison.outcomes[player][m_preset]; }
    const Summary& summary(int player) const
    {
        return outcome(player).summaries[m_comparison.headline];
    }
    const Difference& difference(int player) const
    {
        return outcome(player).differences[m_comparison.headline];
    }
    std::string forPlayer(int player) const { return soundcheck::forPlayer(m_comparison, player); }
    /// Only a length of time that the cap cuts short can be how long a run lasts.
    bool isRunLength() const { return m_metric.kind == MetricKind::Duration && m_metric.censored; }
    /// Without those that failed, in the figure that the headline gives first.
    int seedsUsed() const
    {
        return m_comparison.seedCount() - difference(m_players.front()).failed;
    }

    std::string unitFor(double amount) const
    {
        return std::abs(amount) == 1 && m_metric.unit == "minutes" ? "minute" : m_metric.unit;
    }

    bool holdsForAll(bool (*test)(const Difference&)) const
    {
        return std::ranges::all_of(m_players, [&](int player) { return test(difference(player)); });
    }

    std::string direction(const Difference& change) const
    {
        if (isRunLength()) {
            return change.mean > 0 ? "longer" : "less";
        }
        return change.mean > 0 ? "higher" : "lower";
    }

    std::string tooFewText() const
    {
        return m_comparison.seedCount() == 1 ? "One seed gives no interval"
                                             : "Too few results for an interval";
    }

    std::string interval(const Summary& figure) const
    {
        const bool takesUnit = figure.toPercent == 0 && !figure.atLeast;
        return std::isnan(figure.low)
                   ? tooFewText()
                   : "95%: " + withUnit(intervalText(figure), takesUnit ? m_metric.unit : "");
    }

    std::string interval(const Difference& figure) const
    {
        const std::string unit = figure.toPercent > 0 ? "points" : m_metric.unit;
        const bool isOpen = figure.atLeast || figure.atMost;
        return std::isnan(figure.low)
                   ? tooFewText()
                   : "95%: " + withUnit(intervalText(figure), isOpen ? "" : unit);
    }

    void say(std::string text) { m_finding.headline.push_back({std::move(text)}); }

    void name(int preset)
    {
        const Preset& named = m_comparison.presets[preset];
        m_finding.headline.push_back({named.name, named.colour});
    }

    void sayVerdict(const std::string& moved)
    {
        const Difference& first = difference(m_players.front());
        const bool isIdentical = holdsForAll(
            [](const Difference& change) { return change.verdict == Verdict::Identical; });
        if (m_finding.isForecast && isIdentical && !unreadKnobs(m_comparison, m_preset).empty()) {
            say("No forecast for ");
            name(m_preset);
            say(fmt::format(": the {} does not read {}", m_comparison.model.name,
                            unreadKnobs(m_comparison, m_preset)));
            return;
        }
        if (m_finding.isForecast) {
            say("Forecast: ");
        }
        if (isClear(first)) {
            sayClearDifference();
            sayDisagreement();
        } else if (first.failed * seedsPerTolerableFailure > m_comparison.seedCount()) {
            say(fmt::format("No verdict: {} of {} failed for ", roundedNumber(first.failed),
                            counted(m_comparison.seedCount(), "run")));
            sayWhoFailed();
        } else if (holdsForAll([](const Difference& change) {
                       return change.pairs == 0 && change.verdict == Verdict::Unclear;
                   })) {
            say("No verdict: no seed gave a result for both ");
            sayBoth(" and ");
        } else {
            isIdentical ? sayIdentical() : sayUnclear();
            say(m_players.size() == 1 ? forPlayer(m_players.front()) : "");
            say(moved.empty() ? "" : ". But it clearly moves " + moved);
        }
    }

    void sayBoth(const char* between)
    {
        name(m_preset);
        say(between);
        name(0);
    }

    void sayWhoFailed()
    {
        const std::vector<Outcome>& outcomes = m_comparison.outcomes[m_players.front()];
        if (outcomes.front().batch->failures.empty()) {
            name(m_preset);
        } else if (outcomes[m_preset].batch->failures.empty()) {
            name(0);
        } else {
            sayBoth(" or ");
        }
    }

    void sayClearDifference()
    {
        const Difference first = atAGlance(difference(m_players.front()));
        name(m_preset);
        say(fmt::format(" {} {} {} than ", isRunLength() ? "lasts" : "makes " + m_label,
                        sizeOfChange(first, unitFor(first.mean)), direction(first)));
        name(0);
        say(forPlayer(m_players.front()) + capText(first) + judgementOf(first));
        Verdict previous = first.verdict;
        for (const int player : std::span(m_players).subspan(1)) {
            const Difference next = atAGlance(difference(player));
            if (!isClear(next)) {
                say(fmt::format("; {}{}", nameOf(next.verdict), forPlayer(player)));
                continue;
            }
            const std::string amount = sizeOfChange(next, "");
            say(next.verdict == previous ? ", " + amount
                                         : fmt::format(", but {} {}", amount, direction(next)));
            say(forPlayer(player) + (capText(first).empty() ? capText(next) : ""));
            previous = next.verdict;
        }
    }

    /// Whether a longer run is better is the designer's to say.
    std::string judgementOf(const Difference& change) const
    {
        if (m_metric.better == Better::Unstated || isRunLength()) {
            return {};
        }
        return (change.mean > 0) == (m_metric.better == Better::Higher) ? " (better)" : " (worse)";
    }

    void sayIdentical()
    {
        const auto differs = [](const Difference& change) {
            return change.verdict != Verdict::Identical && !change.allCapped && change.pairs > 0;
        };
        const bool othersDiffer = std::ranges::any_of(m_players, [&](int player) {
            return std::ranges::any_of(outcome(player).differences, differs);
        });
        if (othersDiffer) {
            say(fmt::format("No change in {} between ", inSentence(m_label)));
        }
        sayBoth(othersDiffer ? " and " : " is identical to ");
    }

    void sayUnclear()
    {
        say(m_finding.isForecast ? "unclear. " : "Unclear: ");
        if (holdsForAll([](const Difference& change) { return change.allCapped; })) {
            sayBoth(" and ");
            say(" both always reach the cap");
            return;
        }
        say(counted(seedsUsed(), m_comparison.model.deterministic ? "seed" : "run") +
            " cannot tell ");
        sayBoth(" from ");
        say(" in " + inSentence(m_label));
    }

    /// Waves rise whenever they merely come sooner, so the two metrics can point opposite ways.
    void sayDisagreement()
    {
        const std::vector<MetricInfo>& metrics = m_comparison.model.metrics;
        if (m_comparison.headline != 0 || !isRunLength() || metrics.size() <= companion ||
            !metrics[companion].censored) {
            return;
        }
        for (const int player : m_players) {
            const Difference& other = outcome(player).differences[companion];
            if (isClear(other) && other.mean * difference(player).mean < 0) {
                say(fmt::format(". Yet it survives {} {} {}{}", sizeOfChange(atAGlance(other), ""),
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
        const Player& weakest = m_comparison.gapBase();
        const std::string subject =
            fmt::format("gap between {} and {}", m_comparison.players[gap.player].play,
                        weakest.contrast.empty() ? weakest.play : weakest.contrast);
        if (change.verdict == Verdict::Identical) {
            return fmt::format("The {} is the same", subject);
        }
        if (change.allCapped || std::isnan(change.low)) {
            return fmt::format("The change in the {} is unclear", subject);
        }
        if (!isClear(change)) {
            return fmt::format("No clear change in the {}{} ({})", subject, capText(change),
                               interval(change));
        }
        return fmt::format("The {} {} by {}{} (95%: {})", subject, gapVerb(m_comparison, gap),
                           sizeOfChange(change, m_metric.unit), capText(change),
                           intervalOfSize(change));
    }

    void setDetail(std::string first, std::string seeds)
    {
        if (!m_comparison.final) {
            seeds += " so far";
        } else if (m_preset > 0 && m_comparison.distinctCandidates > 1) {
            seeds += fmt::format(", adjusted for {} candidates", m_comparison.distinctCandidates);
        }
        m_finding.detail = join({std::move(first), seeds, m_comparison.model.name}, " · ");
    }

    void addRows(const SkillGap* gap)
    {
        const auto add = [this](std::string label, const Difference& change) {
            m_finding.rows.push_back(
                {std::move(label), change, briefChange(change, m_metric.unit)});
        };
        for (int player = 0; player < std::ssize(m_players); ++player) {
            add(capitalised(m_comparison.players[player].id), difference(player));
        }
        if (gap != nullptr) {
            add("Gap", gap->change);
        }
    }

    const Comparison& m_comparison;
    int m_preset;
    const MetricInfo& m_metric;
    std::string m_label;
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

std::string gapVerb(const Comparison& comparison, const SkillGap& gap)
{
    const Summary& before = comparison.findGap(0, gap.player)->gap;
    const Summary& after = gap.gap;
    if ((before.low > 0 && after.high < 0) || (before.high < 0 && after.low > 0)) {
        return "turns round, moving";
    }
    // Where less is better, the better player's figure is the lower, and the gap is below zero.
    const double side = before.mean + after.mean;
    return (gap.change.mean > 0) == (side >= 0) ? "widens" : "narrows";
}

std::string verdictText(const Difference& difference)
{
    const std::string word(nameOf(difference.verdict));
    if (difference.allCapped) {
        return word + ": all capped";
    }
    if (difference.verdict == Verdict::Unclear && difference.failed > 0) {
        return word + ": runs failed";
    }
    return word + capText(difference);
}

} // namespace soundcheck
