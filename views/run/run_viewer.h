#pragma once

#include "model/api/game.h"
#include "model/lab/running/batch.h"
#include "model/lab/watching/framing.h"
#include "model/lab/watching/seed_picks.h"
#include "views/map/fall_layer.h"
#include "views/timeline/frame_fetcher.h"
#include "views/timeline/shown_run.h"

#include <QWidget>

class QLabel;

namespace soundcheck {

class KeyStrip;
class MapStage;
class MapView;
class PlaybackClock;
class SharedCamera;
class Timeline;

/// One to four maps above the timeline, on one clock and under one camera. It runs no model: it
/// asks for other runs by signal, and its setters ask for nothing.
class RunViewer : public QWidget {
    Q_OBJECT

public:
    static constexpr int mostMaps = 4;

    explicit RunViewer(QWidget* parent = nullptr);

    /// Where slow seeks are done. Without it they hold up the window.
    void setBackground(Background background);
    /// Keeps the time and the camera, and the selection if the seed is the same.
    void setRuns(std::vector<ShownRun> runs);
    const std::vector<ShownRun>& runs() const { return m_runs; }
    /// One for each run. It only repaints.
    void setLooks(const std::vector<Look>& looks);
    /// Each run's batch, for the layer that shows falls over all seeds. Null where there is none.
    void setFalls(std::vector<BatchPtr> batches);
    /// Dims the maps while newer runs are on their way.
    void setStale(bool stale);
    bool isStale() const { return m_stale; }
    /// What is shown in place of maps while there are no runs.
    void setPlaceholder(const QString& text);

    void setTime(double seconds);
    double time() const;
    /// Times real speed.
    void setSpeed(int speed);
    int speed() const;
    void setPlaying(bool playing);
    Timeline* timeline() const { return m_timeline; }

    /// Keeps the player or a thing in the middle of each map, from close by if there are bodies.
    void follow(const Subject& subject);
    /// Hands the camera back to the action as a whole.
    void fit();
    /// Where the maps look. It is empty while they fit the action.
    Framing framing() const;
    void setFraming(const Framing& framing);
    /// A button of the owner's, beside the camera's.
    void addTool(QAction* command);

    /// The ids that the player picker offers, and the one that is being watched.
    void setPlayers(const std::vector<std::string>& players, const std::string& watched);
    /// The seed being watched, and the seeds through which "previous" and "next" step.
    void setSeed(Seed seed, const SeedPlan& plan = {});
    /// The timeline marks those that were made on the seed being watched.
    void setBookmarks(const std::vector<Bookmark>& bookmarks);
    /// That of the runs. Only what it can do is offered, in its game's words.
    void setModel(const ModelDescription& model);

    /// Highlights a subject on one run's map, or nothing.
    void select(int run, std::optional<Subject> subject);

    /// The maps and their key, as they are on screen.
    QPixmap picture();
    /// Every command with its key, separators included, for a menu.
    QList<QAction*> menuActions() const;

signals:
    /// However the clock was moved, setTime() included.
    void timeChanged(double seconds);
    /// The maps now show this moment. After a far seek that is a little later than timeChanged().
    void momentShown(double seconds);
    void seedRequested(soundcheck::Seed seed);
    void seedPickRequested(soundcheck::SeedPick pick);
    void playerRequested(const std::string& player);
    void subjectSelected(int run, std::optional<soundcheck::Subject> subject);
    /// Both pause the clock first.
    void branchRequested(double seconds);
    void bookmarkRequested(double seconds);
    /// A sentence for the status bar, such as what first differs between the runs.
    void remarked(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addMapCommands();
    void connectTimeline();
    void setMapCount(std::size_t count);
    void showMoment();
    void showFrames(double seconds, std::vector<Frame> fetched);
    void showCamera();
    void toggleFollowing();
    void releaseCamera();
    std::optional<Subject> subjectToFollow() const;
    void showFalls();
    void showKey();
    void aimCamera();
    std::vector<const Frame*> frames() const;

    std::vector<ShownRun> m_runs;
    std::vector<BatchPtr> m_batches;
    std::vector<FallLayer> m_falls; ///< One for each run while that layer is on.
    bool m_stale = false;
    std::vector<MapView*> m_maps;
    PlaybackClock* m_clock;
    SharedCamera* m_camera;
    MapStage* m_stage;
    KeyStrip* m_key;
    QWidget* m_tools;
    QLabel* m_modelName;
    Timeline* m_timeline;
    FrameFetcher m_fetcher;
    GameWords m_words;
    std::optional<StartingState>
        m_start; ///< The starting state that the camera was last fitted to.
    /// A move of the camera that was asked for before its runs' first frames had come.
    std::function<void()> m_waitingMove;
    bool m_awaitsFrames = false;
    QAction* m_fit = nullptr;
    QAction* m_follow = nullptr;
    QAction* m_showFalls = nullptr;
    QList<QAction*> m_mapActions;
};

} // namespace soundcheck
