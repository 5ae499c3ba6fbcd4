#include "model/base/text.h"
#include "model/games/coven_rush/full/replay/scene.h"
#include "model/games/coven_rush/full/rules/combat.h"
#include "model/games/coven_rush/world/fighting_value.h"
#include "model/games/coven_rush/world/terrain.h"

#include <fmt/format.h>

namespace soundcheck::full {
namespace {

using Kind = Happening::Kind;

constexpr std::array<std::string_view, 6> standingNames{"wild",    "dazed",   "happy",
                                                        "leashed", "enraged", "gone"};
constexpr std::array<std::string_view, 14> phaseNames{
    "manoeuvring",     "reacting",   "winding up", "lunging",     "beaming",
    "about to charge", "charging",   "braking",    "winded",      "stunned",
    "leaping",         "tunnelling", "bracing",    "sidestepping"};
constexpr std::array<std::string_view, 5> modeNames{"on the ground", "rising", "at the treetops",
                                                    "landing", "knocked out"};
constexpr std::array<std::pair<Trait, std::string_view>, 6> traitNames{{{Flier, "flier"},
                                                                        {Armoured, "armoured"},
                                                                        {Swarm, "swarm"},
                                                                        {Heavy, "heavy"},
                                                                        {Nimble, "nimble"},
                                                                        {Pack, "pack"}}};

template <typename Concerns>
std::vector<std::string> storyOf(const Scene& scene, Concerns concerns)
{
    std::vector<std::string> story;
    for (const Happening& happening : scene.chronicle.happenings) {
        const auto event = concerns(happening)
                               ? eventOf(scene.run.grounds, scene.chronicle, happening)
                               : std::nullopt;
        if (event && !event->isMinor) {
            story.push_back(storyLine(event->time, event->text));
        }
    }
    return story;
}

std::string healthOf(double health, double full)
{
    return healthText(toMillionths(health), toMillionths(full));
}

std::string levelsOf(const Run& run, const std::vector<Handle>& handles)
{
    std::array<int, levelCount> counts{};
    for (const Handle handle : handles) {
        ++counts[run.creature(handle).level];
    }
    return levelsText(counts, toMillionths(valueOf(run, handles)));
}

std::string targetText(const Run& run, Target target)
{
    if (target.kind == Target::Creature) {
        const Creature& one = run.creature(target.index);
        return withArticle(creatureName(one.species, one.level));
    }
    if (target.kind == Target::Soundsystem) {
        return "the soundsystem of " +
               areaName(run.grounds.forest(), run.state.soundsystems[target.index].area);
    }
    return "the witch";
}

std::string doingText(const Run& run, const Creature& one)
{
    if (isBesieging(run, one)) {
        return one.velocity == Point{} ? "striking" : "marching";
    }
    if (one.target.moves() || one.phase != Phase::Free) {
        return std::string(phaseNames[static_cast<std::size_t>(one.phase)]);
    }
    if (one.standing == Standing::Leashed) {
        if (one.travelling) {
            return "travelling";
        }
        return one.bush >= 0 ? "after a berry" : one.parked ? "on guard" : "following her";
    }
    if (one.retreating) {
        return "running home";
    }
    return one.napping ? "napping" : one.standing == Standing::Dazed ? "lying still" : "roaming";
}

void addLegendFacts(const Run& run, int index, Inspection& inspection)
{
    const LegendLife& legend = run.state.legends[index];
    const Lair& lair = run.grounds.lairs()[index];
    inspection.facts.push_back({"Legend's mood", std::string(moodName(legend.mood))});
    if (lair.dream) {
        const std::string dream = withArticle(creatureName(lair.dream->species, lair.dream->level));
        inspection.facts.push_back(
            {"Dreams of", fmt::format("{}, {} m off{}", dream, std::lround(lair.dream->distance),
                                      legend.questDone ? " (done)" : "")});
    }
    inspection.facts.push_back(
        {"Buff", fmt::format("{}: {}", buffName(lair.species), buffEffect(lair.species))});
}

void addFighterFacts(const Run& run, const Creature& one, Inspection& inspection)
{
    const SpeciesKind& kind = one.kind();
    const AttackRules& attack = run.fighterOf(one).attack;
    std::vector<std::string> traits{std::string(archetypeNames[static_cast<int>(kind.archetype)])};
    for (const auto& [trait, name] : traitNames) {
        if (kind.is(trait)) {
            traits.emplace_back(name);
        }
    }
    inspection.facts.push_back({"Fights as", join(traits, ", ")});
    inspection.facts.push_back(
        {"Attack",
         fmt::format("{}: {} every {} s", attackKinds[attackOf(one.species, one.level)].name,
                     roundedNumber(blowOf(run, one).damage),
                     roundedNumber(attack.windup + attack.cooldown))});
}

std::vector<std::string> lifeOf(const Scene& scene, Handle handle)
{
    std::vector<std::string> story;
    for (const Happening& happening : scene.chronicle.happenings) {
        if (happening.creature != handle) {
            continue;
        }
        const auto event = eventOf(scene.run.grounds, scene.chronicle, happening);
        const char* plain = happening.kind == Kind::Enraged   ? "A wave enrages it"
                            : happening.kind == Kind::Leashed ? "She leashes it"
                                                              : "It is beaten";
        story.push_back(storyLine(secondsOf(happening.at), event ? event->text : plain));
    }
    return story;
}

Inspection inspectCreature(const Scene& scene, std::int64_t id)
{
    const Run& run = scene.run;
    const std::vector<Creature>& all = scene.chronicle.last.state.creatures;
    const auto handle = static_cast<Handle>(std::ranges::find(all, id, idOf) - all.begin());
    if (handle >= std::ssize(run.state.creatures)) {
        return {"A creature", {{"State", "not in this run yet"}}};
    }
    const Creature& one = run.creature(handle);
    Inspection inspection{.title = capitalised(creatureName(one.species, one.level)),
                          .story = lifeOf(scene, handle)};
    auto& facts = inspection.facts;
    if (one.level == Legend) {
        addLegendFacts(run, run.grounds.lairIn(one.area), inspection);
    } else {
        facts.push_back({"State", std::string(standingNames[static_cast<int>(one.standing)])});
    }
    if (one.standing == Standing::Gone) {
        return inspection;
    }
    facts.push_back({"Health", healthOf(one.health, one.fullHealth)});
    facts.push_back({"Fighting value", valueLabel(toMillionths(valueOf(run, one)))});
    if (one.level != Legend) {
        facts.push_back({"Doing", doingText(run, one)});
    }
    if (one.target.kind != Target::None) {
        facts.push_back({"Target", targetText(run, one.target)});
    }
    if (takesLetters(run, one)) {
        const int hits = run.rules.letters.hits[one.level];
        facts.push_back(
            {"Affection",
             fmt::format("{} of {} letters", roundedNumber(affectionOf(run, one) * hits), hits)});
    }
    if (one.standing == Standing::Leashed && one.level < Adult) {
        facts.push_back({"Berries", fmt::format("{} of {}", roundedNumber(one.berries),
                                                berryCost(run.rules, one.species, one.level))});
    }
    if (one.isFighter()) {
        addFighterFacts(run, one, inspection);
    }
    if (!run.grounds.isOpen()) {
        facts.push_back({"From", areaName(run.grounds.forest(), one.area)});
    }
    return inspection;
}

Inspection inspectWitch(const Scene& scene)
{
    const Run& run = scene.run;
    const State& state = run.state;
    const Witch& witch = state.witch;
    std::vector<std::string> buffs;
    buffs.reserve(state.buffs.size());
    for (const Buff& buff : state.buffs) {
        buffs.emplace_back(buffName(buff.species));
    }
    const auto isHers = [](const Happening& happening) {
        return happening.kind == Kind::Quest || happening.kind == Kind::RelicFound ||
               (happening.kind == Kind::Knockout && happening.count > 0);
    };
    return {"The witch",
            {{"Doing", captionOf(scene.play.bot.doing)},
             {"Where", std::string(modeNames[static_cast<int>(witch.mode)])},
             {"Hits left", witch.endlessHits
                               ? "endless"
                               : fmt::format("{} of {}", witch.hits, run.rules.game.health.hits)},
             {"Hits taken", std::to_string(state.tally.hitsTaken)},
             {"Knockouts", std::to_string(state.tally.knockouts)},
             {"Speed", roundedNumber(length(witch.velocity)) + " m/s"},
             {"Carried", levelsOf(run, state.stack)},
             {"Load", roundedNumber(witch.load)},
             {"Parked", levelsOf(run, state.parked)},
             {"Relics carried", std::to_string(witch.relics)},
             {"Buffs", buffs.empty() ? "none" : join(buffs, ", ")}},
            storyOf(scene, isHers)};
}

void addSiegeFacts(const Run& run, int index, Inspection& inspection)
{
    const Soundsystem& soundsystem = run.state.soundsystems[index];
    std::vector<Handle> besiegers;
    std::map<int, int> origins;
    for (const Handle handle : run.state.enraged) {
        if (run.creature(handle).siege == index) {
            besiegers.push_back(handle);
            ++origins[run.creature(handle).area];
        }
    }
    inspection.facts.push_back(
        {"Soundsystem", soundsystem.stands()
                            ? healthOf(soundsystem.health, soundsystem.fullHealth)
                            : "fell at " + clockTime(secondsOf(soundsystem.fellAt))});
    inspection.facts.push_back({"Besiegers", levelsOf(run, besiegers)});
    if (!origins.empty()) {
        inspection.facts.push_back({"They come from", originsText(run.grounds.forest(), origins)});
    }
}

Inspection inspectArea(const Scene& scene, const Subject& subject)
{
    const Run& run = scene.run;
    const auto area = static_cast<int>(subject.id);
    if (area < 0 || area >= std::ssize(run.state.areas) || run.grounds.isOpen()) {
        return {"Open ground"};
    }
    const AreaLife& life = run.state.areas[area];
    const std::string name = areaName(run.grounds.forest(), area);
    const auto isHere = [&](const Happening& happening) {
        return happening.area == area && happening.kind != Kind::Knockout &&
               happening.kind != Kind::Evolved && happening.kind != Kind::Beaten;
    };
    Inspection inspection{.title = subject.kind == Subject::Kind::Group ? "Siege of " + name
                                                                        : capitalised(name),
                          .story = storyOf(scene, isHere)};
    if (life.hasWoken()) {
        addSiegeFacts(run, life.soundsystem, inspection);
    }
    if (subject.kind != Subject::Kind::Area) {
        return inspection;
    }
    const auto keep = [&](std::vector<Handle> handles, auto test) {
        std::erase_if(handles, [&](Handle handle) { return !test(run.creature(handle)); });
        return levelsOf(run, handles);
    };
    inspection.facts.push_back(
        {life.friendly ? "Wild, and friendly" : "Wild", levelsOf(run, life.wild)});
    inspection.facts.push_back(
        {"Happy", keep(run.state.happy, [&](const Creature& one) { return one.area == area; })});
    inspection.facts.push_back({"Guards", keep(run.state.parked, [&](const Creature& one) {
                                    return one.sigilArea == area;
                                })});
    if (const int lair = run.grounds.lairIn(area); lair != noLair) {
        addLegendFacts(run, lair, inspection);
    }
    return inspection;
}

} // namespace

Inspection inspectionOf(const Scene& scene, const Subject& subject)
{
    if (subject.kind == Subject::Kind::Player) {
        return inspectWitch(scene);
    }
    return subject.kind == Subject::Kind::Thing ? inspectCreature(scene, subject.id)
                                                : inspectArea(scene, subject);
}

} // namespace soundcheck::full
