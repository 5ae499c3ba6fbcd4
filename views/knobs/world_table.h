#pragma once

#include "model/knobs/world_knobs.h"

#include <QWidget>

class QLabel;

namespace soundcheck {

/// The world's multipliers factor by factor: base × planet × rarity × challenge = product.
/// A cell's object name is its multiplier's id and its column's name: "enemyHpMult:Product".
class WorldTable : public QWidget {
    Q_OBJECT

public:
    explicit WorldTable(QWidget* parent = nullptr);

    void setSettings(const WorldSettings& settings);

private:
    QLabel* m_caption;
    std::vector<std::vector<QLabel*>> m_cells; ///< By column, then by multiplier.
};

} // namespace soundcheck
