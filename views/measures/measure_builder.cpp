#include "views/measures/measure_builder.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/lab/measures/event_pattern.h"
#include "model/lab/wording.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>
#include <fmt/format.h>

#include <array>

namespace soundcheck {
namespace {

/// In the formula, {0} is the whole filter, {1} the same without its field, and {2} a field to add
/// up. In the name, {0} is the kind, {1} what narrows it, and {2} that field.
struct MeasureForm {
    const char* title;
    const char* formula;
    const char* name;
};

constexpr int totalForm = 5;
constexpr std::array<MeasureForm, 6> measureForms{{
    {"How many", R"(count("{0}"))", "{0} count{1}"},
    {"Whether there is any", R"(count("{0}") > 0)", "Any {0}{1}"},
    {"When the first comes", R"(first("{0}"))", "First {0}{1}"},
    {"When the last comes", R"(last("{0}"))", "Last {0}{1}"},
    {"Whether the first is such", R"(first("{0}") == first("{1}"))", "First {0} is{1}"},
    {"The total of a field", R"(sum("{2}", "{1}"))", "{0} {2}{1}"},
}};

QComboBox* builderBox(const char* name, const QString& title, QWidget* parent)
{
    auto* box = new QComboBox(parent);
    box->setObjectName(name);
    box->setAccessibleName(title);
    return box;
}

/// Its lowest value stands for no bound.
QSpinBox* waveBox(const char* name, const QString& title, QWidget* parent)
{
    auto* box = new QSpinBox(parent);
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setRange(-1, limits::curveWaves);
    box->setValue(-1);
    box->setSpecialValueText(QObject::tr("any"));
    return box;
}

std::string boundOf(const QSpinBox* box)
{
    return box->value() < 0 ? "" : std::to_string(box->value());
}

} // namespace

MeasureBuilder::MeasureBuilder(std::vector<EventType> types, QWidget* parent)
    : QWidget(parent),
      m_types(std::move(types)),
      m_form(builderBox("builderForm", tr("What to measure"), this)),
      m_kind(builderBox("builderKind", tr("Kind of event"), this)),
      m_field(builderBox("builderField", tr("Field"), this)),
      m_value(builderBox("builderValue", tr("Its value"), this)),
      m_firstWave(waveBox("builderFirstWave", tr("First wave"), this)),
      m_lastWave(waveBox("builderLastWave", tr("Last wave"), this))
{
    for (const MeasureForm& form : measureForms) {
        m_form->addItem(tr(form.title));
    }
    for (const EventType& each : m_types) {
        m_kind->addItem(QString::fromStdString(each.kind.label));
    }
    listFields();

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const auto addRow = [&](QWidget* first, const QString& joint, QWidget* second) {
        const int row = grid->rowCount();
        grid->addWidget(first, row, 0);
        grid->addWidget(new QLabel(joint, this), row, 1, Qt::AlignHCenter);
        grid->addWidget(second, row, 2);
    };
    addRow(m_form, tr("of"), m_kind);
    addRow(m_field, tr("is"), m_value);
    addRow(m_firstWave, tr("to wave"), m_lastWave);
    m_firstWave->setPrefix(tr("From wave "));
    m_firstWave->setSpecialValueText(tr("From the start"));
    m_lastWave->setSpecialValueText(tr("the last"));
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(2, 1);

    connect(m_form, &QComboBox::activated, this, &MeasureBuilder::listFields);
    connect(m_kind, &QComboBox::activated, this, &MeasureBuilder::listFields);
    connect(m_field, &QComboBox::activated, this, &MeasureBuilder::listValues);
    for (QComboBox* box : {m_form, m_kind, m_field, m_value}) {
        connect(box, &QComboBox::activated, this, &MeasureBuilder::build);
    }
    for (QSpinBox* box : {m_firstWave, m_lastWave}) {
        connect(box, &QSpinBox::valueChanged, this, &MeasureBuilder::build);
    }
}

const EventType& MeasureBuilder::type() const
{
    return m_types.at(m_kind->currentIndex());
}

const EventField* MeasureBuilder::field() const
{
    const auto found = std::ranges::find(
        type().fields, m_field->currentData().toString().toStdString(), &EventField::id);
    return found == type().fields.end() ? nullptr : &*found;
}

void MeasureBuilder::listFields()
{
    const bool isTotal = m_form->currentIndex() == totalForm;
    const QVariant before = m_field->currentData();
    m_field->clear();
    m_field->addItem(isTotal ? tr("Which field?") : tr("Any such event"));
    for (const EventField& each : type().fields) {
        if (const QString id = QString::fromStdString(each.id); each.values.empty() == isTotal) {
            m_field->addItem(isTotal ? id : tr("Whose %1").arg(id), id);
        }
    }
    m_field->setCurrentIndex(std::max(0, m_field->findData(before)));
    listValues();
}

void MeasureBuilder::listValues()
{
    const QString before = m_value->currentText();
    m_value->clear();
    for (const std::string& value : field() ? field()->values : std::vector<std::string>()) {
        m_value->addItem(QString::fromStdString(value));
    }
    m_value->setCurrentIndex(std::max(0, m_value->findText(before)));
    m_value->setEnabled(m_value->count() > 0);
}

void MeasureBuilder::build()
{
    const std::string from = boundOf(m_firstWave);
    const std::string to = boundOf(m_lastWave);
    const bool hasWaves = !from.empty() || !to.empty();
    const std::string value = m_value->currentText().toStdString();
    const std::string wide =
        patternTerm("kind", type().kind.id) + (hasWaves ? " wave:" + from + ".." + to : "");
    const std::string narrow = value.empty() ? wide : wide + " " + patternTerm(field()->id, value);
    const std::string summed = field() != nullptr ? field()->id : "";
    const std::string waves = !hasWaves      ? ""
                              : from.empty() ? " by wave " + to
                              : to.empty()   ? " from wave " + from
                                             : " in waves " + from + " to " + to;
    const MeasureForm& form = measureForms.at(m_form->currentIndex());
    emit built({capitalised(fmt::format(fmt::runtime(form.name), inSentence(type().kind.label),
                                        (value.empty() ? "" : " " + value) + waves, summed)),
                fmt::format(fmt::runtime(form.formula), narrow, wide, summed)});
}

} // namespace soundcheck
