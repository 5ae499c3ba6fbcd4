#pragma once

#include "model/games/coven_rush/rules/arena_setup.h"

#include <QWidget>

class QComboBox;
class QSpinBox;
class QToolButton;
class QVBoxLayout;

namespace soundcheck {

/// The groups of one side of a fight: a count, a level and a species to a row.
class SideEditor : public QWidget {
    Q_OBJECT

public:
    /// Its controls' object names begin with `id`.
    SideEditor(const QString& title, QString id, QWidget* parent = nullptr);

    /// Emits nothing.
    void setSide(const std::vector<ArenaGroup>& side);
    std::vector<ArenaGroup> side() const;
    QWidgetList tabStops() const;

signals:
    void edited();

private:
    struct Row {
        QWidget* frame;
        QSpinBox* count;
        QComboBox* level;
        QComboBox* species;
        QToolButton* remove;
    };

    Row makeRow();
    void addGroup();
    void removeGroup(int index);

    QString m_title;
    QString m_id;
    QToolButton* m_add;
    QVBoxLayout* m_column;
    std::vector<Row> m_rows; ///< The first `m_shown` are in use, and the rest wait hidden.
    std::size_t m_shown = 0;
};

/// The wheel then scrolls past it, until it has the focus.
void ignoreStrayWheel(QWidget* field);

} // namespace soundcheck
