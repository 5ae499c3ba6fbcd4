#include "model/report/reproduction.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fmt/ranges.h>

namespace soundcheck {
namespace {

/// Lines this short fit on a page, so they paste back from a PDF unbroken.
constexpr std::size_t lineLength = 88;

std::string jsonString(std::string_view text)
{
    std::string quoted = "\"";
    for (const char letter : oneLine(text)) {
        if (letter == '"' || letter == '\\') {
            quoted += '\\';
        }
        quoted += letter;
    }
    return quoted + '"';
}

std::string jsonValue(const KnobValue& value)
{
    const auto* text = std::get_if<std::string>(&value);
    return text ? jsonString(*text) : valueText(value);
}

const Preset* findByName(const std::vector<Preset>& presets, const std::string& name)
{
    const auto found = std::ranges::find(presets, name, &Preset::name);
    return found == presets.end() ? nullptr : &*found;
}

std::string presetJson(const Preset& preset, const Preset* base, const Registry& registry)
{
    std::vector<std::string> entries;
    std::size_t used = lineLength;
    for (const Knob* knob : registry.differing({base ? base->knobs : KnobValues(), preset.knobs})) {
        const std::string entry = fmt::format(" {}: {}", jsonString(knob->id),
                                              jsonValue(registry.valueIn(preset.knobs, knob->id)));
        const bool breaks = used + entry.size() >= lineLength;
        used = (breaks ? 1 : used) + entry.size() + 1;
        entries.push_back(breaks ? "\n " + entry : entry);
    }
    return fmt::format(R"({{"format": 1, "name": {}, {}"knobs": {{{}}}}})", jsonString(preset.name),
                       base ? fmt::format(R"("extends": {}, )", jsonString(base->name)) : "",
                       join(entries, ","));
}

} // namespace

std::string shellWord(std::string_view text)
{
    const auto isPlain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') ||
               std::string_view("+,-./:=_").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) {
        return std::string(text);
    }
    const auto isSpecial = [](unsigned char letter) {
        return letter < ' ' || std::string_view("\"$`\\%!").find(letter) != std::string_view::npos;
    };
    // PowerShell drops an empty word, and takes curly quotes, which begin with these bytes, for
    // quotes.
    if (!text.empty() && std::ranges::none_of(text, isSpecial) &&
        text.find("\xE2\x80") == text.npos) {
        return fmt::format("\"{}\"", text);
    }
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string(R"('"'"')") : std::string(1, letter);
    }
    return quoted + '\'';
}

std::vector<std::string> wordsOfLine(std::string_view line)
{
    std::vector<std::string> words;
    bool isInWord = false;
    char quote = 0;
    for (const char letter : line) {
        if (quote == 0 && std::string_view(" \t\r\n").find(letter) != std::string_view::npos) {
            isInWord = false;
            continue;
        }
        if (!std::exchange(isInWord, true)) {
            words.emplace_back();
        }
        if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    if (quote != 0) {
        throw InputError(
            fmt::format("The command has a {} that is never closed. Close it.", quote));
    }
    std::erase(words, "\\"); // From a command that was pasted in several lines.
    return words;
}

std::string shareablePath(const std::string& path)
{
    namespace fs = std::filesystem;
    const fs::path file(std::u8string(path.begin(), path.end()));
    if (!file.is_absolute()) {
        return path;
    }
    std::error_code gone;
    const fs::path here = fs::current_path(gone);
    const fs::path within = file.lexically_normal().lexically_relative(here);
    const bool isWithin = here.has_relative_path() && !within.empty() && *within.begin() != "..";
    const std::u8string shown = (isWithin ? within : file.filename()).generic_u8string();
    return {shown.begin(), shown.end()};
}

std::vector<std::string> scenarioOptions(const Scenario& scenario)
{
    std::vector<std::string> options;
    if (!scenario.external.empty()) {
        options.push_back("--external " + shellWord(scenario.external));
    } else if (!scenario.model.empty()) {
        options.push_back("--model " + shellWord(scenario.model));
    }
    if (!scenario.players.empty()) {
        options.push_back("--players " + shellWord(join(scenario.players, ",")));
    }
    const SeedPlan& seeds = scenario.seeds;
    options.push_back(seeds.only ? fmt::format("--seed {}", *seeds.only)
                      : seeds.listed.empty()
                          ? fmt::format("--seeds {}", seeds.count)
                          : fmt::format("--seed {}", fmt::join(seeds.listed, ",")));
    if (seeds.first > 0 && !seeds.areNamed()) {
        options.push_back(fmt::format("--first-seed {}", seeds.first));
    }
    for (const OwnMeasure& measure : scenario.measures) {
        options.push_back("--measure " + shellWord(measure.name + "=" + measure.formula));
    }
    for (const auto& [id, value] : scenario.overrides) {
        options.push_back("--set " + shellWord(id + "=" + valueText(value)));
    }
    for (const KnobChange& change : scenario.branch) {
        options.push_back("--at " + shellWord(fmt::format("{}:{}={}", exactNumber(change.time),
                                                          change.id, valueText(change.value))));
    }
    return options;
}

std::string commandLines(const std::string& command, const std::vector<std::string>& arguments)
{
    std::vector<std::string> lines{"soundcheck " + command};
    for (const std::string& argument : arguments) {
        if (lines.back().size() + argument.size() >= lineLength) {
            lines.emplace_back(" ");
        }
        lines.back() += " " + argument;
    }
    return join(lines, " \\\n");
}

std::string reproductionScript(const Comparison& comparison)
{
    Scenario scenario = comparison.scenario;
    scenario.model = comparison.model.id;
    // The seeds that ran, which are fewer than planned if sampling stopped early.
    scenario.seeds.count = comparison.seedCount();
    const std::string metric =
        scenario.metric.empty() ? "" : " --metric " + shellWord(scenario.metric);
    const std::string gap =
        scenario.gapBase.empty() ? "" : " --gap-from " + shellWord(scenario.gapBase);
    return commandScript("report" + metric + gap, comparison.model, comparison.presets, scenario);
}

std::string commandScript(const std::string& command, const ModelDescription& model,
                          const std::vector<Preset>& presets, const Scenario& scenario,
                          const std::vector<std::string>& lastOptions)
{
    const Registry& registry = *model.registry;
    const std::vector<Preset>& bundled = model.game->presets;
    std::string script;
    std::vector<std::string> arguments;
    for (const Preset& preset : presets) {
        const Preset* namesake = findByName(bundled, preset.name);
        if (namesake && registry.differing({namesake->knobs, preset.knobs}).empty()) {
            arguments.push_back(shellWord(preset.name));
            continue;
        }
        const std::string file = fmt::format("reproduced-preset-{}.json", arguments.size() + 1);
        const Preset* base = namesake ? namesake : findByName(bundled, preset.extends);
        script +=
            fmt::format("cat > {} <<'END'\n{}\nEND\n", file, presetJson(preset, base, registry));
        arguments.push_back(file);
    }
    Scenario shared = scenario;
    shared.external = shareablePath(scenario.external);
    std::ranges::move(scenarioOptions(shared), std::back_inserter(arguments));
    arguments.insert(arguments.end(), lastOptions.begin(), lastOptions.end());
    return script + commandLines(command, arguments);
}

std::string forAnySystem(const std::string& script)
{
    const bool isPlain = script.find_first_of("\n'") == std::string::npos;
    return isPlain ? script
                   : "# On Windows, copy these lines and run: soundcheck reproduce\n" + script;
}

Reproduction readReproduction(std::string_view script)
{
    constexpr std::string_view fileStart = "cat > reproduced-";
    constexpr std::string_view fileEnd = ".json <<'END'";
    Reproduction found;
    std::string* file = nullptr;
    std::string command;
    int number = 0;
    for (const std::string& line : split(script, '\n')) {
        ++number;
        if (file != nullptr) {
            file = line == "END" ? nullptr : &file->append(line).append("\n");
        } else if (command.ends_with('\\') ||
                   (command.empty() && line.starts_with("soundcheck "))) {
            command += ' ' + line;
        } else if (line.starts_with(fileStart) && line.ends_with(fileEnd) &&
                   line.find_first_of("/\\:") == line.npos) {
            file = &found.files[wordsOfLine(line).at(2)];
        } else if (!line.empty() && !line.starts_with('#')) {
            throw InputError(fmt::format("line {}, {}, is no part of a report's command. Copy that "
                                         "command alone, and all of it.",
                                         number, inQuotes(line)));
        }
    }
    found.arguments = wordsOfLine(command);
    if (file != nullptr || found.arguments.size() < 2 || command.ends_with('\\')) {
        throw InputError("the command is missing or cut short. Copy all of it from the report.");
    }
    found.arguments.erase(found.arguments.begin());
    return found;
}

} // namespace soundcheck
