#include "model/base/text.h"
#include "model/games/coven_rush/studies/states/pool_report.h"
#include "model/games/coven_rush/studies/states/state_studies.h"
#include "model/studies/study_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

using namespace states;

/// The last waves of a run are left out: they say more about its end than about the local fight.
constexpr int closingWaves = 3;

/// Shares invited that are above `from` and at most `to`.
struct ShareBand {
    std::string_view label;
    double from;
    double to;
};

constexpr std::array<ShareBand, 5> shareBands{{
    {"None", -1, 0},
    {"Up to 25%", 0, 0.25},
    {"25 to 50%", 0.25, 0.5},
    {"50 to 75%", 0.5, 0.75},
    {"Over 75%", 0.75, 1},
}};

/// The published players, whose local fights are pooled.
Plays policiesPlays()
{
    return {{"defend", "third", "leash", "babies"}, {0.5, 1, 2, 4}};
}

struct LocalFights {
    int areas = 0;
    int fallen = 0;
    double lifeOfFallen = 0; ///< Summed.
    int decided = 0;
    int won = 0;

    double wonShare() const { return shareOf(won, decided); }
};

LocalFights localFights(const std::vector<PooledRun>& runs, const ShareBand& band)
{
    LocalFights fights;
    for (const PooledRun& run : runs) {
        const std::span<const float> shares = run.series("invitedShare");
        const std::span<const float> lives = run.series("life");
        const std::span<const float> outcomes = run.series("localFight");
        const double waves = std::min<double>(run.metric("waves") - closingWaves, shares.size());
        for (int wave = 0; wave < waves; ++wave) {
            if (std::isnan(shares[wave]) || shares[wave] <= band.from || shares[wave] > band.to) {
                continue;
            }
            ++fights.areas;
            if (!std::isnan(lives[wave])) {
                ++fights.fallen;
                fights.lifeOfFallen += lives[wave];
            }
            fights.decided += std::isnan(outcomes[wave]) ? 0 : 1;
            fights.won += outcomes[wave] == 1 ? 1 : 0;
        }
    }
    return fights;
}

Table localFightTable(const Pool& pool, std::string title)
{
    Table table{std::move(title),
                {"Share invited", "Areas", "Never fell", "Life if fallen (s)", "Fights", "Won"}};
    for (const ShareBand& band : shareBands) {
        const LocalFights fights = localFights(pool.runs(), band);
        table.rows.push_back({std::string(band.label), plainCell(fights.areas),
                              percentCell(shareOf(fights.areas - fights.fallen, fights.areas)),
                              measuredCell(shareOf(fights.lifeOfFallen, fights.fallen)),
                              plainCell(fights.decided), percentCell(fights.wonShare())});
    }
    return table;
}

Chart localFightChart(const Pool& withRule, const Pool& without)
{
    Chart chart{"Local fights won",
                {"Share of the area's F invited before it woke"},
                {.name = "Fights won", .unit = "%", .min = 0, .max = 100}};
    chart.series = {{"With the own-kind rule", Mark::Bars, 0}, {"Kin may fight", Mark::Bars, 1}};
    for (const ShareBand& band : std::span(shareBands).subspan(1)) {
        const auto x = static_cast<double>(chart.x.categories.size());
        chart.x.categories.emplace_back(band.label);
        chart.series[0].points.push_back({x, 100 * localFights(withRule.runs(), band).wonShare()});
        chart.series[1].points.push_back({x, 100 * localFights(without.runs(), band).wonShare()});
    }
    return chart;
}

std::string localFightFinding(const Preset& preset, const Pool& withRule, const Pool& without)
{
    const auto won = [](const Pool& pool, double from, double to) {
        return percentCell(localFights(pool.runs(), {"", from, to}).wonShare()).text;
    };
    return fmt::format(
        "On {}, an area's defenders win {} of their fights when up to half of it was "
        "invited, and {} when more was. If kin may fight, they win {} and {}.",
        preset.name, won(withRule, 0, 0.5), won(withRule, 0.5, 1), won(without, 0, 0.5),
        won(without, 0.5, 1));
}

std::string policyFinding(const Preset& preset, const Pool& pool)
{
    const int count = static_cast<int>(pool.plays.policies.size());
    std::vector<double> waves;
    waves.reserve(count);
    for (int policy = 0; policy < count; ++policy) {
        waves.push_back(pool.ofPolicy(policy).summary("waves").mean);
    }
    const int best = static_cast<int>(std::ranges::max_element(waves) - waves.begin());
    const int worst = static_cast<int>(std::ranges::min_element(waves) - waves.begin());
    if (best == worst) {
        const bool capped = pool.ofPolicy(best).summary("waves").atLeast;
        return fmt::format(
            "On {}, every policy {}", preset.name,
            capped ? fmt::format("reaches the cap of {} waves, so they cannot be told apart. Try "
                                 "harder rules, such as v80, or raise sim.maxWaves.",
                                 roundedNumber(waves[best]))
                   : fmt::format("survives {} waves.", roundedNumber(waves[best])));
    }
    // The two were picked from all the pairs, so the interval allows for them all.
    const Difference lead =
        pool.ofPolicy(best).differenceFrom(pool.ofPolicy(worst), "waves", count * (count - 1) / 2);
    return fmt::format("On {}, over all four skills, {} survives the most waves and {} the fewest. "
                       "Against {}, {} {}.",
                       preset.name, pool.plays.policies[best], pool.plays.policies[worst],
                       pool.plays.policies[worst], pool.plays.policies[best],
                       lastsInWords(lead, "waves"));
}

Section policySection(const Preset& preset, const Pool& pool)
{
    const auto means = [&pool](std::vector<std::string_view> metrics) {
        return [&pool, metrics = std::move(metrics)](int policy, int skill) {
            std::vector<std::string> parts;
            parts.reserve(metrics.size());
            for (const std::string_view metric : metrics) {
                parts.push_back(measuredCell(pool.summary(policy, skill, metric).mean).text);
            }
            return Cell(join(parts, " / "));
        };
    };
    const auto starving = [&pool](int policy, int skill) {
        const Summary wave = pool.summary(policy, skill, "starvedIn");
        return wave.count == 0 ? Cell("never")
                               : Cell(fmt::format("{} ({} of {})", roundedNumber(wave.mean),
                                                  wave.count, wave.count + wave.absent),
                                      wave.mean);
    };
    const std::string on = " on " + preset.name;
    return {
        "Policies" + on,
        {playTable(pool, "Waves survived" + on, "waves"), wavesBySkill(pool, "Waves survived" + on),
         playTable(pool, "Invited / of them leashed" + on, means({"invites", "leashed"})),
         playTable(pool, "First starving wave (runs that starve)" + on, starving),
         playTable(pool,
                   "Legends angered / leashed creatures they killed / minutes they cost her" + on,
                   means({"angered", "lostToAnger", "hazardTime"}))}};
}

StudyResult policiesRecipe(const StudyContext& context)
{
    Plays everyPolicy = policiesPlays();
    everyPolicy.policies.insert(everyPolicy.policies.end(), {"relay", "mass"});

    StudyResult result;
    for (const Preset& preset : context.presets) {
        const Pool all = runPools(context, preset, everyPolicy, {KnobValues{}}).front();
        const std::vector<Pool> rules =
            runPools(context, preset, policiesPlays(),
                     {{{"states.ownKind", true}}, {{"states.ownKind", false}}}, true);
        result.findings.push_back(policyFinding(preset, all));
        result.findings.push_back(localFightFinding(preset, rules[0], rules[1]));
        result.sections.push_back(policySection(preset, all));
        result.sections.push_back(
            {"Local fights on " + preset.name,
             {localFightChart(rules[0], rules[1]),
              localFightTable(rules[0], "With the own-kind rule on " + preset.name),
              localFightTable(rules[1], "If kin may fight on " + preset.name)}});
    }
    result.caveats = {
        "She starves at the first wave in which she has nobody to invite for half the time.",
        fmt::format("Local fights pool {}, and leave out each run's last three waves.",
                    policiesPlays().inWords()),
        "A local fight needs both happy fighters and enraged. It is won when the area's own "
        "enraged "
        "are all gone, by anyone's hand: under the own-kind rule that is the army's or a "
        "legend's."};
    return result;
}

} // namespace

Study policiesStudy()
{
    return {
        .name = "policies",
        .title = "Policy report",
        .summary = "How should she split her invites, and when does an area hold by itself?",
        .model = "states",
        .presets = {"v80"},
        .seeds = 24,
        .settings = {{"party.interval", 60.0}, {"party.lossPenalty", 0.0}, {"sim.maxWaves", 40.0}},
        .varies = {"player.policy", "player.skill"},
        .recipe = policiesRecipe};
}

Measure localFightsMeasure()
{
    return {"local-fights-won", [](const MeasureContext& context) {
                const ShareBand band{"", context.number("from"), context.number("to")};
                return Estimator([pool = runPool(context, policiesPlays(), true),
                                  band](std::span<const int> seeds) {
                    return 100 * localFights(pool.runs(seeds), band).wonShare();
                });
            }};
}

} // namespace soundcheck
