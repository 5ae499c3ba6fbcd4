#include "views/parts/small_parts.h"

#include "views/parts/html_text.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QStyle>
#include <QTableView>
#include <QTimer>
#include <QToolButton>

namespace soundcheck {
namespace {

class QuietButton : public QToolButton {
public:
    using QToolButton::QToolButton;

    QSize sizeHint() const override
    {
        return fontMetrics().size(Qt::TextShowMnemonic, text()) + QSize(4, 6);
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool event(QEvent* event) override { return claimsSpace(*event) || QToolButton::event(event); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setPen(underMouse() ? theme.text : theme.mutedText);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextShowMnemonic, text());
        if (hasFocus()) {
            drawFocusFrame(painter, rect());
        }
    }
};

class HandleOnlyIfNeeded : public QScrollBar {
protected:
    void paintEvent(QPaintEvent* event) override
    {
        if (maximum() > minimum()) {
            QScrollBar::paintEvent(event);
        }
    }
};

} // namespace

QFont smallFont()
{
    QFont font = QApplication::font();
    font.setPixelSize(11);
    return font;
}

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QToolButton* quietButton(const QString& text, QWidget* parent)
{
    auto* button = new QuietButton(parent);
    button->setText(text);
    button->setFont(smallFont());
    button->setAttribute(Qt::WA_Hover);
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

QTableView* compactTable(QWidget* parent)
{
    auto* table = new QTableView(parent);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setCornerButtonEnabled(false);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table->verticalHeader()->setDefaultSectionSize(25);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setSectionsClickable(false);
    return table;
}

QScrollArea* rowScroller(QWidget* parent)
{
    auto* area = new QScrollArea(parent);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setVerticalScrollBar(new HandleOnlyIfNeeded);
    area->verticalScrollBar()->setAttribute(Qt::WA_OpaquePaintEvent, false);
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QDialogButtonBox* dialogButtons(const QString& acceptText, QDialog* dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    buttons->button(QDialogButtonBox::Ok)->setText(acceptText);
    buttons->button(QDialogButtonBox::Ok)->setObjectName("accept");
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QIcon dotIcon(const QColor& colour)
{
    constexpr int size = 32;
    QPixmap pixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(pixmap.rect().adjusted(5, 5, -5, -5));
    painter.end();

    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

void setTone(QLabel* label, const char* tone)
{
    if (label->property("tone").toString() == tone) {
        return;
    }
    label->setProperty("tone", tone);
    if (label->testAttribute(Qt::WA_WState_Polished)) {
        label->style()->unpolish(label);
        label->style()->polish(label);
        label->update();
    }
}

void scrollSoonTo(QScrollArea* area, QWidget* widget)
{
    QTimer::singleShot(0, widget, [area, widget] {
        // Each layout asks the one above it in turn.
        for (const QWidget* level = widget; level != area; level = level->parentWidget()) {
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        }
        area->ensureWidgetVisible(widget);
    });
}

void drawFocusFrame(QPainter& painter, const QRect& rect)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Theme::current().accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
}

void fillWhenShown(QMenu* menu, const std::function<void(QMenu*)>& fill)
{
    menu->setToolTipsVisible(true);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        fill(menu);
    });
}

QAction* addChoice(QMenu* menu, const std::string& text, bool isChosen,
                   const std::function<void()>& choose)
{
    QAction* action = menu->addAction(withoutMnemonic(QString::fromStdString(text)), menu, choose);
    action->setCheckable(true);
    action->setChecked(isChosen);
    return action;
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

QString plainToolTip(const QString& text)
{
    return "<p>" + htmlText(text.toStdString()).replace('\n', "<br>") + "</p>";
}

bool isKey(const QEvent& event, Qt::Key key)
{
    return (event.type() == QEvent::KeyPress || event.type() == QEvent::ShortcutOverride) &&
           static_cast<const QKeyEvent&>(event).key() == key;
}

bool claimsSpace(QEvent& event)
{
    if (event.type() != QEvent::ShortcutOverride || !isKey(event, Qt::Key_Space)) {
        return false;
    }
    event.accept();
    return true;
}

bool yieldsUndo(const QLineEdit& field, QEvent& event)
{
    if (event.type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = static_cast<QKeyEvent&>(event);
    const bool yields = (key.matches(QKeySequence::Undo) && !field.isUndoAvailable()) ||
                        (key.matches(QKeySequence::Redo) && !field.isRedoAvailable());
    if (yields) {
        event.ignore();
    }
    return yields;
}

bool clearsOnEscape(QLineEdit& field, QEvent& event)
{
    if (!isKey(event, Qt::Key_Escape) || field.text().isEmpty()) {
        return false;
    }
    if (event.type() == QEvent::KeyPress) {
        field.setText({});
    }
    event.accept();
    return true;
}

void chainTabStops(const QWidgetList& stops)
{
    for (qsizetype next = 1; next < stops.size(); ++next) {
        QWidget::setTabOrder(stops[next - 1], stops[next]);
    }
}

} // namespace soundcheck
