#pragma once

#include <QHash>
#include <QImage>
#include <span>

struct GifFileType;

namespace soundcheck {

/// Makes an animated GIF that loops. Each frame holds only what changed since the last.
class GifWriter {
public:
    /// Every frame has the size of the samples, and takes its colours from among theirs.
    GifWriter(std::span<const QImage> samples, int centisecondsPerFrame);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    void add(const QImage& frame);
    /// The file. Nothing may be added afterwards.
    std::string finish();

private:
    uchar nearestColour(QRgb colour);

    std::string m_bytes;
    GifFileType* m_file;
    int m_delay;
    std::vector<QRgb> m_palette;
    QHash<QRgb, uchar> m_nearest;
    std::vector<uchar> m_shown; ///< The last frame, as places in the palette.
};

} // namespace soundcheck
