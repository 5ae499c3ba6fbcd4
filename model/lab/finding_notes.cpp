#include "model/lab/finding_notes.h"

#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/failures.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t mostMovesNamed = 3;

/// Adds the notes on one preset.
class NoteWriter {
public:
    NoteWriter(Finding& finding, const Comparison& comparison, int preset,
               const std::vector<int>& players)
        : m_finding(finding),
          m_comparison(comparison),
          m_preset(preset),
          m_players(players)
    {
    }

    void write()
    {
        noteFailures();
        if (m_preset > 0) {
            noteUnread();
            std::ranges::for_each(m_players, [this](int player) { noteVerdict(player); });
        }
        if (m_comparison.headlineInfo().censored) {
            std::ranges::for_each(m_players, [this](int player) { noteCap(player); });
        }
        noteNever();
    }

private:
    const Outcome& outcome(int player) const { return m_comparison.outcomes[player][m_preset]; }
    const Difference& difference(int player) const
    {
        return outcome(player).differences[m_comparison.headline];
    }
    void note(const std::string& text) { addOnce(m_finding.notes, text); }

    /// Otherwise a preset's name takes the credit for what its other knobs did.
    void noteUnread()
    {
        const std::string unread = unreadKnobs(m_comparison, m_preset);
        if (!unread.empty() && outcome(m_players.front()).whyIdentical.empty()) {
            note(fmt::format(
                "The {} does not read {}, so the verdict rests on the other changes alone.",
                m_comparison.model.name, unread));
        }
    }

    void noteVerdict(int player)
    {
        const Difference& change = difference(player);
        const std::string whose = m_players.size() > 1 ? forPlayer(m_comparison, player) : "";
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
        } else if (change.verdict == Verdict::Unclear && change.failed > 0) {
            note("The runs that failed may have gone either way, and the interval allows for "
                 "that. Mend the failure, and run it again.");
        } else if (change.verdict == Verdict::Unclear &&
                   !m_comparison.headlineInfo().isKindStated &&
                   change.pairs < m_comparison.seedCount()) {
            note("Some runs have no value, and the answer depends on why. Give the metric a "
                 "\"kind\": \"duration\" if it is a time that never came, or else \"amount\".");
        } else if (change.verdict == Verdict::Unclear && !std::isnan(change.low)) {
            noteHidden(change, whose);
        } else if (change.verdict == Verdict::Unclear && change.pairs > 0) {
            note("One seed cannot tell a real difference from noise. Run more seeds.");
        }
    }

    void noteHidden(const Difference& change, const std::string& whose)
    {
        const Difference worst{.mean = change.atLeast  ? -change.low
                                       : change.atMost ? change.high
                                                       : std::max(-change.low, change.high),
                               .toPercent = change.toPercent};
        std::string remedy = "The one seen is too small to be worth more seeds.";
        if (const std::optional<int> seeds = change.seedsToSettle) {
            const std::string cost = costOf(m_comparison, *seeds);
            remedy = fmt::format("About {} would settle one of the size seen{}.",
                                 counted(*seeds, "seed"), cost.empty() ? "" : ", in " + cost);
        }
        const char* hidden = change.atLeast  ? "Any rise, or a fall"
                             : change.atMost ? "Any fall, or a rise"
                                             : "A difference";
        note(fmt::format("{} of up to {}{} could be hiding{}. {}", hidden,
                         sizeOfChange(worst, m_comparison.headlineInfo().unit),
                         change.atLeast || change.atMost ? "," : "", whose, remedy));
        m_finding.seedsToSettle = std::max(m_finding.seedsToSettle, change.seedsToSettle);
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

    void noteCap(int player)
    {
        int capped = outcome(player).batch->cappedCount();
        int runs = m_comparison.seedCount();
        if (m_preset > 0) {
            capped += m_comparison.outcomes[player][0].batch->cappedCount();
            runs *= 2;
        }
        if (capped > 0 && (m_preset == 0 || capped < runs)) {
            const std::string cap = m_comparison.timeCap
                                        ? fmt::format("the common cap of {} minutes",
                                                      roundedNumber(*m_comparison.timeCap))
                                        : "the cap";
            note(fmt::format("{} of {}{} reached {}, and would have gone on.",
                             roundedNumber(capped), counted(runs, "run"),
                             forPlayer(m_comparison, player), cap));
        }
    }

    void noteNever()
    {
        const int player = m_players.front();
        for (const int preset : {m_preset, 0}) {
            const Outcome& told = m_comparison.outcomes[player][preset];
            const auto never =
                told.summaries[m_comparison.headline].absent - std::ssize(told.batch->failures);
            if (never > 0) {
                note(fmt::format("In {}, {} has no value in {} of {}{}, which its mean leaves out.",
                                 m_comparison.presets[preset].name,
                                 inSentence(m_comparison.labelOf(m_comparison.headline)),
                                 roundedNumber(static_cast<double>(never)),
                                 counted(told.batch->size(), "run"),
                                 forPlayer(m_comparison, player)));
            }
        }
    }

    Finding& m_finding;
    const Comparison& m_comparison;
    int m_preset;
    const std::vector<int>& m_players;
};

std::string moveInWords(const Comparison& comparison, int preset, int player, int metric)
{
    const std::vector<Outcome>& outcomes = comparison.outcomes[player];
    const std::string label = inSentence(comparison.labelOf(metric));
    const Summary& before = outcomes.front().summaries[metric];
    const Summary& after = outcomes[preset].summaries[metric];
    const Difference& change = outcomes[preset].differences[metric];
    const std::string& ownUnit = comparison.model.metrics[metric].unit;
    const std::string unit = label.starts_with(ownUnit) ? "" : ownUnit;
    // Means of different runs need not differ the way that the runs do.
    if (before.absent + after.absent > 0) {
        return fmt::format("{} {} by {}", label, change.mean > 0 ? "up" : "down",
                           sizeOfChange(change, unit));
    }
    return fmt::format("{} from {} to {}", label, meanText(before), meanText(after, unit));
}

} // namespace

std::string forPlayer(const Comparison& comparison, int player)
{
    const std::string& play = comparison.players[player].play;
    return play.empty() ? "" : " for " + play;
}

std::string movedInWords(const Comparison& comparison, int preset, const std::vector<int>& players)
{
    for (const int player : players) {
        std::vector<std::string> moves;
        for (const int metric : comparison.outcomes[player][preset].moved) {
            moves.push_back(moveInWords(comparison, preset, player, metric));
        }
        if (!moves.empty()) {
            return listInWords(cutShort(std::move(moves), mostMovesNamed, "other metric")) +
                   (players.size() > 1 ? forPlayer(comparison, player) : "");
        }
    }
    return {};
}

void addNotes(Finding& finding, const Comparison& comparison, int preset,
              const std::vector<int>& players)
{
    NoteWriter(finding, comparison, preset, players).write();
}

} // namespace soundcheck
