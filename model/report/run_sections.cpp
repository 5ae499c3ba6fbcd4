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
#include <ranges>
#include <set>

namespace soundcheck {
namespace {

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

/// The place of the candidate that is wished for, or else of the one that differs most.
int subjectOf(const Comparison& comparison, const RunWish& wish)
{
    const auto count = static_cast<int>(comparison.presets.size());
    for (const std::optional<int> id :
         {wish.chosen ? std::optional(wish.chosen->preset) : std::nullopt, wish.favourite}) {
        for (int preset = 1; preset < count; ++preset) {
            if (comparison.presets[preset].id == id) {
                return preset;
            }
        }
    }
    const auto largestChange = [&](int preset) {
        double largest = 0;
        for (const std::vector<Outcome>& outcomes : comparison.outcomes) {
            largest = std::max(largest, headlineChangeIn(comparison)(outcomes[preset]));
        }
        return largest;
    };
    return count == 1 ? 0 : std::ranges::max(std::views::iota(1, count), {}, largestChange);
}

/// The chosen player, or else the one whose runs change most. Among equals, the better one.
int playerFor(const Comparison& comparison, int subject, const RunWish& wish)
{
    int found = 0;
    double largest = 0;
    for (int player = 0; player < std::ssize(comparison.players); ++player) {
        if (wish.chosen && comparison.players[player].id == wish.chosen->player) {
            return player;
        }
        const double change = headlineChangeIn(comparison)(comparison.outcomes[player][subject]);
        if (change >= largest) {
            found = player;
            largest = change;
        }
    }
    return found;
}

/// The runs in which the candidate differs from the baseline as it does on average, and neither
/// failed.
std::vector<int> runsLikeFinding(const Comparison& comparison, int player, int subject)
{
    const std::vector<Outcome>& outcomes = comparison.outcomes[player];
    const std::vector<double> before = comparison.headlineValues(*outcomes.front().batch);
    const std::vector<double> after = comparison.headlineValues(*outcomes[subject].batch);
    const double mean = subject > 0 ? outcomes[subject].differences[comparison.headline].mean : 0;
    std::vector<int> runs;
    for (int run = 0; run < std::ssize(before); ++run) {
        if ((after[run] - before[run]) * mean > 0) {
            runs.push_back(run);
        }
    }
    return runs;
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

std::string introduction(const Comparison& comparison, int player, int subject, Seed seed,
                         bool isChosen)
{
    const std::string& play = comparison.players[player].play;
    const std::string whose = play.empty() ? "" : " for " + play;
    if (comparison.seedCount() == 1 || isChosen) {
        return fmt::format("This is seed {}{}{}.", seed, whose,
                           isChosen ? ", which the designer chose" : "");
    }
    return fmt::format("Seed {} is typical of {}{}. One run shows how a result comes about; the "
                       "tables say how often.",
                       seed, comparison.presets[subject].name, whose);
}

/// How the run ended, and from when it went downhill.
std::string outlineOf(const NamedReplay& run)
{
    const std::vector<std::string> account = run.replay->account();
    const std::optional<TurningPoint> turn = run.replay->turningPoint();
    return fmt::format("{}: {}{}", run.name, account.empty() ? "" : account.front(),
                       turn ? " " + turn->text : "");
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

Section typicalRunSection(const Model& model, const Comparison& comparison, std::stop_token stop,
                          const RunWish& wish)
{
    const int subject = subjectOf(comparison, wish);
    const int player = playerFor(comparison, subject, wish);
    const std::vector<Outcome>& outcomes = comparison.outcomes[player];
    const int typical = pickRun(comparison, player, subject, SeedPick::Typical,
                                runsLikeFinding(comparison, player, subject));
    const Seed seed = wish.chosen ? wish.chosen->seed : outcomes.front().batch->seeds.at(typical);

    Runs runs;
    Bullets outlines;
    for (const int preset : std::set{0, subject}) {
        if (!wish.chosen && failureOf(*outcomes[preset].batch, typical) != nullptr) {
            return {};
        }
        RunSpec spec = outcomes[preset].spec;
        spec.seed = seed;
        const Preset& rules = comparison.presets[preset];
        runs.push_back({rules.name, rules.colour, model.open(spec, stop)});
        outlines.items.push_back(outlineOf(runs.back()));
    }

    const bool isTypical = comparison.seedCount() > 1 && !wish.chosen;
    Section section{
        isTypical ? "A typical run" : "The run",
        {Paragraph{introduction(comparison, player, subject, seed, wish.chosen.has_value())},
         outlines}};
    const std::vector<Moment> moments = keyMoments(runs);
    for (const Moment& moment : std::span(moments).last(wish.isBrief ? 1 : moments.size())) {
        section.blocks.emplace_back(pictureAt(model, runs, moment));
    }
    if (!wish.isBrief) {
        std::ranges::move(powerCharts(runs), std::back_inserter(section.blocks));
        if (std::optional<Chart> timeSpent = timeChart(runs)) {
            section.blocks.emplace_back(std::move(*timeSpent));
        }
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
