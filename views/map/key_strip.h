#pragma once

#include "views/map/map_key.h"

#include <QWidget>

namespace soundcheck {

/// The legend under the maps, where it covers none of them.
class KeyStrip : public QWidget {
public:
    explicit KeyStrip(QWidget* parent = nullptr);

    void setKey(std::vector<KeyEntry> key, const Look& look);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::vector<KeyEntry> m_key;
    Look m_look;
};

} // namespace soundcheck
