#include "app/window/roster/even_window.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/roster/entry_dial.h"
#include "model/lab/running/run_cost.h"
#include "model/report/roster/evening_report.h"
#include "views/experiments/answer_list.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int mostSearchSeeds = 100'000;

QSpinBox* evenSpinBox(const char* name, int least, int most, int value, QWidget* parent)
{
    auto* box = new QSpinBox(parent);
    box->setObjectName(name);
    box->setRange(least, most);
    box->setValue(value);
    box->setKeyboardTracking(false);
    return box;
}

/// Selecting another preset, such as the answer, leaves a report true. Editing its own does not.
bool outdatesEvening(const EveningRequest& next, const EveningRequest& searched)
{
    return next.roster.model != searched.roster.model || next.vary != searched.vary ||
           next.band != searched.band || next.seeds != searched.seeds ||
           next.overrides != searched.overrides ||
           (next.preset.id == searched.preset.id && next.preset.knobs != searched.preset.knobs);
}

} // namespace

EvenWindow::EvenWindow(Session& session, QWidget* parent)
    : ExperimentWindow(
          session, tr("Even it out"),
          tr("Choose a knob that each entry has, and press Run.\nSoundcheck looks for the smallest "
             "changes that bring every win rate into the band, and confirms them on fresh seeds."),
          parent),
      m_subject(plainLabel({}, this)),
      m_knob(new QComboBox(this)),
      m_low(evenSpinBox("evenLow", 0, 49, 40, this)),
      m_high(evenSpinBox("evenHigh", 51, 100, 60, this)),
      m_seeds(evenSpinBox("evenSeeds", 1, mostSearchSeeds, 1, this)),
      m_answers(new AnswerList(this))
{
    setObjectName("evenWindow");
    m_knob->setObjectName("evenKnob");
    m_knob->setEditable(true);
    m_knob->setInsertPolicy(QComboBox::NoInsert);
    m_knob->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_knob->setToolTip(
        tr("{entry} stands for each entry's name. Add =FROM:TO to limit how far it may move."));
    m_seeds->setSpecialValueText(tr("As many as the band needs"));
    addField({}, m_answers);
    addField(tr("The selected preset"), m_subject);
    addField(tr("The knob that may move for each entry"), m_knob);
    addField(tr("Every win rate should be"), makeBandRow());
    addField(tr("Seeds for each pair and side"), m_seeds);

    for (QSpinBox* box : {m_low, m_high, m_seeds}) {
        connect(box, &QSpinBox::valueChanged, this, &EvenWindow::showPlan);
    }
    connect(m_knob, &QComboBox::editTextChanged, this, &EvenWindow::showPlan);
    connect(&session.document, &Document::changed, this, &EvenWindow::showPlan);
    connect(&session.document, &Document::replaced, this, &EvenWindow::showPlan);
    connect(&session.document, &Document::selectionChanged, this, &EvenWindow::showPlan);
    followGame(session.document, this, [this](const Game& game) { offerKnobs(game); });
}

QWidget* EvenWindow::makeBandRow()
{
    auto* band = new QWidget(this);
    m_low->setAccessibleName(tr("Lowest win rate"));
    m_high->setAccessibleName(tr("Highest win rate"));
    m_low->setSuffix("%");
    m_high->setSuffix("%");
    auto* row = new QHBoxLayout(band);
    row->setContentsMargins({});
    row->addWidget(m_low, 1);
    row->addWidget(new QLabel(tr("to"), band));
    row->addWidget(m_high, 1);
    return band;
}

void EvenWindow::offerKnobs(const Game& game)
{
    m_answers->clear();
    m_knob->clear();
    if (const auto* roster = game.ability<Roster>()) {
        for (const std::string& pattern : knobsOfEachEntry(*roster)) {
            m_knob->addItem(QString::fromStdString(pattern));
        }
    }
    showPlan();
}

EveningRequest EvenWindow::request() const
{
    const Document& document = session().document;
    const Preset& selected = document.selectedPreset();
    EveningRequest request{rosterOf(document.game()),
                           copyOf(selected, selected.name, document.game()),
                           m_knob->currentText().trimmed().toStdString(),
                           {m_low->value() / 100.0, m_high->value() / 100.0}};
    request.overrides = document.setup().scenario.overrides;
    if (m_seeds->value() > m_seeds->minimum()) {
        request.seeds = m_seeds->value();
    }
    return request;
}

void EvenWindow::showPlan()
{
    m_subject->setText(QString::fromStdString(session().document.selectedPreset().name));
    try {
        const EveningRequest next = request();
        setOutdated(m_searched && outdatesEvening(next, *m_searched));
        const std::int64_t fights = usualFightsOf(next);
        const std::string cost = costOfRuns(next.roster.model->describe(), fights);
        setPlan(tr("Usually %1%2.")
                    .arg(QString::fromStdString(counted(fights, "fight")),
                         QString::fromStdString(cost.empty() ? "" : ", " + cost)));
    } catch (const InputError& error) {
        setProblem(QString::fromStdString(capitalised(error.what())));
    }
}

void EvenWindow::start()
{
    const EveningRequest asked = request();
    usualFightsOf(asked);
    m_searched = asked;
    m_answers->clear();
    launch(
        [asked](const JobLink& link) {
            const Evening evening = evenOut(link.lab, asked);
            return std::pair(evening, eveningReport(asked, evening));
        },
        [this, asked](std::pair<Evening, Report> finished) {
            const Evening& evening = finished.first;
            showResult(std::move(finished.second),
                       std::vector<Preset>(evening.changes.empty() ? 0 : 1, evening.preset));
            offerAnswer(asked, evening);
            showPlan();
        });
}

void EvenWindow::offerAnswer(const EveningRequest& asked, const Evening& evening)
{
    if (&asked.roster.model->game() != &session().document.game()) {
        return;
    }
    m_answers->addAnswer(QString::fromStdString(eveningHeadline(asked, evening)));
    if (!evening.changes.empty()) {
        m_answers->addButton(evening.succeeded() ? tr("&Add it as a preset")
                                                 : tr("Add the &nearest as a preset"),
                             "adoptEvened", [this, preset = evening.preset] { adopt(preset); });
    }
    m_answers->addButton(tr("Keep the band as a &goal"), "addRosterGoal",
                         [this, band = asked.band] { addGoal(band); });
}

void EvenWindow::addGoal(const Band& band)
{
    const Goal goal{
        .of = statisticText({GoalStatistic::Kind::EveryEntry}), .min = band.low, .max = band.high};
    Document& document = session().document;
    if (std::ranges::count(document.setup().goals, goal) == 0) {
        document.edit(tr("Add a goal"), [&](Setup& setup) { setup.goals.push_back(goal); });
    }
    setPlan(tr("The goal is in the main window."));
}

} // namespace soundcheck
