#pragma once

#include "model/files/text/json_tree.h"

#include <functional>

namespace soundcheck {

/// Works out which of an object's `_` notes is about which of its members. The files have no rule
/// for it: a note is usually named after its key, or stands just above the keys that it describes.
class ObjectNotes {
public:
    /// `isModelled` says whether a member holds any knob. The object must outlive it.
    ObjectNotes(const JsonNode& object, std::string_view text,
                const std::function<bool(const JsonNode&)>& isModelled);

    /// Null if no note is about this member, which must be a modelled one.
    const JsonNode* about(const JsonNode& member) const;

private:
    std::vector<std::pair<const JsonNode*, const JsonNode*>> m_noteByMember;
};

/// A note cut down to the size of a tooltip: its opening, and the sentences that name `key`.
std::string excerptOf(std::string_view note, std::string_view key);

} // namespace soundcheck
