#include "model/files/text/text_patch.h"

#include "model/report/text/plain_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {
namespace {

/// Bytes kept at each end of an unchanged stretch. A whole file may be one line.
constexpr std::size_t contextBytes = 90;

std::string shortened(std::string_view text)
{
    if (text.size() <= 3 * contextBytes) {
        return std::string(text);
    }
    const auto startOfCharacter = [&](std::size_t at) {
        while ((static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) {
            --at;
        }
        return at;
    };
    return fmt::format("{} … {}", text.substr(0, startOfCharacter(contextBytes)),
                       text.substr(startOfCharacter(text.size() - contextBytes)));
}

} // namespace

std::string patched(std::string_view text, std::vector<TextEdit> edits)
{
    std::ranges::stable_sort(edits, {}, &TextEdit::begin);
    std::string after;
    std::size_t copied = 0;
    for (const TextEdit& edit : edits) {
        after.append(text.substr(copied, std::max(edit.begin, copied) - copied)).append(edit.text);
        copied = std::max(copied, edit.end);
    }
    return after.append(text.substr(copied));
}

std::vector<ChangedLine> changedLines(std::string_view text, std::vector<TextEdit> edits)
{
    std::ranges::sort(edits, {}, &TextEdit::begin);
    std::vector<ChangedLine> lines;
    auto edit = edits.begin();
    std::size_t number = 1;
    for (std::size_t at = 0; edit != edits.end(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
        if (edit->begin < end) {
            ChangedLine& line = lines.emplace_back(ChangedLine{number});
            for (; edit != edits.end() && edit->begin < end; at = (edit++)->end) {
                line.pieces.push_back(
                    {shortened(text.substr(at, edit->begin - at)),
                     std::string(text.substr(edit->begin, edit->end - edit->begin)), edit->text});
            }
            line.pieces.push_back({shortened(text.substr(at, end - at))});
        }
        at = end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
    }
    return lines;
}

std::string diffText(const std::string& path, const std::vector<ChangedLine>& lines)
{
    std::string diff = lines.empty() ? "" : fmt::format("--- {0}\n+++ {0}\n", oneLine(path));
    for (const ChangedLine& line : lines) {
        std::string before;
        std::string after;
        for (const ChangedLine::Piece& piece : line.pieces) {
            before.append(piece.same).append(piece.before);
            after.append(piece.same).append(piece.after);
        }
        diff += fmt::format("@@ -{0} +{0} @@\n-{1}\n+{2}\n", line.number, oneLine(before),
                            oneLine(after));
    }
    return diff;
}

} // namespace soundcheck
