#pragma once

#include "model/lab/decisions/scorecard.h"

#include <QAbstractTableModel>

namespace soundcheck {

class KnobMatrixModel;

/// The scorecard as a table: a column of labels and one for each preset, and rows for the decision,
/// the goals, the measures and the knobs that differ.
class ScorecardModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// What a row holds. `index` is among the card's rows, or the knobs'.
    struct Line {
        enum class Kind { Decision, Goals, Measures, Knobs, Score, Knob };

        Kind kind = Kind::Decision;
        int index = 0;

        bool operator==(const Line&) const = default;
    };

    explicit ScorecardModel(QObject* parent = nullptr);

    /// It is given the presets, with the baseline first, and reports the edits of knobs.
    KnobMatrixModel* knobs() const { return m_knobs; }
    /// Figures are matched to the presets by id, so a stale card may stand in. It is then dimmed.
    void setCard(std::shared_ptr<const Scorecard> card, bool isStale);
    const Scorecard* card() const { return m_card.get(); }
    void setDecisions(Decisions decisions);
    /// Puts the candidates in order of one of the card's rows, the best first, or back as they
    /// were.
    void sortBy(std::optional<int> row);
    std::optional<int> sortedRow() const { return m_sortedRow; }

    Line lineAt(int row) const { return m_lines.at(row); }
    int rowOf(Line line) const;
    /// Null for the column of labels.
    const Preset* presetAt(int column) const;
    /// Null unless the cell has a figure.
    const Score* scoreAt(const QModelIndex& index) const;
    QModelIndex knobCell(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void arrange();
    std::optional<int> placeOnCard(const Preset& preset) const;
    QVariant labelData(Line line, int role) const;
    QVariant decisionData(int column, int role) const;
    QVariant scoreData(const QModelIndex& index, int role) const;
    QVariant knobData(const QModelIndex& index, int role) const;

    KnobMatrixModel* m_knobs;
    std::shared_ptr<const Scorecard> m_card;
    std::string m_usualModel;
    bool m_isStale = false;
    Decisions m_decisions;
    std::optional<int> m_sortedRow;
    std::vector<Line> m_lines;
    std::vector<int> m_order; ///< The presets' places, by column.
};

} // namespace soundcheck
