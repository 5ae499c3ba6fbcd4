#include "model/lab/roster/even_search.h"

#include "model/lab/intervals.h"

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr double probeDistance = 0.25;
constexpr int mostRoughSteps = 14;
constexpr int fewestRoughSteps = 5;
constexpr int fineSteps = 2;
constexpr double fineWeight = 1.5;
constexpr int roughShare = 6;
/// A pairing with fewer fights shows no spread.
constexpr int fewestForSpread = 2;
constexpr int manyFights = 1000;

/// Rates near 0 and 1 say little about how far off an entry is, so they are held in.
double logOdds(double rate)
{
    const double held = std::clamp(rate, 0.03, 0.97);
    return std::log(held / (1 - held));
}

double errorOfRate(const Summary& rate)
{
    constexpr double errorsInInterval = 3.92;
    return (rate.high - rate.low) / errorsInInterval;
}

/// How much of the way from the band's end to 50% an entry may be taken before any confirmation has
/// failed. A large roster has more chances to fail one, and pays more to play another.
double firstAimShare(int entries)
{
    return std::min(1.0, 0.66 + entries / 100.0);
}

int shareOfSeeds(int seeds, int share)
{
    return std::max(1, seeds / share);
}

} // namespace

EvenSearch::EvenSearch(Lab lab, const Roster& roster, KnobValues start,
                       const std::vector<EntryDial>& dials, Band band, int seeds)
    : m_lab(std::move(lab)),
      m_roster(roster),
      m_start(std::move(start)),
      m_band(band),
      m_seeds(seeds)
{
    m_lab.cache = nullptr; // No fight is played twice.
    for (const EntryDial& dial : dials) {
        m_courses.push_back({dial});
    }
}

std::int64_t EvenSearch::usualFights(const Roster& roster, int seeds)
{
    constexpr int roughTables = 8;
    return std::int64_t{2} * roster.pairCount() *
           (5 * std::int64_t{seeds} + roughTables * shareOfSeeds(seeds, roughShare));
}

double EvenSearch::valueOf(int entry) const
{
    return m_courses[entry].dial.valueAt(m_courses[entry].position);
}

KnobValues EvenSearch::changes() const
{
    KnobValues changed;
    for (int entry = 0; entry < m_roster.size(); ++entry) {
        if (valueOf(entry) != dial(entry).start()) {
            changed[dial(entry).knob().id] = valueOf(entry);
        }
    }
    return changed;
}

bool EvenSearch::isStuck(int entry, double rate) const
{
    const Course& course = m_courses[entry];
    const bool wantsHigher = (rate < 0.5) == (course.direction > 0);
    return course.direction == 0 ||
           valueOf(entry) ==
               course.dial.valueAt(wantsHigher ? course.dial.highest() : course.dial.lowest());
}

std::vector<FightTable> EvenSearch::play(std::vector<TablePlan> plans, int seeds)
{
    for (TablePlan& plan : plans) {
        plan.seeds = {.count = seeds, .first = m_firstFreshSeed};
    }
    Lab lab = m_lab;
    if (m_lab.onProgress) {
        lab.onProgress = [this](Progress part) {
            m_lab.onProgress({m_fights + part.done,
                              std::max(usualFights(m_roster, m_seeds), m_fights + part.total)});
        };
    }
    std::vector<FightTable> tables = playTables(lab, m_roster, plans);
    for (const FightTable& table : tables) {
        m_fights += table.counts().fights;
    }
    m_firstFreshSeed += seeds;
    return tables;
}

int EvenSearch::seedsOfPair(int one, int other, int seeds) const
{
    constexpr double leastShare = 0.4;
    const double share = std::max(leastShare, spreadOfPair(m_recent, one, other));
    return std::max(std::min(seeds, fewestForSpread), static_cast<int>(std::lround(share * seeds)));
}

FightTable EvenSearch::playPresent(int seeds, bool withLeftOut)
{
    constexpr std::size_t mostRecent = 3;
    const auto share = [&](int one, int other) {
        const bool isLeftOut = m_courses[one].isLeftOut || m_courses[other].isLeftOut;
        return isLeftOut && !withLeftOut ? 0 : seedsOfPair(one, other, seeds);
    };
    FightTable table = std::move(play({{overlaid(m_start, changes()), {}, share}}, seeds).front());
    if (m_recent.size() == mostRecent) {
        m_recent.erase(m_recent.begin());
    }
    m_recent.push_back(table);
    return table;
}

FightTable EvenSearch::playAll(int seeds)
{
    return playPresent(seeds, true);
}

bool EvenSearch::probeAt(int entry, double low, double high, int seeds)
{
    constexpr double risk = 0.01;
    Course& course = m_courses[entry];
    std::vector<TablePlan> plans;
    for (const double position : {low, high}) {
        plans.push_back(
            {overlaid(m_start, {{course.dial.knob().id, course.dial.valueAt(position)}}),
             {},
             [=](int one, int other) { return one == entry || other == entry ? seeds : 0; }});
    }
    const std::vector<FightTable> ends = play(std::move(plans), seeds);
    const Difference change = entryChange(ends[0], ends[1], entry, risk);
    if (!isClear(change)) {
        return false;
    }
    const double rise =
        logOdds(entryRate(ends[1], entry).mean) - logOdds(entryRate(ends[0], entry).mean);
    course.direction = change.mean > 0 ? 1 : -1;
    course.gain = (high - low) / std::max(std::abs(rise), 0.1);
    course.longest = (high - low) / 2;
    return true;
}

void EvenSearch::probe()
{
    // A small roster has few pairings, and each probe still needs enough fights to show a change.
    constexpr int fewestFights = 40;
    const int fewest = std::min(m_seeds, fewestFights / (2 * (m_roster.size() - 1)));
    const int near = std::max(fewest, shareOfSeeds(m_seeds, roughShare));
    for (int entry = 0; entry < m_roster.size(); ++entry) {
        const EntryDial& own = dial(entry);
        if (own.lowest() < own.highest() &&
            !probeAt(entry, own.stepped(0, -probeDistance), own.stepped(0, probeDistance), near)) {
            probeAt(entry, own.lowest(), own.highest(), std::max(near, shareOfSeeds(m_seeds, 2)));
        }
    }
}

/// Far enough inside the band for every entry's interval to fit at the confirmation, more often
/// than not, although the search and the confirmation both have their noise. An entry whose own
/// fights vary little is still shaken by the others' moves, so its margin is drawn toward the usual
/// one.
std::vector<Band> EvenSearch::aimsFor(const FightTable& table, double mostOfRoom) const
{
    const double fightsThen = 4.0 * m_seeds * (m_roster.size() - 1);
    std::vector<double> errors;
    for (const Summary& rate : entryRates(table)) {
        errors.push_back(errorOfRate(rate) * std::sqrt(rate.count / fightsThen));
    }
    const double usual = quantile(errors, 0.5);
    const double reach = criticalValue(manyFights, confirmingRisk) +
                         2 * criticalValue(manyFights, 0.6 / m_roster.size());
    std::vector<Band> aims;
    aims.reserve(errors.size());
    for (const double error : errors) {
        const double margin = reach * std::fmax(std::sqrt(usual * error), error);
        aims.push_back({m_band.low + std::fmin(margin, mostOfRoom * (0.5 - m_band.low)),
                        m_band.high - std::fmin(margin, mostOfRoom * (m_band.high - 0.5))});
    }
    return aims;
}

/// Kesten's rule: steps shorten each time that an entry passes its aim, which averages out the
/// noise. They lengthen while it clearly stays on one side.
void EvenSearch::adapt(Course& course, double error, bool isClear)
{
    const double kept = course.lastError == 0 ? 0 : error / course.lastError;
    if (kept < 0) {
        course.boldness /= 1 + std::min(1.0, course.boldness);
    } else if (isClear && kept > 0.6) {
        course.boldness *= 1.5;
    }
    course.lastError = error;
}

bool EvenSearch::step(const FightTable& table, double weight)
{
    const std::vector<Band> aims = aimsFor(table, firstAimShare(m_roster.size()));
    // The others move too, which in a small roster does much of the work.
    const double share = 1 - 1.0 / m_roster.size();
    bool isOff = false;
    for (int entry = 0; entry < m_roster.size(); ++entry) {
        Course& course = m_courses[entry];
        const Summary rate = entryRate(table, entry);
        if (course.direction == 0 || std::isnan(rate.mean)) {
            continue;
        }
        const Band& aim = aims[entry];
        const double strength = course.direction * course.position;
        const double target = strength > 0   ? aim.low
                              : strength < 0 ? aim.high
                                             : std::clamp(rate.mean, aim.low, aim.high);
        const double errors = std::abs(target - rate.mean) / errorOfRate(rate);
        adapt(course, logOdds(target) - logOdds(rate.mean), errors > 2);
        isOff = isOff || (errors > 4 && !isStuck(entry, rate.mean));
        if (strength == 0 && errors < 1) {
            continue;
        }
        const auto moveFor = [&](double wanted) {
            return course.moveFor(share * (logOdds(wanted) - logOdds(rate.mean)), weight);
        };
        // It stops at its start unless it would be outside the aim there.
        const double next =
            std::clamp(0.0, strength + moveFor(aim.low), strength + moveFor(aim.high));
        course.position =
            std::clamp(course.direction * next, course.dial.lowest(), course.dial.highest());
    }
    return isOff;
}

void EvenSearch::converge()
{
    const int rough = std::max(fewestForSpread, m_seeds / roughShare);
    bool isOff = true;
    for (int steps = 0; steps < mostRoughSteps && (isOff || steps < fewestRoughSteps); ++steps) {
        isOff = step(playPresent(rough, false));
    }
    for (int steps = 0; steps < fineSteps; ++steps) {
        step(playPresent(m_seeds, false), fineWeight);
    }
}

void EvenSearch::mend(const FightTable& table)
{
    const std::vector<Band> aims = aimsFor(table, 1);
    const double share = 1 - 1.0 / m_roster.size();
    for (int entry = 0; entry < m_roster.size(); ++entry) {
        Course& course = m_courses[entry];
        const Summary rate = entryRate(table, entry, confirmingRisk);
        const Band& aim = aims[entry];
        const Band close{(aim.low + m_band.low) / 2, (aim.high + m_band.high) / 2};
        // A whole step is too long to take for one that is inside already.
        const bool stays =
            m_band.holds(rate) &&
            (course.dial.knob().whole || (rate.mean >= close.low && rate.mean <= close.high));
        if (course.direction == 0 || std::isnan(rate.mean) || stays) {
            continue;
        }
        const double error = logOdds(std::clamp(rate.mean, aim.low, aim.high)) - logOdds(rate.mean);
        const double move = course.direction * course.moveFor(share * error, fineWeight);
        const bool isOutside = rate.mean < m_band.low || rate.mean > m_band.high;
        course.position = isOutside ? course.dial.stepped(course.position, move)
                                    : std::clamp(course.position + move, course.dial.lowest(),
                                                 course.dial.highest());
    }
}

void EvenSearch::restartWithout(const std::vector<int>& entries)
{
    for (Course& course : m_courses) {
        course.position = course.lastError = 0;
        course.boldness = 1;
    }
    for (const int entry : entries) {
        m_courses[entry].isLeftOut = true;
    }
}

} // namespace soundcheck
