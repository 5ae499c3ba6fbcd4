#include "model/lab/decisions/scorecard_text.h"
#include "model/lab/surveys/ripening.h"
#include "model/report/comparison_report.h"
#include "model/report/scorecard_report.h"
#include "model/report/text/text_renderer.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

using namespace soundcheck;

namespace {

Preset waitingFor(std::string name, double interval, int id)
{
    return {
        .name = std::move(name), .knobs = {{"party.interval", interval}}, .colour = id, .id = id};
}

/// Idle runs last about 48, 62, 97 and 37 minutes.
Comparison fourPaces(std::vector<Preset> more = {})
{
    std::vector<Preset> presets{waitingFor("Usual", 300, 0), waitingFor("Slow", 600, 1),
                                waitingFor("Slower", 1500, 2), waitingFor("Quick", 120, 3)};
    presets.insert(presets.end(), more.begin(), more.end());
    return compare(
        Lab(), {&siegeModel(), presets, {.model = "siege", .players = {"idle"}, .seeds = {40}}});
}

Goal lasting(std::optional<double> min, std::optional<double> max)
{
    return {.name = min ? "Long enough" : "Short enough",
            .runs = {"minutes", "idle"},
            .min = min,
            .max = max};
}

ScoreRow rowOfMerits(const std::vector<double>& merits)
{
    ScoreRow row;
    for (const double merit : merits) {
        row.scores.push_back({.merit = merit});
    }
    return row;
}

} // namespace

class ScorecardTest : public QObject {
    Q_OBJECT

private slots:
    void itSaysWhoMeetsEveryGoalAndWhatSeparatesThem()
    {
        const Comparison runs = fourPaces();
        const Scorecard one =
            scorecardOf(Lab(), runs, nullptr, {{lasting(55, {}), lasting({}, 75)}});
        QCOMPARE(scorecardSentence(one),
                 "Forecast: Slow meets both goals. Next best, Slower misses “Short enough”.");
        QCOMPARE(one.rows[0].scores[1].value, runs.outcomes[0][1].summaries[0].mean);
        QCOMPARE(one.rows[2].scores[1].value, one.rows[0].scores[1].value);
        QCOMPARE(one.rows[2].scores[3].grade, Grade::Bad);
        QCOMPARE(scorecardBasis(one), "Siege model, 40 seeds.");

        const Scorecard two = scorecardOf(Lab(), runs, nullptr, {{lasting(55, {})}});
        QVERIFY_CONTAINS(scorecardSentence(two),
                         "Slow and Slower meet the goal. What separates them is run length");
        QVERIFY_CONTAINS(scorecardSentence(two), "higher under Slower than under Slow.");
        QCOMPARE(favouriteOf(two, {}), 1);
        QCOMPARE(favouriteOf(two, {{1, {Standing::Rejected}}}), 2);
        QCOMPARE(favouriteOf(two, {{3, {Standing::Chosen}}}), 3);

        QVERIFY_CONTAINS(scorecardSentence(scorecardOf(Lab(), runs, nullptr, {{lasting(500, {})}})),
                         "No candidate clearly meets every goal.");
        QCOMPARE(scorecardSentence(scorecardOf(Lab(), runs, nullptr, {})),
                 "Forecast: Against Usual, run length for idle is higher under Slow and Slower, "
                 "and lower "
                 "under Quick.");
    }

    void betterAndWorseHaveShapesOfTheirOwn()
    {
        const Scorecard card = scorecardOf(
            Lab(), fourPaces(), nullptr, {.measures = {{"minutes", "idle", false, Better::Lower}}});
        const std::string slow = scoreText(card.rows[0], 1, "siege model");
        QVERIFY(slow.find("▲") != std::string::npos && slow.ends_with("✗"));
        QVERIFY(scoreText(card.rows[0], 3, "siege model").ends_with("✓"));
        QVERIFY(scoreText(card.rows[0], 0, "another model").ends_with("†"));
    }

    void aRowForAnotherPlayerIsPlayedAndOneForNobodySaysSo()
    {
        const Scorecard card = scorecardOf(Lab(), fourPaces(), nullptr,
                                           {.measures = {{"minutes", "fair"},
                                                         {"minutes", "fair", true},
                                                         {"minutes", "idle"},
                                                         {"minutes", "novice"}}});
        QVERIFY_NEAR(card.rows[1].scores[2].value,
                     card.rows[0].scores[2].value - card.rows[2].scores[2].value, 1e-9);
        QVERIFY(std::isnan(card.rows[3].scores[0].value));
        QVERIFY_CONTAINS(card.rows[3].scores[0].evidence, "novice");
    }

    void aPresetThatTheModelCannotTellFromTheBaselineChangesNothingElse()
    {
        const Comparison plain = fourPaces();
        const Comparison padded =
            fourPaces({waitingFor("Twin", 300, 4), waitingFor("Triplet", 300, 5)});
        const ScorecardRequest request{{lasting(55, {})}};
        const Scorecard before = scorecardOf(Lab(), plain, nullptr, request);
        const Scorecard after = scorecardOf(Lab(), padded, nullptr, request);
        for (std::size_t row = 0; row < before.rows.size(); ++row) {
            for (std::size_t preset = 0; preset < before.presets.size(); ++preset) {
                QCOMPARE(after.rows[row].scores[preset].evidence,
                         before.rows[row].scores[preset].evidence);
            }
        }
        QCOMPARE(after.rows[1].scores[4].grade, Grade::Same);
        QCOMPARE(mostRipeningSeeds(plain), 133);
        QCOMPARE(mostRipeningSeeds(padded), 133);
    }

    void aCopyOfTheBaselineHasItsFigures()
    {
        const Comparison quick = compare(
            Lab(),
            {&siegeModel(),
             {waitingFor("Usual", 60, 0), waitingFor("Copy", 60, 1), waitingFor("Quick", 30, 2)},
             {.model = "siege", .players = {"idle"}, .seeds = {4}}});
        const Confirmation verdict = confirm(Lab(), quick, {&covenRush().model("game"), 4, true});
        const Scorecard card =
            scorecardOf(Lab(), quick, &verdict, {.goals = {lasting(5, {})}, .choosesModels = true});
        for (const ScoreRow& row : card.rows) {
            QCOMPARE(row.scores[1].value, row.scores[0].value);
            QCOMPARE(row.scores[1].model, "full-rules model");
        }
    }

    void aForecastLeavesSlowGoalsAwaitedAndOwnsUpToWhatItCannotRead()
    {
        const Comparison runs =
            fourPaces({{.name = "Kinder", .knobs = {{"witchHealth.hits", 8.0}}, .id = 4}});
        std::vector<std::string> sentences;
        const Scorecard card = scorecardOf(Lab(), runs, nullptr,
                                           {.goals = {lasting(55, {})},
                                            .choosesModels = true,
                                            .isForecast = true,
                                            .onUpdate = [&](const Scorecard& sofar) {
                                                sentences.push_back(scorecardSentence(sofar));
                                            }});
        QCOMPARE(sentences, std::vector<std::string>(5, "The goals are being judged."));
        QCOMPARE(card.rows[0].scores[1].grade, Grade::Good);
        QCOMPARE(card.rows[0].scores[4].grade, Grade::Awaited);
        QVERIFY(scoreText(card.rows[1], 4, "siege model").ends_with(" not read"));

        const Scorecard byHand = scorecardOf(Lab(), runs, nullptr, {{lasting(40, 90)}});
        QCOMPARE(byHand.rows[0].scores[0].grade, Grade::Good);
        QCOMPARE(byHand.rows[0].scores[4].grade, Grade::Unclear);
        QCOMPARE(byHand.rows[1].scores[2].grade, Grade::Moved);
    }

    void theUnbeatenAreThoseThatNothingPassesOnBoth()
    {
        QCOMPARE(unbeatenOn(rowOfMerits({1, 2, 3, 2, missing, 3}), rowOfMerits({3, 2, 1, 1, 9, 1})),
                 (std::vector{0, 1, 2, 5}));
    }

    void aReportOnManyLeadsWithTheDecision()
    {
        const Comparison runs = fourPaces();
        ReportOptions options{.withSheets = false,
                              .scorecard = scorecardOf(Lab(), runs, nullptr, {{lasting(55, {})}})};
        options.decisions = {
            {1, {Standing::Chosen, "The smaller change.", "2026-10-07", runs.presets[1].knobs}},
            {3, {Standing::Rejected, "Too short.", "2026-10-06"}}};
        const Report report = comparisonReport(siegeModel(), runs, options);
        QVERIFY(report.findings.front().starts_with(
            "Slow was chosen on 2026-10-07. The smaller change.\n"));
        const std::string text = renderMarkdown(report);
        QVERIFY_CONTAINS(text, "Quick was rejected on 2026-10-06, and edited since. Too short.");
        QVERIFY_CONTAINS(text, "| 300 s | **600 s** |");
        QVERIFY_CONTAINS(text, "is typical of Slow for idle");
        QVERIFY(text.find("Other metrics") == std::string::npos);

        options.plan = {"Pace", {"run", "scorecard"}, FeaturedRun{3, "idle", 8919}};
        const Report planned = comparisonReport(siegeModel(), runs, options);
        QCOMPARE(planned.title, "Pace");
        QCOMPARE(planned.sections.size(), 2);
        QCOMPARE(planned.sections[1].heading, "Scorecard");
        QVERIFY_CONTAINS(renderText(planned), "This is seed 8919");
        QCOMPARE(std::get<MapPicture>(planned.sections[0].blocks.back()).panels.back().name,
                 "Quick");
    }
};

SOUNDCHECK_TEST(ScorecardTest)
#include "scorecard_test.moc"
