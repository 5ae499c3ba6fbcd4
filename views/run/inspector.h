#pragma once

#include "views/timeline/shown_run.h"

#include <QWidget>

class QTextBrowser;
class QTimer;

namespace soundcheck {

/// The selected subject's numbers and story, following the clock. With nothing selected, the
/// account of each run.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(QWidget* parent = nullptr);

    void setRuns(std::vector<ShownRun> runs);
    void setSubject(int run, std::optional<Subject> subject);
    void setTime(double seconds);

signals:
    /// A time in the text was clicked.
    void timeRequested(double seconds);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    std::vector<ShownRun> m_runs;
    int m_run = 0;
    std::optional<Subject> m_subject;
    double m_time = 0;
    QString m_html;
    QTextBrowser* m_text;
    QTimer* m_throttle;
};

} // namespace soundcheck
