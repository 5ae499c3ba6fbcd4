#include "views/knobs/option_box.h"

#include <QScopedValueRollback>
#include <QWheelEvent>

namespace soundcheck {

OptionBox::OptionBox(const Knob& knob, QWidget* parent) : QComboBox(parent)
{
    setFocusPolicy(Qt::StrongFocus);
    for (const std::string& option : knob.options) {
        addItem(QString::fromStdString(option));
    }
}

void OptionBox::keyPressEvent(QKeyEvent* event)
{
    const QScopedValueRollback stepping(m_stepping, true);
    QComboBox::keyPressEvent(event);
}

void OptionBox::wheelEvent(QWheelEvent* event)
{
    if (!hasFocus()) {
        event->ignore();
        return;
    }
    const QScopedValueRollback stepping(m_stepping, true);
    QComboBox::wheelEvent(event);
}

} // namespace soundcheck
