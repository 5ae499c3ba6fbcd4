#pragma once

#include "model/api/look.h"
#include "model/lab/watching/framing.h"
#include "model/report/document/chart.h"

#include <variant>

// Every string here is plain text. Each renderer escapes it for its own format.
namespace soundcheck {

/// How a cell is set off from the others. Its text says the same without colour.
enum class Tone { Plain, Good, Bad, Doubtful, Changed, Heading };

struct Cell {
    std::string text;
    std::optional<double> number; ///< What a spreadsheet holds in place of the text.
    Tone tone = Tone::Plain;

    Cell(std::string words = {}) : text(std::move(words)) {}
    Cell(const char* words) : text(words) {}
    Cell(std::string words, double value)
        : text(std::move(words)),
          number(std::isfinite(value) ? std::optional(value) : std::nullopt)
    {
    }
};

struct Table {
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows;
};

struct Paragraph {
    std::string text;
};

struct Bullets {
    std::vector<std::string> items;
};

/// A command line, to be copied.
struct Command {
    std::string text;
};

struct MapPanel {
    std::string name;
    int colour = 0;
    Frame frame;
    Look look;
};

/// Maps side by side under one camera.
struct MapPicture {
    std::string caption;
    std::vector<MapPanel> panels;
    Framing framing;
};

using Block = std::variant<Paragraph, Bullets, Table, Chart, MapPicture, Command>;

/// One with no blocks is left out of the document.
struct Section {
    std::string heading;
    std::vector<Block> blocks;
};

/// A document that the terminal, the window and every file format render alike.
struct Report {
    std::string title;
    /// They come first. A finding's first line is its verdict, and any others are its small print.
    std::vector<std::string> findings;
    std::vector<Section> sections;
    /// The figures as tidy tables: the sheets of a workbook. A CSV file holds the last one.
    std::vector<Table> sheets;
};

} // namespace soundcheck
