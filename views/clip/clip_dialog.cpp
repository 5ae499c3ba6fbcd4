#include "views/clip/clip_dialog.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "views/parts/small_parts.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace soundcheck {

ClipDialog::ClipDialog(ClipPlan plan, int speed, QWidget* parent)
    : QDialog(parent),
      m_plan(plan),
      m_seconds(new QSpinBox),
      m_speed(new QSpinBox),
      m_width(new QSpinBox)
{
    constexpr int usualPlayingSeconds = 6;
    constexpr int fastest = 1000;
    setObjectName("clipDialog");
    setWindowTitle(tr("Clip round %1").arg(QString::fromStdString(clockTime(plan.moment))));
    auto* form = new QFormLayout(this);
    const auto add = [form](const QString& label, QSpinBox* box, const char* name,
                            std::array<int, 3> leastValueMost) {
        box->setObjectName(name);
        box->setRange(leastValueMost[0], leastValueMost[2]);
        box->setValue(leastValueMost[1]);
        form->addRow(label, box);
    };
    add(tr("&Seconds of the game"), m_seconds, "clipSeconds",
        {1, usualPlayingSeconds * speed, limits::runMinutes * 60});
    add(tr("&Times real speed"), m_speed, "clipSpeed", {1, speed, fastest});
    add(tr("&Width in pixels"), m_width, "clipWidth",
        {ClipPlan::narrowest, plan.width, ClipPlan::widest});
    QLabel* note = plainLabel({}, this);
    note->setObjectName("clipNote");
    note->setMinimumSize(300, 3 * fontMetrics().height());
    QDialogButtonBox* buttons = dialogButtons(tr("Save…"), this);
    form->addRow(note);
    form->addRow(buttons);

    const auto check = [this, note, accept = buttons->buttons().front()] {
        try {
            const double playing = 1.0 * this->plan().frameCount() / ClipPlan::framesPerSecond;
            note->setText(
                tr("It plays for %1 seconds, with the camera where it is now.").arg(playing));
            setTone(note, "muted");
            accept->setEnabled(true);
        } catch (const InputError& error) {
            note->setText(QString::fromUtf8(error.what()));
            setTone(note, "warning");
            accept->setEnabled(false);
        }
    };
    connect(m_seconds, &QSpinBox::valueChanged, this, check);
    connect(m_speed, &QSpinBox::valueChanged, this, check);
    check();
}

ClipPlan ClipDialog::plan() const
{
    ClipPlan plan = m_plan;
    plan.seconds = m_seconds->value();
    plan.speed = m_speed->value();
    plan.width = m_width->value();
    return plan;
}

} // namespace soundcheck
