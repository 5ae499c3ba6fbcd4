#include "views/help/term_tips.h"

#include "views/help/glossary.h"

#include <QAbstractButton>
#include <QApplication>
#include <QHeaderView>
#include <QHelpEvent>
#include <QLabel>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace soundcheck {
namespace {

/// Holds the description that a widget was given here, to tell it from one of the widget's own.
constexpr const char* describedProperty = "termsDescription";

QString textOf(const QLabel& label)
{
    const bool markup = label.textFormat() == Qt::RichText ||
                        (label.textFormat() == Qt::AutoText && Qt::mightBeRichText(label.text()));
    return markup ? QTextDocumentFragment::fromHtml(label.text()).toPlainText() : label.text();
}

QString textAt(const QAbstractItemView& view, QPoint inViewport)
{
    const auto* header = qobject_cast<const QHeaderView*>(&view);
    if (header == nullptr || header->model() == nullptr) {
        return view.indexAt(inViewport).data().toString();
    }
    const int section = header->logicalIndexAt(inViewport);
    return section < 0 ? QString()
                       : header->model()->headerData(section, header->orientation()).toString();
}

/// The words that a widget shows at a point of the screen, or its name if it shows none.
QString textAt(const QWidget& widget, QPoint onScreen)
{
    const auto* view = qobject_cast<const QAbstractItemView*>(widget.parentWidget());
    if (view != nullptr && view->viewport() == &widget) {
        return textAt(*view, widget.mapFromGlobal(onScreen));
    }
    if (const auto* label = qobject_cast<const QLabel*>(&widget)) {
        return textOf(*label).remove('&');
    }
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    if (button != nullptr && widget.accessibleName().isEmpty()) {
        return button->text().remove('&');
    }
    return widget.accessibleName();
}

bool showTerms(QWidget& widget, QPoint onScreen)
{
    const QString tip = termsToolTip(textAt(widget, onScreen), &widget);
    QToolTip::showText(onScreen, tip, &widget);
    return !tip.isEmpty();
}

/// Asks for a tooltip as the mouse would, resting on the widget or on its current cell.
void askForToolTip(QWidget* widget)
{
    QPoint at = widget->rect().center();
    if (auto* view = qobject_cast<QAbstractItemView*>(widget)) {
        at = view->visualRect(view->currentIndex()).center();
        widget = view->viewport();
    }
    QHelpEvent request(QEvent::ToolTip, at, widget->mapToGlobal(at));
    QApplication::sendEvent(widget, &request);
}

void describe(QWidget& widget)
{
    if (widget.accessibleDescription() == widget.property(describedProperty).toString()) {
        const QString description = termsDescription(textAt(widget, {}), &widget);
        widget.setAccessibleDescription(description);
        widget.setProperty(describedProperty, description);
    }
}

} // namespace

TermTips::TermTips(QObject* parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool TermTips::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (!watched->isWidgetType() ||
        (type != QEvent::ToolTip && type != QEvent::KeyPress && type != QEvent::FocusIn)) {
        return false;
    }
    auto* widget = static_cast<QWidget*>(watched);
    if (type == QEvent::FocusIn) {
        describe(*widget);
        return false;
    }
    if (type == QEvent::KeyPress) {
        const bool asked =
            static_cast<QKeyEvent*>(event)->keyCombination() == (Qt::SHIFT | Qt::Key_F1);
        if (asked) {
            askForToolTip(widget);
        }
        return asked;
    }
    // A request gets as far as the window only if nothing under the mouse has answered it.
    const auto* request = static_cast<QHelpEvent*>(event);
    QWidget* under = widget->isWindow() ? widget->childAt(request->pos()) : nullptr;
    const bool shown = under != nullptr && showTerms(*under, request->globalPos());
    if (shown) {
        event->accept();
    }
    return shown;
}

} // namespace soundcheck
