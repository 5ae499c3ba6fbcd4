#include "model/games/coven_rush/full/rules/combat.h"

// The volleys of awake legends.
namespace soundcheck::full {
namespace {

using Act = LegendLife::Act;
using Aim = LegendLife::Aim;

double rangeOf(const Run& run, const LegendLife& legend)
{
    return legend.mood == Mood::Happy ? run.rules.game.volley.happyRange
                                      : run.rules.legends.shotRange;
}

/// The soundsystem that an angry legend would bombard, if any.
std::optional<Aim> bombardment(const Run& run, const Creature& body)
{
    const VolleyRules& volley = run.rules.game.volley;
    const int index = volley.bombard ? nearestSoundsystem(run.state, body.position) : -1;
    if (index < 0) {
        return std::nullopt;
    }
    const Point position = run.state.soundsystems[index].position;
    if (!isWithin(position, body.position, volley.bombardRange)) {
        return std::nullopt;
    }
    return Aim{{Target::Soundsystem, index}, position};
}

/// Nearest first, but for a soundsystem, which leads.
std::vector<Aim> chooseAims(const Run& run, const LegendLife& legend)
{
    const Creature& body = run.creature(legend.body);
    const Witch& witch = run.state.witch;
    const double range = rangeOf(run, legend);
    const bool angry = legend.mood == Mood::Angry;
    const bool seesWitch =
        angry && witch.isLanded() && isWithin(witch.position, body.position, range);

    std::vector<Aim> aims;
    if (seesWitch) {
        aims.push_back({{Target::Witch}, witch.position});
    }
    for (const Handle handle : legendFoes(run, body.standing, body.species)) {
        const Creature& foe = run.creature(handle);
        if (foe.standing != Standing::Happy && isWithin(foe.position, body.position, range)) {
            aims.push_back({{Target::Creature, handle}, foe.position});
        }
    }
    std::ranges::stable_sort(
        aims, {}, [&](const Aim& aim) { return distanceSquared(aim.point, body.position); });
    if (const auto siege = angry && !seesWitch ? bombardment(run, body) : std::nullopt) {
        aims.insert(aims.begin(), *siege);
    }
    aims.resize(std::min<std::size_t>(aims.size(), run.rules.legends.shotTargets));
    return aims;
}

void takeAim(Run& run, LegendLife& legend)
{
    Creature& body = run.creature(legend.body);
    legend.aims = chooseAims(run, legend);
    if (legend.aims.empty()) {
        body.target = {};
        legend.actEnds = run.after(run.rules.game.volley.recheck);
        return;
    }
    body.target = legend.aims.front().target;
    body.phaseBegan = run.state.world;
    if (body.kind().legend == LegendAttack::Charge && body.target.moves()) {
        legend.aims.resize(1);
        legend.act = Act::Pawing;
        legend.actEnds = run.after(run.rules.game.legendCharge.windup);
    } else {
        legend.act = Act::WindingUp;
        legend.actEnds = run.after(run.rules.game.volley.windup);
    }
}

Missile missileAt(const Run& run, const LegendLife& legend, const Aim& aim)
{
    const VolleyRules& volley = run.rules.game.volley;
    const Creature& body = run.creature(legend.body);
    const bool beams = body.kind().legend == LegendAttack::Beam;
    const Delivery delivery = beams ? Delivery::Beam : Delivery::Lob;
    const double share = beams ? 1.0 / beamTicks(volley.beamTime) : 1;
    return {.blow = legendBlow(run, body, delivery, run.rules.legends.shotDamage * share),
            .from = body.position,
            .direction = bearing(body.position, aim.point),
            .length = beams ? std::max(rangeOf(run, legend), distance(body.position, aim.point))
                            : distance(body.position, aim.point),
            .radius = beams ? volley.beamWidth / 2 : volley.lobRadius,
            .target = aim.target,
            .siegeDamage = legendBlow(run, body, delivery, volley.bombardDamage * share).damage,
            .beganAt = run.state.world,
            .endsAt = run.after(beams ? volley.beamTime : volley.lobFlight)};
}

void fireVolley(Run& run, LegendLife& legend)
{
    for (const Aim& aim : legend.aims) {
        run.state.missiles.push_back(missileAt(run, legend, aim));
    }
    legend.aims.clear();
    legend.act = Act::Waiting;
    legend.actEnds = run.after(run.rules.legends.shotInterval);
}

void mend(const Run& run, Creature& body)
{
    if (body.health < body.fullHealth && body.target.kind == Target::None) {
        const double gain = body.fullHealth * tickSeconds / run.rules.legends.healTime;
        body.health = std::min(body.fullHealth, body.health + gain);
    }
}

} // namespace

Blow legendBlow(const Run& run, const Creature& legend, Delivery delivery, double damage)
{
    return {.from = run.handleOf(legend),
            .side = legend.standing,
            .species = legend.species,
            .delivery = delivery,
            .damage = damage * (legend.isHostile() ? run.rules.world.enemyDamage : 1)};
}

std::vector<Handle> legendFoes(const Run& run, Standing side, int species)
{
    const State& state = run.state;
    std::vector<Handle> foes;
    const auto offer = [&](Handle handle) {
        const Creature& one = run.creature(handle);
        if (one.species != species && areOpposed(side, one.standing) && takesPart(run, one)) {
            foes.push_back(handle);
        }
    };
    if (side == Standing::Happy) {
        std::ranges::for_each(state.enraged, offer);
    } else {
        for (const auto* list : {&state.stack, &state.parked, &state.happy}) {
            std::ranges::for_each(*list, offer);
        }
    }
    for (const int lair : state.stirring) {
        offer(state.legends[lair].body);
    }
    return foes;
}

void playLegends(Run& run)
{
    State& state = run.state;
    // By index, since a charge may put another legend to sleep and so shorten the list.
    for (std::size_t place = 0; place < state.stirring.size();
         ++place) { // NOLINT(modernize-loop-convert)
        const int lair = state.stirring[place];
        LegendLife& legend = state.legends[lair];
        if (!legend.isAwake()) {
            continue;
        }
        if (legend.mood == Mood::Happy) {
            mend(run, run.creature(legend.body));
        }
        if (legend.act != Act::Waiting && legend.act != Act::WindingUp) {
            playLegendCharge(run, lair);
        } else if (state.world >= legend.actEnds) {
            (legend.act == Act::Waiting ? takeAim : fireVolley)(run, legend);
        }
    }
}

} // namespace soundcheck::full
