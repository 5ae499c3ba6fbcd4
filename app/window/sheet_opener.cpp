#include "app/window/sheet_opener.h"

#include "app/session/file_edits.h"
#include "app/window/dialogs/prompts.h"
#include "model/base/limits.h"
#include "model/base/lists.h"
#include "model/report/text/plain_text.h"

#include <QFileInfo>
#include <QInputDialog>

#include <fmt/format.h>

namespace soundcheck {
namespace {

struct ReadSheet {
    std::vector<Preset> presets;
    std::vector<std::string> account;
    std::vector<std::string> worksheets; ///< To choose from, in place of the others.
};

ReadSheet readPresets(const std::string& name, const Game& game)
{
    ReadSheet sheet;
    try {
        sheet.presets = loadSheet(name, game, [&](const std::string&, const std::string& line) {
            sheet.account.push_back(line);
        });
    } catch (const SeveralWorksheets& several) {
        sheet.worksheets = several.names;
    }
    return sheet;
}

void chooseWorksheet(const QString& path, const ReadSheet& sheet, Session& session, QWidget* window)
{
    QStringList names;
    std::ranges::transform(sheet.worksheets, std::back_inserter(names), &QString::fromStdString);
    auto* dialog = new QInputDialog(window);
    dialog->setObjectName("worksheetChoice");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QFileInfo(path).fileName());
    dialog->setLabelText(QObject::tr("Several worksheets have knobs. Open this one:"));
    dialog->setComboBoxItems(names);
    QObject::connect(dialog, &QInputDialog::textValueSelected, window,
                     [path, &session, window](const QString& chosen) {
                         openSheet(path + ':' + chosen, session, window);
                     });
    dialog->open();
}

/// It does not block the window, since nothing has to be decided.
void showAccount(const QString& name, const std::vector<std::string>& account, QWidget* window)
{
    const std::string lead = fmt::format("Not all of {} was read as it stands.",
                                         QFileInfo(name).fileName().toStdString());
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, "Soundcheck",
                        QString::fromStdString(printable(lead + "\n\n" + join(account, "\n"))),
                        QMessageBox::Ok, window);
    box->setObjectName("sheetAccount");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setModal(false);
    box->show();
}

void addPresets(const QString& name, ReadSheet sheet, Document& document, QWidget* window)
{
    const bool replace = !hasRoomFor(document.setup(), sheet.presets);
    if (replace &&
        ask(window, QObject::tr("Replace the window's presets with the sheet's?"),
            QObject::tr("The window compares up to %1, so there is no room for both. Undo brings "
                        "yours back.")
                .arg(limits::presetsInWindow),
            {{QObject::tr("Replace"), QMessageBox::AcceptRole},
             {QObject::tr("Cancel"), QMessageBox::RejectRole}}) != QMessageBox::AcceptRole) {
        return;
    }
    std::vector<std::string> leftOut;
    if (!document.edit(QObject::tr("Open a sheet"),
                       [&](Setup& setup) { leftOut = addSheet(setup, sheet.presets, replace); })) {
        return;
    }
    if (!leftOut.empty()) {
        constexpr std::size_t mostNamed = 12;
        std::ranges::transform(leftOut, leftOut.begin(), inQuotes);
        sheet.account.push_back(fmt::format(
            "The window compares up to {} presets, so it left out {}. \"soundcheck compare\" takes "
            "them all.",
            limits::presetsInWindow, listInWords(cutShort(leftOut, mostNamed, "other"))));
    }
    if (!sheet.account.empty()) {
        showAccount(name, sheet.account, window);
    }
}

} // namespace

void openSheet(const QString& name, Session& session, QWidget* window)
{
    auto* job = new Job(session.board, QObject::tr("Reading a sheet"), window);
    QObject::connect(job, &Job::failed, window,
                     [window](const QString& text) { showProblem(window, text); });
    QObject::connect(job, &Job::failed, job, &QObject::deleteLater);
    QObject::connect(job, &Job::stopped, job, &QObject::deleteLater);
    job->start([name, &game = session.document.game()](
                   const JobLink&) { return readPresets(name.toStdString(), game); },
               [job, name, &session, window](ReadSheet sheet) {
                   if (sheet.worksheets.empty()) {
                       addPresets(name, std::move(sheet), session.document, window);
                   } else {
                       chooseWorksheet(name, sheet, session, window);
                   }
                   job->deleteLater();
               });
}

} // namespace soundcheck
