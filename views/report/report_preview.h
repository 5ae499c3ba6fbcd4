#pragma once

#include "model/report/document/report.h"

#include <QScrollArea>
#include <QTimer>

#include <functional>

class QVBoxLayout;

namespace soundcheck {

/// A report as one long page. It makes one part a turn of the event loop, each in place of the last
/// report's, so the window never stalls and the reader keeps her place.
class ReportPreview : public QScrollArea {
    Q_OBJECT

public:
    explicit ReportPreview(QWidget* parent = nullptr);

    void setReport(Report report);
    /// Changes only the designer's notes, leaving the rest of the page alone.
    void setNotes(const std::string& notes);
    const Report& report() const { return m_report; }
    bool isComplete() const { return !m_timer.isActive(); }

signals:
    void chartClicked(const soundcheck::Chart& chart, int series, qint64 tag);

private:
    using Maker = std::function<QWidget*()>;

    void plan();
    void makeNextPart();
    void replacePart(std::size_t part, QWidget* widget);
    void followTabOrder();

    Report m_report;
    std::vector<Maker> m_makers;
    std::optional<std::size_t> m_notesPart;
    std::size_t m_made = 0;
    QVBoxLayout* m_column;
    QTimer m_timer;
};

} // namespace soundcheck
