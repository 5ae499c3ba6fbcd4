#include "model/base/text.h"
#include "model/games/coven_rush/studies/bots/bot_studies.h"
#include "model/games/coven_rush/studies/bots/grid_parts.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

// The bots among the legends: angering them in the opening, and what quests, relics and rage do.
namespace soundcheck {
namespace {

using namespace bots;

NamedKnobs startingWith(std::string label, double babies, double young, double adults)
{
    return {std::move(label),
            {{"population.start.babies", babies},
             {"population.start.young", young},
             {"population.start.adults", adults}}};
}

NamedKnobs recruiting(const std::string& way)
{
    return {way, overlaid(bot("opening").knobs, {{"bot.recruiting", way}})};
}

void describeOpening(const RunGrid& grid, StudyResult& result)
{
    enum Way { All, Careful };
    for (int rule = 0; rule < grid.ruleCount(); ++rule) {
        const auto mean = [&](int way, std::string_view metric) {
            return measuredCell(grid.at(rule, way).mean(metric)).text;
        };
        result.findings.push_back(fmt::format(
            "On {} with {} an area, careful play builds a posse of {} and angers {} legends.\n"
            "It costs {} knockouts. Inviting all builds {} and angers {}.",
            grid.name, grid.rules[rule].label, mean(Careful, "party"), mean(Careful, "angry"),
            mean(Careful, "knockouts"), mean(All, "party"), mean(All, "angry")));
    }
    const std::string heading = "Each area starts with";
    result.sections.push_back(
        {grid.name,
         {gridTable(grid, "The opening",
                    {withInterval(grid, "Angry legends", "angry"),
                     meanOf(grid, "Restless", "restless"), meanOf(grid, "On her stack", "carried"),
                     meanOf(grid, "Parked", "parked"), withInterval(grid, "Knockouts", "knockouts"),
                     meanOf(grid, "Areas visited", "areasToured")},
                    heading),
          barChart(grid, "angry", heading), barChart(grid, "party", heading)}});
    noteConduct(grid, result);
}

/// The skilled bot's default play, with some errands added.
KnobValues withErrands(const KnobValues& errands)
{
    const KnobValues none{{"bot.guards", 3.0},
                          {"bot.keep", 2.0},
                          {"bot.feed", false},
                          {"bot.questMax", 0.0},
                          {"bot.relicMax", 0.0}};
    return overlaid(overlaid(strategy("custom").knobs, none), errands);
}

const std::vector<std::string> botOptions{"bot.kind",     "bot.strategy",   "bot.guards",
                                          "bot.keep",     "bot.feed",       "bot.questMax",
                                          "bot.relicMax", "bot.relicPolicy"};

std::vector<NamedKnobs> layerPlayers()
{
    // Longer than any run, so that a legend is never more than restless.
    const KnobValues calm{{"legends.angryAfter", 360'000.0}};
    return {bot("idle"),
            {"idle, no rage", overlaid(bot("idle").knobs, calm)},
            {"skilled", withErrands({})},
            {"with quests", withErrands({{"bot.questMax", 99.0}})},
            {"with relics",
             withErrands({{"bot.relicMax", 6.0}, {"bot.relicPolicy", std::string("nearest")}})}};
}

void describeLayers(const RunGrid& grid, StudyResult& result)
{
    enum Place { Idle, Calm, Skilled, Quests, Relics };
    const auto lasts = [&](int player, int baseline) {
        return lastsInWords(grid.at(0, player).over(grid.at(0, baseline), "minutes"), "minutes");
    };
    const auto mean = [&](int player, std::string_view metric) {
        return measuredCell(grid.at(0, player).mean(metric)).text;
    };
    result.findings.push_back(fmt::format(
        "Quests on {}: doing all she can wins {} buffs, and her run {}.\nThe number that she "
        "befriends {}.",
        grid.name, mean(Quests, "buffs"), lasts(Quests, Skilled),
        moveInWords(grid.at(0, Skilled), grid.at(0, Quests), "befriended")));
    result.findings.push_back(
        fmt::format("Relics: she delivers {} to the nearest legends, and her run {}.",
                    mean(Relics, "relics"), lasts(Relics, Skilled)));
    result.findings.push_back(
        fmt::format("Rage: an idle player ends with {} angry legends. Against legends that never "
                    "anger, her run {}.",
                    mean(Idle, "angry"), lasts(Idle, Calm)));
    result.sections.push_back(
        {grid.name,
         {barChart(grid, "minutes"),
          gridTable(grid, "The three layers",
                    {withInterval(grid, "Minutes", "minutes"),
                     meanOf(grid, "Befriended", "befriended"), meanOf(grid, "Buffs", "buffs"),
                     firstTime(grid, "First quest (minute)", "firstQuest"),
                     firstTime(grid, "First relic (minute)", "firstRelic"),
                     firstTime(grid, "First loss (minute)", "firstLoss"),
                     firstTime(grid, "First anger (minute)", "firstAnger")})}});
    noteConduct(grid, result);
}

/// The bot game's witch, with so many relics to fetch.
NamedKnobs fetching(std::string label, double relics)
{
    return {std::move(label), withErrands({{"bot.feed", true},
                                           {"bot.questMax", 3.0},
                                           {"bot.relicMax", relics},
                                           {"bot.relicPolicy", std::string("front")}})};
}

void describeRelicHunt(const RunGrid& grid, StudyResult& result)
{
    constexpr double firstWave = 1;
    constexpr double halfHour = 30;
    const CellRuns& two = grid.at(0, 0);
    const CellRuns& six = grid.at(0, 1);
    const Difference party = pairedDifference(two.valuesAt("wavePartyF", firstWave),
                                              six.valuesAt("wavePartyF", firstWave));
    result.findings.push_back(fmt::format(
        "On {}, going for all six relics rather than two, her run {}.\nShe delivers {} rather "
        "than {}, and her party at wave 1 {}.",
        grid.name, lastsInWords(six.over(two, "minutes"), "minutes"),
        measuredCell(six.mean("relics")).text, measuredCell(two.mean("relics")).text,
        changeInWords(party, "F")));
    result.sections.push_back(
        {grid.name,
         {linesByPlayer(grid, 0, "partyF"),
          gridTable(grid, "Fetching relics",
                    {withInterval(grid, "Minutes", "minutes"), meanOf(grid, "Relics", "relics"),
                     meanOf(grid, "Time on relics (%)", "timeRelics"),
                     meanAt(grid, "Party at wave 1 (F)", "wavePartyF", firstWave),
                     meanAt(grid, "Standing at minute 30", "standing", halfHour),
                     meanOf(grid, "Knockouts", "knockouts")}),
          timeChart(grid, 0)}});
    noteConduct(grid, result);
}

} // namespace

Study openingStudy()
{
    const Variants starts =
        always({startingWith("a baby", 1, 0, 0), startingWith("a baby and a young", 1, 1, 0),
                startingWith("a young and an adult", 0, 1, 1)});
    return {.name = "opening",
            .title = "The opening",
            .summary = "With what starting population can she build a posse and anger no legend?",
            .model = "game",
            .presets = {"v129"},
            .seeds = 12,
            .settings = capAt(10),
            .varies = {"bot.kind", "bot.recruiting", "population.start.babies",
                       "population.start.young", "population.start.adults"},
            .recipe = [starts](const StudyContext& context) {
                return studyEachPreset(
                    context, starts, {recruiting("all"), recruiting("careful"), recruiting("park")},
                    describeOpening);
            }};
}

Study legendLayersStudy()
{
    return {.name = "legend-layers",
            .title = "The legends' three layers",
            .summary = "What do quests, relics and the legends' rage each do to a run?",
            .model = "game",
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = botOptions,
            .recipe = [](const StudyContext& context) {
                return studyEachPreset(context, asItIs(), layerPlayers(), describeLayers);
            }};
}

Study relicHuntStudy()
{
    return {.name = "relic-hunt",
            .title = "Six relics or two",
            .summary = "Should the bot game's witch fetch all six relics, or at most two?",
            .model = "game",
            .seeds = 8,
            .settings = capAt(wholeRunMinutes),
            .varies = botOptions,
            .recipe = [](const StudyContext& context) {
                return studyEachPreset(context, asItIs(),
                                       {fetching("at most two", 2), fetching("all six", 6)},
                                       describeRelicHunt);
            }};
}

} // namespace soundcheck
