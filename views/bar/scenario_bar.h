#pragma once

#include "model/lab/comparison.h"

#include <QWidget>

class QPushButton;

namespace soundcheck {

/// The model, the players and the seeds, each behind a button with a menu.
class ScenarioBar : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioBar(std::vector<ModelDescription> models, QWidget* parent = nullptr);

    /// The choices of model. Set the scenario next.
    void setModels(std::vector<ModelDescription> models) { m_models = std::move(models); }
    /// `ripens` if the choice of model is automatic.
    void setScenario(const Scenario& scenario, bool ripens = false);
    /// For the cost of each number of seeds.
    void setPresetCount(int presets) { m_presetCount = presets; }
    /// Leaves out the three captions, to make room for presets.
    void setCompact(bool compact);

signals:
    /// With no id, the choice is automatic.
    void modelChosen(const std::string& id);
    void playersChosen(const std::vector<std::string>& ids);
    void seedsChosen(int seeds);
    void dialogRequested();

private:
    QPushButton* addPicker(const QString& caption, const char* name, void (ScenarioBar::*fill)());
    const ModelDescription& model() const;
    void fillModels();
    void fillPlayers();
    void fillSeeds();
    void togglePlayer(const std::string& id);

    std::vector<ModelDescription> m_models;
    Scenario m_scenario;
    bool m_ripens = false;
    int m_presetCount = 1;
    QWidgetList m_captions;
    QPushButton* m_model = nullptr;
    QPushButton* m_players = nullptr;
    QPushButton* m_seeds = nullptr;
    QPushButton* m_overrides = nullptr;
};

} // namespace soundcheck
