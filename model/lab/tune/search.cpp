#include "model/lab/tune/search.h"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>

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

/// Keeps the best of the settings that it is shown, within a budget of new trials.
class Walk {
public:
    Walk(TriedSettings& tried, const Aim& aim, std::vector<const Dial*> dials, Grain grain,
         int tries)
        : m_tried(tried),
          m_aim(aim),
          m_dials(std::move(dials)),
          m_grain(grain),
          m_lastTrial(tried.trials().size() + tries)
    {
    }

    const KnobValues& best() const { return m_best; }
    bool meetsAim() const { return m_merit < meritOfMissing; }

    double visit(const KnobValues& changes)
    {
        const double merit = meritOf(m_tried.shortfallAt(changes, m_aim), m_tried.sizeOf(changes));
        if (merit < m_merit) {
            m_merit = merit;
            m_best = changes;
        }
        return merit;
    }

    /// Over the unit cube, in which each rung of a dial has an equal slice.
    void optimise(nlopt_algorithm algorithm, int calls)
    {
        const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimiser(
            nlopt_create(algorithm, m_dials.size()), nlopt_destroy);
        m_optimiser = optimiser.get();
        m_skipsLarger = algorithm == NLOPT_LN_SBPLX;
        std::vector<double> place;
        std::vector<double> slices;
        for (const Dial* dial : m_dials) {
            slices.push_back(1.0 / dial->rungs(m_grain));
            place.push_back((dial->rungIn(m_best, m_grain) + 0.5) * slices.back());
        }
        nlopt_set_lower_bounds1(m_optimiser, 0);
        nlopt_set_upper_bounds1(m_optimiser, 1);
        nlopt_set_maxeval(m_optimiser, calls);
        nlopt_set_min_objective(m_optimiser, &Walk::objective, this);
        if (m_skipsLarger) {
            std::vector<double> steps = slices;
            const double reach = m_grain == Grain::Coarse ? 0.15 : 0.04;
            std::ranges::for_each(steps, [&](double& step) { step = std::max(step, reach); });
            std::ranges::for_each(slices, [](double& slice) { slice /= 2; });
            nlopt_set_initial_step(m_optimiser, steps.data());
            nlopt_set_xtol_abs(m_optimiser, slices.data());
        }
        // However it ends, the best setting that it visited has been kept.
        double merit = 0;
        nlopt_optimize(m_optimiser, place.data(), &merit);
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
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
    bool isSpent() const { return m_tried.trials().size() >= m_lastTrial; }

    /// Once the aim is met, a larger change cannot win and need not be run.
    double visitIfSmaller(const KnobValues& changes)
    {
        const double size = m_tried.sizeOf(changes);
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

    static double objective(unsigned count, const double* place, double* /*slope*/, void* self)
    {
        Walk& walk = *static_cast<Walk*>(self);
        if (!walk.isSpent() && !walk.m_failure) {
            // An exception may not pass through the optimiser, which is C.
            try {
                KnobValues changes = walk.m_best;
                for (unsigned index = 0; index < count; ++index) {
                    const Dial& dial = *walk.m_dials[index];
                    const auto rung = static_cast<int>(place[index] * dial.rungs(walk.m_grain));
                    changes = dial.movedTo(std::move(changes), rung, walk.m_grain);
                }
                return walk.m_skipsLarger ? walk.visitIfSmaller(changes) : walk.visit(changes);
            } catch (...) {
                walk.m_failure = std::current_exception();
            }
        }
        nlopt_force_stop(walk.m_optimiser);
        return 2 * meritOfMissing;
    }

    TriedSettings& m_tried;
    const Aim& m_aim;
    std::vector<const Dial*> m_dials;
    Grain m_grain;
    std::size_t m_lastTrial;
    KnobValues m_best;
    double m_merit = std::numeric_limits<double>::infinity();
    nlopt_opt m_optimiser = nullptr;
    bool m_skipsLarger = false;
    std::exception_ptr m_failure;
};

std::vector<const Dial*> dialsWhere(const TriedSettings& tried,
                                    const std::function<bool(const Dial&)>& wanted)
{
    std::vector<const Dial*> dials;
    for (const Dial& dial : tried.dials()) {
        if (wanted(dial)) {
            dials.push_back(&dial);
        }
    }
    return dials;
}

void scanFrom(TriedSettings& tried, const Aim& aim, const KnobValues& from, int tries)
{
    const int each = std::clamp(tries / std::max<int>(1, tried.dials().size()), 2, mostScanRungs);
    for (const Dial& dial : tried.dials()) {
        const int last = dial.rungs(Grain::Coarse) - 1;
        const int gaps = dial.isOrdered() ? std::min(last, each - 1) : last;
        for (int index = 0; index <= gaps; ++index) {
            const int rung = (index * last + gaps / 2) / gaps;
            tried.shortfallAt(dial.movedTo(from, rung, Grain::Coarse), aim);
        }
    }
}

} // namespace

double meritOf(double shortfall, double size)
{
    return shortfall > 0 ? meritOfMissing + shortfall + sizeWhenMissing * size : size;
}

void scanEachKnob(TriedSettings& tried, const Aim& aim, int tries)
{
    scanFrom(tried, aim, {}, tries);
    const std::vector<const Dial*> toggles = dialsWhere(tried, [](const Dial& dial) {
        return !dial.isOrdered() && dial.rungs(Grain::Coarse) == 2;
    });
    for (const Dial* toggle : toggles) {
        const int otherRung = 1 - toggle->rungIn({}, Grain::Coarse);
        scanFrom(tried, aim, toggle->movedTo({}, otherRung, Grain::Coarse),
                 tries / static_cast<int>(toggles.size()));
    }
}

void searchWidely(TriedSettings& tried, const Aim& aim, int tries)
{
    Walk(tried, aim, dialsWhere(tried, [](const Dial&) { return true; }), Grain::Coarse, tries)
        .optimise(NLOPT_GN_DIRECT_L, tries * callsPerTry);
}

KnobValues searchNearby(TriedSettings& tried, const Aim& aim, const KnobValues& from,
                        Freedom freedom, int tries)
{
    const auto isFree = [&](const Dial& dial) {
        return freedom == Freedom::AllKnobs || from.contains(dial.id());
    };
    const std::vector<const Dial*> sliders =
        dialsWhere(tried, [&](const Dial& dial) { return isFree(dial) && dial.isOrdered(); });
    KnobValues best = from;
    for (const Grain grain : {Grain::Coarse, Grain::Fine}) {
        const int share = grain == Grain::Coarse ? tries / 2 : tries / 5;
        Walk simplex(tried, aim, sliders, grain, share);
        simplex.visit(best);
        if (sliders.size() > 1) {
            simplex.optimise(NLOPT_LN_SBPLX, std::max(1, share * callsPerTry));
        }
        Walk steps(tried, aim, dialsWhere(tried, isFree), grain, share);
        steps.visit(simplex.best());
        steps.stride();
        best = steps.best();
        if (steps.meetsAim()) {
            break;
        }
    }
    return best;
}

KnobValues roundedOff(TriedSettings& tried, const Aim& aim, KnobValues changes)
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
