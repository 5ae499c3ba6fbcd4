#include "model/lab/experiments/rescue.h"

#include "model/base/text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace soundcheck {
namespace {

constexpr int headline = 0;
constexpr int quickParts = 20;
constexpr int slowParts = 5;
constexpr double poorShare = 0.1;

/// The other values that a knob can take, the nearest to its own first.
std::vector<KnobValue> movesOf(const Knob& knob, const KnobValue& own, int parts)
{
    if (knob.control != Control::Slider) {
        std::vector<KnobValue> options = wholeRange(knob).values;
        std::erase(options, own);
        return options;
    }
    const double step = std::max(knob.step, roundStep(knob, knob.max - knob.min, parts));
    std::vector<KnobValue> values;
    for (int steps = 1; steps <= parts; ++steps) {
        for (const int way : {1, -1}) {
            const double value = tidied(std::get<double>(own) + way * steps * step);
            if (value >= knob.min && value <= knob.max) {
                values.emplace_back(value);
            }
        }
    }
    return values;
}

std::vector<const Knob*> knobsToTry(const Testbed& testbed)
{
    std::vector<const Knob*> knobs;
    for (const Knob& knob : testbed.registry().knobs()) {
        const bool canMove =
            knob.control == Control::Slider ? knob.min < knob.max : knob.control != Control::Colour;
        // A preset's own value would lose to the scenario's.
        const bool isOverridden = testbed.scenario().overrides.contains(knob.id);
        if (canMove && !isOverridden && !knob.advanced && knob.role == Role::GameRule &&
            knob.isReadBy(testbed.description().id)) {
            knobs.push_back(&knob);
        }
    }
    return knobs;
}

void readAllSeeds(SeedFigures& figures, const VariationRuns& runs)
{
    const std::vector<double> values = runs.front()->column(headline);
    figures.typical = quantile(values, 0.5);
    figures.poor = quantile(values, poorShare);
}

std::vector<Remedy> smallestMoves(const Lab& lab, const Rescue& rescue,
                                  const std::vector<const Knob*>& knobs)
{
    const Testbed& testbed = rescue.testbed;
    const KnobValues own = testbed.knobsFor({}, 0);
    const int parts = isSlow(testbed.description()) ? slowParts : quickParts;
    std::vector<Variation> tries;
    for (const Knob* knob : knobs) {
        for (const KnobValue& value : movesOf(*knob, valueOf(*knob, own), parts)) {
            if (const KnobValues set{{knob->id, value}}; testbed.refusalOf(set).empty()) {
                tries.push_back({set, {.only = rescue.seed}});
            }
        }
    }
    const std::vector<VariationRuns> runs = testbed.play(lab, tries);

    std::vector<Remedy> remedies;
    for (std::size_t index = 0; index < tries.size(); ++index) {
        const auto& [id, value] = *tries[index].set.begin();
        const double reached = runs[index].front()->value(0, headline);
        const bool hasRemedy = !remedies.empty() && remedies.back().knob == id;
        if (reached >= rescue.before.typical && !hasRemedy) {
            const auto words =
                testbed.registry().describeChanges(own, overlaid(own, tries[index].set));
            remedies.push_back({id, value, join(words, ", "), {.seed = reached}});
        }
    }
    return remedies;
}

} // namespace

Rescue rescueSeed(const Lab& lab, const RescueRequest& request)
{
    Question question = request.question;
    Scenario& scenario = question.scenario;
    scenario.players.resize(std::min<std::size_t>(scenario.players.size(), 1));
    Rescue rescue{Testbed(question), request.seed};
    const Testbed& testbed = rescue.testbed;
    const std::vector<VariationRuns> asItIs =
        testbed.play(lab, {{{}, {.only = request.seed}}, {{}, scenario.seeds}});
    rescue.before.seed = asItIs.front().front()->value(0, headline);
    readAllSeeds(rescue.before, asItIs.back());
    if (rescue.before.seed >= rescue.before.typical) {
        return rescue;
    }

    const std::vector<const Knob*> knobs = knobsToTry(testbed);
    rescue.knobsTried = static_cast<int>(knobs.size());
    rescue.remedies = smallestMoves(lab, rescue, knobs);
    std::vector<Variation> checks;
    checks.reserve(rescue.remedies.size());
    for (const Remedy& remedy : rescue.remedies) {
        checks.push_back({{{remedy.knob, remedy.value}}, scenario.seeds});
    }
    const std::vector<VariationRuns> runs = testbed.play(lab, checks);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        Remedy& remedy = rescue.remedies[index];
        readAllSeeds(remedy.figures, runs[index]);
        remedy.isLuck = remedy.figures.poor <= rescue.before.poor;
    }
    std::ranges::stable_sort(rescue.remedies, {}, [&](const Remedy& remedy) {
        return std::pair(remedy.isLuck, std::abs(remedy.figures.typical - rescue.before.typical));
    });
    return rescue;
}

} // namespace soundcheck
