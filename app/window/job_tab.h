#pragma once

#include "app/session/session.h"

namespace soundcheck {

class Pane;
class PaneDeck;

/// A tab whose result is worked out in the background, after the comparison and only when it is
/// seen. On the full rules it waits to be asked.
class JobTab : public QObject {
public:
    /// `start` sets the job going. The pane owns this object.
    JobTab(Session& session, PaneDeck* deck, Pane* pane, const QString& title,
           std::function<void(Job&)> start);

    void refresh();
    /// What it shows no longer stands.
    void outdate();

private:
    bool isSlow() const { return m_session.document.model().describe().confirms; }
    void giveWay();

    Session& m_session;
    PaneDeck* m_deck;
    Pane* m_pane;
    QString m_title;
    std::function<void(Job&)> m_start;
    Job m_job;
    bool m_asked = false; ///< Whether its slow work was asked for, on the rules as they stand.
};

} // namespace soundcheck
