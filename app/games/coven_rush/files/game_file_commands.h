#pragma once

#include "app/games/coven_rush/files/linked_files.h"
#include "app/session/session.h"

class QAction;
class QMenu;
class QMimeData;

namespace soundcheck {

/// Import, export and links to the game's own files, and opening spreadsheets.
class GameFileCommands : public QObject {
    Q_OBJECT

public:
    GameFileCommands(Session& session, QMenu* menu, QWidget* window);

    /// Opens the sheets among them, and imports the game's files as one preset. Returns the others.
    QStringList open(const QStringList& paths);
    /// Whether it is text such as `party.interval=240`, which importOverrides() takes.
    static bool holdsOverrides(const QMimeData& data);
    void importOverrides(const QString& text);

signals:
    void remarked(const QString& text);
    /// As LinkedFiles::problemChanged().
    void linkProblemChanged(const QString& problem);

private:
    void addImportActions(QMenu* menu);
    void addExportActions(QMenu* menu);
    void import(const QStringList& sources);
    void refresh();

    Session& m_session;
    QWidget* m_window;
    Job m_import;
    LinkedFiles m_links;
    QAction* m_linked = nullptr;
    QAction* m_readAgain = nullptr;
};

} // namespace soundcheck
