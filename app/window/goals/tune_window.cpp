#include "app/window/goals/tune_window.h"

#include "app/session/live_goals.h"
#include "app/session/setup_edits.h"
#include "app/window/goals/goal_edits.h"
#include "app/window/goals/goal_windows.h"
#include "model/base/error.h"
#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_file.h"
#include "model/report/tuning_report.h"
#include "views/experiments/answer_list.h"
#include "views/experiments/range_list.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <set>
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
           (next.preset.id == searched.preset.id && next.preset.knobs != searched.preset.knobs);
}

/// So that the form is never empty: the first basic rule of each of the first few categories.
std::vector<std::string> suggestedKnobs(const ModelDescription& model)
{
    constexpr std::size_t most = 3;
    std::vector<std::string> ids;
    std::set<std::string> categories;
    for (const Knob& knob : model.registry->knobs()) {
        const bool suits = knob.control == Control::Slider && knob.min < knob.max &&
                           !knob.advanced && knob.role == Role::GameRule && knob.isReadBy(model.id);
        if (suits && ids.size() < most && categories.insert(knob.category).second) {
            ids.push_back(knob.id);
        }
    }
    return ids;
}

} // namespace

TuneWindow::TuneWindow(Session& session, QWidget* parent)
    : ExperimentWindow(
          session, tr("Tune"),
          tr("Add goals, check the knobs that may move, and press Run.\nSoundcheck looks for the "
             "smallest change that meets your goals, and confirms it on fresh seeds."),
          parent),
      m_subject(plainLabel({}, this)),
      m_ranges(new RangeList(RangeList::Kind::Interval, this)),
      m_answers(new AnswerList(this))
{
    setObjectName("tuneWindow");
    m_subject->setObjectName("tuneSubject");
    QPushButton* editGoals = plainButton(tr("Edit the &goals…"), "editGoals", this);
    addField({}, m_answers);
    addField(tr("Goals"), m_subject);
    addField({}, makeCommonGoalsButton(session.document, session.results, this));
    addField({}, editGoals);
    addField(tr("Knobs that may move"), m_ranges);

    connect(editGoals, &QPushButton::clicked, this,
            [this] { showGoalsWindow(this->session(), parentWidget()); });
    connect(m_ranges, &RangeList::changed, this, &TuneWindow::showPlan);
    connect(&session.document, &Document::changed, this, &TuneWindow::showSetup);
    connect(&session.document, &Document::replaced, this, &TuneWindow::showSetup);
    connect(&session.document, &Document::selectionChanged, this, &TuneWindow::showSetup);
    showSetup();
    for (const std::string& id : suggestedKnobs(m_model->describe())) {
        m_ranges->add(id);
    }
}

TuneRequest TuneWindow::request() const
{
    const Preset& preset = session().document.selectedPreset();
    return {goalRequestFor(session().document),
            copyOf(preset, preset.name, session().document.game()), m_ranges->ranges()};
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
            setPlan(tr("Starts from %1, and tries up to about %2 settings. %3")
                        .arg(QString::fromStdString(next.preset.name),
                             QString::number(usualTries(planGoals(next.goals), next.ranges.size())),
                             QString::fromStdString(costOfTuning(next)))
                        .trimmed());
        }
    } catch (const InputError& error) {
        setProblem(QString::fromUtf8(error.what()));
    }
}

void TuneWindow::start()
{
    m_ranges->commit();
    const TuneRequest asked = request();
    const GoalsSource source{goalsText(asked.goals.goals, asked.goals.model->game().measures),
                             session().document.setup().scenario.external};
    m_searched = asked;
    offerAnswers({});
    showPlan();
    launch(
        [this, asked, source](const JobLink& link) {
            TuneRequest watched = asked;
            watched.onUpdate = [&](const Tuning& sofar) {
                link.post(
                    [this, report = tuningReport(asked, sofar)] { showPassingResult(report); });
            };
            const Tuning tuning = tune(link.lab, watched);
            return Finished{tuning, tuningReport(asked, tuning, source)};
        },
        [this](Finished finished) {
            std::vector<Preset> answers;
            for (const TuneAnswer& answer : finished.tuning.answers) {
                if (!answer.changes.empty()) {
                    answers.push_back(answer.preset);
                }
            }
            showResult(std::move(finished.report), std::move(answers));
            offerAnswers(finished.tuning);
            showPlan();
        });
}

void TuneWindow::offerAnswers(const Tuning& tuning)
{
    m_answers->clear();
    int number = 0;
    for (const TuneAnswer& answer : tuning.answers) {
        if (answer.changes.empty()) {
            continue;
        }
        ++number;
        m_answers->addAnswer(QString::fromStdString(answerText(tuning, answer)));
        m_answers->addButton(tuning.succeeded() ? tr("Add answer &%1 as a preset").arg(number)
                                                : tr("Add the &nearest as a preset"),
                             QString("adoptAnswer%1").arg(number),
                             [this, preset = answer.preset] { adopt(preset); });
        const auto* exporter = session().document.game().ability<FileExporter>();
        if (tuning.succeeded() && exporter != nullptr &&
            !(exporter->needsImport && answer.preset.gameFiles.empty())) {
            m_answers->addButton(tr("Write it into the game's files…"),
                                 QString("exportAnswer%1").arg(number),
                                 [this, preset = answer.preset] { writeBack(preset); });
        }
    }
}

void TuneWindow::writeBack(const Preset& preset)
{
    Document& document = session().document;
    const std::vector<Preset>& presets = document.setup().presets;
    const auto held = std::ranges::find_if(presets, [&](const Preset& each) {
        return each.knobs == preset.knobs && each.gameFiles == preset.gameFiles;
    });
    if (held != presets.end()) {
        document.select(static_cast<int>(held - presets.begin()));
    } else if (!adopt(preset)) {
        return;
    }
    document.game().ability<FileExporter>()->offer(
        session(), this, [this](const QString& remark) { setPlan(remark); });
}

} // namespace soundcheck
