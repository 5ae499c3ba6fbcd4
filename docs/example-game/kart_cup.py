"""Kart Cup: a small, headless kart race that knows nothing of Soundcheck.

One player races five rivals round an oval. Corners make karts spin, item boxes give boosts and
shells, and rivals that fall behind the player speed up.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field

TICK = 0.5  # Seconds.
STRAIGHT = 140.0  # Metres.
BEND_RADIUS = 45.0
HALF_LAP = STRAIGHT + math.pi * BEND_RADIUS
LAP = 2 * HALF_LAP
BOOST_TIME = 3.0
CATCH_UP_REACH = 80.0  # The gap at which catch-up has its whole effect.
RIVALS = ("Badger", "Heron", "Otter", "Stoat", "Wren")
RIVAL_SKILL = 0.6


@dataclass(frozen=True)
class Rules:
    catch_up: float
    rival_speed: float
    player_speed: float
    laps: int
    spin_time: float
    items: str
    boost: float
    shells_seek_leader: bool
    skill: float


@dataclass
class Kart:
    name: str
    top_speed: float
    skill: float
    # Each kart has dice of its own, so that one rule's change leaves the others' luck alone.
    dice: random.Random
    distance: float = 0.0
    speed: float = 0.0
    form: float = 1.0
    spinning_until: float = 0.0
    boosted_until: float = 0.0
    spins: int = 0
    finished_at: float | None = None


@dataclass(frozen=True)
class Incident:
    time: float
    kind: str  # "spin", "boost" or "shell".
    kart: Kart
    thrower: Kart | None = None


@dataclass
class Race:
    rules: Rules
    karts: list[Kart]  # The player is first.
    time: float = 0.0
    incidents: list[Incident] = field(default_factory=list)

    @property
    def player(self) -> Kart:
        return self.karts[0]

    def standings(self) -> list[Kart]:
        return sorted(self.karts, key=lambda kart: (kart.finished_at or math.inf, -kart.distance))

    def place_of(self, kart: Kart) -> int:
        return [other.name for other in self.standings()].index(kart.name) + 1


def position(distance: float, lane: float) -> tuple[float, float]:
    """The point so far round the oval, and `lane` metres outside its middle line."""
    half, along = divmod(distance % LAP, HALF_LAP)
    radius = BEND_RADIUS + lane
    if along < STRAIGHT:
        x, y = along - STRAIGHT / 2, radius
    else:
        angle = (along - STRAIGHT) / BEND_RADIUS
        x, y = STRAIGHT / 2 + radius * math.sin(angle), radius * math.cos(angle)
    return (-x, -y) if half else (x, y)


def spin(race: Race, kart: Kart, thrower: Kart | None = None) -> None:
    kart.spinning_until = race.time + race.rules.spin_time
    kart.spins += 1
    race.incidents.append(Incident(race.time, "shell" if thrower else "spin", kart, thrower))


def enter_bend(race: Race, kart: Kart) -> None:
    """Each bend tests the driver, and holds an item box."""
    slip, form, item = kart.dice.random(), kart.dice.random(), kart.dice.random()
    kart.form = 0.94 + 0.06 * kart.skill + 0.06 * form
    if slip < 0.3 * (1 - kart.skill):
        spin(race, kart)
    elif race.rules.items != "none" and item < 0.3:
        kart.boosted_until = race.time + BOOST_TIME
        race.incidents.append(Incident(race.time, "boost", kart))
    elif race.rules.items == "all" and item > 0.85:
        ahead = [k for k in race.standings()[: race.place_of(kart) - 1] if k.finished_at is None]
        if ahead:
            spin(race, ahead[0 if race.rules.shells_seek_leader else -1], kart)


def wanted_speed(race: Race, kart: Kart) -> float:
    if race.time < kart.spinning_until:
        return 0.2 * kart.top_speed
    behind = max(-1.0, min(1.0, (race.player.distance - kart.distance) / CATCH_UP_REACH))
    boost = race.rules.boost if race.time < kart.boosted_until else 1.0
    return kart.top_speed * kart.form * boost * (1 + race.rules.catch_up * behind)


def drive(race: Race, kart: Kart) -> None:
    kart.speed += 0.5 * (wanted_speed(race, kart) - kart.speed)
    before = kart.distance
    kart.distance += kart.speed * TICK
    if kart.finished_at is not None:
        return
    if before % HALF_LAP < STRAIGHT <= kart.distance % HALF_LAP:
        enter_bend(race, kart)
    past_flag = kart.distance - race.rules.laps * LAP
    if past_flag >= 0:
        kart.finished_at = race.time - past_flag / kart.speed


def play(rules: Rules, seed: int, watch: Callable[[Race], None]) -> Race:
    """Races until every kart is home. `watch` sees the start, and each tick after it."""
    karts = [Kart("You", rules.player_speed, rules.skill, random.Random(seed * 8))]
    for number, name in enumerate(RIVALS, start=1):
        karts.append(Kart(name, rules.rival_speed, RIVAL_SKILL, random.Random(seed * 8 + number)))
    race = Race(rules, karts)
    watch(race)
    while any(kart.finished_at is None for kart in karts):
        race.time += TICK
        for kart in karts:
            drive(race, kart)
        watch(race)
    return race
