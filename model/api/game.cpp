#include "model/api/game.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {

const Game& unknownGame()
{
    static const Game none;
    return none;
}

const Model& Game::addModel(std::unique_ptr<const Model> model)
{
    models.push_back(model.get());
    return *m_owned.emplace_back(std::move(model));
}

const Game& Game::withMeasures(const std::vector<OwnMeasure>& own, const ModelWrapper& wrap) const
{
    if (m_original != nullptr || own.empty()) {
        return own.empty() ? original() : m_original->withMeasures(own, wrap);
    }
    const std::scoped_lock lock(m_variants->mutex);
    for (const std::unique_ptr<const Game>& variant : m_variants->games) {
        if (variant->measures == own) {
            return *variant;
        }
    }

    std::unique_ptr<Game> variant(new Game(*this));
    variant->measures = own;
    variant->m_original = this;
    variant->m_variants.reset();
    variant->models.clear();
    for (const Model* model : models) {
        const Model& wrapped = variant->addModel(wrap(*model, *variant));
        variant->authority = model == authority ? &wrapped : variant->authority;
    }
    return *m_variants->games.emplace_back(std::move(variant));
}

const Model* Game::findModel(std::string_view id) const
{
    const auto found = std::ranges::find_if(models, [&](const Model* each) {
        return equalIgnoringCase(each->describe().id, trimmed(id));
    });
    return found == models.end() ? nullptr : *found;
}

const Model& Game::model(std::string_view id) const
{
    if (const Model* found = findModel(id)) {
        return *found;
    }
    std::vector<std::string> ids;
    ids.reserve(models.size());
    for (const Model* each : models) {
        ids.push_back(each->describe().id);
    }
    throw InputError(fmt::format("There is no model {}.{} Choose {}.", inQuotes(id),
                                 didYouMean(id, ids), listInWords(ids, "or")));
}

const Preset* Game::findPreset(std::string_view presetName) const
{
    const auto found = std::ranges::find_if(presets, [&](const Preset& each) {
        return equalIgnoringCase(each.name, trimmed(presetName));
    });
    return found == presets.end() ? nullptr : &*found;
}

const Preset& Game::preset(std::string_view presetName) const
{
    const Preset* found = findPreset(presetName);
    if (found == nullptr) {
        throw InputError(fmt::format("There is no bundled preset {}.", inQuotes(presetName)));
    }
    return *found;
}

std::vector<Preset> Game::versions() const
{
    return {presets.begin(), presets.begin() + versionCount};
}

std::vector<ModelDescription> Game::descriptions() const
{
    std::vector<ModelDescription> all;
    all.reserve(models.size());
    for (const Model* each : models) {
        all.push_back(each->describe());
    }
    return all;
}

} // namespace soundcheck
