#include "app/window/dialogs/typing.h"

#include "views/knobs/value_field.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QPointer>

namespace soundcheck {
namespace {

void enter(ValueField& field)
{
    // A table's editor lies on its viewport, and its value goes through the table's delegate.
    const auto* table = qobject_cast<QAbstractItemView*>(field.parentWidget()->parentWidget());
    if (field.commit() && table != nullptr) {
        emit table->itemDelegate()->commitData(&field);
        emit table->itemDelegate()->closeEditor(&field);
    }
}

} // namespace

void finishTyping()
{
    QList<QPointer<QWidget>> focused;
    for (const QWidget* window : QApplication::topLevelWidgets()) {
        if (window->isVisible()) {
            focused << window->focusWidget();
        }
    }
    for (QWidget* widget : std::as_const(focused)) {
        if (auto* field = qobject_cast<ValueField*>(widget)) {
            enter(*field);
        } else if (auto* box = qobject_cast<QAbstractSpinBox*>(widget)) {
            box->interpretText();
        }
    }
}

} // namespace soundcheck
