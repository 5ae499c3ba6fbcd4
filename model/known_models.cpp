#include "model/known_models.h"

#include "model/models.h"

#include <algorithm>
#include <mutex>

namespace soundcheck {
namespace {

struct Guests {
    std::mutex mutex;
    std::vector<std::shared_ptr<const Model>> models; ///< Newest first.
};

Guests& guests()
{
    static Guests all;
    return all;
}

template <typename Matches>
const Model* findGuest(const Matches& matches)
{
    const std::scoped_lock lock(guests().mutex);
    for (const std::shared_ptr<const Model>& model : guests().models) {
        if (matches(model->describe())) {
            return model.get();
        }
    }
    return nullptr;
}

} // namespace

const Model& addGuestModel(std::shared_ptr<const Model> model)
{
    const std::scoped_lock lock(guests().mutex);
    return **guests().models.insert(guests().models.begin(), std::move(model));
}

void preferGuestModel(const Model& model)
{
    const std::scoped_lock lock(guests().mutex);
    std::ranges::stable_partition(guests().models,
                                  [&](const auto& guest) { return guest.get() == &model; });
}

const Model* findGuestModel(std::string_view id)
{
    return findGuest([&](const ModelDescription& guest) { return guest.id == id; });
}

const Model* guestModelOf(const Registry& registry)
{
    return findGuest(
        [&](const ModelDescription& guest) { return guest.registry.get() == &registry; });
}

const Model& modelById(std::string_view id)
{
    const Model* guest = findGuestModel(id);
    return guest != nullptr ? *guest : builtinModel(id);
}

std::vector<const Model*> modelsBeside(const Model& model)
{
    return std::ranges::count(builtinModels(), &model) > 0 ? builtinModels() : std::vector{&model};
}

std::vector<ModelDescription> descriptionsBeside(const Model& model)
{
    std::vector<ModelDescription> descriptions;
    for (const Model* other : modelsBeside(model)) {
        descriptions.push_back(other->describe());
    }
    return descriptions;
}

} // namespace soundcheck
