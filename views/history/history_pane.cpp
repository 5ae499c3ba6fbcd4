#include "views/history/history_pane.h"

#include "views/history/history_model.h"
#include "views/parts/small_parts.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>

namespace soundcheck {
namespace {

constexpr int widestColumn = 340;
/// The verdict is under the table too, so it is left out rather than cut to less than this.
constexpr int narrowestVerdict = 160;
/// In the order in which they give way, each with the least that it may be cut to.
constexpr std::array<std::pair<int, int>, 3> columnsToCut{
    {{HistoryModel::Basis, 160}, {HistoryModel::PresetName, 130}, {HistoryModel::Change, 150}}};

int widthOfColumn(const QTableView& table, int column)
{
    constexpr int padding = 10;
    constexpr int dot = 22;
    const QAbstractItemModel& model = *table.model();
    const auto widthOf = [&](const QVariant& text) {
        return table.fontMetrics().horizontalAdvance(text.toString());
    };
    int widest = widthOf(model.headerData(column, Qt::Horizontal));
    for (int row = 0; row < model.rowCount(); ++row) {
        widest = std::max(widest, widthOf(model.index(row, column).data()));
    }
    return std::min(widestColumn,
                    widest + padding + (column == HistoryModel::PresetName ? dot : 0));
}

} // namespace

HistoryPane::HistoryPane(QWidget* parent)
    : QWidget(parent),
      m_model(new HistoryModel(this)),
      m_table(compactTable(this)),
      m_hint(plainLabel({}, this))
{
    setObjectName("historyPane");
    setUpTable();
    m_beside = addCommand("Beside today's…", "besideToday", &HistoryPane::comparisonRequested);
    m_restore = addCommand("Restore", "restoreEntry", &HistoryPane::restoreRequested);
    m_makePreset = addCommand("Make a preset", "presetFromEntry", &HistoryPane::presetRequested);
    m_hint->setObjectName("historyHint");
    setTone(m_hint, "muted");

    auto* foot = new QHBoxLayout;
    foot->addWidget(m_hint, 1);
    foot->addWidget(m_beside);
    foot->addWidget(m_restore);
    foot->addWidget(m_makePreset);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(m_table, 1);
    layout->addLayout(foot);
    showState();
}

void HistoryPane::setUpTable()
{
    m_table->setObjectName("historyTable");
    m_table->setAccessibleName("History of edits");
    m_table->setModel(m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->verticalHeader()->hide();
    m_table->horizontalHeader()->setMinimumSectionSize(0);
    m_table->setTextElideMode(Qt::ElideMiddle); // An edit ends with its new value.
    m_table->horizontalHeader()->setStyleSheet("QHeaderView::section { padding-left: 1px; }");
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &HistoryPane::showState);
    connect(m_table, &QTableView::activated, this, [this](const QModelIndex& index) {
        emit restoreRequested(m_model->entryAt(index.row()));
    });
}

/// Each is as wide as its contents if there is room, and the verdict takes what is left.
void HistoryPane::fitColumns()
{
    if (!isVisible()) {
        return;
    }
    int spare = m_table->contentsRect().width() - m_table->verticalScrollBar()->sizeHint().width();
    for (int column = 0; column < HistoryModel::VerdictText; ++column) {
        m_table->setColumnWidth(column, widthOfColumn(*m_table, column));
        spare -= m_table->columnWidth(column);
    }
    m_table->setColumnHidden(HistoryModel::VerdictText, spare < narrowestVerdict);
    m_table->setColumnWidth(HistoryModel::VerdictText, std::max(spare, narrowestVerdict));
    for (const auto& [column, narrowest] : columnsToCut) {
        const int width = m_table->columnWidth(column);
        const int cut = std::clamp(-spare, 0, std::max(0, width - narrowest));
        m_table->setColumnWidth(column, width - cut);
        spare += cut;
    }
}

void HistoryPane::resizeEvent(QResizeEvent* /*event*/)
{
    fitColumns();
}

void HistoryPane::showEvent(QShowEvent* /*event*/)
{
    fitColumns();
}

/// A button, and the same command in the table's context menu.
QPushButton* HistoryPane::addCommand(const QString& text, const char* name,
                                     void (HistoryPane::*signal)(int))
{
    auto* button = new QPushButton(text, this);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, [this, signal] {
        if (const std::optional<int> entry = selectedEntry()) {
            emit(this->*signal)(*entry);
        }
    });
    connect(m_table->addAction(text), &QAction::triggered, button, &QPushButton::click);
    return button;
}

void HistoryPane::setModels(std::vector<ModelDescription> models)
{
    m_model->setModels(std::move(models));
}

void HistoryPane::setEntries(const std::vector<HistoryEntry>& entries)
{
    m_model->setEntries(entries);
    fitColumns();
    showState();
}

Report HistoryPane::besideToday(int entry, const HistoryEntry& today) const
{
    return m_model->besideToday(m_model->entry(entry), today);
}

void HistoryPane::showState()
{
    const std::optional<int> entry = selectedEntry();
    const bool selected = entry.has_value();
    m_beside->setEnabled(selected);
    m_restore->setEnabled(selected);
    m_makePreset->setEnabled(selected);
    for (QAction* action : m_table->actions()) {
        action->setEnabled(selected);
    }
    if (entry) {
        // In full, since the table may have had to shorten it.
        m_hint->setText(QString::fromStdString(m_model->entry(*entry).verdict));
        return;
    }
    m_hint->setText(m_model->rowCount() == 0
                        ? "Move a knob. Each edit is kept here with its result."
                        : "Choose an edit to go back to it, or to keep it as a preset of its own.");
}

std::optional<int> HistoryPane::selectedEntry() const
{
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional(m_model->entryAt(rows.front().row()));
}

} // namespace soundcheck
