#include "app/commands/interruption.h"
#include "app/commands/options.h"
#include "app/commands/output.h"
#include "app/commands/terminal.h"
#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/presets/figures_file.h"
#include "model/files/presets/preset_file.h"
#include "model/lab/running/run_ledger.h"
#include "model/lab/wording.h"
#include "model/report/failure_section.h"
#include "model/studies/rounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

const OptionInfo reportOut{
    option::out.name, "FILE",
    "Writes to this file. With .html, .pdf, .md or .xlsx it is a full report."};

std::optional<std::string> chosenModel(const Arguments& arguments)
{
    if (!arguments.value(option::model)) {
        return std::nullopt;
    }
    return modelOf(arguments).describe().id;
}

ExitCode listStudies(const Arguments& arguments)
{
    const Output output(arguments);
    std::vector<Study> studies = studiesOf(gameOf(arguments)).studies;
    if (const std::optional<std::string> model = chosenModel(arguments)) {
        std::erase_if(studies, [&](const Study& study) { return study.model != *model; });
    }
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeStudiesJson(studies, sink); });
        return Done;
    }
    Table table{"", {"name", "model", "question"}};
    for (const Study& study : studies) {
        table.rows.push_back({study.name, study.model, study.summary});
    }
    output.write(table);
    return Done;
}

/// If it is stopped, the report of the seeds that were finished.
Report finishedPartOf(const Study& study, const StudyRequest& request)
{
    std::optional<StudyDraft> latest;
    try {
        return runStudyInRounds(study, request,
                                [&](StudyDraft draft) { latest = std::move(draft); });
    } catch (const Cancelled&) {
        if (!latest) {
            throw;
        }
        return latest->stopped();
    }
}

/// The values of each preset that the study will play, with its own settings.
std::vector<KnobValues> startingValues(const Study& study, const StudyRequest& request)
{
    std::vector<KnobValues> values;
    values.reserve(std::max(request.presets.size(), study.presets.size()));
    for (const Preset& preset : request.presets) {
        values.push_back(overlaid(preset.knobs, study.settings));
    }
    if (request.presets.empty()) {
        for (const std::string& name : study.presets) {
            values.push_back(overlaid(request.game->preset(name).knobs, study.settings));
        }
    }
    return values;
}

ExitCode printStudy(const Arguments& arguments)
{
    if (arguments.operands.empty()) {
        return listStudies(arguments);
    }
    const Output output(arguments, Output::Documents::Allowed);
    const Game& game = gameOf(arguments);
    const Study& study = findStudy(game, arguments.operands.front());
    if (chosenModel(arguments).value_or(study.model) != study.model) {
        throw InputError(fmt::format("--model: the study {} runs on the model {}. Drop --model.",
                                     study.name, study.model));
    }

    const std::vector<std::string> names(arguments.operands.begin() + 1, arguments.operands.end());
    StudyRequest request{.game = &game,
                         .lab = labOf(arguments),
                         .presets = presetsNamed(arguments, names),
                         .seeds = seedsOf(arguments),

                         .onWarning = warn};
    request.overrides = overridesOf(arguments, *game.registry, startingValues(study, request));
    request.lab.cache = makeBatchCache();

    // A shard or a resume file keeps each run as it ends, so it has no need of rounds.
    const bool isStored = request.lab.ledger && request.lab.ledger->store;
    std::optional<Interruption> interruption;
    if (!isStored) {
        interruption.emplace(request.lab);
    }
    const Report report = interruption ? finishedPartOf(study, request) : runStudy(study, request);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeStudyJson(study, report, sink); });
    } else {
        output.write(report);
    }
    return Done;
}

/// Lays --set over each figure's scenario, to try a cause of a difference.
void applyOverrides(const Game& game, const KnobValues& overrides, std::vector<Figure>& figures)
{
    std::set<std::string> warnings;
    for (Figure& figure : figures) {
        figure.set = overlaid(figure.set, overrides);
        const ModelDescription& model = game.model(figure.model).describe();
        for (const auto& [id, value] : overrides) {
            if (!model.registry->require(id).isReadBy(model.id)) {
                warnings.insert(unreadWarning(model, id));
            }
        }
    }
    std::ranges::for_each(warnings, warn);
}

std::string overridesNotice(const KnobValues& overrides)
{
    std::vector<std::string> changes;
    for (const auto& [id, value] : overrides) {
        changes.push_back(id + " = " + valueText(value));
    }
    return fmt::format("These are not the published scenarios: every figure has {}.",
                       listInWords(changes));
}

ExitCode verify(const Arguments& arguments)
{
    const Output output(arguments, Output::Documents::Allowed);
    Lab lab = labOf(arguments);
    const auto log = watchFailures(lab);
    const Game& game = gameOf(arguments);
    std::vector<Figure> figures =
        selectFigures(studiesOf(game).figures, chosenModel(arguments), arguments.operands);
    const KnobValues overrides = overridesOf(arguments, *game.registry);
    applyOverrides(game, overrides, figures);
    const std::vector<FigureCheck> checks = checkFigures(lab, game, figures);
    if (output.format() == Format::Json) {
        output.stream([&](const TextSink& sink) { writeChecksJson(checks, sink); });
    } else {
        Report report = verificationReport(game, checks);
        if (!overrides.empty()) {
            report.findings.push_back(overridesNotice(overrides));
        }
        addFailures(report, log->failures());
        output.write(report);
    }
    return std::ranges::count(checks, FigureStatus::Differs, &FigureCheck::status) > 0 ? Missed
                                                                                       : Done;
}

} // namespace

CommandInfo studyCommand()
{
    return {"study",
            "Runs a named study on any presets. With no name, lists them.",
            {"[NAME [PRESET...]]", 0, OperandsInfo::anyNumber},
            {{option::model.name, "NAME", "Lists only this model's studies."},
             option::set,
             option::seeds,
             option::seed,
             option::firstSeed,
             option::jobs,
             option::format,
             reportOut},
            "soundcheck study attrition v211 --out attrition.html",
            printStudy};
}

CommandInfo verifyCommand()
{
    return {"verify",
            "Re-runs the published figures and prints ours beside each.",
            {"[FIGURE...]", 0, OperandsInfo::anyNumber},
            {{option::model.name, "NAME", "Runs only this model's figures."},
             {option::set.name, option::set.placeholder,
              "Sets a knob in every figure's scenario, to try a cause of a difference.", true},
             option::jobs,
             option::format,
             reportOut},
            "soundcheck verify --format json",
            verify};
}

} // namespace soundcheck
