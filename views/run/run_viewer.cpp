#include "views/run/run_viewer.h"

#include "model/base/text.h"
#include "views/map/key_strip.h"
#include "views/map/map_view.h"
#include "views/map/shared_camera.h"
#include "views/parts/small_parts.h"
#include "views/run/map_stage.h"
#include "views/timeline/commands.h"
#include "views/timeline/playback_clock.h"
#include "views/timeline/run_picker.h"
#include "views/timeline/timeline.h"

#include <QAction>
#include <QBoxLayout>
#include <QToolButton>

#include <QLabel>
#include <algorithm>
#include <utility>

namespace soundcheck {
namespace {

constexpr double zoomStep = 1.4;
/// Any faster, and a fight is over before it is seen.
constexpr int fastestCloseSpeed = 8;
/// The fall layer's cells, in area widths.
constexpr double fallCellWidth = 0.5;

bool onSameSeed(const std::vector<ShownRun>& a, const std::vector<ShownRun>& b)
{
    return !a.empty() && !b.empty() && a.front().run.spec.seed == b.front().run.spec.seed &&
           a.front().run.spec.model == b.front().run.spec.model;
}

QWidget* newToolRow(QWidget* parent)
{
    auto* tools = new QWidget(parent);
    tools->setObjectName("mapTools");
    tools->hide();
    auto* row = new QHBoxLayout(tools);
    row->setContentsMargins({});
    row->setSpacing(1);
    return tools;
}

} // namespace

RunViewer::RunViewer(QWidget* parent)
    : QWidget(parent),
      m_clock(new PlaybackClock(this)),
      m_camera(new SharedCamera(this)),
      m_stage(new MapStage(this)),
      m_key(new KeyStrip(this)),
      m_tools(newToolRow(this)),
      m_modelName(new QLabel(this)),
      m_timeline(new Timeline(m_clock, this)),
      m_fetcher([this](double seconds, std::vector<Frame> fetched) {
          showFrames(seconds, std::move(fetched));
      })
{
    setObjectName("runViewer");
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_key, 1);
    m_modelName->setObjectName("mapModel");
    m_modelName->setTextFormat(Qt::PlainText);
    m_modelName->setFont(smallFont());
    m_modelName->setToolTip(plainToolTip(tr("The model that played the runs on the maps.")));
    setTone(m_modelName, "muted");
    foot->addWidget(m_modelName);
    foot->addWidget(m_tools);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(m_stage, 1);
    layout->addLayout(foot);
    layout->addWidget(m_timeline);

    addMapCommands();
    connectTimeline();
}

void RunViewer::resizeEvent(QResizeEvent* /*event*/)
{
    showKey();
}

void RunViewer::addMapCommands()
{
    QAction* zoomOut = addCommand(this, {"zoomOut", "Zoom out", Qt::Key_Minus},
                                  [this] { m_camera->zoom(1 / zoomStep); });
    QAction* zoomIn =
        addCommand(this, {"zoomIn", "Zoom in", Qt::Key_Plus}, [this] { m_camera->zoom(zoomStep); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
    m_fit =
        addCommand(this, {"fitMaps", "Fit and follow the action", Qt::Key_F}, [this] { fit(); });
    m_follow = addCommand(this, {"follow", "Follow", Qt::Key_C}, [this] { toggleFollowing(); });
    m_showFalls = addCommand(this, {"showFalls", "Show falls over all seeds", Qt::Key_A}, [this] {
        if (m_showFalls->isChecked() && m_camera->tracked()) {
            fit();
        }
        showFalls();
        showMoment();
    });
    zoomOut->setIconText("−");
    zoomIn->setIconText("+");
    m_fit->setIconText("Fit");
    m_follow->setIconText("Follow");
    m_showFalls->setIconText("All seeds");
    m_showFalls->setCheckable(true);
    m_fit->setCheckable(true);
    m_fit->setChecked(true);
    m_follow->setCheckable(true);
    connect(m_camera, &SharedCamera::changed, this, &RunViewer::showCamera);

    for (QAction* command : {zoomOut, zoomIn, m_fit, m_follow, m_showFalls}) {
        addTool(command);
    }
    m_mapActions = {newSeparator(this), zoomIn, zoomOut, m_fit, m_follow, m_showFalls};
}

void RunViewer::connectTimeline()
{
    connect(m_clock, &PlaybackClock::timeChanged, this, [this](double seconds) {
        showMoment();
        emit timeChanged(seconds);
    });
    connect(m_timeline, &Timeline::branchRequested, this, &RunViewer::branchRequested);
    connect(m_timeline, &Timeline::bookmarkRequested, this, &RunViewer::bookmarkRequested);
    connect(m_timeline, &Timeline::remarked, this, &RunViewer::remarked);
    const RunPicker* picker = m_timeline->picker();
    connect(picker, &RunPicker::seedRequested, this, &RunViewer::seedRequested);
    connect(picker, &RunPicker::seedPickRequested, this, &RunViewer::seedPickRequested);
    connect(picker, &RunPicker::playerRequested, this, &RunViewer::playerRequested);
}

void RunViewer::setModel(const ModelDescription& model)
{
    m_words = model.game->words;
    m_modelName->setText(QString::fromStdString(capitalised(model.name)));
    m_modelName->setVisible(model.game->models.size() > 1);
    renameCommand(m_follow, tr("Follow the %1 or the selected %2")
                                .arg(QString::fromStdString(m_words.player),
                                     QString::fromStdString(m_words.thing)));
    if (!model.hasFalls && m_showFalls->isChecked()) {
        m_showFalls->trigger();
    }
    m_showFalls->setVisible(model.hasFalls);
    m_timeline->setCanBranch(model.hasBranches);
}

void RunViewer::setBackground(Background background)
{
    m_fetcher.setBackground(std::move(background));
}

void RunViewer::setRuns(std::vector<ShownRun> runs)
{
    runs.resize(std::min<std::size_t>(runs.size(), mostMaps));
    const bool anySelected = std::ranges::any_of(
        m_maps, [](const MapView* map) { return map->selection().has_value(); });
    if (anySelected && (!onSameSeed(runs, m_runs) || runs.size() < m_runs.size())) {
        select(0, std::nullopt);
        emit subjectSelected(0, std::nullopt);
    }
    m_runs = std::move(runs);
    setMapCount(m_runs.size());

    FrameFetcher::Replays replays;
    double duration = 0;
    double frameTime = m_runs.empty() ? 1 : m_runs.front().replay->frameTime();
    for (std::size_t index = 0; index < m_runs.size(); ++index) {
        const ShownRun& shown = m_runs[index];
        m_maps[index]->setName(shown.run.name, shown.run.colour);
        m_maps[index]->setLook(shown.look);
        m_maps[index]->setInspect(
            [map = m_maps[index], replay = shown.replay](const Subject& subject) {
                return replay->inspect(subject, replay->indexAt(map->frame().time));
            });
        replays.push_back(shown.replay);
        duration = std::max(duration, shown.replay->duration());
        frameTime = std::min(frameTime, shown.replay->frameTime());
    }
    m_fetcher.setReplays(std::move(replays));
    m_awaitsFrames = true;
    m_timeline->setRuns(m_runs);
    showFalls();
    const double before = time();
    m_clock->setSpan(duration, frameTime);
    if (time() == before) {
        showMoment();
    }
}

void RunViewer::setMapCount(std::size_t count)
{
    for (; m_maps.size() > count; m_maps.pop_back()) {
        delete m_maps.back();
    }
    while (m_maps.size() < count) {
        const int run = static_cast<int>(m_maps.size());
        auto* map = new MapView(m_camera, m_stage);
        map->setObjectName(QString("map%1").arg(run));
        map->setStale(m_stale);
        connect(map, &MapView::subjectChosen, this, [this, run](std::optional<Subject> subject) {
            select(run, subject);
            emit subjectSelected(run, subject);
        });
        connect(map, &MapView::followRequested, this, &RunViewer::follow);
        // A new widget comes last in the window's tab order, unless it is put after another.
        setTabOrder(m_maps.empty() ? m_timeline->lastButton() : m_maps.back(), map);
        m_maps.push_back(map);
    }
    m_stage->setMaps({m_maps.begin(), m_maps.end()});
    m_tools->setVisible(count > 0);
}

void RunViewer::setLooks(const std::vector<Look>& looks)
{
    for (std::size_t index = 0; index < std::min(looks.size(), m_runs.size()); ++index) {
        m_runs[index].look = looks[index];
        m_maps[index]->setLook(looks[index]);
    }
    showKey();
}

void RunViewer::setFalls(std::vector<BatchPtr> batches)
{
    m_batches = std::move(batches);
    if (m_showFalls->isChecked()) {
        showFalls();
        showMoment();
    }
}

void RunViewer::setStale(bool stale)
{
    m_stale = stale;
    for (MapView* map : m_maps) {
        map->setStale(stale);
    }
}

void RunViewer::setPlaceholder(const QString& text)
{
    m_stage->setPlaceholder(text);
}

void RunViewer::setTime(double seconds)
{
    m_clock->setTime(seconds);
}

double RunViewer::time() const
{
    return m_clock->time();
}

void RunViewer::setSpeed(int speed)
{
    m_clock->setSpeed(speed);
}

int RunViewer::speed() const
{
    return m_clock->speed();
}

void RunViewer::setPlaying(bool playing)
{
    m_clock->setPlaying(playing);
}

void RunViewer::follow(const Subject& subject)
{
    if (m_awaitsFrames || m_maps.empty()) {
        m_waitingMove = [this, subject] { follow(subject); };
        return;
    }
    if (m_showFalls->isChecked()) {
        m_showFalls->trigger();
    }
    const MapView& first = *m_maps.front();
    const bool dives = first.closeness().value_or(1) < 1;
    if (dives && m_clock->speed() > fastestCloseSpeed) {
        m_clock->setSpeed(1);
    }
    releaseCamera();
    m_camera->track(subject, dives ? fightExtent : m_camera->camera().extent);
}

void RunViewer::fit()
{
    m_waitingMove = {};
    releaseCamera();
    m_camera->follow();
}

Framing RunViewer::framing() const
{
    if (m_maps.empty() || (m_camera->isFollowing() && m_falls.empty())) {
        return {};
    }
    const MapView& first = *m_maps.front();
    const Point extent = first.projection().extentShown();
    return {m_camera->tracked(), first.camera().centre, extent.x, extent.z};
}

void RunViewer::setFraming(const Framing& framing)
{
    if (m_awaitsFrames || m_maps.empty()) {
        m_waitingMove = [this, framing] { setFraming(framing); };
    } else if (framing == Framing()) {
        fit();
    } else {
        m_camera->moveTo(cameraFor(framing, m_camera->camera()));
        if (framing.subject) {
            m_camera->track(*framing.subject, m_camera->camera().extent);
        }
    }
}

/// Leaves the camera where the first map has it.
void RunViewer::releaseCamera()
{
    if (m_camera->tracked() && !m_maps.empty()) {
        m_camera->moveTo(m_maps.front()->camera());
    }
}

std::optional<Subject> RunViewer::subjectToFollow() const
{
    for (const MapView* map : m_maps) {
        if (map->selection() && placeOf(map->frame(), *map->selection())) {
            return map->selection();
        }
    }
    const Subject player{Subject::Kind::Player};
    const bool isOnAnyMap = std::ranges::any_of(
        m_maps, [&](const MapView* map) { return placeOf(map->frame(), player).has_value(); });
    return isOnAnyMap ? std::optional(player) : std::nullopt;
}

void RunViewer::toggleFollowing()
{
    const std::optional<Subject> subject = subjectToFollow();
    if (subject && subject != m_camera->tracked()) {
        follow(*subject);
    } else if (m_camera->tracked()) {
        releaseCamera();
    } else {
        emit remarked(tr("There is no %1 on this map. Click a %2, then follow it.")
                          .arg(QString::fromStdString(m_words.player),
                               QString::fromStdString(m_words.thing)));
    }
    showCamera();
}

void RunViewer::showCamera()
{
    m_fit->setChecked(m_camera->isFollowing());
    m_follow->setChecked(m_camera->tracked().has_value());
    showKey();
}

void RunViewer::addTool(QAction* command)
{
    QToolButton* button = buttonFor(command, m_tools);
    m_tools->layout()->addWidget(button);
}

void RunViewer::setPlayers(const std::vector<std::string>& players, const std::string& watched)
{
    m_timeline->setPlayers(players, watched);
}

void RunViewer::setSeed(Seed seed, const SeedPlan& plan)
{
    m_timeline->picker()->setSeed(seed, plan);
}

void RunViewer::setBookmarks(const std::vector<Bookmark>& bookmarks)
{
    m_timeline->setBookmarks(bookmarks);
}

void RunViewer::select(int run, std::optional<Subject> subject)
{
    for (int index = 0; index < std::ssize(m_maps); ++index) {
        m_maps[index]->setSelection(index == run ? subject : std::nullopt);
    }
}

QPixmap RunViewer::picture()
{
    m_tools->hide();
    QPixmap grabbed = grab(m_stage->geometry() | m_key->geometry());
    m_tools->setVisible(!m_maps.empty());
    return grabbed;
}

QList<QAction*> RunViewer::menuActions() const
{
    return m_timeline->menuActions() + m_mapActions;
}

std::vector<const Frame*> RunViewer::frames() const
{
    std::vector<const Frame*> shown;
    shown.reserve(m_maps.size());
    for (const MapView* map : m_maps) {
        shown.push_back(&map->frame());
    }
    return shown;
}

void RunViewer::showMoment()
{
    m_fetcher.fetch(time());
}

void RunViewer::showFrames(double seconds, std::vector<Frame> fetched)
{
    for (std::size_t index = 0; index < fetched.size(); ++index) {
        m_maps[index]->setFrame(std::move(fetched[index]));
    }
    showKey();
    aimCamera();
    if (std::exchange(m_awaitsFrames, false) && !m_maps.empty()) {
        const std::optional<StartingState>& start = m_runs.front().run.spec.start;
        if (const auto move = std::exchange(m_waitingMove, {})) {
            move();
        } else if (start != m_start || (m_camera->tracked() && !subjectToFollow())) {
            fit();
        }
        m_start = start;
    }
    emit momentShown(seconds);
}

void RunViewer::showFalls()
{
    std::vector<FallMap> fallMaps;
    if (m_showFalls->isChecked() && !m_runs.empty()) {
        const double width = fallCellWidth * m_runs.front().replay->frame(0).terrain->areaWidth;
        m_batches.resize(std::max(m_batches.size(), m_runs.size()));
        for (std::size_t run = 0; run < m_runs.size(); ++run) {
            fallMaps.push_back(m_batches[run] ? fallMapOf(*m_batches[run], width) : FallMap{width});
        }
    }
    const FallScale scale = fallScaleOf(fallMaps);
    m_falls.clear();
    for (FallMap& fallMap : fallMaps) {
        m_falls.push_back({std::move(fallMap), scale});
    }
    for (std::size_t run = 0; run < m_maps.size(); ++run) {
        m_maps[run]->setFallLayer(m_falls.empty() ? std::nullopt : std::optional(m_falls[run]));
    }
}

void RunViewer::showKey()
{
    if (m_runs.empty()) {
        m_key->setKey({}, {});
        return;
    }
    const Look& look = m_runs.back().look;
    const MapPainter& painter = m_maps.back()->painter();
    std::vector<KeyEntry> shown =
        m_falls.empty() ? painter.key(frames()) : m_falls.front().key(look);
    std::vector<KeyEntry> spare = painter.closeKey(frames());
    if (m_falls.empty() && m_maps.front()->closeness() > 0.5) {
        std::swap(shown, spare);
    }
    m_key->setKey(std::move(shown), look, std::move(spare));
}

void RunViewer::aimCamera()
{
    std::vector<Point> cells;
    for (const FallLayer& layer : m_falls) {
        std::ranges::transform(layer.map.cells, std::back_inserter(cells), &FallCell::centre);
    }
    if (!cells.empty()) {
        m_camera->setAction(cameraAround(cells, m_falls.front().map.cellWidth));
    } else if (!m_runs.empty() && m_runs.front().run.spec.start) {
        m_camera->driftWith(m_maps.front()->painter().cameraOnAction(frames()));
    } else if (!m_runs.empty()) {
        m_camera->setAction(m_maps.front()->painter().cameraOnAction(frames()));
    }
}

} // namespace soundcheck
