#include "model/api/game.h"
#include "model/base/text.h"
#include "model/base/version.h"
#include "model/studies/study.h"
#include "model/studies/study_text.h"
#include "model/studies/verify.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// A published claim that is true or false, rather than a number. It is published as 1.
bool isFinding(const Figure& figure)
{
    return figure.unit == "finding";
}

std::vector<std::string> namesWith(const std::vector<FigureCheck>& checks, FigureStatus status)
{
    std::vector<std::string> names;
    for (const FigureCheck& check : checks) {
        if (check.status == status) {
            names.push_back(check.figure.name);
        }
    }
    return names;
}

std::string tally(const std::vector<FigureCheck>& checks)
{
    std::string text =
        fmt::format("Matching: {} of {}.", namesWith(checks, FigureStatus::Match).size(),
                    counted(std::ssize(checks), "published figure"));
    for (const auto& [status, words] :
         {std::pair{FigureStatus::Inconclusive, "Inconclusive"},
          std::pair{FigureStatus::KnownDifference, "Known to differ"},
          std::pair{FigureStatus::Differs, "Differing with no explanation"}}) {
        if (const auto names = namesWith(checks, status); !names.empty()) {
            text += fmt::format(" {}: {}.", words, listInWords(names));
        }
    }
    return text;
}

Cell publishedCell(const Figure& figure)
{
    return {plainNumber(figure.published) + (figure.atLeast ? "+" : ""), figure.published};
}

/// With at least as many decimals as the published figure has.
Cell oursCell(const Figure& figure, double ours)
{
    constexpr double hundredth = 0.01;
    const bool needsMore = figure.rounding <= hundredth && !std::isnan(ours);
    return needsMore ? Cell(fixedNumber(ours, 2), ours) : measuredCell(ours);
}

Section modelSection(const Model& model, const std::vector<FigureCheck>& checks)
{
    const ModelDescription& description = model.describe();
    Table table{"", {"Figure", "Published", "Ours", "Tolerance", "Unit", "Seeds", "Status"}};
    Bullets differences;
    for (const auto& [figure, ours, tolerance, status] : checks) {
        if (figure.model != description.id || isFinding(figure)) {
            continue;
        }
        table.rows.push_back({figure.name, publishedCell(figure), oursCell(figure, ours),
                              measuredCell(tolerance), figure.unit,
                              fmt::format("{} v {}", figure.publishedSeeds, figure.seeds),
                              std::string(nameOf(status))});
        if (status == FigureStatus::Differs || status == FigureStatus::KnownDifference) {
            differences.items.push_back(fmt::format("{} ({}): {}", figure.name, figure.label,
                                                    status == FigureStatus::Differs
                                                        ? "no cause is recorded."
                                                        : figure.knownDifference));
        }
    }
    Section section{
        fmt::format("{}, revision {}", capitalised(description.name), description.revision)};
    if (!table.rows.empty()) {
        section.blocks.emplace_back(std::move(table));
    }
    if (!differences.items.empty()) {
        section.blocks.emplace_back(std::move(differences));
    }
    return section;
}

Section findingsSection(const std::vector<FigureCheck>& checks)
{
    Bullets findings;
    for (const auto& [figure, ours, tolerance, status] : checks) {
        if (!isFinding(figure)) {
            continue;
        }
        const bool holds = status == FigureStatus::Match;
        std::string text =
            fmt::format("{}: {} ({}, {} on {}).", holds ? "Reproduced" : "Not reproduced",
                        figure.label, figure.name, counted(figure.seeds, "seed"), figure.preset);
        if (!holds) {
            text += status == FigureStatus::Differs ? " No cause is recorded."
                                                    : " " + capitalised(figure.knownDifference);
        }
        findings.items.push_back(std::move(text));
    }
    Section section{"Published findings"};
    if (!findings.items.empty()) {
        section.blocks.emplace_back(std::move(findings));
    }
    return section;
}

Table figuresSheet(const std::vector<FigureCheck>& checks)
{
    Table sheet{"Figures",
                {"name", "model", "label", "preset", "published", "atLeast", "ours", "tolerance",
                 "unit", "publishedSeeds", "seeds", "status", "calibrated", "knownDifference"}};
    for (const auto& [figure, ours, tolerance, status] : checks) {
        sheet.rows.push_back(
            {figure.name, figure.model, figure.label, figure.preset, plainCell(figure.published),
             figure.atLeast ? "true" : "false", measuredCell(ours), measuredCell(tolerance),
             figure.unit, plainCell(figure.publishedSeeds), plainCell(figure.seeds),
             std::string(nameOf(status)), figure.calibrated, figure.knownDifference});
    }
    return sheet;
}

} // namespace

Report verificationReport(const Game& game, const std::vector<FigureCheck>& checks)
{
    Report report{"Published figures", {tally(checks)}, {}, {figuresSheet(checks)}};
    for (const Model* model : game.models) {
        if (Section section = modelSection(*model, checks); !section.blocks.empty()) {
            report.sections.push_back(std::move(section));
        }
    }
    if (Section section = findingsSection(checks); !section.blocks.empty()) {
        report.sections.push_back(std::move(section));
    }
    const Bullets caveats{{
        studiesOf(game).calibration,
        "A tolerance is the 99% range of the gap that chance leaves between the published number "
        "of seeds and ours, from the spread of our runs, plus half the unit that the figure was "
        "printed to. \"+\" marks a figure whose published runs all reached the cap.",
        "A figure is inconclusive if it is within tolerance, but chance alone could move it by "
        "more than a third of its published value. It is no evidence either way.",
        fmt::format("Measured by Soundcheck {}.", programVersion()),
    }};
    report.sections.push_back({"Caveats", {caveats}});
    return report;
}

} // namespace soundcheck
