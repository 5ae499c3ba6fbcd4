#include "model/base/error.h"
#include "model/base/text.h"
#include "model/files/data/data_tree.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace soundcheck {
namespace {

/// A #define, or NAME = VALUE with any type and keywords. One that is indented needs a keyword
/// that makes it a constant or a field, since the rest are a function's own variables.
constexpr const char* usualConstants =
    R"(^(?:\#define[ \t]+(?<defined>\w+)[ \t]+|)"
    R"((?:[ \t]+(?=[^\r\n=]{0,200}\b(?:const|constexpr|static|final|readonly|public|export)\b))?)"
    R"((?:[\w@\[\]():]++[ \t]++){0,8}(?<name>\w+)[ \t]*(?::[ \t]*\w*[ \t]*)?=[ \t]*))"
    R"((?<value>[-+]?(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[Tt]rue|[Ff]alse)[fFdD]?)"
    R"([ \t]*[;,]?[ \t]*(?:\r?$|\#|//|/\*|--))";

QRegularExpression constantPattern(const std::string& pattern)
{
    QRegularExpression constants(pattern.empty() ? usualConstants : QString::fromStdString(pattern),
                                 QRegularExpression::MultilineOption);
    if (!constants.isValid()) {
        throw InputError(fmt::format("the pattern {} is no regular expression ({}). Correct it.",
                                     inQuotes(pattern), constants.errorString().toStdString()));
    }
    if (constants.captureCount() < 2) {
        throw InputError(fmt::format("the pattern {} needs two groups in brackets: a constant's "
                                     "name, and then its value.",
                                     inQuotes(pattern)));
    }
    return constants;
}

} // namespace

DataNode sourceTree(std::string_view text, const std::string& pattern)
{
    const QRegularExpression constants = constantPattern(pattern);
    const QStringList groups = constants.namedCaptureGroups();
    const int nameGroup = groups.contains("name") ? static_cast<int>(groups.indexOf("name")) : 1;
    const int valueGroup = groups.contains("value") ? static_cast<int>(groups.indexOf("value")) : 2;
    const QString wide = QString::fromUtf8(text);
    DataNode root;
    qsizetype counted = 0; // Matches are in UTF-16 units, and spans in bytes.
    std::size_t offset = 0;
    for (const QRegularExpressionMatch& match : constants.globalMatch(wide)) {
        if (match.capturedStart(valueGroup) < counted) {
            continue;
        }
        const QStringView before = QStringView(wide).first(match.capturedStart(valueGroup));
        offset += before.sliced(counted).toUtf8().size();
        const QString name = match.captured(match.hasCaptured(nameGroup) ? nameGroup : 1);
        const std::string written = match.captured(valueGroup).toStdString();
        std::string digits = written;
        std::erase(digits, '_');
        DataNode& node = root.children.emplace_back(plainNode(name.toStdString(), digits, offset));
        node.end += written.size() - digits.size();
        offset += written.size();
        counted = match.capturedEnd(valueGroup);
    }
    return root;
}

} // namespace soundcheck
