#pragma once

#include "model/games/coven_rush/rules/arena_setup.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QPushButton;

namespace soundcheck {

class SideEditor;

/// A form for every part of an ArenaSetup but its name. What does not apply is hidden.
class SetupEditor : public QWidget {
    Q_OBJECT

public:
    explicit SetupEditor(QWidget* parent = nullptr);

    /// Emits nothing.
    void setSetup(const ArenaSetup& setup);
    /// It has not been checked.
    ArenaSetup setup() const;

signals:
    void edited();

private:
    void addWitchFields();
    void addGroundFields();
    void addHeading(const QString& text);
    QComboBox* addChoice(const char* id, const QString& label);
    QDoubleSpinBox* addNumber(const char* id, const QString& label, const QString& unit,
                              double least, double most);
    QCheckBox* addTick(const char* id, const QString& label);
    void fillBuffMenu();
    void change();
    void showWhatApplies();

    QFormLayout* m_form;
    SideEditor* m_party;
    SideEditor* m_enemies;
    QCheckBox* m_enraged = nullptr;
    QComboBox* m_movement = nullptr;
    QDoubleSpinBox* m_pace = nullptr;
    QCheckBox* m_invites = nullptr;
    QCheckBox* m_endlessHits = nullptr;
    QCheckBox* m_firstMove = nullptr;
    QPushButton* m_buffButton = nullptr;
    QLabel* m_buffList = nullptr;
    QComboBox* m_layout = nullptr;
    QDoubleSpinBox* m_distance = nullptr;
    QDoubleSpinBox* m_areaRadius = nullptr;
    QDoubleSpinBox* m_timeCap = nullptr;
    std::vector<std::string> m_buffs;
};

} // namespace soundcheck
