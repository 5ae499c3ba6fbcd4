#include "views/timeline/run_picker.h"

#include "views/timeline/commands.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpressionValidator>
#include <QToolButton>

namespace soundcheck {
namespace {

/// Which of the plan's runs has this seed, if any.
std::optional<int> runOf(Seed seed, const SeedPlan& plan)
{
    const Seed index = plan.listed.empty()
                           ? (seed - plan.at(0)) / (nthSeed(1) - nthSeed(0))
                           : std::ranges::find(plan.listed, seed) - plan.listed.begin();
    const bool planned =
        index < static_cast<Seed>(plan.size()) && plan.at(static_cast<int>(index)) == seed;
    return planned ? std::optional(static_cast<int>(index)) : std::nullopt;
}

QString menuText(const std::string& text)
{
    return QString::fromStdString(text).replace('&', "&&");
}

} // namespace

QToolButton* newMenuButton(const QString& id, const QString& accessibleName, QWidget* parent)
{
    auto* button = new QToolButton(parent);
    button->setObjectName(id);
    button->setAccessibleName(accessibleName);
    button->setToolTip(accessibleName);
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    button->setProperty("picker", true);
    return button;
}

RunPicker::RunPicker(QWidget* parent)
    : QWidget(parent),
      m_playerButton(newMenuButton("playerPicker", "Player to watch", this)),
      m_seedButton(newMenuButton("seedPicker", "Seed to watch", this)),
      m_seedField(new QLineEdit(this))
{
    m_seedButton->setText("seed");
    m_seedField->setObjectName("seedField");
    m_seedField->setAccessibleName("Seed");
    m_seedField->setToolTip("Type any seed and press Enter");
    m_seedField->setProperty("picker", true);
    // Any number of up to 19 digits is a seed.
    m_seedField->setValidator(
        new QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), m_seedField));
    connect(m_seedField, &QLineEdit::editingFinished, this, &RunPicker::takeTypedSeed);
    connect(m_seedField, &QLineEdit::returnPressed, m_seedField, &QWidget::clearFocus);
    m_seedField->setFixedWidth(72);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_playerButton);
    layout->addWidget(m_seedButton);
    layout->addWidget(m_seedField);
    layout->addStretch();

    addSeedCommands();
    m_nextPlayer =
        addCommand(this, {"nextPlayer", "Next player", Qt::Key_Y}, [this] { stepPlayer(); });
    m_menuActions << m_nextPlayer;
    setPlayers({}, {});
    showSeed();
}

void RunPicker::addSeedCommands()
{
    const auto pick = [this](const CommandName& name, SeedPick which) {
        return addCommand(this, name, [this, which] { emit seedPickRequested(which); });
    };
    m_menuActions = {
        addCommand(this, {"previousSeed", "Previous seed", Qt::Key_P}, [this] { stepSeed(-1); }),
        addCommand(this, {"nextSeed", "Next seed", Qt::Key_N}, [this] { stepSeed(1); }),
        addCommand(this, {"typeSeed", "Type a seed", Qt::Key_G},
                   [this] {
                       m_seedField->setFocus(Qt::ShortcutFocusReason);
                       m_seedField->selectAll();
                   }),
        pick({"typicalSeed", "Typical seed", Qt::Key_T}, SeedPick::Typical),
        pick({"bestSeed", "Best seed", Qt::Key_B}, SeedPick::Best),
        pick({"worstSeed", "Worst seed", Qt::Key_W}, SeedPick::Worst),
        pick({"mostChangedSeed", "Most changed seed", Qt::Key_M}, SeedPick::MostChanged),
    };
    m_seedButton->menu()->addActions(m_menuActions);
}

void RunPicker::setPlayers(const std::vector<std::string>& players, const std::string& watched)
{
    m_watched = watched;
    m_playerButton->setText(menuText(watched));
    m_playerButton->setVisible(!watched.empty());
    m_nextPlayer->setEnabled(players.size() > 1);
    QMenu* menu = m_playerButton->menu();
    // Rebuilding needlessly would delete the very action whose click led here.
    if (std::exchange(m_players, players) != players) {
        menu->clear();
        for (const std::string& player : players) {
            menu->addAction(menuText(player), this,
                            [this, player] { emit playerRequested(player); });
        }
    }
}

void RunPicker::setSeed(Seed seed, const SeedPlan& plan)
{
    m_seed = seed;
    m_plan = plan;
    if (!m_seedField->isModified()) {
        showSeed();
    }
}

void RunPicker::showSeed()
{
    m_seedField->setText(QString::number(m_seed));
}

void RunPicker::takeTypedSeed()
{
    bool isNumber = false;
    const Seed typed = m_seedField->text().toULongLong(&isNumber);
    showSeed();
    if (isNumber && typed != m_seed) {
        emit seedRequested(typed);
    }
}

void RunPicker::stepSeed(int step)
{
    const std::optional<int> run = runOf(m_seed, m_plan);
    const int runs = m_plan.size();
    emit seedRequested(m_plan.at(run ? (*run + step + runs) % runs : 0));
}

void RunPicker::stepPlayer()
{
    const auto watched = std::ranges::find(m_players, m_watched);
    const bool wraps = watched == m_players.end() || watched + 1 == m_players.end();
    const std::string next = wraps ? m_players.front() : *(watched + 1);
    emit playerRequested(next);
}

} // namespace soundcheck
