#pragma once

#include "model/lab/surveys/model_agreement.h"
#include "views/panes/pane.h"

namespace soundcheck {

class ChartView;
class Statements;

/// The same comparison under each model, and where they disagree.
class ModelsPane : public Pane {
    Q_OBJECT

public:
    explicit ModelsPane(QWidget* parent = nullptr);

    void setAgreement(const ModelAgreementPtr& agreement);

private:
    ChartView* m_chart;
    Statements* m_statements;
};

} // namespace soundcheck
