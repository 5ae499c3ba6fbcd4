#include "views/scorecard/scorecard_pane.h"

#include "model/lab/decisions/scorecard_text.h"
#include "model/report/scorecard_report.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/text_renderer.h"
#include "views/charts/chart_view.h"
#include "views/knobs/knob_matrix_model.h"
#include "views/knobs/knob_picker.h"
#include "views/knobs/preset_columns.h"
#include "views/parts/small_parts.h"
#include "views/scorecard/scorecard_model.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QTableView>
#include <QToolButton>

namespace soundcheck {
namespace {

using RowKind = ScorecardModel::Line::Kind;

constexpr int narrowestScore = 100;
constexpr int widestScore = 170;
constexpr int narrowestLabel = 170;
constexpr int widestLabel = 260;
constexpr int rowHeight = 22;

QLabel* smallNote(const char* name)
{
    QLabel* label = plainLabel({}, nullptr);
    label->setObjectName(name);
    label->setFont(smallFont());
    setTone(label, "muted");
    return label;
}

} // namespace

ScorecardPane::ScorecardPane(QWidget* parent)
    : QWidget(parent),
      m_model(new ScorecardModel(this)),
      m_sentence(plainLabel({}, this)),
      m_table(compactTable(this)),
      m_evidence(smallNote("scoreEvidence")),
      m_picker(new KnobPicker(tr("Add a knob…"), this)),
      m_parked(quietButton({}, this)),
      m_openTradeOff(quietButton(tr("Trade-off…"), this)),
      m_side(new QWidget(this)),
      m_tradeOff(new ChartView(m_side)),
      m_unbeaten(smallNote("unbeaten"))
{
    setObjectName("scorecardPane");
    m_sentence->setObjectName("scorecardSentence");
    setTone(m_sentence, "heading");
    m_picker->setObjectName("scorecardKnobPicker");
    m_picker->setFixedWidth(narrowestLabel);
    m_picker->hide();
    m_parked->setObjectName("parkedPresets");
    m_parked->setAccessibleName(tr("Parked presets"));
    m_parked->setPopupMode(QToolButton::InstantPopup);
    m_parked->setMenu(new QMenu(m_parked));
    fillWhenShown(m_parked->menu(), [this](QMenu* menu) { emit parkedMenuWanted(menu); });
    m_tradeOff->setObjectName("tradeOffChart");
    m_tradeOff->leavePresetsOutOfLegend();
    m_tradeOff->offerChoices(tr("Choose the two rows"),
                             [this](QMenu* menu) { fillAxisMenu(menu); });
    setUpTable();
    layOut();

    connect(m_openTradeOff, &QToolButton::clicked, this, [this] {
        emit reportReady(
            {"Trade-off", {m_unbeaten->text().toStdString()}, {{"", {m_tradeOff->chart()}}}});
    });
    connect(m_picker, &KnobPicker::picked, this, &ScorecardPane::addKnob);
    connect(m_model->knobs(), &KnobMatrixModel::edited, this,
            [this](int preset, const std::string& id, const KnobValue& value) {
                emit knobEdited(m_model->knobs()->presets()[preset].id, id, value);
            });
    connect(m_model->knobs(), &KnobMatrixModel::problemChanged, this,
            [this](const QString& problem) {
                showEvidence();
                if (!problem.isEmpty()) {
                    m_evidence->setText(problem);
                    setTone(m_evidence, "warning");
                }
            });
    connect(m_tradeOff, &ChartView::pointClicked, this, [this](int, qint64 preset) {
        if (preset >= 0 && tradeOffRows()) {
            emit presetChosen(m_model->card()->presets.at(preset).id);
        }
    });
}

void ScorecardPane::setUpTable()
{
    m_table->setObjectName("scorecardTable");
    m_table->setAccessibleName(tr("Scorecard"));
    m_table->setHorizontalHeader(new PresetHeader(m_table));
    m_table->setModel(m_model);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setMinimumSectionSize(rowHeight);
    m_table->setWordWrap(true);
    connect(m_table->verticalScrollBar(), &QScrollBar::rangeChanged, this,
            &ScorecardPane::showEvidence);
    m_table->setItemDelegate(new KnobDelegate(
        m_model->knobs(), [this](const QModelIndex& cell) { return m_model->knobCell(cell); }));
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                             QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    m_table->installEventFilter(this);
    m_table->viewport()->installEventFilter(this);

    connect(m_table, &QTableView::clicked, this, &ScorecardPane::press);
    connect(m_table, &QTableView::doubleClicked, this, [this](const QModelIndex& cell) {
        if (m_model->scoreAt(cell) != nullptr) {
            activate(cell);
        }
    });
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this] { offerMenu(m_table->currentIndex()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &ScorecardPane::showEvidence);

    // A new row or another order must not lose the designer's place.
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& cell) {
                const Preset* preset = m_model->presetAt(cell.column());
                m_place = {cell.row(), preset != nullptr ? preset->id : -1};
            });
    connect(m_model, &ScorecardModel::modelReset, this, [this] {
        const auto [row, id] = m_place;
        int column = m_model->columnCount() - 1;
        while (column > 0 && m_model->presetAt(column)->id != id) {
            --column;
        }
        m_table->setCurrentIndex(m_model->index(row, column));
        fitColumns();
    });
}

void ScorecardPane::layOut()
{
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_picker);
    foot->addWidget(m_evidence, 1);
    foot->addWidget(m_openTradeOff);
    foot->addWidget(m_parked);
    auto* left = new QVBoxLayout;
    left->setSpacing(2);
    left->addWidget(m_sentence);
    left->addWidget(m_table, 1);
    left->addLayout(foot);

    auto* right = new QVBoxLayout(m_side);
    right->setContentsMargins({});
    right->setSpacing(0);
    right->addWidget(m_tradeOff, 1);
    right->addWidget(m_unbeaten);
    right->addStretch();

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 8, 2);
    row->setSpacing(12);
    row->addLayout(left, 1);
    row->addWidget(m_side);
    installEventFilter(this);
}

void ScorecardPane::setSetup(const Setup& setup, const std::vector<Preset>& presets)
{
    const ModelDescription& model = setup.model().describe();
    if (std::exchange(m_registry, model.registry.get()) != model.registry.get()) {
        std::vector<const Knob*> choices;
        for (const Knob& knob : m_registry->knobs()) {
            choices.push_back(&knob);
        }
        m_picker->setChoices(std::move(choices));
    }
    KnobMatrixModel* knobs = m_model->knobs();
    if (model.registry != knobs->model().registry || model.id != knobs->model().id ||
        setup.ripens() != knobs->isForAnyModel()) {
        knobs->setModel(model, setup.ripens());
    }
    knobs->setPresets(presets, 0);
    knobs->setScenario(setup.scenario);
    m_decisions = setup.decisions;
    m_model->setDecisions(m_decisions);
    m_parked->setText(tr("%1 parked ▾").arg(setup.parked.size()));
    m_parked->setVisible(!setup.parked.empty());
    showEvidence();
}

void ScorecardPane::setCard(std::shared_ptr<const Scorecard> card, bool isStale,
                            const QString& status)
{
    m_isSettled = card && card->isFinal() && !isStale && status.isEmpty();
    m_sentence->setText(card ? QString::fromStdString(oneLine(scorecardSentence(*card)))
                             : tr("The scorecard appears when the first runs are done."));
    m_sentence->setEnabled(!isStale);
    m_basis =
        ((card && !isStale ? QString::fromStdString(scorecardBasis(*card)) : "") + " " + status)
            .trimmed();
    m_model->setCard(std::move(card), isStale);
    m_tradeOff->setStale(isStale);
    showTradeOff();
    showEvidence();
    fitColumns();
}

/// The trade-off gives way to the presets' columns, and is never much taller than it is wide.
void ScorecardPane::fitColumns()
{
    constexpr int narrowestSide = 210;
    constexpr int widestSide = 420;
    constexpr int margins = 44;
    const int presets = std::max(1, m_model->columnCount() - 1);
    const int label = std::clamp(static_cast<QAbstractItemView*>(m_table)->sizeHintForColumn(0) + 8,
                                 narrowestLabel, widestLabel);
    const int spare = width() - margins - label - presets * narrowestScore;
    m_side->setVisible(tradeOffRows() && spare >= narrowestSide);
    m_openTradeOff->setVisible(tradeOffRows() && m_side->isHidden());
    m_side->setFixedWidth(std::clamp(std::min(spare, width() / 4), narrowestSide, widestSide));
    m_tradeOff->setMaximumHeight(m_side->width() * 6 / 5);

    const int room = m_table->viewport()->width();
    const int score = std::clamp((room - label) / presets, narrowestScore, widestScore);
    m_table->setColumnWidth(0, std::clamp(room - presets * score, narrowestLabel, label));
    for (int column = 1; column <= presets; ++column) {
        m_table->setColumnWidth(column, score);
    }
    m_table->resizeRowsToContents();
}

bool ScorecardPane::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        fitColumns();
    }
    if (watched != m_table) {
        return false;
    }
    if (event->type() == QEvent::KeyPress && m_table->hasFocus()) {
        if (isKey(*event, Qt::Key_Return) || isKey(*event, Qt::Key_Enter)) {
            press(m_table->currentIndex());
            activate(m_table->currentIndex());
            return true;
        }
        if (static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy) &&
            m_model->card() != nullptr) {
            QGuiApplication::clipboard()->setText(
                QString::fromStdString(renderTabbed(scorecardSheet(*m_model->card()))));
            return true;
        }
    }
    return claimsSpace(*event);
}

/// What one click does.
void ScorecardPane::press(const QModelIndex& cell)
{
    if (!cell.isValid()) {
        return;
    }
    const auto [kind, index] = m_model->lineAt(cell.row());
    if (kind == RowKind::Decision) {
        offerMenu(cell);
    } else if (cell.column() > 0) {
        return;
    } else if (kind == RowKind::Goals) {
        emit goalWanted(std::nullopt);
    } else if (kind == RowKind::Measures) {
        popUp(cell, [this](QMenu* menu) { emit newMeasureMenuWanted(menu); });
    } else if (kind == RowKind::Knobs) {
        m_picker->show();
        m_picker->setFocus();
    } else if (kind == RowKind::Score) {
        m_model->sortBy(m_model->sortedRow() == index ? std::nullopt : std::optional(index));
    }
}

void ScorecardPane::activate(const QModelIndex& cell)
{
    if (cell.flags().testFlag(Qt::ItemIsEditable)) {
        m_table->edit(cell);
    } else if (m_model->scoreAt(cell) != nullptr) {
        emit reportReady(evidenceReport(*m_model->card(), m_model->lineAt(cell.row()).index));
    }
}

void ScorecardPane::offerMenu(const QModelIndex& cell)
{
    if (const Preset* preset = m_model->presetAt(cell.column())) {
        popUp(cell, [this, id = preset->id](QMenu* menu) { emit presetMenuWanted(menu, id); });
    } else if (cell.isValid() && m_model->lineAt(cell.row()).kind == RowKind::Score) {
        const int row = m_model->lineAt(cell.row()).index;
        popUp(cell, [this, row](QMenu* menu) {
            menu->addAction(tr("Show the &evidence…"), this,
                            [this, report = evidenceReport(*m_model->card(), row)] {
                                emit reportReady(report);
                            });
            emit rowMenuWanted(menu, row);
        });
    }
}

void ScorecardPane::popUp(const QModelIndex& cell, const std::function<void(QMenu*)>& fill)
{
    const QPoint corner = m_table->viewport()->mapToGlobal(m_table->visualRect(cell).bottomLeft());
    delete findChild<QMenu*>("scorecardMenu");
    auto* menu = new QMenu(this);
    menu->setObjectName("scorecardMenu");
    fill(menu);
    menu->popup(corner);
}

void ScorecardPane::addKnob(const Knob* knob)
{
    const int row = m_model->rowOf({RowKind::Knob, m_model->knobs()->addRow(*knob)});
    const QModelIndex cell = m_model->index(row, m_model->columnCount() - 1);
    m_table->setFocus();
    m_picker->hide();
    m_table->setCurrentIndex(cell);
    activate(cell);
}

void ScorecardPane::showEvidence()
{
    const QModelIndex cell = m_table->currentIndex();
    const Preset* preset = m_model->presetAt(cell.column());
    const bool isCramped =
        m_table->verticalScrollBar()->maximum() > 0 && 2 * height() < window()->height();
    QString text = isCramped ? tr("F4 makes room for every row. ") + m_basis : m_basis;
    if (const Score* score = m_model->scoreAt(cell); score != nullptr && m_sentence->isEnabled()) {
        text = QString::fromStdString(scoreStory(*score));
    } else if (preset != nullptr && m_model->lineAt(cell.row()).kind == RowKind::Decision) {
        const Decision decision = decisionOn(m_decisions, *preset);
        if (decision.standing != Standing::Open) {
            text = QString::fromStdString(preset->name + " was " + standingText(decision, *preset) +
                                          ". " + decision.reason);
        }
    }
    m_evidence->setText(text);
    setTone(m_evidence, "muted");
}

std::optional<std::pair<int, int>> ScorecardPane::tradeOffRows() const
{
    const Scorecard* card = m_model->card();
    std::optional<std::pair<int, int>> rows = card != nullptr ? usualTradeOff(*card) : std::nullopt;
    for (int row = 0; rows && row < std::ssize(card->rows); ++row) {
        rows->first = card->rows[row].label == m_axes[0] ? row : rows->first;
        rows->second = card->rows[row].label == m_axes[1] ? row : rows->second;
    }
    return rows;
}

void ScorecardPane::fillAxisMenu(QMenu* menu)
{
    if (!tradeOffRows()) {
        return;
    }
    const auto [x, y] = tradeOffRows().value();
    const std::vector<ScoreRow>& rows = m_model->card()->rows;
    for (const std::size_t axis : {0, 1}) {
        menu->addAction(axis == 0 ? tr("Across") : tr("Up"))->setEnabled(false);
        for (int row = 0; row < std::ssize(rows); ++row) {
            std::array chosen{rows[x].label, rows[y].label};
            chosen.at(axis) = rows[row].label;
            addChoice(menu, rows[row].label, row == (axis == 0 ? x : y), [this, chosen] {
                m_axes = chosen;
                showTradeOff();
            });
        }
    }
}

void ScorecardPane::showTradeOff()
{
    if (const auto rows = tradeOffRows()) {
        m_tradeOff->setChart(tradeOffChart(*m_model->card(), rows->first, rows->second));
        m_unbeaten->setText(
            QString::fromStdString(tradeOffSentence(*m_model->card(), rows->first, rows->second)));
    }
}

} // namespace soundcheck
