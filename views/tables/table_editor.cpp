#include "views/tables/table_editor.h"

#include "model/base/error.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/tables/entry_table_view.h"
#include "views/tables/scatter_pane.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>

#include <algorithm>

namespace soundcheck {

TableEditor::TableEditor(const QWidgetList& choosers, QWidget* parent)
    : QWidget(parent),
      m_filter(new QLineEdit(this)),
      m_changedOnly(new QCheckBox(tr("C&hanged"), this)),
      m_measure(plainButton({}, "measureColumns", this)),
      m_showScatter(new QCheckBox(tr("&Scatter"), this)),
      m_view(new EntryTableView(this)),
      m_scatter(new ScatterPane(m_view->cells(), this)),
      m_operation(new QComboBox(this)),
      m_amount(new QLineEdit(this)),
      m_message(plainLabel({}, this))
{
    constexpr int messageLines = 2;
    m_message->setObjectName("tableMessage");
    m_message->setMinimumHeight(messageLines * fontMetrics().lineSpacing());
    m_message->setAlignment(Qt::AlignTop);
    auto* splitter = new QSplitter(this);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(8);
    splitter->addWidget(m_view);
    splitter->addWidget(m_scatter);
    splitter->setSizes({3000, 2000});

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeTopRow(choosers));
    layout->addWidget(splitter, 1);
    layout->addLayout(makeToolRow());
    layout->addWidget(m_message);
    chainTabStops(choosers +
                  QWidgetList{m_filter, m_changedOnly, m_measure, m_showScatter, m_view} +
                  m_scatter->tabStops() + m_tools);
    m_view->setFocus();

    connect(m_view, &EntryTableView::edited, this, &TableEditor::edited);
    connect(m_view, &EntryTableView::remarked, this, &TableEditor::showRemark);
    connect(m_view, &EntryTableView::refused, this, &TableEditor::showProblem);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &TableEditor::showCurrentCell);
    connect(&m_view->cells(), &EntryTableModel::columnsChanged, this, [this] {
        m_filter->clear();
        applyFilter();
    });
    connect(m_scatter, &ScatterPane::entryClicked, this, [this](int entry) {
        m_view->goTo(entry, std::max(0, m_view->currentIndex().column()));
    });
}

QLayout* TableEditor::makeTopRow(const QWidgetList& choosers)
{
    m_filter->setObjectName("tableFilter");
    m_filter->setAccessibleName(tr("Filter the rows"));
    m_filter->setPlaceholderText(tr("Filter by names, or by a bound such as speed > 15"));
    m_filter->setClearButtonEnabled(true);
    m_filter->installEventFilter(this);
    m_changedOnly->setObjectName("changedRowsOnly");
    m_changedOnly->setToolTip(tr("List only the rows that differ from the baseline"));
    m_measure->setToolTip(tr("Fill the measured columns for this preset (F5)"));
    m_showScatter->setObjectName("showScatter");
    m_showScatter->setChecked(true);
    connect(m_filter, &QLineEdit::textChanged, this, &TableEditor::applyFilter);
    connect(m_filter, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_changedOnly, &QCheckBox::toggled, this, &TableEditor::applyFilter);
    connect(m_measure, &QPushButton::clicked, this, &TableEditor::measureRequested);
    connect(m_showScatter, &QCheckBox::toggled, m_scatter, &QWidget::setVisible);
    new QShortcut(Qt::Key_F5, this, m_measure, &QPushButton::click);
    new QShortcut(QKeySequence::Find, this, m_filter, [this] {
        m_filter->setFocus();
        m_filter->selectAll();
    });

    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    for (QWidget* chooser : choosers) {
        row->addWidget(chooser);
    }
    row->addWidget(m_filter, 1);
    row->addWidget(m_changedOnly);
    row->addWidget(m_measure);
    row->addWidget(m_showScatter);
    return row;
}

QLayout* TableEditor::makeToolRow()
{
    m_operation->setObjectName("cellOperation");
    m_operation->setAccessibleName(tr("What to do to the selected cells"));
    m_operation->addItems({tr("Set to"), tr("Add"), tr("Change by %")}); // As CellEdit::Kind.
    m_amount->setObjectName("cellAmount");
    m_amount->setAccessibleName(tr("Value or amount"));
    m_amount->setFixedWidth(90);
    m_amount->installEventFilter(this);
    QPushButton* apply = plainButton(tr("&Apply"), "applyToCells", this);
    QPushButton* copy = plainButton(tr("Copy table"), "copyWholeTable", this);
    copy->setToolTip(tr("Copy the listed rows for a spreadsheet, with their names (Ctrl+Shift+C)"));
    QPushButton* paste = plainButton(tr("Paste"), "pasteIntoTable", this);
    paste->setToolTip(tr("Paste a spreadsheet's cells (Ctrl+V)"));
    connect(m_amount, &QLineEdit::returnPressed, this, &TableEditor::applyAmount);
    connect(apply, &QPushButton::clicked, this, &TableEditor::applyAmount);
    connect(copy, &QPushButton::clicked, m_view, &EntryTableView::copyTable);
    connect(paste, &QPushButton::clicked, m_view, &EntryTableView::paste);

    auto* hint = new QLabel(tr("or type 12, +5, -=5 or +10%"), this);
    setTone(hint, "muted");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("Selected cells"), this));
    row->addWidget(m_operation);
    row->addWidget(m_amount);
    row->addWidget(apply);
    row->addWidget(hint, 1);
    row->addWidget(copy);
    row->addWidget(paste);
    m_tools = {m_operation, m_amount, apply, copy, paste};
    return row;
}

bool TableEditor::eventFilter(QObject* watched, QEvent* event)
{
    auto* field = static_cast<QLineEdit*>(watched);
    return yieldsUndo(*field, *event) || clearsOnEscape(*field, *event);
}

void TableEditor::setContents(TableContents contents)
{
    m_view->setContents(std::move(contents));
    showMeasuring();
}

void TableEditor::showMeasuring()
{
    const std::vector<MeasuredColumn>& columns = m_view->cells().contents().measured;
    const bool isMeasuring = std::ranges::any_of(columns, &MeasuredColumn::isMeasuring);
    m_measure->setVisible(!columns.empty());
    m_measure->setEnabled(!columns.empty() && !isMeasuring);
    m_measure->setText(isMeasuring ? tr("Measuring…") : tr("&Measure"));
    QString problem;
    for (const MeasuredColumn& column : columns) {
        if (!column.problem.empty()) {
            problem =
                tr("%1 was not measured. %2").arg(column.title.c_str(), column.problem.c_str());
        }
    }
    if (std::exchange(m_measuringProblem, problem) != problem) {
        problem.isEmpty() ? showCurrentCell() : showProblem(problem);
    }
}

void TableEditor::showKnob(const Knob& knob)
{
    m_filter->clear();
    m_changedOnly->setChecked(false);
    const TableContents& contents = m_view->cells().contents();
    for (int entry = 0; entry < contents.entryCount(); ++entry) {
        for (const auto& [field, each] : contents.table.rows[entry].cells) {
            if (each == &knob) {
                m_view->goTo(entry, contents.firstField() + field);
            }
        }
    }
    m_view->setFocus();
}

void TableEditor::applyFilter()
{
    try {
        m_view->cells().setFilter(m_filter->text(), m_changedOnly->isChecked());
        showCurrentCell();
    } catch (const InputError& error) {
        showProblem(error.what());
    }
}

void TableEditor::applyAmount()
{
    const auto kind = static_cast<CellEdit::Kind>(m_operation->currentIndex());
    const CellEdit typed = CellEdit::typed(m_amount->text());
    // "+10%" is a change wherever it is typed.
    m_view->editSelection(typed.kind == CellEdit::Kind::Percent ? typed
                                                                : CellEdit{kind, m_amount->text()});
    m_amount->setText(m_amount->text()); // So that undo goes to the document.
}

void TableEditor::showCurrentCell()
{
    const EntryTableModel& cells = m_view->cells();
    const QModelIndex cell = m_view->currentIndex();
    m_scatter->highlight(cell.isValid() ? cells.entries()[cell.row()] : -1);
    const bool isFilteredOut = cells.rowCount() == 0 && cells.columnCount() > 0;
    showRemark(isFilteredOut ? tr("No row passes the filter.") : cells.describe(cell));
}

void TableEditor::showRemark(const QString& text)
{
    m_message->setText(text);
    setTone(m_message, "muted");
}

void TableEditor::showProblem(const QString& text)
{
    m_message->setText(text);
    setTone(m_message, "warning");
}

} // namespace soundcheck
