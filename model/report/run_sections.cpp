#include "model/report/run_sections.h"

#include "model/api/game.h"
#include "model/api/replay.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/running/failures.h"
#include "model/lab/watching/divergence.h"
#include "model/lab/watching/seed_picks.h"
#include "model/report/run_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

constexpr std::size_t mostMaps = 4;
/// Seconds. Two moments any closer would show the same picture.
constexpr double leastBetweenMoments = 60;

using Runs = std::vector<NamedReplay>;

struct Moment {
    double time = 0;
    std::string caption;
};

/// How far an outcome's headline is from the baseline's.
auto headlineChangeIn(const Comparison& comparison)
{
    return [metric = comparison.headline](const Outcome& outcome) {
        const double change = outcome.differences.empty() ? 0 : outcome.differences[metric].mean;
        return std::isfinite(change) ? std::abs(change) : 0;
    };
}

/// The player whose runs change most. Among equals, the later and so the better one.
int mostTellingPlayer(const Comparison& comparison)
{
    const auto headlineChange = headlineChangeIn(comparison);
    int chosen = 0;
    double largest = 0;
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        const double effect = headlineChange(
            *std::ranges::max_element(comparison.outcomes[player], {}, headlineChange));
        if (effect >= largest) {
            chosen = player;
            largest = effect;
        }
    }
    return chosen;
}

/// The baseline, then the candidates that differ from it most, largest first.
std::vector<int> mostTellingPresets(const Comparison& comparison,
                                    const std::vector<Outcome>& outcomes)
{
    const auto headlineChange = headlineChangeIn(comparison);
    std::vector<int> presets(outcomes.size());
    std::iota(presets.begin(), presets.end(), 0);
    std::ranges::stable_sort(presets.begin() + 1, presets.end(), std::greater(),
                             [&](int preset) { return headlineChange(outcomes[preset]); });
    presets.resize(std::min(presets.size(), mostMaps));
    return presets;
}

MapPicture pictureAt(const Model& model, const Runs& runs, const Moment& moment)
{
    MapPicture picture{moment.caption};
    for (const NamedReplay& run : runs) {
        picture.panels.push_back({run.name, run.colour, run.replay->frameAt(moment.time),
                                  lookOf(model.describe(), run.replay->spec().knobs)});
    }
    return picture;
}

/// Of one run or a pair. Where two moments fall together, the one listed first is kept.
std::vector<Moment> keyMoments(const Runs& runs)
{
    const NamedReplay& shortest =
        *std::ranges::min_element(runs, {}, [](const auto& run) { return run.replay->duration(); });
    std::vector<Moment> wanted{
        {shortest.replay->duration(),
         runs.size() == 1 ? "the end of the run." : fmt::format("the end for {}.", shortest.name)},
        {shortest.replay->thickOfRun(), "the thick of the run."}};

    if (const auto first =
            firstDivergence(runs.front().replay->events(), runs.back().replay->events())) {
        wanted.push_back({first->event.time,
                          fmt::format("{} and {} first differ. In {}: {}", runs[0].name,
                                      runs[1].name, runs[first->run].name, first->event.text)});
    }

    std::vector<Moment> moments;
    for (const Moment& moment : wanted) {
        const auto isNear = [&](const Moment& other) {
            return std::abs(other.time - moment.time) < leastBetweenMoments;
        };
        if (std::ranges::none_of(moments, isNear)) {
            moments.push_back(
                {moment.time, fmt::format("At {}, {}", clockTime(moment.time), moment.caption)});
        }
    }
    std::ranges::sort(moments, {}, &Moment::time);
    return moments;
}

std::string introduction(const Comparison& comparison, int player, int subject, Seed seed)
{
    const std::string& play = comparison.players[player].play;
    const std::string whose = play.empty() ? "" : " for " + play;
    if (comparison.seedCount() == 1) {
        return fmt::format("This is seed {}{}.", seed, whose);
    }
    std::string text = fmt::format("Seed {} is typical of {}{}. One run shows how a result "
                                   "comes about; the tables say how often.",
                                   seed, comparison.presets[subject].name, whose);
    if (comparison.presets.size() > mostMaps) {
        text += " The maps show the baseline and the candidates that differ from it most.";
    }
    return text;
}

std::string bookmarkPlace(const Bookmark& bookmark)
{
    std::vector<std::string> names;
    names.reserve(bookmark.runs.size());
    for (const WatchedRun& run : bookmark.runs) {
        names.push_back(run.name);
    }
    std::string place = fmt::format("At {} in {}", clockTime(bookmark.time), listInWords(names));
    if (!bookmark.runs.empty()) {
        place += fmt::format(", seed {}", bookmark.runs.front().spec.seed);
    }
    return bookmark.player.empty() ? place : fmt::format("{}, {} player", place, bookmark.player);
}

/// What a branch changed, and how the run ends.
std::string courseOf(const std::string& name, const Replay& replay)
{
    std::vector<std::string> parts;
    for (const Event& event : replay.events()) {
        if (event.kind.role == EventRole::Branch || event.kind.role == EventRole::End) {
            parts.push_back(fmt::format("{} (at {}).", event.text, clockTime(event.time)));
        }
    }
    return name + ": " + join(parts, " ");
}

std::vector<Block> replayed(const Model& reported, const Bookmark& bookmark,
                            const std::stop_token& stop)
{
    Runs runs;
    Bullets courses;
    std::string aside;
    for (const WatchedRun& run : bookmark.runs) {
        const bool same = run.spec.model == reported.describe().id;
        const Model& model = same ? reported : reported.game().model(run.spec.model);
        const ModelDescription& about = model.describe();
        if (run.spec.revision != about.revision) {
            aside = fmt::format(" It was marked on revision {} of the {} and is drawn by revision "
                                "{}, so it may have changed.",
                                run.spec.revision, about.name, about.revision);
        } else if (!same) {
            aside = fmt::format(" It is a run of the {}.", about.name);
        }
        runs.push_back({run.name, run.colour, model.open(run.spec, stop)});
        courses.items.push_back(courseOf(run.name, *runs.back().replay));
    }
    MapPicture picture = pictureAt(
        reported, runs, {bookmark.time, fmt::format("At {}.{}", clockTime(bookmark.time), aside)});
    picture.framing = bookmark.framing;
    return {courses, picture};
}

} // namespace

Section typicalRunSection(const Model& model, const Comparison& comparison, std::stop_token stop)
{
    const int player = mostTellingPlayer(comparison);
    std::vector<int> presets = mostTellingPresets(comparison, comparison.outcomes[player]);
    const int subject = presets.size() > 1 ? presets[1] : 0;
    const Seed seed = pickSeed(comparison, player, subject, SeedPick::Typical);
    std::ranges::sort(presets);
    const int run = pickRun(comparison, player, subject, SeedPick::Typical);
    const auto failed = [&](int preset) {
        return failureOf(*comparison.outcomes[player][preset].batch, run) != nullptr;
    };
    if (failed(0) || failed(subject)) {
        return {};
    }
    std::erase_if(presets, failed);

    Runs runs;
    Runs pair; // The baseline and the subject, whose story the moments tell.
    Bullets accounts;
    for (const int preset : presets) {
        const Outcome& outcome = comparison.outcomes[player][preset];
        const Preset& rules = comparison.presets[preset];
        RunSpec spec = outcome.spec;
        spec.seed = seed;
        runs.push_back({rules.name, rules.colour, model.open(spec, stop)});
        if (preset == 0 || preset == subject) {
            pair.push_back(runs.back());
        }
        accounts.items.push_back(rules.name + ": " + join(runs.back().replay->account(), " "));
    }

    Section section{comparison.seedCount() == 1 ? "The run" : "A typical run",
                    {Paragraph{introduction(comparison, player, subject, seed)}, accounts}};
    for (const Moment& moment : keyMoments(pair)) {
        section.blocks.emplace_back(pictureAt(model, runs, moment));
    }
    std::ranges::move(powerCharts(pair), std::back_inserter(section.blocks));
    if (std::optional<Chart> timeSpent = timeChart(pair)) {
        section.blocks.emplace_back(std::move(*timeSpent));
    }
    return section;
}

Section bookmarkSection(const Model& model, const std::vector<Bookmark>& bookmarks,
                        std::stop_token stop)
{
    Section section{"Bookmarks"};
    for (const Bookmark& bookmark : bookmarks) {
        // The place is said in words too, for the formats that have no pictures.
        const std::string place = bookmarkPlace(bookmark);
        section.blocks.emplace_back(
            Paragraph{bookmark.note.empty() ? place + "." : place + ": " + bookmark.note});
        try {
            if (!bookmark.runs.empty()) {
                std::ranges::move(replayed(model, bookmark, stop),
                                  std::back_inserter(section.blocks));
            }
        } catch (const InputError& error) {
            section.blocks.emplace_back(
                Paragraph{fmt::format("This bookmark cannot be replayed: {}", error.what())});
        }
    }
    return section;
}

} // namespace soundcheck
