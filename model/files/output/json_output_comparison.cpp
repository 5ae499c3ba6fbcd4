#include "model/api/revision_text.h"
#include "model/base/text.h"
#include "model/files/output/json_figures.h"
#include "model/files/output/json_output.h"
#include "model/knobs/world_knobs.h"
#include "model/lab/decisions/scorecard_text.h"
#include "model/lab/finding.h"
#include "model/report/column_names.h"
#include "model/report/failure_section.h"
#include "model/report/questions/selection_report.h"
#include "model/report/reproduction.h"
#include "model/report/scorecard_report.h"

namespace soundcheck {
namespace {

Json worldJson(const KnobValues& knobs)
{
    const WorldMultipliers world = composeWorld(worldSettingsOf(knobs));
    Json json = Json::object();
    for (const WorldField& field : worldFields) {
        json[std::string(field.id)] = jsonNumber(world.*field.member);
    }
    return json;
}

Json branchJson(const std::vector<KnobChange>& branch)
{
    Json json = Json::array();
    for (const KnobChange& change : branch) {
        json.push_back({{"seconds", jsonNumber(change.time)},
                        {"id", change.id},
                        {"value", jsonValue(change.value)}});
    }
    return json;
}

Json sideBySideJson(const std::vector<ConfirmedPlayer>& rows)
{
    Json json = Json::array();
    for (const ConfirmedPlayer& row : rows) {
        json.push_back({{"player", row.player.id},
                        {"bot", row.bot.id},
                        {"result", nameOf(row.agreement)},
                        {"quick", differenceJson(row.quick)},
                        {"bots", row.bots.pairs > 0 ? differenceJson(row.bots) : Json()}});
    }
    return json;
}

Json confirmationJson(const Confirmation& confirmation)
{
    Json presets = Json::array();
    for (const ConfirmedPreset& preset : confirmation.presets) {
        presets.push_back({{"preset", preset.name},
                           {"result", nameOf(preset.agreement)},
                           {"seeds", preset.runs ? preset.runs->seedCount() : 0},
                           {"headline", preset.headline},
                           {"notes", preset.notes},
                           {"players", sideBySideJson(preset.players)},
                           {"gaps", sideBySideJson(preset.gaps)}});
    }
    return {{"model", confirmation.botModel.id},
            {"revision", confirmation.botModel.revision},
            {"seeds", confirmation.seeds},
            {"candidates", presets}};
}

/// `own` holds a figure for each metric, and `ofShare` is the same figure of a category's value.
template <typename Figure>
void writeByMetric(JsonWriter& json, const ModelDescription& model, std::string_view key,
                   const Outcome& outcome, const std::vector<Figure>& own,
                   Figure CategoryShare::* ofShare, Json (*jsonOf)(const Figure&))
{
    json.openObject(key);
    for (int metric = 0; metric < std::ssize(own); ++metric) {
        if (!outcome.shares.contains(metric)) {
            json.member(model.metrics[metric].id, jsonOf(own[metric]));
            continue;
        }
        Json shares = Json::object();
        for (const CategoryShare& share : outcome.shares.at(metric)) {
            shares[share.value] = jsonOf(share.*ofShare);
        }
        json.member(model.metrics[metric].id, Json{{"shares", shares}});
    }
    json.close();
}

Json endingJson(const Batch& batch, int run, const ModelDescription& model)
{
    constexpr std::array<const char*, 4> names{"", "lost", "won", "draw"};
    return batch.capped[run] != 0
               ? Json("capped")
               : textOrNull(names.at(static_cast<std::size_t>(endingOf(batch, run, model))));
}

Json scorecardJson(const Scorecard& card)
{
    const Table sheet = scorecardSheet(card);
    Json cells = Json::array();
    for (const std::vector<Cell>& row : sheet.rows) {
        Json& cell = cells.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const bool isFigure = row[column].number || row[column].text == roundedNumber(missing);
            cell[lowerCase(sheet.columns[column])] =
                isFigure ? jsonNumber(row[column].number.value_or(missing))
                         : Json(row[column].text);
        }
    }
    return {{"sentence", scorecardSentence(card)}, {"cells", cells}};
}

class ComparisonWriter {
public:
    /// With a selection, the comparison is its part.
    ComparisonWriter(const Comparison& comparison, const TextSink& sink,
                     const Selection* selection = nullptr)
        : m_comparison(comparison),
          m_selection(selection),
          m_json(sink)
    {
    }

    void write(const std::optional<Confirmation>& confirmation,
               const Scorecard* scorecard = nullptr)
    {
        m_json.openObject();
        if (m_comparison.players.size() == 1) {
            writePlayer(0);
        } else {
            m_json.openArray("players");
            for (std::size_t player = 0; player < m_comparison.players.size(); ++player) {
                m_json.openObject();
                writePlayer(player);
                m_json.close();
            }
            m_json.close();
            writeGaps();
        }
        if (m_selection != nullptr) {
            m_json.member("where", m_selection->where);
            m_json.member("findings", Json::array());
            m_json.member("description",
                          m_selection->sentence() + ". " + std::string(whyNoVerdict));
        } else {
            writeFindings(confirmation ? &*confirmation : nullptr);
        }
        if (confirmation) {
            m_json.member("confirmation", confirmationJson(*confirmation));
        }
        if (scorecard != nullptr) {
            m_json.member("scorecard", scorecardJson(*scorecard));
        }
        m_json.member("timeCap", jsonNumber(m_comparison.timeCap.value_or(missing)));
        m_json.member("warnings", m_comparison.warnings);
        m_json.close();
    }

private:
    void writePlayer(std::size_t player)
    {
        const std::vector<Outcome>& outcomes = m_comparison.outcomes[player];
        m_json.member("player", textOrNull(m_comparison.players[player].id));
        if (outcomes.size() == 1) {
            writeOutcome(0, outcomes.front());
            return;
        }
        m_json.openObject("baseline");
        writeOutcome(0, outcomes.front());
        m_json.close();
        m_json.openArray("candidates");
        for (std::size_t preset = 1; preset < outcomes.size(); ++preset) {
            m_json.openObject();
            writeOutcome(preset, outcomes[preset]);
            m_json.close();
        }
        m_json.close();
    }

    void writeOutcome(std::size_t preset, const Outcome& outcome)
    {
        writeOutcomeFigures(m_json, m_comparison.model, m_comparison.presets[preset].name, outcome);
        if (preset > 0 && m_selection == nullptr) {
            writeByMetric(m_json, m_comparison.model, "difference", outcome, outcome.differences,
                          &CategoryShare::change, differenceJson);
            m_json.member("whyIdentical", textOrNull(outcome.whyIdentical));
        }
        writeFailures(outcome);
        writeRuns(*outcome.batch);
    }

    void writeFailures(const Outcome& outcome)
    {
        if (outcome.batch->failures.empty()) {
            return;
        }
        m_json.openArray("failures");
        RunSpec spec = outcome.spec;
        for (const RunFailure& failure : outcome.batch->failures) {
            spec.seed = outcome.batch->seeds.at(failure.run);
            m_json.item({{"seed", spec.seed},
                         {"message", failure.message},
                         {"command", rerunCommand({spec, {}, m_comparison.model.game},
                                                  shareablePath(m_comparison.scenario.external))}});
        }
        m_json.close();
    }

    void writeRuns(const Batch& batch)
    {
        m_json.openArray("runs");
        const ModelDescription& model = m_comparison.model;
        const bool hasEndings = std::ranges::any_of(
            batch.endings, [](RunEnding ending) { return ending != RunEnding::Unstated; });
        std::vector<std::string> own{"seed", "lost"};
        if (hasEndings) {
            own.emplace_back("outcome");
        }
        const std::vector<std::string> keys = columnsApart(idsOf(model.metrics), own, "metric.");
        Json row; // Reused, so that its keys are made once.
        for (int run = 0; run < batch.size(); ++run) {
            const std::optional<bool> lost = wasLost(batch, run, model);
            row["seed"] = batch.seeds.at(run);
            row["lost"] = lost ? Json(*lost) : Json();
            if (hasEndings) {
                row["outcome"] = endingJson(batch, run, model);
            }
            for (int metric = 0; metric < batch.metricCount; ++metric) {
                const std::string* text = categoryOf(batch, run, model, metric);
                row[keys[metric]] =
                    text != nullptr ? Json(*text) : jsonNumber(batch.value(run, metric));
            }
            m_json.item(row);
        }
        m_json.close();
    }

    /// "gaps" has each candidate's change in a skill gap, and "skillGaps" the gaps themselves.
    void writeGaps()
    {
        const auto row = [&](const SkillGap& gap, const Json& figures) {
            Json json{{"preset", m_comparison.presets[gap.preset].name},
                      {"player", m_comparison.players[gap.player].id}};
            json.update(figures);
            return json;
        };
        m_json.openArray("gaps");
        for (const SkillGap& gap : m_comparison.gaps) {
            if (gap.preset > 0) {
                m_json.item(row(gap, differenceJson(gap.change)));
            }
        }
        m_json.close();
        m_json.openArray("skillGaps");
        for (const SkillGap& gap : m_comparison.gaps) {
            m_json.item(row(gap, summaryJson(gap.gap)));
        }
        m_json.close();
    }

    void writeFindings(const Confirmation* confirmation)
    {
        const auto presets = static_cast<int>(m_comparison.presets.size());
        m_json.openArray("findings");
        for (int preset = presets > 1 ? 1 : 0; preset < presets; ++preset) {
            const Finding finding = verdictFor(m_comparison, confirmation, preset);
            m_json.item({{"preset", m_comparison.presets[preset].name},
                         {"headline", finding.headlineText()},
                         {"detail", finding.detail},
                         {"notes", finding.notes},
                         {"forecast", finding.isForecast}});
        }
        m_json.close();
    }

    const Comparison& m_comparison;
    const Selection* m_selection;
    JsonWriter m_json;
};

} // namespace

Json summaryJson(const Summary& summary)
{
    return {{"mean", jsonNumber(summary.mean)}, {"low", jsonNumber(summary.low)},
            {"high", jsonNumber(summary.high)}, {"median", jsonNumber(summary.median)},
            {"sd", jsonNumber(summary.sd)},     {"count", summary.count},
            {"missing", summary.absent},        {"atLeast", summary.atLeast}};
}

Json differenceJson(const Difference& difference)
{
    return {{"mean", jsonNumber(difference.mean)},
            {"low", jsonNumber(difference.low)},
            {"high", jsonNumber(difference.high)},
            {"verdict", nameOf(difference.verdict)},
            {"pairs", difference.pairs},
            {"withinCap", difference.withinCap},
            {"allCapped", difference.allCapped},
            {"atLeast", difference.atLeast},
            {"atMost", difference.atMost},
            {"failed", difference.failed},
            {"seedsToSettle", difference.seedsToSettle ? Json(*difference.seedsToSettle) : Json()}};
}

void writeOutcomeFigures(JsonWriter& json, const ModelDescription& model, const std::string& preset,
                         const Outcome& outcome)
{
    json.member("preset", preset);
    json.member("model", model.id);
    json.member("revision", model.revision);
    json.member("revisionText", revisionAsRead(model));
    json.member("seeds", outcome.batch->size());
    json.member("capped", outcome.batch->cappedCount());
    json.member("failed", outcome.batch->failures.size());
    json.member("knobs", jsonValues(outcome.knobs));
    json.member("world", worldJson(outcome.knobs));
    if (!outcome.spec.branch.empty()) {
        json.member("branch", branchJson(outcome.spec.branch));
    }
    writeByMetric(json, model, "metrics", outcome, outcome.summaries, &CategoryShare::summary,
                  summaryJson);
}

void writeSelectionJson(const Selection& selection, const TextSink& sink)
{
    ComparisonWriter(selection.part, sink, &selection).write({});
}

void writeComparisonJson(const Comparison& comparison, const TextSink& sink,
                         const std::optional<Confirmation>& confirmation,
                         const Scorecard* scorecard)
{
    ComparisonWriter(comparison, sink).write(confirmation, scorecard);
}

} // namespace soundcheck
