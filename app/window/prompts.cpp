#include "app/window/prompts.h"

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

QStringList chosenIn(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QSettings().setValue(folderKey, QFileInfo(dialog.selectedFiles().front()).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QAction* addMenuAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& key,
                       std::function<void()> act)
{
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    QObject::connect(action, &QAction::triggered, menu, std::move(act));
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
    return chosenIn(dialog);
}

QString askForFileToSave(QWidget* parent, const QString& title, const QString& filter,
                         const QString& suggestion, const QString& suffix)
{
    QFileDialog dialog(parent, title, QSettings().value(folderKey).toString(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(suggestion);
    return chosenIn(dialog).value(0);
}

} // namespace soundcheck
