#pragma once

#include "views/panes/statements.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace soundcheck {

class RunChooser;

/// What Pacing and Causes share: a column of controls and sentences, beside charts. The controls
/// stay while there is no answer.
class QuestionPane : public QWidget {
    Q_OBJECT

public:
    RunChooser* chooser() const { return m_chooser; }
    /// Dims the answer, and says what is going on.
    void showWaiting(const QString& status);
    /// Puts the reason in place of the answer.
    void showProblem(const QString& reason);
    bool isStale() const { return m_isStale; }

signals:
    void reportRequested();

protected:
    explicit QuestionPane(QWidget* parent);

    /// Call it once, with a subclass's own rows of controls and its buttons.
    void layOut(const QWidgetList& controls, const QList<QPushButton*>& buttons, QWidget* charts);
    void showAnswer(std::vector<Statement> statements, const QString& note);
    virtual void dimCharts(bool dim) = 0;
    void paintEvent(QPaintEvent* event) override;

private:
    RunChooser* m_chooser;
    Statements* m_statements;
    QLabel* m_status;
    QPushButton* m_report;
    QWidget* m_charts = nullptr;
    bool m_isStale = true;
};

} // namespace soundcheck
