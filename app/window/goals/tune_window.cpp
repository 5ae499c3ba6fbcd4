#include "app/window/goals/tune_window.h"

#include "app/session/live_goals.h"
#include "app/session/setup_edits.h"
#include "app/window/goals/goal_windows.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/goals_file.h"
#include "model/files/preset_file.h"
#include "model/report/tuning_report.h"
#include "views/experiments/range_list.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <tuple>

namespace soundcheck {
namespace {

struct Finished {
    Tuning tuning;
    Report report;
};

/// Selecting another preset, such as an answer, leaves a report true. Editing its own does not.
bool outdates(const TuneRequest& next, const TuneRequest& searched)
{
    const auto settingsOf = [](const TuneRequest& request) {
        const GoalRequest& goals = request.goals;
        return std::tie(request.ranges, goals.goals, goals.model, goals.overrides, goals.seeds);
    };
    return settingsOf(next) != settingsOf(searched) ||
           (next.preset.colour == searched.preset.colour &&
            next.preset.knobs != searched.preset.knobs);
}

QPushButton* plainButton(const QString& text, const QString& name, QWidget* parent)
{
    auto* button = new QPushButton(text, parent);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

} // namespace

TuneWindow::TuneWindow(Session& session, QWidget* parent)
    : ExperimentWindow(
          session, tr("Tune"),
          tr("Choose the knobs that may move, and press Run.\nSoundcheck looks for the "
             "smallest change that meets your goals, and confirms it on fresh seeds."),
          parent),
      m_subject(plainLabel({}, this)),
      m_ranges(new RangeList(RangeList::Kind::Interval, this)),
      m_answers(new QVBoxLayout)
{
    setObjectName("tuneWindow");
    m_subject->setObjectName("tuneSubject");
    QPushButton* editGoals = plainButton(tr("Edit the &goals…"), "editGoals", this);
    auto* answers = new QWidget(this);
    answers->setLayout(m_answers);
    m_answers->setContentsMargins({});
    addField({}, answers);
    addField(tr("Goals"), m_subject);
    addField({}, editGoals);
    addField(tr("Knobs that may move"), m_ranges);

    connect(editGoals, &QPushButton::clicked, this,
            [this] { showGoalsWindow(this->session(), parentWidget()); });
    connect(m_ranges, &RangeList::changed, this, &TuneWindow::showPlan);
    connect(&session.document, &Document::changed, this, &TuneWindow::showSetup);
    connect(&session.document, &Document::replaced, this, &TuneWindow::showSetup);
    connect(&session.document, &Document::selectionChanged, this, &TuneWindow::showSetup);
    showSetup();
}

TuneRequest TuneWindow::request() const
{
    const Preset& preset = session().document.selectedPreset();
    return {goalRequestFor(session().document), copyOf(preset, preset.name), m_ranges->ranges()};
}

void TuneWindow::showSetup()
{
    const Document& document = session().document;
    if (m_model != &document.model()) {
        m_model = &document.model();
        m_ranges->setModel(m_model->describe());
    }
    QStringList names;
    for (const Goal& goal : document.setup().goals) {
        names << "• " + QString::fromStdString(shownName(goal, *m_model));
    }
    m_subject->setText(names.isEmpty() ? tr("None yet.") : names.join('\n'));
    showPlan();
}

void TuneWindow::showPlan()
{
    try {
        const TuneRequest next = request();
        setOutdated(m_searched && outdates(next, *m_searched));
        if (next.goals.goals.empty()) {
            setPlan(tr("Add a goal to tune for."));
        } else if (next.ranges.empty()) {
            setPlan(tr("Add a knob that may move."));
        } else {
            setPlan(
                tr("Starts from %1, and tries up to about %2 settings.")
                    .arg(QString::fromStdString(next.preset.name),
                         QString::number(usualTries(planGoals(next.goals), next.ranges.size()))));
        }
    } catch (const InputError& error) {
        setProblem(QString::fromUtf8(error.what()));
    }
}

void TuneWindow::start()
{
    m_ranges->commit();
    const TuneRequest asked = request();
    const GoalsSource source{goalsText(asked.goals.goals), bundledPresets(),
                             session().document.setup().scenario.external};
    m_searched = asked;
    offerAnswers({});
    showPlan();
    launch(
        [this, asked, source](const JobLink& link) {
            TuneRequest watched = asked;
            watched.onUpdate = [&](const Tuning& sofar) {
                link.post([this, report = tuningReport(asked, sofar)] { showResult(report); });
            };
            const Tuning tuning = tune(link.lab, watched);
            return Finished{tuning, tuningReport(asked, tuning, source)};
        },
        [this](Finished finished) {
            showResult(std::move(finished.report));
            offerAnswers(finished.tuning);
            showPlan();
        });
}

void TuneWindow::offerAnswers(const Tuning& tuning)
{
    QWidget* holder = m_answers->parentWidget();
    qDeleteAll(holder->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    int number = 0;
    for (const TuneAnswer& answer : tuning.answers) {
        if (answer.changes.empty()) {
            continue;
        }
        ++number;
        QPushButton* button =
            plainButton(tuning.succeeded() ? tr("Add answer &%1 as a preset").arg(number)
                                           : tr("Add the &nearest as a preset"),
                        QString("adoptAnswer%1").arg(number), holder);
        connect(button, &QPushButton::clicked, this,
                [this, preset = answer.preset] { adopt(preset); });
        m_answers->addWidget(
            plainLabel(QString::fromStdString(answerText(tuning, answer)), holder));
        m_answers->addWidget(button);
    }
}

void TuneWindow::adopt(const Preset& preset)
{
    Document& document = session().document;
    const auto refusal = connect(&document, &Document::refused, this, &TuneWindow::setProblem);
    if (document.edit(tr("Add a tuned preset"), [&](Setup& setup) { addPreset(setup, preset); })) {
        setPlan(tr("Added %1 to the main window.")
                    .arg(QString::fromStdString(document.setup().presets.back().name)));
    }
    disconnect(refusal);
}

} // namespace soundcheck
