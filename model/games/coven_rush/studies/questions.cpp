#include "model/games/coven_rush/studies/questions.h"

#include "model/games/coven_rush/studies/siege/conditions.h"
#include "model/studies/saved_question.h"

namespace soundcheck {
namespace {

const char* const luckyLate =
    "A wave's figures are over the runs that reached it, which late on are the luckier ones.";

std::vector<NamedKnobs> bothIntervals()
{
    return {{"At 60 s waves", {{"party.interval", publishedInterval}}},
            {"At the rules' own interval"}};
}

WaveMeasure ofSeries(const std::string& series, std::string label, std::string unit = {})
{
    return {series, std::move(label), std::move(unit), "mean(\"" + series + "\")"};
}

NamedKnobs graceOf(const std::string& label, double seconds)
{
    return {label, {{"witchHealth.grace", seconds}}};
}

} // namespace

Study idleLossStudy()
{
    return {.name = "idle-loss",
            .title = "Idle loss",
            .summary = "When does a player who does nothing lose?",
            .settings = {{"sim.maxWaves", 80.0}},
            .varies = {"player.growth"},
            .recipe = asking(
                {.players = {"idle"},
                 .conditions = bothIntervals(),
                 .measures = {{"Home falls first", R"(first("fall place:home") == first("fall"))"}},
                 .metrics = {"waves", "minutes", "firstLoss", "Home falls first"},
                 .caveats = {"A run is lost in the wave after the last that it "
                             "survived. Minutes include the boot-up."}})};
}

Study enemyFStudy()
{
    return {.name = "enemy-f",
            .title = "Enemy F",
            .summary = "How fast do the sieges grow against an idle player, and do they merge?",
            .settings = {{"sim.maxWaves", 80.0}},
            .varies = {"player.growth"},
            .recipe = asking({.players = {"idle"},
                              .conditions = bothIntervals(),
                              .byWave = {ofSeries("waveSiegeF", "All sieges", "F"),
                                         ofSeries("waveBiggest", "Biggest siege", "F"),
                                         {"biggestPercent", "Biggest of all", "%",
                                          R"(100 * mean("waveBiggest") / mean("waveSiegeF"))"},
                                         ofSeries("waveSieges", "Sieges"),
                                         ofSeries("waveStanding", "Standing")},
                              .caveats = {"Each is taken as its wave ends.", luckyLate}})};
}

Study soundsystemLifeStudy()
{
    return {.name = "soundsystem-life",
            .title = "Soundsystem life",
            .summary = "How long does a new soundsystem stand, early and late in an idle run?",
            .settings = {{"sim.maxWaves", 80.0}},
            .varies = {"player.growth"},
            .recipe =
                asking({.players = {"idle"},
                        .conditions = bothIntervals(),
                        .byWave = {ofSeries("life", "Life of its soundsystem", "s")},
                        .caveats = {"A soundsystem that still stood at the cap is left out, so "
                                    "where runs reach the cap the true lives are longer.",
                                    luckyLate}})};
}

Study graceStudy()
{
    return {.name = "grace",
            .title = "The grace",
            .summary = "How many knockouts does a moment's grace after each hit save her?",
            .model = "game",
            .presets = {"v129"},
            .seeds = 12,
            .settings = {{"sim.maxMinutes", 30.0}},
            .varies = {"bot.kind", "witchHealth.grace"},
            .recipe = asking(
                {.players = {"crude", "skilled"},
                 .variants = {graceOf("no grace", 0), graceOf("0.25 s", 0.25),
                              graceOf("0.5 s", 0.5), graceOf("1 s", 1)},
                 .metrics = {"knockouts", "firstKnockout", "befriended", "stuck", "dithers"}})};
}

Study partyAndSiegesStudy()
{
    return {.name = "party-and-sieges",
            .title = "Her party against the sieges",
            .summary = "Does her party stay in the fight from wave to wave?",
            .model = "game",
            .presets = {"v346"},
            .seeds = 8,
            .settings = {{"sim.maxMinutes", 120.0}},
            .varies = {"bot.kind"},
            .recipe = asking({.players = {"idle", "skilled", "top"},
                              .metrics = {"minutes", "stuck", "dithers"},
                              .byWave = {ofSeries("wavePartyF", "Her party", "F"),
                                         ofSeries("waveSiegeF", "All sieges", "F"),
                                         ofSeries("waveMarching", "Besiegers"),
                                         ofSeries("waveWild", "Left wild"),
                                         ofSeries("waveShare", "Share won", "%"),
                                         ofSeries("waveFriendly", "Friendly", "%")},
                              .caveats = {"Each is taken as its wave lands. Her party is those "
                                          "carried and parked, without happy creatures or legends.",
                                          luckyLate}})};
}

} // namespace soundcheck
