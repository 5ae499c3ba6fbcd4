#pragma once

#include "views/knobs/gesture.h"
#include "views/knobs/knob_steps.h"

#include <QLineEdit>

namespace soundcheck {

/// Where a knob's number or colour is typed. Enter or leaving commits, and Escape gives up.
class ValueField : public QLineEdit {
    Q_OBJECT

public:
    explicit ValueField(Knob knob, QWidget* parent = nullptr);

    /// Typing in progress survives unless the value is a new one.
    void setValue(const KnobValue& value);
    /// Takes what has been typed, if anything. False if it was refused.
    bool commit();

signals:
    void edited(const soundcheck::KnobValue& value, soundcheck::EditKind kind);
    /// Why the text was refused, or nothing once that no longer matters.
    void problemChanged(const QString& problem);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    QString settledText() const;
    void showValue();
    void step(int steps);
    void propose(const KnobValue& value, EditKind kind);
    void chooseColour();

    Knob m_knob;
    KnobValue m_value;
    WheelNotches m_wheel;
    QAction* m_swatch = nullptr;
    bool m_justClickedInto = false;
};

} // namespace soundcheck
