#include "model/games/coven_rush/full/bouts/script.h"

#include <algorithm>
#include <limits>

// The scripted witches. Each drives her through Controls alone, with no randomness.
namespace soundcheck::arena {
namespace {

using namespace full;

// Metres, unless they say otherwise.
constexpr double circleRadius = 16;
constexpr double orbitRadius = 14;
constexpr double orbitShareOfRange = 0.65;
constexpr double firingShareOfRange = 0.95;
constexpr double closingShareOfRange = 0.8;
constexpr double kiteWithin = 9;
constexpr double blinkWithin = 5;
constexpr double sidestepWithin = 8;

/// The skilled fight bot's judgement.
namespace skill {
constexpr double companyRadius = 12;
constexpr double companyCost = 50;
constexpr int spots = 16;
constexpr double spotRadius = 18;
constexpr double spotCompanyRadius = 14;
constexpr double spotCompanyCost = 10;
constexpr double insideCost = 25;
constexpr double walkCost = 0.05;
constexpr double orbitWithin = 24;
constexpr double orbitPace = 0.5;
constexpr double pushOffWithin = 6;
constexpr double dodgeWithin = 14;
constexpr double dodgeSeconds = 0.35;
constexpr double refuge = 140;
} // namespace skill

bool isThreat(const Creature& one)
{
    return one.isHostile() && one.isFighter();
}

/// Still to be won over or faced, even if it is underground just now.
bool isQuarry(const Creature& one)
{
    return standsAgainstHer(one) || one.standing == Standing::Dazed;
}

/// One step's decisions.
class Mover {
public:
    Mover(const Run& run, const Script& script, Bout& bout)
        : m_run(run),
          m_script(script),
          m_bout(bout),
          m_memory(bout.mover),
          m_witch(run.state.witch),
          m_enemies(enemiesOf(run.state, bout))
    {
    }

    Controls decide()
    {
        const Movement movement = m_script.movement;
        if (movement == Movement::Skilled) {
            playSkilled();
            return m_controls;
        }
        m_memory.caption = "standing";
        const Creature* quarry = nearest(isQuarry);
        if (quarry == nullptr) {
            return m_controls;
        }
        shootAt(*quarry);
        if (movement == Movement::Circle) {
            circle();
        } else if (movement == Movement::Greedy || movement == Movement::Kiter) {
            closeOn(*quarry);
        } else if (movement != Movement::Stand && m_bout.charger != nobody) {
            escape(m_run.creature(m_bout.charger));
        }
        if (movement == Movement::Kiter) {
            kite();
        }
        return m_controls;
    }

private:
    double distanceTo(const Creature& one) const
    {
        return distance(m_witch.position, one.position);
    }
    Point awayFrom(const Creature& one) const { return bearing(one.position, m_witch.position); }
    void walkTo(Point goal) { m_controls.move = capped(goal - m_witch.position, 1); }

    template <typename Eligible, typename Cost>
    const Creature* cheapest(Eligible eligible, Cost costOf) const
    {
        const Creature* best = nullptr;
        double least = std::numeric_limits<double>::infinity();
        for (const Creature& one : m_enemies) {
            if (const double cost = eligible(one) ? costOf(one) : least; cost < least) {
                least = cost;
                best = &one;
            }
        }
        return best;
    }

    template <typename Eligible>
    const Creature* nearest(Eligible eligible) const
    {
        return cheapest(eligible, [this](const Creature& one) {
            return distanceSquared(m_witch.position, one.position);
        });
    }

    int threatsNear(Point place, double radius, const Creature& besides) const
    {
        return static_cast<int>(std::ranges::count_if(m_enemies, [&](const Creature& one) {
            return &one != &besides && isThreat(one) && isWithin(one.position, place, radius);
        }));
    }

    void shootAt(const Creature& quarry)
    {
        m_controls.aim = quarry.position - m_witch.position;
        m_controls.fire = m_script.setup.invites && takesLetters(m_run, quarry) &&
                          distanceTo(quarry) < firingShareOfRange * m_run.kit.range;
        if (m_controls.fire) {
            m_memory.caption = "inviting";
        }
    }

    /// A blink follows her aim, so she holds her fire for that step.
    bool blink(Point direction)
    {
        if (!canBlink(m_run)) {
            return false;
        }
        m_controls.blink = true;
        m_controls.aim = direction * m_run.kit.blinkDistance;
        m_controls.fire = false;
        return true;
    }

    void circle()
    {
        Point sum;
        int count = 0;
        for (const Creature& one : m_enemies) {
            if (isQuarry(one)) {
                sum += one.position;
                ++count;
            }
        }
        const double radius = m_script.setup.invites
                                  ? std::min(orbitRadius, orbitShareOfRange * m_run.kit.range)
                                  : circleRadius;
        const double arc = m_script.setup.pace * m_run.kit.groundSpeed * secondsOf(m_run.state.now);
        walkTo(sum * (1.0 / count) + heading(arc / radius) * radius);
        m_memory.caption = "circling";
    }

    void escape(const Creature& charger)
    {
        const Movement movement = m_script.movement;
        if (m_memory.escape == Point{}) {
            m_memory.escape = awayFrom(charger);
        }
        const Point away = m_memory.escape;
        const bool coming = charger.phase == Phase::Charging || charger.phase == Phase::Leaping;
        const auto blinkOnce = [this](bool now, Point direction) {
            m_memory.blinked = m_memory.blinked || (now && blink(direction));
        };
        if (movement == Movement::Side) {
            m_controls.move = sideways(away);
        } else if (movement == Movement::BlinkSide) {
            blinkOnce(coming && distanceTo(charger) < sidestepWithin, sideways(away));
        } else if (movement == Movement::BlinkThrough) {
            blinkOnce(coming && distanceTo(charger) < blinkWithin, awayFrom(charger) * -1);
        } else {
            blinkOnce(movement == Movement::Blink, away);
            m_controls.move = away;
        }
        m_memory.caption =
            m_controls.move == Point{} && !m_memory.blinked ? "waiting to blink" : "escaping";
    }

    void closeOn(const Creature& quarry)
    {
        if (distanceTo(quarry) > closingShareOfRange * m_run.kit.range) {
            walkTo(quarry.position);
            m_memory.caption = "closing in";
        }
    }

    void kite()
    {
        const Creature* threat = nearest(isThreat);
        if (threat != nullptr && distanceTo(*threat) < kiteWithin) {
            m_controls.move = awayFrom(*threat);
            m_memory.caption = "kiting";
            if (distanceTo(*threat) < blinkWithin) {
                blink(m_controls.move);
            }
        }
    }

    void playSkilled()
    {
        if (!m_memory.healing && m_witch.hits == 1 && m_run.rules.game.health.hits > 1 &&
            !m_witch.endlessHits) {
            m_memory.healing = true;
            ++m_memory.heals;
        }
        if (m_memory.healing) {
            heal();
            return;
        }
        const Creature* quarry = straggler();
        if (quarry == nullptr) {
            return;
        }
        m_memory.caption = "closing in";
        shootAt(*quarry);
        if (distanceTo(*quarry) > skill::orbitWithin) {
            walkTo(firingSpot(*quarry));
        } else {
            orbit(*quarry);
        }
        dodge();
    }

    void heal()
    {
        const bool healed = m_witch.hits >= m_run.rules.game.health.hits;
        m_memory.caption = healed ? "landing" : "healing";
        m_controls.toggleMode = m_witch.mode == (healed ? Mode::Aloft : Mode::Landed);
        m_memory.healing = !healed || m_witch.mode != Mode::Landed;
        if (length(m_witch.position) < skill::refuge) {
            m_controls.move = bearing({}, m_witch.position);
        }
    }

    /// The nearest creature with the least company, chosen afresh each second.
    const Creature* straggler()
    {
        if (m_memory.quarry == nobody || m_run.state.now >= m_memory.choosesAt ||
            !isQuarry(m_run.creature(m_memory.quarry))) {
            const Creature* best = cheapest(isQuarry, [this](const Creature& one) {
                return skill::companyCost * threatsNear(one.position, skill::companyRadius, one) +
                       distanceTo(one);
            });
            m_memory.quarry = best == nullptr ? nobody : m_run.handleOf(*best);
            m_memory.choosesAt = m_run.state.now + ticksPerSecond;
        }
        return m_memory.quarry == nobody ? nullptr : &m_run.creature(m_memory.quarry);
    }

    Point firingSpot(const Creature& quarry) const
    {
        Point best;
        double least = std::numeric_limits<double>::infinity();
        for (int index = 0; index < skill::spots; ++index) {
            const Point spot =
                quarry.position + heading(fullTurn * index / skill::spots) * skill::spotRadius;
            const double cost =
                skill::spotCompanyCost * threatsNear(spot, skill::spotCompanyRadius, quarry) +
                (m_run.grounds.areaAt(spot) == quarry.area ? skill::insideCost : 0) +
                skill::walkCost * distance(m_witch.position, spot);
            if (cost < least) {
                least = cost;
                best = spot;
            }
        }
        return best;
    }

    /// Round the quarry, on the way that leads from the others.
    void orbit(const Creature& quarry)
    {
        Point fromOthers;
        Point pushOff;
        for (const Creature& one : m_enemies) {
            if (isThreat(one)) {
                fromOthers += &one == &quarry ? Point{} : awayFrom(one);
                pushOff += distanceTo(one) < skill::pushOffWithin ? awayFrom(one) : Point{};
            }
        }
        const Point out = awayFrom(quarry);
        const Point round = sideways(out) * (dot(sideways(out), fromOthers) < 0 ? -1 : 1);
        const double tooClose = std::clamp((orbitRadius - distanceTo(quarry)) / 4, -1.0, 1.0);
        m_controls.move = capped(round * skill::orbitPace + out * tooClose + pushOff, 1);
    }

    void dodge()
    {
        const Creature* striker = nearest([this](const Creature& one) {
            const bool aboutToStrike =
                one.phase == Phase::WindingUp && one.phaseEnds < m_run.after(skill::dodgeSeconds);
            return isThreat(one) && one.target.kind == Target::Witch &&
                   (aboutToStrike || one.phase == Phase::Pawing);
        });
        if (striker != nullptr && distanceTo(*striker) < skill::dodgeWithin) {
            const Point side = sideways(awayFrom(*striker));
            blink(side * (dot(side, m_controls.move) < 0 ? -1 : 1));
            m_memory.caption = "dodging";
        }
    }

    const Run& m_run;
    const Script& m_script;
    const Bout& m_bout;
    MoverMemory& m_memory;
    const Witch& m_witch;
    std::span<const Creature> m_enemies;
    Controls m_controls;
};

} // namespace

Controls steer(const Run& run, const Script& script, Bout& bout)
{
    return run.state.witch.present ? Mover(run, script, bout).decide() : Controls{};
}

} // namespace soundcheck::arena
