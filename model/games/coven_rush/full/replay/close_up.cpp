#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/full/rules/combat.h"

namespace soundcheck::full {
namespace {

using Threat = ThreatMark::Kind;

/// How far past its target a charge's lane is drawn.
constexpr double laneOvershoot = 16;
/// How long a blow on a soundsystem shows.
constexpr Tick siegeBlowShown = ticks(0.25);

bool isFriendly(Standing side)
{
    return side == Standing::Happy || side == Standing::Leashed;
}

float progress(const Run& run, Tick from, Tick to)
{
    const double share = static_cast<double>(run.state.world - from) / std::max(1, to - from);
    return static_cast<float>(std::clamp(share, 0.0, 1.0));
}

Pose poseOf(const Run& run, const Creature& one)
{
    switch (one.phase) {
    case Phase::WindingUp:
    case Phase::Pawing:
        return Pose::WindingUp;
    case Phase::Lunging:
        return Pose::Lunging;
    case Phase::Charging:
    case Phase::Braking:
        return Pose::Charging;
    case Phase::Winded:
    case Phase::Stunned:
        return Pose::Helpless;
    case Phase::Leaping:
        return Pose::Airborne;
    case Phase::Tunnelling:
        return Pose::Underground;
    case Phase::Bracing:
        return Pose::Braced;
    default:
        break;
    }
    if (isDugIn(run, one)) {
        return Pose::Braced;
    }
    if (one.evolvesAt != farOff) {
        return Pose::Evolving;
    }
    if (one.eatenAt != farOff) {
        return Pose::Eating;
    }
    if (one.travelling) {
        return Pose::Travelling;
    }
    return one.napping ? Pose::Napping : Pose::Plain;
}

Point facingOf(const Run& run, const Creature& one)
{
    const bool runs = one.phase == Phase::Charging || one.phase == Phase::Braking ||
                      one.phase == Phase::Leaping || one.level == Legend;
    if (one.target.kind == Target::None || (runs && one.velocity != Point{})) {
        return unit(one.velocity != Point{} ? one.velocity : one.goal - one.position);
    }
    const bool isFixed = one.phase == Phase::WindingUp || one.phase == Phase::Pawing;
    return unit((isFixed ? one.aim : positionOf(run, one.target)) - one.position);
}

void addThreatsOf(const Run& run, const Creature& one, std::vector<ThreatMark>& threats)
{
    const Fighter& fighter = run.fighterOf(one);
    const AttackRules& attack = fighter.attack;
    const auto add = [&](Threat kind, Point to, double radius, float share) {
        threats.push_back({kind, shownPosition(run, one), to, static_cast<float>(radius), share,
                           isFriendly(one.standing)});
    };
    const float share = progress(run, one.phaseBegan, one.phaseEnds);
    if (one.target.kind == Target::Soundsystem && one.velocity == Point{}) {
        if (one.phase == Phase::WindingUp) {
            add(Threat::Aim, one.aim, 0, share);
        } else if (run.state.world - one.phaseEnds < siegeBlowShown) {
            add(Threat::Burst, one.aim, sizeOf(run, one.target),
                progress(run, one.phaseEnds, one.phaseEnds + siegeBlowShown));
        }
    } else if (one.phase == Phase::WindingUp && fighter.delivery == Delivery::Pulse) {
        add(Threat::Zone, one.position, attack.radius, share);
    } else if (one.phase == Phase::WindingUp) {
        add(Threat::Aim, one.aim, fighter.delivery == Delivery::Melee ? attack.range : 0, share);
        if (fighter.delivery == Delivery::Lob) {
            add(Threat::Zone, one.aim, attack.radius, 0);
        }
    } else if (one.phase == Phase::Pawing || one.phase == Phase::Charging) {
        const double ahead = dot(one.aim - one.position, one.heading) + run.metres(laneOvershoot);
        add(Threat::Lane, one.position + one.heading * std::max(0.0, ahead), chargeTouch(run, one),
            one.phase == Phase::Pawing ? share : 1);
    } else if (one.phase == Phase::Leaping && fighter.delivery == Delivery::Pulse) {
        add(Threat::Zone, one.aim, attack.radius, share);
    } else if (one.phase == Phase::Leaping) {
        add(Threat::Lane, one.aim, chargeTouch(run, one), share);
    }
}

void addLegendThreats(const Run& run, const LegendLife& legend, std::vector<ThreatMark>& threats)
{
    const Creature& body = run.creature(legend.body);
    const bool charges = legend.act != LegendLife::Act::WindingUp;
    for (const LegendLife::Aim& aim : legend.aims) {
        threats.push_back({charges ? Threat::Lane : Threat::Aim, body.position, aim.point,
                           static_cast<float>(charges ? run.rules.game.legendCharge.laneWidth : 0),
                           progress(run, body.phaseBegan, legend.actEnds),
                           isFriendly(body.standing)});
    }
}

ThreatMark markOf(const Run& run, const Missile& missile)
{
    ThreatMark mark{Threat::Shot,
                    missile.from,
                    missile.end(),
                    static_cast<float>(missile.radius),
                    0,
                    isFriendly(missile.blow.side)};
    if (missile.blow.delivery != Delivery::Shot) {
        mark.kind = missile.blow.delivery == Delivery::Lob ? Threat::Lob : Threat::Beam;
        mark.progress = progress(run, missile.beganAt, missile.endsAt);
    }
    if (mark.kind == Threat::Lob) {
        mark.from = missile.from + missile.direction * (missile.length * mark.progress);
    }
    return mark;
}

std::vector<ThreatMark> threatsOf(const Run& run)
{
    const State& state = run.state;
    std::vector<ThreatMark> threats;
    const auto addPatches = [&](const std::vector<Patch>& patches, Threat kind) {
        for (const Patch& patch : patches) {
            threats.push_back({kind, patch.position, patch.position,
                               static_cast<float>(patch.radius),
                               progress(run, patch.beganAt, patch.endsAt), isFriendly(patch.side)});
        }
    };
    addPatches(state.slime, Threat::Trail);
    addPatches(state.bursts, Threat::Burst);
    for (const auto* list : {&state.fine, &state.coarse}) {
        for (const Handle handle : *list) {
            if (run.creature(handle).isFighter()) {
                addThreatsOf(run, run.creature(handle), threats);
            }
        }
    }
    for (const int lair : state.stirring) {
        addLegendThreats(run, state.legends[lair], threats);
    }
    for (const Missile& missile : state.missiles) {
        threats.push_back(markOf(run, missile));
    }
    return threats;
}

std::vector<LetterMark> lettersOf(const Run& run)
{
    const State& state = run.state;
    std::vector<LetterMark> letters;
    letters.reserve(state.letters.size());
    for (const Letter& letter : state.letters) {
        letters.push_back({letter.position, letter.direction * run.kit.letterSpeed,
                           static_cast<float>(letter.radius)});
    }
    const std::vector<Tick>& backAt = state.witch.arm.orbitBackAt;
    for (int slot = 0; slot < std::ssize(backAt) && run.kit.orbit > 0; ++slot) {
        if (state.witch.isLanded() && state.now >= backAt[slot]) {
            letters.push_back({orbitPlace(run, slot), {}, static_cast<float>(run.kit.radius)});
        }
    }
    return letters;
}

std::vector<ItemMark> itemsOf(const Run& run)
{
    const State& state = run.state;
    std::vector<ItemMark> items;
    items.reserve(run.grounds.firstBerries().size() + state.happy.size() + state.parked.size());
    for (std::size_t bush = 0; bush < state.bushes.size(); ++bush) {
        if (state.bushes[bush] != Fruit::None) {
            items.push_back({ItemMark::Kind::Berry, run.grounds.bushes()[bush]});
        }
    }
    for (const Handle handle : state.happy) {
        if (hasRune(run, run.creature(handle))) {
            items.push_back({ItemMark::Kind::Rune, shownPosition(run, run.creature(handle))});
        }
    }
    for (const Handle handle : state.parked) {
        if (!run.grounds.isOpen()) {
            items.push_back({ItemMark::Kind::Sigil, run.creature(handle).sigil});
        }
    }
    for (const Point relic : state.relics) {
        items.push_back({ItemMark::Kind::Relic, relic});
    }
    return items;
}

} // namespace

BodyMark bodyOf(const Run& run, const Creature& one)
{
    return {.radius = static_cast<float>(run.fighterOf(one).body),
            .facing = facingOf(run, one),
            .affection = static_cast<float>(one.affection > 0 ? affectionOf(run, one) : 0),
            .pose = poseOf(run, one),
            .slowed = run.state.world < one.slowedUntil};
}

CloseUp closeUpOf(const Run& run)
{
    CloseUp closeUp{.threats = threatsOf(run), .letters = lettersOf(run), .items = itemsOf(run)};
    for (const auto* list : {&run.state.stack, &run.state.parked}) {
        for (const Handle handle : *list) {
            const Creature& one = run.creature(handle);
            const Point animal = shownPosition(run, one);
            const Point anchor = leashPointOf(run, one);
            // An arena's sigils hold nobody back.
            if (!one.parked || !run.grounds.isOpen()) {
                const double tension = tensionAt(run.rules, distance(animal, anchor));
                closeUp.leashes.push_back(
                    {animal, anchor, static_cast<float>(std::min(1.0, tension))});
            }
        }
    }
    return closeUp;
}

} // namespace soundcheck::full
