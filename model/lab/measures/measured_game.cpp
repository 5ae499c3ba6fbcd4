#include "model/lab/measures/measured_game.h"

#include "model/base/limits.h"
#include "model/base/names.h"
#include "model/base/text.h"
#include "model/lab/measures/formula.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// Adds the measure to the model's metrics. Throws a FormulaError.
Formula addMeasure(ModelDescription& model, const OwnMeasure& measure)
{
    Formula formula(measure.formula, model);
    MetricInfo info = formula.info();
    info.id = info.label = measure.name;
    info.help = info.formula = measure.formula;
    info.advanced = false;
    info.better = measure.better != Better::Unstated ? measure.better : info.better;
    model.metrics.push_back(std::move(info));
    return formula;
}

/// Works out its measures as each run ends, so a run's events need not outlive it.
class MeasuredModel final : public Model {
public:
    MeasuredModel(const Model& plain, const Game& game)
        : m_plain(plain),
          m_description(plain.describe()),
          m_ownMetrics(m_description.metrics.size())
    {
        m_description.game = &game;
        for (const OwnMeasure& measure : game.measures) {
            try {
                if (!m_description.findMetric(measure.name)) {
                    m_formulas.push_back(addMeasure(m_description, measure));
                }
            } catch (const FormulaError&) {
                continue; // It is for another model, as checkMeasures() has seen to.
            }
        }
    }

    const ModelDescription& describe() const override { return m_description; }
    const Model& unmeasured() const override { return m_plain; }

    Runner prepare(const RunSpec& spec) const override { return measuring(m_plain.prepare(spec)); }

    Runner measuring(Runner plain) const override
    {
        Formula::Needs needs;
        for (const Formula& formula : m_formulas) {
            needs.series = needs.series || formula.needs().series;
            needs.events = needs.events || formula.needs().events;
        }
        return [this, needs, play = std::move(plain)](const RunRequest& asked) {
            RunResult run = play({asked.seed, asked.withDetail || needs.series, asked.stop,
                                  asked.withEvents || needs.events});
            if (run.metrics.size() == m_ownMetrics && !remeasure(run, true, {})) {
                throw InputError("It gave no events, which a measure needs.");
            }
            auto events = asked.withEvents ? run.detail.events : nullptr;
            run.detail = asked.withDetail ? std::move(run.detail) : RunDetail();
            run.detail.events = std::move(events);
            return run;
        };
    }

    bool remeasure(RunResult& run, bool hasDetail,
                   std::span<const std::string> formulas) const override
    {
        const std::vector<double> earlier(run.metrics.end() - std::ssize(formulas),
                                          run.metrics.end());
        run.metrics.resize(m_ownMetrics);
        for (const Formula& formula : m_formulas) {
            const auto same =
                std::ranges::find(formulas, m_description.metrics[run.metrics.size()].formula);
            if (same != formulas.end() && !formula.needs().measures) {
                run.metrics.push_back(earlier[same - formulas.begin()]);
            } else if (formula.canRead(run, hasDetail)) {
                run.metrics.push_back(formula.valueIn(run));
            } else {
                return false;
            }
        }
        return true;
    }

    std::shared_ptr<const Replay> open(const RunSpec& spec, std::stop_token stop) const override
    {
        return m_plain.open(spec, stop);
    }

    std::vector<std::string> warnings(const KnobValues& values) const override
    {
        return m_plain.warnings(values);
    }

    std::string whyIdentical(const KnobValues& baseline, const KnobValues& candidate) const override
    {
        return m_plain.whyIdentical(baseline, candidate);
    }

    std::optional<CommonCap> commonCap(const std::vector<KnobValues>& presets) const override
    {
        return m_plain.commonCap(presets);
    }

private:
    const Model& m_plain;
    ModelDescription m_description;
    std::size_t m_ownMetrics;
    std::vector<Formula> m_formulas;
};

void checkMeasureName(const std::string& name, const std::vector<ModelDescription>& models)
{
    const auto isControl = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
    if (name.empty() || name != trimmed(name) || name.find_first_of("=\"") != std::string::npos ||
        std::ranges::any_of(name, isControl) || withoutDirectionControls(name) != name) {
        throw InputError("it needs a name of one line, with no = or \" in it.");
    }
    if (name.size() > limits::measureNameLength) {
        throw InputError(fmt::format("its name passes the limit of {} characters. Shorten it.",
                                     limits::measureNameLength));
    }
    const auto hasIt = [&](const ModelDescription& model) {
        return model.findMetric(name).has_value();
    };
    if (std::ranges::any_of(models, hasIt) || equalIgnoringCase(name, "gap")) {
        throw InputError("a metric or another measure has that name. Choose a different one.");
    }
}

} // namespace

const Game& measuredGame(const Game& game, const std::vector<OwnMeasure>& measures)
{
    return game.withMeasures(measures, [](const Model& plain, const Game& measured) {
        return std::make_unique<const MeasuredModel>(plain, measured);
    });
}

void checkMeasures(const Game& game, const std::vector<OwnMeasure>& measures)
{
    if (measures.size() > limits::measures) {
        throw InputError(fmt::format("There are {} measures, which is past the limit of {}.",
                                     measures.size(), limits::measures));
    }
    std::vector<ModelDescription> models = game.original().descriptions();
    for (const OwnMeasure& measure : measures) {
        try {
            checkMeasureName(measure.name, models);
            // The model that read furthest has the most telling complaint.
            std::vector<FormulaError> errors;
            for (ModelDescription& model : models) {
                try {
                    addMeasure(model, measure);
                } catch (const FormulaError& error) {
                    errors.insert(errors.begin(), error);
                }
            }
            if (errors.size() == models.size()) {
                throw InputError(*std::ranges::max_element(errors, {}, &FormulaError::offset));
            }
        } catch (const InputError& error) {
            throw error.at("the measure " + inQuotes(measure.name));
        }
    }
}

OwnMeasure parseMeasure(std::string_view text)
{
    const std::size_t equals = text.find('=');
    const bool isComparison = equals != std::string_view::npos && equals > 0 &&
                              (text.substr(equals).starts_with("==") ||
                               std::string_view("<>!").find(text[equals - 1]) != text.npos);
    if (equals == std::string_view::npos || isComparison) {
        throw InputError(fmt::format("{} has no name. Write NAME=FORMULA, such as "
                                     "perWave=minutes/waves.",
                                     inQuotes(text)));
    }
    return {std::string(trimmed(text.substr(0, equals))),
            std::string(trimmed(text.substr(equals + 1)))};
}

std::vector<OwnMeasure> joinedMeasures(std::vector<OwnMeasure> measures,
                                       const std::vector<OwnMeasure>& more)
{
    for (const OwnMeasure& measure : more) {
        const auto namesake = std::ranges::find_if(measures, [&](const OwnMeasure& each) {
            return equalIgnoringCase(each.name, measure.name);
        });
        if (namesake == measures.end()) {
            measures.push_back(measure);
        } else if (namesake->formula != measure.formula) {
            throw InputError(fmt::format("the measure {} is {} in one place and {} in another. "
                                         "Rename one of them.",
                                         inQuotes(measure.name), namesake->formula,
                                         measure.formula));
        }
    }
    return measures;
}

} // namespace soundcheck
