#include "views/bar/scenario_bar.h"

#include "model/api/game.h"
#include "model/base/text.h"
#include "model/lab/running/run_cost.h"
#include "model/lab/wording.h"
#include "views/help/glossary.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr std::array seedChoices{12, 50, 100, 200, 400, 1000, 5000, 25000};
constexpr std::size_t mostPlayersNamed = 2;

QString titled(const std::string& text)
{
    return withoutMnemonic(QString::fromStdString(capitalised(text)));
}

template <typename Choose>
QAction* addChoice(QMenu* menu, const QString& text, bool chosen, const Choose& choose)
{
    QAction* action = menu->addAction(text);
    action->setCheckable(true);
    action->setChecked(chosen);
    QObject::connect(action, &QAction::triggered, menu, choose);
    return action;
}

QString playersText(const std::vector<std::string>& players)
{
    if (players.empty()) {
        return ScenarioBar::tr("Preset's own");
    }
    if (players.size() > mostPlayersNamed) {
        return ScenarioBar::tr("%1 players").arg(players.size());
    }
    QStringList names;
    std::ranges::transform(players, std::back_inserter(names), titled);
    return names.join(", ");
}

std::vector<std::string> valueLines(const Registry& registry, const KnobValues& values)
{
    std::vector<std::string> lines;
    for (const auto& [id, value] : values) {
        const Knob& knob = registry.require(id);
        lines.push_back(knob.label + ": " + valueWithUnit(knob, value));
    }
    return lines;
}

} // namespace

ScenarioBar::ScenarioBar(std::vector<ModelDescription> models, QWidget* parent)
    : QWidget(parent),
      m_models(std::move(models))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_model = addPicker(tr("Model"), "modelPicker", &ScenarioBar::fillModels);
    m_players = addPicker(tr("Players"), "playersPicker", &ScenarioBar::fillPlayers);
    m_seeds = addPicker(tr("Seeds"), "seedsPicker", &ScenarioBar::fillSeeds);

    m_overrides = new QPushButton(this);
    m_overrides->setObjectName("overrides");
    row->addWidget(m_overrides);
    connect(m_overrides, &QPushButton::clicked, this, &ScenarioBar::dialogRequested);
}

QPushButton* ScenarioBar::addPicker(const QString& caption, const char* name,
                                    void (ScenarioBar::*fill)())
{
    auto* label = new QLabel(caption, this);
    setTone(label, "muted");
    label->setIndent(10);
    m_captions.push_back(label);

    auto* button = new QPushButton(this);
    button->setObjectName(name);
    button->setAccessibleName(caption);
    button->setToolTip(termsToolTip(caption, this));
    button->setProperty("dropdown", true);
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, fill] {
        menu->clear();
        (this->*fill)();
    });
    layout()->addWidget(label);
    layout()->addWidget(button);
    return button;
}

const ModelDescription& ScenarioBar::model() const
{
    return *std::ranges::find(m_models, m_scenario.model, &ModelDescription::id);
}

void ScenarioBar::setScenario(const Scenario& scenario, bool ripens)
{
    m_scenario = scenario;
    m_ripens = ripens;
    m_model->setText(ripens ? tr("Automatic") : titled(modelTitle(model())));
    m_players->setText(playersText(scenario.players));
    m_seeds->setText(QString::fromStdString(scenario.precision
                                                ? "± " + exactNumber(*scenario.precision)
                                                : roundedNumber(scenario.seeds.size())));
    for (QPushButton* picker : {m_model, m_players, m_seeds}) {
        // A screen reader says the name in place of the text.
        picker->setAccessibleDescription(QString("%1. %2").arg(
            picker->text(), termsDescription(picker->accessibleName(), this)));
    }
    m_overrides->setVisible(!scenario.overrides.empty());
    m_overrides->setText(
        QString::fromStdString(counted(std::ssize(scenario.overrides), "override")));
    const std::string lines = join(valueLines(*model().registry, scenario.overrides), "\n");
    m_overrides->setToolTip(
        plainToolTip(tr("Set for every preset:\n") + QString::fromStdString(lines)));
}

void ScenarioBar::setCompact(bool compact)
{
    for (QWidget* caption : m_captions) {
        caption->setVisible(!compact);
    }
}

void ScenarioBar::fillModels()
{
    if (m_models.size() > 1 && model().game->authority != nullptr) {
        addChoice(m_model->menu(), tr("Automatic"), m_ripens, [this] { emit modelChosen({}); })
            ->setToolTip(plainToolTip(
                tr("A quick forecast while you edit, and then the real rules' verdict.")));
        m_model->menu()->addSeparator();
    }
    for (const ModelDescription& choice : m_models) {
        addChoice(m_model->menu(), titled(modelTitle(choice)),
                  !m_ripens && choice.id == m_scenario.model,
                  [this, id = choice.id] { emit modelChosen(id); });
    }
}

void ScenarioBar::fillPlayers()
{
    QMenu* menu = m_players->menu();
    for (const Player& player : model().players) {
        const bool plays = std::ranges::count(m_scenario.players, player.id) > 0;
        QAction* action =
            addChoice(menu, titled(player.id), plays, [this, id = player.id] { togglePlayer(id); });
        action->setToolTip(plainToolTip(
            QString::fromStdString(join(valueLines(*model().registry, player.knobs), "\n"))));
    }
    menu->addSeparator();
    addChoice(menu, tr("Each preset's own player knobs"), m_scenario.players.empty(),
              [this] { emit playersChosen({}); });
}

void ScenarioBar::togglePlayer(const std::string& id)
{
    std::vector<std::string> players;
    for (const Player& player : model().players) {
        const bool plays = std::ranges::count(m_scenario.players, player.id) > 0;
        if (plays != (player.id == id)) {
            players.push_back(player.id);
        }
    }
    emit playersChosen(players);
}

void ScenarioBar::fillSeeds()
{
    QMenu* menu = m_seeds->menu();
    for (const int seeds : seedChoices) {
        const auto players = std::max<std::int64_t>(1, std::ssize(m_scenario.players));
        const std::string cost = costOfRuns(model(), players * m_presetCount * seeds);
        addChoice(
            menu,
            QString::fromStdString(roundedNumber(seeds) + (cost.empty() ? "" : " (" + cost + ")")),
            !m_scenario.precision && seeds == m_scenario.seeds.size(),
            [this, seeds] { emit seedsChosen(seeds); });
    }
    menu->addSeparator();
    menu->addAction(tr("Other, precision and caps…"), this, &ScenarioBar::dialogRequested);
}

} // namespace soundcheck
