#include "views/knobs/knob_list.h"

#include "views/knobs/knob_picker.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include <algorithm>

namespace soundcheck {

KnobList::KnobList(std::vector<const Knob*> choices, KnobValues before, const QString& whenEmpty,
                   QWidget* parent)
    : QWidget(parent),
      m_before(std::move(before)),
      m_picker(new KnobPicker("Add a knob…", this)),
      m_scroll(rowScroller(this)),
      m_empty(plainLabel(whenEmpty, this)),
      m_layout(new QVBoxLayout)
{
    setAttribute(Qt::WA_StyledBackground);
    setProperty("card", true);
    m_picker->setChoices(std::move(choices));
    connect(m_picker, &KnobPicker::picked, this, &KnobList::pick);

    m_empty->setContentsMargins(24, 4, 12, 4);
    setTone(m_empty, "muted");
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
    m_layout->addWidget(m_empty);
    m_layout->addStretch();
    m_scroll->setWidget(new QWidget);
    m_scroll->widget()->setLayout(m_layout);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(16, 0, 11, 0);
    top->addWidget(m_picker);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 10, 0, 6);
    layout->addLayout(top);
    layout->addWidget(m_scroll, 1);
}

KnobRow* KnobList::add(const Knob& knob, const KnobValue& value)
{
    for (const Line& line : m_lines) {
        if (line.row->knob().id == knob.id) {
            return line.row;
        }
    }
    auto* holder = new QWidget(m_scroll->widget());
    auto* row = new KnobRow(knob, holder);
    row->setState({.value = value, .baseline = valueOf(knob, m_before), .colour = 1});
    QToolButton* button = quietButton("✕", holder);
    button->setObjectName(row->objectName() + ":remove");
    button->setToolTip("Take this knob off the list");
    button->setAccessibleName("Remove " + QString::fromStdString(knob.label));
    button->setFixedSize(18, 29);
    connect(button, &QToolButton::clicked, this, [this, row] { remove(row); });
    connect(row, &KnobRow::edited, this, &KnobList::changed);

    auto* line = new QHBoxLayout(holder);
    line->setContentsMargins({});
    line->setSpacing(0);
    line->addWidget(row, 1);
    line->addWidget(button, 0, Qt::AlignTop);
    m_layout->insertWidget(m_layout->count() - 1, holder);
    holder->show();
    m_lines.push_back({row, button});
    linesChanged();
    return row;
}

KnobValues KnobList::values() const
{
    KnobValues values;
    for (const Line& line : m_lines) {
        values[line.row->knob().id] = line.row->state().value;
    }
    return values;
}

bool KnobList::settle()
{
    return std::ranges::all_of(m_lines, [this](const Line& line) {
        const bool settled = line.row->settle();
        if (!settled) {
            scrollSoonTo(m_scroll, line.row);
        }
        return settled;
    });
}

void KnobList::pick(const Knob* knob)
{
    KnobRow* row = add(*knob, valueOf(*knob, m_before));
    row->focusEditor();
    scrollSoonTo(m_scroll, row);
}

void KnobList::remove(KnobRow* row)
{
    m_picker->setFocus();
    std::erase_if(m_lines, [row](const Line& line) { return line.row == row; });
    row->parentWidget()->hide();
    row->parentWidget()->deleteLater();
    linesChanged();
}

void KnobList::linesChanged()
{
    m_empty->setVisible(m_lines.empty());
    QWidgetList stops{m_picker};
    for (const Line& line : m_lines) {
        stops << line.row->tabStops() << line.remove;
    }
    chainTabStops(stops);
    emit changed();
}

} // namespace soundcheck
