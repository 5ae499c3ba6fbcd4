#pragma once

#include "model/files/batch/part_file.h"
#include "model/files/batch/resume_file.h"

namespace soundcheck {

/// The files of one batch command. Any of them may be absent.
struct BatchFiles {
    std::string resume;
    std::string part; ///< To write, with the share of the runs that the settings name.
    /// To merge. Runs that no shard could foresee are played on the spot.
    std::shared_ptr<const PartSet> parts;
    /// A part or a resume file. Nothing is played: the command is only checked against it.
    std::string sameAs;
    /// For a shard: a resume file of the rounds that are done, which it passes over.
    std::string after;
    /// A shard ends after the one round that it shares, because later ones depend on all of its
    /// results. A merge adds its parts to the resume file, and ends at a round that is still to
    /// play.
    bool oneRound = false;
    /// The parts are of an external game that has not been started, so no such run can be played.
    bool gameIsOutOfReach = false;
};

/// Unwinds the command of a shard that has played all that it can. It is no std::exception, so that
/// nothing on the way takes it for an error.
struct ShareFinished {};

/// Unwinds a merge that has come to such a round.
struct RoundWanted {
    std::int64_t runs = 0;
};

/// Keeps a command's runs in a resume file or a part, or finds them in the parts being merged.
/// The files are opened at the first round, by when the command has read all its inputs.
class BatchStore final : public RunStore {
public:
    using Warn = std::function<void(const std::string&)>;

    /// `settings` must outlive it. Its inputs may be added to until the first round.
    BatchStore(BatchSettings& settings, BatchFiles files, Warn warn);

    /// Whether at least one round has ended, and no other is under way.
    bool isBetweenRounds() const { return m_rounds > 0 && !m_inRound; }
    /// Puts the part in its place.
    void finishPart();

    void beginRound(std::span<const RoundBatch> round, bool continues) override;
    Share shareOf(const RoundBatch& batch) override;
    void recall(const std::string& key, const std::function<void(RunRecord)>& take) override;
    void willPlay(std::int64_t runs) override;
    void keep(const std::string& key, const RunRecord& record) override;
    void flush() override;
    void endRound(std::span<const RoundBatch> round) override;

private:
    void openFiles();
    void checkParts();
    void checkSameAs();
    void warnOfUncheckedGame(const std::string& path);
    [[noreturn]] void refuseParts() const;

    BatchSettings& m_settings;
    BatchFiles m_files;
    Warn m_warn;
    std::optional<ResumeFile> m_resume;
    std::optional<EarlierRuns> m_earlier;
    std::optional<PartWriter> m_part;
    int m_rounds = 0;
    bool m_inRound = false;
    bool m_isPassedOver = false; ///< The present round is among the earlier runs.
    bool m_hasShared = false;
    bool m_hasPlayedBeyondParts = false;
    /// Runs are dealt to the shards in turn, through one batch and on into the next.
    std::int64_t m_dealt = 0;
    std::map<std::string, Share> m_shares; ///< By key.
};

} // namespace soundcheck
