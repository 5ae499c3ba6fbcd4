#include "views/questions/question_pane.h"

#include "model/report/document/chart.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/questions/run_choice.h"

#include "views/theme/theme.h"
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace soundcheck {

QuestionPane::QuestionPane(QWidget* parent)
    : QWidget(parent),
      m_chooser(new RunChooser),
      m_statements(new Statements),
      m_status(new QLabel),
      m_report(plainButton(tr("Report…"), "questionReport"))
{
    m_statements->setObjectName("questionAnswer");
    m_statements->setAccessibleName(tr("The answer"));
    m_status->setObjectName("questionStatus");
    m_status->setTextFormat(Qt::PlainText);
    m_status->setFont(smallFont());
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setTone(m_status, "muted");
    m_report->setToolTip(tr("Opens the answer as a report, to save as a page, a PDF or a sheet."));
    connect(m_report, &QPushButton::clicked, this, &QuestionPane::reportRequested);
}

void QuestionPane::layOut(const QWidgetList& controls, const QList<QPushButton*>& buttons,
                          QWidget* charts)
{
    constexpr int sideWidth = 300;
    auto* side = new QWidget;
    side->setProperty("compact", true);
    side->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(3);
    for (QWidget* control : QWidgetList{m_chooser} + controls) {
        column->addWidget(control);
    }
    m_statements->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    column->addWidget(m_statements, 1);
    column->addWidget(m_status);
    auto* foot = new QHBoxLayout;
    column->addLayout(foot);
    for (QPushButton* button : buttons + QList{m_report}) {
        foot->addWidget(button);
    }

    m_charts = charts;
    QSizePolicy policy = charts->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    charts->setSizePolicy(policy);
    charts->hide(); // Until the first answer.
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 8, 4);
    row->setSpacing(14);
    row->addWidget(side);
    row->addWidget(charts, 1);
}

void QuestionPane::showWaiting(const QString& status)
{
    m_isStale = true;
    m_status->setText(status);
    m_status->setToolTip({});
    m_statements->setEnabled(false);
    m_report->setEnabled(false);
    dimCharts(true);
    update();
}

/// While there are no charts, what is going on stands in their place.
void QuestionPane::paintEvent(QPaintEvent* /*event*/)
{
    if (m_charts->isHidden()) {
        QPainter painter(this);
        painter.setPen(Theme::current().mutedText);
        painter.drawText(m_charts->geometry(), Qt::AlignCenter, m_status->text());
    }
}

void QuestionPane::showProblem(const QString& reason)
{
    showWaiting({});
    m_statements->setEnabled(true);
    m_statements->setStatements({{"No answer", reason.toStdString(), neutralColour, true}});
    m_charts->hide();
}

void QuestionPane::showAnswer(std::vector<Statement> statements, const QString& note)
{
    m_isStale = false;
    m_status->setText(note);
    m_status->setToolTip(plainToolTip(note));
    m_statements->setEnabled(true);
    m_statements->setStatements(std::move(statements));
    m_report->setEnabled(true);
    m_charts->show();
    dimCharts(false);
}

} // namespace soundcheck
