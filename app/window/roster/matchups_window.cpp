#include "app/window/roster/matchups_window.h"

#include "app/session/setup_edits.h"
#include "app/window/roster/even_window.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/running/run_cost.h"
#include "model/report/failure_section.h"
#include "model/report/roster/tournament_report.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int mostSeedsOfPair = 100'000;
constexpr int settlingMilliseconds = 300;

struct ReportedTournament {
    explicit ReportedTournament(const Tournament& played)
        : tournament(std::make_shared<const Tournament>(played)),
          report(tournamentReport(played))
    {
    }

    std::shared_ptr<const Tournament> tournament;
    Report report;
};

bool asksTheSame(const TournamentRequest& one, const TournamentRequest& other)
{
    const auto isSame = [](const Preset& a, const Preset& b) {
        return a.name == b.name && a.knobs == b.knobs;
    };
    return one.roster.model == other.roster.model && one.overrides == other.overrides &&
           one.seeds == other.seeds && std::ranges::equal(one.presets, other.presets, isSame);
}

/// Empty if it is too short to be worth saying.
std::string costOfTournament(const TournamentRequest& request)
{
    return costOfRuns(request.roster.model->describe(), mostFightsOf(request));
}

} // namespace

MatchupsWindow::MatchupsWindow(Session& session, QWidget* parent)
    : ExperimentWindow(session, tr("Matchups"),
                       tr("Press Run to play every entry of the roster against every other."),
                       parent),
      m_subject(plainLabel({}, this)),
      m_compares(new QCheckBox(tr("Compare it with the &baseline"), this)),
      m_seeds(new QSpinBox(this)),
      m_fight(plainLabel(tr("Click a cell of the matrix to play that fight."), this))
{
    setObjectName("matchupsWindow");
    m_compares->setObjectName("matchupsCompare");
    m_seeds->setObjectName("matchupsSeeds");
    m_seeds->setRange(0, mostSeedsOfPair);
    m_seeds->setSpecialValueText(tr("More where there is doubt"));
    m_seeds->setKeyboardTracking(false);
    m_fight->setObjectName("matchupsFight");
    m_fight->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* even = plainButton(tr("E&ven it out…"), "openEven", this);
    addField(tr("The selected preset"), m_subject);
    addField({}, m_compares);
    addField(tr("Seeds for each pair and side"), m_seeds);
    addField({}, even);
    addField({}, m_fight);

    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingMilliseconds);
    connect(&m_settling, &QTimer::timeout, this, &ExperimentWindow::run);
    connect(even, &QPushButton::clicked, this,
            [this] { showOnly<EvenWindow>(this->session(), parentWidget()); });
    connect(this, &ReportDialog::chartClicked, this, &MatchupsWindow::watchCell);
    connect(m_compares, &QCheckBox::toggled, this, &MatchupsWindow::follow);
    connect(m_seeds, &QSpinBox::valueChanged, this, &MatchupsWindow::follow);
    connect(&session.document, &Document::changed, this, &MatchupsWindow::follow);
    connect(&session.document, &Document::replaced, this, &MatchupsWindow::follow);
    connect(&session.document, &Document::selectionChanged, this, &MatchupsWindow::follow);
    follow();
    if (m_settling.isActive()) {
        run();
    }
}

TournamentRequest MatchupsWindow::request() const
{
    const Document& document = session().document;
    TournamentRequest request{rosterOf(document.game()),
                              {document.selectedPreset()},
                              document.setup().scenario.overrides};
    checkRosterSize(request.roster);
    if (m_compares->isChecked() && document.candidate().id != document.baseline().id) {
        request.presets = {document.baseline(), document.candidate()};
    }
    if (m_seeds->value() > 0) {
        request.seeds = {m_seeds->value()};
    }
    return request;
}

void MatchupsWindow::follow()
{
    m_settling.stop();
    try {
        const TournamentRequest next = request();
        const bool isNew = !m_asked || !asksTheSame(next, *m_asked);
        const std::string cost = costOfTournament(next);
        m_subject->setText(QString::fromStdString(next.presets.back().name));
        m_compares->setEnabled(session().document.setup().presets.size() > 1);
        setPlan(tr("Up to %1%2.")
                    .arg(QString::fromStdString(counted(mostFightsOf(next), "fight")),
                         QString::fromStdString(cost.empty() ? "" : ", " + cost)));
        setOutdated(!m_shown || !asksTheSame(next, m_shown->request));
        if (isNew && cost.empty()) {
            m_settling.start();
        }
    } catch (const InputError& error) {
        setProblem(QString::fromUtf8(error.what()));
        setOutdated(true);
    }
}

void MatchupsWindow::start()
{
    m_settling.stop();
    m_asked = request();
    launch(
        [this, asked = *m_asked](const JobLink& link) {
            return ReportedTournament(playTournament(link.lab, asked, [&](const Tournament& look) {
                link.post([this, first = ReportedTournament(look)] {
                    m_shown = first.tournament;
                    showPassingResult(first.report);
                });
            }));
        },
        [this](ReportedTournament finished) {
            m_shown = finished.tournament;
            showResult(std::move(finished.report));
            follow();
        });
}

void MatchupsWindow::watchCell(const Chart& chart, int row, qint64 column)
{
    if (!m_shown || !chart.heatMap || row == column) {
        return;
    }
    const TournamentRequest& asked = m_shown->request;
    const auto preset = std::ranges::find(asked.presets, chart.title, matrixTitle);
    const Game& game = asked.roster.model->game();
    if (preset == asked.presets.end() || &game != &session().document.game()) {
        return;
    }
    const auto entryAt = [&](qint64 place) {
        const std::vector<std::string>& entries = asked.roster.entries;
        return static_cast<int>(std::ranges::find(entries, chart.y.categories.at(place)) -
                                entries.begin());
    };
    const PickedFight fight =
        typicalFight(asked.roster, m_shown->presets[preset - asked.presets.begin()], entryAt(row),
                     entryAt(column));
    const std::string text = fightText(asked.roster, fight);
    if (!asked.roster.model->describe().hasFrames) {
        m_fight->setText(tr("%1. The game sends no frames to watch. This plays it again:\n\n%2")
                             .arg(QString::fromStdString(text),
                                  QString::fromStdString(rerunCommand(
                                      {.spec = fight.spec, .game = &game}, game.manifest))));
        return;
    }
    m_fight->setText(tr("In the main window: %1.").arg(QString::fromStdString(text)));
    session().watcher.playFight({preset->name, preset->colour, fight.spec},
                                "A typical fight, " + text);
    bringForward(*parentWidget());
}

} // namespace soundcheck
