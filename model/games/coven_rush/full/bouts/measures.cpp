#include "model/games/coven_rush/full/bouts/measures.h"

#include "model/games/coven_rush/world/fighting_value.h"

namespace soundcheck::arena {
namespace {

using namespace full;

/// A series has about this many values at most, however long the cap.
constexpr Tick mostSamples = 480;
constexpr Tick closestSamples = 6;

bool always(const ArenaSetup& /*setup*/)
{
    return true;
}

bool judgesOneMove(const ArenaSetup& setup)
{
    return setup.firstMoveOnly;
}

bool invites(const ArenaSetup& setup)
{
    return setup.invites;
}

bool canBeWon(const ArenaSetup& setup)
{
    return setup.invites || partyFights(setup);
}

bool canBeKnockedOut(const ArenaSetup& setup)
{
    return hasWitch(setup) && !setup.endlessHits;
}

bool hasEndlessHits(const ArenaSetup& setup)
{
    return setup.endlessHits && !setup.firstMoveOnly;
}

bool takesManyHits(const ArenaSetup& setup)
{
    return hasWitch(setup) && !setup.firstMoveOnly;
}

bool heals(const ArenaSetup& setup)
{
    return canBeKnockedOut(setup) && movementNamed(setup.movement) == Movement::Skilled;
}

double percentIf(bool happened)
{
    return happened ? 100 : 0;
}

MetricInfo rate(std::string id, std::string label, std::string help)
{
    return {.id = std::move(id),
            .label = std::move(label),
            .unit = "%",
            .help = std::move(help),
            .kind = MetricKind::Rate,
            .always = 100};
}

double secondsOrMissing(Tick moment)
{
    return moment == farOff ? missing : secondsOf(moment);
}

} // namespace

const std::array<FightMetric, metricCount>& fightMetrics()
{
    static const std::array<FightMetric, metricCount> metrics{{
        {rate("caught", "Caught", "Whether the first charge or leap hit her, if there was one."),
         judgesOneMove, "catches her {} points more often", "catches her {} points less often"},
        {{"invited", "Invited", "%", "The share of the enemies that she won over."},
         invites,
         "lets her invite {} points more of them",
         "lets her invite {} points fewer of them"},
        {{"margin", "Party's lead", "F", "The party's F at the end, less the enemies'."},
         partyFights,
         "leaves the party F {} better off",
         "leaves the party F {} worse off"},
        {{"hitsPerMinute", "Hits a minute", "", "Hits that she took, over the fight's length."},
         hasEndlessHits,
         "lands {} more hits a minute",
         "lands {} fewer hits a minute"},
        {{"seconds", "Length", "s", "Until the fight was decided.", true},
         always,
         "makes the fight {} s longer",
         "makes the fight {} s shorter"},
        {rate("won", "Won", "Whether every enemy was beaten or invited."), canBeWon,
         "wins {} points more often", "wins {} points less often"},
        {rate("stalemate", "Stalemates", "Whether the time cap came before either side had won."),
         canBeWon, "ends in stalemate {} points more often",
         "ends in stalemate {} points less often"},
        {rate("knockedOut", "Knocked out", "Whether it ended with her knockout."), canBeKnockedOut,
         "knocks her out {} points more often", "knocks her out {} points less often"},
        {rate("winded", "Left it winded", "Whether the first charge missed and left it helpless."),
         judgesOneMove, "winds the charger {} points more often",
         "winds the charger {} points less often"},
        {{"partyLeft", "Party left", "F", "From the health of those still standing."},
         partyFights,
         "leaves the party F {} more",
         "leaves the party F {} less"},
        {{"enemiesLeft", "Enemies left", "F", "From the health of those still fighting."},
         partyFights,
         "leaves the enemies F {} more",
         "leaves the enemies F {} less"},
        {{"hits", "Hits taken", "", "Blows that cost her a hit."},
         takesManyHits,
         "lands {} more hits",
         "lands {} fewer hits"},
        {{"heals", "Retreats to heal", "", "Times that she rose to the treetops on her last hit."},
         heals,
         "sends her up to heal {} times more",
         "sends her up to heal {} times fewer"},
        {{"firstHit", "First hit", "s", "When she was first hit, if she was.", false, false,
          MetricKind::Duration},
         hasWitch,
         "brings the first hit {} s later",
         "brings the first hit {} s sooner"},
        {{"thirdHit", "Third hit", "s", "When she was hit for the third time, if she was.", false,
          false, MetricKind::Duration},
         takesManyHits,
         "brings the third hit {} s later",
         "brings the third hit {} s sooner"},
        {{.id = "ending", .label = "Ending", .help = "How it ended, as a code.", .advanced = true},
         always},
    }};
    return metrics;
}

std::vector<SeriesInfo> fightSeries()
{
    return {{"party", "The party", "F"},
            {"enemies", "The enemies", "F"},
            {"hits", "Hits taken", ""},
            {"invited", "Creatures invited", ""}};
}

RunResult resultOf(const Run& run, const Bout& bout)
{
    const Tally& tally = run.state.tally;
    const Result result = bout.result;
    const bool judgedMove =
        result == Result::Caught || result == Result::Escaped || result == Result::Winded;

    std::vector<double> metrics(metricCount);
    metrics[Caught] = judgedMove ? percentIf(result == Result::Caught) : missing;
    metrics[Winded] = judgedMove ? percentIf(result == Result::Winded) : missing;
    metrics[Invited] =
        100.0 * tally.befriended / static_cast<double>(enemiesOf(run.state, bout).size());
    metrics[PartyLeft] = partyLeft(run, bout);
    metrics[EnemiesLeft] = enemiesLeft(run, bout);
    metrics[Margin] = metrics[PartyLeft] - metrics[EnemiesLeft];
    metrics[Seconds] = secondsOf(run.state.now);
    metrics[Hits] = tally.hitsTaken;
    metrics[HitRate] = 60 * metrics[Hits] / metrics[Seconds];
    metrics[Won] = percentIf(result == Result::PartyWon || result == Result::AllInvited);
    metrics[Stalemates] = percentIf(result == Result::Stalemate);
    metrics[KnockedOut] = percentIf(tally.knockouts > 0);
    metrics[Heals] = bout.mover.heals;
    metrics[FirstHit] = secondsOrMissing(bout.firstHit);
    metrics[ThirdHit] = secondsOrMissing(bout.thirdHit);
    metrics[EndingCode] = static_cast<int>(result);
    return {result == Result::Stalemate || result == Result::Lasted, std::move(metrics)};
}

CurveRecorder::CurveRecorder(const ArenaSetup& setup)
    : m_every(std::max(closestSamples, ticks(setup.timeCap) / mostSamples)),
      m_series(InvitedCurve + 1, Series{0, secondsOf(m_every) / 60})
{
}

void CurveRecorder::watch(const Run& run, const Bout& bout)
{
    if (run.state.now % m_every != 0 && bout.result == Result::None) {
        return;
    }
    const auto add = [this](Curve curve, double value) {
        m_series[curve].values.push_back(static_cast<float>(value));
    };
    add(PartyCurve, partyLeft(run, bout));
    add(EnemyCurve, enemiesLeft(run, bout));
    add(HitCurve, run.state.tally.hitsTaken);
    add(InvitedCurve, run.state.tally.befriended);
}

double Prediction::margin() const
{
    // Sides that differ only by rounding are level, and the square root would magnify that.
    constexpr double rounding = 1e-9;
    if (std::abs(party - enemies) <= rounding * party) {
        return 0;
    }
    return party > enemies ? valueLeft(party, enemies) : -valueLeft(enemies, party);
}

Prediction predict(const Rules& rules, const ArenaSetup& setup)
{
    const auto worth = [&](const std::vector<ArenaGroup>& side, auto bodyOf) {
        double value = 0;
        for (const ArenaGroup& group : side) {
            value += group.count * bodyOf(rules, speciesIndex(group.species), group.level).value();
        }
        return value;
    };
    return {worth(setup.party, friendlyBody), worth(setup.enemies, enemyBody)};
}

} // namespace soundcheck::arena
