#pragma once

#include "app/session/session.h"

class QAction;
class QMenu;

namespace soundcheck {

class PresetBar;

/// New, duplicate, rename, open, save and remove, from the Preset menu and the chips.
class PresetCommands : public QObject {
    Q_OBJECT

public:
    PresetCommands(Session& session, PresetBar* bar, QMenu* menu, QWidget* window);

    void open(const QString& path);

signals:
    void remarked(const QString& text);

private:
    void addCreatingActions(QMenu* menu);
    void addSelectedActions(QMenu* menu);
    void add(const Preset& preset);
    void rename();
    void editNotes();
    void save(bool askWhere);
    /// Whether nothing would be lost that was put there after the preset was read.
    bool mayReplaceOwnFile(const Preset& preset) const;
    /// Whatever is there.
    void write(Preset preset, const QString& path);
    void reload(const Preset& preset);
    void refresh();
    bool isSaved(const Preset& preset);

    Document& m_document;
    PresetBar* m_bar;
    QWidget* m_window;
    QAction* m_pin = nullptr;
    QAction* m_remove = nullptr;
    std::map<std::string, Preset> m_onDisk; ///< By path, as last read or written.
    std::vector<Preset> m_asOpened;         ///< Those that the workspace held when it was opened.
};

} // namespace soundcheck
