#include "views/run/event_list.h"

#include "model/base/text.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/run/event_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTableView>
#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr int filterWidth = 160;

void shapeTable(QTableView* view)
{
    view->setObjectName("eventTable");
    view->setAccessibleName("Events");
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setTabKeyNavigation(false);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(20);
    view->verticalHeader()->setDefaultSectionSize(20);
    view->horizontalHeader()->setStretchLastSection(true);
    view->horizontalHeader()->setHighlightSections(false);
    view->setColumnWidth(EventTable::Time, 70);
    view->setColumnWidth(EventTable::Wave, 54);
    view->setColumnWidth(EventTable::Run, 110);
    view->setColumnWidth(EventTable::Kind, 90);
}

} // namespace

EventList::EventList(QWidget* parent)
    : QWidget(parent),
      m_events(new EventTable(this)),
      m_search(new QLineEdit(this)),
      m_kind(new QComboBox(this)),
      m_run(new QComboBox(this)),
      m_count(new QLabel(this)),
      m_view(new QTableView(this))
{
    setObjectName("eventList");
    m_view->setModel(m_events);
    shapeTable(m_view);
    addFilters();

    connect(m_view, &QTableView::clicked, this, &EventList::seekTo);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& now, const QModelIndex& before) {
                // A table that merely takes the focus makes its first row current.
                if (before.isValid()) {
                    seekTo(now);
                }
            });
    connect(m_view, &QTableView::activated, this, &EventList::seekTo);
    setRuns({});
}

void EventList::addFilters()
{
    m_search->setPlaceholderText("Search events");
    m_search->setToolTip(plainToolTip(
        tr("Words of the text, or the terms of a formula's filter, as in kind:loss minute:1..4.")));
    m_search->setClearButtonEnabled(true);
    m_count->setTextFormat(Qt::PlainText);
    m_count->setWordWrap(true);
    m_count->setAlignment(Qt::AlignTop);
    m_count->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    QPushButton* counting = plainButton(tr("Count events like this"), "countEvents", this);
    counting->setMenu(new QMenu(counting));
    fillWhenShown(counting->menu(), [this](QMenu* menu) { listCounts(menu); });
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this, [this, counting](QPoint at) {
        counting->menu()->popup(m_view->viewport()->mapToGlobal(at));
    });
    setProperty("compact", true);
    m_kind->addItem("All kinds");

    m_count->setProperty("tone", "muted");

    auto* filters = new QVBoxLayout;
    const auto add = [filters](QWidget* widget, const QString& id, const QString& name) {
        widget->setObjectName(id);
        widget->setAccessibleName(name);
        widget->setFixedWidth(filterWidth);
        filters->addWidget(widget);
    };
    add(m_search, "eventSearch", "Search events");
    add(m_kind, "eventKind", "Kind of event");
    add(m_run, "eventRun", "Run");
    add(counting, "countEvents", {});
    add(m_count, "eventCount", {});
    filters->setStretchFactor(m_count, 1);
    chainTabStops({m_search, m_kind, m_run, counting, m_view});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 6, 4, 4);
    layout->addLayout(filters);
    layout->addWidget(m_view, 1);

    connect(m_search, &QLineEdit::textChanged, this, &EventList::applyFilter);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &EventList::applyFilter);
    connect(m_run, &QComboBox::currentIndexChanged, this, &EventList::applyFilter);
}

void EventList::setRuns(std::vector<ShownRun> runs)
{
    const QSignalBlocker quiet(m_run);
    const int chosen = m_run->currentIndex();
    m_run->clear();
    m_run->addItem("All runs");
    for (const ShownRun& shown : runs) {
        m_run->addItem(QString::fromStdString(shown.run.name));
    }
    m_run->setCurrentIndex(chosen > 0 && chosen < m_run->count() ? chosen : 0);
    if (!runs.empty()) {
        showKinds(runs.front().replay->eventKinds());
    }
    const auto hasWaves = [](const ShownRun& shown) {
        return std::ranges::any_of(shown.replay->events(), &Event::wave);
    };
    m_view->setColumnHidden(EventTable::Wave, std::ranges::none_of(runs, hasWaves));
    m_events->setRuns(std::move(runs));
    applyFilter();
}

void EventList::showKinds(const std::vector<EventKind>& kinds)
{
    const QSignalBlocker quiet(m_kind);
    const QVariant chosen = m_kind->currentData();
    m_kind->model()->removeRows(1, m_kind->count() - 1);
    for (const EventKind& kind : kinds) {
        m_kind->addItem(QString::fromStdString(kind.label), QString::fromStdString(kind.id));
    }
    m_kind->setCurrentIndex(std::max(0, m_kind->findData(chosen)));
}

void EventList::setTime(double seconds)
{
    const int before = m_events->pastCount();
    m_events->setTime(seconds);
    if (m_events->pastCount() != before && !m_seeking) {
        followClock();
    }
}

void EventList::showEvent(QShowEvent* /*event*/)
{
    followClock();
}

void EventList::applyFilter()
{
    EventFilter filter{.words = m_search->text()};
    if (m_kind->currentIndex() > 0) {
        filter.kind = m_kind->currentData().toString().toStdString();
    }
    if (m_run->currentIndex() > 0) {
        filter.run = m_run->currentIndex() - 1;
    }
    m_events->setFilter(filter);

    const int shown = m_events->rowCount();
    const int all = m_events->unfilteredCount();
    const std::string some = shown >= all ? "" : roundedNumber(shown) + " of ";
    const QString& mistake = m_events->mistake();
    m_count->setText(mistake.isEmpty()
                         ? QString::fromStdString(some + counted(std::max(shown, all), "event"))
                         : mistake);
    m_count->setToolTip(mistake.isEmpty() ? mistake : plainToolTip(mistake));
    followClock();
}

void EventList::listCounts(QMenu* menu)
{
    if (!m_view->currentIndex().isValid()) {
        menu->addAction(tr("Choose an event first"))->setEnabled(false);
        return;
    }
    const Event& event = m_events->eventAt(m_view->currentIndex().row());
    const auto offer = [&](const std::string& words, const std::string& term) {
        const OwnMeasure measure{
            event.kind.label + " count" + words,
            fmt::format("count(\"{}{}\")", patternTerm("kind", event.kind.id), term)};
        menu->addAction(withoutMnemonic(QString::fromStdString(measure.name + "…")), this,
                        [this, measure] { emit measureRequested(measure); });
    };
    offer("", "");
    for (const auto& [field, value] : event.fields) {
        if (std::holds_alternative<std::string>(value)) {
            offer(fmt::format(", {} {}", field, valueText(value)), " " + patternTerm(field, value));
        }
    }
    if (event.wave > 0) {
        offer(fmt::format(" in wave {}", event.wave), fmt::format(" wave:{}", event.wave));
    }
}

void EventList::followClock()
{
    if (!isVisible()) {
        return;
    }
    const QScopedValueRollback following(m_seeking, true);
    const int latest = m_events->pastCount() - 1;
    m_view->setCurrentIndex(m_events->index(latest, 0));
    m_view->scrollTo(m_events->index(std::max(latest, 0), 0), QAbstractItemView::PositionAtCenter);
}

void EventList::seekTo(const QModelIndex& index)
{
    if (index.isValid() && !m_seeking) {
        const QScopedValueRollback seeking(m_seeking, true);
        emit timeRequested(m_events->timeOf(index.row()));
    }
}

} // namespace soundcheck
