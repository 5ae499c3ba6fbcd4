#pragma once

#include "model/lab/surveys/confirmation.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace soundcheck {

/// What the bots make of the verdict above it.
class ConfirmationStrip : public QFrame {
    Q_OBJECT

public:
    struct Content {
        const Confirmation* confirmation = nullptr; ///< Null before the first figures.
        int colour = 0;                             ///< Of the candidate in question.
        bool running = false;
        QString status; ///< How far the bots have got, or why they got no further.
    };

    explicit ConfirmationStrip(QWidget* parent = nullptr);

    void setContent(const Content& content);

signals:
    void stopRequested();
    void resumeRequested();
    void seedsRequested(int seeds);
    void dismissed();

protected:
    void changeEvent(QEvent* event) override;

private:
    void writeHeadline();

    QString m_headlineText;
    QString m_status;
    std::optional<Agreement> m_agreement; ///< Once it is final.
    std::function<void()> m_act;
    QLabel* m_headline;
    QLabel* m_figures;
    QPushButton* m_action;
};

} // namespace soundcheck
