#include "tests/app/manual/reader_folder.h"

#include "model/files/workspace/workspace_file.h"
#include "model/games/coven_rush/rules/arena_setup.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/sample_logs.h"
#include "tests/support/test_games.h"

#include <QDir>
#include <QImage>
#include <QJsonDocument>
#include <QMap>
#include <QProcess>
#include <QXmlStreamReader>

namespace soundcheck {
namespace {

constexpr int patienceMs = 600'000;

bool isXml(const QByteArray& bytes)
{
    QXmlStreamReader reader(bytes);
    while (!reader.atEnd()) {
        reader.readNext();
    }
    return !reader.hasError();
}

bool isWhole(const QString& extension, const QByteArray& bytes)
{
    const QMap<QString, bool (*)(const QByteArray&)> checks{
        {"json", [](const QByteArray& json) { return !QJsonDocument::fromJson(json).isEmpty(); }},
        {"html", [](const QByteArray& html) { return html.trimmed().endsWith("</html>"); }},
        {"pdf",
         [](const QByteArray& pdf) {
             return pdf.startsWith("%PDF") && pdf.trimmed().endsWith("%%EOF");
         }},
        {"md", [](const QByteArray& text) { return text.startsWith('#') && text.contains('|'); }},
        {"csv", [](const QByteArray& csv) { return csv.count('\n') > 1 && csv.contains(','); }},
        {"xlsx", [](const QByteArray& zip) { return zip.contains("xl/workbook.xml"); }},
        {"png", [](const QByteArray& png) { return !QImage::fromData(png).isNull(); }},
        {"svg", isXml},
        {"xml", isXml},
    };
    // Parts and resume files are checked by the commands that read them.
    return checks.contains(extension) ? checks[extension](bytes) : !bytes.isEmpty();
}

} // namespace

ReaderFolder::ReaderFolder(const WrittenPage& page)
{
    QDir(m_root.path()).mkpath("work/docs");
    QFile::link(inRepository("packaging"), path("packaging"));
    writeShownFiles(page);
    writeLogs();
    writeWorkspace();
    makeRepository();
}

ReaderFolder::Ending ReaderFolder::run(const QString& command) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "SOUNDCHECK"}) {
        environment.remove(name);
    }
    environment.insert("HOME", m_root.path());
    environment.insert("PATH", QFileInfo(SOUNDCHECK_PROGRAM).path() + QDir::listSeparator() +
                                   environment.value("PATH"));
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(path("."));
    shell.setStandardOutputFile(QProcess::nullDevice());
    shell.start("bash", {"-o", "pipefail", "-c", command});
    const bool ended =
        shell.waitForFinished(patienceMs) && shell.exitStatus() == QProcess::NormalExit;
    return {ended ? shell.exitCode() : -1, QString::fromUtf8(shell.readAllStandardError())};
}

QString ReaderFolder::path(const QString& name) const
{
    return m_root.filePath("work/" + name);
}

QString ReaderFolder::faultOf(const QString& name) const
{
    const QFileInfo file(path(name));
    if (!file.exists()) {
        return "was not written";
    }
    if (file.isDir()) {
        // The only folder that a command writes into is the game's.
        return m_game.git({"status", "--short"}).empty() ? "was not changed" : "";
    }
    if (file.suffix() == "soundcheck") {
        return QString::fromStdString(
            errorOf([&] { loadWorkspace(file.filePath().toStdString(), testGames()); }));
    }
    return isWhole(file.suffix(), bytesOfFile(file.filePath())) ? "" : "is not whole";
}

void ReaderFolder::write(const QString& name, const std::string& text) const
{
    putFile(path(name).toStdString(), text);
}

/// A block is a file if the paragraph before it names one of its kind.
void ReaderFolder::writeShownFiles(const WrittenPage& page) const
{
    const QMap<QString, QString> extensions{{"json", "json"}, {"python", "py"}, {"text", "csv"}};
    for (const CodeBlock& block : page.blocks) {
        for (const QString& name : block.introduction) {
            const QFileInfo file(name);
            if (extensions.contains(block.language) && !file.baseName().isEmpty() &&
                file.fileName() == name && file.suffix() == extensions[block.language]) {
                write(name, block.lines.join('\n').toStdString() + '\n');
            }
        }
    }
}

void ReaderFolder::writeLogs() const
{
    const auto runAt = [](const std::string& hour) {
        return SampleRun{.started = "2026-10-05T" + hour + ":00:00.000Z"}.json();
    };
    write("monday.json", "[" + runAt("10") + "," + runAt("11") + "," + runAt("12") + "]");
    write("witch-playtest-1.json", "[" + runAt("13") + "]");
    write("witch-playtest-2.json", "[" + runAt("14") + "]");
}

void ReaderFolder::writeWorkspace() const
{
    Workspace workspace{
        {.presets = {{.name = "current"}}, .scenario = {"siege"}, .game = &covenRush()}};
    workspace.setup.starts = {startOf(
        {.name = "Two boars", .party = {{"wolf", Adult, 3}}, .enemies = {{"boar", Adult, 2}}})};
    saveWorkspace(workspace, path("balance.soundcheck").toStdString());
}

void ReaderFolder::makeRepository()
{
    m_game.commit("Start");
    m_game.edit("config/tuning.json", "\"interval\": 280", "\"interval\": 300");
    m_game.commit("Slow the waves");
    QFile::link(QString::fromStdString(m_game.path()), m_root.filePath("game"));
}

} // namespace soundcheck
