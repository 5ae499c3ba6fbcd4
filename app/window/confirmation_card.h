#pragma once

#include "app/session/session.h"
#include "views/verdict/confirmation_strip.h"

class QAction;

namespace soundcheck {

class VerdictBanner;

/// "Confirm with bots", tied to the session: its command, its button on the banner, and the answer,
/// which is hidden until it has been asked for.
class ConfirmationCard : public ConfirmationStrip {
public:
    ConfirmationCard(Session& session, VerdictBanner* banner, QWidget* parent);

    QAction* command() const { return m_command; }

private:
    void refresh();

    Session& m_session;
    QAction* m_command;
    QPushButton* m_button;
};

} // namespace soundcheck
