#include "model/files/output/history_output.h"

#include "model/api/revision_text.h"

#include <algorithm>

namespace soundcheck {
namespace {

Json playerJson(const HistoryCurve& curve, int player, int version, int metric)
{
    const Summary summary = curve.versions->summary(player, version, metric);
    Json figures{{"player", curve.versions->players[player].id},
                 {"mean", jsonNumber(summary.mean)},
                 {"low", jsonNumber(summary.low)},
                 {"high", jsonNumber(summary.high)},
                 {"capped", curve.versions->batches[player][version]->cappedCount()},
                 {"step", nullptr}};
    if (version > 0) {
        const Difference step = curve.step(player, version, metric);
        figures["step"] = {{"mean", jsonNumber(step.mean)},
                           {"low", jsonNumber(step.low)},
                           {"high", jsonNumber(step.high)},
                           {"verdict", nameOf(step.verdict)}};
    }
    return figures;
}

void addVersion(Json& entry, const HistoryCurve& curve, int version, int metric)
{
    const Versions& versions = *curve.versions;
    const KnobValues& knobs = versions.presets[version].knobs;
    const KnobValues& before = versions.presets[std::max(0, version - 1)].knobs;
    entry["knobs"] = jsonValues(knobs);
    entry["changed"] = Json::object();
    for (const Knob* knob : versions.model.registry->differing({before, knobs})) {
        entry["changed"][knob->id] = {{"from", jsonValue(valueOf(*knob, before))},
                                      {"to", jsonValue(valueOf(*knob, knobs))}};
    }
    for (int player = 0; player < std::ssize(versions.players); ++player) {
        entry["players"].push_back(playerJson(curve, player, version, metric));
    }
}

} // namespace

Json historyJson(const HistoryCurve& curve, int metric)
{
    const Versions& versions = *curve.versions;
    Json root{{"files", curve.history.files},
              {"model", versions.model.id},
              {"revision", versions.model.revision},
              {"revisionText", revisionAsRead(versions.model)},
              {"seeds", versions.batches.front().front()->size()},
              {"metric", versions.model.metrics[metric].id},
              {"versions", Json::array()},
              {"goals", Json::array()},
              {"warnings", curve.history.warnings},
              {"shallow", curve.history.isShallow}};
    int version = 0;
    for (const Commit& commit : curve.history.commits) {
        Json entry{{"commit", commit.id},
                   {"date", commit.date},
                   {"subject", commit.subject},
                   {"gap", textOrNull(commit.problem)},
                   {"passedOver", commit.passedOver}};
        if (commit.problem.empty()) {
            addVersion(entry, curve, version++, metric);
        }
        root["versions"].push_back(std::move(entry));
    }
    const auto commitOrNull = [&](std::optional<int> index) {
        return textOrNull(index ? curve.commit(*index).id : std::string());
    };
    for (const GoalHistory& goal : curve.goals) {
        root["goals"].push_back(
            {{"name", goal.newest.plan.goal.name},
             {"brokenBy", commitOrNull(goal.broke)},
             {"lastMet", commitOrNull(goal.lastMet)},
             {"newest",
              nameOf(curve.history.endsInGap() ? GoalStatus::Unclear : goal.newest.status)}});
    }
    return root;
}

} // namespace soundcheck
