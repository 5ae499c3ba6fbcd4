#include "views/panes/pane.h"

#include "views/charts/chart_view.h"

#include <QBoxLayout>
#include <QGraphicsOpacityEffect>
#include <QLabel>
#include <QStackedLayout>

namespace soundcheck {

Pane::Pane(QString waitingFor, QWidget* parent)
    : QWidget(parent),
      m_waitingFor(std::move(waitingFor)),
      m_pages(new QStackedLayout(this)),
      m_message(new QLabel(m_waitingFor)),
      m_content(new QWidget)
{
    m_message->setObjectName("paneMessage");
    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setProperty("tone", "muted");
    m_pages->addWidget(m_message);
    m_pages->addWidget(m_content);
}

void Pane::setStale(bool stale)
{
    if (std::exchange(m_stale, stale) == stale) {
        return;
    }
    for (ChartView* chart : findChildren<ChartView*>()) {
        chart->setStale(stale);
    }
    for (QWidget* widget : m_dimmed) {
        widget->graphicsEffect()->setEnabled(stale);
    }
}

void Pane::showMessage(const QString& text)
{
    m_message->setText(text);
    m_pages->setCurrentWidget(m_message);
}

void Pane::setHasResult(bool hasResult)
{
    setStale(false);
    if (hasResult) {
        m_pages->setCurrentWidget(m_content);
    } else {
        showMessage(m_waitingFor);
    }
}

QHBoxLayout* Pane::makeRow()
{
    auto* row = new QHBoxLayout(m_content);
    row->setContentsMargins(10, 4, 8, 4);
    row->setSpacing(14);
    return row;
}

QLayout* Pane::makeSideColumn(const QWidgetList& controls, QLabel* note, int width)
{
    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    for (QWidget* control : controls) {
        control->setFixedWidth(width);
        column->addWidget(control);
    }
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    note->setAlignment(Qt::AlignTop);
    note->setProperty("tone", "muted");
    note->setStyleSheet("font-size: 12px");
    note->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    note->setFixedWidth(width);
    column->addWidget(note, 1);
    return column;
}

void Pane::dimWhenStale(QWidget* widget)
{
    auto* effect = new QGraphicsOpacityEffect(widget);
    effect->setOpacity(ChartView::staleOpacity);
    effect->setEnabled(false);
    widget->setGraphicsEffect(effect);
    m_dimmed.push_back(widget);
}

} // namespace soundcheck
