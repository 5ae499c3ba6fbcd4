#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QTabWidget;

namespace soundcheck {

/// The tabs under the timeline. Only the one that is showing is kept up to date.
class PaneDeck : public QFrame {
public:
    explicit PaneDeck(QWidget* parent = nullptr);

    QTabWidget* tabs() const { return m_tabs; }

    /// `refresh` is called when the pane is showing and is outdated, as it is at first.
    void addPane(QWidget* pane, const QString& title, const QString& tip,
                 std::function<void()> refresh);
    /// It is refreshed when it is next shown, or by the next refreshSoon().
    void markOutdated(const QWidget* pane);
    /// Several sources often change together, and the verdict should not wait for a chart.
    void refreshSoon();

private:
    struct Tab {
        std::function<void()> refresh;
        bool outdated = true;
    };

    void refreshCurrent();

    QTabWidget* m_tabs;
    std::vector<Tab> m_entries;
    bool m_refreshPending = false;
};

} // namespace soundcheck
