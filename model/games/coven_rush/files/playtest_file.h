#pragma once

#include "model/base/limits.h"
#include "model/games/coven_rush/playtest/playtest_run.h"

namespace soundcheck {

/// The runs of a log, in any of its forms: the plain list, the later envelope, or either gzipped.
/// `limit` is on the unpacked bytes. An InputError names the line and column, or the key.
std::vector<PlaytestRun> parsePlaytestLog(std::string_view bytes,
                                          std::size_t limit = limits::logBytes);
/// The runs of several files, each once. An InputError names the file.
std::vector<PlaytestRun> loadPlaytestLogs(const std::vector<std::string>& paths);

} // namespace soundcheck
