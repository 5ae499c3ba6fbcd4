#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {

void addWorldKnobs(KnobTable& table)
{
    // In the order of worldKnobs().
    const std::vector<Field> fields{
        FIELD(worldSettings.enabled),         FIELD(worldSettings.planet),
        FIELD(worldSettings.rarity),          FIELD(worldSettings.challenge),
        FIELD(worldSettings.base.enemyHp),    FIELD(worldSettings.base.enemyDamage),
        FIELD(worldSettings.base.enemySpeed), FIELD(worldSettings.base.enemyCount),
        FIELD(worldSettings.base.reward)};
    table.category("World difficulty", ApplyGroup::WorldKnobs);
    auto field = fields.begin();
    for (Knob& knob : worldKnobs()) {
        table.add(std::move(knob), *field++);
    }
}

} // namespace soundcheck
