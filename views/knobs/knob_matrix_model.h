#pragma once

#include "views/knobs/scenario_hold.h"

#include <QAbstractTableModel>

#include <set>

namespace soundcheck {

/// A column for each preset, and a row for each knob in which they differ or that was asked for.
/// It changes no preset itself: it reports an edit, and waits to be given the presets again.
class KnobMatrixModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit KnobMatrixModel(QObject* parent = nullptr);

    const ModelDescription& model() const { return m_model; }
    void setModel(const ModelDescription& model, bool anyModel = false);
    bool isForAnyModel() const { return m_anyModel; }
    void setPresets(const std::vector<Preset>& presets, int baseline);
    void setScenario(const Scenario& scenario);
    /// Lists a knob although the presets agree on it, until they have differed. Returns its row.
    int addRow(const Knob& knob);

    const std::vector<Preset>& presets() const { return m_presets; }
    const std::vector<const Knob*>& rows() const { return m_rows; }
    const Knob& knobAt(int row) const { return *m_rows.at(row); }
    const KnobValue& valueAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Takes text as it was typed, or a toggle's check state.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void edited(int preset, const std::string& id, const soundcheck::KnobValue& value);
    /// Why an edit was refused, or nothing after one that was not.
    void problemChanged(const QString& problem);

private:
    QVariant presetHeader(int column, int role) const;
    QVariant knobHeader(const Knob& knob, int role) const;
    bool differsFromBaseline(const QModelIndex& index) const;
    /// Why the presets' values of the knob change no result, or nothing.
    QString whyIdle(const Knob& knob) const;
    std::vector<const Knob*> wantedRows();
    void updateRows();

    ModelDescription m_model;
    bool m_anyModel = false;
    std::vector<Preset> m_presets;
    int m_baseline = 0;
    Scenario m_scenario;
    ScenarioHolds m_holds;
    std::set<const Knob*> m_added;
    const Knob* m_justEdited = nullptr; ///< Its row stays until the view has closed the editor.
    std::vector<const Knob*> m_rows;    ///< In the registry's order.
};

} // namespace soundcheck
