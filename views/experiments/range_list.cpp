#include "views/experiments/range_list.h"

#include "model/base/error.h"
#include "model/lab/experiments/testbed.h"
#include "views/knobs/knob_picker.h"
#include "views/knobs/knob_text.h"
#include "views/knobs/value_field.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int usualParts = 20;

/// A step is typed like its knob, and may be as wide as all of its values.
Knob stepKnobFor(Knob knob)
{
    knob.min = knob.step;
    knob.highLimit = std::max(knob.highLimit - knob.lowLimit, knob.step);
    knob.lowLimit = 0;
    knob.max = std::min(knob.max, knob.highLimit);
    return knob;
}

} // namespace

/// One knob's name over its fields. A toggle or a dropdown has none: it takes every option.
class RangeRow : public QWidget {
public:
    RangeRow(Knob knob, KnobRange range, RangeList::Kind kind, RangeList* list)
        : QWidget(list),
          m_knob(std::move(knob)),
          m_range(std::move(range)),
          m_grid(new QGridLayout(this)),
          m_problem(plainLabel({}, this)),
          m_remove(quietButton(RangeList::tr("Remove"), this))
    {
        const QString label = QString::fromStdString(m_knob.label);
        setObjectName("range:" + QString::fromStdString(m_knob.id));
        setToolTip(helpFor(m_knob, locale()));
        m_remove->setObjectName("removeRange");
        m_remove->setAccessibleName(RangeList::tr("Remove %1").arg(label));
        auto* heading = new QHBoxLayout;
        heading->addWidget(plainLabel(label, this), 1);
        heading->addWidget(m_remove);
        m_grid->setContentsMargins({});
        m_grid->setVerticalSpacing(2);
        m_grid->addLayout(heading, 0, 0, 1, -1);
        if (m_knob.control != Control::Slider) {
            m_grid->addWidget(caption(optionsText()), 1, 0);
        } else {
            addField(m_knob, "from", RangeList::tr("From"), m_range.from, list);
            addField(m_knob, "to", RangeList::tr("To"), m_range.to, list);
            if (kind == RangeList::Kind::Interval) {
                m_range.step = 0;
            } else {
                if (m_range.step == 0) {
                    m_range.step = roundStep(m_knob, m_range.to - m_range.from, usualParts);
                }
                addField(stepKnobFor(m_knob), "step", RangeList::tr("Step"), m_range.step, list);
            }
        }
        m_grid->addWidget(m_problem, 3, 0, 1, -1);
        setTone(m_problem, "warning");
        m_problem->hide();
    }

    const Knob& knob() const { return m_knob; }
    QToolButton* removeButton() const { return m_remove; }

    void commit()
    {
        if (!std::ranges::all_of(m_fields, &ValueField::commit)) {
            throw InputError(m_problem->text().toStdString());
        }
    }

    KnobRange range() const
    {
        if (m_fields.empty()) {
            return m_range;
        }
        return m_fields.size() == 2 ? intervalRange(m_knob, m_range.from, m_range.to)
                                    : steppedRange(m_knob, m_range.from, m_range.to, m_range.step);
    }

    QWidgetList tabStops() const
    {
        QWidgetList stops(m_fields.begin(), m_fields.end());
        return stops << m_remove;
    }

private:
    QLabel* caption(const QString& text)
    {
        QLabel* label = plainLabel(text, this);
        label->setFont(smallFont());
        setTone(label, "muted");
        return label;
    }

    QString optionsText() const
    {
        QStringList options;
        for (const KnobValue& value : m_range.values) {
            options << shownValue(value, locale());
        }
        return options.join(", ");
    }

    void addField(const Knob& knob, const char* name, const QString& title, double& number,
                  RangeList* list)
    {
        auto* field = new ValueField(knob, this);
        field->setObjectName(name);
        field->setAccessibleName(title + ", " + QString::fromStdString(m_knob.label));
        field->setMinimumWidth(1);
        field->setMaximumWidth(QWIDGETSIZE_MAX);
        field->setValue(number);
        connect(field, &ValueField::edited, list, [field, &number, list](const KnobValue& value) {
            number = std::get<double>(value);
            field->setValue(value);
            emit list->changed();
        });
        connect(field, &ValueField::problemChanged, this, [this](const QString& problem) {
            m_problem->setText(problem);
            m_problem->setVisible(!problem.isEmpty());
        });
        const int column = static_cast<int>(m_fields.size());
        m_grid->addWidget(caption(title), 1, column);
        m_grid->addWidget(field, 2, column);
        m_grid->setColumnStretch(column, 1);
        m_fields.push_back(field);
    }

    Knob m_knob;
    KnobRange m_range;
    QGridLayout* m_grid;
    QLabel* m_problem;
    QToolButton* m_remove;
    std::vector<ValueField*> m_fields;
};

RangeList::RangeList(Kind kind, QWidget* parent)
    : QWidget(parent),
      m_kind(kind),
      m_column(new QVBoxLayout(this)),
      m_picker(new KnobPicker(tr("Add a knob to vary"), this))
{
    m_picker->setObjectName("addRange");
    m_column->setContentsMargins({});
    m_column->setSpacing(10);
    m_column->addWidget(m_picker);
    connect(m_picker, &KnobPicker::picked, this, [this](const Knob* knob) { add(knob->id); });
}

void RangeList::setModel(const ModelDescription& model)
{
    if (model.registry == m_registry && model.id == m_model) {
        return;
    }
    m_picker->setChoices({});
    m_registry = model.registry;
    m_model = model.id;
    for (RangeRow* row : std::vector(m_rows)) {
        const Knob* knob = m_registry->find(row->knob().id);
        if (!knob || !knob->isReadBy(m_model)) {
            remove(row);
        }
    }
    offerKnobs();
}

void RangeList::offerKnobs()
{
    std::vector<const Knob*> choices;
    for (const Knob& knob : m_registry->knobs()) {
        const auto hasIt = [&](const RangeRow* row) { return row->knob().id == knob.id; };
        const bool hasRange =
            knob.control == Control::Slider ? knob.min < knob.max : knob.control != Control::Colour;
        if (hasRange && knob.role != Role::Display && knob.isReadBy(m_model) &&
            std::ranges::none_of(m_rows, hasIt)) {
            choices.push_back(&knob);
        }
    }
    m_picker->setChoices(std::move(choices));
}

void RangeList::add(const std::string& id)
{
    setRange(wholeRange(m_registry->require(id)));
}

void RangeList::setRange(const KnobRange& range)
{
    auto* row = new RangeRow(m_registry->require(range.id), range, m_kind, this);
    connect(row->removeButton(), &QToolButton::clicked, this, [this, row] {
        m_picker->setFocus();
        remove(row);
        offerKnobs();
        emit changed();
    });
    const auto isSame = [&](const RangeRow* other) { return other->knob().id == range.id; };
    const auto place = std::ranges::find_if(m_rows, isSame) - m_rows.begin();
    if (place < std::ssize(m_rows)) {
        remove(m_rows[place]);
    }
    m_rows.insert(m_rows.begin() + place, row);
    m_column->insertWidget(static_cast<int>(place), row);

    QWidgetList stops{m_picker};
    for (const RangeRow* each : m_rows) {
        stops << each->tabStops();
    }
    chainTabStops(stops);
    offerKnobs();
    emit changed();
}

void RangeList::clear()
{
    while (!m_rows.empty()) {
        remove(m_rows.back());
    }
    offerKnobs();
    emit changed();
}

void RangeList::remove(RangeRow* row)
{
    std::erase(m_rows, row);
    m_column->removeWidget(row);
    row->hide();
    row->setObjectName({});
    row->deleteLater();
}

bool RangeList::variesThePlayerOf(const ModelDescription& model) const
{
    return std::ranges::any_of(
        m_rows, [&](const RangeRow* row) { return variesThePlayer(model, {{row->knob().id}}); });
}

void RangeList::commit()
{
    std::ranges::for_each(m_rows, &RangeRow::commit);
}

std::vector<KnobRange> RangeList::ranges() const
{
    std::vector<KnobRange> result(m_rows.size());
    std::ranges::transform(m_rows, result.begin(), &RangeRow::range);
    return result;
}

} // namespace soundcheck
