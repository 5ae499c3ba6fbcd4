#include "app/session/game_workspace.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace soundcheck {
namespace {

/// Moves the first rule's slider a fifth of its range, so that there is a verdict to read.
Preset firstCandidate(const Preset& current, const Registry& registry)
{
    constexpr double shareOfRange = 0.2;
    constexpr int digits = 12; // Enough for any step, and too few for a rounding error.
    Preset candidate = copyOf(current, "Candidate");
    const auto knob = std::ranges::find_if(registry.knobs(), [](const Knob& row) {
        return row.control == Control::Slider && row.role == Role::GameRule;
    });
    if (knob != registry.knobs().end()) {
        const double from = std::get<double>(knob->defaultValue);
        const double move =
            std::ceil((knob->max - knob->min) * shareOfRange / knob->step) * knob->step;
        const double to = from + move <= knob->max ? from + move : from - move;
        if (to >= knob->min) {
            candidate.knobs[knob->id] = checkedValue(*knob, fmt::format("{:.{}g}", to, digits));
            candidate.name = fmt::format("{} {}", knob->label, to > from ? "raised" : "lowered");
        }
    }
    return candidate;
}

class Carrier {
public:
    explicit Carrier(const ExternalGame& game) : m_game(game), m_model(game.describe()) {}

    std::vector<std::string> dropped() const { return {m_dropped.begin(), m_dropped.end()}; }

    void carry(KnobValues& values)
    {
        KnobValues kept;
        for (const auto& [id, value] : values) {
            try {
                kept.merge(m_model.registry->checked({{id, value}}));
            } catch (const InputError&) {
                m_dropped.insert(id);
            }
        }
        values = std::move(kept);
    }

    void carry(Preset& preset)
    {
        carry(preset.knobs);
        carry(preset.inherited);
        carry(preset.imported);
        preset.game = m_game.manifestPath();
    }

    void carry(Scenario& scenario)
    {
        scenario.model = m_model.id;
        scenario.external = m_game.manifestPath();
        carry(scenario.overrides);
        std::erase_if(scenario.players, [this](const std::string& id) {
            return std::ranges::count(m_model.players, id, &Player::id) == 0;
        });
    }

    void carry(Setup& setup)
    {
        carry(setup.scenario);
        for (Preset& preset : setup.presets) {
            carry(preset);
        }
        for (Bookmark& bookmark : setup.bookmarks) {
            for (WatchedRun& run : bookmark.runs) {
                run.spec.model = m_model.id;
                carry(run.spec.knobs);
            }
        }
    }

    void carry(std::vector<UndoStep>& steps)
    {
        for (UndoStep& step : steps) {
            Setup setup = *step.setup;
            carry(setup);
            step.setup = std::make_shared<const Setup>(std::move(setup));
        }
    }

private:
    const ExternalGame& m_game;
    const ModelDescription& m_model;
    std::set<std::string> m_dropped;
};

} // namespace

Workspace openingWorkspace(const ExternalGame& game)
{
    const ModelDescription& model = game.describe();
    Setup setup{.scenario = {.model = model.id,
                             .seeds = {model.defaultSeeds},
                             .external = game.manifestPath()}};
    if (model.players.size() > 1) {
        setup.scenario.players = {model.players.front().id, model.showcasePlayer};
    }
    const Preset current{.name = "current", .game = game.manifestPath()};
    addPreset(setup, current);
    addPreset(setup, firstCandidate(current, *model.registry));
    return {.setup = setup, .selected = 1};
}

std::vector<std::string> carryOver(Workspace& workspace, const ExternalGame& game)
{
    Carrier carrier(game);
    carrier.carry(workspace.setup);
    if (workspace.recovery) {
        Carrier(game).carry(workspace.recovery->undo);
        Carrier(game).carry(workspace.recovery->redo);
    }
    for (HistoryEntry& entry : workspace.history) {
        carrier.carry(entry.preset);
        carrier.carry(entry.scenario);
    }
    return carrier.dropped();
}

} // namespace soundcheck
