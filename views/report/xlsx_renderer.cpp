#include "views/report/xlsx_renderer.h"

#include "model/base/error.h"
#include "model/files/disk/file_io.h"
#include "model/report/text/plain_text.h"
#include "model/report/text/table_shape.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#include <fmt/format.h>
#include <xlsxwriter.h>

#include <clocale>
#include <span>

#ifdef Q_OS_DARWIN
#include <xlocale.h>
#endif

namespace soundcheck {
namespace {

constexpr int longestSheetName = 31;
constexpr int longestCell = 32'000; // Excel holds 32,767 characters.
constexpr int wordsColumnWidth = 110;
constexpr int widestColumn = 60;
constexpr std::size_t rowsMeasured = 500;
/// The format must have a date. With a fixed one, the same report gives the same bytes.
constexpr std::time_t startOf2000 = 946'684'800;

using Rows = std::span<const std::vector<Cell>>;

/// libxlsxwriter prints numbers with printf, which would write 1,5 for a German user.
#ifdef Q_OS_UNIX
class PlainLocale {
public:
    PlainLocale() : m_plain(newlocale(LC_ALL_MASK, "C", nullptr)), m_before(uselocale(m_plain)) {}
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;

    ~PlainLocale()
    {
        uselocale(m_before);
        freelocale(m_plain);
    }

private:
    locale_t m_plain;
    locale_t m_before;
};
#else
/// Qt sets the C library's locale from the user's only on Unix, so elsewhere it is plain already.
class PlainLocale {};
#endif

[[noreturn]] void refuse(std::string_view reason)
{
    throw InputError(fmt::format("The workbook could not be put together in the temporary folder "
                                 "({}). Check that the folder exists and has room.",
                                 reason));
}

void check(lxw_error result)
{
    if (result != LXW_NO_ERROR) {
        refuse(lxw_strerror(result));
    }
}

QString shortened(const QString& text, int length)
{
    if (text.size() <= length) {
        return text;
    }
    const int kept = text[length - 2].isHighSurrogate() ? length - 2 : length - 1;
    return text.left(kept) + "…";
}

std::string cellText(std::string_view raw)
{
    // Spreadsheets read _x0041_ as "A" unless its underscore is written in the same code.
    static const QRegularExpression code("_(?=x[0-9A-Fa-f]{4}_)");
    QString text = QString::fromStdString(printable(raw));
    return shortened(text.replace(code, "_x005F_"), longestCell).toStdString();
}

class Workbook {
public:
    Workbook(const QTemporaryDir& folder, const std::string& path)
    {
        std::string scratch = folder.path().toStdString();
        lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = scratch.data()};
        m_book.reset(workbook_new_opt(path.c_str(), &options));
        if (!m_book) {
            refuse("it could not be started");
        }
        lxw_doc_properties properties{};
        properties.created = startOf2000;
        check(workbook_set_properties(m_book.get(), &properties));
        m_bold = workbook_add_format(m_book.get());
        format_set_bold(m_bold);
        m_wrapped = workbook_add_format(m_book.get());
        format_set_text_wrap(m_wrapped);
    }

    void addWords(const Report& report)
    {
        startSheet("Findings");
        check(worksheet_set_column(m_sheet, 0, 0, wordsColumnWidth, nullptr));
        addLines(report.title, m_bold);
        for (const std::string& finding : report.findings) {
            addLines(finding, m_wrapped);
        }
        for (const Section& section : report.sections) {
            const std::vector<std::string> passages = passagesOf(section);
            if (!passages.empty()) {
                ++m_row;
                addLines(section.heading, m_bold);
            }
            for (const std::string& passage : passages) {
                addLines(passage, m_wrapped);
            }
        }
    }

    void addTable(const Table& table, Rows rows)
    {
        startSheet(table.title);
        const auto columns = static_cast<lxw_col_t>(table.columns.size());
        for (lxw_col_t column = 0; column < columns; ++column) {
            const int width = columnWidth(table.columns[column], rows, column);
            check(worksheet_set_column(m_sheet, column, column, width, nullptr));
            addText(column, table.columns[column], m_bold);
        }
        for (const auto& row : rows) {
            ++m_row;
            for (lxw_col_t column = 0; column < columns; ++column) {
                addCell(column, cellAt(row, column));
            }
        }
        worksheet_freeze_panes(m_sheet, 1, 0);
        if (columns > 0) {
            check(worksheet_autofilter(m_sheet, 0, 0, m_row, columns - 1));
        }
    }

    void close() { check(workbook_close(m_book.release())); }

private:
    static std::vector<std::string> passagesOf(const Section& section)
    {
        std::vector<std::string> passages;
        for (const Block& block : section.blocks) {
            if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
                passages.push_back(paragraph->text);
            } else if (const auto* command = std::get_if<Command>(&block)) {
                passages.push_back(command->text);
            } else if (const auto* bullets = std::get_if<Bullets>(&block)) {
                passages.insert(passages.end(), bullets->items.begin(), bullets->items.end());
            }
        }
        return passages;
    }

    static int columnWidth(const std::string& name, Rows rows, std::size_t column)
    {
        constexpr int filterButton = 4;
        int width = std::max(displayWidth(name) + filterButton, 10);
        for (const auto& row : rows.first(std::min(rows.size(), rowsMeasured))) {
            width = std::max(width, displayWidth(cellAt(row, column).text) + 1);
        }
        return std::min(width, widestColumn);
    }

    void startSheet(std::string_view title)
    {
        static const QRegularExpression forbidden(R"([\[\]:*?/\\'"&<>])");
        QString stem = QString::fromStdString(oneLine(title)).replace(forbidden, " ").simplified();
        if (stem.isEmpty()) {
            stem = "Table";
        }
        QString name = shortened(stem, longestSheetName);
        for (int copy = 2; m_names.contains(name, Qt::CaseInsensitive); ++copy) {
            const QString suffix = QString(" (%1)").arg(copy);
            name = shortened(stem, longestSheetName - static_cast<int>(suffix.size())) + suffix;
        }
        m_names.push_back(name);
        m_row = 0;
        m_sheet = workbook_add_worksheet(m_book.get(), name.toStdString().c_str());
        if (!m_sheet) {
            refuse("a sheet could not be added");
        }
    }

    void addText(lxw_col_t column, std::string_view text, lxw_format* format)
    {
        check(worksheet_write_string(m_sheet, m_row, column, cellText(text).c_str(), format));
    }

    void addLines(std::string_view text, lxw_format* format)
    {
        for (const std::string& line : linesOf(text)) {
            addText(0, line, format);
            ++m_row;
        }
    }

    void addCell(lxw_col_t column, const Cell& cell)
    {
        if (cell.number) {
            check(worksheet_write_number(m_sheet, m_row, column, *cell.number, nullptr));
        } else if (!isBlank(cell)) {
            addText(column, cell.text, nullptr);
        }
    }

    // Only closing a workbook releases its sheets' scratch files.
    std::unique_ptr<lxw_workbook, decltype(&workbook_close)> m_book{nullptr, workbook_close};
    lxw_format* m_bold = nullptr;
    lxw_format* m_wrapped = nullptr;
    lxw_worksheet* m_sheet = nullptr;
    lxw_row_t m_row = 0;
    QStringList m_names{"History"}; // Excel keeps this one for itself.
};

} // namespace

std::string renderXlsx(const Report& report, std::size_t rowsPerSheet)
{
    const std::vector<const Table*> tables = sheetsOf(report);
    // libxlsxwriter can only write to a file of its own opening, and not atomically.
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        refuse(folder.errorString().toStdString());
    }
    const std::string path = folder.filePath("report.xlsx").toStdString();
    [[maybe_unused]] const PlainLocale plainLocale;
    Workbook book(folder, path);
    book.addWords(report);
    for (const Table* table : tables) {
        Rows rest = table->rows;
        do {
            const std::size_t count = std::min(rest.size(), rowsPerSheet);
            book.addTable(*table, rest.first(count));
            rest = rest.subspan(count);
        } while (!rest.empty());
    }
    book.close();
    return readFile(path, std::numeric_limits<std::size_t>::max());
}

} // namespace soundcheck
