#include "app/window/experiments/rescue_window.h"

#include "app/session/setup_edits.h"
#include "model/report/experiments/rescue_report.h"
#include "views/experiments/answer_list.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"

#include <QLabel>

#include <algorithm>

namespace soundcheck {
namespace {

/// One for each remedy.
std::vector<Preset> presetsFor(const Rescue& rescue, const Preset& searched)
{
    const Registry& registry = rescue.testbed.registry();
    std::vector<Preset> presets;
    for (const Remedy& remedy : rescue.remedies) {
        const Knob& knob = registry.require(remedy.knob);
        Preset preset = copyOf(searched, knob.label + " " + valueWithUnit(knob, remedy.value),
                               rescue.testbed.model().game());
        preset.knobs =
            registry.withoutDefaults(overlaid(preset.knobs, {{remedy.knob, remedy.value}}));
        preset.linked = false;
        presets.push_back(std::move(preset));
    }
    return presets;
}

} // namespace

RescueWindow::RescueWindow(Session& session, QWidget* parent)
    : ExperimentWindow(session, tr("Rescue a seed"),
                       tr("Press Run to try each basic rule on the seed that you are watching.\n"
                          "It looks for one change that lifts that seed to the typical run."),
                       parent),
      m_subject(plainLabel({}, this)),
      m_answers(new AnswerList(this))
{
    setObjectName("rescueWindow");
    addField(tr("The run on the maps"), m_subject);
    addField({}, m_answers);
    connect(&session.watcher, &Watcher::runsChanged, this, &RescueWindow::showSubject);
    connect(&session.document, &Document::changed, this, &RescueWindow::showSubject);
    connect(&session.document, &Document::selectionChanged, this, &RescueWindow::showSubject);
    showSubject();
}

RescueRequest RescueWindow::request() const
{
    const Document& document = session().document;
    const Watcher& watcher = session().watcher;
    Scenario scenario = document.setup().scenario;
    scenario.seeds.count = std::min(scenario.seeds.count, document.model().describe().defaultSeeds);
    if (!scenario.players.empty()) {
        const bool isOurs = std::ranges::count(scenario.players, watcher.player()) > 0;
        scenario.players = {isOurs ? watcher.player() : scenario.players.back()};
    }
    const Question question{&document.model(), {document.selectedPreset()}, scenario};
    return {question, watcher.seed().value_or(scenario.seeds.at(0))};
}

void RescueWindow::showSubject()
{
    const RescueRequest next = request();
    QStringList parts{tr("Seed %1 of %2")
                          .arg(next.seed)
                          .arg(QString::fromStdString(next.question.presets.front().name))};
    for (const std::string& player : next.question.scenario.players) {
        parts << QString::fromStdString(player);
    }
    m_subject->setText(parts.join(" · "));
    // Selecting another preset, such as a remedy, leaves the report true.
    setOutdated(
        m_searched &&
        (next.seed != m_searched->seed || next.question.scenario != m_searched->question.scenario ||
         (next.question.presets.front().id == m_searched->question.presets.front().id &&
          next.question.presets.front().knobs != m_searched->question.presets.front().knobs)));
}

void RescueWindow::start()
{
    m_searched = request();
    m_answers->clear();
    launch([asked = *m_searched](const JobLink& link) { return rescueSeed(link.lab, asked); },
           [this](const Rescue& rescue) {
               const std::vector<Preset> presets =
                   presetsFor(rescue, m_searched->question.presets.front());
               showResult(rescueReport(rescue), presets);
               offerRemedies(rescue, presets);
               showSubject();
           });
}

void RescueWindow::offerRemedies(const Rescue& rescue, const std::vector<Preset>& presets)
{
    int number = 0;
    for (const Remedy& remedy : rescue.remedies) {
        const Preset& preset = presets[number];
        m_answers->addAnswer(QString::fromStdString(remedy.change) +
                             (remedy.isLuck ? tr(" (luck)") : ""));
        m_answers->addButton(tr("Watch it as a preset"), QString("adoptAnswer%1").arg(++number),
                             [this, preset] {
                                 if (adopt(preset)) {
                                     bringForward(*parentWidget());
                                 }
                             });
    }
}

void showRescue(Session& session, QWidget* window)
{
    auto* rescuing = showOnly<RescueWindow>(session, window);
    if (!isSlow(session.document.model().describe())) {
        rescuing->run();
    }
}

} // namespace soundcheck
