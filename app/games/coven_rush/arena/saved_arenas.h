#pragma once

#include "app/session/document.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace soundcheck {

/// Chooses among the workspace's set-ups and the examples, and saves or deletes one as an undo
/// step.
class SavedArenas : public QWidget {
    Q_OBJECT

public:
    /// The document must outlive it.
    explicit SavedArenas(Document& document, QWidget* parent = nullptr);

    /// What the editor holds now. Emits nothing.
    void setDraft(ArenaSetup draft);
    /// With the name of the set-up that it is, if it has not been edited since.
    ArenaSetup draft() const;
    void choose(const ArenaSetup& setup);
    /// The workspace's first set-up, or else the first example.
    void chooseFirst();

signals:
    void chosen(const soundcheck::ArenaSetup& setup);

private:
    std::optional<ArenaSetup> findSaved(const std::string& name) const;
    bool isEdited() const;
    void save();
    void remove();
    void followDocument(const Setup& before);
    void showList();

    Document& m_document;
    ArenaSetup m_origin; ///< What was last chosen or saved.
    ArenaSetup m_draft;  ///< It bears the origin's name.
    std::vector<ArenaSetup> m_listed;
    QComboBox* m_list;
    QPushButton* m_save;
    QPushButton* m_delete;
};

} // namespace soundcheck
