#include "model/games/coven_rush/full/rules/systems.h"

// Letters in flight, and what they do to the animals that they reach.
namespace soundcheck::full {
namespace {

struct Homing {
    double rate = 0; ///< Degrees a second.
    double cone = 0;
    double range = 0;
};

constexpr double fullMeter = 1 - 1e-9;

/// One step of all her letters.
class Flight {
public:
    explicit Flight(Run& run) : m_run(run), m_buffs(run.rules.game.buffs)
    {
        const InviteRules& invites = run.rules.game.invites;
        m_homing = run.kit.charm > 0
                       ? Homing{m_buffs.charmTurning, m_buffs.charmCone, m_buffs.charmReach}
                       : Homing{invites.homing, invites.homingCone, invites.homingRange};
        run.scratch.clear();
        for (const Handle handle : run.state.strangers()) {
            const Creature& one = run.creature(handle);
            if (takesLetters(run, one) || blocksLetters(one)) {
                run.scratch.add(handle, one.position);
                m_largestBody = std::max(m_largestBody, run.fighterOf(one).body);
            }
        }
    }

    void play()
    {
        std::vector<Letter>& letters = m_run.state.letters;
        std::size_t kept = 0;
        for (Letter& letter : letters) {
            if (m_run.state.now < letter.fadesAt && flyOn(letter)) {
                if (Letter& place = letters[kept++]; &place != &letter) {
                    place = std::move(letter);
                }
            }
        }
        letters.resize(kept);
        launchOrbit();
        letters.insert(letters.end(), m_new.begin(), m_new.end());
    }

private:
    bool blocksLetters(const Creature& one) const
    {
        if (one.level == Legend) {
            return one.standing != Standing::Happy;
        }
        return one.standing == Standing::Enraged && one.phase != Phase::Tunnelling &&
               m_run.kit.slipPast == 0;
    }

    static bool hasTouched(const Letter& letter, Handle handle)
    {
        return std::ranges::find(letter.touched, handle) != letter.touched.end();
    }

    /// The nearest animal that a letter could still win, no more than an angle off its course.
    const Creature* quarry(const Letter& letter, double range, double cone = 180) const
    {
        const double leastCosine = cone >= 180 ? -1 : m_run.letterCone.of(radians(cone), heading).x;
        const Creature* nearest = nullptr;
        double least = range * range;
        m_run.scratch.forEachWithin(letter.position, range, [&](Handle handle, double squared) {
            const Creature& one = m_run.creature(handle);
            const double ahead = dot(one.position - letter.position, letter.direction);
            if (squared <= least && takesLetters(m_run, one) && !hasTouched(letter, handle) &&
                (cone >= 180 || ahead >= leastCosine * std::sqrt(squared))) {
                nearest = &one;
                least = squared;
            }
        });
        return nearest;
    }

    Creature* firstInTheWay(const Letter& letter, Point from)
    {
        Creature* first = nullptr;
        double firstShare = 2;
        const double search = distance(from, letter.position) + letter.radius + m_largestBody;
        m_run.scratch.forEachWithin(letter.position, search, [&](Handle handle, double) {
            Creature& one = m_run.creature(handle);
            const double share = shareNearest(from, letter.position, one.position);
            const double reach = letter.radius + m_run.fighterOf(one).body;
            if (share < firstShare && (takesLetters(m_run, one) || blocksLetters(one)) &&
                passesWithin(from, letter.position, one.position, reach) &&
                !hasTouched(letter, handle)) {
                first = &one;
                firstShare = share;
            }
        });
        return first;
    }

    void befriend(Creature& one)
    {
        State& state = m_run.state;
        makeHappy(m_run, one);
        ++state.tally.befriended;
        ++state.areas[one.area].befriended;
        if (m_run.kit.frenzy > 0 && state.witch.blinksSpent > 0) {
            --state.witch.blinksSpent;
        }
        m_run.note({Happening::Kind::Befriended, one.area, m_run.handleOf(one)});
    }

    void fill(Creature& one)
    {
        const LetterRules& letters = m_run.rules.letters;
        if (m_run.state.world < one.letterAt + ticks(letters.hitGap)) {
            return;
        }
        one.affection =
            affectionOf(m_run, one) + m_run.rules.game.invites.amount / letters.hits[one.level];
        one.letterAt = m_run.state.world;
        ++m_run.state.tally.lettersLanded;
        if (one.affection >= fullMeter && one.standing == Standing::Happy) {
            enlist(m_run, one);
        } else if (one.affection >= fullMeter) {
            befriend(one);
        }
    }

    void spawnFrom(const Letter& parent)
    {
        const int count = m_buffs.spawnLetters * m_run.kit.spawn;
        for (int index = 0; index < count; ++index) {
            const double angle =
                count > 1 ? radians(m_buffs.spawnSpread) * (index / (count - 1.0) - 0.5) : 0;
            m_new.push_back({.position = parent.position,
                             .direction = rotated(parent.direction, angle),
                             .radius = parent.radius * m_buffs.spawnSize,
                             .left = m_buffs.spawnReach,
                             .circle = parent.circle,
                             .touched = parent.touched});
        }
    }

    /// These all return whether the letter goes on.
    bool land(Letter& letter, Creature& one)
    {
        if (!takesLetters(m_run, one)) {
            return false;
        }
        fill(one);
        letter.touched.push_back(m_run.handleOf(one));
        if (letter.spawns) {
            spawnFrom(letter);
        }
        if (letter.pierces > 0) {
            --letter.pierces;
            return true;
        }
        const Creature* next =
            letter.rebounds > 0 ? quarry(letter, m_buffs.skimmingReach) : nullptr;
        if (next) {
            --letter.rebounds;
            letter.direction = bearing(letter.position, next->position);
            letter.left = std::max(letter.left, m_buffs.skimmingReach);
            letter.turnAt = 0;
            letter.returning = false;
        }
        return next != nullptr;
    }

    bool steer(Letter& letter)
    {
        const Point witch = m_run.state.witch.position;
        if (letter.turnAt > 0 && letter.left <= letter.turnAt) {
            letter.turnAt = 0;
            letter.returning = true;
            letter.left = m_run.kit.range;
            letter.touched.clear();
        }
        if (letter.returning) {
            letter.direction = bearing(letter.position, witch);
            return !isWithin(letter.position, witch, m_buffs.spiralCatch);
        }
        if (const Creature* one = quarry(letter, m_homing.range, m_homing.cone)) {
            const Turn& most = m_run.letterTurn.of(radians(m_homing.rate) * tickSeconds,
                                                   [](double angle) { return Turn(angle); });
            letter.direction =
                turnedToward(letter.direction, bearing(letter.position, one->position), most);
        }
        return true;
    }

    bool staysInCircle(const Letter& letter) const
    {
        if (letter.circle == noLair || !m_run.rules.game.lairs.slow) {
            return true;
        }
        const Lair& lair = m_run.grounds.lairs()[letter.circle];
        return isWithin(letter.position, lair.centre, lair.radius);
    }

    bool wait(Letter& letter)
    {
        if (const Creature* one = quarry(letter, m_buffs.waitingReach)) {
            letter.kind = Letter::Kind::Thrown;
            letter.direction = bearing(letter.position, one->position);
            letter.fadesAt = farOff;
        }
        return true;
    }

    bool flyOn(Letter& letter)
    {
        if (letter.kind == Letter::Kind::Waiting) {
            return wait(letter);
        }
        const Point from = letter.position;
        if (letter.kind == Letter::Kind::Thrown) {
            if (!steer(letter)) {
                return false;
            }
            const double metres = std::min(letter.left, m_run.kit.letterSpeed * tickSeconds);
            letter.position += letter.direction * metres;
            letter.left -= metres;
        }
        if (!staysInCircle(letter)) {
            return false;
        }
        if (Creature* one = firstInTheWay(letter, from)) {
            return land(letter, *one);
        }
        if (letter.lights && m_run.state.now % std::max(1, ticks(m_buffs.lanternEvery)) == 0) {
            m_new.push_back({.kind = Letter::Kind::Spot,
                             .position = letter.position,
                             .radius = m_buffs.lanternRadius,
                             .fadesAt = m_run.state.now + ticks(m_buffs.lanternLife),
                             .touched = letter.touched});
        }
        return letter.kind == Letter::Kind::Spot || letter.left > 0;
    }

    void launchOrbit()
    {
        State& state = m_run.state;
        std::vector<Tick>& backAt = state.witch.arm.orbitBackAt;
        backAt.resize(static_cast<std::size_t>(m_buffs.orbitLetters) * m_run.kit.orbit);
        if (backAt.empty() || !state.witch.isLanded()) {
            return;
        }
        const Creature* one = quarry({.position = state.witch.position}, m_buffs.orbitReach);
        for (int slot = 0; one && slot < std::ssize(backAt); ++slot) {
            if (state.now >= backAt[slot]) {
                const Point from = orbitPlace(m_run, slot);
                m_new.push_back(thrownLetter(m_run, from, bearing(from, one->position)));
                backAt[slot] = state.now + ticks(m_buffs.orbitReturn);
                ++state.tally.lettersThrown;
            }
        }
    }

    Run& m_run;
    const BuffRules& m_buffs;
    Homing m_homing;
    double m_largestBody = 0;
    std::vector<Letter> m_new;
};

} // namespace

Point orbitPlace(const Run& run, int slot)
{
    const BuffRules& buffs = run.rules.game.buffs;
    const double turned = radians(buffs.orbitTurning) * secondsOf(run.state.now);
    const double angle = turned + fullTurn * slot / (buffs.orbitLetters * run.kit.orbit);
    return run.state.witch.position + heading(angle) * buffs.orbitRadius;
}

void flyLetters(Run& run)
{
    if (!run.state.letters.empty() || (run.kit.orbit > 0 && run.state.witch.isLanded())) {
        Flight(run).play();
    }
}

} // namespace soundcheck::full
