#include "model/games/coven_rush/knobs/full_table.h"

#include "model/games/coven_rush/knobs/table.h"

namespace soundcheck {
namespace {

std::string withoutPrefix(const std::string& id)
{
    return id.substr(id.find('.') + 1);
}

void addDetailKnobs(KnobTable& table)
{
    table.category("Simulation", ApplyGroup::Physics);
    table.toggle("sim.shortcuts", "Shortcuts", true, FIELD(game.detail.shortcuts))
        .role(Role::Assumption)
        .help("Whether distant idlers sleep, and creatures far from any fight move on a coarse "
              "clock. Off, every body is played at every step, which is far slower.");
    // clang-format off
    for (const NumberRow& number : std::initializer_list<NumberRow>{
        {"creatureSimRadius", "Idlers sleep beyond", 600, upTo(2000, 50), "m",
         FIELD(game.detail.simRadius),
         "Wild creatures stand still while their area is this far from her and her animals."},
        {"simLod.action", "Full detail within", 120, {60, 300, 10, 60, 6000}, "m",
         FIELD(game.detail.action),
         "Creatures this near the landed witch are played at every step."},
        {"simLod.every", "Coarse clock", 30, {1, 60, 1, 1, 120}, "steps",
         FIELD(game.detail.every),
         "Creatures far from any fight move once in this many steps."}}) {
        // clang-format on
        addNumber(table, Source::Tuning, number).role(Role::Assumption).knob.midRun = false;
    }
}

} // namespace

Row& addNumber(KnobTable& table, Source source, const NumberRow& number)
{
    Row& row = table.slider(number.id, number.label, number.value, number.span, number.field)
                   .unit(number.unit)
                   .help(number.help);
    row.knob.advanced = !number.basic;
    row.knob.midRun = row.knob.applyGroup != ApplyGroup::LevelConfig;
    switch (source) {
    case Source::Tuning:
        return row.inTuning();
    case Source::Combat:
        return row.inFile("combat.json");
    case Source::Legends:
        return row.inFile("legends.json", withoutPrefix(number.id));
    case Source::Travel:
        return row.inFile("travel.json", withoutPrefix(number.id));
    case Source::Guess:
        return row.role(Role::Assumption);
    case Source::Player:
        return row.role(Role::Player);
    case Source::Code:
        break;
    }
    return row;
}

void addNumbers(KnobTable& table, Source source, std::initializer_list<NumberRow> numbers,
                const std::string& bundle)
{
    for (const NumberRow& number : numbers) {
        addNumber(table, source, number).bundle(bundle);
    }
}

void addGameKnobs(KnobTable& table)
{
    table.readBy({"game"});
    addBotKnobs(table);
    addWitchBodyKnobs(table);
    addPartyKnobs(table);
    addLairKnobs(table);
    addFightKnobs(table);
    addBestiaryKnobs(table);
    addMoveKnobs(table);
    addBuffKnobs(table);
    addDetailKnobs(table);
    table.readByAll();
}

} // namespace soundcheck
