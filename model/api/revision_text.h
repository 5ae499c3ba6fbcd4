#pragma once

#include "model/api/description.h"

namespace soundcheck {

/// A model's revision as people read it: the text that its game gave, or else the number.
inline std::string revisionAsRead(const ModelDescription& model)
{
    return model.revisionText.empty() ? std::to_string(model.revision) : model.revisionText;
}

} // namespace soundcheck
