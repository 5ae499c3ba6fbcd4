#pragma once

#include "app/commands/command.h"
#include "app/commands/set_option.h"
#include "model/base/error.h"
#include "model/lab/model_choice.h"

// The options that commands share, and their checked values. A bad one is an InputError naming it.
namespace soundcheck {

namespace option {
inline const OptionInfo model{
    "--model", "NAME",
    "The model to use. The default is the quickest that reads every knob in play."};
inline const OptionInfo external{"--external", "FILE",
                                 "Starts your own game from its manifest, in place of a model."};
inline const OptionInfo set{"--set", "ID=VALUE",
                            "Sets a knob in every preset named. A * in the ID is any one part, and "
                            "+10% or -10% is relative.",
                            true};
inline const OptionInfo seeds{"--seeds", "N", "Runs the first N seeds. Seed i is 1000 + 7919 i."};
inline const OptionInfo seed{"--seed", "S", "Runs this one seed, or these: 1000,8919."};
inline const OptionInfo firstSeed{"--first-seed", "N", "Starts at seed number N in place of 0."};
inline const OptionInfo measure{"--measure", "NAME=FORMULA",
                                "Adds a metric of your own, such as 'perWave=minutes/waves'.",
                                true};
inline const OptionInfo goals{"--goals", "FILE",
                              "Puts these goals on a scorecard. The exit code stays as it is."};
inline const OptionInfo where{
    "--where", "FORMULA", "Describes only the runs for which this holds, and gives no verdict."};
inline const OptionInfo players{"--players", "A,B",
                                "Named players. The default is the preset's own, usually idle."};
inline const OptionInfo precision{
    "--precision", "X",
    "Adds seeds until every headline interval is within ± X, up to --seeds or else 10,000."};
inline const OptionInfo branch{"--at", "SECONDS:ID=VALUE",
                               "Changes a knob part-way through each run.", true};
inline const OptionInfo metric{"--metric", "ID",
                               "The headline. The default is the model's first metric."};
inline const OptionInfo jobs{"--jobs", "N",
                             "Threads. The default is one to a core. Results never depend on it."};
inline const OptionInfo noStore{"--no-store", "",
                                "Plays every run afresh, and keeps none on disk."};
inline const OptionInfo format{"--format", "FORMAT",
                               "table, json or csv. The default follows --out, or else is table."};
inline const OptionInfo out{"--out", "FILE", "Writes to this file instead of standard output."};
} // namespace option

/// Runs `read`, and puts the option's name before any InputError that it throws.
template <typename Read>
auto within(const OptionInfo& option, Read read)
{
    try {
        return read();
    } catch (const InputError& error) {
        throw error.at(option.name);
    }
}

std::uint64_t wholeNumber(std::string_view text, std::uint64_t least, std::uint64_t most);
/// The option's whole number, or nothing if it is not given.
std::optional<int> countOf(const Arguments& arguments, const OptionInfo& option, int least,
                           int most);
/// A time within a run.
double secondsOf(std::string_view text);
/// Reads "SECONDS:ID=VALUE".
KnobChange knobChangeOf(std::string_view text, const Registry& registry);

/// The one that --external names, or else the program's own. The first call starts it. It has
/// the measures of --measure.
const Game& gameOf(const Arguments& arguments, Charts charts = Charts::NotNeeded);
/// The one that --model names, or else the game's first.
const Model& modelOf(const Arguments& arguments);
/// Whether the command is free to choose among several models.
bool choosesModel(const Arguments& arguments);
/// The ids after --vary, as far as they can be read.
std::vector<std::string> variedIds(const Arguments& arguments);
/// Nothing if neither --seeds nor --seed is given. --first-seed alone takes the `usual` number.
std::optional<SeedPlan> seedsOf(const Arguments& arguments, std::optional<int> usual = {});
/// `overrides` are those of --set.
Scenario scenarioOf(const Arguments& arguments, const Model& model, KnobValues overrides);
/// With the threads asked for, and progress shown on a terminal and any files of asBatch().
Lab labOf(const Arguments& arguments);
/// Whether a name must be one preset, or may be a sheet of several.
enum class Sheets { OneColumn, AllColumns };
/// Each with a name and a colour of its own. What a sheet skips is told on standard error.
std::vector<Preset> presetsNamed(const Arguments& arguments, const std::vector<std::string>& names,
                                 Sheets sheets = Sheets::OneColumn);
Preset presetNamed(const Arguments& arguments, const std::string& name);
/// The presets among the operands, or `current` if there are none, on the model that suits them
/// and passes the command's own `check`, which throws an InputError.
Question questionOf(const Arguments& arguments, Sheets sheets = Sheets::OneColumn,
                    const ModelCheck& check = {});
/// Refuses a measure, a filter or whatever `check` refuses, if it names an event that a game which
/// does not list its events never gives.
void confirmFormulas(const Arguments& arguments, const Question& question,
                     const ModelCheck& check = {});
/// As modelOf(), with the measures of a goals file too.
const Model& modelForGoals(const Arguments& arguments, const std::string& goalsName);

} // namespace soundcheck
