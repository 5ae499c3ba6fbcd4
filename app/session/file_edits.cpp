#include "app/session/file_edits.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"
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

} // namespace

void addImported(Setup& setup, const Preset& preset, bool asBaseline)
{
    addPreset(setup, preset);
    if (asBaseline) {
        setup.baseline = static_cast<int>(setup.presets.size()) - 1;
        addPreset(setup, copyOf(preset, setup.presets.back().name + " copy"));
    }
}

void pasteColumns(Setup& setup, const std::vector<SheetColumn>& columns, int firstPreset,
                  const Registry& registry)
{
    // Editing a bundled preset renames it, so the columns are matched with the setup as it was.
    const Setup before = setup;
    const Preset base = copyOf(before.presets[before.baseline], {});
    for (const SheetColumn& column : columns) {
        if (const std::optional<int> index = presetFor(before, column, firstPreset)) {
            setKnobs(setup, *index, presetFrom(column, registry, before.presets[*index]).knobs);
        } else {
            addPreset(setup, presetFrom(column, registry, base));
        }
    }
}

} // namespace soundcheck
