#include "model/base/text.h"
#include "model/files/sheets/sheet_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {

std::string quotedList(std::vector<std::string> names)
{
    constexpr std::size_t mostColumnsNamed = 12;
    const std::size_t count = names.size();
    names.resize(std::min(count, mostColumnsNamed));
    std::ranges::transform(names, names.begin(), inQuotes);
    if (count > names.size()) {
        names.push_back(counted(count - names.size(), "other"));
    }
    return listInWords(names);
}

NoKnobs::NoKnobs()
    : InputError("no row holds a knob and a value. Put a knob's id at the "
                 "start of each row, and a preset in each column after it.")
{
}

SeveralWorksheets::SeveralWorksheets(std::vector<std::string> names, const std::string& path)
    : InputError(fmt::format("{0} has knobs in the worksheets {1}. Name one, such as \"{0}:{2}\".",
                             path, quotedList(names), names.front())),
      names(std::move(names))
{
}

} // namespace soundcheck
