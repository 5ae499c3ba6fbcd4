#pragma once

#include "model/files/text/json_writer.h"
#include "model/games/coven_rush/files/game_import.h"
#include "model/report/document/report.h"

// What an import took, what it left, and what it did not find.
namespace soundcheck {

enum class WarningsShown { Yes, No };

Report importReport(const Import& imported, const Registry& registry, WarningsShown warnings);
Json importJson(const Import& imported, const Registry& registry);

} // namespace soundcheck
