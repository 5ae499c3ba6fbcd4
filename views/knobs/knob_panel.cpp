#include "views/knobs/knob_panel.h"

#include "model/base/lists.h"
#include "views/knobs/knob_category.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>

#include <QPushButton>
#include <limits>

namespace soundcheck {
namespace {

constexpr std::size_t categoriesOpenAtFirst = 3;
/// Rows are shown this many at a time, so that typing a search never waits.
constexpr int rowsAtOnce = 10;

QString remarkOn(const KnobSheet& sheet, int listed)
{
    if (listed > 0) {
        return {};
    }
    if (!sheet.isFiltering()) {
        return sheet.leftToTables.empty() ? "This model has no knobs."
                                          : "Every knob is in a table.";
    }
    if (sheet.found.empty()) {
        return "No knob differs from the baseline.";
    }
    return sheet.changedOnly ? "No changed knob matches the search."
                             : "No knob matches the search.";
}

void focusFirstRow(const QWidget& rows)
{
    QList<KnobRow*> shown = rows.findChildren<KnobRow*>();
    shown.removeIf([&](const KnobRow* row) { return !row->isVisibleTo(&rows); });
    if (!shown.isEmpty()) {
        const auto top = [&](const KnobRow* row) { return row->mapTo(&rows, QPoint()).y(); };
        std::ranges::min(shown, {}, top)->focusEditor();
    }
}

} // namespace

KnobPanel::KnobPanel(QWidget* parent)
    : QWidget(parent),
      m_search(new QLineEdit(this)),
      m_changedOnly(new QCheckBox("Changed", this)),
      m_tables(new QPushButton(this)),
      m_remark(plainLabel({}, this)),
      m_scroll(rowScroller(this))
{
    setObjectName("knobPanel");
    setAttribute(Qt::WA_StyledBackground);
    setProperty("bar", true);
    setMinimumWidth(300);

    m_remark->setObjectName("knobRemark");
    m_remark->setContentsMargins(14, 2, 14, 4);
    m_remark->hide();
    setTone(m_remark, "muted");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeFilters());
    layout->addLayout(makeTablesButton());
    layout->addWidget(m_remark);
    layout->addWidget(m_scroll, 1);

    m_moreRows.setSingleShot(true);
    connect(&m_moreRows, &QTimer::timeout, this, &KnobPanel::refresh);
    connect(&m_gestures, &Gestures::finished, this, &KnobPanel::gestureFinished);
}

QLayout* KnobPanel::makeFilters()
{
    m_search->setObjectName("knobSearch");
    m_search->setAccessibleName("Search knobs");
    m_search->setPlaceholderText("Search knobs");
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumHeight(29);
    m_changedOnly->setObjectName("changedOnly");
    m_changedOnly->setToolTip("List only the knobs that differ from the baseline");
    connect(m_search, &QLineEdit::textChanged, this, &KnobPanel::applyFilters);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { focusFirstRow(*m_scroll); });
    connect(m_changedOnly, &QCheckBox::toggled, this, &KnobPanel::applyFilters);

    m_search->installEventFilter(this);
    m_changedOnly->installEventFilter(this);

    auto* filters = new QHBoxLayout;
    filters->setContentsMargins(12, 10, 14, 8);
    filters->setSpacing(10);
    filters->addWidget(m_search, 1);
    filters->addWidget(m_changedOnly);
    return filters;
}

QLayout* KnobPanel::makeTablesButton()
{
    m_tables->setObjectName("openTables");
    m_tables->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_tables->installEventFilter(this);
    m_tables->hide();
    connect(m_tables, &QPushButton::clicked, this, [this] { emit tableRequested({}); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 0, 14, 6);
    row->addWidget(m_tables);
    return row;
}

/// It names the large tables, whose knobs the panel does not list, or else the small ones.
void KnobPanel::showTablesButton()
{
    constexpr int margins = 40;
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> names;
    for (const EntryTable& table : m_sheet.tables) {
        if (m_sheet.leftToTables.empty() ||
            m_sheet.leftToTables.contains(table.rows.front().cells.begin()->second)) {
            names.push_back(table.name);
        }
    }
    const QString list = QString::fromStdString(join(cutShort(names, mostNamed, "other"), ", "));
    const QString text = m_sheet.changedInTables > 0
                             ? QString("Tables · %1 changed").arg(m_sheet.changedInTables)
                             : "Tables: " + list;
    m_tables->setText(
        withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, minimumWidth() - margins)));
    m_tables->setToolTip(plainToolTip("Edit in rows and columns (Ctrl+T): " + list));
    m_tables->setVisible(!names.empty());
}

bool KnobPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_search) {
        return yieldsUndo(*m_search, *event) || clearsOnEscape(*m_search, *event);
    }
    return claimsSpace(*event);
}

void KnobPanel::setModel(const ModelDescription& model, bool anyModel)
{
    if (model.registry == m_sheet.model.registry && model.id == m_sheet.model.id &&
        anyModel == m_sheet.anyModel) {
        return;
    }
    m_gestures.finish();
    const bool sameKnobs = model.registry == m_sheet.model.registry;
    if (!sameKnobs && m_sheet.model.registry) {
        delete m_scroll->takeWidget();
        m_categories.clear();
        // Values of another registry may have the same ids and other types.
        m_sheet = {.colour = m_sheet.colour, .baselineColour = m_sheet.baselineColour};
    }
    m_sheet.model = model;
    m_sheet.anyModel = anyModel;
    m_sheet.holds = holdsOf(model, m_sheet.scenario, locale());
    if (!sameKnobs) {
        m_sheet.findTables();
        showTablesButton();
        buildCategories();
    }
    applyFilters();
}

void KnobPanel::buildCategories()
{
    auto* content = new QWidget;
    m_scroll->setWidget(content);
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, 0, 8);
    layout->setSpacing(1);
    for (const std::string& name : m_sheet.model.registry->categories()) {
        auto* category = new KnobCategory(name, m_sheet, content);
        category->setOpen(isOpen(name, m_categories.size()));
        connect(category, &KnobCategory::toggled, this,
                [this, name](bool open) { m_open[name] = open; });
        connect(category, &KnobCategory::refreshWanted, this, &KnobPanel::refresh);
        connect(category, &KnobCategory::rowBuilt, this, &KnobPanel::adopt);
        layout->addWidget(category);
        m_categories.push_back(category);
    }
    layout->addStretch();
    content->show();
}

bool KnobPanel::isOpen(const std::string& category, std::size_t place) const
{
    const auto chosen = m_open.find(category);
    return chosen == m_open.end() ? place < categoriesOpenAtFirst : chosen->second;
}

void KnobPanel::setOpenCategories(OpenCategories categories)
{
    m_open = std::move(categories);
    for (std::size_t place = 0; place < m_categories.size(); ++place) {
        m_categories[place]->setOpen(isOpen(m_categories[place]->name(), place));
    }
    refresh();
}

void KnobPanel::setValues(const KnobValues& values, const KnobValues& baseline)
{
    if (values != m_sheet.values && !m_editing) {
        m_gestures.interruptSteps();
    }
    m_sheet.values = values;
    m_sheet.baseline = baseline;
    m_sheet.countChangesInTables();
    showTablesButton();
    refresh();
}

void KnobPanel::setDesignersNotes(const std::map<std::string, std::string, std::less<>>& notes)
{
    if (notes != m_sheet.designersNotes) {
        m_sheet.designersNotes = notes;
        refresh();
    }
}

void KnobPanel::setColours(int preset, int baseline)
{
    if (preset != m_sheet.colour || baseline != m_sheet.baselineColour) {
        m_sheet.colour = preset;
        m_sheet.baselineColour = baseline;
        refresh();
    }
}

void KnobPanel::setScenario(const Scenario& scenario)
{
    if (scenario != m_sheet.scenario) {
        m_sheet.scenario = scenario;
        m_sheet.holds = holdsOf(m_sheet.model, scenario, locale());
        refresh();
    }
}

void KnobPanel::focusSearch()
{
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

void KnobPanel::showKnob(const std::string& id)
{
    const Knob* knob = m_sheet.model.registry ? m_sheet.model.registry->find(id) : nullptr;
    if (knob == nullptr) {
        return;
    }
    m_search->setText({});
    m_changedOnly->setChecked(false);
    m_sheet.kept = knob;
    const std::vector<std::string> names = m_sheet.model.registry->categories();
    KnobCategory* category =
        m_categories.at(std::ranges::find(names, knob->category) - names.begin());
    category->setOpen(true);
    refreshWithin(std::numeric_limits<int>::max());

    KnobRow* row = category->rowOf(*knob);
    row->focusEditor();
    scrollSoonTo(m_scroll, row);
}

void KnobPanel::applyFilters()
{
    m_sheet.changedOnly = m_changedOnly->isChecked();
    m_sheet.search(m_search->text());
    m_sheet.kept = nullptr;
    for (KnobCategory* category : m_categories) {
        category->filterChanged();
    }
    orderCategories();
    refresh();
    m_scroll->verticalScrollBar()->setValue(0);
}

/// A search brings the categories with the best matches to the top.
void KnobPanel::orderCategories()
{
    std::multimap<Match, KnobCategory*> ranked;
    for (KnobCategory* category : m_categories) {
        ranked.emplace(m_sheet.bestMatchIn(category->name()), category);
    }
    QWidgetList stops{m_search, m_changedOnly, m_tables};
    int place = 0;
    for (const auto& [match, category] : ranked) {
        auto* layout = static_cast<QBoxLayout*>(m_scroll->widget()->layout());
        if (layout->indexOf(category) != place) {
            layout->removeWidget(category);
            layout->insertWidget(place, category);
        }
        ++place;
        stops += category->tabStops();
    }
    chainTabStops(stops);
}

void KnobPanel::refresh()
{
    refreshWithin(rowsAtOnce);
}

void KnobPanel::refreshWithin(int budget)
{
    int listed = 0;
    for (KnobCategory* category : m_categories) {
        listed += category->refresh(budget);
    }
    m_remark->setText(remarkOn(m_sheet, listed));
    m_remark->setVisible(!m_remark->text().isEmpty());
    if (budget < 0) {
        m_moreRows.start();
    }
}

void KnobPanel::adopt(KnobRow* row)
{
    const Knob* knob = m_sheet.model.registry->find(row->knob().id);
    connect(row, &KnobRow::edited, this,
            [this, knob](const KnobValue& value, EditKind kind) { edit(*knob, value, kind); });
    connect(row, &KnobRow::dragFinished, &m_gestures, &Gestures::finish);
    row->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(row, &QWidget::customContextMenuRequested, this,
            [this, row, knob](const QPoint& place) { showMenu(row, *knob, place); });
}

void KnobPanel::edit(const Knob& knob, const KnobValue& value, EditKind kind)
{
    const int gesture = m_gestures.join(knob.id, kind);
    m_sheet.kept = &knob;
    m_editing = true;
    emit knobEdited(knob.id, value, gesture);
    m_editing = false;
    if (kind == EditKind::Single) {
        m_gestures.finish();
    }
}

void KnobPanel::showMenu(KnobRow* row, const Knob& knob, const QPoint& place)
{
    m_gestures.finish();
    auto* menu = new QMenu(row);
    menu->setObjectName("knobMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_sheet.scenario.overrides.contains(knob.id)) {
        menu->addAction("Stop overriding", this, [this, &knob] { emit overrideRemoved(knob.id); });
    } else {
        const auto apply = [this, &knob, row] {
            emit overrideRequested(knob.id, KnobValue(row->state().value));
        };
        menu->addAction("Apply to all presets", this, apply)->setEnabled(!row->state().locked);
    }
    const auto reset = [this, &knob] { edit(knob, knob.defaultValue, EditKind::Single); };
    menu->addAction("Reset to default", this, reset)
        ->setEnabled(valueOf(knob, m_sheet.values) != knob.defaultValue);
    menu->addSeparator();
    if (!knob.table.empty() && !m_sheet.tables.empty()) {
        menu->addAction("Show in its table", this, [this, &knob] { emit tableRequested(knob.id); });
    }
    menu->addAction("Copy id", this, [&knob] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(knob.id));
    });
    menu->addAction("What is this?\tF1", row, &KnobRow::showHelp);
    menu->popup(row->mapToGlobal(place));
}

} // namespace soundcheck
