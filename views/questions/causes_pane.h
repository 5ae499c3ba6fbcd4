#pragma once

#include "model/lab/questions/blame.h"
#include "views/questions/question_pane.h"

class QComboBox;

namespace soundcheck {

class ChartView;

/// A kind of event totalled by a field, per run and for each chance.
class CausesPane : public QuestionPane {
    Q_OBJECT

public:
    explicit CausesPane(QWidget* parent = nullptr);

    /// What may be asked, and what is.
    void setSubject(std::vector<EventType> types, const BlameSubject& subject);
    /// The `selected` preset's sentence is first.
    void setBlame(const std::shared_ptr<const Blame>& blame, int selected);

signals:
    void subjectChosen(const soundcheck::BlameSubject& subject);
    void barClicked(int track, int row);
    void worstSeedsRequested();

protected:
    void dimCharts(bool dim) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void chooseKind();
    void chooseFields();

    std::vector<EventType> m_types;
    BlameSubject m_subject;
    QComboBox* m_kind;
    QComboBox* m_by;
    QComboBox* m_thenBy;
    ChartView* m_perRun;
    ChartView* m_perChance;
};

} // namespace soundcheck
