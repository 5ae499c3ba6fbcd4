#include "views/clip/clip.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "views/map/map_picture.h"
#include "views/theme/theme.h"

#include <QPainter>
#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr double usualPlayingSeconds = 10;

double speedOf(const ClipPlan& plan)
{
    return plan.speed.value_or(std::max(1.0, plan.seconds / usualPlayingSeconds));
}

/// " · full-rules model · the skilled bot". It names a player only if that one plays on every map.
std::string whoPlays(const std::vector<ShownRun>& runs)
{
    const Model* model = runs.front().look.game->findModel(runs.front().run.spec.model);
    if (model == nullptr) {
        return {};
    }
    const ModelDescription& about = model->describe();
    for (const Player& player : about.players) {
        const auto isHers = [&](const ShownRun& shown) {
            const RunSpec& spec = shown.run.spec;
            return spec.model == about.id && !spec.start &&
                   about.effectiveKnobs(overlaid(spec.knobs, player.knobs)) ==
                       about.effectiveKnobs(spec.knobs);
        };
        if (!player.play.empty() && std::ranges::all_of(runs, isHers)) {
            return fmt::format(" · {} · {}", about.name, player.play);
        }
    }
    return " · " + about.name;
}

} // namespace

int ClipPlan::frameCount() const
{
    const double frames = std::ceil(seconds / speedOf(*this) * framesPerSecond - 1e-9);
    if (frames > limits::clipFrames) {
        throw InputError(fmt::format("The clip would play for {} seconds, and the limit is {}. "
                                     "Take fewer seconds, or a higher speed.",
                                     roundedNumber(frames / framesPerSecond),
                                     limits::clipFrames / framesPerSecond));
    }
    return std::max(2, static_cast<int>(frames));
}

std::vector<MapPicture> clipFrames(const std::vector<ShownRun>& runs, const ClipPlan& plan,
                                   const std::stop_token& stop)
{
    double end = 0;
    for (const ShownRun& run : runs) {
        end = std::max(end, run.replay->duration());
    }
    ClipPlan fitted = plan;
    fitted.speed = speedOf(plan);
    fitted.seconds = std::min(plan.seconds, end);
    const double start = std::clamp(plan.moment - fitted.seconds / 2, 0.0, end - fitted.seconds);
    const std::string pace =
        *fitted.speed == 1 ? "" : fmt::format(" · {:.3g} × real speed", *fitted.speed);

    const std::string players = whoPlays(runs);
    std::vector<MapPicture> frames(fitted.frameCount());
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        const double time = start + fitted.seconds * static_cast<double>(index) /
                                        static_cast<double>(frames.size());
        frames[index].caption = fmt::format("{} · seed {}{}{}", clockTime(time),
                                            runs.front().run.spec.seed, pace, players);
        for (const ShownRun& run : runs) {
            frames[index].panels.push_back(
                {run.run.name, run.run.colour, run.replay->frameAt(time), run.look});
        }
    }
    return frames;
}

ClipPainter::ClipPainter(std::vector<MapPicture> frames, const ClipPlan& plan, const Theme& theme)
    : m_frames(std::move(frames)),
      m_width(plan.width),
      m_framing(heldStill(m_frames[m_frames.size() / 2], plan.framing)),
      m_theme(theme),
      m_gif(std::array{imageOf(0), imageOf(m_frames.size() / 2), imageOf(m_frames.size() - 1)},
            100 / ClipPlan::framesPerSecond)
{
}

bool ClipPainter::drawNext()
{
    if (m_drawn == m_frames.size()) {
        return false;
    }
    m_gif.add(imageOf(m_drawn++));
    return true;
}

QImage ClipPainter::imageOf(std::size_t frame) const
{
    constexpr int margin = 6;
    constexpr int clockHeight = 22;
    constexpr int barHeight = 3;
    const MapPicture& picture = m_frames[frame];
    const QRect maps(margin, margin, m_width - 2 * margin,
                     mapsHeight(picture, m_width - 2 * margin));
    QImage image(m_width, maps.bottom() + clockHeight + barHeight, QImage::Format_RGB32);
    image.fill(m_theme.card);

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMaps(painter, maps, picture, m_theme, m_framing);
    QFont font = painter.font();
    font.setPixelSize(13);
    painter.setFont(font);
    painter.setPen(m_theme.text);
    painter.drawText(QRect(margin, maps.bottom() - 3, maps.width(), clockHeight), Qt::AlignVCenter,
                     QString::fromStdString(picture.caption));
    painter.fillRect(0, image.height() - barHeight,
                     static_cast<int>(m_width * (frame + 1) / m_frames.size()), barHeight,
                     m_theme.accent);
    return image;
}

} // namespace soundcheck
