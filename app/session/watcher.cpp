#include "app/session/watcher.h"

#include "app/session/setup_edits.h"
#include "model/api/game.h"
#include "model/api/look.h"
#include "model/api/replay.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/running/parallel.h"
#include "model/lab/surveys/confirmation.h"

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

bool sameRules(const ModelDescription& model, const RunSpec& a, const RunSpec& b)
{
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
        if (auto* branch = std::get_if<BranchMode>(&m_mode)) {
            branch->setup.reset();
        }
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
            m_cue.thickOfRun = true;
            if (!seats().empty()) {
                backToPresets();
            }
        }
    });
    connect(&m_job, &Job::failed, this, &Watcher::failed);
    connect(&m_job, &Job::stopped, this, &Watcher::openingChanged);
}

/// The first results choose a typical seed to open on, which must not depend on how many have come
/// by then. A forecast is quick enough to wait for. Any other model offers its first few.
void Watcher::followResults()
{
    constexpr std::array firstRuns{0, 1, 2};
    const Comparison& comparison = *m_results.comparison();
    const bool isQuick = m_document.game().authority != nullptr && !comparison.model.confirms;
    if (m_seed || (isQuick && !comparison.final)) {
        return;
    }
    const int preset = findById(comparison.presets, m_document.selectedPreset().id).value_or(0);
    const std::size_t among =
        isQuick ? 0 : std::min<std::size_t>(firstRuns.size(), comparison.seedCount());
    watchSeed(pickSeed(comparison, playerIndex(comparison), preset, SeedPick::Typical,
                       std::span(firstRuns).first(among)));
}

void Watcher::followEdit()
{
    const auto fitsDocument = [this](const Setup& setup) {
        return effectOfEdit(setup, m_document.setup()) < Effect::Rerun;
    };
    const auto* branch = std::get_if<BranchMode>(&m_mode);
    const bool isLiveBranch = branch != nullptr && branch->setup;
    if (!seats().empty() || (isLiveBranch && fitsDocument(*branch->setup))) {
        refresh();
        return;
    }
    if (isLiveBranch) {
        m_branchesLeft.push_back({*branch, m_player});
    }
    const auto left =
        std::find_if(m_branchesLeft.rbegin(), m_branchesLeft.rend(),
                     [&](const BranchLeft& each) { return fitsDocument(*each.branch.setup); });
    if (!m_document.isRetracing() || left == m_branchesLeft.rend()) {
        backToPresets();
        return;
    }
    BranchLeft back = std::move(*left);
    m_branchesLeft.erase(std::next(left).base());
    m_player = back.player;
    m_seed = back.branch.runs.front().spec.seed;
    showBranch(std::move(back.branch));
}

void Watcher::followNames(const Setup& before)
{
    if (auto* branch = std::get_if<BranchMode>(&m_mode)) {
        WatchedRun& original = branch->runs.front();
        const std::optional<int> index = findById(before.presets, original.preset);
        if (index && before.presets[*index].name == original.name) {
            original.name = m_document.setup().presets[*index].name;
        }
    }
    refresh();
}

void Watcher::showBranch(BranchMode branch)
{
    branch.setup = m_document.setup();
    setMode(std::move(branch));
    refresh();
}

void Watcher::setMode(Mode mode)
{
    m_cue.playsFight = false;
    m_cue.framing.reset();
    if (!seats().empty() && !std::holds_alternative<BotMode>(mode)) {
        m_cue.thickOfRun = std::holds_alternative<PresetsMode>(mode);
    }
    m_mode = std::move(mode);
}

const std::vector<BotSeat>& Watcher::seats() const
{
    static const std::vector<BotSeat> none;
    const auto* bots = std::get_if<BotMode>(&m_mode);
    return bots != nullptr ? bots->seats : none;
}

int Watcher::playerIndex(const Comparison& comparison) const
{
    const auto found = std::ranges::find(comparison.players, m_player, &Player::id);
    return static_cast<int>((found == comparison.players.end() ? found - 1 : found) -
                            comparison.players.begin());
}

std::vector<std::string> Watcher::players() const
{
    if (seats().empty()) {
        return m_players;
    }
    std::vector<std::string> bots;
    std::ranges::transform(m_document.game().authority->describe().players,
                           std::back_inserter(bots), &Player::id);
    return bots;
}

void Watcher::watchSeed(Seed seed)
{
    m_seed = seed;
    if (auto* bots = std::get_if<BotMode>(&m_mode)) {
        bots->startsAfresh = true;
    } else if (auto* branch = std::get_if<BranchMode>(&m_mode)) {
        for (WatchedRun& run : branch->runs) {
            run.spec.seed = seed;
        }
    } else if (std::holds_alternative<FixedMode>(m_mode)) {
        setMode(PresetsMode());
    }
    refresh();
}

void Watcher::watchPlayer(const std::string& player)
{
    if (!seats().empty()) {
        std::vector<BotSeat> changed = seats();
        changed.front().player = player;
        playBots(std::move(changed));
        return;
    }
    m_player = player;
    resume({});
}

void Watcher::watchPick(SeedPick pick)
{
    if (const ComparisonPtr& comparison = m_results.comparison()) {
        const int preset =
            findById(comparison->presets, m_document.selectedPreset().id).value_or(0);
        watchSeed(pickSeed(*comparison, playerIndex(*comparison), preset, pick, runsToPick()));
    }
}

void Watcher::setSelection(std::shared_ptr<const Selection> selection)
{
    m_selection = std::move(selection);
    emit seedsToPickChanged();
}

/// Empty if any will do.
std::span<const int> Watcher::runsToPick() const
{
    if (!m_selection || m_selection->whole != m_results.comparison()) {
        return {};
    }
    const Comparison& whole = *m_selection->whole;
    const int preset = findById(whole.presets, m_document.selectedPreset().id).value_or(0);
    return m_selection->runs[playerIndex(whole)][preset];
}

SeedPlan Watcher::seedsToPick() const
{
    const SeedPlan& all = m_document.setup().scenario.seeds;
    SeedPlan picked{static_cast<int>(runsToPick().size())};
    for (const int run : runsToPick()) {
        picked.listed.push_back(m_selection->whole->outcomes.front().front().batch->seeds.at(run));
    }
    return picked.listed.empty() ? all : picked;
}

void Watcher::watchRun(int player, int preset, int run)
{
    const ComparisonPtr comparison = m_results.comparison();
    m_player = comparison->players[player].id;
    m_seed = comparison->outcomes[player][preset].batch->seeds.at(run);
    setMode(PresetsMode());
    // The baseline is always on a map. Another preset is sure of one once it is selected.
    const auto index = findById(m_document.setup().presets, comparison->presets[preset].id);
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
    if (seats.empty()) {
        seats.push_back({m_document.game().authority->describe().showcasePlayer,
                         {},
                         m_document.selectedPreset().id});
    }
    m_seed = m_seed.value_or(nthSeed(0));
    m_cue.thickOfRun = false;
    setMode(BotMode{std::move(seats)});
    refresh();
}

void Watcher::openBotGame(BotMode& bots)
{
    const Setup& setup = m_document.setup();
    for (BotSeat& seat : bots.seats) {
        if (!findById(setup.presets, seat.preset)) {
            seat.preset = m_document.selectedPreset().id;
        }
    }
    try {
        open(botGameRuns(*m_document.game().authority, setup.presets, setup.scenario, bots.seats,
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
    const auto* fixed = std::get_if<FixedMode>(&m_mode);
    resume(fixed != nullptr ? fixed->before : Viewpoint());
}

void Watcher::resume(const Viewpoint& viewpoint)
{
    if (viewpoint.seed) {
        m_seed = viewpoint.seed;
        m_player = viewpoint.player;
        m_cue.time = viewpoint.time;
    }
    setMode(PresetsMode());
    if (viewpoint.seed && viewpoint.framing != Framing()) {
        m_cue.framing = viewpoint.framing;
    }
    refresh();
}

void Watcher::refresh()
{
    // The runs of another game cannot even stand in while the new ones open.
    if (std::exchange(m_game, &m_document.game()) != &m_document.game() && !m_runs.empty()) {
        m_job.cancel();
        m_runs.clear();
        m_stale = false;
        setMode(PresetsMode());
        m_cue.thickOfRun = true;
        emit cleared();
    }
    if (auto* bots = std::get_if<BotMode>(&m_mode)) {
        openBotGame(*bots);
    } else if (const auto* branch = std::get_if<BranchMode>(&m_mode)) {
        open(branch->runs);
    } else if (const auto* fixed = std::get_if<FixedMode>(&m_mode)) {
        open(fixed->runs);
    } else if (m_seed && m_document.model().describe().hasFrames) {
        open(presetRuns());
    }
}

std::vector<WatchedRun> Watcher::presetRuns()
{
    const Comparison plan = planComparison(questionFor(m_document.setup()));
    const int player = playerIndex(plan);
    m_player = plan.players[player].id;
    m_players.clear();
    std::ranges::transform(plan.players, std::back_inserter(m_players), &Player::id);

    std::vector<WatchedRun> runs;
    for (std::size_t preset = 0; preset < plan.presets.size(); ++preset) {
        runs.push_back({plan.presets[preset].name, plan.presets[preset].colour,
                        plan.outcomes[player][preset].spec, plan.presets[preset].id});
        runs.back().spec.seed = *m_seed;
    }
    // Maps are given up from the end, but the one of the preset in question is kept.
    const int kept = (m_mostMaps == 1 ? m_document.selectedPreset() : m_document.candidate()).id;
    while (std::ssize(runs) > m_mostMaps) {
        runs.erase(runs.end() - (runs.back().preset == kept ? 2 : 1));
    }
    return runs;
}

void Watcher::open(const std::vector<WatchedRun>& runs)
{
    std::vector<ShownRun> next;
    for (const WatchedRun& run : runs) {
        const auto open = std::ranges::find_if(m_runs, [&](const ShownRun& shown) {
            return shown.run.spec.seed == run.spec.seed &&
                   sameRules(m_document.modelOf(run.spec).describe(), shown.run.spec, run.spec);
        });
        next.push_back({run, open != m_runs.end() ? open->replay : nullptr,
                        lookOf(m_document.modelOf(run.spec).describe(), run.spec.knobs)});
    }
    if (std::ranges::count(next, nullptr, &ShownRun::replay) == 0) {
        m_job.cancel();
        show(std::move(next));
        return;
    }
    m_job.start(
        [next, games = &m_document.games(), game = m_game](const JobLink& link) {
            std::vector<ShownRun> opened = next;
            // Side by side, since a run of the full rules takes a second or more. It is not paused
            // or counted with the batches.
            forEachInParallel({.stop = link.lab.stop}, std::ssize(opened), [&](std::int64_t run) {
                if (ShownRun& shown = opened[run]; !shown.replay) {
                    shown.replay = games->model(shown.run.spec.model, *game)
                                       .open(shown.run.spec, link.lab.stop);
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
    if (std::exchange(m_cue.thickOfRun, false) && !m_cue.time) {
        m_cue.time = m_runs.front().replay->thickOfRun();
    }
    if (const auto time = std::exchange(m_cue.time, std::nullopt)) {
        emit timeWanted(*time);
    }
    if (const auto framing = std::exchange(m_cue.framing, std::nullopt)) {
        emit framingWanted(*framing);
    }
    if (auto* bots = std::get_if<BotMode>(&m_mode);
        bots != nullptr && std::exchange(bots->startsAfresh, false)) {
        emit botsReady();
    }
    if (std::exchange(m_cue.playsFight, false)) {
        emit fightReady();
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
        if (const auto index = findById(setup.presets, shown.run.preset)) {
            shown.look = lookOf(m_document.model().describe(),
                                overlaid(setup.presets[*index].knobs, setup.scenario.overrides));
        }
    }
    emit looksChanged();
}

const ShownRun* Watcher::runToBranch() const
{
    if (m_runs.empty()) {
        return nullptr;
    }
    const auto selected = std::ranges::find(m_runs, m_document.selectedPreset().id,
                                            [](const ShownRun& shown) { return shown.run.preset; });
    return std::holds_alternative<PresetsMode>(m_mode) && selected != m_runs.end() ? &*selected
                                                                                   : &m_runs.back();
}

void Watcher::branch(const std::vector<KnobChange>& changes)
{
    const WatchedRun original = runToBranch()->run;
    WatchedRun other = original;
    other.preset = -1;
    other.name = "Branch from " + clockTime(changes.front().time);
    other.colour = freeColour(m_document.setup().presets);
    other.colour += other.colour == original.colour ? 1 : 0;
    other.spec.branch.insert(other.spec.branch.end(), changes.begin(), changes.end());

    const Model& model = m_document.modelOf(original.spec);
    try {
        model.prepare(other.spec);
    } catch (const InputError& error) {
        emit refused(QString::fromUtf8(error.what()));
        return;
    }
    const Registry& registry = *model.describe().registry;
    std::vector<std::string> parts;
    for (const KnobChange& change : changes) {
        const Knob& knob = registry.require(change.id);
        parts.push_back(fmt::format("{} is {}", knob.label, valueWithUnit(knob, change.value)));
    }
    showBranch({{original, other},
                fmt::format("From {}, {}", clockTime(changes.front().time), listInWords(parts)),
                join(warningsAbout(model, other.spec), " ")});
}

void Watcher::showBookmark(const Bookmark& bookmark)
{
    if (bookmark.runs.empty()) {
        return;
    }
    const RunSpec& first = bookmark.runs.front().spec;
    m_seed = first.seed;
    m_player = bookmark.player;
    std::string caption = bookmark.note.empty() ? "A bookmark" : "Bookmark: " + bookmark.note;
    if (first.revision != m_document.modelOf(first).describe().revision) {
        caption +=
            " (stale: it was made with another revision of the model, so the run may differ)";
    }
    m_cue.time = bookmark.time;
    setMode(FixedMode{bookmark.runs, std::move(caption)});
    m_cue.framing = bookmark.framing;
    refresh();
}

void Watcher::showRun(const WatchedRun& run, const std::string& player, std::string caption,
                      std::optional<double> time)
{
    m_cue.time = time;
    m_seed = run.spec.seed;
    m_player = player;
    m_cue.thickOfRun = true;
    setMode(FixedMode{{run}, std::move(caption), m_document.viewpoint()});
    refresh();
}

void Watcher::playFight(const WatchedRun& run, std::string caption)
{
    setMode(FixedMode{{run}, std::move(caption), m_document.viewpoint()});
    m_cue.playsFight = true;
    refresh();
}

QString Watcher::caption() const
{
    if (const auto* fixed = std::get_if<FixedMode>(&m_mode)) {
        return QString::fromStdString(fixed->caption);
    }
    const auto* branch = std::get_if<BranchMode>(&m_mode);
    if (branch == nullptr || m_stale || m_runs.size() != 2) {
        return QString::fromStdString(branch != nullptr ? branch->caption : "");
    }
    return QString::fromStdString(
        fmt::format("{}. On this seed the branch {}, and the original {}. {}", branch->caption,
                    lengthText(*m_runs[1].replay), lengthText(*m_runs[0].replay), branch->warning));
}

Bookmark Watcher::bookmarkAt(double time, std::string note) const
{
    Bookmark bookmark{.player = player(), .time = time, .note = std::move(note)};
    std::ranges::transform(m_runs, std::back_inserter(bookmark.runs), &ShownRun::run);
    return bookmark;
}

} // namespace soundcheck
