#pragma once

#include "model/lab/comparison.h"

namespace soundcheck {

/// One word for a POSIX shell, quoted if it needs to be.
std::string shellWord(std::string_view text);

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

} // namespace soundcheck
