#include "views/scorecard/scorecard_model.h"

#include "model/lab/decisions/scorecard_text.h"
#include "model/report/scorecard_report.h"
#include "model/report/text/plain_text.h"
#include "views/knobs/knob_matrix_model.h"
#include "views/parts/small_parts.h"
#include "views/parts/table_model.h"
#include "views/theme/theme.h"

#include <numeric>

namespace soundcheck {
namespace {

using LineKind = ScorecardModel::Line::Kind;

} // namespace

ScorecardModel::ScorecardModel(QObject* parent)
    : QAbstractTableModel(parent),
      m_knobs(new KnobMatrixModel(this))
{
    connect(m_knobs, &KnobMatrixModel::modelReset, this, &ScorecardModel::arrange);
    connect(m_knobs, &KnobMatrixModel::rowsInserted, this, &ScorecardModel::arrange);
    connect(m_knobs, &KnobMatrixModel::rowsRemoved, this, &ScorecardModel::arrange);
    connect(m_knobs, &KnobMatrixModel::headerDataChanged, this, &ScorecardModel::arrange);
    arrange();
}

void ScorecardModel::setCard(std::shared_ptr<const Scorecard> card, bool isStale)
{
    if (!card || !m_card || card->rows.size() != m_card->rows.size()) {
        m_sortedRow.reset();
    }
    m_card = std::move(card);
    m_usualModel = m_card ? usualModelOf(*m_card) : "";
    m_isStale = isStale;
    arrange();
}

void ScorecardModel::setDecisions(Decisions decisions)
{
    m_decisions = std::move(decisions);
    arrange();
}

void ScorecardModel::sortBy(std::optional<int> row)
{
    m_sortedRow = row;
    arrange();
}

/// While the rows and the columns stay as they are, so does an open editor.
void ScorecardModel::arrange()
{
    std::vector<Line> lines{{LineKind::Decision}, {LineKind::Goals}};
    const int goals = m_card ? m_card->goalCount : 0;
    for (int row = 0; m_card && row < std::ssize(m_card->rows); ++row) {
        lines.push_back({LineKind::Score, row});
    }
    lines.insert(lines.begin() + 2 + goals, {LineKind::Measures});
    lines.push_back({LineKind::Knobs});
    for (int row = 0; row < m_knobs->rowCount(); ++row) {
        lines.push_back({LineKind::Knob, row});
    }

    std::vector<int> order(m_knobs->presets().size());
    std::iota(order.begin(), order.end(), 0);
    if (m_sortedRow && !order.empty()) {
        std::ranges::stable_sort(
            order.begin() + 1, order.end(), std::greater(), [this](int preset) {
                const std::optional<int> place = placeOnCard(m_knobs->presets()[preset]);
                return std::fmax(place ? m_card->rows[*m_sortedRow].scores[*place].merit : missing,
                                 -HUGE_VAL);
            });
    }

    if (order != m_order || lines != m_lines) {
        beginResetModel();
        m_lines = std::move(lines);
        m_order = std::move(order);
        endResetModel();
    } else {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        // The labels are among these, so the view repaints, and leaves any editor's text alone.
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::ToolTipRole});
    }
}

int ScorecardModel::rowOf(Line line) const
{
    return static_cast<int>(std::ranges::find(m_lines, line) - m_lines.begin());
}

const Preset* ScorecardModel::presetAt(int column) const
{
    return column > 0 && column < columnCount() ? &m_knobs->presets()[m_order[column - 1]]
                                                : nullptr;
}

std::optional<int> ScorecardModel::placeOnCard(const Preset& preset) const
{
    const auto found = std::ranges::find(m_card->presets, preset.id, &Preset::id);
    return found == m_card->presets.end() ? std::nullopt
                                          : std::optional<int>(found - m_card->presets.begin());
}

const Score* ScorecardModel::scoreAt(const QModelIndex& index) const
{
    const Preset* preset = presetAt(index.column());
    if (preset == nullptr || lineAt(index.row()).kind != LineKind::Score) {
        return nullptr;
    }
    const std::optional<int> place = placeOnCard(*preset);
    return place ? &m_card->rows[lineAt(index.row()).index].scores[*place] : nullptr;
}

QModelIndex ScorecardModel::knobCell(const QModelIndex& index) const
{
    return index.column() > 0 && lineAt(index.row()).kind == LineKind::Knob
               ? m_knobs->index(lineAt(index.row()).index, m_order[index.column() - 1])
               : QModelIndex();
}

int ScorecardModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_lines.size());
}

int ScorecardModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size()) + 1;
}

QVariant ScorecardModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Line line = lineAt(index.row());
    if (index.column() == 0) {
        return labelData(line, role);
    }
    switch (line.kind) {
    case LineKind::Decision:
        return decisionData(index.column(), role);
    case LineKind::Score:
        return scoreData(index, role);
    case LineKind::Knob:
        return knobData(index, role);
    default:
        return {};
    }
}

QVariant ScorecardModel::labelData(Line line, int role) const
{
    if (line.kind == LineKind::Knob) {
        return m_knobs->headerData(line.index, Qt::Vertical, role);
    }
    if (line.kind == LineKind::Score) {
        const QString title = QString::fromStdString(oneLine(m_card->rows[line.index].title()));
        if (role == Qt::ToolTipRole) {
            return plainToolTip(title + "\n" + tr("Click to sort by it. Right-click for more."));
        }
        return role == Qt::DisplayRole ? (m_sortedRow == line.index ? "→ " : "") + title
                                       : QVariant();
    }
    const std::array headings{tr("Decision"), tr("Goals  + add"), tr("Measures  + add"),
                              tr("What changed  + add")};
    return role == Qt::DisplayRole ? headings.at(static_cast<std::size_t>(line.kind))
                                   : tonedData(Tone::Heading, role);
}

QVariant ScorecardModel::decisionData(int column, int role) const
{
    const Decision decision = decisionOn(m_decisions, *presetAt(column));
    const Standing standing = decision.standing;
    if (role == Qt::DisplayRole) {
        const bool isBaseline = column == 1 && standing == Standing::Open;
        const bool isEdited =
            standing != Standing::Open && decision.knobs != presetAt(column)->knobs;
        return (isBaseline ? tr("baseline") : QString::fromUtf8(nameOf(standing))) +
               (isEdited ? tr(", then edited ▾") : " ▾");
    }
    return tonedData(standing == Standing::Chosen ? Tone::Changed : Tone::Doubtful, role);
}

QVariant ScorecardModel::scoreData(const QModelIndex& index, int role) const
{
    const Score* score = scoreAt(index);
    if (score == nullptr) {
        return role == Qt::DisplayRole ? "…" : QVariant();
    }
    if (role == Qt::DisplayRole) {
        return QString::fromStdString(scoreText(m_card->rows[lineAt(index.row()).index],
                                                *placeOnCard(*presetAt(index.column())),
                                                m_usualModel));
    }
    if (role == Qt::ToolTipRole) {
        return plainToolTip(QString::fromStdString(scoreStory(*score)));
    }
    return tonedData(m_isStale ? Tone::Doubtful : toneOf(score->grade), role);
}

QVariant ScorecardModel::knobData(const QModelIndex& index, int role) const
{
    const QModelIndex cell = knobCell(index);
    if (cell.isValid() && (role == Qt::BackgroundRole || role == Qt::ForegroundRole)) {
        const bool differs = m_knobs->valueAt(cell) != m_knobs->valueAt(cell.siblingAtColumn(0));
        return tonedData(differs ? Tone::Changed : Tone::Doubtful, role);
    }
    return cell.data(role);
}

QVariant ScorecardModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || presetAt(section) == nullptr) {
        return {};
    }
    return role == Qt::DisplayRole ? QString::fromStdString(presetAt(section)->name)
                                   : m_knobs->headerData(m_order[section - 1], orientation, role);
}

Qt::ItemFlags ScorecardModel::flags(const QModelIndex& index) const
{
    return knobCell(index).isValid() ? knobCell(index).flags() : QAbstractTableModel::flags(index);
}

bool ScorecardModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    return m_knobs->setData(knobCell(index), value, role);
}

} // namespace soundcheck
