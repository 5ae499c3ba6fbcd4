#include "app/session/watcher.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/assembly.h"
#include "model/known_models.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/parallel.h"
#include "model/lab/surveys/confirmation.h"
#include "model/lab/watching/account.h"
#include "model/models.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::string lengthText(const Replay& replay)
{
    return (replay.result().capped ? "reaches the cap at " : "ends at ") +
           clockTime(replay.duration());
}

} // namespace

bool sameRules(const RunSpec& a, const RunSpec& b)
{
    const ModelDescription& model = modelById(a.model).describe();
    return a.model == b.model && a.branch == b.branch &&
           model.effectiveKnobs(a.knobs) == model.effectiveKnobs(b.knobs);
}

Watcher::Watcher(Document& document, Results& results, JobBoard& board, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_job(board, tr("Opening the run"))
{
    connect(&results, &Results::outdated, this, &Watcher::followEdit);
    connect(&results, &Results::reworded, this, &Watcher::followNames);
    connect(&document, &Document::aboutToBeReplaced, this, [this] {
        m_branchSetup.reset();
        m_branchesLeft.clear();
    });
    connect(&document, &Document::replaced, this, &Watcher::backToPresets);
    connect(&document, &Document::resumed, this,
            [this](const Workspace& workspace) { resume(workspace.viewpoint); });
    connect(&results, &Results::repaintNeeded, this, &Watcher::updateLooks);
    connect(&results, &Results::comparisonChanged, this, &Watcher::followResults);
    connect(&document, &Document::selectionChanged, this, &Watcher::refresh);
    connect(&document, &Document::changed, this, [this](const Setup& before) {
        if (before.scenario.model != m_document.setup().scenario.model) {
            m_wantsThickOfRun = true;
            if (m_showing == Showing::BotGame) {
                backToPresets();
            }
        }
    });
    connect(&m_job, &Job::failed, this, &Watcher::failed);
    connect(&m_job, &Job::stopped, this, &Watcher::openingChanged);
}

/// The first results choose the seed: a typical one, to open on.
void Watcher::followResults()
{
    if (!m_seed) {
        watchPick(SeedPick::Typical);
    }
}

void Watcher::followEdit()
{
    if (m_showing == Showing::BotGame) {
        refresh();
        return;
    }
    const auto fitsDocument = [this](const Setup& setup) {
        return effectOfEdit(setup, m_document.setup()) < Effect::Rerun;
    };
    if (m_showing == Showing::Branch && m_branchSetup) {
        if (fitsDocument(*m_branchSetup)) {
            refresh();
            return;
        }
        m_branchesLeft.push_back({*m_branchSetup, m_detour, m_player});
    }
    const auto left = std::ranges::find_if(m_branchesLeft.rbegin(), m_branchesLeft.rend(),
                                           fitsDocument, &BranchLeft::setup);
    if (m_document.isRetracing() && left != m_branchesLeft.rend()) {
        m_detour = left->detour;
        m_player = left->player;
        m_seed = m_detour.runs.front().spec.seed;
        m_branchesLeft.erase(std::next(left).base());
        showBranch();
    } else {
        backToPresets();
    }
}

void Watcher::followNames(const Setup& before)
{
    if (m_showing == Showing::Branch) {
        WatchedRun& original = m_detour.runs.front();
        const std::optional<int> index = findByColour(before.presets, original.colour);
        if (index && before.presets[*index].name == original.name) {
            original.name = m_document.setup().presets[*index].name;
        }
    }
    refresh();
}

void Watcher::showBranch()
{
    m_branchSetup = m_document.setup();
    setShowing(Showing::Branch);
    refresh();
}

void Watcher::setShowing(Showing showing)
{
    m_beforeVisit.reset();
    m_wantedFraming.reset();
    if (std::exchange(m_showing, showing) == Showing::BotGame && showing != Showing::BotGame) {
        m_seats.clear();
        m_botsStartAfresh = false;
        m_wantsThickOfRun = showing == Showing::Presets;
    }
}

int Watcher::playerIndex(const Comparison& comparison) const
{
    const auto found = std::ranges::find(comparison.players, m_player, &Player::id);
    return static_cast<int>((found == comparison.players.end() ? found - 1 : found) -
                            comparison.players.begin());
}

std::vector<std::string> Watcher::players() const
{
    if (m_showing != Showing::BotGame) {
        return m_players;
    }
    std::vector<std::string> bots;
    std::ranges::transform(confirmingModel(builtinModels())->describe().players,
                           std::back_inserter(bots), &Player::id);
    return bots;
}

void Watcher::watchSeed(Seed seed)
{
    m_seed = seed;
    m_botsStartAfresh = m_showing == Showing::BotGame;
    for (WatchedRun& run : m_detour.runs) {
        run.spec.seed = seed;
    }
    if (m_showing == Showing::Bookmark) {
        setShowing(Showing::Presets);
    }
    refresh();
}

void Watcher::watchPlayer(const std::string& player)
{
    if (m_showing == Showing::BotGame) {
        std::vector<BotSeat> seats = m_seats;
        seats.front().player = player;
        playBots(std::move(seats));
        return;
    }
    m_player = player;
    resume({});
}

void Watcher::watchPick(SeedPick pick)
{
    if (const ComparisonPtr& comparison = m_results.comparison()) {
        const int preset =
            findByColour(comparison->presets, m_document.selectedPreset().colour).value_or(0);
        watchSeed(pickSeed(*comparison, playerIndex(*comparison), preset, pick));
    }
}

void Watcher::watchRun(int player, int preset, int run)
{
    const ComparisonPtr comparison = m_results.comparison();
    m_player = comparison->players[player].id;
    m_seed = comparison->outcomes[player][preset].batch->seeds.at(run);
    setShowing(Showing::Presets);
    // The baseline is always on a map. Another preset is sure of one once it is selected.
    const auto index = findByColour(m_document.setup().presets, comparison->presets[preset].colour);
    if (index && preset > 0) {
        m_document.select(*index);
    }
    refresh();
}

void Watcher::setMostMaps(int count)
{
    m_mostMaps = count;
    refresh();
}

void Watcher::playBots(std::vector<BotSeat> seats)
{
    const Model* model = confirmingModel(builtinModels());
    if (model == nullptr || !m_document.setup().scenario.external.empty()) {
        emit m_document.refused(tr("The bots play only the built-in rules."));
        return;
    }
    if (seats.empty()) {
        seats.push_back({model->describe().showcasePlayer, {}, m_document.selectedPreset().colour});
    }
    m_seats = std::move(seats);
    m_seed = m_seed.value_or(nthSeed(0));
    m_botsStartAfresh = true;
    m_wantsThickOfRun = false;
    setShowing(Showing::BotGame);
    refresh();
}

void Watcher::openBotGame()
{
    const Setup& setup = m_document.setup();
    for (BotSeat& seat : m_seats) {
        if (!findByColour(setup.presets, seat.preset)) {
            seat.preset = m_document.selectedPreset().colour;
        }
    }
    try {
        open(botGameRuns(*confirmingModel(builtinModels()), setup.presets, setup.scenario, m_seats,
                         *m_seed));
    } catch (const InputError& error) {
        m_job.cancel();
        m_stale = true;
        emit failed(QString::fromUtf8(error.what()));
        emit openingChanged();
    }
}

void Watcher::backToPresets()
{
    resume(m_beforeVisit.value_or(Viewpoint()));
}

void Watcher::resume(const Viewpoint& viewpoint)
{
    if (viewpoint.seed) {
        m_seed = viewpoint.seed;
        m_player = viewpoint.player;
        m_wantedTime = viewpoint.time;
    }
    setShowing(Showing::Presets);
    refresh();
}

void Watcher::refresh()
{
    // The runs of another game cannot even stand in while the new ones open.
    const Registry* registry = m_document.model().describe().registry.get();
    if (std::exchange(m_registry, registry) != registry && !m_runs.empty()) {
        m_job.cancel();
        m_runs.clear();
        m_stale = false;
        setShowing(Showing::Presets);
        m_wantsThickOfRun = true;
        emit cleared();
    }
    if (m_showing == Showing::BotGame) {
        openBotGame();
    } else if (m_seed && m_document.model().describe().hasFrames) {
        open(m_showing == Showing::Presets ? presetRuns() : m_detour.runs);
    }
}

std::vector<WatchedRun> Watcher::presetRuns()
{
    const Comparison plan = planComparison(requestFor(m_document.setup()));
    const int player = playerIndex(plan);
    m_player = plan.players[player].id;
    m_players.clear();
    std::ranges::transform(plan.players, std::back_inserter(m_players), &Player::id);

    std::vector<WatchedRun> runs;
    for (std::size_t preset = 0; preset < plan.presets.size(); ++preset) {
        runs.push_back({plan.presets[preset].name, plan.presets[preset].colour,
                        plan.outcomes[player][preset].spec});
        runs.back().spec.seed = *m_seed;
    }
    // Maps are given up from the end, but the one of the preset in question is kept.
    const int kept =
        (m_mostMaps == 1 ? m_document.selectedPreset() : m_document.candidate()).colour;
    while (std::ssize(runs) > m_mostMaps) {
        runs.erase(runs.end() - (runs.back().colour == kept ? 2 : 1));
    }
    return runs;
}

void Watcher::open(const std::vector<WatchedRun>& runs)
{
    std::vector<ShownRun> next;
    for (const WatchedRun& run : runs) {
        const auto open = std::ranges::find_if(m_runs, [&](const ShownRun& shown) {
            return shown.run.spec.seed == run.spec.seed && sameRules(shown.run.spec, run.spec);
        });
        next.push_back(
            {run, open != m_runs.end() ? open->replay : nullptr, lookOf(run.spec.knobs)});
    }
    if (std::ranges::count(next, nullptr, &ShownRun::replay) == 0) {
        m_job.cancel();
        show(std::move(next));
        return;
    }
    m_job.start(
        [next](const JobLink& link) {
            std::vector<ShownRun> opened = next;
            // Side by side, since a run of the full rules takes a second or more. It is not paused
            // or counted with the batches.
            forEachInParallel({.stop = link.lab.stop}, std::ssize(opened), [&](std::int64_t run) {
                if (ShownRun& shown = opened[run]; !shown.replay) {
                    shown.replay =
                        modelById(shown.run.spec.model).open(shown.run.spec, link.lab.stop);
                }
            });
            return opened;
        },
        [this](std::vector<ShownRun> opened) { show(std::move(opened)); });
    m_stale = true;
    emit openingChanged();
}

void Watcher::show(std::vector<ShownRun> runs)
{
    m_runs = std::move(runs);
    m_stale = false;
    emit runsChanged();
    emit openingChanged();
    if (std::exchange(m_wantsThickOfRun, false) && !m_wantedTime) {
        m_wantedTime = thickOfRun(*m_runs.front().replay);
    }
    if (const auto time = std::exchange(m_wantedTime, std::nullopt)) {
        emit timeWanted(*time);
    }
    if (const auto framing = std::exchange(m_wantedFraming, std::nullopt)) {
        emit framingWanted(*framing);
    }
    if (std::exchange(m_botsStartAfresh, false)) {
        emit botsReady();
    }
}

void Watcher::updateLooks()
{
    if (m_job.isRunning()) {
        refresh();
        return;
    }
    const Setup& setup = m_document.setup();
    for (ShownRun& shown : m_runs) {
        if (const auto index = findByColour(setup.presets, shown.run.colour)) {
            shown.look = lookOf(overlaid(setup.presets[*index].knobs, setup.scenario.overrides));
        }
    }
    emit looksChanged();
}

const ShownRun* Watcher::runToBranch() const
{
    if (m_runs.empty()) {
        return nullptr;
    }
    const auto selected = std::ranges::find(m_runs, m_document.selectedPreset().colour,
                                            [](const ShownRun& shown) { return shown.run.colour; });
    return m_showing == Showing::Presets && selected != m_runs.end() ? &*selected : &m_runs.back();
}

void Watcher::branch(const std::vector<KnobChange>& changes)
{
    const WatchedRun original = runToBranch()->run;
    WatchedRun other = original;
    other.name = "Branch from " + clockTime(changes.front().time);
    other.colour = freeColour(m_document.setup().presets);
    other.colour += other.colour == original.colour ? 1 : 0;
    other.spec.branch.insert(other.spec.branch.end(), changes.begin(), changes.end());

    const Model& model = modelById(original.spec.model);
    try {
        model.prepare(other.spec);
    } catch (const InputError& error) {
        emit m_document.refused(QString::fromUtf8(error.what()));
        return;
    }
    const Registry& registry = *model.describe().registry;
    std::vector<std::string> parts;
    for (const KnobChange& change : changes) {
        const Knob& knob = registry.require(change.id);
        parts.push_back(fmt::format("{} is {}", knob.label, valueWithUnit(knob, change.value)));
    }
    m_detour.note = fmt::format("From {}, {}", clockTime(changes.front().time), listInWords(parts));
    m_detour.warning = join(warningsAbout(model, other.spec), " ");
    m_detour.runs = {original, other};
    showBranch();
}

void Watcher::showBookmark(const Bookmark& bookmark)
{
    if (bookmark.runs.empty()) {
        return;
    }
    const RunSpec& first = bookmark.runs.front().spec;
    m_seed = first.seed;
    m_player = bookmark.player;
    m_detour.runs = bookmark.runs;
    m_detour.note = bookmark.note.empty() ? "A bookmark" : "Bookmark: " + bookmark.note;
    if (first.revision != modelById(first.model).describe().revision) {
        m_detour.note +=
            " (stale: it was made with another revision of the model, so the run may differ)";
    }
    m_wantedTime = bookmark.time;
    setShowing(Showing::Bookmark);
    m_wantedFraming = bookmark.framing;
    refresh();
}

void Watcher::showRun(const WatchedRun& run, const std::string& player, std::string caption)
{
    m_seed = run.spec.seed;
    m_player = player;
    m_detour.runs = {run};
    m_detour.note = std::move(caption);
    m_wantsThickOfRun = true;
    setShowing(Showing::Bookmark);
    m_beforeVisit = m_document.viewpoint();
    refresh();
}

QString Watcher::detour() const
{
    if (m_showing == Showing::Presets || m_showing == Showing::BotGame) {
        return {};
    }
    if (m_showing == Showing::Bookmark || m_stale || m_runs.size() != 2) {
        return QString::fromStdString(m_detour.note);
    }
    return QString::fromStdString(fmt::format(
        "{}. On this seed the branch {}, and the original {}. {}", m_detour.note,
        lengthText(*m_runs[1].replay), lengthText(*m_runs[0].replay), m_detour.warning));
}

Bookmark Watcher::bookmarkAt(double time, std::string note) const
{
    Bookmark bookmark{.player = player(), .time = time, .note = std::move(note)};
    std::ranges::transform(m_runs, std::back_inserter(bookmark.runs), &ShownRun::run);
    return bookmark;
}

} // namespace soundcheck
