#include "views/verdict/verdict_banner.h"

#include "model/base/text.h"
#include "views/help/glossary.h"
#include "views/parts/html_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"
#include "views/verdict/interval_plot.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace soundcheck {
namespace {

constexpr int headlinePixels = 16;
constexpr int detailPixels = 12;
/// Room for a note, so that the maps do not jump when one appears in the middle of a drag.
constexpr int steadyHeight = 74;

/// Between a left-to-right mark, which keeps the sentence running our way, and the isolate's end.
QString isolated(const QString& name)
{
    return QString(QChar(0x200E)) + QChar(0x2068) + name + QChar(0x2069);
}

QLabel* lineOf(const char* name, int pixels, QWidget* parent)
{
    QLabel* label = plainLabel({}, parent);
    label->setObjectName(name);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QFont font = label->font();
    font.setPixelSize(pixels);
    label->setFont(font);
    return label;
}

} // namespace

VerdictBanner::VerdictBanner(QWidget* parent)
    : QFrame(parent),
      m_headline(lineOf("verdictHeadline", headlinePixels, this)),
      m_detail(lineOf("verdictDetail", detailPixels, this)),
      m_notes(lineOf("verdictNotes", detailPixels, this)),
      m_action(new QPushButton(this)),
      m_plot(new IntervalPlot(this))
{
    setObjectName("verdict");
    setAccessibleName(tr("Verdict"));
    setProperty("card", true);
    setMinimumHeight(steadyHeight);
    // So that a screen reader can read it out, and Shift+F1 can show its notes.
    setFocusPolicy(Qt::TabFocus);
    m_headline->setTextFormat(Qt::RichText);
    setTone(m_detail, "muted");
    m_action->setObjectName("verdictAction");
    m_action->setFont(m_detail->font());

    m_foot = new QHBoxLayout;
    m_foot->setSpacing(6);
    m_foot->addWidget(m_notes, 1);
    m_foot->addWidget(m_action);
    m_foot->addStretch();
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addStretch();
    words->addWidget(m_headline);
    words->addWidget(m_detail);
    words->addLayout(m_foot);
    words->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 4, 12, 4);
    row->addLayout(words, 1);
    row->addWidget(m_plot);

    connect(m_action, &QPushButton::clicked, this, [this] {
        if (m_staleReason.isEmpty()) {
            emit seedsRequested(*m_finding.seedsToSettle);
        } else {
            emit rerunRequested();
        }
    });
    m_finding.headline = {{tr("Running the comparison…").toStdString()}};
    refresh();
}

void VerdictBanner::setFinding(Finding finding, std::vector<std::string> warnings)
{
    m_finding = std::move(finding);
    m_warnings = std::move(warnings);
    refresh();
}

void VerdictBanner::setStale(bool stale, const QString& reason)
{
    if (stale != m_stale || reason != m_staleReason) {
        m_stale = stale;
        m_staleReason = reason;
        refresh();
    }
}

void VerdictBanner::addButton(QPushButton* button)
{
    m_foot->insertWidget(m_foot->count() - 1, button);
}

void VerdictBanner::addControl(QWidget* control)
{
    static_cast<QBoxLayout*>(layout())->insertWidget(1, control, 0, Qt::AlignVCenter);
}

QString VerdictBanner::headline() const
{
    return QString::fromStdString(m_finding.headlineText());
}

void VerdictBanner::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    if (hasFocus()) {
        QPainter painter(this);
        drawFocusFrame(painter, rect());
    }
}

void VerdictBanner::changeEvent(QEvent* event)
{
    QFrame::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && layout() != nullptr) {
        refresh();
    }
}

QString VerdictBanner::headlineMarkup() const
{
    const Theme& theme = Theme::current();
    QString markup;
    for (const Phrase& phrase : m_finding.headline) {
        const QColor fresh = phrase.colour ? theme.colour(*phrase.colour) : theme.text;
        // A name in Hebrew or Arabic is isolated, so that it takes no figure of ours along.
        const QString text = htmlText(phrase.text);
        markup += QString("<span style='%1; color:%2'>%3</span>")
                      .arg(m_finding.isForecast ? QString("font-style:italic")
                                                : QString("font-weight:600"),
                           (m_stale ? theme.mutedText : fresh).name(),
                           phrase.colour && text.isRightToLeft() ? isolated(text) : text);
    }
    return markup;
}

void VerdictBanner::explain(const QString& notes)
{
    const QString verdict = QString("%1. %2.").arg(headline(), m_detail->text());
    m_headline->setToolTip(termsToolTip("verdict: " + headline(), this));
    m_detail->setToolTip(termsToolTip(m_detail->text(), this));
    m_notes->setToolTip(plainToolTip(notes) + termsToolTip(notes, this));
    setToolTip((notes.isEmpty() ? QString() : plainToolTip(notes)) + termsToolTip(verdict, this));
    setAccessibleDescription(
        QStringList{m_stale ? tr("Out of date.") : QString(), verdict, notes}.join(' ').trimmed());
}

void VerdictBanner::refresh()
{
    m_headline->setText(headlineMarkup());
    m_detail->setText(QString::fromStdString(printable(m_finding.detail)));
    m_plot->setRows(m_finding.rows, m_finding.colour, m_stale, m_finding.isForecast);

    std::vector<std::string> notes = m_warnings;
    notes.insert(notes.end(), m_finding.notes.begin(), m_finding.notes.end());
    if (!m_staleReason.isEmpty()) {
        notes = {m_staleReason.toStdString()};
    }
    // The most pressing note is shown, and the tooltip has them all.
    explain(QString::fromStdString(join(notes, "\n")));
    const QString more =
        notes.size() > 1 ? tr(" (Hover for %1 more.)").arg(notes.size() - 1) : QString();
    m_notes->setText(notes.empty() ? QString()
                                   : QString::fromStdString(printable(notes.front())) + more);
    m_notes->setVisible(!notes.empty());
    setTone(m_notes, m_warnings.empty() && m_staleReason.isEmpty() ? "muted" : "warning");

    if (!m_staleReason.isEmpty()) {
        m_action->setText(tr("Run again"));
    } else if (m_finding.seedsToSettle) {
        const std::string& cost = m_finding.costToSettle;
        m_action->setText(tr("Run %1").arg(QString::fromStdString(
            counted(*m_finding.seedsToSettle, "seed") + (cost.empty() ? "" : " (" + cost + ")"))));
    }
    m_action->setVisible(!m_staleReason.isEmpty() || m_finding.seedsToSettle.has_value());
    m_action->setEnabled(!m_stale || !m_staleReason.isEmpty());
}

} // namespace soundcheck
