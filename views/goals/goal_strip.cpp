#include "views/goals/goal_strip.h"

#include "model/report/goals_report.h"
#include "model/report/text/plain_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>

#include "model/api/game.h"
#include "model/lab/wording.h"
#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int rowHeight = 36;
constexpr int mostRowsShown = 5;
constexpr int markWidth = 24;
constexpr int gaugeWidth = 64;
constexpr double staleOpacity = 0.4;

/// A tick, a cross or a question mark, so that the verdict does not rest on colour alone.
void drawMark(QPainter& painter, const QRectF& cell, GoalStatus status)
{
    const QPointF at = cell.center();
    painter.setPen(
        QPen(Theme::current().colour(colourOf(status)), 1.8, Qt::SolidLine, Qt::RoundCap));
    if (status == GoalStatus::Met) {
        painter.drawPolyline(
            QPolygonF({at + QPointF(-4, 0), at + QPointF(-1, 3), at + QPointF(4, -4)}));
    } else if (status == GoalStatus::Missed) {
        painter.drawLine(at + QPointF(-3.5, -3.5), at + QPointF(3.5, 3.5));
        painter.drawLine(at + QPointF(-3.5, 3.5), at + QPointF(3.5, -3.5));
    } else {
        painter.drawText(cell, Qt::AlignCenter, "?");
    }
}

/// The bounds as a band, and the interval over it.
void drawGauge(QPainter& painter, const QRectF& box, const GoalVerdict& verdict)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Estimate& estimate = verdict.estimate;
    const double min = verdict.plan.goal.min.value_or(-infinity);
    const double max = verdict.plan.goal.max.value_or(infinity);
    double least = estimate.value;
    double most = estimate.value;
    for (const double value : {min, max, estimate.low, estimate.high}) {
        least = std::isfinite(value) ? std::min(least, value) : least;
        most = std::isfinite(value) ? std::max(most, value) : most;
    }
    const double margin = most > least ? (most - least) / 3 : 1;
    const auto xOf = [&](double value) {
        const double share = (value - least + margin) / (most - least + 2 * margin);
        return box.left() + box.width() * std::clamp(share, 0.0, 1.0);
    };
    const Theme& theme = Theme::current();
    const double y = box.center().y();
    QColor band = theme.friendly;
    band.setAlphaF(0.28F);
    painter.fillRect(QRectF(box.left(), y - 0.5, box.width(), 1), theme.border);
    painter.fillRect(QRectF(QPointF(xOf(min), y - 4), QPointF(xOf(max), y + 4)), band);

    const QColor colour = theme.colour(colourOf(verdict.status));
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(xOf(estimate.low), y, xOf(estimate.high), y));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(xOf(estimate.value), y), 2, 2);
}

/// Such as "met · 72% · Full rules". The model is named only where the game has a choice of them.
QString summaryOf(const GoalVerdict& verdict)
{
    const Model& model = *verdict.plan.model;
    return QString::fromStdString(
        std::string(nameOf(verdict.status)) + " · " + figureText(verdict) +
        (model.game().models.size() > 1 ? " · " + modelTitle(model.describe()) : ""));
}

/// "0 of 2 met" would read as a failure where nothing is missed and more seeds would settle it.
QString tallyOf(const std::vector<GoalLine>& lines)
{
    const auto countOf = [&](GoalStatus status) {
        return std::ranges::count_if(lines, [status](const GoalLine& line) {
            return line.verdict && line.verdict->status == status;
        });
    };
    const auto unclear = countOf(GoalStatus::Unclear);
    if (unclear > 0 && countOf(GoalStatus::Missed) == 0) {
        return GoalStrip::tr("%1 of %2 unclear").arg(unclear).arg(lines.size());
    }
    return GoalStrip::tr("%1 of %2 met").arg(countOf(GoalStatus::Met)).arg(lines.size());
}

} // namespace

class GoalRow : public QAbstractButton {
public:
    explicit GoalRow(QWidget* parent) : QAbstractButton(parent)
    {
        setFixedHeight(rowHeight);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

    void setLine(const GoalLine& line, bool stale)
    {
        m_line = line;
        m_stale = stale;
        const QString name = QString::fromStdString(oneLine(line.name));
        const QString detail =
            QString::fromStdString(line.verdict ? std::string(nameOf(line.verdict->status)) + ". " +
                                                      verdictSentence(*line.verdict)
                                                : line.problem);
        setAccessibleName(name);
        setAccessibleDescription(detail);
        setToolTip(plainToolTip(detail.isEmpty() ? name : name + ": " + detail));
        update();
    }

protected:
    bool event(QEvent* event) override
    {
        return claimsSpace(*event) || QAbstractButton::event(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (underMouse()) {
            painter.fillRect(rect(), theme.raised);
        }
        if (hasFocus()) {
            drawFocusFrame(painter, rect());
        }
        const QRectF top(markWidth, 2, width() - markWidth - 4, 17);
        const QRectF bottom = top.translated(0, 16);
        const auto write = [&](const QRectF& box, const QString& text, const QColor& colour) {
            painter.setPen(colour);
            painter.drawText(box, Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(text, Qt::ElideRight, box.width()));
        };
        write(top, accessibleName(), theme.text);

        painter.setOpacity(m_stale ? staleOpacity : 1);
        const std::optional<GoalVerdict>& verdict = m_line.verdict;
        drawMark(painter, {2, top.top(), markWidth - 2, top.height()},
                 verdict ? verdict->status : GoalStatus::Unclear);
        painter.setFont(smallFont());
        if (!verdict) {
            const bool waits = m_line.problem.empty();
            write(bottom,
                  waits ? tr("Working it out…") : QString::fromStdString(oneLine(m_line.problem)),
                  waits ? theme.mutedText : theme.warning);
            return;
        }
        write(bottom.adjusted(0, 0, -gaugeWidth - 6, 0), summaryOf(*verdict), theme.mutedText);
        if (!std::isnan(verdict->estimate.value)) {
            drawGauge(painter, bottom.adjusted(bottom.width() - gaugeWidth, 0, 0, 0), *verdict);
        }
    }

private:
    GoalLine m_line;
    bool m_stale = false;
};

GoalStrip::GoalStrip(QWidget* parent)
    : QWidget(parent),
      m_tally(new QLabel(this)),
      m_scroll(rowScroller(this)),
      m_column(new QVBoxLayout)
{
    setObjectName("goalStrip");
    auto* heading = new QLabel(tr("Goals"), this);
    setTone(heading, "heading");
    m_tally->setObjectName("goalTally");
    m_tally->setFont(smallFont());
    setTone(m_tally, "muted");
    QToolButton* list = quietButton(tr("Edit…"), this);
    list->setAccessibleName(tr("Edit the goals"));
    QToolButton* tune = quietButton(tr("Tune…"), this);
    m_tune = tune;
    tune->setObjectName("tuneGoals");
    tune->setAccessibleName(tr("Tune to the goals"));
    connect(list, &QToolButton::clicked, this, &GoalStrip::listRequested);
    connect(tune, &QToolButton::clicked, this, &GoalStrip::tuneRequested);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(markWidth, 0, 12, 0);
    header->setSpacing(8);
    header->addWidget(heading);
    header->addWidget(m_tally, 1);
    header->addWidget(list);
    header->addWidget(tune);
    m_column->setContentsMargins({});
    m_column->setSpacing(0);
    m_scroll->setWidget(new QWidget);
    m_scroll->widget()->setLayout(m_column);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 6);
    layout->setSpacing(2);
    layout->addLayout(header);
    layout->addWidget(m_scroll);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
}

void GoalStrip::setLines(const std::vector<GoalLine>& lines, bool stale)
{
    for (; m_rows.size() > lines.size(); m_rows.pop_back()) {
        m_rows.back()->hide();
        m_rows.back()->deleteLater();
    }
    while (m_rows.size() < lines.size()) {
        const int index = static_cast<int>(m_rows.size());
        auto* row = new GoalRow(m_scroll->widget());
        row->setObjectName(QString("goal%1").arg(index));
        connect(row, &GoalRow::clicked, this, [this, index] { emit goalChosen(index); });
        m_column->addWidget(row);
        setTabOrder(m_rows.empty() ? m_tune : m_rows.back(), row);
        m_rows.push_back(row);
    }
    for (std::size_t index = 0; index < lines.size(); ++index) {
        m_rows[index]->setLine(lines[index], stale);
    }
    m_tally->setText(stale ? QString() : tallyOf(lines));
    m_scroll->setFixedHeight(rowHeight * std::min<int>(lines.size(), mostRowsShown));
    setVisible(!lines.empty());
}

void GoalStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(0, 0, width(), 1, Theme::current().border);
}

} // namespace soundcheck
