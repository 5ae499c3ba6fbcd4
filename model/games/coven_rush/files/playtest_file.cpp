#include "model/games/coven_rush/files/playtest_file.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/text/json_place.h"
#include "model/games/coven_rush/files/file_kinds.h"

#include <QDateTime>
#include <QFile>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

namespace soundcheck {
namespace {

constexpr std::string_view gzipMark = "\x1f\x8b";
constexpr std::string_view envelopeFormat = "witch-json/v1";
constexpr double longestRun = limits::runMinutes * 60.0;
constexpr double largestValue = 1e9;
constexpr double largestSeed = 0x1p53;
/// These two bound a log's memory, since each takes many times the size of its text.
constexpr std::size_t mostRuns = 100'000;
constexpr std::size_t mostChanges = 1'000'000;
constexpr std::array laterRunKeys{"key", "machine", "changed", "journal", "inputRecording"};

[[noreturn]] void refuseSize(std::size_t limit)
{
    throw InputError(fmt::format("unpacked, the log is past the limit of {} MiB. Check that it is "
                                 "the file you meant.",
                                 limit / limits::mebibyte));
}

std::string gunzipped(std::string_view packed, std::size_t limit)
{
    constexpr int gzipOrZlib = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    if (inflateInit2(&stream, gzipOrZlib) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    std::string text;
    std::array<char, 65536> buffer;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError(fmt::format("the gzipped data {}. Save or copy the log again.",
                                         status == Z_BUF_ERROR ? "ends too soon" : "is damaged"));
        }
        if (stream.total_out > limit) {
            refuseSize(limit);
        }
        text.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    return text;
}

int countOf(const JsonPlace& node)
{
    return static_cast<int>(node.wholeNumber(0, largestValue));
}

double fightingValueIn(const JsonPlace& node)
{
    return node.numberWithin(0, largestValue);
}

PlaytestRun::Sample readSample(const JsonPlace& node)
{
    PlaytestRun::Sample sample{.time = std::round(node["t"].numberWithin(0, longestRun)),
                               .wave = countOf(node["wave"]),
                               .standing = countOf(node["standing"]),
                               .party = fightingValueIn(node["leashed"]) +
                                        fightingValueIn(node["parked"])};
    if (const JsonPlace marching = node["marching"]) {
        sample.sieges = fightingValueIn(marching);
    } else {
        for (const JsonPlace& siege : node["sieges"].items()) {
            sample.sieges += fightingValueIn(siege["value"]);
        }
    }
    JsonItems counts = node["counts"].items();
    for (std::size_t level = 0; level < sample.counts.size() && !counts.empty();
         ++level, ++counts) {
        sample.counts.at(level) = countOf(*counts);
    }
    return sample;
}

/// Saving adds a sample, which may fall on the same second as another.
std::vector<PlaytestRun::Sample> readSamples(const JsonPlace& list)
{
    if (!list) {
        list.refuse("the list of a run's samples. Check that this is a playtest log");
    }
    std::vector<PlaytestRun::Sample> samples;
    for (const JsonPlace& node : list.items()) {
        samples.push_back(readSample(node));
    }
    std::ranges::stable_sort(samples, {}, &PlaytestRun::Sample::time);
    const auto repeats = std::ranges::unique(samples, {}, &PlaytestRun::Sample::time);
    samples.erase(repeats.begin(), repeats.end());
    return samples;
}

bool changesDuringPlay(const JsonPlace& changes)
{
    constexpr double firstSample = 10;
    JsonItems rest = changes.items();
    while (!rest.empty() && (*rest)["t"].numberOr(0) <= firstSample) {
        ++rest;
    }
    return !rest.empty();
}

/// As the game writes it, so that times compare as text. One that names no zone is left alone.
std::string inUtc(const std::string& text)
{
    const QString written = QString::fromStdString(text).trimmed();
    const QDateTime time = QDateTime::fromString(written, Qt::ISODateWithMs);
    const bool zoned = time.isValid() && time.timeSpec() != Qt::LocalTime;
    return (zoned ? time.toUTC().toString(Qt::ISODateWithMs) : written).toStdString();
}

PlaytestRun readRun(const JsonPlace& node, bool wrapped)
{
    std::vector<PlaytestRun::Sample> samples = readSamples(node["samples"]);
    const auto isThere = [&](const char* key) { return node[key].isPresent(); };
    PlaytestRun run{.seed = static_cast<Seed>(node["seed"].wholeNumber(-largestSeed, largestSeed)),
                    .build = node["build"].textOr(""),
                    .started = inUtc(node["started"].textOr("")),
                    .interval = fightingValueIn(node["interval"]),
                    .laterForm = wrapped || std::ranges::any_of(laterRunKeys, isThere),
                    .adjusted =
                        changesDuringPlay(node["fight"]) || changesDuringPlay(node["world"]),
                    .bot = node["bot"].textOr(""),
                    .samples = std::move(samples)};
    for (const auto& [path, value] : node["changed"].members()) {
        run.changed[path] = value.anyText();
    }
    return run;
}

std::vector<PlaytestRun> readRuns(const JsonPlace& list, bool wrapped)
{
    std::vector<PlaytestRun> runs;
    std::size_t changes = 0;
    const auto add = [&](const JsonPlace& node) {
        runs.push_back(readRun(node, wrapped));
        runs.back().number = static_cast<int>(runs.size());
        changes += runs.back().changed.size();
        if (runs.size() > mostRuns || changes > mostChanges) {
            throw InputError(fmt::format("the log is past the limit of {} or {}. Split it.",
                                         counted(mostRuns, "run"),
                                         counted(mostChanges, "changed value")));
        }
    };
    if (list.is(JsonPlace::Kind::Object)) {
        add(list); // A run that was cut out of its log by hand is a log of one.
    } else {
        for (const JsonPlace& node : list.items()) {
            add(node);
        }
    }
    if (runs.empty()) {
        throw InputError("the log holds no runs. Save it again after playing.");
    }
    return runs;
}

/// Whether its data is gzipped.
bool checkEnvelope(const JsonPlace& root, std::size_t limit)
{
    if (!equalIgnoringCase(trimmed(root["format"].textOr("")), envelopeFormat)) {
        root["format"].refuse(
            fmt::format("{}, the only envelope that this Soundcheck reads", envelopeFormat));
    }
    if (root["rawBytes"].numberOr(0) > static_cast<double>(limit)) {
        refuseSize(limit);
    }
    return root["encoding"].choice({"json", "gzip"}) == 1;
}

// Each form of a log is let go as soon as the next has been made from it.

std::string unpacked(std::string bytes, std::size_t limit)
{
    return bytes.starts_with(gzipMark) ? gunzipped(std::exchange(bytes, {}), limit)
                                       : std::move(bytes);
}

std::string fromBase64(const std::string& text)
{
    return QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text)))
        .toStdString();
}

std::vector<PlaytestRun> readPackedRuns(std::string base64, std::size_t limit)
{
    try {
        std::string text = gunzipped(fromBase64(std::exchange(base64, {})), limit);
        return readRuns(JsonPlace(readJsonDocument(std::move(text), JsonDocument::Author::Program)),
                        true);
    } catch (const InputError& error) {
        throw error.at("inside \"data\"");
    }
}

std::vector<PlaytestRun> readLog(std::string bytes, std::size_t limit)
{
    std::string base64;
    {
        const JsonDocument document =
            readJsonDocument(unpacked(std::move(bytes), limit), JsonDocument::Author::Program);
        const JsonPlace root(document);
        if (!root.is(JsonPlace::Kind::Object) || !root["data"].isPresent()) {
            return readRuns(root, false);
        }
        if (!checkEnvelope(root, limit)) {
            return readRuns(root["data"], true);
        }
        base64 = root["data"].anyText();
    }
    return readPackedRuns(std::move(base64), limit);
}

} // namespace

std::vector<PlaytestRun> parsePlaytestLog(std::string_view bytes, std::size_t limit)
{
    return readLog(std::string(bytes), limit);
}

std::vector<PlaytestRun> loadPlaytestLogs(const std::vector<std::string>& paths)
{
    std::vector<PlaytestRun> runs;
    for (const std::string& path : paths) {
        std::string bytes = readFile(path, limits::logBytes);
        try {
            for (PlaytestRun& run : readLog(std::move(bytes), limits::logBytes)) {
                run.file = path;
                runs.push_back(std::move(run));
            }
        } catch (const InputError& error) {
            refuseOtherKind(path, FileKind::Log, covenRushFiles());
            throw error.at(path);
        }
    }
    return withoutRepeats(std::move(runs));
}

} // namespace soundcheck
