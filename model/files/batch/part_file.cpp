#include "model/files/batch/part_file.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/batch/portable_settings.h"
#include "model/files/batch/run_encoding.h"
#include "model/lab/running/failures.h"

#include <QFile>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr qsizetype blockBytes = limits::mebibyte;
constexpr std::size_t mostMissingNamed = 20;

RunRecord recordOf(const Batch& batch, int run)
{
    if (const RunFailure* failure = failureOf(batch, run)) {
        return {.run = run, .failure = failure->message};
    }
    const auto row = batch.values.begin() + std::int64_t{run} * batch.metricCount;
    const bool hasDetail = run < std::ssize(batch.details);
    RunResult result{batch.capped[run] != 0, std::vector<double>(row, row + batch.metricCount),
                     hasDetail ? batch.details[run] : RunDetail(),
                     batch.endings.empty() ? RunEnding::Unstated : batch.endings[run]};
    for (const double value : result.metrics) {
        if (const auto text = batch.categories.find(value);
            !std::isnan(value) && text != batch.categories.end()) {
            result.categories.push_back(text->second);
        }
    }
    return {run, std::move(result), hasDetail};
}

std::optional<std::string> differenceOfParts(const BatchSettings& these, const BatchSettings& those)
{
    std::optional<std::string> difference = differenceBetween(these, those);
    if (!difference && lacksFingerprint(these) != lacksFingerprint(those)) {
        return "one is from a Soundcheck that did not note the game's files";
    }
    return difference;
}

void openPart(QFile& file)
{
    const std::string path = file.fileName().toStdString();
    if (QFileInfo(file).isDir()) {
        throw InputError(path + ": this is a folder. Name the parts in it.");
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(fmt::format("{}: cannot be read ({}). Check its name, and that its shard "
                                     "has finished.",
                                     path, file.errorString().toStdString()));
    }
}

} // namespace

PartWriter::PartWriter(const std::string& path, const BatchSettings& settings)
    : m_file({path, FileKind::Part}),
      m_writer(
          [this](qint64 /*offset*/, const QByteArray& bytes) {
              m_file.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
          },
          RunFileKind::Part, portableSettings(settings, path))
{
    m_file.flush(); // A full disk should not wait for the runs.
}

void PartWriter::add(const RoundBatch& played, Share share)
{
    const std::string digest = digestOf(played.key);
    QByteArray runs;
    for (int run = share.first; run < played.batch->size(); run += share.stride) {
        if (run >= played.firstNewRun) {
            runs += encodeRun(recordOf(*played.batch, run));
        }
        const bool isLast = run + share.stride >= played.batch->size();
        if (!runs.isEmpty() && (isLast || runs.size() >= blockBytes)) {
            m_writer.addRuns(digest, runs);
            runs.clear();
        }
    }
}

void PartWriter::finish()
{
    m_writer.addEnd();
    m_file.commit();
}

PartSet::PartSet(const std::vector<std::string>& paths)
{
    m_parts.reserve(paths.size());
    for (const std::string& path : paths) {
        m_parts.push_back(readPart(path));
    }
    std::ranges::stable_sort(m_parts, {},
                             [](const Part& part) { return part.settings.shard.number; });
    refuseForeign();
    refuseRepeated();
    refuseMissing();
}

PartSet::Part PartSet::readPart(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    openPart(file);
    if (runFileKindOf(path) != RunFileKind::Part) {
        refuseOtherKind(path, FileKind::Part);
        throw InputError(path + ": this is not a part of a batch, or its start is damaged. Name "
                                "the files that --shard wrote with --out.");
    }
    RunFileScan scan = scanRunFile(file);
    if (scan.ending != RunFileScan::Ending::Closed) {
        const bool cutOff = scan.ending != RunFileScan::Ending::Damaged;
        throw InputError(fmt::format("{}: the part is damaged: {}. Copy it again, or run {} again.",
                                     path, cutOff ? "it is cut off" : "a checksum does not match",
                                     scan.settings
                                         ? fmt::format("--shard {}/{}", scan.settings->shard.number,
                                                       scan.settings->shard.count)
                                         : "its shard"));
    }
    try {
        locateInputs(*scan.settings, path);
    } catch (const InputError& error) {
        throw error.at(path);
    }
    return {path, std::move(*scan.settings), std::move(scan.index), scan.format};
}

/// One of the largest group that belong together, so that the odd one out gets the blame.
const PartSet::Part& PartSet::mostTypicalPart() const
{
    struct Group {
        const Part* first;
        int size;
    };
    std::vector<Group> groups;
    for (const Part& part : m_parts) {
        const auto group = std::ranges::find_if(groups, [&](const Group& each) {
            return !differenceOfParts(part.settings, each.first->settings);
        });
        if (group == groups.end()) {
            groups.push_back({&part, 1});
        } else {
            ++group->size;
        }
    }
    return *std::ranges::max_element(groups, {}, &Group::size)->first;
}

void PartSet::refuseForeign() const
{
    const Part& typical = mostTypicalPart();
    for (const Part& part : m_parts) {
        if (const auto difference = differenceOfParts(part.settings, typical.settings)) {
            throw InputError(
                fmt::format("{}: this part is from another batch than {}: {}. Leave it "
                            "out, or run its shard again as the others were.",
                            part.path, typical.path, *difference));
        }
    }
}

void PartSet::refuseRepeated() const
{
    const auto first = std::ranges::adjacent_find(
        m_parts, {}, [](const Part& part) { return part.settings.shard.number; });
    if (first != m_parts.end()) {
        const auto [number, count] = first->settings.shard;
        throw InputError(fmt::format("{}: part {}/{} is repeated: {} is that part too. Name each "
                                     "part once.",
                                     std::next(first)->path, number, count, first->path));
    }
}

void PartSet::refuseMissing() const
{
    const int count = settings().shard.count;
    std::vector<std::string> absent;
    auto part = m_parts.begin();
    for (int number = 1; number <= count; ++number) {
        if (part != m_parts.end() && part->settings.shard.number == number) {
            ++part;
        } else {
            absent.push_back(fmt::format("{}/{}", number, count));
        }
    }
    if (absent.size() == 1) {
        throw InputError(
            fmt::format("Part {0} is missing from the batch of {1}. Name its file too, "
                        "or run --shard {0} to make it.",
                        absent.front(), firstPath()));
    }
    if (absent.size() > mostMissingNamed) {
        const std::size_t others = absent.size() - mostMissingNamed;
        absent.resize(mostMissingNamed);
        absent.push_back(fmt::format("{} more", others));
    }
    if (!absent.empty()) {
        throw InputError(fmt::format("Parts {} are missing from the batch of {}. Name their files "
                                     "too, or run those shards to make them.",
                                     listInWords(absent), firstPath()));
    }
}

void PartSet::recall(const std::string& key, const std::function<void(RunRecord)>& take) const
{
    const std::string digest = digestOf(key);
    for (const Part& part : m_parts) {
        if (const auto found = part.index.find(digest); found != part.index.end()) {
            // Opened afresh, since there may be more parts than a process can hold open.
            QFile file(QString::fromStdString(part.path));
            openPart(file);
            readRuns(file, found->second, take);
        }
    }
}

} // namespace soundcheck
