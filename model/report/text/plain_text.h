#pragma once

#include <string>
#include <string_view>
#include <vector>

// Users' text, made safe to show. Every renderer starts from these.
namespace soundcheck {

/// Valid UTF-8 on one line. Whatever could move a terminal's cursor, break an XML file or reverse
/// the text around it becomes a space.
std::string oneLine(std::string_view text);
/// As oneLine, but line breaks are kept, each as "\n".
std::string printable(std::string_view text);
/// The printable lines, with their indents.
std::vector<std::string> linesOf(std::string_view text);

/// The columns that a line takes on a terminal: two for an emoji, none for an accent.
int displayWidth(std::string_view line);
/// Breaks at spaces. A word longer than `width` has a line to itself.
std::vector<std::string> wrapped(std::string_view text, int width);

struct FindingParts {
    std::string_view verdict;
    std::string_view smallPrint;
};

/// Splits one of a report's findings after its first line or, with one line, its first sentence.
FindingParts partsOfFinding(std::string_view finding);

} // namespace soundcheck
