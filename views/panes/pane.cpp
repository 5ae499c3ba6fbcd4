#include "views/panes/pane.h"

#include "views/charts/chart_view.h"

#include <QBoxLayout>
#include <QGraphicsOpacityEffect>
#include <QLabel>
#include <QPushButton>
#include <QStackedLayout>

namespace soundcheck {

Pane::Pane(QString waitingFor, QWidget* parent)
    : QWidget(parent),
      m_waitingFor(std::move(waitingFor)),
      m_pages(new QStackedLayout(this)),
      m_message(new QLabel(m_waitingFor)),
      m_offer(new QPushButton),
      m_content(new QWidget)
{
    m_message->setObjectName("paneMessage");
    m_message->setTextFormat(Qt::PlainText);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setWordWrap(true);
    m_message->setProperty("tone", "muted");
    m_offer->setObjectName("paneOffer");
    m_offer->hide();
    connect(m_offer, &QPushButton::clicked, this, [this] {
        showMessage(m_waitingFor);
        emit offerAccepted();
    });
    auto* notice = new QWidget;
    auto* column = new QVBoxLayout(notice);
    column->addStretch();
    column->addWidget(m_message);
    column->addWidget(m_offer, 0, Qt::AlignHCenter);
    column->addStretch();
    m_pages->addWidget(notice);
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
    m_offer->hide();
    m_pages->setCurrentWidget(m_message->parentWidget());
}

void Pane::showOffer(const QString& text, const QString& button)
{
    showMessage(text);
    m_offer->setText(button);
    m_offer->show();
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

void Pane::dimWhenStale(QWidget* widget)
{
    auto* effect = new QGraphicsOpacityEffect(widget);
    effect->setOpacity(ChartView::staleOpacity);
    effect->setEnabled(false);
    widget->setGraphicsEffect(effect);
    m_dimmed.push_back(widget);
}

} // namespace soundcheck
