#pragma once

#include "model/lab/model.h"

// The built-in models, and the external games that have been opened beside them. Safe to call from
// any thread.
namespace soundcheck {

/// Makes an external game known by its id, in place of any earlier one with that id. It lives as
/// long as the program does, because running jobs refer to it.
const Model& addGuestModel(std::shared_ptr<const Model> model);
/// Makes an earlier guest the one that its id names again.
void preferGuestModel(const Model& model);

/// Null if no external game has this id.
const Model* findGuestModel(std::string_view id);
/// The external game whose knobs these are, or null.
const Model* guestModelOf(const Registry& registry);

/// A guest or a built-in model. Throws an InputError that lists the choices.
const Model& modelById(std::string_view id);
/// The models that can play the same presets as this one, itself included.
std::vector<const Model*> modelsBeside(const Model& model);
std::vector<ModelDescription> descriptionsBeside(const Model& model);

} // namespace soundcheck
