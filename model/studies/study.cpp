#include "model/studies/study.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/knobs/preset_warnings.h"
#include "model/report/failure_section.h"
#include "model/report/reproduction.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

std::vector<Preset> presetsFor(const Study& study, const StudyRequest& request)
{
    if (!request.presets.empty()) {
        return request.presets;
    }
    if (study.presets.empty()) {
        return request.game->versions();
    }
    std::vector<Preset> presets;
    for (const std::string& name : study.presets) {
        presets.push_back(request.game->preset(name));
        presets.back().colour = static_cast<int>(presets.size()) - 1;
    }
    return presets;
}

bool varies(const Study& study, const std::string& id)
{
    return std::ranges::find(study.varies, id) != study.varies.end();
}

std::vector<std::string> overrideWarnings(const Study& study, const StudyContext& context)
{
    const ModelDescription& model = context.model->describe();
    std::vector<std::string> warnings;
    for (const auto& [id, value] : context.overrides) {
        if (varies(study, id)) {
            warnings.push_back(fmt::format(
                "This study sets {} itself, so the value {} is not used.", id, valueText(value)));
        } else if (const Knob& knob = model.registry->require(id);
                   !knob.isReadBy(model.id) || knob.role == Role::Display) {
            warnings.push_back(
                fmt::format("The {} does not read {}, so it changes nothing.", model.name, id));
        }
    }
    return warnings;
}

/// Where the study overrules what a preset says, since the results then do not test that.
std::vector<std::string> overruledValues(const Study& study, const StudyContext& context)
{
    std::vector<std::string> caveats;
    for (const Preset& preset : context.presets) {
        std::vector<std::string> overruled;
        for (const auto& [id, value] : preset.knobs) {
            const auto setting = study.settings.find(id);
            const bool replaced = setting != study.settings.end() && setting->second != value;
            if ((replaced || varies(study, id)) && !context.overrides.contains(id)) {
                overruled.push_back(id + " = " + valueText(value));
            }
        }
        if (!overruled.empty()) {
            caveats.push_back(fmt::format("The study's own values take the place of {} in {}.",
                                          listInWords(overruled), preset.name));
        }
    }
    return caveats;
}

std::string setupInWords(const StudyContext& context)
{
    const ModelDescription& model = context.model->describe();
    std::string text = fmt::format(
        "Soundcheck {}, {} revision {}, on {}.", programVersion(), model.name, model.revision,
        context.seeds.only ? fmt::format("seed {}", *context.seeds.only)
                           : counted(context.seeds.size(), "paired seed"));
    std::vector<std::string> settings;
    for (const auto& [id, value] : context.settings) {
        settings.push_back(id + " = " + valueText(value));
    }
    if (!settings.empty()) {
        text += fmt::format(" Every run has {}.", listInWords(settings));
    }
    return text + " Each ± and each range is a 95% interval.";
}

Section reproduction(const Study& study, const StudyRequest& request, const StudyContext& context)
{
    const Scenario scenario{
        .model = study.model, .seeds = context.seeds, .overrides = context.overrides};
    return {"To reproduce",
            {Paragraph{setupInWords(context)},
             Command{forAnySystem(commandScript("study " + study.name, context.model->describe(),
                                                request.presets, scenario))}}};
}

} // namespace

KnobValues StudyContext::knobsFor(const Preset& preset, const KnobValues& cell) const
{
    return overlaid(overlaid(preset.knobs, settings), cell);
}

std::vector<BatchPtr> StudyContext::run(const std::vector<KnobValues>& cells, bool withDetail) const
{
    std::vector<BatchRequest> requests;
    requests.reserve(cells.size());
    for (const KnobValues& cell : cells) {
        requests.push_back({model, cell, seeds, withDetail});
    }
    return lab.run(requests);
}

const Studies& studiesOf(const Game& game)
{
    static const Studies none;
    const auto* studies = game.ability<Studies>();
    return studies != nullptr ? *studies : none;
}

const Study& findStudy(const Game& game, std::string_view name)
{
    std::vector<std::string> names;
    for (const Study& study : studiesOf(game).studies) {
        if (equalIgnoringCase(study.name, name)) {
            return study;
        }
        names.push_back(study.name);
    }
    throw InputError(fmt::format("There is no study {}.{} \"soundcheck study\" lists them.",
                                 inQuotes(name), didYouMean(name, names)));
}

Report runStudy(const Study& study, const StudyRequest& request)
{
    const Model& model = request.game->model(study.model);
    const KnobValues overrides = model.describe().registry->checked(request.overrides);
    Lab lab = request.lab;
    const auto log = watchFailures(lab);
    const StudyContext context{lab,
                               &model,
                               presetsFor(study, request),
                               overlaid(study.settings, overrides),
                               overrides,
                               request.seeds.value_or(SeedPlan{study.seeds}),
                               request.game->versions()};

    std::vector<std::string> caveats = importWarnings(context.presets);
    std::ranges::move(overrideWarnings(study, context), std::back_inserter(caveats));
    if (request.onWarning) {
        std::ranges::for_each(caveats, request.onWarning);
    }
    std::ranges::move(overruledValues(study, context), std::back_inserter(caveats));

    StudyResult result = study.recipe(context);
    std::ranges::move(result.caveats, std::back_inserter(caveats));
    Report report{study.title, std::move(result.findings), std::move(result.sections),
                  std::move(result.sheets)};
    addFailures(report, log->failures());
    if (!caveats.empty()) {
        report.sections.push_back({"Caveats", {Bullets{std::move(caveats)}}});
    }
    report.sections.push_back(reproduction(study, request, context));
    return report;
}

} // namespace soundcheck
