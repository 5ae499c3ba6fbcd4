#include "views/knobs/scenario_dialog.h"

#include "model/base/limits.h"
#include "views/knobs/knob_list.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::array capIds{"sim.maxWaves", "sim.maxMinutes"};
/// Typed numbers are doubles, which hold every whole number up to here.
constexpr double largestSeed = 9'007'199'254'740'991.0;

// The scenario's own settings are described as knobs, so that they get the same editors.

Knob seedCountKnob(const ModelDescription& model)
{
    return {.id = "seeds",
            .label = "Seeds",
            .defaultValue = static_cast<double>(model.defaultSeeds),
            .min = 10,
            .max = 2000,
            .step = 10,
            .lowLimit = 1,
            .highLimit = limits::runsInBatch,
            .whole = true,
            .help = "Every preset and player runs on the same seeds. Four times as many make an "
                    "interval half as wide.",
            .role = Role::Assumption};
}

Knob seedKnob()
{
    return {.id = "seed",
            .label = "Seed",
            .defaultValue = static_cast<double>(nthSeed(0)),
            .step = 1,
            .highLimit = largestSeed,
            .whole = true,
            .help = "The one seed to run.",
            .role = Role::Assumption};
}

Knob precisionKnob(const ModelDescription& model)
{
    const MetricInfo headline = model.metrics.empty() ? MetricInfo{} : model.metrics.front();
    return {.id = "precision",
            .label = "Intervals within ±",
            .defaultValue = 1.0,
            .min = 0.1,
            .max = 10,
            .step = 0.1,
            .lowLimit = 1e-6,
            .highLimit = 1e9,
            .unit = headline.kind == MetricKind::Duration ? "min" : headline.unit,
            .help = "Sampling stops once every headline interval is this narrow, after 30 seeds at "
                    "least and the number above at most. It never stops on a verdict.",
            .role = Role::Assumption};
}

Knob toggleKnob(std::string id, std::string label, std::string help)
{
    return {.id = std::move(id),
            .label = std::move(label),
            .control = Control::Toggle,
            .defaultValue = false,
            .help = std::move(help),
            .role = Role::Assumption};
}

QWidget* makeCard(QWidget* parent)
{
    auto* card = new QWidget(parent);
    card->setProperty("card", true);
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(0, 8, 6, 8);
    layout->setSpacing(0);
    return card;
}

void addPart(QBoxLayout& column, const QString& title, QWidget* part, int stretch = 0)
{
    auto* heading = new QLabel(title);
    setTone(heading, "heading");
    column.addWidget(heading);
    column.addWidget(part, stretch);
}

double numberOf(const KnobRow* row)
{
    return std::get<double>(row->state().value);
}

bool isOn(const KnobRow* row)
{
    return std::get<bool>(row->state().value);
}

} // namespace

ScenarioDialog::ScenarioDialog(const ModelDescription& model, const Scenario& scenario,
                               QWidget* parent)
    : QDialog(parent),
      m_registry(model.registry),
      m_given(scenario)
{
    setObjectName("scenarioDialog");
    setWindowTitle("Scenario");

    auto* left = new QVBoxLayout;
    addPart(*left, "Sampling", makeSampling(model));
    if (QWidget* caps = makeCaps(model)) {
        addPart(*left, "Caps", caps);
    }
    left->addStretch();
    auto* right = new QVBoxLayout;
    addPart(*right, "Overrides", makeOverrides(model), 1);

    auto* columns = new QHBoxLayout;
    columns->setSpacing(10);
    columns->addLayout(left, 1);
    columns->addLayout(right, 1);
    QLabel* summary = plainLabel(
        "The scenario applies to every preset alike, and wins over a preset's own values.", this);
    setTone(summary, "muted");

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(8);
    layout->addWidget(summary);
    layout->addLayout(columns, 1);
    layout->addWidget(dialogButtons("Apply", this));
    showRowsThatApply();
    resize(720, 450);
}

QWidget* ScenarioDialog::makeSampling(const ModelDescription& model)
{
    const SeedPlan& seeds = m_given.seeds;
    QWidget* card = makeCard(this);
    m_oneSeed =
        addRow(card,
               toggleKnob("oneSeed", "Run one seed only",
                          "One run shows what can happen, but gives no interval or verdict."),
               seeds.only.has_value());
    m_seed = addRow(card, seedKnob(), static_cast<double>(seeds.at(0)));
    m_seeds = addRow(card, seedCountKnob(model), static_cast<double>(seeds.count));
    m_stopEarly = addRow(card,
                         toggleKnob("stopEarly", "Stop early at a chosen precision",
                                    "Runs only as many of the seeds as that precision needs."),
                         m_given.precision.has_value());
    m_precision = addRow(card, precisionKnob(model), m_given.precision.value_or(1));
    connect(m_oneSeed, &KnobRow::edited, this, &ScenarioDialog::showRowsThatApply);
    connect(m_stopEarly, &KnobRow::edited, this, &ScenarioDialog::showRowsThatApply);
    return card;
}

QWidget* ScenarioDialog::makeCaps(const ModelDescription& model)
{
    QWidget* card = nullptr;
    for (const char* id : capIds) {
        const Knob* knob = m_registry->find(id);
        if (knob != nullptr && knob->isReadBy(model.id)) {
            card = card != nullptr ? card : makeCard(this);
            m_caps.push_back(addRow(card, *knob, valueOf(*knob, m_given.overrides)));
        }
    }
    return card;
}

QWidget* ScenarioDialog::makeOverrides(const ModelDescription& model)
{
    std::vector<const Knob*> choices;
    for (const Knob& knob : m_registry->knobs()) {
        if (knob.isReadBy(model.id) && !isCap(knob.id)) {
            choices.push_back(&knob);
        }
    }
    m_overrides =
        new KnobList(choices, {}, "Add a knob to give it one value in every preset.", this);
    for (const auto& [id, value] : m_given.overrides) {
        const Knob* knob = m_registry->find(id);
        if (knob != nullptr && !isCap(id)) {
            m_overrides->add(*knob, value);
        }
    }
    return m_overrides;
}

KnobRow* ScenarioDialog::addRow(QWidget* card, const Knob& knob, const KnobValue& value)
{
    auto* row = new KnobRow(knob, card);
    row->setState({.value = value, .baseline = value, .colour = 1});
    card->layout()->addWidget(row);
    m_rows.push_back(row);
    return row;
}

void ScenarioDialog::showRowsThatApply()
{
    const bool many = !isOn(m_oneSeed);
    m_seed->setVisible(!many);
    m_seeds->setVisible(many);
    m_stopEarly->setVisible(many);
    m_precision->setVisible(many && isOn(m_stopEarly));
}

bool ScenarioDialog::isCap(const std::string& id) const
{
    return std::ranges::any_of(m_caps, [&](const KnobRow* row) { return row->knob().id == id; });
}

Scenario ScenarioDialog::scenario() const
{
    Scenario scenario = m_given;
    scenario.seeds = {.count = static_cast<int>(numberOf(m_seeds))};
    scenario.precision.reset();
    if (isOn(m_oneSeed)) {
        // A seed too large to type comes through whole if it is left alone.
        const bool edited = m_seed->state().value != m_seed->state().baseline;
        scenario.seeds.only = edited ? static_cast<Seed>(numberOf(m_seed)) : m_given.seeds.at(0);
    } else if (isOn(m_stopEarly)) {
        scenario.precision = numberOf(m_precision);
    }

    scenario.overrides = m_overrides->values();
    for (const KnobRow* cap : m_caps) {
        const Knob& knob = cap->knob();
        const KnobRowState& state = cap->state();
        const bool leftAsOverride =
            m_given.overrides.contains(knob.id) && state.value == state.baseline;
        if (leftAsOverride || state.value != knob.defaultValue) {
            scenario.overrides[knob.id] = state.value;
        }
    }
    return scenario;
}

void ScenarioDialog::accept()
{
    const auto isSettled = [](KnobRow* row) { return row->isHidden() || row->settle(); };
    if (std::ranges::all_of(m_rows, isSettled) && m_overrides->settle()) {
        QDialog::accept();
    }
}

} // namespace soundcheck
