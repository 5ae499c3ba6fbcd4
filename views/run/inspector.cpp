#include "views/run/inspector.h"

#include "model/api/replay.h"
#include "model/base/text.h"
#include "views/parts/html_text.h"
#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTimer>

namespace soundcheck {
namespace {

/// During playback, numbers that change more often than this cannot be read.
constexpr int refreshMilliseconds = 120;
constexpr std::size_t factsInAColumn = 7;
constexpr std::size_t longestStory = 60;

QString coloured(const QString& html, const QColor& colour)
{
    return QString("<span style='color:%1'>%2</span>").arg(colour.name(), html);
}

/// Turns every time such as 84:50 into a link.
QString withTimeLinks(const std::string& text)
{
    static const QRegularExpression time(R"(\b(\d+:[0-5]\d(?:\.\d)?)\b)");
    return htmlText(text).replace(
        time, QString(R"(<a href='#\1' style='color:%1; text-decoration:none'>\1</a>)")
                  .arg(Theme::current().accent.name()));
}

QString runHeading(const WatchedRun& run)
{
    return coloured("● <b>" + htmlText(run.name) + "</b>", Theme::current().colour(run.colour));
}

QString sentencesHtml(const std::vector<std::string>& sentences)
{
    QString html;
    for (std::size_t index = 0; index < std::min(sentences.size(), longestStory); ++index) {
        html += "<p style='margin:3px 0 0 0'>" + withTimeLinks(sentences[index]) + "</p>";
    }
    if (sentences.size() > longestStory) {
        html += QString("<p>And %1 more: see Events.</p>").arg(sentences.size() - longestStory);
    }
    return html;
}

QString accountsHtml(const std::vector<ShownRun>& runs)
{
    const QColor muted = Theme::current().mutedText;
    if (runs.empty()) {
        return coloured("No run is open.", muted);
    }
    QString cells;
    for (const ShownRun& shown : runs) {
        cells += QString("<td width='%1%' style='padding-right:18px'>").arg(100 / runs.size()) +
                 runHeading(shown.run) + sentencesHtml(shown.replay->account()) + "</td>";
    }
    return "<table width='100%' cellspacing='0'><tr>" + cells +
           "</tr></table><p style='margin:4px 0'>" +
           coloured("Click anything on a map for its numbers and its story, or a time to go there.",
                    muted) +
           "</p>";
}

/// Filled down and then across, because the card is wide and low.
QString factsHtml(const std::vector<Inspection::Fact>& facts)
{
    const std::size_t rows = facts.size() > factsInAColumn ? (facts.size() + 1) / 2 : facts.size();
    QString html;
    for (std::size_t row = 0; row < rows; ++row) {
        html += "<tr>";
        for (std::size_t index = row; index < facts.size(); index += rows) {
            html += "<td style='padding:3px 10px 0 0'>" +
                    coloured(htmlText(facts[index].label), Theme::current().mutedText) +
                    "</td><td style='padding:3px 18px 0 0'>" + withTimeLinks(facts[index].value) +
                    "</td>";
        }
        html += "</tr>";
    }
    return "<table cellspacing='0'>" + html + "</table>";
}

QString subjectHtml(const ShownRun& shown, const Subject& subject, double seconds)
{
    const Replay& replay = *shown.replay;
    const Inspection inspection = replay.inspect(subject, replay.indexAt(seconds));
    const QString moment = htmlText("at " + clockTime(std::min(seconds, replay.duration()), 1));
    const int factsShare = inspection.facts.size() > factsInAColumn ? 48 : 38;
    return QString("<b>%1</b> &nbsp; %2 &nbsp; %3<table width='100%' cellspacing='0'><tr>"
                   "<td width='%4%'>%5</td><td style='padding-top:3px'>%6</td></tr></table>")
        .arg(htmlText(inspection.title), runHeading(shown.run),
             coloured(moment, Theme::current().mutedText), QString::number(factsShare),
             factsHtml(inspection.facts), sentencesHtml(inspection.story));
}

/// Text gives times to the second. If an event is meant, this is the very frame that shows it.
double momentMeant(const QString& time, const std::vector<ShownRun>& runs)
{
    const double seconds =
        time.section(':', 0, 0).toDouble() * 60 + time.section(':', 1).toDouble();
    double moment = seconds;
    for (const ShownRun& shown : runs) {
        for (const Event& event : shown.replay->events()) {
            if (std::abs(event.time - seconds) < 1 && clockTime(event.time) == time.toStdString()) {
                moment = std::max(moment, event.time);
            }
        }
    }
    return moment;
}

} // namespace

Inspector::Inspector(QWidget* parent)
    : QWidget(parent),
      m_text(new QTextBrowser(this)),
      m_throttle(new QTimer(this))
{
    setObjectName("inspector");
    m_text->setObjectName("inspectorText");
    m_text->setAccessibleName("Numbers and story of the selection");
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->setStyleSheet("QTextBrowser { background: transparent; }");
    connect(m_text, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { emit timeRequested(momentMeant(link.fragment(), m_runs)); });

    m_throttle->setSingleShot(true);
    m_throttle->setInterval(refreshMilliseconds);
    connect(m_throttle, &QTimer::timeout, this, &Inspector::refresh);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 4, 4);
    layout->addWidget(m_text);
}

void Inspector::setRuns(std::vector<ShownRun> runs)
{
    const bool sameMap = m_run < std::ssize(runs) && m_run < std::ssize(m_runs) &&
                         runs[m_run].run.spec.seed == m_runs[m_run].run.spec.seed;
    if (!sameMap) {
        m_subject.reset();
    }
    m_runs = std::move(runs);
    refresh();
}

void Inspector::setSubject(int run, std::optional<Subject> subject)
{
    const bool known = run >= 0 && run < std::ssize(m_runs);
    m_run = known ? run : 0;
    m_subject = known ? subject : std::nullopt;
    m_text->verticalScrollBar()->setValue(0);
    refresh();
}

void Inspector::setTime(double seconds)
{
    m_time = seconds;
    if (m_subject && !m_throttle->isActive()) {
        refresh();
        m_throttle->start();
    }
}

void Inspector::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        m_throttle->start();
    }
    QWidget::changeEvent(event);
}

void Inspector::refresh()
{
    if (!isVisible()) {
        return;
    }
    const QString html =
        m_subject ? subjectHtml(m_runs[m_run], *m_subject, m_time) : accountsHtml(m_runs);
    if (std::exchange(m_html, html) != html) {
        const int scrolled = m_text->verticalScrollBar()->value();
        m_text->setHtml(html);
        m_text->verticalScrollBar()->setValue(scrolled);
    }
}

} // namespace soundcheck
