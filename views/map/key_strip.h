#pragma once

#include "model/api/look.h"
#include "views/map/map_key.h"

#include <QWidget>

namespace soundcheck {

/// The legend under the maps, where it covers none of them.
class KeyStrip : public QWidget {
public:
    explicit KeyStrip(QWidget* parent = nullptr);

    /// It keeps room for the spare key too, so that the maps keep their size when the two swap.
    void setKey(std::vector<KeyEntry> key, const Look& look, std::vector<KeyEntry> spare = {});

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    std::vector<KeyEntry> m_key;
    std::vector<KeyEntry> m_spare;
    Look m_look;
};

} // namespace soundcheck
