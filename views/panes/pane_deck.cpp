#include "views/panes/pane_deck.h"

#include "views/parts/small_parts.h"

#include <QTabWidget>
#include <QTimer>
#include <QVBoxLayout>

#include <utility>

namespace soundcheck {

PaneDeck::PaneDeck(QWidget* parent) : QFrame(parent), m_tabs(new QTabWidget(this))
{
    setProperty("card", true);
    m_tabs->setObjectName("panes");
    m_tabs->setAccessibleName(tr("Charts and tables"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 4);
    column->addWidget(m_tabs);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        if (m_tabs->count() > 1) {
            refreshCurrent();
        }
    });
}

void PaneDeck::addPane(QWidget* pane, const QString& title, const QString& tip,
                       std::function<void()> refresh)
{
    m_entries.push_back({std::move(refresh)});
    m_tabs->setTabToolTip(m_tabs->addTab(pane, title), plainToolTip(tip));
}

void PaneDeck::markOutdated(const QWidget* pane)
{
    m_entries[m_tabs->indexOf(pane)].outdated = true;
}

void PaneDeck::refreshSoon()
{
    if (!std::exchange(m_refreshPending, true)) {
        QTimer::singleShot(0, this, &PaneDeck::refreshCurrent);
    }
}

void PaneDeck::refreshCurrent()
{
    m_refreshPending = false;
    Tab& tab = m_entries[m_tabs->currentIndex()];
    if (std::exchange(tab.outdated, false)) {
        tab.refresh();
    }
}

} // namespace soundcheck
