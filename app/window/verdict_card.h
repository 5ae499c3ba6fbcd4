#pragma once

#include "app/session/session.h"
#include "views/verdict/verdict_banner.h"

namespace soundcheck {

/// Shows the best answer there is for the candidate in view: a forecast, and then its verdict.
class VerdictCard : public VerdictBanner {
    Q_OBJECT

public:
    VerdictCard(Session& session, QWidget* parent);

    /// Asks for the verdict of the real rules, when that does not come by itself.
    QAction* command() const { return m_command; }
    /// They come before the comparison's own.
    void setWarnings(std::vector<std::string> warnings);

private:
    void showVerdict();
    /// The ripener's answer, once it is worth more than the forecast for this preset.
    const Confirmation* ripenedFor(const Comparison& quick, int preset) const;
    void addSeeds(int seeds);

    Session& m_session;
    QAction* m_command;
    QPushButton* m_button;
    std::vector<std::string> m_ownWarnings;
    bool m_showsRipened = false;
};

} // namespace soundcheck
