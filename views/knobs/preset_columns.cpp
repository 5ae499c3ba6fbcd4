#include "views/knobs/preset_columns.h"

#include "views/knobs/knob_matrix_model.h"
#include "views/knobs/option_box.h"
#include "views/knobs/value_field.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QPainter>

namespace soundcheck {

void PresetHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    const Theme& theme = Theme::current();
    const auto header = [&](int role) { return model()->headerData(section, orientation(), role); };
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.border);
    if (const QVariant colour = header(Qt::DecorationRole); colour.isValid()) {
        dotIcon(colour.value<QColor>())
            .paint(painter, rect.left() + 1, rect.center().y() - 6, 14, 14);
    }
    const QRect room = rect.adjusted(18, 0, -3, 0);
    painter->setPen(theme.text);
    painter->drawText(
        room, Qt::AlignVCenter,
        fontMetrics().elidedText(header(Qt::DisplayRole).toString(), Qt::ElideRight, room.width()));
}

KnobDelegate::KnobDelegate(KnobMatrixModel* model, Mapping inMatrix)
    : QStyledItemDelegate(model),
      m_model(model),
      m_inMatrix(std::move(inMatrix))
{
}

QWidget* KnobDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const
{
    const Knob& knob = m_model->knobAt(m_inMatrix(index).row());
    QWidget* editor = nullptr;
    if (knob.control == Control::Dropdown) {
        auto* box = new OptionBox(knob, parent);
        connect(box, &QComboBox::activated, this, &KnobDelegate::commitChoice);
        editor = box;
    } else {
        auto* field = new ValueField(knob, parent);
        field->setAlignment(Qt::AlignLeft);
        connect(field, &ValueField::problemChanged, m_model, &KnobMatrixModel::problemChanged);
        editor = field;
    }
    editor->setObjectName("cellEditor");
    editor->setAccessibleName(QString::fromStdString(knob.label));
    return editor;
}

void KnobDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    if (auto* field = qobject_cast<ValueField*>(editor)) {
        field->setValue(m_model->valueAt(m_inMatrix(index)));
    } else {
        static_cast<OptionBox*>(editor)->setCurrentText(index.data().toString());
    }
}

void KnobDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& /*index*/) const
{
    editor->setGeometry(option.rect);
}

void KnobDelegate::commitChoice()
{
    auto* box = static_cast<OptionBox*>(sender());
    if (!box->isStepping()) {
        emit commitData(box);
        emit closeEditor(box);
    }
}

} // namespace soundcheck
