#pragma once

#include <QAbstractButton>

namespace soundcheck {

/// A category's name, with how many of its knobs are changed. It is checked while it is open.
class CategoryHeader : public QAbstractButton {
    Q_OBJECT

public:
    explicit CategoryHeader(const QString& name, QWidget* parent = nullptr);

    int changedCount() const { return m_changed; }
    void setChanged(int count, int colour);

    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void drawArrow(QPainter& painter) const;
    void drawCount(QPainter& painter, int left) const;

    QString m_name;
    int m_changed = 0;
    int m_colour = 0;
};

} // namespace soundcheck
