#include "model/files/output/goals_output.h"

#include "model/files/text/json_writer.h"
#include "model/lab/goals/goal_text.h"
#include "model/report/text/plain_text.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace soundcheck {
namespace {

Json verdictJson(const GoalVerdict& verdict)
{
    const PlannedGoal& plan = verdict.plan;
    const ModelDescription& model = plan.model->describe();
    const Estimate& estimate = verdict.estimate;
    return {{"name", plan.goal.name},
            {"status", nameOf(verdict.status)},
            {"value", jsonNumber(estimate.value)},
            {"low", jsonNumber(estimate.low)},
            {"high", jsonNumber(estimate.high)},
            {"min", jsonNumber(plan.goal.min.value_or(missing))},
            {"max", jsonNumber(plan.goal.max.value_or(missing))},
            {"metric", model.metrics[plan.subject.metric].id},
            {"of", plan.goal.of},
            {"measure", measureText(plan)},
            {"model", model.id},
            {"revision", model.revision},
            {"seeds", plan.seeds.size()},
            {"firstSeed", plan.seeds.at(0)},
            {"capped", verdict.capped},
            {"absent", estimate.absent},
            {"failed", verdict.failed},
            {"note", textOrNull(verdict.note)}};
}

void writeVerdicts(JsonWriter& json, std::string_view key, const std::vector<GoalVerdict>& verdicts)
{
    json.openArray(key);
    for (const GoalVerdict& verdict : verdicts) {
        json.item(verdictJson(verdict));
    }
    json.close();
}

Json namesOf(const Tuning& tuning, const std::vector<int>& goals)
{
    Json names = Json::array();
    for (const int goal : goals) {
        names.push_back(tuning.before[goal].plan.goal.name);
    }
    return names;
}

QString xmlText(std::string_view text)
{
    return QString::fromStdString(oneLine(text));
}

void writeCounts(QXmlStreamWriter& xml, const QString& name,
                 const std::vector<GoalVerdict>& verdicts)
{
    const auto met = std::ranges::count(verdicts, GoalStatus::Met, &GoalVerdict::status);
    xml.writeAttribute("name", name);
    xml.writeAttribute("tests", QString::number(verdicts.size()));
    xml.writeAttribute("failures", QString::number(std::ssize(verdicts) - met));
    xml.writeAttribute("errors", "0");
}

} // namespace

void writeGoalCheckJson(const GoalCheck& check, const TextSink& sink)
{
    JsonWriter json(sink);
    json.openObject();
    json.member("preset", check.preset.name);
    json.member("met", allMet(check.verdicts));
    writeVerdicts(json, "goals", check.verdicts);
    json.close();
}

void writeTuningJson(const Tuning& tuning, const TextSink& sink)
{
    JsonWriter json(sink);
    json.openObject();
    json.member("preset", tuning.start.name);
    json.member("met", tuning.succeeded());
    json.member("outcome", nameOf(tuning.outcome));
    json.member("tried", tuning.trials.size());
    writeVerdicts(json, "before", tuning.before);
    json.openArray("answers");
    for (const TuneAnswer& answer : tuning.answers) {
        json.openObject();
        json.member("set", jsonValues(answer.changes));
        json.member("size", jsonNumber(tidied(answer.size)));
        json.member("met", allMet(answer.verdicts));
        json.member("knobs", jsonValues(answer.preset.knobs));
        writeVerdicts(json, "goals", answer.verdicts);
        json.close();
    }
    json.close();
    json.member("outOfReach", namesOf(tuning, tuning.outOfReach));
    json.member("conflict", namesOf(tuning, tuning.conflict));
    json.member("steps", tuning.steps);
    json.close();
}

std::string junitXml(const GoalCheck& check)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    writeCounts(xml, "soundcheck", check.verdicts);
    xml.writeStartElement("testsuite");
    writeCounts(xml, xmlText("Goals for " + check.preset.name), check.verdicts);
    for (const GoalVerdict& verdict : check.verdicts) {
        const QString sentence = xmlText(verdictSentence(verdict));
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", xmlText("soundcheck." + check.preset.name));
        xml.writeAttribute("name", xmlText(verdict.plan.goal.name));
        if (verdict.status == GoalStatus::Met) {
            xml.writeTextElement("system-out", sentence);
        } else {
            xml.writeStartElement("failure");
            xml.writeAttribute("type", xmlText(nameOf(verdict.status)));
            xml.writeAttribute("message", sentence);
            xml.writeCharacters(sentence);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

} // namespace soundcheck
