#include "app/window/dialogs/prompts.h"

#include "app/session/document.h"
#include "app/window/dialogs/typing.h"
#include "views/parts/save_chooser.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

namespace soundcheck {
namespace {

constexpr const char* folderKey = "lastFolder";
constexpr int promptWidth = 460;

std::optional<QString> askForText(QInputDialog& dialog, const QString& title, const QString& label,
                                  const QString& text)
{
    dialog.setWindowTitle(title);
    dialog.setLabelText(label);
    dialog.setTextValue(text);
    if (auto* notes = dialog.findChild<QPlainTextEdit*>()) {
        notes->setAccessibleName(title);
        notes->setTabChangesFocus(true);
        notes->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    }
    dialog.resize(promptWidth, dialog.sizeHint().height());
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.textValue()) : std::nullopt;
}

void rememberFolderOf(const QString& path)
{
    if (!path.isEmpty()) {
        QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
    }
}

/// "day 2.soundcheck" for "day.soundcheck".
QString freePathBeside(const QFileInfo& file)
{
    const QString suffix = file.suffix().isEmpty() ? "" : '.' + file.suffix();
    QString path = file.filePath();
    for (int number = 2; number == 2 || QFileInfo::exists(path); ++number) {
        path =
            file.dir().filePath(file.completeBaseName() + ' ' + QString::number(number) + suffix);
    }
    return path;
}

} // namespace

QAction* addMenuAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& key,
                       std::function<void()> act)
{
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    QObject::connect(action, &QAction::triggered, menu, [act = std::move(act)] {
        finishTyping();
        act();
    });
    return action;
}

void showProblem(QWidget* parent, const QString& message)
{
    auto* box =
        new QMessageBox(QMessageBox::Warning, "Soundcheck", message, QMessageBox::Ok, parent);
    box->setObjectName("problem");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QMessageBox::ButtonRole ask(QWidget* parent, const QString& question, const QString& detail,
                            const std::vector<Choice>& choices)
{
    QMessageBox box(QMessageBox::NoIcon, "Soundcheck", question + "\n\n" + detail,
                    QMessageBox::NoButton, parent);
    box.setObjectName("question");
    box.setTextFormat(Qt::PlainText);
    for (const Choice& choice : choices) {
        QPushButton* button = box.addButton(choice.text, choice.role);
        if (box.defaultButton() == nullptr) {
            box.setDefaultButton(button);
        }
    }
    box.exec();
    return box.clickedButton() != nullptr ? box.buttonRole(box.clickedButton())
                                          : QMessageBox::RejectRole;
}

std::optional<QString> askForLine(QWidget* parent, const QString& title, const QString& label,
                                  const QString& text)
{
    QInputDialog dialog(parent);
    return askForText(dialog, title, label, text);
}

std::optional<QString> askForNotes(QWidget* parent, const QString& title, const QString& text)
{
    QInputDialog dialog(parent);
    dialog.setOption(QInputDialog::UsePlainTextEditForTextInput);
    return askForText(dialog, title, QObject::tr("These go into reports."), text);
}

QStringList askForFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                              bool several)
{
    QFileDialog dialog(parent, title, QSettings().value(folderKey).toString(), filter);
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    QStringList paths = dialog.exec() == QDialog::Accepted ? dialog.selectedFiles() : QStringList();
    rememberFolderOf(paths.value(0));
    return paths;
}

QString askForFileToSave(QWidget* parent, const QString& title, const QString& filter,
                         const QString& suggestion, const QString& suffix)
{
    const QString folder = QSettings().value(folderKey).toString();
    QString path = SaveChooser(parent, title, folder, filter, suggestion, suffix).ask();
    rememberFolderOf(path);
    return path;
}

void askAboutChangedFile(QWidget* parent, const QString& path, const ChangedFileRemedies& remedies)
{
    const QFileInfo file(path);
    const QString other = freePathBeside(file);
    const auto answer =
        ask(parent, QObject::tr("%1 has changed on disk since it was read.").arg(file.fileName()),
            QObject::tr("Keep both saves yours as %1.\nReload takes what the file now holds. "
                        "%2\nOverwrite replaces that with yours.")
                .arg(QFileInfo(other).fileName(), remedies.costOfReloading),
            {{QObject::tr("&Keep both"), QMessageBox::AcceptRole},
             {QObject::tr("&Reload"), QMessageBox::ActionRole},
             {QObject::tr("&Overwrite"), QMessageBox::DestructiveRole},
             {QObject::tr("Cancel"), QMessageBox::RejectRole}});
    if (answer == QMessageBox::AcceptRole) {
        remedies.saveTo(other);
    } else if (answer == QMessageBox::ActionRole) {
        remedies.reload();
    } else if (answer == QMessageBox::DestructiveRole) {
        remedies.saveTo(path);
    }
}

void offerIf(QAction* action, const Document& document,
             const std::function<bool(const Game&)>& canDo)
{
    followGame(document, action,
               [action, canDo](const Game& game) { action->setVisible(canDo(game)); });
}

} // namespace soundcheck
