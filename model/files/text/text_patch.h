#pragma once

#include <string>
#include <string_view>
#include <vector>

// The one way to change values in a file's text, and to show what that changes.
namespace soundcheck {

/// New text for a span of bytes.
struct TextEdit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
};

/// The text with no other byte changed. Edits at one place apply in the order given.
std::string patched(std::string_view text, std::vector<TextEdit> edits);

/// One line that edits change: unchanged text, then old and new, and so on to its end.
struct ChangedLine {
    struct Piece {
        std::string same;
        std::string before;
        std::string after;
    };

    std::size_t number = 0; ///< From 1.
    std::vector<Piece> pieces;
};

/// No edit may span a line end. Long unchanged stretches are shortened.
std::vector<ChangedLine> changedLines(std::string_view text, std::vector<TextEdit> edits);

/// A file's changed lines, laid out as a unified diff. Empty if there are none.
std::string diffText(const std::string& path, const std::vector<ChangedLine>& lines);

} // namespace soundcheck
