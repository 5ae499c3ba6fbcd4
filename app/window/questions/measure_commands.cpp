#include "app/window/questions/measure_commands.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/prompts.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/measures/formula.h"
#include "model/lab/model_choice.h"
#include "model/lab/wording.h"
#include "views/measures/measure_dialog.h"
#include "views/measures/metric_menu.h"
#include "views/parts/small_parts.h"

#include <QMenu>
#include <fmt/format.h>

#include <ranges>

namespace soundcheck {
namespace {

/// Keeps a dialog's formula worked out on the watched seed. That run is played once on each model
/// that a formula comes to need.
class MeasurePreview : public QObject {
public:
    MeasurePreview(Session& session, const Game& game, MeasureDialog* dialog)
        : QObject(dialog),
          m_session(session),
          m_game(game),
          m_dialog(dialog),
          m_job(session.board, tr("Trying the measure"))
    {
        connect(dialog, &MeasureDialog::valueWanted, this, &MeasurePreview::show);
        connect(&m_job, &Job::failed, dialog, &MeasureDialog::showValue);
    }

private:
    struct Played {
        std::string name;
        RunResult run;
    };

    void show()
    {
        const ModelDescription* able = m_dialog->ableModel();
        if (able == nullptr) {
            return;
        }
        if (!m_played.contains(able->id)) {
            m_dialog->showValue(tr("Playing the watched seed…"));
            play(m_game.model(able->id));
            return;
        }
        const Played& played = m_played.at(able->id);
        const Formula formula(m_dialog->measure().formula, *able);
        const double value = formula.valueIn(played.run);
        const bool isYesOrNo =
            formula.info().kind == MetricKind::Rate && (value == 0 || value == 1);
        const std::string figure = std::isnan(value) ? "missing"
                                   : isYesOrNo
                                       ? (value == 1 ? "yes" : "no")
                                       : withUnit(roundedNumber(value), formula.info().unit);
        const bool isInUse = able->id == m_session.document.model().describe().id;
        m_dialog->showValue(QString::fromStdString(fmt::format(
            "On {}: {}.{}", played.name, figure,
            isInUse ? ""
                    : fmt::format(" It takes the {}, which its verdict will use.", able->name))));
    }

    void play(const Model& model)
    {
        if (m_job.isRunning() && m_playing == &model) {
            return;
        }
        m_playing = &model;
        const Document& document = m_session.document;
        const std::string& watched = m_session.watcher.player();
        Scenario scenario{.seeds = {1, m_session.watcher.seed().value_or(nthSeed(0))},
                          .overrides = document.setup().scenario.overrides};
        if (!model.describe().players.empty()) {
            scenario.players = {standInFor(watched, model.describe()).id};
        }
        m_job.start(
            [question =
                 Question{&model, {document.selectedPreset()}, scenario}](const JobLink& link) {
                const Comparison plan = planComparison(question);
                const RunSpec& spec = plan.outcomes.front().front().spec;
                const std::string& play = plan.players.front().play;
                return Played{
                    fmt::format("seed {} of {}{}", spec.seed, plan.presets.front().name,
                                play.empty() ? "" : ", for " + play),
                    question.model->prepare(spec)({spec.seed, true, link.lab.stop, true})};
            },
            [this, id = model.describe().id](Played played) {
                m_played[id] = std::move(played);
                show();
            });
    }

    Session& m_session;
    const Game& m_game;
    MeasureDialog* m_dialog;
    const Model* m_playing = nullptr;
    std::map<std::string, Played> m_played;
    Job m_job;
};

void addHeadlineChoices(QMenu* menu, Document& document)
{
    const auto choose = [&document](const std::string& id) {
        document.edit(QObject::tr("Change what is measured"),
                      [&](Setup& setup) { chooseHeadline(setup, id); });
    };
    const ModelDescription& model = document.model().describe();
    const std::string& headline = document.setup().scenario.metric;
    addMetricChoices(menu, model.metrics, headline.empty() ? model.metrics.front().id : headline,
                     choose);

    const Model* authority = document.setup().measured().authority;
    std::vector<MetricInfo> others = authority ? authority->describe().metrics : model.metrics;
    std::erase_if(
        others, [&](const MetricInfo& metric) { return model.findMetric(metric.id).has_value(); });
    if (!others.empty()) {
        const std::string title = "Only on the " + inSentence(modelTitle(authority->describe()));
        addMetricChoices(menu->addMenu(QString::fromStdString(title)), others, "", choose);
    }
}

void addGapChoices(QMenu* menu, Document& document)
{
    const std::vector<Player>& players = document.model().describe().players;
    const Scenario& scenario = document.setup().scenario;
    const std::string base = scenario.gapBase.empty() ? players.front().id : scenario.gapBase;
    const bool hasGap = scenario.players.size() > 1;
    for (auto weaker = players.begin(); weaker + 1 != players.end(); ++weaker) {
        QMenu* from = menu->addMenu(
            withoutMnemonic(QObject::tr("From %1").arg(QString::fromStdString(weaker->id))));
        for (const Player& stronger : std::ranges::subrange(weaker + 1, players.end())) {
            addChoice(from, "to " + stronger.id,
                      hasGap && base == weaker->id && scenario.players.back() == stronger.id,
                      [&document, low = weaker->id, high = stronger.id] {
                          document.edit(QObject::tr("Change the skill gap's players"),
                                        [&](Setup& setup) { chooseGap(setup, low, high); });
                      });
        }
    }
}

void addMeasureCommands(QMenu* menu, Session& session, QWidget* parent)
{
    const std::vector<OwnMeasure>& measures = session.document.setup().scenario.measures;
    addMenuAction(menu, "newMeasureHere", QObject::tr("&New measure…"), {},
                  [&session, parent] { addMeasure(session, {}, parent); });
    if (measures.empty()) {
        return;
    }
    QMenu* editing = menu->addMenu(QObject::tr("&Edit a measure"));
    QMenu* removing = menu->addMenu(QObject::tr("&Remove a measure"));
    for (std::size_t place = 0; place < measures.size(); ++place) {
        const QString name = withoutMnemonic(QString::fromStdString(measures[place].name));
        editing->addAction(name, parent, [&session, place, measure = measures[place], parent] {
            editMeasure(session, place, measure, parent);
        });
        removing->addAction(name, parent, [&session, place] {
            session.document.edit(QObject::tr("Remove a measure"),
                                  [place](Setup& setup) { changeMeasure(setup, place, {}); });
        });
    }
}

} // namespace

std::vector<ModelDescription> modelsForFormulas(const Session& session,
                                                const std::vector<OwnMeasure>& measures)
{
    constexpr int runsLookedAt = 50;
    const Document& document = session.document;
    std::vector<ModelDescription> models = measuredGame(document.game(), measures).descriptions();
    std::ranges::stable_partition(models, [&](const ModelDescription& model) {
        return model.id == document.model().describe().id;
    });
    ModelDescription& inUse = models.front();
    const ComparisonPtr& results = session.results.comparison();
    if (inUse.listsEvents || !results) {
        return models;
    }
    for (const Outcome& outcome : std::views::join(results->outcomes)) {
        for (const RunDetail& detail : outcome.batch->details | std::views::take(runsLookedAt)) {
            if (detail.events) {
                learnTypes(inUse.events, *detail.events);
                inUse.listsEvents = true;
            }
        }
    }
    return models;
}

void editMeasure(Session& session, std::size_t place, const OwnMeasure& start, QWidget* parent)
{
    Document& document = session.document;
    // A measure may use those before it.
    std::vector<OwnMeasure> earlier = document.setup().scenario.measures;
    earlier.resize(std::min(earlier.size(), place));
    const auto check = [&](const OwnMeasure& measure) {
        std::vector<OwnMeasure> all = document.setup().scenario.measures;
        all.resize(std::max(all.size(), place + 1));
        all[place] = measure;
        checkMeasures(document.game(), all);
    };
    MeasureDialog dialog(modelsForFormulas(session, earlier), start, check, parent);
    new MeasurePreview(session, measuredGame(document.game(), earlier), &dialog);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    document.edit(QObject::tr("Write a measure"), [&](Setup& setup) {
        changeMeasure(setup, place, dialog.measure());
        if (dialog.wantsVerdict()) {
            chooseHeadline(setup, dialog.measure().name);
        }
    });
}

void addMeasure(Session& session, const OwnMeasure& start, QWidget* parent)
{
    editMeasure(session, session.document.setup().scenario.measures.size(), start, parent);
}

void fillMeasureMenu(QMenu* menu, Session& session, QWidget* parent)
{
    addHeadlineChoices(menu, session.document);
    menu->addSeparator();
    if (session.document.model().describe().players.size() > 1) {
        addGapChoices(menu->addMenu(QObject::tr("The skill &gap")), session.document);
    }
    addMeasureCommands(menu, session, parent);
}

} // namespace soundcheck
