#pragma once

#include <string>
#include <string_view>

namespace soundcheck {

/// How a text was saved, so that it can be saved the same way again.
struct TextEncoding {
    enum class Form { Utf8, Utf16Little, Utf16Big, Utf32Little, Utf32Big };

    Form form = Form::Utf8;
    bool marked = false; ///< It begins with a byte-order mark.
};

struct DecodedText {
    std::string text; ///< UTF-8, with no byte-order mark and with its own line ends.
    TextEncoding encoding;
};

/// Reads UTF-8, UTF-16 or UTF-32. Anything else is an InputError that names the line and column.
DecodedText decodeText(std::string_view bytes);
/// Gives back the very bytes that an unchanged text was decoded from.
std::string encodeText(std::string_view text, TextEncoding encoding);

/// Whether a line ends with this byte: a line feed, or a carriage return that has none after it.
bool endsLine(std::string_view text, std::size_t offset);
/// "line 3, column 14", counting characters rather than bytes.
std::string placeInText(std::string_view text, std::size_t offset);

} // namespace soundcheck
