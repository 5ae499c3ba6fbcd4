#pragma once

#include "model/lab/finding.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace soundcheck {

class IntervalPlot;

/// The answer to "is this change real?", in one sentence.
class VerdictBanner : public QFrame {
    Q_OBJECT

public:
    explicit VerdictBanner(QWidget* parent = nullptr);

    void setFinding(Finding finding, std::vector<std::string> warnings);
    /// Dims the verdict. A reason is given when nothing newer is on its way, and offers a new run.
    void setStale(bool stale, const QString& reason = {});

    /// A button of the owner's, at the foot.
    void addButton(QPushButton* button);
    /// A control of the owner's, between the words and the plot.
    void addControl(QWidget* control);

    QString headline() const;
    bool isStale() const { return m_stale; }

signals:
    void seedsRequested(int seeds);
    void rerunRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void explain(const QString& notes);
    QString headlineMarkup() const;

    Finding m_finding;
    std::vector<std::string> m_warnings;
    bool m_stale = false;
    QString m_staleReason;
    QLabel* m_headline;
    QLabel* m_detail;
    QLabel* m_notes;
    QPushButton* m_action;
    IntervalPlot* m_plot;
    QBoxLayout* m_foot = nullptr;
};

} // namespace soundcheck
