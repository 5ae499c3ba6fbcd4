#include "model/report/column_names.h"

#include <algorithm>
#include <set>

namespace soundcheck {

std::vector<std::string> columnsApart(std::vector<std::string> names,
                                      const std::vector<std::string>& taken,
                                      const std::string& prefix)
{
    const std::set<std::string> asked(names.begin(), names.end());
    std::set<std::string> given(taken.begin(), taken.end());
    for (std::string& name : names) {
        for (bool isOwn = true; given.contains(name) || (!isOwn && asked.contains(name));
             isOwn = false) {
            name.insert(0, prefix);
        }
        given.insert(name);
    }
    return names;
}

void addColumnsApart(std::vector<std::string>& columns, std::vector<std::string> names,
                     const std::string& prefix)
{
    std::ranges::move(columnsApart(std::move(names), columns, prefix), std::back_inserter(columns));
}

} // namespace soundcheck
