#include "app/commands/command.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/studies/study.h"
#include "tests/app/manual/reader_folder.h"
#include "tests/app/test_program.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_list.h"

#include <QDir>
#include <QImage>
#include <QMap>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

#include <algorithm>

using namespace soundcheck;

namespace {

/// The only commands that are not run: words of each, and why.
const QMap<QString, QString> notRun{
    {"with-slurm", "It needs Slurm. long_batches_test runs it against a stand-in."},
    {"git config diff.soundcheck", "It needs a repository."},
    {"report balance.soundcheck", "It needs a workspace, as sharing_commands_test makes."},
    {"soundcheck --external game.json", "It opens the window, as own_game_window_test does."},
};

/// Their exit code is 1 when a goal is not met, which a few seeds cannot promise.
const QStringList judgesGoals{"check", "tune", "even", "history"};

/// What the options that size a command's work are lowered to.
const QMap<QString, QString> smallSizes{
    {"--seeds", "2"},  {"--trajectories", "2"}, {"--samples", "8"},
    {"--orders", "4"}, {"--tries", "20"},       {"--confirm-seeds", "2"},
};

/// `verify` takes no size, so it is given one quick figure of its model.
const QMap<QString, QString> quickFigures{
    {"siege", "current-idle"}, {"states", "letters-one-adult"}, {"game", "lone-young-knockout"}};

/// Dotted names in the manual that are keys of the game's own files, and no knobs.
const QStringList gameKeys{
    "affection.hits",    "creatureSpeeds.fast",  "invites.on",       "kite.species",
    "legends.questRoll", "legends.stomp.on",     "levels.stun",      "leyLines.pulseSpeed",
    "party.maxPerWave",  "party.route",          "affection.drain",  "affection.gap",
    "witch.knock.on",    "population.byRoute",   "population.swarm", "boot.speed",
    "combat.marchShare", "combat.speakerHealth", "map.islandAreas",  "units.grunt.cost"};

QString valueOf(const QStringList& words, const QString& option)
{
    return words.contains(option) ? words.value(words.indexOf(option) + 1) : QString();
}

bool takes(const CommandInfo& command, const QString& option)
{
    return std::ranges::count(command.options, option.toStdString(), &OptionInfo::name) > 0;
}

/// Null if the words call no command directly.
const CommandInfo* commandOf(const QStringList& words)
{
    const auto found = std::ranges::find(testProgram().commands().commands,
                                         words.value(1).toStdString(), &CommandInfo::name);
    return words.first() == "soundcheck" && found != testProgram().commands().commands.end()
               ? &*found
               : nullptr;
}

bool playsTheFullRules(const QStringList& words)
{
    const auto study = std::ranges::find(studiesOf(covenRush()).studies,
                                         words.value(2).toStdString(), &Study::name);
    const bool ripens = QStringList{"compare", "report"}.contains(words.value(1)) &&
                        !words.contains("--model") && !words.contains("--external");
    return ripens || valueOf(words, "--model") == "game" || !words.filter("--confirm").isEmpty() ||
           (study != studiesOf(covenRush()).studies.end() && study->model == "game");
}

/// The same command with less work: few seeds and samples, and short runs of the full rules.
QString lightened(QString line)
{
    const QStringList words = QProcess::splitCommand(line);
    for (const auto& [option, size] : smallSizes.asKeyValueRange()) {
        line.replace(QRegularExpression(option + " \\d+"), option + ' ' + size);
    }
    const CommandInfo* command = commandOf(words);
    const bool playsOneRun =
        words.contains("--seed") || line.contains(QRegularExpression("\\.(png|svg)"));
    if (command == nullptr || playsOneRun) {
        return line;
    }
    for (const auto& [option, size] : smallSizes.asKeyValueRange()) {
        const bool startsBots = option == "--confirm-seeds" && !words.contains("--confirm");
        if (takes(*command, option) && !words.contains(option) && !startsBots) {
            line += ' ' + option + ' ' + size;
        }
    }
    if (takes(*command, "--seeds") && playsTheFullRules(words)) {
        line.remove(QRegularExpression(" --set sim.maxMinutes=\\d+"));
        line += " --set sim.maxMinutes=2";
    }
    line.replace("--matchups all", "--matchups wolf,boar,owl");
    if (takes(*command, "--entries") && !words.contains("--external")) {
        line += " --entries wolf,boar,bat";
    }
    if (command->name == "verify") {
        line += ' ' + quickFigures.value(valueOf(words, "--model"), quickFigures["siege"]);
    }
    return line;
}

bool isExcused(const QString& command)
{
    return std::ranges::any_of(notRun.keys(),
                               [&](const QString& words) { return command.contains(words); });
}

/// What went wrong with one command of a page, or nothing.
QString faultOfRunning(const QString& command, const ReaderFolder& folder)
{
    const QString line = lightened(command);
    const QStringList words = QProcess::splitCommand(line);
    const ReaderFolder::Ending ending = folder.run(line);
    const bool missedGoal = ending.code == Missed && judgesGoals.contains(words.value(1));
    if (ending.code != Done && !missedGoal) {
        return QString("%1 ended with %2: %3").arg(line).arg(ending.code).arg(ending.errors);
    }
    for (const char* option : {"--out", "--junit", "--report", "--resume"}) {
        const QString file = valueOf(words, option);
        const QString fault = file.isEmpty() ? QString() : folder.faultOf(file);
        if (!fault.isEmpty()) {
            return QString("%1: %2 %3").arg(line, file, fault);
        }
    }
    return {};
}

/// Whether it is a knob's id or the start of some, such as `levels.hp` or `director.*`.
bool namesKnobs(QString name)
{
    name.remove(QRegularExpression("\\.\\*$"));
    const std::string id = name.toStdString();
    return std::ranges::any_of(covenRushKnobs()->knobs(), [&](const Knob& knob) {
        return knob.id == id || knob.id.starts_with(id + '.');
    });
}

QString withoutSpace(const QString& code)
{
    return code.simplified().remove(' ');
}

} // namespace

#define VERIFY_NONE(faults) QVERIFY2((faults).isEmpty(), qPrintable("\n" + (faults).join('\n')))

/// Holds README.md and the pages in docs to the program and the source.
class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandsRun_data()
    {
        QTest::addColumn<QString>("path");
        for (const WrittenPage& page : manualPages()) {
            if (!page.commands().isEmpty()) {
                QTest::newRow(qPrintable(page.path)) << page.path;
            }
        }
    }

    void theCommandsRun()
    {
        QFETCH(const QString, path);
        const WrittenPage& page = *findManualPage(path);
        const ReaderFolder folder(page);
        QStringList faults;
        for (const QString& command : page.commands()) {
            if (!isExcused(command)) {
                faults << faultOfRunning(command, folder);
            }
        }
        faults.removeAll(QString());
        VERIFY_NONE(faults);
    }

    void noCommandIsPassedOver()
    {
        const QRegularExpression typed("^ *soundcheck [a-z-]", QRegularExpression::MultilineOption);
        QStringList all;
        for (const WrittenPage& page : manualPages()) {
            const QString markdown = QString::fromUtf8(bytesOfFile(inRepository(page.path)));
            QVERIFY2(page.commands().size() >= markdown.count(typed), qPrintable(page.path));
            all << page.commands();
        }
        for (const QString& words : notRun.keys()) {
            QVERIFY2(all.filter(words).size() == 1, qPrintable(words));
        }
    }

    void aBadCommandOrFileIsCaught()
    {
        const ReaderFolder folder(WrittenPage{});
        QCOMPARE(faultOfRunning("soundcheck run --out runs.json", folder), "");
        QVERIFY(faultOfRunning("soundcheck run --sets a=1", folder).contains("ended with 2"));
        QVERIFY(faultOfRunning("true --out a.pdf", folder).contains("not written"));
        QVERIFY(faultOfRunning("echo --out a.pdf > a.pdf", folder).contains("not whole"));
    }

    void linksResolve()
    {
        QStringList faults;
        for (const WrittenPage& page : manualPages()) {
            for (const QString& link : page.links) {
                const QString target = page.resolve(link);
                const WrittenPage* other = findManualPage(target);
                const QString anchor = link.section('#', 1);
                // The Help window has only the pages in docs.
                const bool reachable = page.path == "README.md"
                                           ? QFile::exists(inRepository(target))
                                           : other != nullptr && target.startsWith("docs/");
                const bool anchored =
                    anchor.isEmpty() || (other != nullptr && other->anchors.contains(anchor));
                if (!link.startsWith("https://") && !(reachable && anchored)) {
                    faults << page.path + ": " + link;
                }
            }
        }
        VERIFY_NONE(faults);
    }

    void thePicturesAreThoseShown()
    {
        QStringList shown;
        for (const WrittenPage& page : manualPages()) {
            for (const QString& picture : page.pictures) {
                shown << page.resolve(picture);
            }
        }
        shown.removeDuplicates();
        shown.sort();
        QStringList kept;
        for (const QFileInfo& file : QDir(inRepository("docs/images")).entryInfoList(QDir::Files)) {
            QVERIFY2(!QImage(file.filePath()).isNull(), qPrintable(file.fileName()));
            kept << "docs/images/" + file.fileName();
        }
        QCOMPARE(shown, kept);
    }

    /// The Help window would show the tags.
    void noPageHasHtml()
    {
        const QRegularExpression tag(
            "</?(a|b|br|details|div|img|kbd|p|span|sub|sup|table)\\b[^>]*>");
        QStringList withHtml;
        for (const WrittenPage& page : manualPages()) {
            if (QString::fromUtf8(bytesOfFile(inRepository(page.path))).contains(tag)) {
                withHtml << page.path;
            }
        }
        VERIFY_NONE(withHtml);
    }

    void everyPageIsInTheContents()
    {
        const WrittenPage& contents = *findManualPage("docs/README.md");
        QStringList missing;
        for (const WrittenPage& page : manualPages()) {
            const QString name = QFileInfo(page.path).fileName();
            if (name != "README.md" && !contents.links.contains(name)) {
                missing << name;
            }
        }
        VERIFY_NONE(missing);
    }

    void theKnobReferenceIsCurrent()
    {
        const ReaderFolder folder(WrittenPage{});
        QCOMPARE(folder.run("soundcheck knobs --out knobs.md").code, 0);
        QVERIFY2(bytesOfFile(folder.path("knobs.md")) == bytesOfFile(inRepository("docs/knobs.md")),
                 "Run: soundcheck knobs --out docs/knobs.md");
    }

    void theCommandsAndOptionsAreThoseOfTheHelp()
    {
        QStringList real{"--help", "--version", "soundcheck"};
        for (const CommandInfo& command : testProgram().commands().commands) {
            real << QString::fromStdString(command.name);
            for (const OptionInfo& option : command.options) {
                real << QString::fromStdString(option.name);
            }
        }
        real.removeDuplicates();
        QStringList described;
        for (const QString& code : findManualPage("docs/commands.md")->inlineCode) {
            described << code.section(' ', 0, 0);
        }

        QStringList faults;
        for (const QString& name : real) {
            if (!described.contains(name)) {
                faults << "docs/commands.md lacks " + name;
            }
        }
        for (const QString& name : described) {
            if (name.startsWith("--") && !real.contains(name)) {
                faults << "No command takes " + name;
            }
        }
        VERIFY_NONE(faults);
    }

    void everyStudyIsListed()
    {
        QStringList missing;
        for (const Study& study : studiesOf(covenRush()).studies) {
            const QString name = QString::fromStdString(study.name);
            if (!findManualPage("docs/studies.md")->inlineCode.contains(name)) {
                missing << name;
            }
        }
        VERIFY_NONE(missing);
    }

    void theKnobsThatAreNamedExist()
    {
        const QRegularExpression dotted(
            "(?<![\\w./~-])[a-z]\\w*(\\.([a-zA-Z]\\w*|\\*))+(?![\\w/])");
        const QRegularExpression fileName(
            "\\.(json|md|h|cpp|py|sh|csv|xlsx|html|pdf|png|svg|deb|exe|com|soundcheck)$");
        QStringList unknown;
        for (const WrittenPage& page : manualPages()) {
            const QString code = page.inlineCode.join(' ');
            for (const QRegularExpressionMatch& match : dotted.globalMatch(code)) {
                const QString name = match.captured();
                if (!name.contains(fileName) && !gameKeys.contains(name) && !namesKnobs(name)) {
                    unknown << page.path + ": " + name;
                }
            }
        }
        VERIFY_NONE(unknown);
    }

    void theSourceFilesThatAreNamedExist()
    {
        const QRegularExpression sourcePath(
            "^(app|model|views|tests|presets|resources|packaging|docs)/[a-z0-9_./-]*(?= |$)");
        QStringList unknown;
        for (const WrittenPage& page : manualPages()) {
            for (const QString& code : page.inlineCode) {
                const QString path = sourcePath.match(code).captured();
                if (!QFile::exists(inRepository(path))) {
                    unknown << page.path + ": " + path;
                }
            }
        }
        VERIFY_NONE(unknown);
    }

    /// Each is from the source file that the page named last.
    void theExcerptsAreTheSource()
    {
        QString file;
        QStringList stale;
        for (const CodeBlock& block : findManualPage("docs/extending.md")->blocks) {
            for (const QString& code : block.introduction) {
                if (code.endsWith(".cpp") || code.endsWith(".h")) {
                    file = code;
                }
            }
            const QString source = withoutSpace(QString::fromUtf8(bytesOfFile(inRepository(file))));
            if (block.language == "cpp" && !source.contains(withoutSpace(block.lines.join(' ')))) {
                stale << file + ": " + block.lines.first();
            }
        }
        QVERIFY(!file.isEmpty());
        VERIFY_NONE(stale);
    }
};

SOUNDCHECK_TEST(ManualTest)
#include "manual_test.moc"
