#include "views/measures/measure_dialog.h"

#include "model/base/text.h"
#include "views/measures/formula_field.h"
#include "views/measures/measure_builder.h"
#include "views/parts/small_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace soundcheck {
namespace {

/// The fullest model's first, and then any that only another has.
std::vector<EventType> typesOfAll(std::vector<ModelDescription> models)
{
    std::ranges::stable_partition(models, &ModelDescription::confirms);
    std::vector<EventType> types;
    for (const ModelDescription& model : models) {
        for (const EventType& type : model.events) {
            if (findType(types, type.kind.id) == nullptr) {
                types.push_back(type);
            }
        }
    }
    std::ranges::stable_partition(
        types, [](const EventType& type) { return type.kind.role == EventRole::Loss; });
    return types;
}

} // namespace

MeasureDialog::MeasureDialog(const std::vector<ModelDescription>& models, const OwnMeasure& measure,
                             Check check, QWidget* parent)
    : QDialog(parent),
      m_check(std::move(check)),
      m_isNamedByHand(!measure.name.empty()),
      m_name(new QLineEdit(QString::fromStdString(measure.name), this)),
      m_formula(new FormulaField(this)),
      m_value(plainLabel({}, this)),
      m_problem(plainLabel({}, this)),
      m_better(new QComboBox(this)),
      m_forVerdict(new QCheckBox(tr("Give the &verdict on it"), this))
{
    setObjectName("measureDialog");
    setWindowTitle(tr("Measure"));
    m_name->setObjectName("measureName");
    m_formula->setObjectName("measureFormula");
    m_formula->setPlaceholderText(tr(R"(minutes / waves, or count("kind:fall wave:1..4"))"));
    m_formula->setText(QString::fromStdString(measure.formula));
    m_formula->setModels(models);
    m_value->setObjectName("measureValue");
    m_problem->setObjectName("measureProblem");
    setTone(m_problem, "warning");
    m_better->setObjectName("measureBetter");
    m_better->addItems({tr("Neither"), tr("Higher"), tr("Lower")});
    m_better->setCurrentIndex(static_cast<int>(measure.better));
    m_forVerdict->setObjectName("measureForVerdict");
    m_forVerdict->setChecked(true);
    layOut(typesOfAll(models));

    connect(m_formula, &FormulaField::checked, this, &MeasureDialog::follow);
    connect(m_name, &QLineEdit::textChanged, this, &MeasureDialog::checkWhole);
    connect(m_name, &QLineEdit::textEdited, this,
            [this](const QString& text) { m_isNamedByHand = !text.isEmpty(); });
    QMetaObject::invokeMethod(this, &MeasureDialog::follow, Qt::QueuedConnection);
    checkWhole();
    m_formula->setFocus();
}

void MeasureDialog::layOut(const std::vector<EventType>& types)
{
    constexpr int width = 620;
    auto* form = new QFormLayout(this);
    if (!types.empty()) {
        auto* builder = new MeasureBuilder(types, this);
        form->addRow(tr("From menus"), builder);
        connect(builder, &MeasureBuilder::built, this, [this](const OwnMeasure& built) {
            if (!m_isNamedByHand) {
                m_name->setText(QString::fromStdString(built.name));
            }
            m_formula->setText(QString::fromStdString(built.formula));
        });
    }
    m_value->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_value->setAlignment(Qt::AlignTop);
    form->addRow(tr("&Formula"), m_formula);
    form->addRow(QString(), m_value);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Better is"), m_better);
    form->addRow(QString(), m_forVerdict);
    form->addRow(QString(), m_problem);
    QDialogButtonBox* buttons = dialogButtons(tr("Save the measure"), this);
    for (QAbstractButton* button : buttons->buttons()) {
        if (buttons->buttonRole(button) == QDialogButtonBox::AcceptRole) {
            m_accept = static_cast<QPushButton*>(button);
        }
    }
    form->addRow(buttons);
    QWidgetList stops;
    for (QWidget* control :
         findChild<MeasureBuilder*>() != nullptr
             ? findChild<MeasureBuilder*>()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)
             : QWidgetList()) {
        if (control->focusPolicy() != Qt::NoFocus) {
            stops << control;
        }
    }
    chainTabStops(stops + QWidgetList{m_formula, m_name, m_better, m_forVerdict, m_accept});
    setMinimumWidth(width);
}

OwnMeasure MeasureDialog::measure() const
{
    return {m_name->text().trimmed().toStdString(), m_formula->text().trimmed().toStdString(),
            static_cast<Better>(m_better->currentIndex())};
}

bool MeasureDialog::wantsVerdict() const
{
    return m_forVerdict->isChecked();
}

const ModelDescription* MeasureDialog::ableModel() const
{
    return m_formula->ableModel();
}

void MeasureDialog::showValue(const QString& sentence)
{
    setTone(m_value, "muted");
    m_value->setText(sentence);
}

void MeasureDialog::follow()
{
    checkWhole();
    if (const std::optional<FormulaError>& mistake = m_formula->mistake()) {
        setTone(m_value, "warning");
        m_value->setText(QString::fromStdString(capitalised(mistake->reason)));
    } else if (ableModel() != nullptr) {
        emit valueWanted();
    } else {
        showValue(tr("Choose from the menus, or type a formula."));
    }
}

void MeasureDialog::checkWhole()
{
    QString problem;
    try {
        if (ableModel() != nullptr && !measure().name.empty()) {
            m_check(measure());
        }
    } catch (const InputError& error) {
        problem = QString::fromStdString(capitalised(error.what()));
    }
    m_problem->setText(problem);
    m_accept->setEnabled(ableModel() != nullptr && !measure().name.empty() && problem.isEmpty());
}

} // namespace soundcheck
