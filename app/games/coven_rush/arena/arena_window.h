#pragma once

#include "app/games/coven_rush/arena/arena_runs.h"
#include "app/session/session.h"
#include "model/lab/watching/seed_picks.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QSpinBox;
class QTabWidget;

namespace soundcheck {

class FightsPane;
class MatchupPane;
class PresetChoice;
class RunViewer;
class SavedArenas;
class SetupEditor;
class VerdictBanner;

/// Sets a fight up, shows it under two presets, and judges it over many seeds. It follows the
/// document's edits while it is showing.
class ArenaWindow : public QDialog {
    Q_OBJECT

public:
    /// The session must outlive it.
    explicit ArenaWindow(Session& session, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeSidePanel();
    QWidget* makeFightPage();
    QLayout* makeStatusRow();
    void connectInputs();
    void connectResults();

    arena::FightRequest request() const;
    /// Asks for whatever the tab that is showing needs.
    void refresh();
    void followDocument();
    void refuse(const QString& reason);
    void showFights();
    void showRuns(const std::vector<ShownRun>& runs);
    void showActivity();
    void watchSeed(Seed seed);
    void watchPick(SeedPick pick);
    void bookmark(double seconds);
    void openReport();

    Session& m_session;
    ArenaRuns m_runs;
    Seed m_seed = nthSeed(0);
    bool m_playsOnArrival = false;
    SavedArenas* m_saved;
    SetupEditor* m_editor;
    PresetChoice* m_first;
    PresetChoice* m_second;
    QSpinBox* m_seeds;
    QTabWidget* m_tabs;
    VerdictBanner* m_banner;
    RunViewer* m_viewer;
    FightsPane* m_fights;
    MatchupPane* m_matchups;
    QLabel* m_remark;
    QLabel* m_activity;
    QPushButton* m_stop;
    QPushButton* m_report;
};

} // namespace soundcheck
