#pragma once

#include "model/files/presets/preset_sheet.h"
#include "model/lab/comparison.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace soundcheck {

class KnobMatrixModel;
class KnobPicker;

/// A column for each preset and a row for each knob in which they differ, edited in place.
class KnobMatrix : public QWidget {
    Q_OBJECT

public:
    explicit KnobMatrix(QWidget* parent = nullptr);

    /// Another registry clears the presets.
    /// With `anyModel`, the knobs that only the game's other models read count too.
    void setModel(const ModelDescription& model, bool anyModel = false);
    /// Cheap enough for every tick of a drag. `baseline` is an index into `presets`.
    void setPresets(const std::vector<Preset>& presets, int baseline);
    /// Marks the rows in which the scenario wins over the presets.
    void setScenario(const Scenario& scenario);

    /// Puts the whole matrix on the clipboard, as a spreadsheet takes it.
    void copy();
    /// Takes a spreadsheet's cells. Those that name no knob go in from the current cell on.
    void paste();

signals:
    /// One finished, checked edit of the preset at that index.
    void knobEdited(int preset, const std::string& id, const soundcheck::KnobValue& value);
    /// Checked values. Columns with no name are for the presets from `firstPreset` on.
    void pasted(const std::vector<soundcheck::SheetColumn>& columns, int firstPreset);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addRow(const Knob* knob);
    void editCell(const QModelIndex& cell);
    void showMessage(const QString& problem);
    void fitColumns();
    char decimalMark() const;

    KnobMatrixModel* m_model;
    QTableView* m_table;
    KnobPicker* m_picker;
    QLabel* m_message;
};

} // namespace soundcheck
