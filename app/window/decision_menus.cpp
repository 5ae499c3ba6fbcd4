#include "app/window/decision_menus.h"

#include "app/session/setup_edits.h"
#include "app/session/workspace_report.h"
#include "app/window/dialogs/prompts.h"
#include "app/window/report_windows.h"
#include "model/base/text.h"
#include "model/report/text/plain_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QDate>
#include <QMenu>

namespace soundcheck {
namespace {

/// The preset is found again, since an undo may have moved it while a menu or a dialog was open.
void editPreset(Document& document, const QString& text, int id,
                const std::function<void(Setup&, int index)>& change)
{
    document.edit(text, [&](Setup& setup) {
        if (const std::optional<int> index = findById(setup.presets, id)) {
            change(setup, *index);
        }
    });
}

void askForDecision(Document& document, const Preset& preset, Standing standing, QWidget* window)
{
    const Decision before = decisionOn(document.setup().decisions, preset);
    std::optional<QString> reason = QString();
    if (standing != Standing::Open) {
        reason = askForLine(
            window, QObject::tr("Decision"),
            QObject::tr("Why is %1 %2?")
                .arg(QString::fromStdString(preset.name), QString::fromUtf8(nameOf(standing))),
            QString::fromStdString(before.standing == standing ? before.reason : ""));
    }
    if (reason) {
        editPreset(document, QObject::tr("Decide on a preset"), preset.id,
                   [&](Setup& setup, int index) {
                       decide(setup, index, standing, reason->toStdString(),
                              QDate::currentDate().toString(Qt::ISODate).toStdString());
                   });
    }
}

/// A report on the two alone, which leaves the window's own baseline as it is.
void compareDirectly(Session& session, const Preset& baseline, const Preset& candidate,
                     QWidget* window)
{
    Setup setup = session.document.setup();
    setup.presets = {baseline, candidate};
    setup.baseline = 0;
    setup.decisions.clear();
    setup.notes.clear();
    setup.report = {.sections = {"scorecard", "changes", "results", "charts", "caveats"}};
    std::optional<ConfirmationRequest> ripening;
    if (const Model* judge = betterJudgeOf(setup, candidate.id);
        judge != nullptr && setup.ripens()) {
        ripening = {.model = judge, .ripens = true};
    }
    showReport(session, QObject::tr("Two presets"), window, [setup, ripening](const Lab& lab) {
        return workspaceReport(lab, setup, nullptr, ripening);
    });
}

void addColours(QMenu* menu, Document& document, const Preset& preset)
{
    for (int colour = 0; colour < std::ssize(colourNames); ++colour) {
        addChoice(menu, colourNames.at(colour), colour == preset.colour,
                  [&document, id = preset.id, colour] {
                      editPreset(document, QObject::tr("Change a preset's colour"), id,
                                 [colour](Setup& setup, int index) {
                                     recolourPreset(setup, index, colour);
                                 });
                  })
            ->setIcon(dotIcon(Theme::current().colour(colour)));
    }
}

} // namespace

void fillDecisionMenu(QMenu* menu, Session& session, int presetId, QWidget* window)
{
    Document& document = session.document;
    const Setup& setup = document.setup();
    const Preset preset =
        setup.presets[findById(setup.presets, presetId).value_or(document.selected())];
    const std::array verbs{QObject::tr("Leave &open"), QObject::tr("&Shortlist…"),
                           QObject::tr("&Reject…"), QObject::tr("&Choose…")};
    for (const Standing standing :
         {Standing::Open, Standing::Shortlisted, Standing::Rejected, Standing::Chosen}) {
        QAction* action = addMenuAction(menu, std::string(nameOf(standing)).c_str(),
                                        verbs.at(static_cast<std::size_t>(standing)), {},
                                        [&document, preset, standing, window] {
                                            askForDecision(document, preset, standing, window);
                                        });
        action->setCheckable(true);
        action->setChecked(decisionOn(setup.decisions, preset).standing == standing);
    }
    menu->addSeparator();
    addMenuAction(menu, "parkPreset", QObject::tr("&Park"), {}, [&document, id = preset.id] {
        editPreset(document, QObject::tr("Park a preset"), id, parkPreset);
    })->setEnabled(setup.presets.size() > 1);

    QMenu* others = menu->addMenu(QObject::tr("Compare &with"));
    for (const std::vector<Preset>* group : {&setup.presets, &setup.parked}) {
        for (const Preset& other : *group) {
            if (other.id != preset.id) {
                addMenuAction(others, qPrintable(QString("compareWith%1").arg(other.id)),
                              withoutMnemonic(QString::fromStdString(oneLine(other.name))), {},
                              [&session, other, preset, window] {
                                  compareDirectly(session, other, preset, window);
                              });
            }
        }
    }
    others->setEnabled(!others->isEmpty());
    addColours(menu->addMenu(QObject::tr("Co&lour")), document, preset);
}

void fillParkedMenu(QMenu* menu, Document& document)
{
    const Setup& setup = document.setup();
    menu->setToolTipsVisible(true);
    for (const Preset& preset : setup.parked) {
        const Decision decision = decisionOn(setup.decisions, preset);
        const std::string text = oneLine(preset.name + " · " + standingText(decision, preset));
        addMenuAction(menu, qPrintable(QString("unpark%1").arg(preset.id)),
                      withoutMnemonic(QString::fromStdString(text)), {},
                      [&document, id = preset.id] {
                          document.edit(QObject::tr("Bring back a preset"),
                                        [id](Setup& next) { unparkPreset(next, id); });
                      })
            ->setToolTip(plainToolTip(QString::fromStdString(decision.reason)));
    }
    if (setup.parked.empty()) {
        menu->addAction(QObject::tr("None is parked"))->setEnabled(false);
    }
}

} // namespace soundcheck
