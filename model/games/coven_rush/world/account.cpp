#include "model/games/coven_rush/world/forest_replay.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <functional>

namespace soundcheck {
namespace {

constexpr std::size_t mergesTold = 3;

std::vector<ForestEvent> eventsOfKind(const ForestReplay& replay, ForestEventKind kind)
{
    std::vector<ForestEvent> found;
    std::ranges::copy_if(replay.forestEvents(), std::back_inserter(found),
                         [kind](const ForestEvent& event) { return event.kind == kind; });
    return found;
}

double mergedValue(const ForestEvent& merge)
{
    return merge.value + merge.joined;
}

/// "home" or "the wolf area 2E 1N".
std::string placeName(const ForestTerrain& terrain, int area)
{
    if (area < 0 || area >= std::ssize(terrain.areas)) {
        return "elsewhere";
    }
    const std::string& name = terrain.areas[area].name;
    return area == terrain.home ? name : "the " + name;
}

std::string whenText(const ForestEvent& event)
{
    return fmt::format("{}, in wave {}", clockTime(event.time), event.wave);
}

struct Sentence {
    double time = 0;
    std::string text;
};

/// Gathers what is worth telling, in any order.
class Teller {
public:
    explicit Teller(const ForestReplay& replay)
        : m_replay(replay),
          m_terrain(replay.forestFrame(0).terrain),
          m_falls(eventsOfKind(replay, ForestEventKind::Fall)),
          m_merges(eventsOfKind(replay, ForestEventKind::Merge))
    {
    }

    std::vector<std::string> account()
    {
        tellBranches();
        tellFalls();
        tellMerges();
        tellNoReturn();
        std::ranges::stable_sort(m_sentences, {}, &Sentence::time);

        std::vector<std::string> lines{outcome()};
        for (Sentence& sentence : m_sentences) {
            lines.push_back(std::move(sentence.text));
        }
        return lines;
    }

private:
    std::string outcome() const
    {
        if (m_replay.spec().start) {
            const ForestEvent& end = m_replay.forestEvents().back();
            return fmt::format("{}, after {} s.", end.text, fixedNumber(end.time, 1));
        }
        const ForestEvent last{
            .time = m_replay.duration(),
            .wave = m_replay.forestEvents().empty() ? 0 : m_replay.forestEvents().back().wave};
        const std::string ending =
            fmt::format("{} at {}", m_replay.result().capped ? "Still going at the cap" : "Lost",
                        whenText(last));
        if (m_falls.empty()) {
            return ending + ". No soundsystem fell.";
        }
        const std::string falls = counted(std::ssize(m_falls), "fall");
        if (m_merges.empty()) {
            return fmt::format("{}, after {}. No sieges merged.", ending, falls);
        }
        return fmt::format("{}, after {} and {} of sieges.", ending, falls,
                           counted(std::ssize(m_merges), "merger"));
    }

    void tellBranches()
    {
        for (const ForestEvent& branch : eventsOfKind(m_replay, ForestEventKind::Branch)) {
            add(branch, fmt::format("At {} the run branched: {}", clockTime(branch.time),
                                    branch.text + (branch.text.ends_with('.') ? "" : ".")));
        }
    }

    void tellFalls()
    {
        for (const ForestEvent& fall : m_falls) {
            const bool first = &fall == &m_falls.front();
            const bool last = &fall == &m_falls.back() && !m_replay.result().capped;
            if (!first && !last && fall.area != m_terrain->home) {
                continue;
            }
            const std::string order = last ? " last," : (first ? " first," : "");
            const std::string siege =
                fall.value > 0 ? ", to a siege of F " + roundedNumber(std::round(fall.value)) : "";
            add(fall, fmt::format("{} fell{} at {}{}.", capitalised(place(fall.area)), order,
                                  whenText(fall), siege));
        }
    }

    /// Those in which the most F changed hands: a straggler joining a horde is not the story.
    void tellMerges()
    {
        std::vector<ForestEvent> told = m_merges;
        std::ranges::stable_sort(told, std::greater(), [](const ForestEvent& merge) {
            return std::min(merge.value, merge.joined);
        });
        told.resize(std::min(told.size(), mergesTold));
        for (const ForestEvent& merge : told) {
            add(merge, fmt::format("At {} the besiegers of {} (F {}) marched to join the siege of "
                                   "{}, making F {}.",
                                   clockTime(merge.time), place(merge.fromArea),
                                   roundedNumber(std::round(merge.value)), place(merge.area),
                                   roundedNumber(std::round(mergedValue(merge)))));
        }
    }

    void tellNoReturn()
    {
        for (const ForestEvent& point : eventsOfKind(m_replay, ForestEventKind::NoReturn)) {
            if (m_replay.result().capped) {
                add(point, fmt::format("At {} it passed the point of no return, yet held out.",
                                       clockTime(point.time)));
                continue;
            }
            add(point, fmt::format("The point of no return came at {}, {} minutes before the end.",
                                   clockTime(point.time),
                                   fixedNumber((m_replay.duration() - point.time) / 60, 1)));
        }
    }

    std::string place(int area) const { return placeName(*m_terrain, area); }

    void add(const ForestEvent& event, std::string text)
    {
        m_sentences.push_back({event.time, std::move(text)});
    }

    const ForestReplay& m_replay;
    std::shared_ptr<const ForestTerrain> m_terrain;
    std::vector<ForestEvent> m_falls;
    std::vector<ForestEvent> m_merges;
    std::vector<Sentence> m_sentences;
};

} // namespace

std::vector<std::string> ForestReplay::account() const
{
    return Teller(*this).account();
}

std::optional<TurningPoint> ForestReplay::turningPoint() const
{
    if (result().capped || spec().start) {
        return std::nullopt;
    }
    const std::vector<ForestEvent>& events = forestEvents();
    const auto noReturn = std::ranges::find(events, ForestEventKind::NoReturn, &ForestEvent::kind);
    if (noReturn == events.end()) {
        const auto height = fallFromTheHeight(events);
        if (!height) {
            return std::nullopt;
        }
        const auto& [fall, most] = *height;
        return TurningPoint{fall.time,
                            fmt::format("It turned at {}: never again did {} stand.",
                                        clockTime(fall.time), counted(most, "soundsystem"))};
    }
    return TurningPoint{noReturn->time, fmt::format("It passed the point of no return at {}.",
                                                    clockTime(noReturn->time))};
}

double ForestReplay::thickOfRun() const
{
    // Long enough for marchers to have left the ruin, and too short for them to have arrived.
    constexpr double secondsIntoMarch = 45;
    constexpr double shareOfQuietRun = 0.6;

    double moment = duration() * shareOfQuietRun;
    double mostAtStake = 0;
    int standing = 1;
    for (const ForestEvent& event : forestEvents()) {
        standing += event.kind == ForestEventKind::Wave && event.area >= 0 ? 1 : 0;
        standing -= event.kind == ForestEventKind::Fall ? 1 : 0;
        const bool marching =
            event.kind == ForestEventKind::March || event.kind == ForestEventKind::Merge;
        const double atStake = marching ? mergedValue(event) * standing * standing : 0;
        if (atStake > mostAtStake) {
            mostAtStake = atStake;
            moment = std::min(event.time + secondsIntoMarch, (event.time + duration()) / 2);
        }
    }
    return static_cast<double>(indexAt(moment)) * frameTime();
}

} // namespace soundcheck
