#include "model/lab/surveys/versions.h"

#include "model/lab/batch_rows.h"
#include "model/lab/comparison_plan.h"

#include <algorithm>
#include <span>

namespace soundcheck {
namespace {

std::vector<Player> playersFor(const Model& model, const Versions& versions)
{
    std::vector<Player> players =
        planComparison({&model, versions.presets, versions.scenario}).players;
    if (versions.underPublishedScenario()) {
        for (const Player& player : versions.published->players) {
            if (std::ranges::count(players, player.id, &Player::id) == 0) {
                players.push_back(player);
            }
        }
    }
    return players;
}

} // namespace

Summary Versions::summary(int player, int preset, int metric) const
{
    return summarise(*batches[player][preset], model, metric);
}

std::optional<int> Versions::findVersion(std::string_view name) const
{
    const auto versions = std::span(presets).first(versionCount);
    const auto found = std::ranges::find(versions, name, &Preset::name);
    return found == versions.end() ? std::nullopt : std::optional<int>(found - versions.begin());
}

std::optional<int> Versions::predecessor(int preset) const
{
    const int before = preset < versionCount
                           ? preset - 1
                           : findVersion(presets[preset].extends).value_or(versionCount - 1);
    return before < 0 ? std::nullopt : std::optional(before);
}

std::vector<std::string> Versions::changes(int preset) const
{
    const auto before = predecessor(preset);
    return before ? model.registry->describeChanges(presets[*before].knobs, presets[preset].knobs)
                  : std::vector<std::string>();
}

bool Versions::underPublishedScenario() const
{
    if (!published || published->model != model.id || !scenario.branch.empty()) {
        return false;
    }
    // Comparing the overrides alone would miss one that holds an old version to today's default.
    const auto runsAsPublished = [&](const Preset& version) {
        return std::ranges::all_of(published->players, [&](const Player& player) {
            const auto under = [&](const KnobValues& overrides) {
                return model.effectiveKnobs(
                    overlaid(overlaid(version.knobs, overrides), player.knobs));
            };
            return under(scenario.overrides) == under(published->overrides);
        });
    };
    return std::ranges::all_of(std::span(presets).first(versionCount), runsAsPublished);
}

Scenario Versions::publishedScenario() const
{
    Scenario wanted{.model = published->model,
                    .seeds = scenario.seeds,
                    .precision = scenario.precision,
                    .overrides = published->overrides};
    for (const Player& player : published->players) {
        if (std::ranges::find(model.players, player) != model.players.end()) {
            wanted.players.push_back(player.id);
        }
    }
    return wanted;
}

Versions measureVersions(const Lab& lab, const Question& question,
                         const std::vector<Preset>& ruleVersions,
                         std::optional<PublishedCurves> published)
{
    Versions versions{.model = question.model->describe(),
                      .scenario = question.scenario,
                      .presets = ruleVersions,
                      .versionCount = static_cast<int>(ruleVersions.size()),
                      .published = std::move(published)};
    for (const Preset& preset : question.presets) {
        const auto version = versions.findVersion(preset.name);
        if (!version || versions.presets[*version].knobs != preset.knobs) {
            versions.presets.push_back(preset);
        }
    }
    versions.players = playersFor(*question.model, versions);

    std::vector<std::vector<KnobValues>> rows;
    for (const Player& player : versions.players) {
        std::vector<KnobValues>& row = rows.emplace_back();
        for (const Preset& preset : versions.presets) {
            row.push_back(knobsUnder(*versions.model.registry, preset, question.scenario, player));
        }
    }
    versions.batches = runRows(lab, *question.model, question.scenario, rows);
    return versions;
}

} // namespace soundcheck
