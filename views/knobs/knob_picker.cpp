#include "views/knobs/knob_picker.h"

#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int listWidth = 400;

} // namespace

KnobPicker::KnobPicker(const QString& prompt, QWidget* parent)
    : QLineEdit(parent),
      m_lines(new QStringListModel(this)),
      m_completer(new QCompleter(m_lines, this))
{
    setObjectName("knobPicker");
    setPlaceholderText(prompt);
    setAccessibleName(prompt);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(12);
    connect(this, &QLineEdit::textEdited, this, &KnobPicker::showMatches);
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this](const QModelIndex& index) { pick(index.row()); });
}

void KnobPicker::setChoices(std::vector<const Knob*> knobs)
{
    m_choices = std::move(knobs);
    m_matches.clear();
}

bool KnobPicker::event(QEvent* event)
{
    if (isKey(*event, Qt::Key_Escape)) {
        const bool wasListing = m_completer->popup()->isVisible();
        if (event->type() == QEvent::KeyPress) {
            m_completer->popup()->hide();
        }
        if (wasListing) {
            event->accept();
            return true;
        }
    }
    return yieldsUndo(*this, *event) || clearsOnEscape(*this, *event) || QLineEdit::event(event);
}

void KnobPicker::keyPressEvent(QKeyEvent* event)
{
    const bool listing = m_completer->popup()->isVisible();
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && listing) {
        pick(std::max(0, m_completer->popup()->currentIndex().row()));
    } else if (!listing && (event->key() == Qt::Key_Down || (enter && !text().isEmpty()))) {
        showMatches();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void KnobPicker::mouseReleaseEvent(QMouseEvent* event)
{
    QLineEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton) {
        showMatches();
    }
}

void KnobPicker::showMatches()
{
    m_matches = searchKnobs(m_choices, text());
    QStringList lines;
    for (const Knob* knob : m_matches) {
        lines << QString::fromStdString(knob->label + "  ·  " + knob->category);
    }
    m_lines->setStringList(lines.isEmpty() ? QStringList{"No knob here matches."} : lines);
    const Theme& theme = Theme::current();
    m_completer->popup()->setStyleSheet(
        QString("QListView { border: 1px solid %1; selection-background-color: %2; "
                "selection-color: %3; }")
            .arg(theme.border.name(), theme.accent.name(), theme.field.name()));
    m_completer->complete(QRect(0, 0, std::max(width(), listWidth), height()));
}

void KnobPicker::pick(int match)
{
    m_completer->popup()->hide();
    if (match >= 0 && match < std::ssize(m_matches)) {
        const Knob* knob = m_matches[match];
        setText({});
        emit picked(knob);
    }
}

} // namespace soundcheck
