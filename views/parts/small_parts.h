#pragma once

#include <QFont>
#include <QIcon>
#include <QWidget>
#include <functional>

class QDialog;
class QDialogButtonBox;
class QLabel;
class QLineEdit;
class QMenu;
class QScrollArea;
class QTableView;
class QToolButton;

// The small widgets and habits that all the views share.
namespace soundcheck {

QFont smallFont();
/// Wraps its words, and never reads its text as markup.
QLabel* plainLabel(const QString& text, QWidget* parent);
/// Small, muted and frameless.
QToolButton* quietButton(const QString& text, QWidget* parent);
/// Close rows with no grid. Tab leaves it rather than moving within it.
QTableView* compactTable(QWidget* parent);
/// Scrolls only up and down. Its bar always has its room, so no slider changes length mid-drag.
QScrollArea* rowScroller(QWidget* parent);
/// A button that accepts the dialog, and Cancel.
QDialogButtonBox* dialogButtons(const QString& acceptText, QDialog* dialog);
QIcon dotIcon(const QColor& colour);

/// Sets the "tone" that the theme's style sheet goes by.
void setTone(QLabel* label, const char* tone);
/// Brings a widget into view once the layouts have given it a place.
void scrollSoonTo(QScrollArea* area, QWidget* widget);
void drawFocusFrame(QPainter& painter, const QRect& rect);

/// Empties the menu whenever it is about to open, and has `fill` fill it.
void fillWhenShown(QMenu* menu, const std::function<void(QMenu*)>& fill);
/// An item with a user's text, ticked if it is the present choice.
QAction* addChoice(QMenu* menu, const std::string& text, bool isChosen,
                   const std::function<void()>& choose);

/// Text for a button or a menu, with its '&' shown.
QString withoutMnemonic(QString text);
/// Text for a tooltip, never read as markup.
QString plainToolTip(const QString& text);

/// Whether it is a press of that key, or the chance to claim the key from the shortcuts.
bool isKey(const QEvent& event, Qt::Key key);

// Each of these three takes a widget's event, and returns true if it has dealt with it.

/// Keeps Space, which presses a button, from the window's shortcuts.
bool claimsSpace(QEvent& event);
/// Leaves the keys for undo and redo to the document, unless there is typing to undo or redo.
bool yieldsUndo(const QLineEdit& field, QEvent& event);
bool clearsOnEscape(QLineEdit& field, QEvent& event);

/// Tab will go through the widgets in this order, starting from where the first is now.
void chainTabStops(const QWidgetList& stops);

} // namespace soundcheck
