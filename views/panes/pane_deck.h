#pragma once

#include <QFrame>

#include <functional>
#include <map>
#include <vector>

class QBoxLayout;
class QTabBar;
class QTabWidget;
class QToolButton;

namespace soundcheck {

/// The tabs under the timeline. A tab may hold several panes, which are listed down its side. Only
/// the pane that is showing is kept up to date.
class PaneDeck : public QFrame {
    Q_OBJECT

public:
    explicit PaneDeck(const QStringList& tabTitles, QWidget* parent = nullptr);

    /// It has a page for every pane, and shows no bar of its own.
    QTabWidget* tabs() const { return m_tabs; }
    QTabBar* bar() const { return m_bar; }
    /// The place on the bar of the tab that holds a page.
    int tabOf(int page) const { return m_entries.at(page).tab; }
    void addToCorner(QWidget* widget);
    /// A tab is there while any of its panes is.
    void setOffered(int page, bool offered);

    /// `refresh` is called when the pane is showing and is outdated, as it is at first.
    void addPane(QWidget* pane, int tab, const QString& title, const QString& tip,
                 std::function<void()> refresh);
    /// It is refreshed when it is next shown, or by the next refreshSoon().
    void markOutdated(const QWidget* pane);
    /// Several sources often change together, and the verdict should not wait for a chart.
    void refreshSoon();

private:
    struct Tab {
        std::function<void()> refresh;
        int tab = 0;
        QToolButton* button = nullptr;
        bool outdated = true;
    };

    void refreshCurrent();
    void showTab(int tab);
    void showPlace();

    QTabBar* m_bar;
    QTabWidget* m_tabs;
    QBoxLayout* m_header;
    QBoxLayout* m_side;
    std::map<int, int> m_lastPageOfTab;
    std::vector<Tab> m_entries;
    bool m_refreshPending = false;
};

} // namespace soundcheck
