#pragma once

#include "model/knobs/knob.h"

#include <QComboBox>

namespace soundcheck {

/// A dropdown knob's options. The wheel changes it only while it has the focus.
class OptionBox : public QComboBox {
    Q_OBJECT

public:
    explicit OptionBox(const Knob& knob, QWidget* parent = nullptr);

    /// Whether the choice being signalled came from a key or the wheel, not from the open list.
    bool isStepping() const { return m_stepping; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    bool m_stepping = false;
};

} // namespace soundcheck
