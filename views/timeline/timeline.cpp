#include "views/timeline/timeline.h"

#include "model/base/text.h"
#include "model/lab/watching/divergence.h"
#include "views/map/key_strip.h"
#include "views/timeline/activity_lane.h"
#include "views/timeline/commands.h"
#include "views/timeline/frame_fetcher.h"
#include "views/timeline/icons.h"
#include "views/timeline/playback_clock.h"
#include "views/timeline/run_picker.h"
#include "views/timeline/scrubber.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include <set>

namespace soundcheck {
namespace {

QString speedText(int speed)
{
    return QString::fromStdString(roundedNumber(speed)) + "×";
}

QAction* withButton(QLayout* row, TimelineIcon icon, QAction* command)
{
    command->setIcon(timelineIcon(icon));
    QToolButton* button = buttonFor(command, row->parentWidget());
    button->setFixedSize(25, 28);
    row->addWidget(button);
    return command;
}

int waveAt(const Replay& replay, double seconds)
{
    const std::vector<Event>& events = replay.events();
    const auto later = std::ranges::upper_bound(events, seconds, {}, &Event::time);
    return later == events.begin() ? 0 : (later - 1)->wave;
}

/// Runs that are still going may have reached different waves.
QString waveText(const std::vector<ShownRun>& runs, double seconds)
{
    std::set<int> waves;
    for (const ShownRun& shown : runs) {
        if (seconds <= shown.replay->duration()) {
            waves.insert(waveAt(*shown.replay, seconds));
        }
    }
    const auto hasWaves = [](const ShownRun& shown) {
        return std::ranges::any_of(shown.replay->events(), [](const Event& event) {
            return event.kind.role == EventRole::Round;
        });
    };
    if (std::ranges::none_of(runs, hasWaves)) {
        return {};
    }
    if (waves.size() > 1) {
        return QString("wave %1–%2").arg(*waves.begin()).arg(*waves.rbegin());
    }
    return waves.empty() || waves.contains(0) ? "no wave yet"
                                              : QString("wave %1").arg(*waves.begin());
}

} // namespace

Timeline::Timeline(PlaybackClock* clock, QWidget* parent)
    : QFrame(parent),
      m_clock(clock),
      m_time(new QLabel(this)),
      m_wave(new QLabel(this)),
      m_pursuits(new KeyStrip(this))
{
    setObjectName("timeline");
    setProperty("card", true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    m_pursuits->setObjectName("activityKey");
    m_pursuits->setAccessibleName("Legend of her activities");

    auto* row = new QHBoxLayout;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 3, 8, 3);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_pursuits);
    row->setSpacing(0);
    addTransport(row);
    addSpeeds(row);
    row->addSpacing(6);
    row->addLayout(newReadout());
    row->addSpacing(6);
    m_scrubber = new Scrubber(clock, this);
    row->addWidget(m_scrubber, 1);
    row->addSpacing(4);
    addTools(row);
    m_menuActions = m_transport + QList{m_difference, newSeparator(this)} +
                    m_picker->menuActions() + QList{newSeparator(this), m_branch, m_bookmark};

    connect(clock, &PlaybackClock::timeChanged, this, &Timeline::showTime);
    leaveKeysToFocusedControls(this);
    setRuns({});
}

void Timeline::addTransport(QLayout* row)
{
    using Icon = TimelineIcon;
    const auto add = [&](Icon icon, const CommandName& name, const std::function<void()>& act) {
        m_transport << withButton(row, icon, addCommand(this, name, act));
    };
    add(Icon::Start, {"goToStart", "Go to the start", Qt::Key_BraceLeft},
        [this] { m_clock->setTime(0); });
    add(Icon::PreviousEvent, {"previousEvent", "Previous event", Qt::Key_BracketLeft},
        [this] { goToEvent(-1); });
    add(Icon::PreviousFrame, {"previousFrame", "One frame back", Qt::Key_Comma},
        [this] { m_clock->step(-1); });
    add(Icon::Play, {"play", "Play or pause", Qt::Key_Space},
        [this] { m_clock->setPlaying(!m_clock->isPlaying()); });
    m_play = m_transport.last();
    connect(m_clock, &PlaybackClock::playingChanged, this, [this](bool playing) {
        m_play->setIcon(timelineIcon(playing ? Icon::Pause : Icon::Play));
    });
    add(Icon::NextFrame, {"nextFrame", "One frame forward", Qt::Key_Period},
        [this] { m_clock->step(1); });
    add(Icon::NextEvent, {"nextEvent", "Next event", Qt::Key_BracketRight},
        [this] { goToEvent(1); });
    add(Icon::End, {"goToEnd", "Go to the end", Qt::Key_BraceRight},
        [this] { m_clock->setTime(m_clock->duration()); });
}

void Timeline::addSpeeds(QLayout* row)
{
    QToolButton* button = newMenuButton("speedPicker", "Speed of playback", this);
    button->setFixedWidth(58);
    button->setText(speedText(m_clock->speed()));
    for (const int speed : PlaybackClock::speeds) {
        button->menu()->addAction(speedText(speed), this,
                                  [this, speed] { m_clock->setSpeed(speed); });
    }
    connect(m_clock, &PlaybackClock::speedChanged, button,
            [button](int speed) { button->setText(speedText(speed)); });
    row->addWidget(button);
    m_transport << addCommand(this, {"slower", "Slower", Qt::Key_Less},
                              [this] { m_clock->shiftSpeed(-1); })
                << addCommand(this, {"faster", "Faster", Qt::Key_Greater},
                              [this] { m_clock->shiftSpeed(1); });
}

QLayout* Timeline::newReadout()
{
    m_time->setObjectName("timeReadout");
    m_time->setAccessibleName("Minutes and seconds into the run");
    m_time->setProperty("tone", "heading");
    m_time->setIndent(4);
    m_wave->setObjectName("waveReadout");
    m_wave->setProperty("tone", "muted");
    // Fixed sizes, or every tick of the clock would lay the window out afresh.
    m_time->setFixedSize(82, 20);
    m_wave->setFixedSize(84, 20);

    auto* top = new QHBoxLayout;
    top->addWidget(m_time);
    top->addWidget(m_wave);
    top->addStretch();
    auto* readout = new QVBoxLayout;
    readout->setSpacing(1);
    readout->addLayout(top);
    m_picker = new RunPicker(this);
    readout->addWidget(m_picker);
    return readout;
}

void Timeline::addTools(QLayout* row)
{
    const auto askWhilePaused = [this](void (Timeline::*request)(double)) {
        return [this, request] {
            m_clock->setPlaying(false);
            emit(this->*request)(m_clock->time());
        };
    };
    m_difference =
        withButton(row, TimelineIcon::Difference,
                   addCommand(this, {"firstDifference", "Go to the first difference", Qt::Key_D},
                              [this] { goToDifference(); }));
    m_branch = withButton(row, TimelineIcon::Branch,
                          addCommand(this, {"branch", "Branch from here…", Qt::CTRL | Qt::Key_B},
                                     askWhilePaused(&Timeline::branchRequested)));
    m_bookmark =
        withButton(row, TimelineIcon::Bookmark,
                   addCommand(this, {"bookmark", "Bookmark this moment…", Qt::CTRL | Qt::Key_M},
                              askWhilePaused(&Timeline::bookmarkRequested)));
    m_lastButton = row->itemAt(row->count() - 1)->widget();
}

void Timeline::setRuns(std::vector<ShownRun> runs)
{
    m_runs = std::move(runs);
    m_events = eventsOf(m_runs);
    m_scrubber->setRuns(m_runs);
    std::vector<KeyEntry> pursuits = pursuitKey(m_scrubber->timesheets());
    // One colour all along needs no key.
    m_pursuits->setVisible(pursuits.size() > 1);
    m_pursuits->setKey(std::move(pursuits), {});
    showTime();
    showBookmarks();
    enableCommands();
}

void Timeline::setBookmarks(std::vector<Bookmark> bookmarks)
{
    m_bookmarks = std::move(bookmarks);
    showBookmarks();
}

void Timeline::setPlayers(const std::vector<std::string>& players, const std::string& watched)
{
    m_picker->setPlayers(players, watched);
    showBookmarks();
}

void Timeline::setCanBranch(bool canBranch)
{
    m_canBranch = canBranch;
    m_branch->setVisible(canBranch);
    enableCommands();
}

void Timeline::enableCommands()
{
    for (QAction* command : m_transport + QList{m_bookmark}) {
        command->setEnabled(!m_runs.empty());
    }
    m_difference->setEnabled(m_runs.size() > 1);
    m_branch->setEnabled(m_canBranch && !m_runs.empty());
}

void Timeline::showTime()
{
    const bool fine = !m_runs.empty() && isFinelyStepped(*m_runs.front().replay);
    const bool isStaged = !m_runs.empty() && m_runs.front().run.spec.start;
    m_time->setText(QString::fromStdString(clockTime(m_clock->time(), fine ? 2 : 1)));
    m_wave->setText(isStaged ? QString() : waveText(m_runs, m_clock->time()));
}

void Timeline::showBookmarks()
{
    std::vector<Bookmark> shown = m_bookmarks;
    std::erase_if(shown, [this](const Bookmark& bookmark) {
        return m_runs.empty() || bookmark.runs.empty() || bookmark.player != m_picker->player() ||
               bookmark.runs.front().spec.seed != m_runs.front().run.spec.seed;
    });
    m_scrubber->setBookmarks(std::move(shown));
}

void Timeline::goToEvent(int direction)
{
    m_clock->setPlaying(false);
    const double beyond = m_clock->time() + direction * m_clock->frameTime() / 2;
    const auto later = std::ranges::upper_bound(m_events, beyond, {}, &RunEvent::time);
    if (direction > 0 ? later == m_events.end() : later == m_events.begin()) {
        m_clock->setTime(direction > 0 ? m_clock->duration() : 0);
        return;
    }
    const double time = (direction > 0 ? later : later - 1)->time();
    const RunEvent first = *std::ranges::lower_bound(m_events, time, {}, &RunEvent::time);
    emit remarked(eventLine(m_runs[first.run].run.name, *first.event));
    m_clock->setTime(time);
}

void Timeline::goToDifference()
{
    std::vector<const Replay*> replays;
    replays.reserve(m_runs.size());
    for (const ShownRun& shown : m_runs) {
        replays.push_back(shown.replay.get());
    }
    const std::optional<Divergence> difference = firstDivergence(replays);
    if (!difference) {
        emit remarked("On this seed the same things happen in every run.");
        return;
    }
    m_clock->setPlaying(false);
    m_clock->setTime(difference->event.time);
    emit remarked("The runs first differ at " +
                  eventLine(m_runs[difference->run].run.name, difference->event));
}

} // namespace soundcheck
