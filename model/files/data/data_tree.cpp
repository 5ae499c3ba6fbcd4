#include "model/files/data/data_tree.h"

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/files/text/text_encoding.h"
#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace soundcheck {
namespace {

/// A larger number is a hash or a handle, which a double could not hold exactly.
constexpr double largestDataNumber = 1e14;
/// How far from a value its comment is looked for. A whole file may be one line.
constexpr std::size_t commentReach = 400;
constexpr int mostCommentLines = 4;
constexpr std::size_t longestIdPart = 200;

std::optional<KnobValue> valueSpelt(std::string_view text)
{
    if (const std::optional<double> number = parseNumber(text)) {
        // With a leading zero it is a code, such as 007, or is in another base.
        const bool isCode = text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
        return isCode || std::abs(*number) > largestDataNumber ? std::nullopt
                                                               : std::optional<KnobValue>(*number);
    }
    const std::string word = text.size() <= 5 ? lowerCase(text) : "";
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off") {
        return false;
    }
    return std::nullopt;
}

/// The child that gives an entry its name, if it has one.
const DataNode* namerOf(const DataNode& node)
{
    if (!node.key.empty() && !node.isElement) {
        return nullptr;
    }
    for (const char* key : {"id", "name"}) {
        for (const DataNode& child : node.children) {
            if (!child.text.empty() && equalIgnoringCase(child.key, key)) {
                return &child;
            }
        }
    }
    return nullptr;
}

class Flattener {
public:
    explicit Flattener(RepeatedKeys repeats) : m_repeats(repeats) {}

    std::vector<DataValue> valuesIn(const DataNode& root)
    {
        visitChildren(root, nullptr, {});
        std::ranges::stable_sort(m_values, {}, &DataValue::begin);
        return std::move(m_values);
    }

private:
    /// What the children of one node need to know of each other.
    struct Siblings {
        std::map<std::string_view, const DataNode*> lastByKey;
        std::map<std::string, int> uses; ///< Of each name, in lower case.
    };

    static std::string freeName(const std::string& wanted, Siblings& siblings)
    {
        std::string name = wanted;
        int& uses = siblings.uses[lowerCase(wanted)];
        while (++uses > 1) {
            name = fmt::format("{}_{}", wanted, uses);
            if (siblings.uses.emplace(lowerCase(name), 1).second) {
                break;
            }
        }
        return name;
    }

    bool isOverridden(const DataNode& child, const Siblings& siblings) const
    {
        return m_repeats == RepeatedKeys::LastWins && !child.key.empty() && !child.isElement &&
               siblings.lastByKey.at(child.key) != &child;
    }

    void visitChildren(const DataNode& node, const DataNode* namer, const std::string& key)
    {
        Siblings siblings;
        for (const DataNode& child : node.children) {
            siblings.lastByKey[child.key] = &child;
        }
        for (const DataNode& child : node.children) {
            if (&child == namer || isOverridden(child, siblings)) {
                continue;
            }
            const std::string step =
                child.key.empty() ? std::to_string(&child - node.children.data()) : child.key;
            const DataNode* name = namerOf(child);
            const std::string& written = name != nullptr && child.isElement ? name->text : step;
            const std::string childKey = key.empty() ? written : fmt::format("{}.{}", key, written);
            m_path.push_back(freeName(asIdPart(name != nullptr ? name->text : step), siblings));
            if (child.value) {
                add(child, childKey, node.isElement && namer != nullptr ? node.key : "");
                // JSON has no comments, so designers keep them under a key with an underscore.
                if (const auto note = siblings.lastByKey.find("_" + child.key);
                    note != siblings.lastByKey.end() && !note->second->value) {
                    m_values.back().comment = oneLine(note->second->text);
                }
            }
            visitChildren(child, name, childKey);
            m_path.pop_back();
        }
    }

    void add(const DataNode& node, const std::string& key, const std::string& entryKind)
    {
        m_values.push_back({.path = m_path,
                            .key = key,
                            .value = *node.value,
                            .isWhole = node.isWhole,
                            .begin = node.begin,
                            .end = node.end,
                            .cell = node.cell,
                            .unit = node.unit,
                            .comment = node.comment,
                            .entryKind = entryKind});
    }

    RepeatedKeys m_repeats;
    std::vector<std::string> m_path;
    std::vector<DataValue> m_values;
};

/// The words of a comment that opens the text.
std::optional<std::string> commentIn(std::string_view text,
                                     const std::vector<std::string_view>& markers)
{
    text = trimmed(text);
    for (const std::string_view marker : markers) {
        if (text.starts_with(marker)) {
            text.remove_prefix(marker.size());
            text = text.substr(0, std::min(text.find("*/"), text.find("-->")));
            text.remove_prefix(std::min(text.find_first_not_of("#/*;!<-"), text.size()));
            return oneLine(trimmed(text));
        }
    }
    return std::nullopt;
}

std::optional<std::string> commentAfter(std::string_view text, std::size_t end,
                                        const std::vector<std::string_view>& markers)
{
    std::string_view rest = text.substr(end, commentReach);
    rest = rest.substr(0, rest.find_first_of("\r\n"));
    if (rest.starts_with("</")) {
        rest.remove_prefix(std::min(rest.find('>'), rest.size()));
    }
    // Only what may close a value stands between it and its comment.
    for (; !rest.empty(); rest.remove_prefix(1)) {
        if (auto comment = commentIn(rest, markers)) {
            return comment;
        }
        if (std::string_view(" \t,;\"'%)]}/>fFdD").find(rest.front()) == std::string_view::npos) {
            break;
        }
    }
    return std::nullopt;
}

/// `before` runs from the value before this one, so only the first on a line has anything above.
std::string commentAbove(std::string_view before, bool startsFile,
                         const std::vector<std::string_view>& markers)
{
    std::vector<std::string> lines = split(before, '\n');
    lines.pop_back();
    std::vector<std::string> comments;
    for (auto line = std::ssize(lines) - 1; line >= (startsFile ? 0 : 1); --line) {
        const std::optional<std::string> comment = commentIn(lines[line], markers);
        if (!comment || std::ssize(comments) == mostCommentLines) {
            break;
        }
        comments.insert(comments.begin(), *comment);
    }
    return std::string(trimmed(join(comments, " ")));
}

} // namespace

std::string asIdPart(std::string_view name)
{
    std::string part = oneLine(trimmed(name).substr(0, longestIdPart));
    const auto isAwkward = [](char letter) {
        return std::string_view(" =,;:*{}\"").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(part, isAwkward, '_');
    return part.empty() ? "_" : part;
}

DataNode plainNode(std::string key, std::string_view text, std::size_t begin)
{
    DataNode node{.key = std::move(key), .text = std::string(text), .begin = begin};
    if (text.ends_with('%') && parseNumber(text.substr(0, text.size() - 1))) {
        text = trimmed(text.substr(0, text.size() - 1));
        node.unit = "%";
    }
    node.end = begin + text.size();
    node.value = text.find_first_of(" \t\r\n") == text.npos ? valueSpelt(text) : std::nullopt;
    node.isWhole = text.find_first_of(".eE") == std::string_view::npos;
    return node;
}

DataNode plainNodeAt(std::string key, std::string_view whole, std::size_t begin, std::size_t end)
{
    const std::string_view text = trimmed(whole.substr(begin, end - begin));
    return plainNode(std::move(key), text, text.empty() ? begin : text.data() - whole.data());
}

void refuseDataAt(std::string_view text, std::size_t offset, std::string_view reason)
{
    throw InputError(fmt::format("{}: {}", placeInText(text, offset), oneLine(reason)));
}

void checkDataDepth(std::size_t depth, std::string_view text, std::size_t offset)
{
    if (depth > limits::jsonDepth) {
        refuseDataAt(text, offset,
                     fmt::format("this is nested past the limit of {} deep. Check that it is the "
                                 "file you meant.",
                                 limits::jsonDepth));
    }
}

std::vector<DataValue> valuesOf(const DataNode& root, RepeatedKeys repeats)
{
    return Flattener(repeats).valuesIn(root);
}

void attachComments(std::vector<DataValue>& values, std::string_view text,
                    const std::vector<std::string_view>& markers)
{
    std::size_t previous = 0;
    for (DataValue& value : values) {
        if (value.comment.empty()) {
            value.comment = commentAfter(text, value.end, markers).value_or("");
        }
        if (value.comment.empty() && previous <= value.begin) {
            const std::size_t from =
                std::max(previous, value.begin - std::min(value.begin, commentReach));
            value.comment = commentAbove(text.substr(from, value.begin - from), from == 0, markers);
        }
        previous = value.end;
    }
}

} // namespace soundcheck
