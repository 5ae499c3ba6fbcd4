#include "views/clip/gif_writer.h"

#include <gif_lib.h>

namespace soundcheck {
namespace {

constexpr int tableSize = 256;
/// The last place in the table stands for a pixel that stays as it was.
constexpr uchar unchanged = tableSize - 1;

int distanceBetween(QRgb a, QRgb b)
{
    const int red = qRed(a) - qRed(b);
    const int green = qGreen(a) - qGreen(b);
    const int blue = qBlue(a) - qBlue(b);
    return red * red + green * green + blue * blue;
}

/// Each next colour is the one that is worst served so far. Numbers count for little, so that a
/// small creature keeps its colour beside acres of ground.
std::vector<QRgb> paletteFor(std::span<const QImage> samples)
{
    std::map<QRgb, int> counts;
    for (const QImage& image : samples) {
        for (int y = 0; y < image.height(); ++y) {
            for (int x = y % 2; x < image.width(); x += 2) {
                ++counts[image.pixel(x, y)];
            }
        }
    }
    struct Candidate {
        QRgb colour = 0;
        double weight = 0;
        int distance = std::numeric_limits<int>::max();
    };
    std::vector<Candidate> candidates;
    candidates.reserve(counts.size());
    for (const auto& [colour, count] : counts) {
        candidates.push_back({colour, std::sqrt(count)});
    }
    std::vector<QRgb> palette;
    while (palette.size() < std::min<std::size_t>(unchanged, candidates.size())) {
        palette.push_back(std::ranges::max(candidates, {}, [](const Candidate& each) {
                              return each.weight * each.distance;
                          }).colour);
        for (Candidate& each : candidates) {
            each.distance = std::min(each.distance, distanceBetween(each.colour, palette.back()));
        }
    }
    return palette;
}

int appendBytes(GifFileType* file, const GifByteType* bytes, int count)
{
    static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
    return count;
}

/// The file is in memory, so nothing else can go wrong.
void requireMemory(bool succeeded)
{
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

} // namespace

GifWriter::GifWriter(std::span<const QImage> samples, int centisecondsPerFrame)
    : m_file(EGifOpen(&m_bytes, appendBytes, nullptr)),
      m_delay(centisecondsPerFrame),
      m_palette(paletteFor(samples))
{
    requireMemory(m_file != nullptr);
    std::array<GifColorType, tableSize> colours{};
    std::ranges::transform(m_palette, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<uchar>(qRed(colour)), static_cast<uchar>(qGreen(colour)),
                            static_cast<uchar>(qBlue(colour))};
    });
    const ColorMapObject table{tableSize, GifBitSize(tableSize), false, colours.data()};
    const QSize size = samples.front().size();
    m_shown.assign(static_cast<std::size_t>(size.width()) * size.height(), unchanged);
    EGifSetGifVersion(m_file, true);
    requireMemory(EGifPutScreenDesc(m_file, size.width(), size.height(), table.BitsPerPixel, 0,
                                    &table) == GIF_OK);

    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<uchar, 3> endlessly{1, 0, 0};
    EGifPutExtensionLeader(m_file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(m_file, looping.size(), looping.data());
    EGifPutExtensionBlock(m_file, endlessly.size(), endlessly.data());
    EGifPutExtensionTrailer(m_file);
}

GifWriter::~GifWriter()
{
    EGifCloseFile(m_file, nullptr);
}

uchar GifWriter::nearestColour(QRgb colour)
{
    auto known = m_nearest.find(colour);
    if (known == m_nearest.end()) {
        const auto nearest = std::ranges::min_element(
            m_palette, {}, [colour](QRgb each) { return distanceBetween(each, colour); });
        known = m_nearest.insert(colour, static_cast<uchar>(nearest - m_palette.begin()));
    }
    return *known;
}

void GifWriter::add(const QImage& frame)
{
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, m_delay, unchanged};
    std::array<uchar, 4> block{};
    EGifGCBToExtension(&control, block.data());
    EGifPutExtension(m_file, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data());
    requireMemory(EGifPutImageDesc(m_file, 0, 0, frame.width(), frame.height(), false, nullptr) ==
                  GIF_OK);

    std::vector<uchar> line(frame.width());
    auto shown = m_shown.begin();
    for (int y = 0; y < frame.height(); ++y) {
        for (int x = 0; x < frame.width(); ++x) {
            const uchar colour = nearestColour(frame.pixel(x, y));
            line[x] = std::exchange(*shown++, colour) == colour ? unchanged : colour;
        }
        EGifPutLine(m_file, line.data(), frame.width());
    }
}

std::string GifWriter::finish()
{
    EGifCloseFile(std::exchange(m_file, nullptr), nullptr);
    return std::move(m_bytes);
}

} // namespace soundcheck
