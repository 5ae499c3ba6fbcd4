#include "app/session/file_edits.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <algorithm>

namespace soundcheck {
namespace {

std::optional<int> presetFor(const Setup& setup, const SheetColumn& column, int firstPreset)
{
    if (column.name.empty()) {
        if (firstPreset + column.offset >= std::ssize(setup.presets)) {
            throw InputError("The cells reach past the last preset. Paste further left, or copy "
                             "the presets' names with them.");
        }
        return firstPreset + column.offset;
    }
    auto found = std::ranges::find(setup.presets, column.name, &Preset::name);
    if (found == setup.presets.end()) {
        found = std::ranges::find_if(setup.presets, [&](const Preset& preset) {
            return equalIgnoringCase(preset.name, column.name);
        });
    }
    return found == setup.presets.end() ? std::nullopt
                                        : std::optional<int>(found - setup.presets.begin());
}

/// A sheet's baseline is often a preset that the window has already.
bool holds(const Setup& setup, const Preset& preset)
{
    return std::ranges::any_of(setup.presets, [&](const Preset& held) {
        return held.name == preset.name && held.knobs == preset.knobs;
    });
}

/// A lone preset is better off with the example's baseline to be compared with.
bool givesWay(const Setup& setup, const std::vector<Preset>& sheet)
{
    return sheet.size() > 1 && setup.presets == openingWorkspace(*setup.game).setup.presets;
}

} // namespace

void addImported(Setup& setup, const Preset& preset, bool asBaseline)
{
    addPreset(setup, preset);
    if (asBaseline) {
        setup.baseline = static_cast<int>(setup.presets.size()) - 1;
        addPreset(setup, copyOf(preset, setup.presets.back().name + " copy", *setup.game));
    }
}

bool hasRoomFor(const Setup& setup, const std::vector<Preset>& sheet)
{
    const auto isNew = [&](const Preset& preset) { return !holds(setup, preset); };
    return givesWay(setup, sheet) ||
           std::ssize(setup.presets) + std::ranges::count_if(sheet, isNew) <=
               limits::presetsInWindow;
}

std::vector<std::string> addSheet(Setup& setup, const std::vector<Preset>& sheet, bool replace)
{
    if (replace || givesWay(setup, sheet)) {
        setup.presets.clear();
        setup.baseline = 0;
    }
    std::vector<std::string> leftOut;
    for (const Preset& preset : sheet) {
        if (holds(setup, preset)) {
            continue;
        }
        if (setup.presets.size() < limits::presetsInWindow) {
            addPreset(setup, preset);
        } else {
            leftOut.push_back(preset.name);
        }
    }
    return leftOut;
}

void pasteColumns(Setup& setup, const std::vector<SheetColumn>& columns, int firstPreset)
{
    // Editing a bundled preset renames it, so the columns are matched with the setup as it was.
    const Setup before = setup;
    const Preset base = copyOf(before.presets[before.baseline], {}, *setup.game);
    for (const SheetColumn& column : columns) {
        if (const std::optional<int> index = presetFor(before, column, firstPreset)) {
            setKnobs(setup, *index, presetFrom(column, *setup.game, before.presets[*index]).knobs);
        } else {
            addPreset(setup, presetFrom(column, *setup.game, base));
        }
    }
}

} // namespace soundcheck
