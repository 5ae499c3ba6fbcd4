#include "views/panes/statements.h"

#include "model/report/text/plain_text.h"
#include "views/theme/theme.h"

#include <QEvent>

namespace soundcheck {
namespace {

QTextCharFormat inColour(const QColor& colour, QFont::Weight weight = QFont::Normal)
{
    QTextCharFormat format;
    format.setForeground(colour);
    format.setFontWeight(weight);
    format.setProperty(QTextFormat::FontPixelSize, 12);
    return format;
}

/// A bare name needs a colon, or it would run on into the sentence after it.
QString leadOf(const Statement& statement)
{
    QString headline = QString::fromStdString(printable(statement.headline));
    if (headline.isEmpty() || statement.detail.empty()) {
        return headline;
    }
    return headline + (headline.endsWith('.') || headline.endsWith(':') ? " " : ": ");
}

} // namespace

Statements::Statements(QWidget* parent) : QTextEdit(parent)
{
    setObjectName("statements");
    setAccessibleName("Findings");
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setStyleSheet("QTextEdit { background: transparent; }");
    document()->setDocumentMargin(2);
}

void Statements::setStatements(std::vector<Statement> statements)
{
    m_statements = std::move(statements);
    write();
}

void Statements::changeEvent(QEvent* event)
{
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        write();
    }
}

void Statements::write()
{
    const Theme& theme = Theme::current();
    QTextBlockFormat paragraph;
    paragraph.setBottomMargin(7);
    clear();
    QTextCursor cursor(document());
    cursor.setBlockFormat(paragraph);
    for (const Statement& statement : m_statements) {
        if (!cursor.atStart()) {
            cursor.insertBlock(paragraph);
        }
        cursor.insertText("● ", inColour(theme.colour(statement.colour)));
        cursor.insertText(
            leadOf(statement),
            inColour(statement.warning ? theme.warning : theme.text, QFont::DemiBold));
        cursor.insertText(QString::fromStdString(printable(statement.detail)),
                          inColour(theme.mutedText));
    }
    moveCursor(QTextCursor::Start);
}

} // namespace soundcheck
