#include "model/files/text_encoding.h"

#include "model/base/error.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace soundcheck {
namespace {

constexpr std::string_view byteOrderMark = "\uFEFF";
/// In the order of TextEncoding::Form.
constexpr std::array converters{QStringConverter::Utf8, QStringConverter::Utf16LE,
                                QStringConverter::Utf16BE, QStringConverter::Utf32LE,
                                QStringConverter::Utf32BE};

/// Our formats begin with an ASCII character, so a zero beside it betrays UTF-16 that has no mark.
TextEncoding encodingOf(QByteArrayView bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        const auto form = std::ranges::find(converters, *marked) - converters.begin();
        return {static_cast<TextEncoding::Form>(form), true};
    }
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
        return {bytes[0] == 0 ? TextEncoding::Form::Utf16Big : TextEncoding::Form::Utf16Little};
    }
    return {};
}

QStringConverter::Encoding converterFor(TextEncoding encoding)
{
    return converters.at(static_cast<std::size_t>(encoding.form));
}

} // namespace

DecodedText decodeText(std::string_view bytes)
{
    const QByteArrayView view(bytes.data(), static_cast<qsizetype>(bytes.size()));
    const TextEncoding encoding = encodingOf(view);
    QStringDecoder decoder(converterFor(encoding));
    std::string text = QString(decoder(view)).toStdString();
    // The decoder passes over a character that is cut off, and half a surrogate pair.
    const bool isWhole = encoding.form == TextEncoding::Form::Utf8
                             ? text == bytes.substr(encoding.marked ? byteOrderMark.size() : 0)
                             : encodeText(text, encoding) == bytes;
    if (decoder.hasError() || !isWhole) {
        throw InputError(fmt::format("{}: this is not UTF-8 text. Save the file as UTF-8.",
                                     placeInText(text, text.find("\uFFFD"))));
    }
    return {std::move(text), encoding};
}

std::string encodeText(std::string_view text, TextEncoding encoding)
{
    std::string bytes(encoding.marked ? byteOrderMark : "");
    bytes += text;
    if (encoding.form == TextEncoding::Form::Utf8) {
        return bytes;
    }
    QStringDecoder decoder(QStringConverter::Utf8, QStringConverter::Flag::ConvertInitialBom);
    const QString wide = decoder(QByteArrayView(bytes.data(), std::ssize(bytes)));
    QStringEncoder encoder(converterFor(encoding));
    return QByteArray(encoder(wide)).toStdString();
}

bool endsLine(std::string_view text, std::size_t offset)
{
    return text[offset] == '\n' || (text[offset] == '\r' && text.substr(offset + 1, 1) != "\n");
}

std::string placeInText(std::string_view text, std::size_t offset)
{
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
        if (endsLine(text, at)) {
            ++line;
            column = 1;
        } else if ((static_cast<unsigned char>(text[at]) & 0xC0) != 0x80) {
            ++column;
        }
    }
    return fmt::format("line {}, column {}", line, column);
}

} // namespace soundcheck
