#pragma once

#include "model/lab/goals/judge.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace soundcheck {

class KnobList;

/// Edits one goal, and reads it back as a sentence.
class GoalDialog : public QDialog {
    Q_OBJECT

public:
    /// The model in use must outlive it.
    GoalDialog(const Model& inUse, const Goal& goal, QWidget* parent = nullptr);

    /// As edited. Throws an InputError for a number that cannot be read.
    Goal goal() const;
    /// Stays open while the goal could not be judged.
    void accept() override;

private:
    /// The fields of a GoalRuns.
    struct RunsFields {
        QWidget* card = nullptr;
        QComboBox* metric = nullptr;
        QComboBox* player = nullptr;
        KnobList* knobs = nullptr;
        KnobValues fromFile; ///< Wildcards and relative values, which the list cannot edit.

        GoalRuns runs() const;
    };

    QFormLayout* makeForm(const Goal& goal);
    RunsFields makeRunsFields(const GoalRuns& runs, const QString& prefix);
    void offerChoices(const GoalRuns& subject, const GoalRuns& reference);
    const Model& chosenModel() const;
    GoalStatistic chosenStatistic() const;
    /// Shares are typed as percentages.
    bool boundsArePercent() const;
    /// Returns whether the goal can be judged.
    bool showSentence();

    const Model& m_inUse;
    QLineEdit* m_name;
    QComboBox* m_model;
    QComboBox* m_statistic;
    QLineEdit* m_level;
    QComboBox* m_relation;
    QLineEdit* m_min;
    QLineEdit* m_max;
    QLabel* m_unit;
    QLabel* m_sentence;
    RunsFields m_subject;
    RunsFields m_reference;
};

} // namespace soundcheck
