#pragma once

#include <QPointer>
#include <QStringList>
#include <QWidget>

namespace soundcheck {

/// Goes over windows as someone would who has no mouse, a screen reader and a small screen.
class AccessAudit {
public:
    /// Notes what is wrong with the controls that the window is now showing.
    void inspect(QWidget* window);

    const QStringList& faults() const { return m_faults; }
    /// How many different controls Tab has reached.
    qsizetype controlsReached() const { return m_reached.size(); }

private:
    void checkNames(const QWidgetList& controls);
    void checkTabbing(QWidget* window, const QWidgetList& controls);
    void checkFocusShows(QWidget* control);
    void checkKeys(QWidget* window, const QWidgetList& showing);
    void checkSize(QWidget* window);
    void note(const QWidget* widget, const QString& fault);

    QStringList m_faults;
    QList<QPointer<QWidget>> m_reached;
};

} // namespace soundcheck
