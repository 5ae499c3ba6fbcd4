#include "model/knobs/preset_warnings.h"

#include "model/base/text.h"

namespace soundcheck {

std::vector<std::string> importWarnings(std::span<const Preset> presets)
{
    std::vector<std::string> warnings;
    std::map<std::string, std::vector<std::string>> holders;
    for (const Preset& preset : presets) {
        for (const std::string& warning : preset.warnings) {
            std::vector<std::string>& names = holders[warning];
            if (names.empty()) {
                warnings.push_back(warning);
            }
            names.push_back(preset.name);
        }
    }
    for (std::string& warning : warnings) {
        if (const std::vector<std::string>& names = holders[warning];
            names.size() < presets.size()) {
            warning.insert(0, listInWords(names) + ": ");
        }
    }
    return warnings;
}

} // namespace soundcheck
