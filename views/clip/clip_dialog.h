#pragma once

#include "views/clip/clip.h"

#include <QDialog>

class QSpinBox;

namespace soundcheck {

/// Asks how much of the game a clip covers, how fast it plays and how wide it is.
class ClipDialog : public QDialog {
    Q_OBJECT

public:
    /// It opens on what plays for a few seconds at this speed.
    ClipDialog(ClipPlan plan, int speed, QWidget* parent);

    ClipPlan plan() const;

private:
    ClipPlan m_plan;
    QSpinBox* m_seconds;
    QSpinBox* m_speed;
    QSpinBox* m_width;
};

} // namespace soundcheck
