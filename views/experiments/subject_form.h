#pragma once

#include "model/lab/comparison.h"

#include <QComboBox>

class QFormLayout;
class QSpinBox;

namespace soundcheck {

/// Chooses among the window's presets and others. The choice follows a preset as it is edited.
class PresetBox : public QComboBox {
public:
    explicit PresetBox(QWidget* parent);

    /// One of `others` is left out if `own` has the same name and values.
    void setPresets(const std::vector<Preset>& own, const std::vector<Preset>& others);
    /// One that is not in the list joins it.
    void choose(const Preset& preset);
    const Preset& preset() const { return m_listed[currentIndex()]; }

private:
    void list(const Preset& preset, const QString& key);
    int indexOf(const Preset& preset) const;

    std::vector<Preset> m_listed;
    std::vector<Preset> m_guests; ///< Those that joined by being chosen.
};

/// What an experiment measures, for whom and on how many seeds.
class MeasureForm : public QWidget {
    Q_OBJECT

public:
    explicit MeasureForm(QWidget* parent);

    /// For a model other than the one shown, starts again from these players and seeds.
    void setModel(const ModelDescription& model, const std::vector<std::string>& players,
                  int seeds);
    void setSeeds(int seeds);
    void setMetric(int metric);
    /// While a knob of the player's is being varied, no named player can be chosen.
    void setPlayersLocked(bool locked);
    /// A further count, under the seeds.
    QSpinBox* addCount(const QString& caption, const char* name, int least, int most);

    int chosenMetric() const;
    /// The scenario, with the players and the seeds that are chosen here.
    Scenario applyTo(Scenario scenario) const;

signals:
    void changed();

private:
    void showLocks();

    std::shared_ptr<const Registry> m_registry;
    std::string m_model;
    bool m_playersLocked = false;
    QFormLayout* m_rows;
    QComboBox* m_metric;
    QComboBox* m_player;
    QComboBox* m_over;
    QSpinBox* m_seeds;
};

/// One whose long entries do not widen the form.
QComboBox* narrowComboBox(const char* name, QWidget* parent);

} // namespace soundcheck
