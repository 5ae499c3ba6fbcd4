#include "model/lab/watching/account.h"

#include "model/base/text.h"
#include "model/lab/watching/guest_map.h"

#include <fmt/format.h>

#include <functional>

namespace soundcheck {
namespace {

constexpr std::size_t mergesTold = 3;

std::vector<Event> eventsOfKind(const Replay& replay, EventKind kind)
{
    std::vector<Event> found;
    std::ranges::copy_if(replay.events(), std::back_inserter(found),
                         [kind](const Event& event) { return event.kind == kind; });
    return found;
}

double mergedValue(const Event& merge)
{
    return merge.value + merge.joined;
}

/// "home" or "the wolf area 2E 1N".
std::string placeName(const Terrain& terrain, int area)
{
    if (area < 0 || area >= std::ssize(terrain.areas)) {
        return "elsewhere";
    }
    const std::string& name = terrain.areas[area].name;
    return area == terrain.home ? name : "the " + name;
}

std::string whenText(const Event& event)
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
    explicit Teller(const Replay& replay)
        : m_replay(replay),
          m_terrain(replay.frame(0).terrain),
          m_falls(eventsOfKind(replay, EventKind::Fall)),
          m_merges(eventsOfKind(replay, EventKind::Merge))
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
        if (m_replay.spec().arena) {
            const Event& end = m_replay.events().back();
            return fmt::format("{}, after {} s.", end.text, fixedNumber(end.time, 1));
        }
        const Event last{.time = m_replay.duration(),
                         .wave = m_replay.events().empty() ? 0 : m_replay.events().back().wave};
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
        for (const Event& branch : eventsOfKind(m_replay, EventKind::Branch)) {
            add(branch, fmt::format("At {} the run branched: {}", clockTime(branch.time),
                                    branch.text + (branch.text.ends_with('.') ? "" : ".")));
        }
    }

    void tellFalls()
    {
        for (const Event& fall : m_falls) {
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
        std::vector<Event> told = m_merges;
        std::ranges::stable_sort(told, std::greater(), [](const Event& merge) {
            return std::min(merge.value, merge.joined);
        });
        told.resize(std::min(told.size(), mergesTold));
        for (const Event& merge : told) {
            add(merge, fmt::format("At {} the besiegers of {} (F {}) marched to join the siege of "
                                   "{}, making F {}.",
                                   clockTime(merge.time), place(merge.fromArea),
                                   roundedNumber(std::round(merge.value)), place(merge.area),
                                   roundedNumber(std::round(mergedValue(merge)))));
        }
    }

    void tellNoReturn()
    {
        for (const Event& point : eventsOfKind(m_replay, EventKind::NoReturn)) {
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

    void add(const Event& event, std::string text)
    {
        m_sentences.push_back({event.time, std::move(text)});
    }

    const Replay& m_replay;
    std::shared_ptr<const Terrain> m_terrain;
    std::vector<Event> m_falls;
    std::vector<Event> m_merges;
    std::vector<Sentence> m_sentences;
};

/// An external game tells its own story: how it ended, and the last things that went wrong.
std::vector<std::string> guestAccount(const Replay& replay)
{
    constexpr std::size_t lossesTold = 4;
    std::vector<Event> told = eventsOfKind(replay, EventKind::Fall);
    told.erase(told.begin(), told.end() - std::min(told.size(), lossesTold));
    told.insert(told.begin(), replay.events().back());
    std::vector<std::string> lines;
    lines.reserve(told.size());
    for (const Event& event : told) {
        lines.push_back(fmt::format("{} (at {}).", event.text, clockTime(event.time)));
    }
    return lines;
}

} // namespace

std::vector<std::string> accountOf(const Replay& replay)
{
    return isGuestMap(replay.frame(0)) ? guestAccount(replay) : Teller(replay).account();
}

double thickOfRun(const Replay& replay)
{
    // Long enough for marchers to have left the ruin, and too short for them to have arrived.
    constexpr double secondsIntoMarch = 45;
    constexpr double shareOfQuietRun = 0.6;

    double moment = replay.duration() * shareOfQuietRun;
    double mostAtStake = 0;
    int standing = 1;
    for (const Event& event : replay.events()) {
        standing += event.kind == EventKind::Wave && event.area >= 0 ? 1 : 0;
        standing -= event.kind == EventKind::Fall ? 1 : 0;
        const bool marching = event.kind == EventKind::March || event.kind == EventKind::Merge;
        const double atStake = marching ? mergedValue(event) * standing * standing : 0;
        if (atStake > mostAtStake) {
            mostAtStake = atStake;
            moment = std::min(event.time + secondsIntoMarch, (event.time + replay.duration()) / 2);
        }
    }
    return static_cast<double>(replay.indexAt(moment)) * replay.frameTime();
}

} // namespace soundcheck
