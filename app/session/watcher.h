#pragma once

#include "app/session/results.h"
#include "model/lab/questions/selection.h"
#include "model/lab/watching/bot_game.h"
#include "model/lab/watching/seed_picks.h"
#include "views/timeline/shown_run.h"

#include <variant>

namespace soundcheck {

/// Whether two runs would be the same on the same seed.
bool sameRules(const ModelDescription& model, const RunSpec& a, const RunSpec& b);

/// Chooses the runs for the maps, and opens them in the background. They follow the presets, unless
/// a branch, a bookmark or the bot game is being shown.
class Watcher : public QObject {
    Q_OBJECT

public:
    Watcher(Document& document, Results& results, JobBoard& board, QObject* parent = nullptr);

    const std::vector<ShownRun>& runs() const { return m_runs; }
    bool isOpening() const { return m_job.isRunning(); }
    /// Whether other runs are called for than these: they are opening, or that was stopped.
    bool isStale() const { return m_stale; }
    std::optional<Seed> seed() const { return m_seed; }
    const std::string& player() const { return seats().empty() ? m_player : seats()[0].player; }
    /// That player's place in a comparison, or the last place if it has none.
    int playerIndex(const Comparison& comparison) const;
    /// Those that may be watched instead.
    std::vector<std::string> players() const;
    /// Says what is shown in place of the presets' own runs. Empty while they are shown.
    QString caption() const;
    /// The run that a branch would start from.
    const ShownRun* runToBranch() const;

    void watchSeed(Seed seed);
    void watchPlayer(const std::string& player);
    void watchPick(SeedPick pick);
    /// While it is of the document's comparison, seeds are picked among its runs. May be null.
    void setSelection(std::shared_ptr<const Selection> selection);
    /// Those that the next and the previous seed are taken from.
    SeedPlan seedsToPick() const;
    /// A run of the comparison, by its indices there.
    void watchRun(int player, int preset, int run);
    void setMostMaps(int count);
    int mostMaps() const { return m_mostMaps; }

    /// Shows runToBranch() beside the future in which these changes are made.
    void branch(const std::vector<KnobChange>& changes);
    void showBookmark(const Bookmark& bookmark);
    /// Shows one run in place of the presets' own, under a caption.
    /// With no `time`, the clock goes to the thick of it.
    void showRun(const WatchedRun& run, const std::string& player, std::string caption,
                 std::optional<double> time = {});
    /// The same for a short run, which plays from its start.
    void playFight(const WatchedRun& run, std::string caption);
    /// The bot game, on the full rules whatever the document's model. It follows edits of the
    /// presets. With no seats, the showcase bot plays the selected preset.
    void playBots(std::vector<BotSeat> seats = {});
    /// Empty unless the bot game is being shown.
    const std::vector<BotSeat>& seats() const;
    void backToPresets();
    /// The presets' own runs, at the viewpoint's seed and moment if it has them.
    void resume(const Viewpoint& viewpoint);
    Bookmark bookmarkAt(double time, std::string note) const;

signals:
    void runsChanged();
    /// There are now no runs at all.
    void cleared();
    void looksChanged();
    void openingChanged();
    void seedsToPickChanged();
    void timeWanted(double seconds);
    void framingWanted(const soundcheck::Framing& framing);
    /// The runs of a bot game are ready to play from their start.
    void botsReady();
    /// So is the run of playFight().
    void fightReady();
    void failed(const QString& message);
    /// A branch cannot be played.
    void refused(const QString& reason);

private:
    /// The maps follow the presets.
    struct PresetsMode {};

    /// One run beside the future in which knobs were changed.
    struct BranchMode {
        std::vector<WatchedRun> runs;
        std::string caption;
        std::string warning;
        std::optional<Setup> setup; ///< The document's when it was put on the maps.
    };

    /// Runs that no edit moves: a bookmark's, or one that an experiment shows.
    struct FixedMode {
        std::vector<WatchedRun> runs;
        std::string caption;
        Viewpoint before; ///< To go back to, if it has a seed.
    };

    struct BotMode {
        std::vector<BotSeat> seats;
        bool startsAfresh = true;
    };

    using Mode = std::variant<PresetsMode, BranchMode, FixedMode, BotMode>;

    /// A branch that an edit took off the maps. Undo brings it back.
    struct BranchLeft {
        BranchMode branch;
        std::string player;
    };

    /// Where the clock and the camera go once the runs are open.
    struct Cue {
        bool thickOfRun = true;
        bool playsFight = false;
        std::optional<double> time;
        std::optional<Framing> framing;
    };

    std::span<const int> runsToPick() const;
    void followResults();
    void followEdit();
    void followNames(const Setup& before);
    void showBranch(BranchMode branch);
    void setMode(Mode mode);
    void refresh();
    void openBotGame(BotMode& bots);
    std::vector<WatchedRun> presetRuns();
    void open(const std::vector<WatchedRun>& runs);
    void show(std::vector<ShownRun> runs);
    void updateLooks();

    Document& m_document;
    Results& m_results;
    Job m_job;
    const Game* m_game = nullptr; ///< That of the runs.
    std::optional<Seed> m_seed;
    std::string m_player;
    std::vector<std::string> m_players;
    int m_mostMaps = 4;
    Mode m_mode;
    std::vector<BranchLeft> m_branchesLeft;
    Cue m_cue;
    std::shared_ptr<const Selection> m_selection;
    std::vector<ShownRun> m_runs;
    bool m_stale = false;
};

} // namespace soundcheck
