#include "views/knobs/knob_row.h"

#include "views/knobs/knob_slider.h"
#include "views/knobs/knob_text.h"
#include "views/knobs/option_box.h"
#include "views/knobs/value_field.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHelpEvent>
#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

namespace soundcheck {
namespace {

constexpr int narrowestField = 70;
constexpr int colourWidth = 108;
constexpr int lineHeight = 25;
constexpr int widestBaselineText = 76;
/// The slider is this much wider than the text, so that its track lines up with it.
constexpr int sliderOverhang = 7;

/// Narrow, to leave the label room, but wide enough for the unit and the usual digits.
int fieldWidth(const Knob& knob, const QWidget& field)
{
    constexpr int padding = 20;
    if (knob.control == Control::Colour) {
        return colourWidth;
    }
    int width = narrowestField;
    for (const KnobValue& value : {knob.defaultValue, KnobValue(knob.max), KnobValue(knob.step)}) {
        const QString text = shownWithUnit(knob, value, field.locale());
        width = std::max(width, field.fontMetrics().horizontalAdvance(text) + padding);
    }
    return width;
}

/// An "i" in a ring. It stands in the margin, where it takes no room from the label.
void drawNoteMark(QPainter& painter, QPointF centre, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour);
    painter.translate(centre);
    painter.drawEllipse(QPointF(), 5, 5);
    painter.fillRect(QRectF(-0.5, -2.5, 1, 1), colour);
    painter.fillRect(QRectF(-0.5, -0.5, 1, 3), colour);
    painter.restore();
}

} // namespace

KnobRow::KnobRow(Knob knob, QWidget* parent)
    : QWidget(parent),
      m_knob(std::move(knob)),
      m_state{.value = m_knob.defaultValue, .baseline = m_knob.defaultValue},
      m_label(plainLabel(QString::fromStdString(m_knob.label), this)),
      m_note(plainLabel({}, this))
{
    makeReset();
    m_editor = makeEditor();
    if (m_knob.control == Control::Slider && m_knob.max > m_knob.min) {
        makeSlider();
    }
    // A locked row's editors are disabled, so the keyboard reaches its menu through the note.
    m_note->setFocusPolicy(Qt::TabFocus);
    m_note->setFont(smallFont());
    m_note->installEventFilter(this);
    layOut();
    nameParts();
    showState();
}

KnobRow::~KnobRow()
{
    // The editors outlive this part of the object, and signal as they lose the focus.
    for (QWidget* part : tabStops()) {
        part->disconnect(this);
        part->removeEventFilter(this);
    }
}

QWidget* KnobRow::makeEditor()
{
    if (m_knob.control == Control::Toggle) {
        m_toggle = new QCheckBox(this);
        connect(m_toggle, &QCheckBox::clicked, this,
                [this](bool on) { edit(on, EditKind::Single); });
        m_toggle->installEventFilter(this);
        return m_toggle;
    }
    if (m_knob.control == Control::Dropdown) {
        m_options = new OptionBox(m_knob, this);
        m_options->setContextMenuPolicy(Qt::NoContextMenu);
        connect(m_options, &QComboBox::activated, this, [this](int index) {
            edit(m_knob.options.at(index),
                 m_options->isStepping() ? EditKind::Step : EditKind::Single);
        });
        return m_options;
    }
    m_field = new ValueField(m_knob, this);
    m_field->setFixedSize(fieldWidth(m_knob, *m_field), lineHeight);
    m_field->setContextMenuPolicy(Qt::NoContextMenu);
    connect(m_field, &ValueField::edited, this, &KnobRow::edit);
    connect(m_field, &ValueField::problemChanged, this, [this](const QString& problem) {
        m_problem = problem;
        showNote();
    });
    return m_field;
}

void KnobRow::makeSlider()
{
    m_slider = new KnobSlider(m_knob, this);
    connect(m_slider, &KnobSlider::edited, this,
            [this](double number, EditKind kind) { edit(number, kind); });
    connect(m_slider, &KnobSlider::dragFinished, this, &KnobRow::dragFinished);
}

void KnobRow::makeReset()
{
    m_reset = quietButton({}, this);
    m_reset->setToolTip("Put this value back");
    connect(m_reset, &QToolButton::clicked, this, [this] {
        focusEditor();
        edit(KnobValue(m_state.baseline), EditKind::Single);
    });
}

void KnobRow::layOut()
{
    auto* line = new QHBoxLayout;
    line->setContentsMargins(sliderOverhang, 0, sliderOverhang, 0);
    line->setSpacing(2);
    line->addStrut(lineHeight);
    line->addWidget(m_label, 1);

    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(24 - sliderOverhang, 2, 9 - sliderOverhang, 2);
    lines->setSpacing(0);
    lines->addLayout(line);
    // Beside a wide editor there is no room for both the label and the baseline's value.
    if (m_knob.control == Control::Dropdown || m_knob.control == Control::Colour) {
        lines->addWidget(m_reset, 0, Qt::AlignRight);
    } else {
        line->addWidget(m_reset);
    }
    line->addWidget(m_editor);
    if (m_slider != nullptr) {
        lines->addWidget(m_slider);
    }
    m_note->setContentsMargins(sliderOverhang, 0, sliderOverhang, 2);
    lines->addWidget(m_note);
}

void KnobRow::nameParts()
{
    const QString id = QString::fromStdString(m_knob.id);
    setObjectName(id);
    m_editor->setObjectName(id + ":editor");
    m_reset->setObjectName(id + ":reset");
    m_note->setObjectName(id + ":note");
    if (m_slider != nullptr) {
        m_slider->setObjectName(id + ":slider");
    }
    for (QWidget* editor : QWidgetList{m_editor, m_slider}) {
        if (editor != nullptr) {
            editor->setAccessibleName(m_label->text());
        }
    }
}

void KnobRow::setState(const KnobRowState& state)
{
    if (state == m_state) {
        return;
    }
    if (state.value != m_state.value || state.locked) {
        m_problem.clear();
    }
    m_state = state;
    showState();
}

bool KnobRow::settle()
{
    // Text refused as the focus left has been replaced by now, but must not go unnoticed.
    const bool refusedEarlier = !m_problem.isEmpty() && !m_field->hasFocus();
    if (refusedEarlier || (m_field != nullptr && !m_field->commit())) {
        focusEditor();
        return false;
    }
    return true;
}

void KnobRow::focusEditor()
{
    (m_state.locked ? m_note : m_editor)->setFocus(Qt::ShortcutFocusReason);
}

QString KnobRow::help() const
{
    const QString& note = m_state.designersNote;
    return helpFor(m_knob, locale()) +
           (note.isEmpty() ? QString()
                           : "<p><b>From the game's file</b><br>" + note.toHtmlEscaped() + "</p>");
}

void KnobRow::showHelp()
{
    QToolTip::showText(mapToGlobal(QPoint(m_label->x(), height() / 2)), help(), this);
}

QWidgetList KnobRow::tabStops() const
{
    QWidgetList stops{m_reset, m_editor, m_slider, m_note};
    stops.removeAll(nullptr);
    return stops;
}

void KnobRow::edit(const KnobValue& value, EditKind kind)
{
    if (value != m_state.value) {
        KnobRowState next = m_state;
        next.value = value;
        setState(next);
        emit edited(next.value, kind);
    }
}

void KnobRow::showState()
{
    if (m_field != nullptr) {
        m_field->setValue(m_state.value);
    } else if (m_toggle != nullptr) {
        m_toggle->setChecked(std::get<bool>(m_state.value));
    } else {
        m_options->setCurrentText(shownValue(m_state.value, locale()));
    }
    if (m_slider != nullptr) {
        m_slider->setNumbers(std::get<double>(m_state.value), std::get<double>(m_state.baseline));
        m_slider->setColours(m_state.colour, m_state.baselineColour);
    }
    showNote();
    if (m_state.locked && isAncestorOf(window()->focusWidget())) {
        focusEditor();
    }
    for (QWidget* editor : QWidgetList{m_editor, m_slider}) {
        if (editor != nullptr) {
            editor->setEnabled(!m_state.locked);
            editor->setAccessibleDescription(
                (QString::fromStdString(m_knob.help) + ' ' + m_state.designersNote).trimmed());
        }
    }

    const QString was = shownValue(m_state.baseline, locale());
    const QString shortened =
        m_reset->fontMetrics().elidedText(was, Qt::ElideRight, widestBaselineText);
    m_reset->setText(withoutMnemonic("was " + shortened + " ↺"));
    m_reset->setAccessibleName(QString("Reset %1 to %2").arg(m_label->text(), was));
    m_reset->setVisible(isChanged() && !m_state.locked);
    setTone(m_label, m_state.dimmed || m_state.locked ? "muted" : "");
    update();
}

void KnobRow::showNote()
{
    const bool refused = !m_problem.isEmpty();
    m_note->setText(refused ? m_problem : m_state.note);
    setTone(m_note, refused ? "warning" : "muted");
    m_note->setVisible(!m_note->text().isEmpty());
    showOutline();
}

void KnobRow::showOutline()
{
    const Theme& theme = Theme::current();
    QString sheet;
    if (!m_problem.isEmpty()) {
        sheet = QString("soundcheck--ValueField { border-color: %1; }").arg(theme.enemy.name());
    } else if (isChanged() && m_toggle == nullptr) {
        // With the focus, it takes the theme's focus colour like any other editor.
        sheet = QString("soundcheck--ValueField:!focus, soundcheck--OptionBox:!focus "
                        "{ border-color: %1; }")
                    .arg(theme.colour(m_state.colour).name());
    }
    if (sheet != m_editor->styleSheet()) {
        m_editor->setStyleSheet(sheet);
    }
}

bool KnobRow::event(QEvent* event)
{
    // A second press, with the help already showing, is left to open the manual.
    if (isKey(*event, Qt::Key_F1) && !(QToolTip::isVisible() && QToolTip::text() == help())) {
        if (event->type() == QEvent::KeyPress) {
            showHelp();
        }
        event->accept();
        return true;
    }
    if (event->type() == QEvent::ToolTip) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), help(), this);
        return true;
    }
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::LocaleChange) {
        // Not at once: a style sheet must not be set while the application's is being applied.
        QMetaObject::invokeMethod(this, &KnobRow::showState, Qt::QueuedConnection);
    }
    return QWidget::event(event);
}

bool KnobRow::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        update();
    }
    return claimsSpace(*event) || QWidget::eventFilter(watched, event);
}

void KnobRow::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    if (isChanged()) {
        painter.fillRect(0, 2, 3, height() - 4, theme.colour(m_state.colour));
    }
    if (!m_state.designersNote.isEmpty()) {
        drawNoteMark(painter, {12.5, m_label->geometry().center().y() + 0.5}, theme.mutedText);
    }
    // Neither a note nor a check box without text shows the focus by itself.
    if (m_note->hasFocus() || (m_toggle != nullptr && m_toggle->hasFocus())) {
        drawFocusFrame(painter, rect().adjusted(17, 0, -2, 0));
    }
}

} // namespace soundcheck
