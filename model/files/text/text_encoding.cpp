#include "model/files/text/text_encoding.h"

#include "model/base/error.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {

DecodedText decodeText(std::string_view bytes, std::string_view wayOut)
{
    const auto marked = QStringConverter::encodingForData(QByteArrayView(bytes));
    const TextEncoding encoding{marked.value_or(QStringConverter::Utf8), marked.has_value()};
    QStringDecoder decoder(encoding.form, QStringConverter::Flag::Stateless);
    const QString decoded = decoder(QByteArrayView(bytes));
    std::string text = decoded.toStdString();
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        throw InputError(
            fmt::format("{}: this is not UTF-8 text. {}", placeInText(text, zero), wayOut));
    }
    if (decoder.hasError() || !decoded.isValidUtf16()) {
        throw InputError(fmt::format("{}: this is not UTF-8 text, most likely because it was saved "
                                     "in a legacy code page such as Windows-1252. {}",
                                     placeInText(text, text.find("\uFFFD")), wayOut));
    }
    return {std::move(text), encoding};
}

std::string encodeText(std::string_view text, TextEncoding encoding)
{
    using Flag = QStringConverter::Flag;
    QStringEncoder encoder(encoding.form, encoding.marked ? Flag::WriteBom : Flag::Default);
    return QByteArray(encoder(QString::fromUtf8(QByteArrayView(text)))).toStdString();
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
