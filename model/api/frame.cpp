#include "model/api/frame.h"

#include <algorithm>

namespace soundcheck {

Subject Thing::subject() const
{
    if (kind == Kind::Player) {
        return {Subject::Kind::Player};
    }
    return {kind == Kind::Base ? Subject::Kind::Base : Subject::Kind::Thing, id};
}

std::optional<Point> placeOf(const Frame& frame, const Subject& subject)
{
    const auto found = std::ranges::find(frame.things, subject, &Thing::subject);
    const bool moves = found != frame.things.end() && found->kind != Thing::Kind::Base;
    return moves ? std::optional(found->position) : std::nullopt;
}

} // namespace soundcheck
