#include "model/games/coven_rush/files/import_account.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// A page that lists more is no longer read. JSON lists them all.
constexpr std::size_t mostKeysListed = 400;
constexpr std::size_t longestKey = 120;

bool isTaken(const HeldValue& held)
{
    return held.value->standing != GameValue::Standing::Foreign;
}

/// In the table's order.
std::vector<HeldValue> takenValues(const HeldValues& held, const Registry& registry)
{
    std::vector<HeldValue> taken;
    for (const Knob& knob : registry.knobs()) {
        if (const auto found = held.find(knob.id); found != held.end() && isTaken(found->second)) {
            taken.push_back(found->second);
        }
    }
    return taken;
}

/// The knobs that have a place in the game's files, and that these files do not give.
std::vector<const Knob*> lackingKnobs(const HeldValues& held, const Registry& registry)
{
    std::vector<const Knob*> lacking;
    for (const Knob& knob : registry.knobs()) {
        const auto found = held.find(knob.id);
        if (!knob.gameFile.empty() && (found == held.end() || !isTaken(found->second))) {
            lacking.push_back(&knob);
        }
    }
    return lacking;
}

std::string keyList(const std::vector<std::string>& keys)
{
    std::vector<std::string> shown;
    for (const std::string& key : keys) {
        if (shown.size() == mostKeysListed) {
            shown.push_back("and " + counted(std::ssize(keys) - std::ssize(shown), "other"));
            break;
        }
        shown.push_back(key.size() > longestKey ? inQuotes(key) : key);
    }
    return join(shown, ", ");
}

Section changedSection(const std::vector<HeldValue>& taken)
{
    Table table{.columns = {"Knob", "File", "Key", "Value", "Our default"}};
    for (const auto& [file, value] : taken) {
        const Knob& knob = *value->knob;
        if (value->value != knob.defaultValue) {
            table.rows.push_back({knob.label, file->name(), value->key,
                                  valueWithUnit(knob, value->value),
                                  valueWithUnit(knob, knob.defaultValue)});
        }
    }
    return {"Taken, and different from our default",
            table.rows.empty() ? std::vector<Block>() : std::vector<Block>{table}};
}

/// A line for each file that has any keys to list.
template <typename KeysOf>
Section sectionByFile(std::string heading, const std::vector<GameFile>& files, const KeysOf& keysOf)
{
    Bullets lines;
    for (const GameFile& file : files) {
        if (const std::vector<std::string> keys = keysOf(file); !keys.empty()) {
            lines.items.push_back(fmt::format("{}: {}", file.name(), keyList(keys)));
        }
    }
    return {std::move(heading),
            lines.items.empty() ? std::vector<Block>() : std::vector<Block>{lines}};
}

Section sameSection(const std::vector<GameFile>& files, const std::vector<HeldValue>& taken)
{
    return sectionByFile("Taken, and the same as our default", files, [&](const GameFile& file) {
        std::vector<std::string> keys;
        for (const HeldValue& held : taken) {
            if (held.file == &file && held.value->value == held.value->knob->defaultValue) {
                keys.push_back(held.value->key);
            }
        }
        return keys;
    });
}

Section overriddenSection(const std::vector<GameFile>& files, const HeldValues& held)
{
    return sectionByFile("Overridden by another file", files, [&](const GameFile& file) {
        std::vector<std::string> keys;
        for (const GameValue& value : file.values) {
            if (value.isSwitch()) {
                continue;
            }
            const HeldValue& winner = held.at(value.knob->id);
            if (winner.file != &file && winner.value->value != value.value) {
                keys.push_back(fmt::format("{} {} ({} has {})", value.key, valueText(value.value),
                                           winner.file->name(), valueText(winner.value->value)));
            }
        }
        return keys;
    });
}

Section deadSection(const std::vector<GameFile>& files)
{
    return sectionByFile("Not read by the game", files, [](const GameFile& file) {
        std::vector<std::string> keys;
        for (const DeadKey& dead : deadKeys) {
            if (dead.file == file.layout && std::ranges::count(file.unmodelled, dead.key) > 0) {
                keys.push_back(fmt::format("{} ({})", dead.key, dead.reason));
            }
        }
        return keys;
    });
}

/// A file that was not given lacks all of its knobs, which a count says better than a list.
Section lackingSection(const std::vector<GameFile>& files, const std::vector<const Knob*>& lacking)
{
    Bullets lines;
    for (const std::string_view name : configFiles) {
        std::vector<std::string> ids;
        for (const Knob* knob : lacking) {
            if (knob->gameFile == name) {
                ids.push_back(knob->id);
            }
        }
        if (ids.empty()) {
            continue;
        }
        const bool given = std::ranges::count(files, name, &GameFile::layout) > 0;
        lines.items.push_back(
            given ? fmt::format("{} lacks {}", name, keyList(ids))
                  : fmt::format("{} was not given: {}", name, counted(std::ssize(ids), "knob")));
    }
    return {"Not in the files, so our default stays",
            lines.items.empty() ? std::vector<Block>() : std::vector<Block>{lines}};
}

Table accountSheet(const Import& imported, const std::vector<HeldValue>& taken,
                   const std::vector<const Knob*>& lacking)
{
    Table sheet{"Import", {"status", "file", "key", "knob", "value", "default"}};
    for (const auto& [file, value] : taken) {
        sheet.rows.push_back({"taken", file->name(), value->key, value->knob->id,
                              valueText(value->value), valueText(value->knob->defaultValue)});
    }
    for (const GameFile& file : imported.files) {
        for (const std::string& key : file.unmodelled) {
            sheet.rows.push_back({"not modelled", file.name(), key});
        }
    }
    for (const Knob* knob : lacking) {
        sheet.rows.push_back({"lacking", knob->gameFile, knob->gameKey, knob->id, "",
                              valueText(knob->defaultValue)});
    }
    return sheet;
}

} // namespace

Report importReport(const Import& imported, const Registry& registry, WarningsShown warnings)
{
    const std::vector<GameFile>& files = imported.files;
    const HeldValues held = heldValues(files);
    const std::vector<HeldValue> taken = takenValues(held, registry);
    const std::vector<const Knob*> lacking = lackingKnobs(held, registry);
    std::vector<std::string> names;
    std::int64_t unmodelled = 0;
    for (const GameFile& file : files) {
        names.push_back(file.name());
        unmodelled += std::ssize(file.unmodelled);
    }

    Report report{.title = "Import of " + listInWords(names)};
    report.findings.push_back(fmt::format(
        "Took {}, with {} different from our default.\nNot modelled: {}. Not in the files, and so "
        "left at our default: {}.",
        counted(std::ssize(taken), "value"), imported.preset.knobs.size(),
        counted(unmodelled, "key"), counted(std::ssize(lacking), "knob")));
    if (warnings == WarningsShown::Yes && !imported.preset.warnings.empty()) {
        report.sections.push_back({"Warnings", {Bullets{imported.preset.warnings}}});
    }
    report.sections.push_back(changedSection(taken));
    report.sections.push_back(overriddenSection(files, held));
    report.sections.push_back(deadSection(files));
    report.sections.push_back(sectionByFile("Not modelled, and left alone by an export", files,
                                            [](const GameFile& file) { return file.unmodelled; }));
    report.sections.push_back(lackingSection(files, lacking));
    report.sections.push_back(sameSection(files, taken));
    report.sheets.push_back(accountSheet(imported, taken, lacking));
    return report;
}

Json importJson(const Import& imported, const Registry& registry)
{
    const HeldValues held = heldValues(imported.files);
    Json account{{"preset", imported.preset.name}, {"knobs", jsonValues(imported.preset.knobs)},
                 {"taken", Json::array()},         {"notModelled", Json::array()},
                 {"lacking", Json::array()},       {"warnings", imported.preset.warnings}};
    for (const auto& [file, value] : takenValues(held, registry)) {
        account["taken"].push_back({{"knob", value->knob->id},
                                    {"value", jsonValue(value->value)},
                                    {"file", file->name()},
                                    {"key", value->key}});
    }
    for (const GameFile& file : imported.files) {
        for (const std::string& key : file.unmodelled) {
            account["notModelled"].push_back({{"file", file.name()}, {"key", key}});
        }
    }
    for (const Knob* knob : lackingKnobs(held, registry)) {
        account["lacking"].push_back(knob->id);
    }
    return account;
}

} // namespace soundcheck
