#pragma once

#include <QMessageBox>

#include <optional>

class QMenu;

// The window's small dialogs and menu items. Users' text is never read as markup in them.
namespace soundcheck {

/// Whatever has been typed into a field is entered before `act` is called.
class Document;
class Game;

QAction* addMenuAction(QMenu* menu, const char* name, const QString& text, const QKeySequence& key,
                       std::function<void()> act);

/// Does not block.
void showProblem(QWidget* parent, const QString& message);

struct Choice {
    QString text;
    QMessageBox::ButtonRole role;
};

/// The role of the button that was chosen. The first is the default.
QMessageBox::ButtonRole ask(QWidget* parent, const QString& question, const QString& detail,
                            const std::vector<Choice>& choices);

std::optional<QString> askForLine(QWidget* parent, const QString& title, const QString& label,
                                  const QString& text);
std::optional<QString> askForNotes(QWidget* parent, const QString& title, const QString& text);

/// These remember the folder. A saved file gets `suffix` if it has none.
QStringList askForFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                              bool several);
QString askForFileToSave(QWidget* parent, const QString& title, const QString& filter,
                         const QString& suggestion, const QString& suffix);

struct ChangedFileRemedies {
    QString costOfReloading; ///< A sentence on what becomes of her own changes.
    std::function<void()> reload;
    std::function<void(const QString& path)> saveTo; ///< Whatever is there.
};

/// For a save that met a file which changed after it was read. Does as she chooses.
void askAboutChangedFile(QWidget* parent, const QString& path, const ChangedFileRemedies& remedies);

/// Shows the action, and lets its key work, only while the document's game can do what it asks.
void offerIf(QAction* action, const Document& document,
             const std::function<bool(const Game&)>& canDo);

} // namespace soundcheck
