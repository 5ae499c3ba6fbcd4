#include "model/games/coven_rush/coven_rush.h"

#include "model/base/limits.h"
#include "model/files/disk/file_io.h"
#include "model/files/disk/paths.h"
#include "model/files/presets/figures_file.h"
#include "model/files/presets/preset_file.h"
#include "model/files/text/json_place.h"
#include "model/games/coven_rush/arena/setup_options.h"
#include "model/games/coven_rush/arena/species_roster.h"
#include "model/games/coven_rush/files/file_kinds.h"
#include "model/games/coven_rush/files/git_history.h"
#include "model/games/coven_rush/files/playtest_file.h"
#include "model/games/coven_rush/full/arena_model.h"
#include "model/games/coven_rush/full/full_model.h"
#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/playtest/playtest_pacing.h"
#include "model/games/coven_rush/siege/siege_model.h"
#include "model/games/coven_rush/states/state_model.h"
#include "model/games/coven_rush/studies/study_list.h"
#include "model/games/coven_rush/terms.h"
#include "model/lab/questions/pacing.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

constexpr const char* bundle = ":/presets/coven_rush";

QFileInfoList bundledFiles(const char* folder)
{
    return QDir(QDir(bundle).filePath(folder)).entryInfoList(QDir::Files, QDir::Name);
}

std::string bundledText(const std::string& name)
{
    return readFile(fmt::format("{}/{}.json", bundle, name), limits::presetBytes);
}

void addPresets(Game& game)
{
    const JsonDocument document(bundledText("index"));
    const JsonPlace index(document);
    game.versionCount = index["versions"].items().size();
    for (const auto& [folder, names] : index.entries()) {
        for (const JsonPlace& name : names.items()) {
            addBundledPreset(game, bundledText(folder + "/" + name.text()));
        }
    }
    game.openingCandidate = {.name = "Slower growth",
                             .knobs = {{"population.growth.perWave", 0.4}},
                             .extends = currentPreset};
    for (const QFileInfo& file : bundledFiles("goals")) {
        const std::string name = file.completeBaseName().toStdString();
        game.goals[name] = bundledText("goals/" + name);
    }
}

std::vector<Figure> publishedFigures()
{
    std::vector<Figure> figures;
    for (const QFileInfo& file : bundledFiles("figures")) {
        std::ranges::move(loadFigures(file.filePath().toStdString()), std::back_inserter(figures));
    }
    return figures;
}

std::vector<std::string> arenaCommandFor(const StartingState& start)
{
    std::vector<std::string> words = arena::optionsFor(arenaOf(start));
    words.insert(words.begin(), "arena");
    return words;
}

std::vector<RunResult> playtestRunsIn(const std::string& path, const ModelDescription& model)
{
    std::vector<RunResult> runs;
    for (const PlaytestRun& run : loadPlaytestLogs({path})) {
        runs.push_back(asModelRun(run, model));
    }
    return runs;
}

} // namespace

std::shared_ptr<Game> makeCovenRush()
{
    auto game = std::make_shared<Game>();
    game->name = "Coven Rush";
    game->words = {.player = "witch", .thing = "creature", .terms = covenRushTerms};
    game->registry = covenRushKnobs();
    game->addModel(makeSiegeModel(*game));
    game->addModel(makeStateModel(*game));
    game->provenance = "built in";
    game->authority = &game->addModel(makeFullModel(*game));
    game->authorityPlayers = {{"skilled", "skilled"}};
    game->commandFor = arenaCommandFor;
    arena::addArena(*game);
    game->addAbility(arena::speciesRoster(*game));
    addPresets(*game);
    game->addAbility(covenRushStudies(publishedFigures()));
    game->addAbility(covenRushFiles());
    game->addAbility(PlaytestLogs{playtestRunsIn});
    game->addAbility(GitVersions{[](const HistorySource& source, const std::stop_token& stop) {
        return readHistory(source, *covenRushKnobs(), stop);
    }});
    return game;
}

} // namespace soundcheck
