#include "views/knobs/world_table.h"

#include "model/base/error.h"
#include "views/parts/small_parts.h"

#include <QGridLayout>
#include <QLabel>
#include <QLocale>

namespace soundcheck {
namespace {

constexpr int shownDigits = 4;

/// The factors, then their product.
std::vector<WorldFactor> columnsOf(const WorldSettings& settings)
{
    std::vector<WorldFactor> columns = worldFactors(settings);
    columns.push_back({"Product", composeWorld(settings)});
    return columns;
}

QLabel* addCell(QGridLayout& grid, std::string_view text, int row, int column)
{
    auto* label = new QLabel(QString::fromStdString(std::string(text)));
    label->setAlignment((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    setTone(label, "muted");
    grid.addWidget(label, row, column);
    label->setFont(smallFont());
    return label;
}

} // namespace

WorldTable::WorldTable(QWidget* parent) : QWidget(parent), m_caption(plainLabel({}, this))
{
    setObjectName("worldTable");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(24, 6, 9, 6);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(3);

    const int rows = static_cast<int>(worldFields.size());
    for (int row = 0; row < rows; ++row) {
        addCell(*grid, worldFields.at(row).label, row + 1, 0);
    }
    for (const WorldFactor& factor : columnsOf({})) {
        std::vector<QLabel*>& cells = m_cells.emplace_back();
        const int column = static_cast<int>(m_cells.size());
        addCell(*grid, factor.name, 0, column);
        for (int row = 0; row < rows; ++row) {
            cells.push_back(addCell(*grid, {}, row + 1, column));
            cells.back()->setObjectName(
                QString::fromStdString(std::string(worldFields.at(row).id) + ":" + factor.name));
        }
    }
    m_caption->setFont(smallFont());
    grid->addWidget(m_caption, rows + 1, 0, 1, -1);
}

void WorldTable::setSettings(const WorldSettings& settings)
{
    std::vector<WorldFactor> columns;
    QString caption = settings.enabled ? "" : "World difficulty is off, so every factor is 1.";
    try {
        columns = columnsOf(settings);
    } catch (const InputError& error) {
        caption = error.what();
    }
    m_caption->setText(caption);
    m_caption->setVisible(!caption.isEmpty());
    setTone(m_caption, columns.empty() ? "warning" : "muted");

    for (std::size_t column = 0; column < columns.size(); ++column) {
        const char* sign = column == 0 ? "" : column + 1 == columns.size() ? "=" : "×";
        for (std::size_t row = 0; row < worldFields.size(); ++row) {
            const double value = columns[column].multipliers.*worldFields.at(row).member;
            m_cells[column][row]->setText(sign + locale().toString(value, 'g', shownDigits));
            setTone(m_cells[column][row], value == 1 ? "muted" : "");
        }
    }
}

} // namespace soundcheck
