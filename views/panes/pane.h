#pragma once

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QStackedLayout;

namespace soundcheck {

/// A tab that shows a result which something else works out. Until it has one, it says why not.
class Pane : public QWidget {
    Q_OBJECT

public:
    /// Dims what is shown until the next result arrives.
    void setStale(bool stale);
    bool isStale() const { return m_stale; }
    /// Plain text in place of the result, such as why there is none, until the next result arrives.
    void showMessage(const QString& text);
    /// As showMessage(), over a button that starts work which is too long to start unasked.
    void showOffer(const QString& text, const QString& button);

signals:
    void offerAccepted();

protected:
    Pane(QString waitingFor, QWidget* parent);

    /// The row that a subclass fills. Call it once.
    QHBoxLayout* makeRow();
    /// Charts dim themselves. This is for the other widgets that show a result.
    void dimWhenStale(QWidget* widget);
    /// Shows the content, no longer stale, or else what the pane is waiting for.
    void setHasResult(bool hasResult);

private:
    QString m_waitingFor;
    QStackedLayout* m_pages;
    QLabel* m_message;
    QPushButton* m_offer;
    QWidget* m_content;
    std::vector<QWidget*> m_dimmed;
    bool m_stale = false;
};

} // namespace soundcheck
