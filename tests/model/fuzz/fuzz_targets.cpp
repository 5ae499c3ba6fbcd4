#include "tests/model/fuzz/fuzz_targets.h"

#include "model/base/error.h"
#include "model/files/data/data_file.h"
#include "model/files/presets/preset_sheet.h"
#include "model/files/workspace/workspace_archive.h"
#include "model/files/workspace/workspace_container.h"
#include "model/games/coven_rush/files/game_export.h"
#include "model/games/coven_rush/files/playtest_file.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/playtest/playtest_report.h"
#include "model/games/external/manifest.h"
#include "model/games/external/output/found_results.h"
#include "model/games/external/output/output_answer.h"
#include "model/games/external/protocol.h"
#include "tests/support/coven_rush.h"
#include "tests/support/test_games.h"

#include <QCryptographicHash>
#include <QString>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

namespace soundcheck {
namespace {

void require(bool holds, const char* promise)
{
    if (!holds) {
        throw std::logic_error(promise);
    }
}

GameFile gameFileOf(const char* name, std::string_view bytes)
{
    static const GameLayout layout(*covenRushKnobs());
    return parseGameFile(name, bytes, layout);
}

/// An unchanged export is the same bytes, and a changed one reads back as what was exported.
void exportInto(const char* name, std::string_view bytes)
{
    const std::vector<GameFile> files{gameFileOf(name, bytes)};
    Preset preset{.knobs = knobsOf(heldValues(files))};
    require(planExport(preset, files, {}, covenRush()).files.front().after == bytes,
            "an unchanged export is the same bytes");

    constexpr const char* knob = "party.interval";
    preset.knobs[knob] = 123.0;
    const ExportPlan plan = planExport(preset, files, {}, covenRush());
    if (plan.unplaced.empty()) {
        diffText(plan);
        try {
            const std::vector<GameFile> after{gameFileOf(name, plan.files.front().after)};
            require(knobsOf(heldValues(after)) == preset.knobs, "an export changes only its knob");
        } catch (const InputError&) {
            require(false, "an export can be read back");
        }
    }
}

void readSheetAndPaste(std::string_view bytes)
{
    const Registry& registry = *covenRushKnobs();
    if (bytes.starts_with('\t')) {
        readPastedCells(bytes.substr(1), registry, {&registry.knobs().front()}, ',');
        return;
    }
    for (const SheetColumn& column : readSheet(bytes, registry).columns) {
        require(registry.checked(column.values) == column.values, "a sheet's values are checked");
    }
}

void readLog(std::string_view bytes)
{
    const std::vector<StudiedRun> runs =
        studyRuns(withoutRepeats(parsePlaytestLog(bytes, limits::mebibyte)), *covenRushKnobs());
    playtestTable(runs);
    for (const StudiedRun& studied : runs) {
        const Growth growth = studied.growth.value_or(Growth());
        require(growth.low <= growth.mean && growth.mean <= growth.high,
                "growth is within its interval");
    }
}

/// No mutation would pass the checksum, so it is given the right one.
void readContainer(std::string_view bytes)
{
    const QByteArray sum =
        QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256);
    const std::string contents = unpackWorkspace(std::string(bytes) + sum.toStdString());
    require(unpackWorkspace(packWorkspace(contents)) == contents, "contents pack and unpack alike");
}

/// The answer to `describe`, and on the next line the answer to `frames`.
void readProtocol(std::string_view bytes)
{
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    const GameDescription game =
        readDescription(JsonPlace(parseAnswer(bytes.substr(0, end))), "Fuzz", "Fuzz");
    require(nlohmann::json::accept(requestLine("run", 1, requestBody(game, {}))),
            "a request is JSON");

    const JsonDocument answer = parseAnswer(bytes.substr(end));
    seriesSeenIn(JsonPlace(answer));
    const std::shared_ptr<const Replay> replay = readReplay(JsonPlace(answer), game, {});
    const Frame last = replay->frameAt(replay->duration());
    require(last.shades.size() == last.terrain->areas.size(), "each area has a shade");
    replay->inspect({Subject::Kind::Thing, 1}, 0);
}

/// A changed file reads back with that one value changed.
void changeDataFile(const std::string& name, std::string_view bytes)
{
    const DataFile file = readDataFile(name, std::string(bytes));
    if (file.values.empty()) {
        return;
    }
    require(file.format == DataFormat::Xlsx || bytesWith(file, {}) == bytes,
            "an unchanged file is the same bytes");
    const DataValue& value = file.values[bytes.size() % file.values.size()];
    const bool* toggle = std::get_if<bool>(&value.value);
    const std::vector<DataChange> change{
        {&value, toggle != nullptr ? KnobValue(!*toggle) : KnobValue(4321.0)}};
    const std::string after = bytesWith(file, change);
    if (file.format == DataFormat::Xlsx) {
        return;
    }
    linesChangedBy(file, change);
    // A table's layout is told from its cells, so a new value may rightly change it.
    if (file.format != DataFormat::Csv && file.format != DataFormat::Tsv) {
        const std::vector<DataValue> values = readDataFile(name, after).values;
        const auto same = std::ranges::find(values, value.begin, &DataValue::begin);
        require(values.size() == file.values.size() && same != values.end() &&
                    same->value == change.front().value,
                "a changed value reads back");
    }
}

/// As every format in turn. It is refused if none reads it.
void readData(std::string_view bytes)
{
    bool isRead = false;
    for (const char* extension :
         {"json", "csv", "xlsx", "yaml", "toml", "xml", "ini", "wml", "gd"}) {
        try {
            readDataFile(std::string("a.") + extension, std::string(bytes));
        } catch (const InputError&) {
            continue;
        }
        isRead = true;
        try {
            changeDataFile(std::string("a.") + extension, bytes);
        } catch (const InputError&) {
            require(false, "a changed file can be read");
        }
    }
    if (!isRead) {
        throw InputError("no format reads it");
    }
}

void readOutput(std::string_view bytes)
{
    static const Manifest manifest = parseManifest(
        R"re({"run": ["a"], "metrics": [{"id": "a"}, {"id": "b", "column": "b", "optional": true}],
        "series": [{"id": "s"}, {"id": "b", "column": "b", "time": "t"}, {"id": "p", "pattern": "(.+)=(.*)"}],
        "events": [{"json": "events"}, {"kind": "hit", "pattern": "hit (?<t>.*)"}]})re",
        "game.json");
    OutputText text(bytes);
    for (const bool isTable : {false, true}) {
        for (const FoundResult& result : resultsIn(text, isTable)) {
            require(result.begin <= result.end && result.end <= text.text().size(),
                    "a result is in its text");
        }
    }
    RunOutput output(bytes, "", "", "", 1);
    require(nlohmann::json::accept(answerIn(output, manifest.output, AnswerParts::WithDetail)),
            "an answer is JSON");
}

} // namespace

const std::vector<FuzzTarget>& fuzzTargets()
{
    static const std::vector<FuzzTarget> targets{
        {"export", [](std::string_view bytes) { exportInto("tuning.json", bytes); }},
        {"overrides", [](std::string_view bytes) { exportInto("overrides.txt", bytes); }},
        {"sheet", readSheetAndPaste},
        {"log", readLog},
        {"container", readContainer},
        {"archive",
         [](std::string_view bytes) {
             restoredForm(readArchive(std::string(bytes)), testGames());
         }},
        {"manifest",
         [](std::string_view bytes) { parseManifest(bytes, "game.json").commandText(); }},
        {"protocol", readProtocol},
        {"data", readData},
        {"output", readOutput},
    };
    return targets;
}

} // namespace soundcheck

/// libFuzzer's way in. packaging/fuzz names the target in the environment.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace soundcheck;
    static const FuzzTarget target = *std::ranges::find(
        fuzzTargets(), qEnvironmentVariable("SOUNDCHECK_FUZZ").toStdString(), &FuzzTarget::name);
    try {
        target.read({reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
