#pragma once

#include <QWidget>

class QLabel;

namespace soundcheck {

/// Lays maps out at one size, in the grid that makes them largest.
class MapStage : public QWidget {
public:
    explicit MapStage(QWidget* parent = nullptr);

    /// They are children of the stage.
    void setMaps(std::vector<QWidget*> maps);
    void setPlaceholder(const QString& text);

    QSize minimumSizeHint() const override { return {320, 90}; }
    QSize sizeHint() const override { return {950, 330}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::vector<QWidget*> m_maps;
    QLabel* m_placeholder;
};

} // namespace soundcheck
