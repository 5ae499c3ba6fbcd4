#pragma once

#include <QObject>
#include <QPointer>
#include <QWidget>

namespace soundcheck {

/// While it lives, the keyboard's focus can be seen in every window. A control that Tab reaches is
/// scrolled into view, and a table or a page of text, which has no border to light up, gets a ring.
class FocusShower : public QObject {
public:
    explicit FocusShower(QObject* parent);
    ~FocusShower() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(QWidget* widget, Qt::FocusReason reason);

    QPointer<QWidget> m_ring;
};

/// A click elsewhere in its window ends typing in a text box of `form`, and gives the focus to
/// `heir`. Charts, tabs and chips take no focus from a click, so without this the single-key
/// shortcuts would go on being typed into the box.
void endTypingOnClickOutside(QWidget* form, QWidget* heir);

/// Gives the focus to the first control of the part after the one that has it, or with a `step` of
/// -1 the part before. Parts with nothing to focus are passed over.
void focusNextPart(const QWidgetList& parts, int step);

} // namespace soundcheck
