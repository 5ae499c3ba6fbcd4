#pragma once

#include "model/files/batch/batch_settings.h"
#include "model/lab/running/run_archive.h"
#include "model/lab/running/run_store.h"

#include <QByteArray>

// Settings and runs as bytes that are the same on every machine. Numbers keep every bit.
namespace soundcheck {

QByteArray encodeSettings(const BatchSettings& settings);
/// Nothing if the bytes are not settings.
std::optional<BatchSettings> decodeSettings(const QByteArray& bytes);

/// Any number of these may follow one another.
QByteArray encodeRun(const RunRecord& record);
/// False if it meets bytes that are not a run.
bool decodeRuns(const QByteArray& bytes, const std::function<void(RunRecord)>& take);

/// These hold its events too.
QByteArray encodeArchived(const ArchivedRun& run);
std::optional<ArchivedRun> decodeArchived(const QByteArray& bytes);

} // namespace soundcheck
