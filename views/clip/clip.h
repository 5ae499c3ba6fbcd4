#pragma once

#include "model/report/document/report.h"
#include "views/clip/gif_writer.h"
#include "views/timeline/shown_run.h"

#include <stop_token>

namespace soundcheck {

struct Theme;

/// A stretch of runs side by side.
struct ClipPlan {
    static constexpr int framesPerSecond = 10;
    static constexpr int narrowest = 320;
    static constexpr int widest = 2000;

    double moment = 0;   ///< In the middle, unless the runs start or end too near it.
    double seconds = 10; ///< The game's.
    /// Times real speed. By default that, or as fast as plays it all in ten seconds.
    std::optional<double> speed;
    int width = 800;
    Framing framing;

    /// Throws an InputError if they would be too many.
    int frameCount() const;
};

/// What each frame of the clip shows, with its time as the caption. Safe on any thread. Throws
/// InputError and Cancelled.
std::vector<MapPicture> clipFrames(const std::vector<ShownRun>& runs, const ClipPlan& plan,
                                   const std::stop_token& stop = {});

/// Draws those frames into a GIF, one at a time so that a window does not stall. GUI thread only.
class ClipPainter {
public:
    ClipPainter(std::vector<MapPicture> frames, const ClipPlan& plan, const Theme& theme);

    /// False if none was left.
    bool drawNext();
    std::string finish() { return m_gif.finish(); }

private:
    QImage imageOf(std::size_t frame) const;

    std::vector<MapPicture> m_frames;
    int m_width;
    Framing m_framing;
    const Theme& m_theme;
    GifWriter m_gif;
    std::size_t m_drawn = 0;
};

} // namespace soundcheck
