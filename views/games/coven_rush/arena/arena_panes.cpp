#include "views/games/coven_rush/arena/arena_panes.h"

#include "model/base/text.h"
#include "model/games/coven_rush/arena/fight_report.h"
#include "model/report/comparison_charts.h"
#include "views/charts/chart_view.h"
#include "views/panes/statements.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>

namespace soundcheck {
namespace {

constexpr int sideWidth = 230;
constexpr int mostInMatchup = 20;
constexpr int mostMatchupSeeds = 100;

QSpinBox* countBox(const char* id, int value, int most, QWidget* parent)
{
    auto* box = new QSpinBox(parent);
    box->setObjectName(id);
    box->setRange(1, most);
    box->setValue(value);
    box->setKeyboardTracking(false);
    return box;
}

} // namespace

FightsPane::FightsPane(QWidget* parent)
    : Pane(tr("Fighting it over many seeds…"), parent),
      m_accounts(new Statements(this)),
      m_course(new ChartView(this)),
      m_seeds(new ChartView(this))
{
    m_accounts->setObjectName("fightAccounts");
    m_accounts->setAccessibleName(tr("How the fights went"));
    m_accounts->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_accounts->setFixedWidth(sideWidth);
    m_course->setObjectName("fightCourse");
    m_seeds->setObjectName("fightSeeds");
    dimWhenStale(m_accounts);
    QHBoxLayout* row = makeRow();
    row->addWidget(m_accounts);
    row->addWidget(m_course, 1);
    row->addWidget(m_seeds, 1);

    connect(m_course, &ChartView::xClicked, this, &FightsPane::timeChosen);
    connect(m_seeds, &ChartView::pointClicked, this, [this](int, qint64 tag) {
        if (tag >= 0) {
            emit seedChosen(m_plan.at(placeOf(tag).run));
        }
    });
}

void FightsPane::setFights(const arena::Fights& fights)
{
    std::vector<Statement> accounts;
    for (int index = 0; index < fights.presetCount(); ++index) {
        const Preset& preset = fights.comparison.presets[index];
        accounts.push_back(
            {preset.name, capitalised(arena::accountOf(fights, index)) + ".", preset.colour});
    }
    m_accounts->setStatements(std::move(accounts));
    m_course->setChart(arena::courseChart(fights));
    m_seeds->setChart(arena::seedChart(fights));
    m_plan = fights.outcome(0).batch->seeds;
    m_lastPreset = fights.presetCount() - 1;
    setWatched(m_watched);
    setHasResult(true);
}

void FightsPane::setWatched(Seed seed)
{
    m_watched = seed;
    std::int64_t tag = -1;
    for (int run = 0; run < m_plan.size(); ++run) {
        tag = m_plan.at(run) == seed ? tagOf({0, m_lastPreset, run}) : tag;
    }
    m_seeds->setHighlightedTag(tag);
}

void FightsPane::setTime(double seconds)
{
    m_course->setCursorX(seconds);
}

MatchupPane::MatchupPane(QWidget* parent)
    : QWidget(parent),
      m_count(countBox("matchupCount", arena::MatchupPlan().count, mostInMatchup, this)),
      m_level(new QComboBox(this)),
      m_seeds(countBox("matchupSeeds", arena::MatchupPlan().seeds.count, mostMatchupSeeds, this)),
      m_findings(new Statements(this)),
      m_map(new ChartView(this))
{
    m_level->setObjectName("matchupLevel");
    m_level->addItem(tr("young"), Young);
    m_level->addItem(tr("adult"), Adult);
    m_level->setCurrentIndex(m_level->findData(arena::MatchupPlan().level));
    m_findings->setObjectName("matchupFindings");
    m_findings->setAccessibleName(tr("What the matchups show"));
    m_map->setObjectName("matchupMap");

    auto* side = new QWidget(this);
    side->setFixedWidth(sideWidth);
    auto* form = new QFormLayout;
    form->addRow(tr("On each side"), m_count);
    form->addRow(tr("Level"), m_level);
    form->addRow(tr("Seeds a cell"), m_seeds);
    QLabel* hint = plainLabel(tr("Blue: the row's species does better than its fighting value "
                                 "predicts. Orange: worse. Click a cell to watch that fight. For "
                                 "win rates, see Experiments › Matchups."),
                              this);
    setTone(hint, "muted");
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->addLayout(form);
    column->addWidget(hint);
    column->addWidget(m_findings, 1);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(14);
    row->addWidget(m_map, 1);
    row->addWidget(side);

    connect(m_count, &QSpinBox::valueChanged, this, &MatchupPane::planChanged);
    connect(m_seeds, &QSpinBox::valueChanged, this, &MatchupPane::planChanged);
    connect(m_level, &QComboBox::currentIndexChanged, this, &MatchupPane::planChanged);
    connect(m_map, &ChartView::pointClicked, this, [this](int party, qint64 enemies) {
        emit fightChosen(m_matchups.setupAt(party, static_cast<int>(enemies)));
    });
}

arena::MatchupPlan MatchupPane::plan() const
{
    return {
        static_cast<Level>(m_level->currentData().toInt()), m_count->value(), {m_seeds->value()}};
}

void MatchupPane::setMatchups(arena::Matchups matchups, const Preset& preset, bool complete)
{
    m_matchups = std::move(matchups);
    m_map->setChart(arena::matchupChart(m_matchups, preset.name));
    m_map->setStale(false);
    std::vector<Statement> findings;
    if (complete) {
        for (std::string& finding : arena::matchupFindings(m_matchups, preset.name)) {
            findings.push_back({{}, std::move(finding), preset.colour});
        }
    }
    m_findings->setStatements(std::move(findings));
}

void MatchupPane::setStale(bool stale)
{
    m_map->setStale(stale);
    if (stale) {
        m_findings->setStatements({});
    }
}

void MatchupPane::showProblem(const QString& text)
{
    m_findings->setStatements({{{}, text.toStdString(), neutralColour, true}});
}

} // namespace soundcheck
