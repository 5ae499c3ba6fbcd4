#pragma once

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace soundcheck {

// What the tables that have a column for each preset share.

class KnobMatrixModel;

/// A preset's colour and name. Qt's own header would cut a long name off with no ellipsis.
class PresetHeader : public QHeaderView {
public:
    explicit PresetHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {}

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
};

/// Gives a cell the editor that the knob panel has for its knob.
class KnobDelegate : public QStyledItemDelegate {
public:
    /// Finds a cell of the view in the matrix.
    using Mapping = std::function<QModelIndex(const QModelIndex&)>;

    explicit KnobDelegate(KnobMatrixModel* model, Mapping inMatrix = std::identity());

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

private:
    void commitChoice();

    KnobMatrixModel* m_model;
    Mapping m_inMatrix;
};

} // namespace soundcheck
