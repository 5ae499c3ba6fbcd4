#pragma once

#include "model/knobs/knob.h"
#include "views/knobs/gesture.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QToolButton;

namespace soundcheck {

class KnobSlider;
class OptionBox;
class ValueField;

/// All that a row shows.
struct KnobRowState {
    KnobValue value;
    KnobValue baseline;
    int colour = 0;
    int baselineColour = 0;
    QString note;          ///< Why it is locked or dimmed.
    QString designersNote; ///< What the game's own file says about it.
    bool locked = false;
    bool dimmed = false;

    bool operator==(const KnobRowState&) const = default;
};

/// One knob's label, editors, baseline mark and messages. F1 shows its help.
///
/// The row's object name is the knob's id. Its parts add ":editor", ":slider", ":reset" and
/// ":note".
class KnobRow : public QWidget {
    Q_OBJECT

public:
    explicit KnobRow(Knob knob, QWidget* parent = nullptr);
    ~KnobRow() override;

    const Knob& knob() const { return m_knob; }
    /// With the latest edit in it, until another state is set.
    const KnobRowState& state() const { return m_state; }
    void setState(const KnobRowState& state);

    /// Takes any typing in progress. False, with the focus on the editor, if a value stands
    /// refused.
    bool settle();
    void focusEditor();
    void showHelp();
    /// Null if the knob has none.
    KnobSlider* slider() const { return m_slider; }
    /// Everything in it that can take the focus, in order.
    QWidgetList tabStops() const;

signals:
    void edited(const soundcheck::KnobValue& value, soundcheck::EditKind kind);
    void dragFinished();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeEditor();
    void makeSlider();
    void makeReset();
    void layOut();
    void nameParts();
    void edit(const KnobValue& value, EditKind kind);
    void showState();
    void showNote();
    void showOutline();
    QString help() const;
    bool isChanged() const { return m_state.value != m_state.baseline; }

    Knob m_knob;
    KnobRowState m_state;
    QString m_problem;
    QLabel* m_label;
    QLabel* m_note;
    QToolButton* m_reset = nullptr;
    KnobSlider* m_slider = nullptr;
    QWidget* m_editor = nullptr; ///< The one of the next three that the knob has.
    ValueField* m_field = nullptr;
    QCheckBox* m_toggle = nullptr;
    OptionBox* m_options = nullptr;
};

} // namespace soundcheck
