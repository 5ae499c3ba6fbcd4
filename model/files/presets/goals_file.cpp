#include "model/files/presets/goals_file.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/disk/file_io.h"
#include "model/files/text/json_edit.h"
#include "model/files/text/json_fields.h"
#include "model/files/text/json_settings.h"
#include "model/files/text/json_writer.h"
#include "model/files/text/text_encoding.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/measures/measured_game.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int goalsFormat = 1;
constexpr std::string_view example = R"({"goals": [{"metric": "minutes", "min": 45, "max": 55}]})";

std::string textIn(const JsonPlace& object, std::string_view key)
{
    return std::string(trimmed(textOf(key, object[key])));
}

/// A key that is passed over could leave a goal guarding nothing, so a stray one is refused.
void checkKeys(const JsonPlace& object, const std::vector<std::string>& known)
{
    for (const auto& [key, value] : object.entries()) {
        const std::string word = lowerCase(trimmed(key));
        if (!isNote(word) && word != "notes" && std::ranges::count(known, word) == 0) {
            throw InputError(fmt::format(
                "{} does not belong here.{} The keys are {}, and a comment's key starts with _.",
                inQuotes(key), didYouMean(word, known), listInWords(known)));
        }
    }
}

std::optional<double> boundIn(const JsonPlace& object, std::string_view key, bool isShare)
{
    std::string text = textIn(object, key);
    if (text.empty()) {
        return std::nullopt;
    }
    const bool isPercent = isShare && text.ends_with('%');
    const auto number = parseNumber(isPercent ? text.substr(0, text.size() - 1) : text);
    if (!number) {
        throw InputError(fmt::format("\"{}\" is {}. Give a plain number with a decimal point, such "
                                     "as 1.5.",
                                     key, inQuotes(text)));
    }
    return isPercent ? *number / 100 : *number;
}

GoalRuns runsIn(const JsonPlace& object, const Registry& registry)
{
    GoalRuns runs{textIn(object, "metric"), textIn(object, "player")};
    if (const JsonPlace set = object["set"]) {
        if (!set.is(JsonKind::Object)) {
            throw InputError(R"("set" should hold knobs, such as {"speed": 2}.)");
        }
        runs.set = readSettings(set, registry);
    }
    return runs;
}

std::optional<GoalRuns> referenceIn(const JsonPlace& goal, const std::string& key,
                                    const Registry& registry)
{
    const JsonPlace object = goal[key];
    if (!object) {
        return std::nullopt;
    }
    try {
        if (!object.is(JsonKind::Object)) {
            throw InputError(R"(it should name the other runs, such as {"player": "idle"}.)");
        }
        checkKeys(object, {"metric", "player", "set"});
        return runsIn(object, registry);
    } catch (const InputError& error) {
        throw error.at(inQuotes(key));
    }
}

void readGoal(const JsonPlace& object, const Model& inUse, Goal& goal)
{
    if (!object.is(JsonKind::Object)) {
        throw InputError(fmt::format("a goal goes in braces, as in {}.", example));
    }
    goal.name = textIn(object, "name");
    checkKeys(object,
              {"name", "model", "metric", "of", "player", "set", "over", "minus", "min", "max"});
    goal.model = textIn(object, "model");
    const Registry& registry = *modelFor(goal, inUse).describe().registry;
    const GoalStatistic statistic = parseStatistic(textIn(object, "of"));
    goal.of = statisticText(statistic);
    goal.runs = runsIn(object, registry);
    goal.over = referenceIn(object, "over", registry);
    goal.minus = referenceIn(object, "minus", registry);
    const ModelDescription& model = modelFor(goal, inUse).describe();
    const MetricInfo& metric = model.metrics[model.findMetric(goal.runs.metric).value_or(0)];
    const bool takesPercent =
        statistic.isShare() || metric.kind == MetricKind::Rate || !metric.isKindStated;
    goal.min = boundIn(object, "min", takesPercent);
    goal.max = boundIn(object, "max", takesPercent);
    // A goal that names no model may be meant for any of the game's.
    const bool hasChoice = inUse.game().models.size() > 1 && &inUse == inUse.game().models.front();
    hasChoice ? planOnQuickest(goal, inUse.game()) : planGoal(goal, inUse);
}

std::vector<OwnMeasure> measuresIn(const JsonPlace& root)
{
    const JsonPlace object = root.is(JsonKind::Object) ? root["measures"] : root;
    if (!root.is(JsonKind::Object) || !object) {
        return {};
    }
    if (!object.is(JsonKind::Object)) {
        object.refuse(R"(names with their formulas, such as {"perWave": "minutes / waves"})");
    }
    std::vector<OwnMeasure> measures;
    for (const auto& [name, formula] : object.entries()) {
        if (!isNote(name)) {
            measures.push_back(
                {std::string(trimmed(name)), std::string(trimmed(formula.anyText()))});
        }
    }
    return measures;
}

std::vector<OwnMeasure> checkedMeasures(const JsonPlace& root, const Game& game)
{
    std::vector<OwnMeasure> measures = joinedMeasures(game.measures, measuresIn(root));
    if (measures != game.measures) {
        checkMeasures(game, measures);
    }
    return measures;
}

Json measuresJson(const std::vector<OwnMeasure>& measures)
{
    Json object;
    for (const OwnMeasure& measure : measures) {
        object[measure.name] = measure.formula;
    }
    return object;
}

std::vector<Goal> readGoals(const std::string& bytes, const Model& named)
{
    if (trimmed(decodeText(bytes).text).empty()) {
        throw InputError(
            fmt::format("the file is empty. It should hold goals, such as {}.", example));
    }
    const JsonDocument document = readJsonDocument(bytes);
    const JsonPlace root(document);
    const bool isObject = root.is(JsonKind::Object);
    if (isObject && root["format"]) {
        checkFormat(root["format"], goalsFormat);
    }
    if (!isObject || !root["goals"].is(JsonKind::List) || root["goals"].items().empty()) {
        throw InputError(fmt::format(
            "a goals file needs a list of one or more \"goals\", such as {}.", example));
    }
    const Model& inUse =
        measuredGame(named.game(), checkedMeasures(root, named.game())).model(named.describe().id);
    std::vector<Goal> goals;
    for (const JsonPlace& object : root["goals"].items()) {
        Goal& goal = goals.emplace_back();
        try {
            readGoal(object, inUse, goal);
        } catch (const InputError& error) {
            throw error.at(goalPlace(goals.size() - 1, goal.name));
        }
    }
    return goals;
}

std::string bytesOf(const std::string& nameOrPath, const Game& game, const FileReader& read)
{
    if (const auto bundled = game.goals.find(lowerCase(trimmed(nameOrPath)));
        bundled != game.goals.end()) {
        return bundled->second;
    }
    // Read first and look afterwards, because a merge has the file only inside its parts.
    try {
        return read(nameOrPath, limits::presetBytes);
    } catch (const InputError&) {
        if (QFileInfo::exists(QString::fromStdString(nameOrPath))) {
            throw;
        }
    }
    const std::vector<std::string> names = bundledGoalNames(game);
    throw InputError(
        fmt::format("There is no goals file \"{}\".{} Name a file{}.", nameOrPath,
                    didYouMean(nameOrPath, names),
                    names.empty() ? "" : ", or the bundled goals: " + listInWords(names, "or")));
}

void addText(Json& object, const char* key, const std::string& text)
{
    if (!text.empty()) {
        object[key] = text;
    }
}

void addRuns(Json& object, const GoalRuns& runs)
{
    addText(object, "metric", runs.metric);
    addText(object, "player", runs.player);
    if (!runs.set.empty()) {
        object["set"] = jsonValues(runs.set);
    }
}

Json jsonOf(const Goal& goal)
{
    Json object = Json::object();
    addText(object, "name", goal.name);
    addText(object, "model", goal.model);
    addText(object, "of", goal.of == Goal().of ? "" : goal.of);
    addRuns(object, goal.runs);
    if (goal.over || goal.minus) {
        addRuns(object[goal.over ? "over" : "minus"] = Json::object(),
                goal.over ? *goal.over : *goal.minus);
    }
    if (goal.min) {
        object["min"] = jsonNumber(*goal.min);
    }
    if (goal.max) {
        object["max"] = jsonNumber(*goal.max);
    }
    return object;
}

/// The edits that turn a file's list of goals into this one. A goal that stays keeps its text.
std::vector<JsonEdit> editsTo(const std::vector<Goal>& goals, const std::vector<Goal>& inFile)
{
    std::vector<JsonEdit> edits;
    std::size_t next = 0;
    for (std::size_t at = 0; at < inFile.size() || next < goals.size(); ++at) {
        const bool isListed = at < inFile.size();
        const bool isSpare = isListed && inFile.size() - at > goals.size() - next;
        const bool goes = isSpare && (next == goals.size() || inFile[at] != goals[next]);
        const Json before = isListed ? jsonOf(inFile[at]) : Json();
        const Json after = goes ? Json() : jsonOf(goals[next++]);
        std::ranges::move(editsBetween(before, after, {"goals", std::to_string(at)}),
                          std::back_inserter(edits));
    }
    return edits;
}

/// Nothing if these bytes are not a goals file that can be read.
std::optional<std::string> editedGoals(const std::string& bytes, const std::vector<Goal>& goals,
                                       const Model& inUse)
{
    try {
        std::vector<JsonEdit> edits = editsTo(goals, readGoals(bytes, inUse.unmeasured()));
        const std::vector<OwnMeasure> inFile = measuresIn(JsonPlace(readJsonDocument(bytes)));
        const auto sameFormula = [](const OwnMeasure& a, const OwnMeasure& b) {
            return a.name == b.name && a.formula == b.formula;
        };
        if (const auto& measures = inUse.game().measures;
            !measures.empty() && !std::ranges::equal(measures, inFile, sameFormula)) {
            edits.push_back({{"measures"}, measuresJson(measures)});
        }
        return editedJson(bytes, edits);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

std::vector<std::string> bundledGoalNames(const Game& game)
{
    std::vector<std::string> names;
    names.reserve(game.goals.size());
    for (const auto& [name, text] : game.goals) {
        names.push_back(name);
    }
    return names;
}

std::vector<Goal> loadGoals(const std::string& nameOrPath, const Model& inUse,
                            const FileReader& read)
{
    const std::string bytes = bytesOf(nameOrPath, inUse.game(), read);
    try {
        return readGoals(bytes, inUse);
    } catch (const InputError& error) {
        refuseOtherKind(nameOrPath, FileKind::Goals, dataFilesOf(inUse.game()));
        throw error.at(nameOrPath);
    }
}

std::vector<OwnMeasure> loadGoalMeasures(const std::string& nameOrPath, const Game& game,
                                         const FileReader& read)
{
    const std::string bytes = bytesOf(nameOrPath, game, read);
    try {
        return trimmed(decodeText(bytes).text).empty()
                   ? game.measures
                   : checkedMeasures(JsonPlace(readJsonDocument(bytes)), game);
    } catch (const InputError& error) {
        refuseOtherKind(nameOrPath, FileKind::Goals, dataFilesOf(game));
        throw error.at(nameOrPath);
    }
}

std::string goalsText(const std::vector<Goal>& goals, const std::vector<OwnMeasure>& measures)
{
    std::string text;
    JsonWriter writer([&](std::string_view piece) { text += piece; });
    writer.openObject();
    writer.member("format", goalsFormat);
    if (!measures.empty()) {
        writer.member("measures", measuresJson(measures));
    }
    writer.openArray("goals");
    for (const Goal& goal : goals) {
        writer.item(jsonOf(goal));
    }
    writer.close();
    writer.close();
    return text;
}

void saveGoals(const std::vector<Goal>& goals, const std::string& path, const Model& inUse)
{
    const Destination destination{
        .path = path, .kind = FileKind::Goals, .known = dataFilesOf(inUse.game())};
    checkWritable(destination);
    const std::optional<std::string> old = presentBytes(path, limits::presetBytes);
    const std::optional<std::string> edited = old ? editedGoals(*old, goals, inUse) : std::nullopt;
    writeFile(destination, edited.value_or(goalsText(goals, inUse.game().measures)));
}

} // namespace soundcheck
