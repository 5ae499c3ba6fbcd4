#pragma once

#include "model/report/document/report.h"
#include "views/report/column_widths.h"

#include <QTableView>

namespace soundcheck {

class TableModel;

/// A report's table, as tall as its rows so that the page scrolls rather than the table.
/// Only a very long one scrolls by itself. Ctrl+C copies the selected cells.
class TableBlock : public QTableView {
public:
    explicit TableBlock(Table table, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitColumns();

    TableModel* m_model;
    std::vector<ColumnNeed> m_needs;
    int m_fittedWidth = -1;
};

} // namespace soundcheck
