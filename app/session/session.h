#pragma once

#include "app/session/confirmer.h"
#include "app/session/history_keeper.h"
#include "app/session/live_goals.h"
#include "app/session/watcher.h"
#include "app/session/workspace_store.h"

namespace soundcheck {

struct GoalsOnDisk {
    std::string digest;
    std::vector<Goal> goals;
};

/// Everything behind one window that is not a widget. Each part listens to those above it.
struct Session {
    Session(GameList& games, const Game& game) : document(games, game) {}

    JobBoard board;
    Document document;
    Results results{document, board};
    HistoryKeeper history{document, results};
    LiveGoals goals{document, results, board};
    Confirmer confirmer{document, results, board};
    Watcher watcher{document, results, board};
    WorkspaceStore store{document, results, history, confirmer};
    /// The goals files that were read or saved, as they then were, by canonical path.
    std::map<QString, GoalsOnDisk> goalsFiles;
};

} // namespace soundcheck
