#pragma once

#include <QWidget>

class QLabel;

namespace soundcheck {

/// Lays maps out at one size, in the grid that makes them largest, with tools over the last one.
class MapStage : public QWidget {
public:
    explicit MapStage(QWidget* parent = nullptr);

    /// They are children of the stage.
    void setMaps(std::vector<QWidget*> maps);
    void setPlaceholder(const QString& text);
    void addTool(QAction* command);

    QSize minimumSizeHint() const override { return {320, 125}; }
    QSize sizeHint() const override { return {950, 330}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::vector<QWidget*> m_maps;
    QLabel* m_placeholder;
    QWidget* m_tools;
};

} // namespace soundcheck
