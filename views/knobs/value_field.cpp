#include "views/knobs/value_field.h"

#include "model/base/error.h"
#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"

#include <QAction>
#include <QColorDialog>
#include <QKeyEvent>

#include <algorithm>

namespace soundcheck {

ValueField::ValueField(Knob knob, QWidget* parent)
    : QLineEdit(parent),
      m_knob(std::move(knob)),
      m_value(m_knob.defaultValue)
{
    setAlignment(Qt::AlignRight);
    if (m_knob.control == Control::Colour) {
        m_swatch = addAction(QIcon(), QLineEdit::LeadingPosition);
        m_swatch->setText("Choose a colour (Alt+Down)");
        connect(m_swatch, &QAction::triggered, this, &ValueField::chooseColour);
    }
    showValue();
}

void ValueField::setValue(const KnobValue& value)
{
    if (value != m_value) {
        m_value = value;
        showValue();
    }
}

bool ValueField::commit()
{
    KnobValue value = m_value;
    try {
        if (text() != settledText()) {
            value = typedValue(m_knob, text(), locale());
        }
    } catch (const InputError& error) {
        emit problemChanged(error.what());
        return false;
    }
    propose(value, EditKind::Single);
    return true;
}

bool ValueField::event(QEvent* event)
{
    if (event->type() == QEvent::LocaleChange) {
        showValue();
    }
    if (event->type() == QEvent::ShortcutOverride && isKey(*event, Qt::Key_Escape) &&
        text() != settledText()) {
        event->accept();
        return true;
    }
    return yieldsUndo(*this, *event) || QLineEdit::event(event);
}

void ValueField::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        // A dialog may act on Enter only if the value was good.
        event->setAccepted(!commit());
        selectAll();
    } else if (key == Qt::Key_Escape) {
        event->setAccepted(text() != settledText());
        propose(m_value, EditKind::Single);
    } else if (key == Qt::Key_Down && m_swatch != nullptr &&
               event->modifiers() == Qt::AltModifier) {
        chooseColour();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        step(key == Qt::Key_Up ? 1 : -1);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void ValueField::wheelEvent(QWheelEvent* event)
{
    event->setAccepted(hasFocus() && m_knob.control == Control::Slider);
    if (event->isAccepted()) {
        step(m_wheel.take(*event));
    }
}

void ValueField::mousePressEvent(QMouseEvent* event)
{
    // The first click selects the value with its unit, so that typing replaces both.
    if (std::exchange(m_justClickedInto, false)) {
        selectAll();
    } else {
        QLineEdit::mousePressEvent(event);
    }
}

void ValueField::focusInEvent(QFocusEvent* event)
{
    m_justClickedInto = event->reason() == Qt::MouseFocusReason;
    QLineEdit::focusInEvent(event);
}

void ValueField::focusOutEvent(QFocusEvent* event)
{
    // Half a number is not committed because another window came to the front.
    if (event->reason() != Qt::ActiveWindowFocusReason && !(isVisible() && commit())) {
        showValue();
    }
    QLineEdit::focusOutEvent(event);
}

QString ValueField::settledText() const
{
    return shownWithUnit(m_knob, m_value, locale());
}

void ValueField::showValue()
{
    setText(settledText());
    // A value too long for the field shows its first digits.
    setCursorPosition(0);
    if (hasFocus()) {
        selectAll();
    }
    if (m_swatch != nullptr) {
        m_swatch->setIcon(dotIcon(QColor(settledText())));
    }
}

void ValueField::step(int steps)
{
    if (m_knob.control == Control::Slider && steps != 0 && commit()) {
        const double number = KnobSteps(m_knob).after(std::get<double>(m_value), steps);
        propose(std::clamp(number, m_knob.lowLimit, m_knob.highLimit), EditKind::Step);
    }
}

void ValueField::propose(const KnobValue& value, EditKind kind)
{
    const bool isNew = value != m_value;
    m_value = value;
    showValue();
    emit problemChanged({});
    if (isNew) {
        emit edited(value, kind);
    }
}

void ValueField::chooseColour()
{
    auto* dialog = new QColorDialog(QColor(settledText()), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QString::fromStdString(m_knob.label));
    connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) {
        propose(colour.name().toStdString(), EditKind::Single);
    });
    dialog->open();
}

} // namespace soundcheck
