#pragma once

#include <QRawFont>
#include <QStyledItemDelegate>

namespace soundcheck {

class EntryTableModel;

/// Paints a table's cells, and takes what is typed or chosen in one. It changes no model.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    /// On each side of a cell's text.
    static constexpr int padding = 8;

    CellDelegate(const EntryTableModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model,
                      const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

signals:
    /// Not for an editor that was left as it opened.
    void entered(const QModelIndex& index, const QString& text) const;

private:
    void drawText(QPainter& painter, const QStyleOptionViewItem& option, const QString& text) const;
    void commitChoice();

    const EntryTableModel& m_model;
    mutable QFont m_font;      ///< The last that was drawn in,
    mutable QRawFont m_glyphs; ///< and its glyphs.
};

} // namespace soundcheck
