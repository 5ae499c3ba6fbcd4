#pragma once

#include "model/api/replay.h"

#include <functional>

namespace soundcheck {

/// Runs work away from the UI thread.
using Background = std::function<void(std::function<void()> work)>;

/// Gets the frames of one moment from several replays. A far seek in a finely stepped run is slow,
/// so it is done in the background: one at a time, and of the moments asked for meanwhile only the
/// last.
class FrameFetcher {
public:
    using Replays = std::vector<std::shared_ptr<const Replay>>;
    using Receiver = std::function<void(double seconds, std::vector<Frame> frames)>;

    /// The receiver is called on the UI thread, with a frame for each replay.
    explicit FrameFetcher(Receiver receiver);

    /// Without one, every frame is fetched at once.
    void setBackground(Background background) { m_background = std::move(background); }
    /// Frames that are still on their way from the old ones are dropped.
    void setReplays(Replays replays);
    void fetch(double seconds);

private:
    bool isQuick(double seconds) const;
    void fetchInBackground(double seconds);
    void arrive(const Replays& source, double seconds, std::vector<Frame> frames);

    Receiver m_receiver;
    Background m_background;
    Replays m_replays;
    std::optional<double> m_fetched; ///< The moment at which the replays were last read.
    double m_wanted = 0;
    bool m_busy = false;
    std::shared_ptr<FrameFetcher*> m_self; ///< By which late work learns whether this still exists.
};

/// Whether its frames come so close together that it is worth watching at real speed.
inline bool isFinelyStepped(const Replay& replay)
{
    return replay.frameTime() < 0.05;
}

} // namespace soundcheck
