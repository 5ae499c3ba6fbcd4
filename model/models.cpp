#include "model/models.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/game/game_model.h"
#include "model/siege/siege_model.h"
#include "model/states/state_model.h"

#include <fmt/format.h>

namespace soundcheck {

const std::vector<const Model*>& builtinModels()
{
    static const std::vector<const Model*> models{&siegeModel(), &stateModel(), &gameModel()};
    return models;
}

std::vector<ModelDescription> builtinDescriptions()
{
    std::vector<ModelDescription> descriptions;
    for (const Model* model : builtinModels()) {
        descriptions.push_back(model->describe());
    }
    return descriptions;
}

const Model& builtinModel(std::string_view id)
{
    std::vector<std::string> ids;
    for (const Model* model : builtinModels()) {
        if (equalIgnoringCase(model->describe().id, trimmed(id))) {
            return *model;
        }
        ids.push_back(model->describe().id);
    }
    throw InputError(fmt::format("There is no model {}.{} Choose {}.", inQuotes(id),
                                 didYouMean(id, ids), listInWords(ids, "or")));
}

} // namespace soundcheck
