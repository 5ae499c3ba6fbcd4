#include "model/studies/published_curves.h"

#include "model/base/text.h"
#include "model/studies/study.h"

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

constexpr std::size_t fewestVersions = 3;

/// The named player who plays so, or else one named after the values: "growth 50".
Player playerWith(const KnobValues& knobs, const ModelDescription& model)
{
    for (const Player& player : model.players) {
        if (model.effectiveKnobs(player.knobs) == model.effectiveKnobs(knobs)) {
            return player;
        }
    }
    std::vector<std::string> words;
    for (const auto& [id, value] : knobs) {
        words.push_back(split(id, '.').back() + " " + valueText(value));
    }
    const std::string name = join(words, ", ");
    return {name, name, knobs};
}

/// The index of the item that matches, which is added first if there is none.
template <typename Item, typename Matches>
int findOrAdd(std::vector<Item>& items, Item item, Matches matches)
{
    const auto index = std::ranges::find_if(items, matches) - items.begin();
    if (index == std::ssize(items)) {
        items.push_back(std::move(item));
    }
    return static_cast<int>(index);
}

void addFigure(std::vector<PublishedCurves>& groups, const Figure& figure,
               const ModelDescription& model)
{
    KnobValues overrides;
    KnobValues play;
    for (const auto& [id, value] : figure.set) {
        (model.registry->require(id).role == Role::Player ? play : overrides)[id] = value;
    }
    const int group =
        findOrAdd(groups, {model.id, figure.metric, overrides, figure.publishedSeeds},
                  [&](const auto& other) {
                      return other.metric == figure.metric && other.overrides == overrides;
                  });
    PublishedCurves& curves = groups[group];
    const Player player = playerWith(play, model);
    const int index =
        findOrAdd(curves.players, player, [&](auto& other) { return other == player; });
    curves.points.push_back({figure.preset, index, figure.published, figure.atLeast});
}

std::size_t versionsIn(const PublishedCurves& curves)
{
    std::set<std::string> names;
    for (const PublishedPoint& point : curves.points) {
        names.insert(point.version);
    }
    return names.size();
}

} // namespace

std::optional<PublishedCurves> publishedCurves(const std::vector<Figure>& figures,
                                               const ModelDescription& model,
                                               const std::vector<Preset>& versions)
{
    std::vector<PublishedCurves> groups;
    for (const Figure& figure : figures) {
        const bool isVersion = std::ranges::count(versions, figure.preset, &Preset::name) > 0;
        if (figure.model == model.id && isVersion && figure.measure.empty() &&
            figure.statistic == Statistic::Mean && model.findMetric(figure.metric)) {
            addFigure(groups, figure, model);
        }
    }
    const auto widest = std::ranges::max_element(groups, {}, versionsIn);
    if (widest == groups.end() || versionsIn(*widest) < fewestVersions) {
        return std::nullopt;
    }
    return *widest;
}

Versions measureGameVersions(const Lab& lab, const Question& question)
{
    const Game& game = question.model->game();
    const std::vector<Preset> versions = game.versions();
    return measureVersions(
        lab, question, versions,
        publishedCurves(studiesOf(game).figures, question.model->describe(), versions));
}

} // namespace soundcheck
