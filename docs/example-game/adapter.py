"""Lets Soundcheck play Kart Cup. docs/protocol.md describes the protocol."""

import json
import sys
from typing import Any

import kart_cup
from kart_cup import Incident, Race

Json = dict[str, Any]

SERIES_STEP = 2  # Seconds.
TRACK_PIECES = 48
TRACK_WIDTH = 24.0

KNOBS: list[Json] = [
    {"id": "rivals.catchUp", "label": "Catch-up", "category": "Rivals", "control": "slider",
     "default": 0.1, "min": 0, "max": 0.5, "step": 0.01,
     "help": "How much faster a rival drives when far behind you, and slower when far ahead."},
    {"id": "rivals.speed", "label": "Rivals' top speed", "category": "Rivals", "control": "slider",
     "default": 20, "min": 16, "max": 24, "step": 0.1, "limits": [5, 60], "unit": "m/s"},
    {"id": "kart.speed", "label": "Your top speed", "category": "Race", "control": "slider",
     "default": 21, "min": 16, "max": 24, "step": 0.1, "limits": [5, 60], "unit": "m/s"},
    {"id": "race.laps", "label": "Laps", "category": "Race", "control": "slider",
     "default": 3, "min": 1, "max": 8, "whole": True},
    {"id": "race.spinTime", "label": "Length of a spin", "category": "Race", "control": "slider",
     "default": 1.5, "min": 0.5, "max": 4, "step": 0.5, "unit": "s"},
    {"id": "items.set", "label": "Items", "category": "Items", "control": "dropdown",
     "default": "all", "options": ["none", "boosts", "all"]},
    {"id": "items.boost", "label": "Boost", "category": "Items", "control": "slider",
     "default": 1.3, "min": 1, "max": 2, "step": 0.05, "unit": "×"},
    {"id": "items.seekLeader", "label": "Shells seek the leader", "category": "Items",
     "control": "toggle", "default": False, "help": "Otherwise they hit the kart just ahead."},
    {"id": "driver.skill", "label": "Driver's skill", "category": "Player", "control": "slider",
     "default": 0.5, "min": 0, "max": 1, "step": 0.05, "role": "player"},
]

DESCRIPTION: Json = {
    "revision": 1,
    "knobs": KNOBS,
    "metrics": [
        {"id": "lead", "label": "Lead at the flag", "unit": "s", "censored": False},
        {"id": "wins", "label": "Wins", "unit": "%"},
        {"id": "place", "label": "Place"},
        {"id": "spins", "label": "Spins"},
    ],
    "series": [{"id": "gap", "label": "Lead over the best rival", "unit": "m",
                "step": SERIES_STEP}],
    "events": [
        {"kind": "spin", "role": "loss"},
        {"kind": "shell", "role": "loss", "fields": ["by"]},
        {"kind": "boost", "role": "gain"},
    ],
    "players": [
        {"id": "novice", "play": "a novice", "knobs": {"driver.skill": 0.1}},
        {"id": "regular", "play": "a regular", "knobs": {"driver.skill": 0.5}},
        {"id": "expert", "play": "an expert", "knobs": {"driver.skill": 0.9}},
    ],
    "skillDial": {"knob": "driver.skill", "ladder": [0.1, 0.3, 0.5, 0.7, 0.9]},
    "caveats": ["Karts pass through each other, and the driver is one number."],
    "frames": True,
}


def rules_of(knobs: Json) -> kart_cup.Rules:
    return kart_cup.Rules(
        catch_up=knobs["rivals.catchUp"],
        rival_speed=knobs["rivals.speed"],
        player_speed=knobs["kart.speed"],
        laps=knobs["race.laps"],
        spin_time=knobs["race.spinTime"],
        items=knobs["items.set"],
        boost=knobs["items.boost"],
        shells_seek_leader=knobs["items.seekLeader"],
        skill=knobs["driver.skill"],
    )


def metrics_of(race: Race) -> Json:
    times = [kart.finished_at or race.time for kart in race.karts]
    place = race.place_of(race.player)
    return {"lead": min(times[1:]) - times[0], "wins": 100 if place == 1 else 0, "place": place,
            "spins": race.player.spins}


def place_on_map(race: Race, kart: kart_cup.Kart) -> tuple[float, float]:
    lane = [other.name for other in race.karts].index(kart.name)
    x, y = kart_cup.position(kart.distance, (lane - 2.5) * TRACK_WIDTH / 7)
    return round(x, 1), round(y, 1)


def frame_of(race: Race) -> Json:
    things = []
    for number, kart in enumerate(race.karts):
        x, y = place_on_map(race, kart)
        kind = "neutral" if race.time < kart.spinning_until else "enemy"
        things.append({"id": number, "kind": kind if number else "player", "x": x, "y": y,
                       "size": 3, "name": kart.name,
                       "facts": {"Position": race.place_of(kart),
                                 "Speed": f"{kart.speed:.1f} m/s"}})
    recent = [incident for incident in race.incidents if race.time - incident.time < 1]
    lap = min(int(race.player.distance // kart_cup.LAP) + 1, race.rules.laps)
    x, y = place_on_map(race, race.player)
    return {
        "things": things,
        "shots": [{"from": place_on_map(race, hit.thrower), "to": place_on_map(race, hit.kart),
                   "friendly": hit.thrower is race.player} for hit in recent if hit.thrower],
        "labels": [{"x": x, "y": y, "text": incident.kind}
                   for incident in recent if incident.kart is race.player],
        "readings": [f"position {race.place_of(race.player)}", f"lap {lap} of {race.rules.laps}"],
    }


def track() -> list[Json]:
    length = kart_cup.LAP / TRACK_PIECES
    corners = ((0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5))
    return [{"name": "track" if piece else "start", "shade": "lit" if piece else "lost",
             "outline": [kart_cup.position((piece + along) * length, across * TRACK_WIDTH)
                         for along, across in corners]}
            for piece in range(TRACK_PIECES)]


def event_of(incident: Incident) -> Json:
    event: Json = {"t": incident.time, "kind": incident.kind, "thing": 0}
    if incident.thrower:
        thrower = incident.thrower.name
        return {**event, "by": thrower, "text": f"A shell from {thrower} spun you"}
    text = "You spun in a bend" if incident.kind == "spin" else "You took a boost"
    return {**event, "text": text}


def run(request: Json) -> Json:
    gaps: list[tuple[float, float]] = []
    frames: list[Json] = []

    def watch(race: Race) -> None:
        if race.time % SERIES_STEP == 0:
            best = max(kart.distance for kart in race.karts[1:])
            gaps.append((race.time, round(race.player.distance - best, 1)))
        if request["op"] == "frames":
            frames.append(frame_of(race))

    race = kart_cup.play(rules_of(request["knobs"]), request["seed"], watch)
    answer: Json = {"seed": request["seed"], "metrics": metrics_of(race), "series": {"gap": gaps},
                    "events": [event_of(i) for i in race.incidents if i.kart is race.player]}
    if frames:
        answer.update(
            frameTime=kart_cup.TICK, frames=frames, areas=track(),
            ending=f"You finished in position {race.place_of(race.player)}")
    return answer


def answer_to(request: Json) -> Json:
    if request["op"] == "describe":
        return DESCRIPTION
    if request["op"] in ("run", "frames"):
        return run(request)
    return {"error": f"there is no operation {request['op']}"}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer_to(json.loads(line))), flush=True)
