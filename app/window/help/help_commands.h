#pragma once

#include <QObject>

class QMenu;
class QUrl;

namespace soundcheck {

class FirstHints;

/// The Help menu, and F1 in every window that belongs to the main one.
class HelpCommands : public QObject {
    Q_OBJECT

public:
    HelpCommands(FirstHints* hints, QMenu* menu, QWidget* window);

    /// Every place in the manual that the menu or F1 leads to.
    static QList<QUrl> places();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// With an empty place, the manual opens where it was left.
    void showManual(const QUrl& place);
    void showAbout();

    QWidget* m_window;
};

} // namespace soundcheck
