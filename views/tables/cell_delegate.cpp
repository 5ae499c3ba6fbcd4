#include "views/tables/cell_delegate.h"

#include "views/knobs/option_box.h"
#include "views/tables/entry_table_model.h"
#include "views/theme/theme.h"

#include <QGlyphRun>
#include <QLineEdit>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

constexpr int selectionTint = 46;
constexpr int changeBarWidth = 3;
constexpr double staleCellOpacity = 0.7;
/// An editor's property, set once the designer has typed or chosen in it.
constexpr const char* touchedProperty = "touched";

} // namespace

CellDelegate::CellDelegate(const EntryTableModel& model, QObject* parent)
    : QStyledItemDelegate(parent),
      m_model(model)
{
}

// By hand, since the style sheet's painting is too slow for a screenful of cells at each frame.
void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const
{
    const Theme& theme = Theme::current();
    const TableContents& contents = m_model.contents();
    const QRect& cell = option.rect;
    const bool isMeasured = contents.isMeasured(index.column());
    if (isMeasured) {
        painter->fillRect(cell, theme.window);
    }
    const QVariant change = index.data(Qt::BackgroundRole);
    if (change.isValid()) {
        painter->fillRect(cell, change.value<QColor>());
        painter->fillRect(cell.left(), cell.top(), changeBarWidth, cell.height(),
                          theme.colour(contents.preset.colour));
    }
    if (option.state.testFlag(QStyle::State_Selected)) {
        QColor tint = theme.accent;
        tint.setAlpha(selectionTint);
        painter->fillRect(cell, tint);
    }
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter->setPen(theme.accent);
        painter->drawRect(cell.adjusted(0, 0, -1, -1));
    }
    painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
    painter->setOpacity(isMeasured && contents.measured[index.column()].isStale ? staleCellOpacity
                                                                                : 1);
    drawText(*painter, option, index.data().toString());
    painter->setOpacity(1);
}

/// A plain number needs no shaping, which would take most of a frame.
void CellDelegate::drawText(QPainter& painter, const QStyleOptionViewItem& option,
                            const QString& text) const
{
    const QRect room = option.rect.adjusted(padding, 0, -padding, 0);
    if (!m_glyphs.isValid() || option.font != m_font) {
        m_font = option.font;
        m_glyphs = QRawFont::fromFont(m_font);
    }
    const auto isPlain = [](QChar letter) { return letter >= u',' && letter <= u'9'; };
    if (m_glyphs.isValid() && std::ranges::all_of(text, isPlain)) {
        QGlyphRun run;
        run.setRawFont(m_glyphs);
        run.setGlyphIndexes(m_glyphs.glyphIndexesForString(text));
        QList<QPointF> places = m_glyphs.advancesForGlyphIndexes(run.glyphIndexes());
        double width = 0;
        for (QPointF& place : places) {
            width += std::exchange(place, {width, 0}).x();
        }
        run.setPositions(places);
        if (width <= room.width()) {
            const int baseline = room.top() + (room.height() - option.fontMetrics.height()) / 2 +
                                 option.fontMetrics.ascent();
            painter.drawGlyphRun(QPointF(room.right() + 1 - std::ceil(width), baseline), run);
            return;
        }
    }
    painter.setFont(option.font);
    painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine,
                     option.fontMetrics.elidedText(text, Qt::ElideRight, room.width()));
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const
{
    const Knob& knob = *m_model.knobAt(index);
    QWidget* editor = nullptr;
    if (knob.control == Control::Dropdown) {
        auto* box = new OptionBox(knob, parent);
        connect(box, &QComboBox::activated, this, &CellDelegate::commitChoice);
        editor = box;
    } else {
        auto* field = new QLineEdit(parent);
        field->setAlignment(Qt::AlignRight);
        connect(field, &QLineEdit::textEdited, field,
                [field] { field->setProperty(touchedProperty, true); });
        editor = field;
    }
    editor->setObjectName("cellEditor");
    editor->setAccessibleName(QString::fromStdString(knob.label));
    return editor;
}

/// Values that arrive meanwhile leave the typing alone.
void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    if (editor->property(touchedProperty).toBool()) {
        return;
    }
    const QString text = index.data(Qt::EditRole).toString();
    if (auto* field = qobject_cast<QLineEdit*>(editor)) {
        field->setText(text);
        field->selectAll();
    } else {
        static_cast<OptionBox*>(editor)->setCurrentText(text);
    }
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                                const QModelIndex& index) const
{
    // A view may commit an editor twice, and a change of +10% must be made only once.
    if (editor->property(touchedProperty).toBool()) {
        const auto* field = qobject_cast<QLineEdit*>(editor);
        const QString text =
            field != nullptr ? field->text() : static_cast<OptionBox*>(editor)->currentText();
        editor->setProperty(touchedProperty, false);
        emit entered(index, text);
    }
}

void CellDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& /*index*/) const
{
    editor->setGeometry(option.rect);
}

void CellDelegate::commitChoice()
{
    auto* box = static_cast<OptionBox*>(sender());
    box->setProperty(touchedProperty, true);
    if (!box->isStepping()) {
        emit commitData(box);
        emit closeEditor(box);
    }
}

} // namespace soundcheck
