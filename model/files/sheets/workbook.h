#pragma once

#include "model/files/sheets/cells.h"

#include <memory>

namespace soundcheck {

/// Whether the bytes begin as an .xlsx file does, or as an older or locked workbook.
bool isWorkbook(std::string_view bytes);

/// An .xlsx file as grids of cells. Whatever is wrong with it is an InputError.
class WorkbookReader {
public:
    struct Worksheet {
        std::string name;
        bool hidden = false;
    };

    /// The most that one reader unpacks, over all the worksheets that it is asked for.
    static constexpr std::size_t unpackedBytes = std::size_t{64} * 1024 * 1024;

    /// The bytes must outlive the reader.
    explicit WorkbookReader(std::string_view bytes);
    WorkbookReader(const WorkbookReader&) = delete;
    WorkbookReader& operator=(const WorkbookReader&) = delete;
    ~WorkbookReader();

    /// In the order of their tabs.
    const std::vector<Worksheet>& worksheets() const;
    /// The rows that hold anything. A formula gives the value that was stored with it. Merged
    /// cells all give the same, except for words that have their row to themselves.
    std::vector<SheetRow> rowsOf(std::size_t worksheet);

    /// A file inside the workbook.
    struct Part {
        std::string path;
        std::string bytes;
    };
    Part partOf(std::size_t worksheet);

private:
    class Parts;
    std::unique_ptr<Parts> m_parts;
};

/// A copy of a workbook in which these parts are replaced.
std::string withParts(std::string_view bytes, const std::vector<WorkbookReader::Part>& parts);

} // namespace soundcheck
