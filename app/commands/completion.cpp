#include "app/commands/completion.h"

#include "app/commands/options.h"
#include "model/api/game.h"
#include "model/base/text.h"
#include "model/files/presets/figures_file.h"
#include "model/files/presets/goals_file.h"
#include "model/files/presets/preset_file.h"
#include "model/studies/study.h"

#include <algorithm>

namespace soundcheck {
namespace {

using Words = std::vector<std::string>;

template <typename Items, typename Name>
Words namesOf(const Items& items, Name name)
{
    Words names;
    std::ranges::transform(items, std::back_inserter(names), name);
    return names;
}

Words prefixed(const std::string& prefix, const Words& words)
{
    return namesOf(words, [&](const std::string& word) { return prefix + word; });
}

/// The model that the line names so far, or else the default one. Null if the game has none.
const Model* modelNamedIn(const Words& words, const Game& game)
{
    const auto flag = std::ranges::find(words, option::model.name);
    const Model* named = words.end() - flag > 1 ? game.findModel(*(flag + 1)) : nullptr;
    return named != nullptr || game.models.empty() ? named : game.models.front();
}

/// "ID=" for each knob that the model reads, and once that is typed, the knob's choices.
Words assignments(const ModelDescription& model, const std::string& typed)
{
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos) {
        Words ids;
        for (const Knob& knob : model.registry->knobs()) {
            if (knob.isReadBy(model.id)) {
                ids.push_back(knob.id + "=");
            }
        }
        return ids;
    }
    const Knob* knob = model.registry->find(typed.substr(0, equals));
    if (knob == nullptr) {
        return {};
    }
    return prefixed(typed.substr(0, equals + 1),
                    knob->control == Control::Toggle ? Words{"false", "true"} : knob->options);
}

/// Goes by the word that stands for the value in the help, such as PRESET or FILE.
Completion valuesFor(std::string_view placeholder, const Game& game)
{
    if (placeholder == "PRESET" || placeholder == "BASELINE" || placeholder == "CANDIDATE") {
        return {namesOf(game.presets, &Preset::name), true};
    }
    if (placeholder == "GOALS") {
        return {bundledGoalNames(game), true};
    }
    if (placeholder == "FIGURE") {
        return {namesOf(studiesOf(game).figures, &Figure::name)};
    }
    if (placeholder == "FORMAT") {
        return {{"table", "json", "csv"}};
    }
    return {.takesFile =
                placeholder == "FILE" || placeholder == "PART" || placeholder == "REPOSITORY"};
}

Completion optionValues(const OptionInfo& option, const ModelDescription& model,
                        const std::string& typed)
{
    if (option.name == option::model.name) {
        return {namesOf(model.game->descriptions(), &ModelDescription::id)};
    }
    if (option.name == option::players.name && option.placeholder == option::players.placeholder) {
        const std::string earlier = typed.substr(0, typed.rfind(',') + 1);
        return {prefixed(earlier, namesOf(model.players, &Player::id))};
    }
    if (option.placeholder.starts_with("ID=")) {
        return {assignments(model, typed)};
    }
    if (option.name == "--metric") {
        return {namesOf(model.metrics, &MetricInfo::id)};
    }
    return valuesFor(option.placeholder, *model.game);
}

/// The word of the usage that stands for an operand. The last goes on standing for the rest.
std::string operandPlaceholder(const OperandsInfo& operands, std::size_t index)
{
    std::string usage = operands.usage.substr(0, operands.usage.find("--"));
    std::erase_if(usage,
                  [](char letter) { return letter == '[' || letter == ']' || letter == '.'; });
    const Words placeholders = split(trimmed(usage), ' ');
    if (index >= operands.most || placeholders.empty()) {
        return {};
    }
    return placeholders[std::min(index, placeholders.size() - 1)];
}

Completion withinCommand(const CommandInfo& command, const Game& game, const Words& earlier,
                         const std::string& typed)
{
    const OptionInfo* awaitingValue = nullptr;
    std::size_t operands = 0;
    for (const std::string& word : earlier) {
        const auto option = std::ranges::find(command.options, word, &OptionInfo::name);
        if (awaitingValue != nullptr) {
            awaitingValue = nullptr;
        } else if (option != command.options.end() && !option->placeholder.empty()) {
            awaitingValue = &*option;
        } else if (!word.starts_with('-')) {
            ++operands;
        }
    }
    if (awaitingValue != nullptr) {
        const Model* model = modelNamedIn(earlier, game);
        return model != nullptr ? optionValues(*awaitingValue, model->describe(), typed)
                                : valuesFor(awaitingValue->placeholder, game);
    }
    const std::string placeholder = operandPlaceholder(command.operands, operands);
    if (typed.starts_with('-') || placeholder.empty()) {
        Words names = namesOf(command.options, &OptionInfo::name);
        names.emplace_back("--help");
        return {names};
    }
    if (placeholder == "NAME") {
        return {namesOf(studiesOf(game).studies, &Study::name)};
    }
    return valuesFor(placeholder, game);
}

Completion choicesAfter(const CommandSet& known, const Words& earlier, const std::string& typed)
{
    if (earlier.empty()) {
        return typed.starts_with('-')
                   ? Completion{{"--help", "--version", option::external.name}}
                   : Completion{namesOf(known.commands, &CommandInfo::name), true};
    }
    const auto command = std::ranges::find(known.commands, earlier.front(), &CommandInfo::name);
    if (command == known.commands.end()) {
        return {.takesFile = true};
    }
    return withinCommand(*command, known.games.firstIfAny(),
                         Words(earlier.begin() + 1, earlier.end()), typed);
}

} // namespace

Completion completionOf(const CommandSet& known, Words words)
{
    std::string typed;
    if (!words.empty()) {
        typed = std::move(words.back());
        words.pop_back();
    }
    Completion completion = choicesAfter(known, words, typed);
    std::erase_if(completion.words,
                  [&](const std::string& word) { return !word.starts_with(typed); });
    return completion;
}

std::string completionText(const Completion& completion)
{
    std::string text = completion.takesFile ? "files\n" : "no-files\n";
    for (const std::string& word : completion.words) {
        text += word + '\n';
    }
    return text;
}

} // namespace soundcheck
