#include "views/panes/pane_deck.h"

#include "views/parts/small_parts.h"

#include <QTabWidget>
#include <QTimer>
#include <QVBoxLayout>

#include <QTabBar>
#include <QToolButton>
#include <utility>

namespace soundcheck {

PaneDeck::PaneDeck(const QStringList& tabTitles, QWidget* parent)
    : QFrame(parent),
      m_bar(new QTabBar(this)),
      m_tabs(new QTabWidget(this)),
      m_header(new QHBoxLayout),
      m_side(new QVBoxLayout)
{
    setProperty("card", true);
    m_bar->setObjectName("paneTabs");
    m_bar->setAccessibleName(tr("Charts and tables"));
    m_bar->setExpanding(false);
    for (const QString& title : tabTitles) {
        m_bar->addTab(title);
    }
    m_tabs->setObjectName("panes");
    m_tabs->setAccessibleName(tr("The open tab"));
    m_tabs->tabBar()->hide();
    m_tabs->setFocusPolicy(Qt::NoFocus);

    m_header->addWidget(m_bar);
    m_header->addStretch();
    m_side->setSpacing(0);
    m_side->addStretch();
    auto* body = new QHBoxLayout;
    body->addLayout(m_side);
    body->addWidget(m_tabs, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 4);
    column->setSpacing(0);
    column->addLayout(m_header);
    column->addLayout(body, 1);

    connect(m_bar, &QTabBar::currentChanged, this, &PaneDeck::showTab);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        if (m_tabs->count() > 1) {
            showPlace();
            refreshCurrent();
        }
    });
}

void PaneDeck::addToCorner(QWidget* widget)
{
    m_header->addWidget(widget);
}

void PaneDeck::addPane(QWidget* pane, int tab, const QString& title, const QString& tip,
                       std::function<void()> refresh)
{
    auto* button = new QToolButton(this);
    button->setObjectName("page" + QString(title).remove(' '));
    button->setText(title);
    button->setToolTip(plainToolTip(tip));
    button->setProperty("page", true);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(button, &QToolButton::clicked, this, [this, pane] {
        m_tabs->setCurrentWidget(pane);
        showPlace();
    });
    m_side->insertWidget(m_side->count() - 1, button);
    if (m_lastPageOfTab.emplace(tab, m_tabs->count()).second) {
        m_bar->setTabToolTip(tab, plainToolTip(tip));
    }
    m_entries.push_back({std::move(refresh), tab, button});
    m_tabs->addTab(pane, title);
    showPlace();
}

void PaneDeck::setOffered(int page, bool offered)
{
    if (m_tabs->isTabVisible(page) != offered) {
        if (!offered && m_tabs->currentIndex() == page) {
            m_tabs->setCurrentIndex(0);
        }
        m_tabs->setTabVisible(page, offered);
        showPlace();
    }
}

void PaneDeck::showTab(int tab)
{
    int page = m_lastPageOfTab[tab];
    for (int other = 0; !m_tabs->isTabVisible(page) && other < m_tabs->count(); ++other) {
        page = tabOf(other) == tab ? other : page;
    }
    m_tabs->setCurrentIndex(page);
}

void PaneDeck::showPlace()
{
    const int current = m_tabs->currentIndex();
    std::map<int, int> pagesOfTab;
    for (int page = 0; page < m_tabs->count(); ++page) {
        pagesOfTab[tabOf(page)] += m_tabs->isTabVisible(page) ? 1 : 0;
    }
    const QSignalBlocker quiet(m_bar);
    for (int tab = 0; tab < m_bar->count(); ++tab) {
        m_bar->setTabVisible(tab, pagesOfTab[tab] > 0);
    }
    m_bar->setCurrentIndex(tabOf(current));
    m_bar->updateGeometry();
    m_lastPageOfTab[tabOf(current)] = current;
    for (int page = 0; page < m_tabs->count(); ++page) {
        m_entries[page].button->setChecked(page == current);
        m_entries[page].button->setVisible(tabOf(page) == tabOf(current) &&
                                           m_tabs->isTabVisible(page) &&
                                           pagesOfTab[tabOf(page)] > 1);
    }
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
