#include "model/lab/tune/run_chooser.h"

#include "model/lab/experiments/sensitivity.h"

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int triesForEachSpread = 6;
/// A setting is worth a try if it would do with its figures this many deviations better.
constexpr double hopeWorthTrying = 1.5;
constexpr int mostHopesInRound = 3;
constexpr int spreadInRound = 4;
/// A change that is not this much smaller, as a share of a range, is not worth runs.
constexpr double savingWorthTrying = 0.03;
/// A setting that would do with its figures this much worse needs no more seeds.
constexpr double doubtToSettle = 2;
/// A setting's next seeds tell this share of what is known of it already.
constexpr double shareToLearn = 0.5;
/// Against the seeds of a first try, what a try costs on average.
constexpr double usualCostOfTry = 0.8;
constexpr int mostSettlingRounds = 8;
/// With this share of the room that is aimed for, a setting is still likely to be confirmed.
constexpr double leastShareOfRoom = 0.7;

Aim withHope(Aim aim, double hope)
{
    aim.hope = hope;
    return aim;
}

} // namespace

RunChooser::RunChooser(TriedSettings& tried, int tries, double firstMultiple,
                       std::function<void()> onRound)
    : m_tried(tried),
      m_tries(tries),
      m_firstMultiple(firstMultiple),
      m_onRound(std::move(onRound))
{
}

KnobValues RunChooser::nextSpreadSetting()
{
    const std::vector<Dial>& dials = m_tried.dials();
    const std::vector<double> point =
        spreadPoints(1, static_cast<int>(dials.size()), m_spread++).front();
    KnobValues changes;
    for (std::size_t index = 0; index < dials.size(); ++index) {
        const auto rung = static_cast<int>(point[index] * dials[index].rungs(Grain::Coarse));
        changes = dials[index].movedTo(std::move(changes), rung, Grain::Coarse);
    }
    return changes;
}

void RunChooser::spreadOut()
{
    Wishes wishes;
    for (const Dial& dial : m_tried.dials()) {
        const int last = dial.rungs(Grain::Coarse) - 1;
        for (int rung = 0; rung <= last; rung += dial.isOrdered() ? last : 1) {
            wishes[dial.movedTo({}, rung, Grain::Coarse)] = m_firstMultiple;
        }
    }
    while (!m_tried.dials().empty() && m_spread < m_tries / triesForEachSpread) {
        wishes[nextSpreadSetting()] = m_firstMultiple;
    }
    wishes.erase(KnobValues());
    m_tried.play(wishes);
    m_onRound();
}

bool RunChooser::isSettled(const KnobValues& changes, const Aim& aim) const
{
    constexpr double nearlyAll = 0.9;
    const double played = m_tried.playedAt(changes);
    return played > 0 && (std::max(played, m_tried.knowledgeOf(changes, aim)) >=
                              nearlyAll * m_tried.seedFactor() ||
                          m_tried.shortfallAt(changes, withHope(aim, -doubtToSettle)) == 0);
}

/// False if it has had all its seeds.
bool RunChooser::wish(Wishes& wishes, const KnobValues& changes, const Aim& aim) const
{
    const double played = m_tried.playedAt(changes);
    const double known = m_tried.knowledgeOf(changes, aim);
    const double all = m_tried.seedFactor();
    const double more =
        std::max({m_firstMultiple, played, std::min(shareToLearn * known, all - known)});
    if (played < all) {
        wishes[changes] = std::min(all, played + more);
    }
    return played < all;
}

/// Where the surfaces are in enough doubt that a smaller change, or any at all, may do.
void RunChooser::wishForSmaller(Wishes& wishes, const Aim& aim, const Settings& found) const
{
    const Aim hopeful = withHope(aim, hopeWorthTrying);
    int hopes = 0;
    for (const KnobValues& changes : bestSettings(m_tried, hopeful)) {
        const bool isWorthIt =
            found.empty()
                ? hopes == 0 || m_tried.shortfallAt(changes, hopeful) == 0
                : m_tried.shortfallAt(changes, hopeful) == 0 &&
                      m_tried.sizeOf(changes) < m_tried.sizeOf(found.front()) - savingWorthTrying;
        if (!isWorthIt || hopes == mostHopesInRound) {
            break;
        }
        // What is known to miss gains nothing from more seeds.
        const bool isKnown = m_tried.playedAt(changes) > 0 &&
                             (isSettled(changes, aim) || m_tried.shortfallAt(changes, hopeful) > 0);
        hopes += isKnown || wish(wishes, changes, aim) ? 1 : 0;
    }
}

void RunChooser::wishForUnseen(Wishes& wishes)
{
    for (int added = 0; !m_tried.dials().empty() && added < spreadInRound; ++added) {
        if (const KnobValues changes = nextSpreadSetting(); m_tried.playedAt(changes) == 0) {
            wishes[changes] = m_firstMultiple;
        }
    }
}

/// A surface smooths a staircase, so it cannot say where the step is.
void RunChooser::wishForStepsBack(Wishes& wishes, const Settings& found) const
{
    for (const KnobValues& changes : found) {
        for (const Dial& dial : m_tried.dials()) {
            const int back = dial.rungIn(changes, Grain::Coarse) - dial.wayIn(changes);
            if (const KnobValues smaller = dial.movedTo(changes, back, Grain::Coarse);
                dial.isOrdered() && m_tried.playedAt(smaller) == 0) {
                wishes[smaller] = m_firstMultiple;
            }
        }
    }
}

/// Those that meet the aim. Failing that, the one with most room whose figures are in their bounds.
Settings RunChooser::likeliest(const Aim& aim, std::size_t most) const
{
    Settings best = bestSettings(m_tried, aim);
    const auto misses = [&](const KnobValues& changes) {
        return m_tried.shortfallAt(changes, aim) > 0;
    };
    if (misses(best.front())) {
        best.resize(m_tried.shortfallAt(best.front(), {aim.weights, 0}) == 0 ? 1 : 0);
        return best;
    }
    std::erase_if(best, misses);
    best.resize(std::min(best.size(), most));
    return best;
}

Settings RunChooser::pursue(const Aim& aim, std::size_t most, double share)
{
    const double lastToLookFurther = m_tried.played() + share * m_tries * usualCostOfTry *
                                                            m_firstMultiple * m_tried.seedFactor();
    Settings found = likeliest(aim, most);
    for (int settlingRounds = 0; settlingRounds < mostSettlingRounds;
         found = likeliest(aim, most)) {
        Wishes wishes;
        for (const KnobValues& changes : found) {
            if (!isSettled(changes, aim)) {
                wish(wishes, changes, aim);
            }
        }
        if (m_tried.played() >= lastToLookFurther) {
            ++settlingRounds;
        } else {
            wishForSmaller(wishes, aim, found);
            if (found.empty()) {
                wishForUnseen(wishes);
            } else if (wishes.empty()) {
                wishForStepsBack(wishes, found);
            }
        }
        if (wishes.empty()) {
            break;
        }
        m_tried.play(wishes);
        m_onRound();
    }
    std::erase_if(found, [&](const KnobValues& changes) {
        return m_tried.shortfallAt(changes, {aim.weights, leastShareOfRoom * aim.stretch}) > 0;
    });
    return found;
}

KnobValues RunChooser::nearestTo(const Aim& aim)
{
    KnobValues nearest = bestSettings(m_tried, aim).front();
    for (int round = 0; round < mostSettlingRounds && m_tried.playedAt(nearest) == 0; ++round) {
        m_tried.play({{nearest, m_firstMultiple}});
        m_onRound();
        nearest = bestSettings(m_tried, aim).front();
    }
    const auto shortfallOf = [&](const Trial& trial) {
        return std::pair(m_tried.shortfallAt(trial.changes, aim), trial.size);
    };
    return std::ranges::min_element(m_tried.trials(), {}, shortfallOf)->changes;
}

} // namespace soundcheck
