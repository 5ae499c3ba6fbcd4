#include "model/files/batch/batch_settings.h"

#include "model/base/text.h"
#include "model/files/batch/fingerprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace soundcheck {
namespace {

using Words = std::vector<std::string>;

/// With the digest of each input in place of its name.
Words meaningOf(Words words, const BatchSettings& settings)
{
    for (std::string& word : words) {
        const auto input = std::ranges::find_if(
            settings.inputs, [&](const BatchInput& each) { return namesInput(word, each.name); });
        if (input != settings.inputs.end()) {
            word.replace(0, input->name.size(), input->digest);
        }
    }
    return words;
}

/// `option` is empty for the operands.
std::string asTyped(const std::string& option, const Words& words)
{
    if (words.empty()) {
        return option.empty() ? "nothing named" : "no " + option;
    }
    return option.empty() ? join(words, " ") : option + " " + join(words, " " + option + " ");
}

const Words& wordsOf(const BatchSettings& settings, const std::string& option)
{
    static const Words none;
    if (option.empty()) {
        return settings.operands;
    }
    const auto found = settings.options.find(option);
    return found == settings.options.end() ? none : found->second;
}

std::optional<std::string> differenceInWords(const BatchSettings& these, const BatchSettings& those)
{
    std::set<std::string> options{""};
    for (const BatchSettings* settings : {&these, &those}) {
        for (const auto& entry : settings->options) {
            options.insert(entry.first);
        }
    }
    for (const std::string& option : options) {
        const Words& ours = wordsOf(these, option);
        const Words& theirs = wordsOf(those, option);
        if (ours != theirs && meaningOf(ours, these) != meaningOf(theirs, those)) {
            return fmt::format("it has {} where there should be {}", asTyped(option, ours),
                               asTyped(option, theirs));
        }
    }
    return std::nullopt;
}

/// The first input of `these` that `those` do not have under any name.
const BatchInput* unmatchedInput(const BatchSettings& these, const BatchSettings& those)
{
    const auto found = std::ranges::find_if(these.inputs, [&](const BatchInput& input) {
        return std::ranges::count(those.inputs, input.digest, &BatchInput::digest) == 0;
    });
    return found == these.inputs.end() ? nullptr : &*found;
}

/// Nothing if they are of a built-in model.
std::optional<Fingerprint> fingerprintIn(const BatchSettings& settings)
{
    const auto game = std::ranges::find(settings.inputs, InputKind::Game, &BatchInput::kind);
    return game == settings.inputs.end() ? std::nullopt
                                         : std::optional(savedFingerprint(game->contents));
}

} // namespace

bool namesInput(const std::string& word, const std::string& name)
{
    return word == name || word.starts_with(name + ':');
}

bool lacksFingerprint(const BatchSettings& settings)
{
    return fingerprintIn(settings) == Fingerprint();
}

std::optional<std::string> differenceInGame(const BatchSettings& these, const BatchSettings& those)
{
    const Fingerprint ours = fingerprintIn(these).value_or(Fingerprint());
    const Fingerprint theirs = fingerprintIn(those).value_or(Fingerprint());
    const std::optional<std::string> changed =
        ours.empty() || theirs.empty() ? std::nullopt : changeBetween(ours, theirs);
    return changed ? std::optional("the game differs in " + *changed) : std::nullopt;
}

std::optional<std::string> differenceBetween(const BatchSettings& these, const BatchSettings& those)
{
    if (these.command != those.command) {
        return fmt::format("it is from \"{}\", not \"{}\"", these.command, those.command);
    }
    if (std::optional<std::string> difference = differenceInGame(these, those)) {
        return difference;
    }
    if (std::optional<std::string> difference = differenceInWords(these, those)) {
        return difference;
    }
    for (const BatchInput* input : {unmatchedInput(these, those), unmatchedInput(those, these)}) {
        if (input != nullptr) {
            return fmt::format("the contents of {} differ", input->name);
        }
    }
    if (these.shard.count != those.shard.count) {
        return fmt::format("its batch was split into {}, not {}",
                           counted(these.shard.count, "part"), those.shard.count);
    }
    if (these.firstRound != those.firstRound) {
        return "its runs are from another revision of the model";
    }
    return std::nullopt;
}

} // namespace soundcheck
