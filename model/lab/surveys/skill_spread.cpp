#include "model/lab/surveys/skill_spread.h"

#include "model/base/error.h"
#include "model/base/text.h"
#include "model/lab/batch_rows.h"
#include "model/lab/comparison_plan.h"

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// Twice the skill should last twice as long. Below this ratio it has bought next to nothing.
constexpr double worthwhileRatio = 1.25;
/// With no more than this share of its runs capped, a mean is taken at its word.
constexpr double negligibleCapped = 0.02;

/// How many times as long the higher of two rungs lasts, scaled to one doubling of skill.
struct Doubling {
    int lower = 0;
    int higher = 0;
    double ratio = missing;
    double low = missing;
    double high = missing;
    bool atLeast = false;
};

/// One metric of one preset along the ladder.
class Curve {
public:
    Curve(const SkillSpread& spread, int preset, int metric)
        : m_spread(spread),
          m_batches(spread.batches[preset]),
          m_metric(metric)
    {
    }

    int top() const { return static_cast<int>(m_batches.size()) - 1; }
    double mean(int rung) const { return summarise(m_batches[rung]->column(m_metric)).mean; }

    bool isCapped(int rung) const
    {
        return m_batches[rung]->cappedCount() > negligibleCapped * m_batches[rung]->size();
    }

    /// The highest doubling that the cap does not hide.
    std::optional<Doubling> highestDoubling() const
    {
        for (int higher = top(); higher > 0; --higher) {
            const auto lower = m_spread.halfOf(higher);
            if (!lower || isCapped(*lower) || !(mean(*lower) > 0)) {
                continue;
            }
            const Doubling doubling = between(*lower, higher);
            if (!isCapped(higher) || doubling.low >= worthwhileRatio) {
                return doubling;
            }
        }
        return std::nullopt;
    }

    /// The last of the rungs that all last about as long as the first.
    int plateauEnd() const
    {
        const double limit = worthwhileRatio * mean(0);
        int rung = 0;
        while (rung < top() && !isCapped(rung + 1) && mean(rung + 1) < limit) {
            ++rung;
        }
        return rung;
    }

private:
    /// The interval of a ratio of paired means, by the delta method.
    Doubling between(int lower, int higher) const
    {
        const double base = mean(lower);
        const double ratio = mean(higher) / base;
        std::vector<double> residuals = m_batches[higher]->column(m_metric);
        for (int run = 0; run < std::ssize(residuals); ++run) {
            residuals[run] -= ratio * m_batches[lower]->value(run, m_metric);
        }
        const Summary scatter = summarise(residuals);
        const double margin = (scatter.high - scatter.low) / 2 / base;
        const double power = 1 / std::log2(m_spread.ladder[higher] / m_spread.ladder[lower]);
        const auto scaled = [power](double value) {
            return std::pow(value < 0 ? 0 : value, power);
        };
        return {lower,
                higher,
                scaled(ratio),
                scaled(ratio - margin),
                scaled(ratio + margin),
                m_batches[higher]->cappedCount() > 0};
    }

    const SkillSpread& m_spread;
    const std::vector<BatchPtr>& m_batches;
    int m_metric;
};

CliffFinding::Kind kindOf(const SkillSpread& spread, const Curve& curve,
                          const std::optional<Doubling>& doubling)
{
    using enum CliffFinding::Kind;
    if (!doubling) {
        return Unclear;
    }
    if (doubling->higher == curve.top() && doubling->high < worthwhileRatio) {
        return Cliff;
    }
    if (!(doubling->low >= worthwhileRatio)) {
        return Unclear;
    }
    return spread.ladder[curve.plateauEnd()] >= spread.ladder.back() / 2 ? LowCliff : NoCliff;
}

std::string rungText(const SkillSpread& spread, int rung)
{
    return valueWithUnit(spread.dial(), spread.ladder[rung]);
}

std::string headlineOf(CliffFinding::Kind kind, const std::string& name, const std::string& plateau)
{
    switch (kind) {
    case CliffFinding::Kind::Cliff:
        return name + " has a common cliff.";
    case CliffFinding::Kind::LowCliff:
        return name + " has a common cliff up to " + plateau + ".";
    case CliffFinding::Kind::NoCliff:
        return name + " has no common cliff.";
    case CliffFinding::Kind::Unclear:
        break;
    }
    return name + " may or may not have a common cliff.";
}

std::string doublingText(const SkillSpread& spread, const Doubling& doubling)
{
    const std::string upTo = doubling.atLeast ? " or more" : " to " + fixedNumber(doubling.high, 2);
    const std::string interval =
        std::isnan(doubling.low) ? "from one seed" : "95%: " + fixedNumber(doubling.low, 2) + upTo;
    return fmt::format("From {} to {}, twice the skill lasts {}{} times as long ({}).",
                       rungText(spread, doubling.lower), rungText(spread, doubling.higher),
                       doubling.atLeast ? "at least " : "", fixedNumber(doubling.ratio, 2),
                       interval);
}

std::string detailOf(const SkillSpread& spread, const Curve& curve, CliffFinding::Kind kind,
                     const std::optional<Doubling>& doubling)
{
    const bool capped = curve.isCapped(curve.top());
    if (!doubling) {
        return capped ? "Too many runs reach the cap to tell. Try a higher cap."
                      : "No two levels of skill could be compared.";
    }
    std::string detail = doublingText(spread, *doubling);
    if (const int plateau = curve.plateauEnd(); plateau > 0) {
        detail += fmt::format(" Up to {}, no one outlasts the weakest player by a quarter.",
                              rungText(spread, plateau));
    }
    if (doubling->higher < curve.top() && capped) {
        detail += " Above that, the cap hides the answer.";
    } else if (kind == CliffFinding::Kind::Unclear) {
        detail += " Under 1.25 would be a cliff, and more seeds would tell.";
    }
    return detail;
}

} // namespace

Summary SkillSpread::summary(int preset, int rung, int metric) const
{
    return summarise(*batches[preset][rung], model, metric);
}

std::optional<int> SkillSpread::halfOf(int rung) const
{
    const auto miss = [&](int lower) {
        return std::abs(std::log2(ladder[rung] / ladder[lower]) - 1);
    };
    std::optional<int> best;
    for (int lower = 0; lower < rung; ++lower) {
        if (ladder[lower] > 0 && ladder[lower] < ladder[rung] &&
            (!best || miss(lower) < miss(*best))) {
            best = lower;
        }
    }
    return best;
}

SkillSpread measureSkillSpread(const Lab& lab, const Question& question,
                               const std::vector<double>& ladder)
{
    const ModelDescription& model = question.model->describe();
    if (!model.skillDial) {
        throw InputError("The " + model.name + " has no skill dial, so it has no skill spread.");
    }
    const SkillDial& dial = *model.skillDial;
    SkillSpread spread{model, question.presets, ladder.empty() ? dial.ladder : ladder};

    Scenario scenario = question.scenario;
    scenario.players.clear();
    const Comparison plan = planComparison({question.model, question.presets, scenario});
    std::vector<std::vector<KnobValues>> rows;
    for (const Outcome& outcome : plan.outcomes.front()) {
        std::vector<KnobValues>& row = rows.emplace_back();
        for (const double skill : spread.ladder) {
            row.push_back(overlaid(outcome.spec.knobs, overlaid(dial.with, {{dial.knob, skill}})));
        }
    }
    spread.batches = runRows(lab, *question.model, scenario, rows);
    return spread;
}

CliffFinding cliffFinding(const SkillSpread& spread, int preset, int metric)
{
    const Curve curve(spread, preset, metric);
    const std::optional<Doubling> doubling = curve.highestDoubling();
    const CliffFinding::Kind kind = kindOf(spread, curve, doubling);
    const std::string headline =
        headlineOf(kind, spread.presets[preset].name, rungText(spread, curve.plateauEnd()));
    return {kind, doubling ? doubling->ratio : missing,
            headline + ' ' + detailOf(spread, curve, kind, doubling), headline};
}

} // namespace soundcheck
