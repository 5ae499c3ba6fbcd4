#pragma once

#include "app/window/experiments/experiment_window.h"
#include "model/lab/experiments/testbed.h"

#include <QTimer>

namespace soundcheck {

class MeasureForm;
class PresetBox;

/// What the windows of sweep, rank and explain share. The form follows the document, and says how
/// many runs it asks for and how long they are likely to take.
class TestbedWindow : public ExperimentWindow {
    Q_OBJECT

protected:
    using Planner = std::function<Workload()>;

    TestbedWindow(Session& session, const QString& title, QString introduction, QWidget* parent);

    /// Sets the form up for the document's model. Called at first, and after every edit.
    virtual void showModel(const ModelDescription& model) = 0;
    /// Plans the form as it stands, on any thread. Either step may throw an InputError.
    virtual Planner planner() const = 0;
    /// Whether the form asks for what the report shows. May throw an InputError.
    virtual bool isReportCurrent() const = 0;

    /// A subclass calls it once its form is made.
    void followDocument();
    /// And this whenever the form changes.
    void replan();
    /// Shows a report that has just been worked out.
    void finishWith(Report report);

    PresetBox* addPresetBox(const QString& caption, const char* name);
    MeasureForm* measures() const { return m_measures; }
    const Model& model() const { return session().document.model(); }
    /// The document's, with the form's players and seeds.
    Scenario scenario() const;
    /// For small work that is no concern of the status strip.
    JobBoard& quietBoard() { return m_quietBoard; }

private:
    void listPresets(PresetBox* box) const;
    void estimate();

    MeasureForm* m_measures;
    JobBoard m_quietBoard;
    Job m_estimating;
    QTimer m_settling;
};

} // namespace soundcheck
