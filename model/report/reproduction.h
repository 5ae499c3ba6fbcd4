#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// One word for a POSIX shell, quoted if it needs to be. Where it can, it is quoted as cmd and
/// PowerShell read it too.
std::string shellWord(std::string_view text);
/// Splits a line at the spaces outside quotes. Nothing in it is expanded.
std::vector<std::string> wordsOfLine(std::string_view line);

/// A path as a report may give it: from the working folder, or else the file's name alone.
std::string shareablePath(const std::string& path);

/// The options that ask for a scenario, each with its value, ready for a shell.
std::vector<std::string> scenarioOptions(const Scenario& scenario);

/// "soundcheck", the command and its arguments, in lines short enough for a page.
std::string commandLines(const std::string& command, const std::vector<std::string>& arguments);

/// Shell lines that run the comparison again on any machine. A preset that is not exactly one of
/// the bundled is written out first: its file may have changed since, or may never have existed.
std::string reproductionScript(const Comparison& comparison);
/// The same for any command that takes presets and a scenario, such as "study attrition".
std::string commandScript(const std::string& command, const ModelDescription& model,
                          const std::vector<Preset>& presets, const Scenario& scenario,
                          const std::vector<std::string>& lastOptions = {"--out reproduced.html"});

/// A script as it is shown or copied. One that needs a POSIX shell says how to run it without.
std::string forAnySystem(const std::string& script);

/// What such a script does.
struct Reproduction {
    std::map<std::string, std::string> files; ///< Texts, by name.
    std::vector<std::string> arguments;       ///< Those after "soundcheck".
};

/// Throws an InputError for a line that a report would not have written.
Reproduction readReproduction(std::string_view script);

} // namespace soundcheck
