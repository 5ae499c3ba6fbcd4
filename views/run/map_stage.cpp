#include "views/run/map_stage.h"

#include <QLabel>

namespace soundcheck {
namespace {

constexpr int gap = 8;
constexpr int headerAllowance = 40;

QSize cellSize(QSize whole, int maps, int columns)
{
    const int rows = (maps + columns - 1) / columns;
    return {(whole.width() + gap) / columns - gap, (whole.height() + gap) / rows - gap};
}

/// The action is about as tall as it is wide, so the best grid has room for the largest square.
int bestColumns(QSize whole, int maps)
{
    const auto squareWith = [&](int columns) {
        const QSize cell = cellSize(whole, maps, columns);
        return std::min(cell.width(), cell.height() - headerAllowance);
    };
    int best = maps;
    for (int columns = 1; columns < maps; ++columns) {
        if (squareWith(columns) > squareWith(best)) {
            best = columns;
        }
    }
    return best;
}

} // namespace

MapStage::MapStage(QWidget* parent)
    : QWidget(parent),
      m_placeholder(new QLabel("No run is open.", this))
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_placeholder->setObjectName("mapPlaceholder");
    m_placeholder->setTextFormat(Qt::PlainText);
    m_placeholder->setAlignment(Qt::AlignCenter);
    m_placeholder->setWordWrap(true);
    m_placeholder->setProperty("card", true);
    m_placeholder->setProperty("tone", "muted");
    arrange();
}

void MapStage::setMaps(std::vector<QWidget*> maps)
{
    m_maps = std::move(maps);
    arrange();
}

void MapStage::setPlaceholder(const QString& text)
{
    m_placeholder->setText(text);
}

void MapStage::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void MapStage::arrange()
{
    m_placeholder->setGeometry(rect());
    m_placeholder->setVisible(m_maps.empty());
    if (m_maps.empty()) {
        return;
    }
    const int count = static_cast<int>(m_maps.size());
    const int columns = bestColumns(size(), count);
    const QSize cell = cellSize(size(), count, columns);
    for (int index = 0; index < count; ++index) {
        const QPoint corner(index % columns * (cell.width() + gap),
                            index / columns * (cell.height() + gap));
        m_maps[index]->setGeometry({corner, cell});
        m_maps[index]->show();
    }
}

} // namespace soundcheck
