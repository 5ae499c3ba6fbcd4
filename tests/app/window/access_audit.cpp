#include "tests/app/window/access_audit.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QShortcut>
#include <QTabBar>
#include <QTest>

#include <algorithm>
#include <map>

namespace soundcheck {
namespace {

constexpr QSize smallestScreen{1280, 720};
/// A page of text keeps Tab for as long as it has links.
constexpr int mostPressesOnOneControl = 100;

/// What each key is claimed by.
using Claims = std::map<QKeySequence, QStringList>;

/// A piece of a larger control, such as a field's clear button, whose job that control's keys do.
bool isPiece(const QWidget* widget)
{
    const QWidget* whole = widget->parentWidget();
    return qobject_cast<const QLineEdit*>(whole) != nullptr ||
           qobject_cast<const QTabBar*>(whole) != nullptr ||
           qobject_cast<const QMenuBar*>(whole) != nullptr;
}

bool isControl(const QWidget* widget)
{
    if (!widget->isEnabled() || widget->focusProxy() != nullptr || isPiece(widget)) {
        return false;
    }
    // Text that the mouse can select is no control.
    if (qobject_cast<const QLabel*>(widget) != nullptr) {
        return (widget->focusPolicy() & Qt::TabFocus) != 0;
    }
    return widget->focusPolicy() != Qt::NoFocus ||
           qobject_cast<const QAbstractButton*>(widget) != nullptr ||
           (widget->testAttribute(Qt::WA_SetCursor) &&
            widget->cursor().shape() == Qt::PointingHandCursor);
}

QString spokenNameOf(QWidget* widget)
{
    const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(widget);
    if (qobject_cast<QComboBox*>(widget) == nullptr) {
        return spoken->text(QAccessible::Name);
    }
    // On Linux, Qt gives a drop-down's value for its name.
    const auto labels = spoken->relations(QAccessible::Label);
    return labels.isEmpty() ? widget->accessibleName()
                            : labels.front().first->text(QAccessible::Name);
}

/// The arrow keys, and not Tab, move within a set of radio buttons.
bool isBesideOneOf(const QWidget* control, const QWidgetList& reached)
{
    const auto isRadio = [control](const QWidget* widget) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        return button != nullptr && (button->autoExclusive() || button->group() != nullptr) &&
               button->parentWidget() == control->parentWidget();
    };
    return isRadio(control) && std::ranges::any_of(reached, isRadio);
}

void claim(Claims& claims, const QKeySequence& key, const QString& by)
{
    if (!key.isEmpty()) {
        claims[key] << by;
    }
}

QStringList clashesIn(const Claims& claims)
{
    QStringList clashes;
    for (const auto& [key, claimants] : claims) {
        if (claimants.size() > 1) {
            clashes << QString("%1 is claimed by %2").arg(key.toString(), claimants.join(" and "));
        }
    }
    return clashes;
}

/// Gathers a menu's actions and its submenus', and the clashes of mnemonics within each.
void gather(const QWidget* owner, QSet<const QAction*>& actions, QStringList& clashes)
{
    Claims mnemonics;
    for (const QAction* action : owner->actions()) {
        actions << action;
        if (action->isVisible() && qobject_cast<const QMenu*>(owner) != nullptr) {
            claim(mnemonics, QKeySequence::mnemonic(action->text()), action->text());
        }
        if (action->menu() != nullptr) {
            gather(action->menu(), actions, clashes);
        }
    }
    clashes << clashesIn(mnemonics);
}

void claimMnemonics(Claims& claims, const QWidget* widget)
{
    QStringList texts;
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
        texts << button->text();
    } else if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->buddy()) {
        texts << label->text();
    } else if (qobject_cast<const QMenuBar*>(widget) != nullptr) {
        std::ranges::transform(widget->actions(), std::back_inserter(texts), &QAction::text);
    }
    for (const QString& text : texts) {
        claim(claims, QKeySequence::mnemonic(text), text);
    }
}

} // namespace

void AccessAudit::inspect(QWidget* window)
{
    window->activateWindow();
    if (!QTest::qWaitForWindowActive(window)) {
        note(window, "never becomes the active window");
        return;
    }
    QWidgetList showing = window->findChildren<QWidget*>();
    showing.removeIf(
        [window](const QWidget* each) { return !each->isVisible() || each->window() != window; });
    QWidgetList controls;
    std::ranges::copy_if(showing, std::back_inserter(controls), isControl);
    checkNames(controls);
    checkKeys(window, showing);
    checkSize(window);
    checkTabbing(window, controls);
}

void AccessAudit::checkNames(const QWidgetList& controls)
{
    for (QWidget* control : controls) {
        // A symbol such as ✕ is no name.
        if (std::ranges::none_of(spokenNameOf(control),
                                 [](QChar each) { return each.isLetterOrNumber(); })) {
            note(control, "has no accessible name");
        }
    }
}

void AccessAudit::checkTabbing(QWidget* window, const QWidgetList& controls)
{
    QWidgetList reached;
    for (int stuck = 0; !controls.isEmpty();) {
        QWidget* before = QApplication::focusWidget();
        QTest::keyClick(before != nullptr ? before : window, Qt::Key_Tab);
        QWidget* now = QApplication::focusWidget();
        stuck = now == before ? stuck + 1 : 0;
        if (stuck > mostPressesOnOneControl) {
            if (controls.size() > 1) {
                note(now != nullptr ? now : window, "traps Tab");
            }
            reached << now;
            break;
        }
        if (stuck == 0 && reached.contains(now)) {
            break;
        }
        if (stuck == 0 && now != nullptr) {
            reached << now;
            checkFocusShows(now);
        }
    }
    for (QWidget* control : controls) {
        if (!reached.contains(control) && !isBesideOneOf(control, reached)) {
            note(control, "is out of Tab's reach");
        }
    }
}

void AccessAudit::checkFocusShows(QWidget* control)
{
    if (m_reached.contains(control)) {
        return;
    }
    m_reached << control;
    constexpr QMargins surround{4, 4, 4, 4};
    QWidget* window = control->window();
    const QRect area = QRect(control->mapTo(window, QPoint()), control->size()) + surround;
    const QImage focused = window->grab(area).toImage();
    control->clearFocus();
    if (window->grab(area).toImage() == focused) {
        note(control, "does not show that it has the focus");
    }
    control->setFocus(Qt::TabFocusReason);
}

void AccessAudit::checkKeys(QWidget* window, const QWidgetList& showing)
{
    Claims claims;
    QSet<const QAction*> actions;
    QStringList clashes;
    for (const QWidget* widget : showing + QWidgetList{window}) {
        claimMnemonics(claims, widget);
        gather(widget, actions, clashes);
        for (const QMenu* menu : widget->findChildren<QMenu*>(Qt::FindDirectChildrenOnly)) {
            gather(menu, actions, clashes);
        }
        for (const auto* shortcut : widget->findChildren<QShortcut*>(Qt::FindDirectChildrenOnly)) {
            if (shortcut->context() == Qt::WindowShortcut) {
                claim(claims, shortcut->key(), "a shortcut");
            }
        }
    }
    for (const QAction* action : actions) {
        // One that is hidden, because the game cannot do it, takes no key.
        for (const QKeySequence& key :
             action->isVisible() ? action->shortcuts() : QList<QKeySequence>()) {
            if (action->shortcutContext() == Qt::WindowShortcut) {
                claim(claims, key, action->text());
            }
        }
    }
    for (const QString& clash : clashes + clashesIn(claims)) {
        note(window, "has a clash: " + clash);
    }
}

void AccessAudit::checkSize(QWidget* window)
{
    const QSize least = window->minimumSizeHint().expandedTo(window->minimumSize());
    if (least.boundedTo(smallestScreen) != least) {
        note(window, QString("needs %1 × %2").arg(least.width()).arg(least.height()));
    }
}

void AccessAudit::note(const QWidget* widget, const QString& fault)
{
    QStringList path{widget->metaObject()->className()};
    for (const QWidget* level = widget; level != nullptr;
         level = level->isWindow() ? nullptr : level->parentWidget()) {
        if (!level->objectName().isEmpty() && !level->objectName().startsWith("qt_")) {
            path.prepend(level->objectName());
        }
    }
    const QString line = path.join('/') + ' ' + fault;
    if (!m_faults.contains(line)) {
        m_faults << line;
    }
}

} // namespace soundcheck
