#include "model/files/batch/batch_store.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace soundcheck {
namespace {

std::string digestOfRound(std::span<const RoundBatch> round)
{
    std::string text;
    for (const RoundBatch& each : round) {
        text += fmt::format("{} {} {}\n", each.batch->size(), each.batch->metricCount, each.key);
    }
    return digestOf(text);
}

} // namespace

BatchStore::BatchStore(BatchSettings& settings, BatchFiles files, Warn warn)
    : m_settings(settings),
      m_files(std::move(files)),
      m_warn(std::move(warn))
{
}

void BatchStore::beginRound(std::span<const RoundBatch> round, bool continues)
{
    if (m_part && m_hasShared && m_files.oneRound && !continues) {
        throw ShareFinished();
    }
    m_inRound = true;
    if (m_rounds++ == 0) {
        m_settings.firstRound = digestOfRound(round);
        openFiles();
    }
    m_isPassedOver = m_earlier && std::ranges::all_of(round, [this](const RoundBatch& batch) {
                         return m_earlier->holdsAllOf(batch);
                     });
    m_hasShared = m_hasShared || !m_isPassedOver;
}

void BatchStore::openFiles()
{
    if (!m_files.sameAs.empty()) {
        checkSameAs();
        throw ShareFinished();
    }
    if (m_files.parts) {
        checkParts();
    }
    if (!m_files.resume.empty()) {
        m_resume.emplace(m_files.resume, m_settings);
        if (m_resume->wasDamaged()) {
            m_warn(m_files.resume + " is damaged part-way. The runs before the damage are kept, "
                                    "and the others are played again.");
        }
        if (m_resume->isUnchecked()) {
            warnOfUncheckedGame(m_files.resume);
        }
    }
    if (!m_files.after.empty()) {
        m_earlier.emplace(m_files.after, m_settings);
    }
    if (!m_files.part.empty()) {
        m_part.emplace(m_files.part, m_settings);
    }
}

void BatchStore::checkParts()
{
    const PartSet& parts = *m_files.parts;
    if (const auto difference = differenceInGame(parts.settings(), m_settings)) {
        throw InputError(fmt::format("{}: these parts are not from the game that --external names: "
                                     "{}. Put the game back as it was, or run the shards again.",
                                     parts.firstPath(), *difference));
    }
    if (parts.settings().firstRound != m_settings.firstRound) {
        refuseParts();
    }
    if (lacksFingerprint(parts.settings())) {
        warnOfUncheckedGame(parts.firstPath());
    }
}

void BatchStore::checkSameAs()
{
    const std::string& path = m_files.sameAs;
    QFile file(QString::fromStdString(path));
    if (!(runFileKindOf(path) || mayBeResumeFile(path)) || !file.open(QIODevice::ReadOnly)) {
        refuseOtherKind(path, FileKind::Part);
        throw InputError(path + ": this is no part or resume file. Check its name.");
    }
    const RunFileScan scan = scanRunFile(file);
    if (scan.index.empty() && runFileKindOf(path) != RunFileKind::Part) {
        return; // A resume file with no runs is started afresh.
    }
    if (!scan.settings) {
        throw InputError(path + ": the part is damaged. Delete it, and run its shard again.");
    }
    m_settings.shard = scan.settings->shard;
    if (const auto difference = differenceBetween(*scan.settings, m_settings)) {
        throw InputError(
            fmt::format("{}: its runs are from other settings: {}.", path, *difference));
    }
    if (lacksFingerprint(*scan.settings)) {
        warnOfUncheckedGame(path);
    }
}

void BatchStore::warnOfUncheckedGame(const std::string& path)
{
    m_warn(path + " is from a Soundcheck that did not note the game's files. If they have changed "
                  "since, start afresh.");
}

void BatchStore::refuseParts() const
{
    throw InputError(fmt::format("{}: these parts are from another revision of the model, or of "
                                 "the command, than this build has. Merge them with Soundcheck {}, "
                                 "which made them.",
                                 m_files.parts->firstPath(), m_files.parts->settings().version));
}

Share BatchStore::shareOf(const RoundBatch& batch)
{
    if (!m_part || m_isPassedOver) {
        return {};
    }
    const auto [number, count] = m_settings.shard;
    const int first = static_cast<int>((number - 1 + count - m_dealt % count) % count);
    const auto [entry, isNew] = m_shares.try_emplace(batch.key, Share{first, count});
    if (isNew) {
        m_dealt += batch.batch->size();
    }
    return entry->second;
}

void BatchStore::recall(const std::string& key, const std::function<void(RunRecord)>& take)
{
    std::set<int> resumed;
    const bool copiesParts = m_files.parts && m_files.oneRound;
    if (m_earlier) {
        m_earlier->recall(key, take);
    }
    if (m_resume) {
        m_resume->recall(key, [&](RunRecord record) {
            if (copiesParts) {
                resumed.insert(record.run);
            }
            take(std::move(record));
        });
    }
    if (m_files.parts) {
        m_files.parts->recall(key, [&](RunRecord record) {
            if (copiesParts && !resumed.contains(record.run)) {
                m_resume->keep(key, record);
            }
            take(std::move(record));
        });
    }
}

void BatchStore::willPlay(std::int64_t runs)
{
    if (runs == 0 || !m_files.parts) {
        return;
    }
    if (m_rounds == 1) {
        refuseParts();
    }
    if (m_files.oneRound && m_files.parts->hasRuns()) {
        flush();
        throw RoundWanted{runs};
    }
    if (m_files.gameIsOutOfReach) {
        throw InputError(fmt::format(
            "The next {} depend on the parts' results, so they are played while merging. Name the "
            "game's manifest with --external.",
            counted(runs, "run")));
    }
    if (!std::exchange(m_hasPlayedBeyondParts, true)) {
        m_warn("The remaining runs depend on the parts' results, so they are played here.");
    }
}

void BatchStore::keep(const std::string& key, const RunRecord& record)
{
    // Whatever kills a batch may make its last runs fail, so those are tried again.
    if (m_resume && !record.failure) {
        m_resume->keep(key, record);
    }
}

void BatchStore::flush()
{
    if (m_resume) {
        m_resume->flush();
    }
}

void BatchStore::endRound(std::span<const RoundBatch> round)
{
    flush();
    if (m_part && !m_isPassedOver) {
        for (const RoundBatch& played : round) {
            m_part->add(played, shareOf(played));
        }
    }
    m_inRound = false;
}

void BatchStore::finishPart()
{
    if (!m_part) {
        throw InputError("--shard: this plays no batch of runs, so there is nothing to share out. "
                         "Drop --shard.");
    }
    m_part->finish();
}

} // namespace soundcheck
