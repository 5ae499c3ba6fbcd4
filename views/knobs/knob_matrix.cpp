#include "views/knobs/knob_matrix.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "views/knobs/knob_matrix_model.h"
#include "views/knobs/knob_picker.h"
#include "views/knobs/preset_columns.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace soundcheck {
namespace {

constexpr int narrowestColumn = 84;
constexpr int widestColumn = 220;

} // namespace

KnobMatrix::KnobMatrix(QWidget* parent)
    : QWidget(parent),
      m_model(new KnobMatrixModel(this)),
      m_table(compactTable(this)),
      m_picker(new KnobPicker("Add a knob…", this)),
      m_message(plainLabel({}, this))
{
    setObjectName("knobMatrix");
    m_table->setObjectName("knobMatrixTable");
    m_table->setAccessibleName("Knobs in which the presets differ");
    m_table->setHorizontalHeader(new PresetHeader(m_table));
    m_table->setModel(m_model);
    m_table->setItemDelegate(new KnobDelegate(m_model));
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                             QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_table->verticalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->setSectionsClickable(false);
    m_table->verticalHeader()->setStyleSheet("QHeaderView::section { border: none; }");
    m_table->installEventFilter(this);
    m_table->viewport()->installEventFilter(this);
    m_picker->setFixedWidth(190);
    m_message->setObjectName("knobMatrixMessage");

    auto* copyButton = new QPushButton("Copy", this);
    copyButton->setObjectName("copyKnobs");
    copyButton->setToolTip("Copy the table for a spreadsheet (Ctrl+C)");
    auto* pasteButton = new QPushButton("Paste", this);
    pasteButton->setObjectName("pasteKnobs");
    pasteButton->setToolTip("Paste a spreadsheet's cells (Ctrl+V). A new column adds a preset.");

    auto* foot = new QHBoxLayout;
    foot->setSpacing(12);
    foot->addWidget(m_picker);
    foot->addWidget(m_message, 1);
    foot->addWidget(copyButton);
    foot->addWidget(pasteButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(m_table, 1);
    layout->addLayout(foot);

    connect(copyButton, &QPushButton::clicked, this, &KnobMatrix::copy);
    connect(pasteButton, &QPushButton::clicked, this, &KnobMatrix::paste);
    connect(m_picker, &KnobPicker::picked, this, &KnobMatrix::addRow);
    connect(m_model, &KnobMatrixModel::edited, this, &KnobMatrix::knobEdited);
    connect(m_model, &KnobMatrixModel::problemChanged, this, &KnobMatrix::showMessage);
    const auto showHint = [this] { showMessage({}); };
    connect(m_model, &KnobMatrixModel::headerDataChanged, this, showHint);
    connect(m_model, &KnobMatrixModel::modelReset, this, showHint);
    showMessage({});
}

void KnobMatrix::setModel(const ModelDescription& model, bool anyModel)
{
    if (model.registry == m_model->model().registry && model.id == m_model->model().id &&
        anyModel == m_model->isForAnyModel()) {
        return;
    }
    std::vector<const Knob*> choices;
    for (const Knob& knob : model.registry->knobs()) {
        if (anyModel || knob.isReadBy(model.id)) {
            choices.push_back(&knob);
        }
    }
    m_picker->setChoices(std::move(choices));
    m_model->setModel(model, anyModel);
}

void KnobMatrix::setPresets(const std::vector<Preset>& presets, int baseline)
{
    m_model->setPresets(presets, baseline);
    fitColumns();
}

void KnobMatrix::setScenario(const Scenario& scenario)
{
    m_model->setScenario(scenario);
}

/// A spreadsheet reads the clipboard as it would typing, so in the user's locale.
char KnobMatrix::decimalMark() const
{
    return locale().decimalPoint() == "," ? ',' : '.';
}

void KnobMatrix::copy()
{
    QGuiApplication::clipboard()->setText(QString::fromStdString(copiedCells(
        m_model->presets(), *m_model->model().registry, m_model->rows(), decimalMark())));
    showMessage({});
    m_message->setText(QString::fromStdString(
        "Copied " + counted(m_model->columnCount(), "preset") + ". Paste into any spreadsheet."));
}

void KnobMatrix::paste()
{
    const QModelIndex cell = m_table->currentIndex();
    const std::vector<const Knob*>& rows = m_model->rows();
    try {
        const auto [columns, account] = readPastedCells(
            QGuiApplication::clipboard()->text().toStdString(), *m_model->model().registry,
            {rows.begin() + std::max(0, cell.row()), rows.end()}, decimalMark());
        showMessage({});
        emit pasted(columns, cell.isValid()
                                 ? cell.column()
                                 : std::max(0, m_model->columnCount() - columns.back().offset - 1));
        if (!account.empty()) {
            showMessage(QString::fromStdString(join(account, " ")));
        }
    } catch (const InputError& error) {
        showMessage(QString("Nothing was pasted. ") + capitalised(error.what()).c_str());
    }
}

bool KnobMatrix::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_table->viewport() && event->type() == QEvent::Resize) {
        fitColumns();
    }
    if (watched != m_table) {
        return false;
    }
    if (event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Copy) || key->matches(QKeySequence::Paste)) {
            key->matches(QKeySequence::Copy) ? copy() : paste();
            return true;
        }
    }
    const bool enter = isKey(*event, Qt::Key_Return) || isKey(*event, Qt::Key_Enter);
    if (enter && event->type() == QEvent::KeyPress && m_table->hasFocus()) {
        editCell(m_table->currentIndex());
        return true;
    }
    return claimsSpace(*event);
}

void KnobMatrix::addRow(const Knob* knob)
{
    // The last preset is the likeliest to be the one being worked on.
    const QModelIndex cell = m_model->index(m_model->addRow(*knob), m_model->columnCount() - 1);
    m_table->setFocus();
    m_table->setCurrentIndex(cell);
    m_table->scrollTo(cell);
    editCell(cell);
}

void KnobMatrix::editCell(const QModelIndex& cell)
{
    if (cell.flags().testFlag(Qt::ItemIsEditable)) {
        m_table->edit(cell);
    }
}

void KnobMatrix::showMessage(const QString& problem)
{
    QString hint = "Only the knobs that differ are listed. Double-click a value, or type over it.";
    if (m_model->rowCount() == 0) {
        hint = m_model->columnCount() > 1
                   ? "The presets agree on every knob. Add one to edit it here."
                   : "Add a preset to see the knobs in which it differs.";
    }
    m_message->setText(problem.isEmpty() ? hint : problem);
    setTone(m_message, problem.isEmpty() ? "muted" : "warning");
}

/// The columns share the width, so that eight fit and two do not drift apart.
void KnobMatrix::fitColumns()
{
    const int share = m_table->viewport()->width() / std::max(1, m_model->columnCount());
    const int width = std::clamp(share, narrowestColumn, widestColumn);
    if (width != m_table->horizontalHeader()->defaultSectionSize()) {
        m_table->horizontalHeader()->setDefaultSectionSize(width);
    }
}

} // namespace soundcheck
