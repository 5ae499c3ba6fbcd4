#include "model/games/coven_rush/files/file_kinds.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/paths.h"
#include "model/games/coven_rush/files/game_file.h"
#include "model/games/coven_rush/knobs/assembly.h"

#include <algorithm>

namespace soundcheck {
namespace {

bool holdsLog(std::string_view text)
{
    const auto keys = keysOfJson(text);
    return (keys.contains("started") && keys.contains("interval") && keys.contains("seed")) ||
           (keys.contains("data") && text.find("\"witch-json/") != std::string_view::npos);
}

FileKind kindOfGameFile(const std::string& path, std::string_view text)
{
    const bool hasOwnName =
        std::ranges::count(configFiles, lowerCase(infoOf(path).fileName().toStdString())) > 0;
    // Against no knobs only its form is checked, so that a bad value does not hide what it is.
    bool hasTheForm = false;
    try {
        parseGameFile(path, text, GameLayout(Registry({})), Notes::Skipped);
        hasTheForm = true;
        const GameFile file =
            parseGameFile(path, text, GameLayout(*covenRushKnobs()), Notes::Skipped);
        if (file.kind == GameFileKind::Overlay) {
            return FileKind::Overlay;
        }
        return hasOwnName || !file.values.empty() ? FileKind::GameFile : FileKind::Unknown;
    } catch (const InputError&) {
        return hasOwnName || hasTheForm ? FileKind::GameFile : FileKind::Unknown;
    }
}

FileKind kindOfCovenRushFile(const std::string& path, std::string_view text)
{
    if (holdsLog(text)) {
        return FileKind::Log;
    }
    return trimmed(text).starts_with('[') ? FileKind::Unknown : kindOfGameFile(path, text);
}

} // namespace

DataFiles covenRushFiles()
{
    return {kindOfCovenRushFile, covenRushKnobs()};
}

} // namespace soundcheck
