#include "views/experiments/subject_form.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/report/chart_parts.h"

#include <QFormLayout>
#include <QSpinBox>

#include <algorithm>

namespace soundcheck {
namespace {

void makeNarrow(QComboBox* box)
{
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
}

void fillPlayers(QComboBox* box, const ModelDescription& model, const QString& nobody,
                 const std::string& chosen)
{
    box->clear();
    box->addItem(nobody, QString());
    for (const Player& player : model.players) {
        box->addItem(QString::fromStdString(capitalised(player.id)),
                     QString::fromStdString(player.id));
    }
    box->setCurrentIndex(std::max(0, box->findData(QString::fromStdString(chosen))));
}

} // namespace

QComboBox* narrowComboBox(const char* name, QWidget* parent)
{
    auto* box = new QComboBox(parent);
    box->setObjectName(name);
    makeNarrow(box);
    return box;
}

PresetBox::PresetBox(QWidget* parent) : QComboBox(parent)
{
    makeNarrow(this);
}

void PresetBox::list(const Preset& preset, const QString& key)
{
    m_listed.push_back(preset);
    addItem(QString::fromStdString(preset.name), key);
}

int PresetBox::indexOf(const Preset& preset) const
{
    const auto found = std::ranges::find_if(m_listed, [&](const Preset& listed) {
        return listed.name == preset.name && listed.knobs == preset.knobs;
    });
    return found == m_listed.end() ? -1 : static_cast<int>(found - m_listed.begin());
}

void PresetBox::setPresets(const std::vector<Preset>& own, const std::vector<Preset>& others)
{
    const QSignalBlocker quiet(this);
    const QVariant key = currentData();
    const std::optional<Preset> chosen = count() > 0 ? std::optional(preset()) : std::nullopt;
    clear();
    m_listed.clear();
    // Among the window's presets a colour is an identity, which outlasts edits and renaming.
    for (const Preset& preset : own) {
        list(preset, QString::number(preset.colour));
    }
    for (const std::vector<Preset>* group : {&others, &std::as_const(m_guests)}) {
        for (const Preset& preset : *group) {
            if (indexOf(preset) < 0) {
                list(preset, {});
            }
        }
    }
    const int same = key.toString().isEmpty() ? -1 : findData(key);
    setCurrentIndex(std::max(0, same < 0 && chosen ? indexOf(*chosen) : same));
}

void PresetBox::choose(const Preset& preset)
{
    if (indexOf(preset) < 0) {
        m_guests.push_back(preset);
        list(preset, {});
    }
    setCurrentIndex(indexOf(preset));
}

MeasureForm::MeasureForm(QWidget* parent)
    : QWidget(parent),
      m_rows(new QFormLayout(this)),
      m_metric(narrowComboBox("experimentMetric", this)),
      m_player(narrowComboBox("experimentPlayer", this)),
      m_over(narrowComboBox("experimentOver", this))
{
    m_rows->setContentsMargins({});
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_rows->addRow(tr("Measure"), m_metric);
    m_rows->addRow(tr("Player"), m_player);
    m_rows->addRow(tr("Gap over"), m_over);
    m_over->setToolTip(tr("Also measures how much better the player does than this one."));
    m_seeds = addCount(tr("Seeds"), "experimentSeeds", 1, limits::runsInBatch);
    for (const QComboBox* box : {m_metric, m_player, m_over}) {
        connect(box, &QComboBox::currentIndexChanged, this, &MeasureForm::changed);
    }
    connect(m_player, &QComboBox::currentIndexChanged, this, &MeasureForm::showLocks);
}

QSpinBox* MeasureForm::addCount(const QString& caption, const char* name, int least, int most)
{
    auto* box = new QSpinBox(this);
    box->setObjectName(name);
    box->setRange(least, most);
    box->setGroupSeparatorShown(true);
    m_rows->addRow(caption, box);
    connect(box, &QSpinBox::valueChanged, this, &MeasureForm::changed);
    return box;
}

void MeasureForm::setSeeds(int seeds)
{
    m_seeds->setValue(seeds);
}

void MeasureForm::setModel(const ModelDescription& model, const std::vector<std::string>& players,
                           int seeds)
{
    if (model.id == m_model && model.registry == m_registry) {
        return;
    }
    const QSignalBlocker quiet(this);
    m_model = model.id;
    m_registry = model.registry;
    m_metric->clear();
    for (const MetricInfo& metric : model.metrics) {
        m_metric->addItem(QString::fromStdString(axisFor(metric).name));
    }
    fillPlayers(m_player, model, tr("The preset's own"), players.empty() ? "" : players.back());
    fillPlayers(m_over, model, tr("Nobody"), players.size() < 2 ? "" : players.front());
    m_rows->setRowVisible(m_player, !model.players.empty());
    m_rows->setRowVisible(m_over, model.players.size() > 1);
    m_seeds->setValue(seeds);
    showLocks();
}

void MeasureForm::setMetric(int metric)
{
    m_metric->setCurrentIndex(metric);
}

void MeasureForm::setPlayersLocked(bool locked)
{
    m_playersLocked = locked;
    showLocks();
}

void MeasureForm::showLocks()
{
    m_player->setEnabled(!m_playersLocked);
    m_player->setToolTip(m_playersLocked
                             ? tr("A knob that is being varied decides how well she plays.")
                             : QString());
    m_over->setEnabled(!m_playersLocked && m_player->currentIndex() > 0);
}

int MeasureForm::chosenMetric() const
{
    return std::max(0, m_metric->currentIndex());
}

Scenario MeasureForm::applyTo(Scenario scenario) const
{
    scenario.players.clear();
    for (const QComboBox* box : {m_over, m_player}) {
        if (box->isEnabled() && box->currentIndex() > 0) {
            scenario.players.push_back(box->currentData().toString().toStdString());
        }
    }
    scenario.seeds = {m_seeds->value()};
    scenario.precision.reset();
    return scenario;
}

} // namespace soundcheck
