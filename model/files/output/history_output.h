#pragma once

#include "model/files/text/json_writer.h"
#include "model/lab/surveys/rule_history.h"

namespace soundcheck {

/// What `history` prints with `--format json`. Scripts rely on this shape: add, never rename.
Json historyJson(const HistoryCurve& curve, int metric);

} // namespace soundcheck
