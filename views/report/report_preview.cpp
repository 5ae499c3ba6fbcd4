#include "views/report/report_preview.h"

#include "model/report/comparison_report.h"
#include "views/charts/chart_view.h"
#include "views/report/block_widgets.h"

#include <QBoxLayout>

namespace soundcheck {
namespace {

constexpr int widestPage = 1000;

} // namespace

ReportPreview::ReportPreview(QWidget* parent) : QScrollArea(parent), m_column(new QVBoxLayout)
{
    setObjectName("reportPreview");
    setAccessibleName("Report preview");
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the page's width, and draw every figure again.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

    auto* page = new QFrame;
    page->setProperty("card", true);
    page->setMaximumWidth(widestPage);
    auto* margins = new QVBoxLayout(page);
    margins->setContentsMargins(28, 22, 28, 28);
    margins->addLayout(m_column);
    margins->addStretch(1);
    m_column->setSpacing(10);

    auto* desk = new QWidget;
    auto* row = new QHBoxLayout(desk);
    row->setContentsMargins({});
    row->addWidget(page);
    setWidget(desk);

    connect(&m_timer, &QTimer::timeout, this, &ReportPreview::makeNextPart);
}

void ReportPreview::setReport(Report report)
{
    m_report = std::move(report);
    plan();
    m_made = 0;
    m_timer.start();
}

void ReportPreview::setNotes(const std::string& notes)
{
    m_report = withNotes(std::move(m_report), notes);
    const bool hadNotesPart = m_notesPart.has_value();
    plan();
    if (!hadNotesPart) {
        m_timer.start();
    } else if (*m_notesPart < m_made) {
        replacePart(*m_notesPart, m_makers[*m_notesPart]());
    }
}

void ReportPreview::plan()
{
    m_notesPart.reset();
    m_makers = {[this] { return titleWidget(m_report.title); }};
    for (const std::string& finding : m_report.findings) {
        m_makers.emplace_back([&finding] { return findingWidget(finding); });
    }
    for (const Section& section : m_report.sections) {
        if (section.heading == notesHeading) {
            m_notesPart = m_makers.size();
            if (section.blocks.empty()) {
                m_makers.emplace_back([] { return new QWidget; });
            }
        }
        for (std::size_t block = 0; block < section.blocks.size(); ++block) {
            m_makers.emplace_back([&section, block] { return blockWidget(section, block); });
        }
    }
}

void ReportPreview::makeNextPart()
{
    if (m_made < m_makers.size()) {
        replacePart(m_made, m_makers[m_made]());
        ++m_made;
        return;
    }
    while (std::cmp_greater(m_column->count(), m_makers.size())) {
        delete m_column->itemAt(m_column->count() - 1)->widget();
    }
    m_timer.stop();
    followTabOrder();
}

void ReportPreview::replacePart(std::size_t part, QWidget* widget)
{
    const auto index = static_cast<int>(part);
    if (index < m_column->count()) {
        delete m_column->itemAt(index)->widget();
    }
    m_column->insertWidget(index, widget);
    if (const auto* view = widget->findChild<ChartView*>()) {
        connect(view, &ChartView::pointClicked, this, [this, view](int series, qint64 tag) {
            emit chartClicked(view->chart(), series, tag);
        });
    }
    // Shown now, not a turn later, or the page would shrink for a moment and lose its place.
    widget->show();
}

/// Widgets join the end of the dialog's tab order as they are made, after its buttons.
void ReportPreview::followTabOrder()
{
    QWidget* previous = this;
    for (int part = 0; part < m_column->count(); ++part) {
        for (QWidget* child : m_column->itemAt(part)->widget()->findChildren<QWidget*>()) {
            if ((child->focusPolicy() & Qt::TabFocus) != 0 && !child->isWindow() &&
                !child->focusProxy()) {
                setTabOrder(std::exchange(previous, child), child);
            }
        }
    }
}

} // namespace soundcheck
