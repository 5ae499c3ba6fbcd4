#include "views/games/coven_rush/files/export_dialog.h"

#include "model/base/text.h"
#include "views/files/diff_html.h"
#include "views/parts/html_text.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

namespace soundcheck {
namespace {

constexpr QSize preferredSize{900, 480};

QString accountHtml(const ExportAccount& account)
{
    const Theme& theme = Theme::current();
    return listHtml("Changes", account.changes, theme.text) +
           listHtml("Changed, but with no place in the file", unplacedLines(account.unplaced),
                    theme.warning) +
           listHtml("Changed in the file since it was read, and overwritten by this preset",
                    account.conflicts, theme.warning) +
           listHtml("Different in the file, and left so, since this preset has not changed them",
                    account.kept, theme.warning);
}

QString countText(std::size_t count, std::string_view noun)
{
    return QString::fromStdString(counted(static_cast<std::int64_t>(count), noun));
}

} // namespace

ExportDialog::ExportDialog(const QString& presetName, QWidget* parent)
    : QDialog(parent),
      m_summary(plainLabel({}, this)),
      m_page(new QTextBrowser(this)),
      m_problem(plainLabel({}, this)),
      m_otherFiles(new QPushButton("Into &other files…", this)),
      m_write(new QPushButton("&Write", this))
{
    setObjectName("exportDialog");
    setWindowTitle("Export " + presetName);
    m_summary->setObjectName("exportSummary");
    setTone(m_summary, "heading");
    m_page->setObjectName("exportDiff");
    m_page->setAccessibleName("What would be written");
    m_page->setFrameShape(QFrame::NoFrame);
    m_page->document()->setDocumentMargin(10);
    m_problem->setObjectName("exportProblem");
    setTone(m_problem, "warning");
    m_problem->hide();
    m_otherFiles->setObjectName("exportOtherFiles");
    m_write->setObjectName("exportWrite");
    m_write->setDefault(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(m_write, QDialogButtonBox::AcceptRole);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_otherFiles);
    foot->addWidget(buttons, 1);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(10);
    column->addWidget(m_summary);
    column->addWidget(m_page, 1);
    column->addWidget(m_problem);
    column->addLayout(foot);
    chainTabStops({m_page, m_otherFiles, m_write, buttons->button(QDialogButtonBox::Cancel)});

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_write, &QPushButton::clicked, this, &ExportDialog::writeRequested);
    connect(m_otherFiles, &QPushButton::clicked, this, &ExportDialog::otherFilesRequested);
    resizeWithinScreen(*this, preferredSize);
    showMessage("Reading the files…");
}

void ExportDialog::showPlan(const ExportPlan& plan)
{
    QString html = accountHtml(plan);
    std::size_t lines = 0;
    for (const FileExport& file : plan.files) {
        lines += file.lines.size();
        html += diffHtml(file.path, file.lines);
    }
    showPage(lines == 0
                 ? "No value in the files would change"
                 : QString("%1 will change, on %2")
                       .arg(countText(plan.changes.size(), "value"), countText(lines, "line")),
             html, lines > 0);
}

void ExportDialog::showOverlay(const OverlayExport& overlay)
{
    const bool exists = overlay.destination.readAs.has_value();
    const QString values = countText(overlay.changes.size(), "value");
    const QString base =
        overlay.base.empty() ? "our defaults" : QString::fromStdString(listInWords(overlay.base));
    m_write->setText(exists ? "&Write" : "&Save overlay…");
    m_otherFiles->setText("Over &other files…");
    showPage(
        exists ? QString("%1 will change in %2, and the rest of it stays")
                     .arg(values, QString::fromStdString(GameFile{overlay.destination.path}.name()))
               : QString("An overlay that changes %1 of %2").arg(values, base),
        accountHtml(overlay) + headingHtml("The overlay", Theme::current().text) +
            QString("<p style=\"margin: 0; %1\">%2</p>")
                .arg(codeStyle, htmlText(decodeText(overlay.bytes).text)),
        true);
}

void ExportDialog::showMessage(const QString& text)
{
    showPage("Nothing to write yet", "<p>" + text.toHtmlEscaped() + "</p>", false);
}

void ExportDialog::setProblem(const QString& text)
{
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
}

void ExportDialog::showPage(const QString& summary, const QString& html, bool canWrite)
{
    m_summary->setText(summary);
    m_page->setHtml(html);
    m_write->setEnabled(canWrite);
}

} // namespace soundcheck
