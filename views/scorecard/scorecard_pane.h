#pragma once

#include "model/files/workspace/workspace.h"
#include "model/lab/decisions/scorecard.h"
#include "model/report/document/report.h"

#include <QWidget>

class QLabel;
class QMenu;
class QTableView;
class QToolButton;

namespace soundcheck {

class ChartView;
class KnobPicker;
class ScorecardModel;

/// Which candidate? A sentence over the scorecard, beside the trade-off between two of its rows.
/// It changes nothing itself: whoever owns it fills the menus that it asks for.
class ScorecardPane : public QWidget {
    Q_OBJECT

public:
    explicit ScorecardPane(QWidget* parent = nullptr);

    /// `presets` are the setup's, with the baseline first.
    void setSetup(const Setup& setup, const std::vector<Preset>& presets);
    /// `card` may be null. `status` says what is still to come, if anything is.
    void setCard(std::shared_ptr<const Scorecard> card, bool isStale, const QString& status);
    bool isSettled() const { return m_isSettled; }

signals:
    void knobEdited(int presetId, const std::string& id, const soundcheck::KnobValue& value);
    void presetChosen(int presetId);
    void goalWanted(std::optional<int> goal);
    void reportReady(const soundcheck::Report& report);
    // Each gives an empty menu, which opens once it has been filled.
    void presetMenuWanted(QMenu* menu, int presetId);
    void rowMenuWanted(QMenu* menu, int row);
    void newMeasureMenuWanted(QMenu* menu);
    void parkedMenuWanted(QMenu* menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpTable();
    void layOut();
    void fitColumns();
    void press(const QModelIndex& cell);
    void activate(const QModelIndex& cell);
    void offerMenu(const QModelIndex& cell);
    void popUp(const QModelIndex& cell, const std::function<void(QMenu*)>& fill);
    void addKnob(const Knob* knob);
    void showEvidence();
    void fillAxisMenu(QMenu* menu);
    std::optional<std::pair<int, int>> tradeOffRows() const;
    void showTradeOff();

    ScorecardModel* m_model;
    QLabel* m_sentence;
    QTableView* m_table;
    QLabel* m_evidence;
    KnobPicker* m_picker;
    QToolButton* m_parked;
    QToolButton* m_openTradeOff; ///< Stands in for the chart where that has no room.
    QWidget* m_side;
    ChartView* m_tradeOff;
    QLabel* m_unbeaten;
    Decisions m_decisions;
    QString m_basis;
    std::pair<int, int> m_place{-1, -1}; ///< The current cell's row, and its preset's id.
    std::array<std::string, 2> m_axes;   ///< The labels of the rows that were chosen for x and y.
    const Registry* m_registry = nullptr;
    bool m_isSettled = false;
};

} // namespace soundcheck
