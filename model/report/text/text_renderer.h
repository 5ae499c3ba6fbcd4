#pragma once

#include "model/report/document/report.h"

#include <span>

namespace soundcheck {

/// For a terminal. Charts, maps and sheets are left out. Ends with a line break.
std::string renderText(const Report& report);
/// The title, if there is one, then aligned columns.
std::string renderText(const Table& table);

/// A header, then the rows. Numbers keep all their digits, a missing one is an empty field, and
/// text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string renderCsv(const Table& table);
/// The same with tabs, which is what a spreadsheet takes from the clipboard.
std::string renderTabbed(const Table& table);
/// The report's last sheet or, if it has none, its last table. Throws an InputError with neither.
std::string renderCsv(const Report& report);
/// What goes before this text in a .csv file. Excel takes one with no byte-order mark for a legacy
/// code page. Plain ASCII reads the same either way, and gets none, which suits scripts.
std::string_view csvFileMark(std::string_view csv);

/// GitHub's flavour. `pictures` are links to its charts and maps, in order. With none it leaves
/// those out, and needs no other file.
std::string renderMarkdown(const Report& report, std::span<const std::string> pictures = {});

} // namespace soundcheck
