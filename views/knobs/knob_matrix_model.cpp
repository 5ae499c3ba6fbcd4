#include "views/knobs/knob_matrix_model.h"

#include "model/base/error.h"
#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QTimer>

#include <algorithm>

namespace soundcheck {

KnobMatrixModel::KnobMatrixModel(QObject* parent) : QAbstractTableModel(parent) {}

void KnobMatrixModel::setModel(const ModelDescription& model, bool anyModel)
{
    m_anyModel = anyModel;
    if (m_model.registry && model.registry != m_model.registry) {
        beginResetModel();
        m_presets.clear();
        m_added.clear();
        m_justEdited = nullptr;
        m_rows.clear();
        m_model = model;
        endResetModel();
    }
    m_model = model;
    m_holds = holdsOf(m_model, m_scenario, QLocale());
    updateRows();
}

void KnobMatrixModel::setPresets(const std::vector<Preset>& presets, int baseline)
{
    if (presets == m_presets && baseline == m_baseline) {
        return;
    }
    const bool sameColumns = presets.size() == m_presets.size();
    if (!sameColumns) {
        beginResetModel();
    }
    m_presets = presets;
    m_baseline = baseline;
    if (sameColumns) {
        updateRows();
    } else {
        m_rows = wantedRows();
        endResetModel();
    }
}

void KnobMatrixModel::setScenario(const Scenario& scenario)
{
    if (scenario != m_scenario) {
        m_scenario = scenario;
        m_holds = holdsOf(m_model, m_scenario, QLocale());
        updateRows();
    }
}

int KnobMatrixModel::addRow(const Knob& knob)
{
    m_added.insert(&knob);
    updateRows();
    return static_cast<int>(std::ranges::find(m_rows, &knob) - m_rows.begin());
}

std::vector<const Knob*> KnobMatrixModel::wantedRows()
{
    if (!m_model.registry || m_presets.empty()) {
        return {};
    }
    std::vector<KnobValues> sets;
    sets.reserve(m_presets.size());
    for (const Preset& preset : m_presets) {
        sets.push_back(preset.knobs);
    }
    std::vector<const Knob*> rows = m_model.registry->differing(sets);
    for (const Knob* knob : rows) {
        m_added.erase(knob);
    }
    rows.insert(rows.end(), m_added.begin(), m_added.end());
    if (m_justEdited != nullptr && std::ranges::find(rows, m_justEdited) == rows.end()) {
        rows.push_back(m_justEdited);
    }
    std::ranges::sort(rows);
    return rows;
}

/// Row by row, and not by a reset, so that the view keeps its place and any open editor.
void KnobMatrixModel::updateRows()
{
    const std::vector<const Knob*> wanted = wantedRows();
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (!std::ranges::binary_search(wanted, m_rows[row])) {
            beginRemoveRows({}, row, row);
            m_rows.erase(m_rows.begin() + row);
            endRemoveRows();
        }
    }
    for (int row = 0; row < std::ssize(wanted); ++row) {
        if (row == rowCount() || m_rows[row] != wanted[row]) {
            beginInsertRows({}, row, row);
            m_rows.insert(m_rows.begin() + row, wanted[row]);
            endInsertRows();
        }
    }
    if (columnCount() > 0) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }
    if (rowCount() > 0) {
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

const KnobValue& KnobMatrixModel::valueAt(const QModelIndex& index) const
{
    return valueOf(knobAt(index.row()), m_presets.at(index.column()).knobs);
}

bool KnobMatrixModel::differsFromBaseline(const QModelIndex& index) const
{
    const QModelIndex baseline = index.siblingAtColumn(m_baseline);
    return baseline.isValid() && valueAt(index) != valueAt(baseline);
}

QString KnobMatrixModel::whyIdle(const Knob& knob) const
{
    const auto held = m_holds.find(knob.id);
    return held != m_holds.end() && held->second.total ? held->second.reason
           : m_anyModel                                ? QString()
                                                       : whyUnread(knob, m_model);
}

int KnobMatrixModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int KnobMatrixModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_presets.size());
}

QVariant KnobMatrixModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Knob& knob = knobAt(index.row());
    const KnobValue& value = valueAt(index);
    const Theme& theme = Theme::current();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return shownWithUnit(knob, value, QLocale());
    case Qt::CheckStateRole:
        if (const bool* on = std::get_if<bool>(&value)) {
            return static_cast<int>(*on ? Qt::Checked : Qt::Unchecked);
        }
        return {};
    case Qt::DecorationRole:
        return knob.control == Control::Colour ? QColor(shownValue(value, QLocale())) : QVariant();
    case Qt::ForegroundRole:
        if (!whyIdle(knob).isEmpty()) {
            return theme.mutedText;
        }
        return differsFromBaseline(index) ? theme.colour(m_presets[index.column()].colour)
                                          : theme.text;
    case Qt::FontRole: {
        QFont font;
        font.setWeight(differsFromBaseline(index) ? QFont::DemiBold : QFont::Normal);
        return font;
    }
    case Qt::ToolTipRole:
        return knobHeader(knob, role);
    default:
        return {};
    }
}

QVariant KnobMatrixModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isColumn = orientation == Qt::Horizontal;
    if (section < 0 || section >= (isColumn ? columnCount() : rowCount())) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter);
    }
    return isColumn ? presetHeader(section, role) : knobHeader(knobAt(section), role);
}

QVariant KnobMatrixModel::presetHeader(int column, int role) const
{
    const Preset& preset = m_presets[column];
    const QString name =
        QString::fromStdString(preset.name) + (column == m_baseline ? " · baseline" : "");
    switch (role) {
    case Qt::DisplayRole:
        return name;
    case Qt::DecorationRole:
        return Theme::current().colour(preset.colour);
    case Qt::ToolTipRole:
        return plainToolTip((name + "\n" + QString::fromStdString(preset.notes)).trimmed());
    default:
        return {};
    }
}

QVariant KnobMatrixModel::knobHeader(const Knob& knob, int role) const
{
    const QString reason = whyIdle(knob);
    if (role == Qt::DisplayRole) {
        const char* remark = m_anyModel || knob.isReadBy(m_model.id) ? " (locked)" : " (not read)";
        return QString::fromStdString(knob.label) + (reason.isEmpty() ? "" : remark);
    }
    if (role == Qt::ToolTipRole) {
        return helpFor(knob, QLocale()) + (reason.isEmpty() ? QString() : plainToolTip(reason));
    }
    return {};
}

Qt::ItemFlags KnobMatrixModel::flags(const QModelIndex& index) const
{
    if (!index.isValid()) {
        return {};
    }
    const bool isToggle = knobAt(index.row()).control == Control::Toggle;
    return QAbstractTableModel::flags(index) |
           (isToggle ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool KnobMatrixModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || (role != Qt::EditRole && role != Qt::CheckStateRole)) {
        return false;
    }
    const Knob& knob = knobAt(index.row());
    KnobValue checked;
    try {
        checked = role == Qt::CheckStateRole ? checkedValue(knob, value.toInt() == Qt::Checked)
                                             : typedValue(knob, value.toString(), QLocale());
    } catch (const InputError& error) {
        emit problemChanged(error.what());
        return false;
    }
    emit problemChanged({});
    if (checked != valueAt(index)) {
        m_justEdited = &knob;
        QTimer::singleShot(0, this, [this] {
            m_justEdited = nullptr;
            updateRows();
        });
        emit edited(index.column(), knob.id, checked);
    }
    return true;
}

} // namespace soundcheck
