#pragma once

#include "model/lab/batch.h"
#include "model/lab/seed_picks.h"
#include "views/map/fall_layer.h"
#include "views/run/shown_run.h"

#include <QWidget>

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

    /// Keeps the time and the camera, and the selection if the seed is the same.
    void setRuns(std::vector<ShownRun> runs);
    const std::vector<ShownRun>& runs() const { return m_runs; }
    /// One for each run. It only repaints.
    void setLooks(const std::vector<Look>& looks);
    /// Each run's batch, for the layer that shows falls over all seeds. Null where there is none.
    void setFalls(std::vector<BatchPtr> batches);
    /// Dims the maps while newer runs are on their way.
    void setStale(bool stale);
    /// What is shown in place of maps while there are no runs.
    void setPlaceholder(const QString& text);

    void setTime(double seconds);
    double time() const;

    /// The ids that the player picker offers, and the one that is being watched.
    void setPlayers(const std::vector<std::string>& players, const std::string& watched);
    /// The seed being watched, and the seeds through which "previous" and "next" step.
    void setSeed(Seed seed, const SeedPlan& plan = {});
    /// The timeline marks those that were made on the seed being watched.
    void setBookmarks(const std::vector<Bookmark>& bookmarks);
    void setCanBranch(bool canBranch);

    /// Highlights a subject on one run's map, or nothing.
    void select(int run, std::optional<Subject> subject);

    /// Every command with its key, separators included, for a menu.
    QList<QAction*> menuActions() const;

signals:
    /// However the clock was moved, setTime() included.
    void timeChanged(double seconds);
    void seedRequested(soundcheck::Seed seed);
    void seedPickRequested(soundcheck::SeedPick pick);
    void playerRequested(const std::string& player);
    void subjectSelected(int run, std::optional<soundcheck::Subject> subject);
    /// Both pause the clock first.
    void branchRequested(double seconds);
    void bookmarkRequested(double seconds);
    /// A sentence for the status bar, such as what first differs between the runs.
    void remarked(const QString& text);

private:
    void addMapCommands();
    void connectTimeline();
    void setMapCount(std::size_t count);
    void showMoment();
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
    Timeline* m_timeline;
    QAction* m_showFalls = nullptr;
    QList<QAction*> m_mapActions;
};

} // namespace soundcheck
