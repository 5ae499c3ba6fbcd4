#pragma once

#include <QStringConverter>

#include <string>
#include <string_view>

namespace soundcheck {

/// How a text was saved, so that it can be saved the same way again.
struct TextEncoding {
    using Form = QStringConverter::Encoding;

    Form form = Form::Utf8;
    bool marked = false; ///< It begins with a byte-order mark.
};

struct DecodedText {
    std::string text; ///< UTF-8, with no byte-order mark and with its own line ends.
    TextEncoding encoding;
};

/// Reads UTF-8, or what a byte-order mark names. Anything else is an InputError that names the line
/// and column, and ends with `wayOut`.
DecodedText decodeText(std::string_view bytes, std::string_view wayOut = "Save the file as UTF-8.");
/// Gives back the very bytes that an unchanged text was decoded from.
std::string encodeText(std::string_view text, TextEncoding encoding);

/// Whether a line ends with this byte: a line feed, or a carriage return that has none after it.
bool endsLine(std::string_view text, std::size_t offset);
/// "line 3, column 14", counting characters rather than bytes.
std::string placeInText(std::string_view text, std::size_t offset);

} // namespace soundcheck
