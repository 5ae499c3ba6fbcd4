#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/lab/finding.h"
#include "tests/app/window/window_rig.h"
#include "tests/support/checks.h"
#include "tests/support/game_folder.h"
#include "tests/support/test_list.h"
#include "views/games/coven_rush/files/export_dialog.h"
#include "views/games/coven_rush/files/import_dialog.h"
#include "views/report/report_dialog.h"
#include "views/report/report_preview.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QProcess>
#include <QSignalSpy>
#include <QTextEdit>

#include <algorithm>
#include <utility>

using namespace soundcheck;

namespace {

constexpr const char* growth = "population.growth.perWave";

/// The window, with a designer's gestures and what she reads.
struct Designer : WindowRig {
    void click(const QString& button, const QWidget* within = nullptr)
    {
        auto* found = within != nullptr ? within->findChild<QAbstractButton*>(button)
                                        : find<QAbstractButton>(button);
        if (found == nullptr || !found->isVisible() || !found->isEnabled()) {
            throw std::runtime_error("she cannot click " + button.toStdString());
        }
        QTest::mouseClick(found, Qt::LeftButton);
        settle();
    }

    /// Opens the menu that holds the action, which some menus make only as they open.
    void pick(QMenu* menu, const QString& action)
    {
        menu->popup({});
        menu->setActiveAction(menu->findChild<QAction*>(action));
        QTest::keyClick(menu, Qt::Key_Return);
        settle();
    }

    template <typename Dialog>
    Dialog* awaitDialog()
    {
        const auto showing = [] {
            return qobject_cast<Dialog*>(QApplication::activeModalWidget());
        };
        waitUntil([&] { return showing() != nullptr; });
        settle();
        return showing();
    }

    void exportFrom(ReportDialog* report, const QString& path)
    {
        const QSignalSpy exported(report, &ReportDialog::exported);
        pick(report->findChild<QWidget*>("exportReport")->findChild<QMenu*>(),
             "export." + QFileInfo(path).suffix());
        typing(path)(awaitDialog<QFileDialog>());
        waitUntil([&] { return !exported.isEmpty(); });
    }

    void useSeeds(int seeds)
    {
        session.document.edit("Seeds", [seeds](Setup& setup) { setup.scenario.seeds = {seeds}; });
        settle();
    }

    std::string headline() const { return banner()->headline().toStdString(); }

    std::string reads(const QString& name) const
    {
        const auto* label = window.findChild<QLabel*>(name);
        return (label != nullptr ? label->text() : find<QTextEdit>(name)->toPlainText())
            .toStdString();
    }

    const Report& reportIn(const QString& toolWindow)
    {
        settle();
        return find<QWidget>(toolWindow)->findChild<ReportPreview*>()->report();
    }
};

/// On one line, wherever the page broke it.
std::string textOfPdf(const QString& path)
{
    QProcess reader;
    reader.start("pdftotext", {"-enc", "UTF-8", path, "-"});
    reader.waitForFinished(120'000);
    return QString::fromUtf8(reader.readAllStandardOutput()).simplified().toStdString();
}

} // namespace

/// Six questions of a designer's day, each asked of the real window. crash_test.cpp has the
/// seventh.
class DesignersDayTest : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void halvingGrowthRewardsSkillAndThePdfSaysWhatTheBotsFound()
    {
        Designer she;
        she.typeValue(growth, "0.25");
        she.settle();
        QVERIFY_CONTAINS(she.headline(), "minutes longer than current for skilled play");
        QVERIFY_CONTAINS(findingFor(she.comparison(), 1).detail, "and idle widens by");

        she.session.document.edit("Idle", [](Setup& setup) { setup.scenario.players = {"idle"}; });
        she.settle();
        she.click("ripenButton"); // Only for idle, since each run of the skilled bot is dear.
        QVERIFY(she.headline().starts_with("Slower growth lasts "));
        QVERIFY_CONTAINS(she.reads("verdictDetail"), "full-rules model");

        she.click("exportButton");
        const QString path = m_home.file("growth.pdf");
        she.exportFrom(she.find<ReportDialog>(), path);
        const std::string pdf = textOfPdf(path);
        QVERIFY_CONTAINS(pdf, she.headline());
        QVERIFY_CONTAINS(pdf, "Forecast and verdict");
    }

    void theWorstSeedIsSteppedThroughAndRescued()
    {
        Designer she;
        she.click("preset0");
        she.press(Qt::Key_W);
        she.settle();
        const Outcome current = she.comparison().outcomes.back().front();
        const auto worst = she.viewer()->runs().front().replay;
        QCOMPARE(worst->result().metrics.front(), std::ranges::min(current.batch->column(0)));
        QVERIFY_CONTAINS(she.reads("runStory"), "the worst of 200 seeds. The typical run: " +
                                                    roundedNumber(current.summaries[0].median));

        she.click("goToTurningPoint");
        const double turned = she.viewer()->time();
        QVERIFY_CONTAINS(she.reads("runStory"), "It turned at " + clockTime(turned));
        QVERIFY(std::ranges::any_of(worst->events(), [&](const Event& event) {
            return event.kind.id == "fall" && event.time == turned;
        }));
        she.press(Qt::Key_Comma);
        QVERIFY_NEAR(she.viewer()->time(), turned - worst->frameTime(), 1e-6);
        she.press(Qt::Key_Period);
        she.press(Qt::Key_BracketRight);
        QVERIFY(she.viewer()->time() > turned && she.viewer()->time() <= worst->duration());

        she.click("rescueSeed");
        QVERIFY_CONTAINS(she.reportIn("rescueWindow").findings.at(0), "lifts this seed from");
        she.click("adoptAnswer1");
        const ShownRun& rescued = *she.session.watcher.runToBranch();
        QCOMPARE(rescued.run.spec.seed, worst->spec().seed);
        QVERIFY(rescued.replay->result().metrics.front() >= current.summaries[0].median);
        QVERIFY_CONTAINS(she.reads("runStory"), "no less than the typical run of current");
    }

    void theVersionThatChangedMostIsNamedWithItsKnob()
    {
        Designer she;
        she.useSeeds(50);
        she.press(Qt::Key_7, Qt::ControlModifier);
        she.waitUntil([&] { return !she.reads("versionsNote").empty(); });
        QVERIFY_CONTAINS(she.reads("versionsNote"), "v259 moved it most: +");

        she.click("explainLargestStep");
        const Report& report = she.reportIn("explainWindow");
        QCOMPARE(report.title, "Why v259 differs from v241");
        QVERIFY(report.findings.at(1).starts_with("Run length for skilled play changes by +"));
        QVERIFY_CONTAINS(report.findings.at(1), " from areas with a legend");
    }

    void anIdleRunIsTunedTo40MinutesAndWrittenBack()
    {
        const GameFolder game;
        const std::string tuning = "config/tuning.json";
        const std::string before = game.read(tuning);
        Designer she;
        she.session.document.edit("Good play",
                                  [](Setup& setup) { setup.scenario.players = {"idle", "good"}; });
        she.useSeeds(50);
        she.triggerAndAnswer("importFiles", typing(QString::fromStdString(game.path(tuning))));
        she.click("accept", she.awaitDialog<ImportDialog>());
        const double gapBefore = she.comparison().findGap(2, 1)->gap.mean;

        she.trigger("tune");
        const QWidget* tuner = she.find<QWidget>("tuneWindow");
        auto* common = tuner->findChild<QWidget*>("commonGoals")->findChild<QMenu*>();
        answerNextDialog(typing("40"));
        she.pick(common, "aim-idle");
        she.pick(common, "keepGap");
        QVERIFY_CONTAINS(she.reads("tuneSubject"), "is about 40 minutes");
        QVERIFY_CONTAINS(she.reads("tuneSubject"),
                         "gap is at least " + roundedNumber(0.9 * gapBefore));
        // One of the three suggested knobs is enough, and is searched in a third of the time.
        she.click("removeRange", tuner->findChild<QWidget*>("range:party.interval"));
        she.click("removeRange", tuner->findChild<QWidget*>(QString("range:") + growth));
        she.click("runExperiment", tuner);
        QVERIFY_CONTAINS(she.reportIn("tuneWindow").findings.at(0),
                         "To meet every goal, change Soundsystem health 4000 →");

        she.click("exportAnswer1");
        const std::string health = exactNumber(she.selectedValue("combat.soundsystemHealth"));
        she.click("exportWrite", she.awaitDialog<ExportDialog>());
        QCOMPARE(game.read(tuning), replacedOnce(before, "4e3", health));

        // The preset that is linked to the file follows it, and so shows what was written.
        she.waitUntil([&] {
            const std::vector<Preset>& presets = she.session.document.setup().presets;
            return presets[2].knobs == presets[3].knobs;
        });
        she.useSeeds(200);
        QVERIFY_NEAR(she.comparison().outcomes[0][2].summaries[0].mean, 40, 4);
        QVERIFY(she.comparison().findGap(2, 1)->gap.mean >= 0.9 * gapBefore);
    }

    void aVoidstarChallengeHalvesAnIdleRunAtEachRarity()
    {
        Designer she;
        she.trigger("study-voidstar");
        she.settle();
        const Report& report = she.find<ReportPreview>()->report();
        QVERIFY_CONTAINS(report.findings.at(0), "On current, idle play lasts this share");
        QVERIFY_CONTAINS(report.findings.at(0), "% at common, ");

        const auto section = std::ranges::find(report.sections, "current", &Section::heading);
        QVERIFY(section != report.sections.end());
        const auto& idle = std::get<Table>(section->blocks.at(0));
        QCOMPARE(idle.rows.size(), 5U);
        for (const std::vector<Cell>& row : idle.rows) {
            QVERIFY_NEAR(row[2].number.value() / row[1].number.value(), 0.5, 0.1);
            QVERIFY_CONTAINS(row[4].text, "less");
        }
    }

    void aSweepOfTheWorldAgreesWithThatStudy()
    {
        Designer she;
        she.useSeeds(10);
        she.trigger("add-voidstar-challenge");
        she.trigger("sweep");
        const QWidget* sweep = she.find<QWidget>("sweepWindow");
        she.click("removeRange", sweep);
        for (const char* knob : {"world.rarity", "world.planet", "world.challenge"}) {
            auto* picker = sweep->findChild<QWidget*>("addRange");
            QTest::keyClicks(picker, knob);
            QTest::keyClick(picker, Qt::Key_Return);
        }
        she.click("runExperiment", sweep);

        const QString path = m_home.file("rarity.csv");
        she.exportFrom(she.find<ReportDialog>("sweepWindow"), path);
        const std::vector<std::string> rows = split(readFile(path.toStdString(), 1'000'000), '\n');
        const std::vector<std::string> columns = split(rows.front(), ',');
        const auto minutes = std::ranges::find(columns, "minutes") - columns.begin();
        const auto idleMinutes = [&](const std::string& setting) {
            const auto row = std::ranges::find_if(rows, [&](const std::string& each) {
                return each.starts_with(setting + ",idle,");
            });
            return row == rows.end() ? missing : parseNumber(split(*row, ',').at(minutes)).value();
        };
        double atLastRarity = idleMinutes("common,standard,false");
        for (const std::string rarity : {"common", "uncommon", "rare", "epic", "legendary"}) {
            const double challenge = idleMinutes(rarity + ",voidstar,true");
            QVERIFY_NEAR(challenge / idleMinutes(rarity + ",standard,false"), 0.5, 0.1);
            QVERIFY(challenge < std::exchange(atLastRarity, challenge));
        }
    }

    void wolvesAreNotWorthTheirFightingValueAgainstBoars()
    {
        Designer she;
        she.press(Qt::Key_A, Qt::ControlModifier | Qt::ShiftModifier);
        she.settle();
        const auto* verdict = she.find<QWidget>("arenaWindow")->findChild<VerdictBanner*>();
        QVERIFY_CONTAINS(verdict->headline().toStdString(),
                         "Against 3 adult boars, a party of 4 adult wolves is worth less than its "
                         "F 116: it fights like F ");
        QVERIFY_CONTAINS(she.reads("fightAccounts"), "behind, where Lanchester predicts F 76.7");
    }
};

SOUNDCHECK_TEST(DesignersDayTest)
#include "designers_day_test.moc"
