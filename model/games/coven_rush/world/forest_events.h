#pragma once

#include "model/api/description.h"
#include "model/games/coven_rush/rules/rules.h"
#include "model/games/coven_rush/world/forest.h"

#include <span>

// What happens in a run of any of the models, and the data that the workbench makes of it.
namespace soundcheck {

enum class ForestEventKind {
    Wave,       ///< An area wakes.
    Fall,       ///< A soundsystem falls.
    March,      ///< Its besiegers march on, to a quiet soundsystem,
    Merge,      ///< or to one that has a siege already.
    Player,     ///< She beats a siege, parks an animal, finds a relic.
    Legend,     ///< A legend changes mood or is worn down.
    Befriended, ///< This and the next four concern one creature.
    PartyLoss,
    Encounter, ///< It sets on her.
    Hit,
    Knockout,
    Siege,    ///< A species first strikes a soundsystem.
    NoReturn, ///< The point of no return.
    Branch,   ///< A knob changes.
    End,
    Start, ///< These three are withBookkeeping()'s.
    WaveEnd,
    Turning,
};

/// What a run has cost so far.
struct Toll {
    double damage = 0; ///< To soundsystems.
    double quietSeconds = 0;

    bool operator==(const Toll&) const = default;
};

constexpr int noSpecies = -1;

struct ForestEvent {
    double time = 0; ///< Seconds: the first frame that shows it.
    ForestEventKind kind = ForestEventKind::Wave;
    int area = -1;     ///< Where it happened; for a march, where it leads. -1 for nowhere.
    int fromArea = -1; ///< Where a march began.
    int wave = 0;
    int count = 0;     ///< The creatures concerned,
    double value = 0;  ///< and their F.
    double joined = 0; ///< For a merge, the F of the siege that they join.
    std::string text;
    int species = noSpecies; ///< Of the creature concerned. For a fall, the one most to blame.
    std::optional<Level> level;
    int beatenBy = noSpecies;
    bool isMinor = false; ///< Too small or too common for the timeline.
    Toll toll;            ///< For a wave and for the end.

    bool operator==(const ForestEvent&) const = default;
};

/// What a run started from.
struct RunOrigin {
    const Rules& rules;
    const Forest& forest;
    Seed seed = 0;
};

const std::vector<EventKind>& forestEventKinds();
const EventKind& kindOf(ForestEventKind kind);
/// The kinds that every model has, and these.
std::vector<EventType> forestEventTypes(std::initializer_list<ForestEventKind> own);
/// What to follow from wave to wave. `partySeries` is the model's for her strength.
std::vector<WaveMeasure> forestPacing(std::string_view partySeries, bool hasKnockouts);

/// The fall after which as many soundsystems never stood again as had at best, and that number.
std::optional<std::pair<ForestEvent, int>> fallFromTheHeight(std::span<const ForestEvent> events);

/// Adds what the seed starts with, each wave's toll as it ends, and where a lost run turned.
std::vector<ForestEvent> withBookkeeping(std::vector<ForestEvent> events,
                                         const std::optional<RunOrigin>& origin);
/// An entry for each event.
EventLog logOf(std::span<const ForestEvent> events, const std::optional<RunOrigin>& origin);
/// Both of those, for a run's detail.
std::shared_ptr<const EventLog> runLog(std::vector<ForestEvent> events,
                                       const std::optional<RunOrigin>& origin);

} // namespace soundcheck
