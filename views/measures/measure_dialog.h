#pragma once

#include "model/api/description.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace soundcheck {

class FormulaField;

/// Writes or changes one of the designer's measures.
class MeasureDialog : public QDialog {
    Q_OBJECT

public:
    /// Throws an InputError if the measure cannot be taken as it is.
    using Check = std::function<void(const OwnMeasure&)>;

    /// Of the `models`, the one in use is first. With no name, the measure is a new one.
    MeasureDialog(const std::vector<ModelDescription>& models, const OwnMeasure& measure,
                  Check check, QWidget* parent = nullptr);

    OwnMeasure measure() const;
    bool wantsVerdict() const;
    /// The first that can work the formula out, or null.
    const ModelDescription* ableModel() const;
    /// What the formula comes to on the watched run, in a sentence.
    void showValue(const QString& sentence);

signals:
    /// The formula is new, and has no mistake.
    void valueWanted();

private:
    void layOut(const std::vector<EventType>& types);
    void follow();
    void checkWhole();

    Check m_check;
    bool m_isNamedByHand = false;
    QLineEdit* m_name;
    FormulaField* m_formula;
    QLabel* m_value;
    QLabel* m_problem;
    QComboBox* m_better;
    QCheckBox* m_forVerdict;
    QPushButton* m_accept = nullptr;
};

} // namespace soundcheck
