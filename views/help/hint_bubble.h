#pragma once

#include <QWidget>

class QLabel;
class QToolButton;

namespace soundcheck {

/// A sentence or two that float over a window and point at something in it. Showing it, or
/// clicking it, never takes the focus.
class HintBubble : public QWidget {
    Q_OBJECT

public:
    explicit HintBubble(QWidget* window);

    /// `number` counts from 1.
    void setHint(const QString& text, int number, int count);
    /// Stands by that edge of a rectangle of its parent's, as nearly as the parent has room for.
    void pointAt(const QRect& target, Qt::Edge edge, int highest = 0);

signals:
    void nextRequested();
    void dismissed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_text;
    QLabel* m_count;
    QToolButton* m_dismiss;
    QToolButton* m_next;
    QPoint m_towards; ///< The middle of the target, in its own coordinates.
    Qt::Edge m_edge = Qt::RightEdge;
};

} // namespace soundcheck
