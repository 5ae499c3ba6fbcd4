#pragma once

#include "model/lab/watching/seed_picks.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace soundcheck {

/// Which player and seed the maps show. It only asks for a change: its owner says what happened.
class RunPicker : public QWidget {
    Q_OBJECT

public:
    explicit RunPicker(QWidget* parent = nullptr);

    void setPlayers(const std::vector<std::string>& players, const std::string& watched);
    void setSeed(Seed seed, const SeedPlan& plan);
    const std::string& player() const { return m_watched; }
    Seed seed() const { return m_seed; }

    const QList<QAction*>& menuActions() const { return m_menuActions; }

signals:
    void seedRequested(soundcheck::Seed seed);
    void seedPickRequested(soundcheck::SeedPick pick);
    void playerRequested(const std::string& player);

private:
    void addSeedCommands();
    void stepSeed(int step);
    void stepPlayer();
    void takeTypedSeed();
    void showSeed();

    std::vector<std::string> m_players;
    std::string m_watched;
    Seed m_seed = nthSeed(0);
    SeedPlan m_plan;

    QToolButton* m_playerButton;
    QToolButton* m_seedButton;
    QLineEdit* m_seedField;
    QAction* m_nextPlayer = nullptr;
    QList<QAction*> m_menuActions;
};

/// A small, quiet button that opens a menu.
QToolButton* newMenuButton(const QString& id, const QString& accessibleName, QWidget* parent);

} // namespace soundcheck
