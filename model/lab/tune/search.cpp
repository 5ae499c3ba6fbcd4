#include "model/lab/tune/search.h"

#include "model/lab/tune/minimise.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <set>

namespace soundcheck {
namespace {

/// Above the size of any change.
constexpr double meritOfMissing = 1000;
/// On a flat, a search that still misses drifts back towards the start.
constexpr double sizeWhenMissing = 1e-3;
constexpr double roundingAllowance = 1.05;
constexpr int mostScanRungs = 25;
/// Many of an optimiser's points fall on a rung that has been tried, and cost nothing.
constexpr int callsPerTry = 10;

constexpr int triesPerKnob = 250;
constexpr int mostTries = 2000;
constexpr std::size_t startsOfEachKind = 3;

/// The settings that one search has looked at, each with its merit. Lower is better.
class Survey {
public:
    Survey(const TriedSettings& tried, const Aim& aim) : m_tried(tried), m_aim(aim) {}

    const std::vector<Dial>& dials() const { return m_tried.dials(); }
    double sizeOf(const KnobValues& changes) const { return m_tried.sizeOf(changes); }
    std::size_t size() const { return m_merits.size(); }

    double meritOf(const KnobValues& changes)
    {
        const auto [known, isNew] = m_merits.try_emplace(changes);
        if (isNew) {
            const double shortfall = m_tried.shortfallAt(changes, m_aim);
            const double size = sizeOf(changes);
            known->second =
                shortfall > 0 ? meritOfMissing + shortfall + sizeWhenMissing * size : size;
        }
        return known->second;
    }

    std::vector<int> waysOf(const KnobValues& changes) const
    {
        std::vector<int> ways(dials().size());
        std::ranges::transform(dials(), ways.begin(),
                               [&](const Dial& dial) { return dial.wayIn(changes); });
        return ways;
    }

    /// The best for each choice of knobs and directions, best first.
    Settings bestOfEachWay() const
    {
        std::vector<std::pair<double, const KnobValues*>> ranked;
        ranked.reserve(m_merits.size());
        for (const auto& [changes, merit] : m_merits) {
            ranked.emplace_back(merit, &changes);
        }
        std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
        Settings best;
        std::set<std::vector<int>> seen;
        for (const auto& [merit, changes] : ranked) {
            if (seen.insert(waysOf(*changes)).second) {
                best.push_back(*changes);
            }
        }
        return best;
    }

private:
    const TriedSettings& m_tried;
    const Aim& m_aim;
    std::map<KnobValues, double> m_merits;
};

/// Keeps the best of the settings that it is shown, within a budget of new ones.
class Walk {
public:
    Walk(Survey& survey, std::vector<const Dial*> dials, Grain grain, int tries)
        : m_survey(survey),
          m_dials(std::move(dials)),
          m_grain(grain),
          m_lastTry(survey.size() + tries)
    {
    }

    const KnobValues& best() const { return m_best; }
    bool meetsAim() const { return m_merit < meritOfMissing; }

    double visit(const KnobValues& changes)
    {
        const double merit = m_survey.meritOf(changes);
        if (merit < m_merit) {
            m_merit = merit;
            m_best = changes;
        }
        return merit;
    }

    /// Over the whole of every range.
    void divide(int calls)
    {
        minimise(searchFromBest(calls),
                 [this](std::span<const double> place) { return visit(settingAt(place)); });
    }

    /// By a simplex, from the best setting.
    void descend(int calls)
    {
        Minimisation search = searchFromBest(calls);
        for (const Dial* dial : m_dials) {
            const double slice = 1.0 / dial->rungs(m_grain);
            search.steps.push_back(std::max(slice, m_grain == Grain::Coarse ? 0.15 : 0.04));
            search.tolerances.push_back(slice / 2);
        }
        minimise(search, [this](std::span<const double> place) {
            return visitIfSmaller(settingAt(place));
        });
    }

    /// Tries the neighbours of the best setting, by strides that halve whenever none is better.
    void stride()
    {
        int widest = 1;
        for (const Dial* dial : m_dials) {
            widest = std::max(widest, dial->rungs(m_grain));
        }
        for (int parts = m_grain == Grain::Coarse ? 8 : 32; !isSpent();) {
            const double before = m_merit;
            if (meetsAim()) {
                drawBack(2.0 / parts);
            }
            for (const Dial* dial : m_dials) {
                strideAlong(*dial, parts);
            }
            if (m_merit == before && meetsAim()) {
                trade(parts);
            }
            if (m_merit == before && widest / parts <= 1) {
                return;
            }
            parts *= m_merit == before ? 2 : 1;
        }
    }

private:
    bool isSpent() const { return m_survey.size() >= m_lastTry; }

    /// Each rung of a dial has an equal slice of the unit cube.
    Minimisation searchFromBest(int calls) const
    {
        Minimisation search{.mostCalls = calls, .isSpent = [this] { return isSpent(); }};
        for (const Dial* dial : m_dials) {
            search.start.push_back((dial->rungIn(m_best, m_grain) + 0.5) / dial->rungs(m_grain));
        }
        return search;
    }

    KnobValues settingAt(std::span<const double> place) const
    {
        KnobValues changes = m_best;
        for (std::size_t index = 0; index < place.size(); ++index) {
            const Dial& dial = *m_dials[index];
            changes = dial.movedTo(std::move(changes),
                                   static_cast<int>(place[index] * dial.rungs(m_grain)), m_grain);
        }
        return changes;
    }

    /// Once the aim is met, a larger change cannot win.
    double visitIfSmaller(const KnobValues& changes)
    {
        const double size = m_survey.sizeOf(changes);
        return size >= m_merit ? size : visit(changes);
    }

    int strideOf(const Dial& dial, int parts) const
    {
        return std::max(1, dial.rungs(m_grain) / parts);
    }

    /// Takes the same share off every slider's move. Knobs that offset each other stay in balance,
    /// where a step of either alone would miss.
    void drawBack(double share)
    {
        KnobValues changes = m_best;
        for (const Dial* dial : m_dials) {
            if (dial->isOrdered()) {
                const int here = dial->rungIn(m_best, m_grain);
                const double back = share * (dial->rungIn({}, m_grain) - here);
                changes =
                    dial->movedTo(changes, here + static_cast<int>(std::lround(back)), m_grain);
            }
        }
        visitIfSmaller(changes);
    }

    /// Takes one knob a stride back, and lets each other make up for it.
    void trade(int parts)
    {
        for (const Dial* giver : m_dials) {
            if (!giver->isOrdered() || !m_best.contains(giver->id())) {
                continue;
            }
            const int rung =
                giver->rungIn(m_best, m_grain) - giver->wayIn(m_best) * strideOf(*giver, parts);
            const KnobValues given = giver->movedTo(m_best, rung, m_grain);
            for (const Dial* taker : m_dials) {
                if (taker == giver || !taker->isOrdered() || isSpent()) {
                    continue;
                }
                for (const int way : {-1, 1}) {
                    const int next = taker->rungIn(given, m_grain) + way * strideOf(*taker, parts);
                    visitIfSmaller(taker->movedTo(given, next, m_grain));
                }
            }
        }
    }

    void strideAlong(const Dial& dial, int parts)
    {
        const KnobValues from = m_best;
        const int stride = strideOf(dial, parts);
        const int here = dial.rungIn(from, m_grain);
        std::vector<int> rungs{dial.rungIn({}, m_grain), here - stride, here + stride};
        for (int rung = 0; !dial.isOrdered() && rung < dial.rungs(m_grain); ++rung) {
            rungs.push_back(rung);
        }
        for (const int rung : rungs) {
            visitIfSmaller(dial.movedTo(from, rung, m_grain));
        }
    }

    Survey& m_survey;
    std::vector<const Dial*> m_dials;
    Grain m_grain;
    std::size_t m_lastTry;
    KnobValues m_best;
    double m_merit = std::numeric_limits<double>::infinity();
};

std::vector<const Dial*> dialsWhere(const Survey& survey,
                                    const std::function<bool(const Dial&)>& wanted)
{
    std::vector<const Dial*> dials;
    for (const Dial& dial : survey.dials()) {
        if (wanted(dial)) {
            dials.push_back(&dial);
        }
    }
    return dials;
}

void scanEachKnob(Survey& survey)
{
    for (const Dial& dial : survey.dials()) {
        const int last = dial.rungs(Grain::Coarse) - 1;
        const int gaps = dial.isOrdered() ? std::min(last, mostScanRungs - 1) : last;
        for (int index = 0; index <= gaps; ++index) {
            survey.meritOf(dial.movedTo({}, (index * last + gaps / 2) / gaps, Grain::Coarse));
        }
    }
}

enum class Freedom { MovedKnobs, AllKnobs };

/// A simplex, and then steps to its neighbours. It keeps to the sliders' steps unless those cannot
/// meet the aim.
void searchNearby(Survey& survey, const KnobValues& from, Freedom freedom, int tries)
{
    const auto isFree = [&](const Dial& dial) {
        return freedom == Freedom::AllKnobs || from.contains(dial.id());
    };
    const std::vector<const Dial*> sliders =
        dialsWhere(survey, [&](const Dial& dial) { return isFree(dial) && dial.isOrdered(); });
    KnobValues best = from;
    for (const Grain grain : {Grain::Coarse, Grain::Fine}) {
        const int share = grain == Grain::Coarse ? tries / 2 : tries / 4;
        Walk simplex(survey, sliders, grain, share);
        simplex.visit(best);
        if (sliders.size() > 1) {
            simplex.descend(std::max(1, share * callsPerTry));
        }
        Walk steps(survey, dialsWhere(survey, isFree), grain, share);
        steps.visit(simplex.best());
        steps.stride();
        best = steps.best();
        if (steps.meetsAim()) {
            break;
        }
    }
}

/// The smallest change often moves fewer knobs than the first that is found.
void searchWithoutEach(Survey& survey, const KnobValues& from, int tries)
{
    for (const auto& [id, value] : from) {
        KnobValues fewer = from;
        fewer.erase(id);
        searchNearby(survey, fewer, Freedom::MovedKnobs, tries);
    }
}

} // namespace

bool movesAsItDoes(const std::vector<Dial>& dials, const KnobValues& setting,
                   const KnobValues& smaller)
{
    return std::ranges::all_of(dials, [&](const Dial& dial) {
        return dial.wayIn(smaller) == 0 || dial.wayIn(smaller) == dial.wayIn(setting);
    });
}

Settings bestSettings(const TriedSettings& tried, const Aim& aim)
{
    const int tries = std::min(mostTries, triesPerKnob * static_cast<int>(tried.dials().size()));
    Survey survey(tried, aim);
    for (const Trial& trial : tried.trials()) {
        survey.meritOf(trial.changes);
    }
    scanEachKnob(survey);
    if (tried.dials().size() > 1) {
        Walk(survey, dialsWhere(survey, [](const Dial&) { return true; }), Grain::Coarse, tries / 5)
            .divide(tries * callsPerTry / 5);
    }
    std::array<std::size_t, 2> started{};
    for (const KnobValues& from : survey.bestOfEachWay()) {
        const bool alone = from.size() == 1;
        if (started[alone ? 1 : 0]++ < startsOfEachKind) {
            searchNearby(survey, from, alone ? Freedom::MovedKnobs : Freedom::AllKnobs,
                         tries / (alone ? 8 : 5));
        }
    }
    searchWithoutEach(survey, survey.bestOfEachWay().front(), tries / 8);
    searchNearby(survey, survey.bestOfEachWay().front(), Freedom::AllKnobs, tries / 3);

    Settings distinct;
    for (const KnobValues& setting : survey.bestOfEachWay()) {
        const auto isPartOfIt = [&](const KnobValues& smaller) {
            return survey.meritOf(smaller) < meritOfMissing &&
                   movesAsItDoes(tried.dials(), setting, smaller);
        };
        if (std::ranges::none_of(distinct, isPartOfIt)) {
            distinct.push_back(setting);
        }
    }
    return distinct;
}

KnobValues roundedOff(const TriedSettings& tried, const Aim& aim, KnobValues changes)
{
    const double allowed = roundingAllowance * tried.shortfallAt(changes, aim);
    for (const Dial& dial : tried.dials()) {
        const int above = dial.rungIn(changes, Grain::Coarse);
        for (const int rung : {above, above - 1}) {
            KnobValues rounded = dial.movedTo(changes, rung, Grain::Coarse);
            if (tried.shortfallAt(rounded, aim) <= allowed) {
                changes = std::move(rounded);
                break;
            }
        }
    }
    return changes;
}

} // namespace soundcheck
