#pragma once

#include "model/api/game.h"
#include "model/lab/running/lab.h"
#include "model/report/document/report.h"
#include "model/studies/figure.h"

namespace soundcheck {

/// What a recipe has to work with.
struct StudyContext {
    Lab lab;
    const Model* model = nullptr;
    std::vector<Preset> presets; ///< At least one, each with a colour of its own.
    KnobValues settings;         ///< The study's own, with the user's overrides laid over them.
    KnobValues overrides;        ///< The user's alone.
    SeedPlan seeds;
    std::vector<Preset> versions; ///< The rule versions, oldest first.

    /// The preset, then the settings, then what the recipe varies in one cell of its grid.
    KnobValues knobsFor(const Preset& preset, const KnobValues& cell = {}) const;
    /// Runs each set of values over the seeds, all together, and answers in the same order.
    std::vector<BatchPtr> run(const std::vector<KnobValues>& cells, bool withDetail = false) const;
};

/// What a recipe found. runStudy() adds the title, the set-up and the command that repeats it.
struct StudyResult {
    std::vector<std::string> findings; ///< Worked out from the results, in a designer's words.
    std::vector<Section> sections;     ///< With at least one chart among them.
    std::vector<Table> sheets;         ///< If there are none, the sections' tables serve.
    std::vector<std::string> caveats;
};

/// A small recipe over the lab. docs/extending.md says how to add one.
struct Study {
    std::string name;    ///< As typed after `study`: "idle-loss".
    std::string title;   ///< "Idle loss"
    std::string summary; ///< The question that it answers, in a sentence.
    std::string model;   ///< Empty for the game's default.
    /// The bundled presets that it runs on if none are given. None means every rule version.
    std::vector<std::string> presets{"current"};
    int seeds = 200;
    KnobValues settings; ///< Its conditions, such as caps. They win over a preset's values.
    /// The knobs that its cells set, so that an override of one can be reported as having no say.
    std::vector<std::string> varies;
    std::function<StudyResult(const StudyContext&)> recipe;
};

struct StudyRequest {
    const Game* game = nullptr;
    Lab lab;
    std::vector<Preset> presets;   ///< None means the study's own.
    KnobValues overrides;          ///< They win over the presets and the study's settings.
    std::optional<SeedPlan> seeds; ///< None means the study's own count.

    /// Given each sentence about an override that has no effect. They are caveats too.
    std::function<void(const std::string&)> onWarning;
};

/// The ability of a game that comes with studies and published figures.
struct Studies {
    std::vector<Study> studies; ///< In the order of the menu. Each names its model.
    std::vector<Measure> measures;
    std::vector<Figure> figures;
    std::string calibration; ///< What was fitted to the figures, in a sentence or two.
};

/// Empty for a game that has none.
const Studies& studiesOf(const Game& game);
/// Ignores letter case. Throws an InputError with a suggestion.
const Study& findStudy(const Game& game, std::string_view name);

/// Safe on any thread. Throws InputError and Cancelled.
Report runStudy(const Study& study, const StudyRequest& request);

} // namespace soundcheck
