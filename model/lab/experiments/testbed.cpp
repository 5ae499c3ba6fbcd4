#include "model/lab/experiments/testbed.h"

#include "model/base/error.h"
#include "model/base/lists.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::size_t mostSamples = 100;
/// A model that asks for fewer seeds than this does so because its runs are slow.
constexpr int fewestSeedsOfQuickModel = 50;
/// The cache is searched in a line, and is there for the window's own comparison.
constexpr std::size_t mostVariationsCached = 500;

} // namespace

std::vector<double> Readout::valuesIn(const VariationRuns& runs) const
{
    std::vector<double> values = runs[player]->column(metric);
    if (over) {
        std::ranges::transform(values, runs[*over]->column(metric), values.begin(), std::minus());
    }
    return values;
}

Testbed::Testbed(Question question, const std::vector<KnobRange>& varied) : m_model(question.model)
{
    question.scenario.precision.reset();
    Comparison plan = planComparison(question);
    m_presets = std::move(plan.presets);
    m_scenario = std::move(plan.scenario);
    m_players = std::move(plan.players);
    m_warnings = std::move(plan.warnings);
    m_base = overlaid(m_presets.front().knobs, m_scenario.overrides);

    std::ranges::stable_sort(m_players, {}, [this](const Player& player) {
        return std::ranges::find(description().players, player.id, &Player::id);
    });
    if (m_scenario.players.empty() && variesThePlayer(description(), varied)) {
        m_players = {{"own", "", {}}};
    }
    for (const std::string& warning : warningsAboutRanges(description(), varied, m_players)) {
        warn(warning);
    }
    for (const KnobRange& range : varied) {
        m_varied.push_back(range.id);
        if (m_scenario.overrides.contains(range.id)) {
            warn(fmt::format(
                "{} is both set and varied. The values that it is varied over are used.",
                range.id));
        }
    }
}

std::optional<double> Testbed::timeCap() const
{
    return m_cap ? std::optional(m_cap->minutes) : std::nullopt;
}

void Testbed::warn(const std::string& warning)
{
    addOnce(m_warnings, warning);
}

void Testbed::warnOfLateChanges(const std::vector<VariationRuns>& runs)
{
    for (const std::string& warning : lateChangeWarnings(description(), m_scenario.branch, runs)) {
        warn(warning);
    }
}

void Testbed::shareCapAmong(const std::vector<KnobValues>& sets)
{
    std::vector<KnobValues> all;
    all.reserve(sets.size());
    for (const KnobValues& set : sets) {
        all.push_back(overlaid(m_base, set));
    }
    m_cap = all.empty() ? std::nullopt : m_model->commonCap(all);
    const auto isCap = [this](const std::string& id) { return m_cap->knobs.contains(id); };
    if (m_cap && std::ranges::any_of(m_varied, isCap)) {
        m_cap.reset();
    }
}

void Testbed::shareCapAmongPresets()
{
    std::vector<KnobValues> all;
    all.reserve(m_presets.size());
    for (const Preset& preset : m_presets) {
        all.push_back(overlaid(preset.knobs, m_scenario.overrides));
    }
    m_cap = m_model->commonCap(all);
}

KnobValues Testbed::knobsFor(const KnobValues& set, int player) const
{
    return registry().withoutDefaults(overlaid(overlaid(m_base, set), m_players[player].knobs));
}

RunSpec Testbed::specFor(const KnobValues& set, int player, Seed seed) const
{
    KnobValues knobs = knobsFor(set, player);
    RunSpec spec =
        m_model->specFor(m_cap ? overlaid(std::move(knobs), m_cap->knobs) : std::move(knobs), seed);
    spec.branch = m_scenario.branch;
    spec.start = m_scenario.start;
    return spec;
}

std::string Testbed::refusalOf(const KnobValues& set) const
{
    try {
        for (int player = 0; player < std::ssize(m_players); ++player) {
            m_model->prepare(specFor(set, player, m_scenario.seeds.at(0)));
        }
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

BatchRequest Testbed::requestFor(const Variation& variation, int player) const
{
    RunSpec spec = specFor(variation.set, player, variation.seeds.at(0));
    return {.model = m_model,
            .knobs = std::move(spec.knobs),
            .seeds = variation.seeds,
            .branch = std::move(spec.branch),
            .start = std::move(spec.start)};
}

Workload Testbed::workloadOf(const std::vector<Variation>& variations) const
{
    Workload workload;
    for (const Variation& variation : variations) {
        workload.runs += variation.seeds.size() * std::ssize(m_players);
    }
    const std::size_t samples = std::min(variations.size(), mostSamples);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        for (int player = 0; player < std::ssize(m_players); ++player) {
            workload.samples.push_back(
                requestFor(variations[sample * variations.size() / samples], player));
        }
    }
    return workload;
}

std::vector<VariationRuns> Testbed::play(const Lab& lab,
                                         const std::vector<Variation>& variations) const
{
    std::vector<BatchRequest> requests;
    requests.reserve(variations.size() * m_players.size());
    for (const Variation& variation : variations) {
        for (int player = 0; player < std::ssize(m_players); ++player) {
            requests.push_back(requestFor(variation, player));
        }
    }
    Lab own = lab;
    if (variations.size() > mostVariationsCached) {
        own.cache.reset();
    }
    const std::vector<BatchPtr> batches = own.run(requests);
    std::vector<VariationRuns> runs;
    runs.reserve(variations.size());
    for (auto first = batches.begin(); first != batches.end(); first += std::ssize(m_players)) {
        runs.emplace_back(first, first + std::ssize(m_players));
    }
    return runs;
}

std::vector<Readout> Testbed::readouts(int metric) const
{
    std::vector<Readout> all;
    all.reserve(2 * m_players.size());
    for (int player = 0; player < std::ssize(m_players); ++player) {
        all.push_back({metric, player});
    }
    for (int player = 1; player < std::ssize(m_players); ++player) {
        all.push_back({metric, player, 0});
    }
    return all;
}

MetricInfo Testbed::infoOf(const Readout& readout) const
{
    const auto playOf = [this](int player) {
        return m_players[player].play.empty() ? m_players[player].id : m_players[player].play;
    };
    MetricInfo info = description().metrics[readout.metric];
    if (info.label.empty()) {
        info.label = info.id;
    }
    if (readout.over) {
        const std::string pair = playOf(readout.player) + " over " + playOf(*readout.over);
        info.label = readout.metric == 0
                         ? "Skill gap of " + pair
                         : fmt::format("Gap in {} of {}", lowerCase(info.label), pair);
    } else if (!m_players[readout.player].play.empty()) {
        info.label += " for " + playOf(readout.player);
    }
    return info;
}

Summary Testbed::summaryOf(const Readout& readout, const VariationRuns& runs) const
{
    return summarise(observed(readout, runs));
}

Observations Testbed::observed(const Readout& readout, const VariationRuns& runs) const
{
    Observations own = observe(*runs[readout.player], description(), readout.metric);
    return readout.over ? observeGap(std::move(own),
                                     observe(*runs[*readout.over], description(), readout.metric))
                        : own;
}

int Testbed::cappedIn(const Readout& readout, const VariationRuns& runs) const
{
    if (!description().metrics[readout.metric].censored) {
        return 0;
    }
    return runs[readout.player]->cappedCount() +
           (readout.over ? runs[*readout.over]->cappedCount() : 0);
}

std::vector<std::string> gapPlayers(const ModelDescription& model)
{
    if (model.players.size() < 2) {
        return {};
    }
    const std::string& idle = model.players.front().id;
    const bool hasShowcase = !model.showcasePlayer.empty() && model.showcasePlayer != idle;
    return {idle, hasShowcase ? model.showcasePlayer : model.players.back().id};
}

bool variesThePlayer(const ModelDescription& model, const std::vector<KnobRange>& ranges)
{
    return std::ranges::any_of(ranges, [&](const KnobRange& range) {
        return std::ranges::any_of(
            model.players, [&](const Player& player) { return player.knobs.contains(range.id); });
    });
}

bool isSlow(const ModelDescription& model)
{
    return model.defaultSeeds < fewestSeedsOfQuickModel;
}

} // namespace soundcheck
