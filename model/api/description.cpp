#include "model/api/description.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

template <typename Item>
std::optional<int> findById(const std::vector<Item>& items, std::string_view id)
{
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (equalIgnoringCase(items[index].id, trimmed(id))) {
            return static_cast<int>(index);
        }
    }
    return std::nullopt;
}

template <typename Item>
int requireById(const std::vector<Item>& items, std::string_view id, std::string_view kind,
                std::string_view model)
{
    if (const auto index = findById(items, id)) {
        return *index;
    }
    if (items.empty()) {
        throw InputError(
            fmt::format("The {} describes no {}, so leave out {}.", model, kind, inQuotes(id)));
    }
    std::vector<std::string> ids;
    ids.reserve(items.size());
    for (const Item& item : items) {
        ids.push_back(item.id);
    }
    throw InputError(fmt::format("The {} has no {} {}.{} Choose {}.", model, kind, inQuotes(id),
                                 didYouMean(id, ids), listInWords(ids, "or")));
}

} // namespace

bool ModelDescription::isQuickerThan(double seconds) const
{
    return game->manifest.empty() && secondsPerRun > 0 && secondsPerRun < seconds;
}

std::optional<int> ModelDescription::findMetric(std::string_view metricId) const
{
    return findById(metrics, metricId);
}

std::optional<int> ModelDescription::findSeries(std::string_view seriesId) const
{
    return findById(series, seriesId);
}

int ModelDescription::metricIndex(std::string_view metricId) const
{
    return requireById(metrics, metricId, "metric", name);
}

int ModelDescription::seriesIndex(std::string_view seriesId) const
{
    return requireById(series, seriesId, "series", name);
}

const Player& ModelDescription::player(std::string_view playerId) const
{
    return players[requireById(players, playerId, "player", name)];
}

KnobValues ModelDescription::effectiveKnobs(const KnobValues& values) const
{
    KnobValues result = registry->withoutDefaults(registry->checked(values));
    std::erase_if(result, [this](const auto& entry) {
        const Knob& knob = registry->require(entry.first);
        return !knob.isReadBy(id) || knob.role == Role::Display;
    });
    return result;
}

} // namespace soundcheck
