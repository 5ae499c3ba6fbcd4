#pragma once

#include "app/session/baseline_player.h"
#include "app/session/history_keeper.h"
#include "app/session/live_goals.h"
#include "app/session/ripener.h"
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
    Ripener ripener{document, results, board};
    BaselinePlayer baselinePlayer{document, results, board};
    HistoryKeeper history{document, results, ripener};
    LiveGoals goals{document, results, board};
    Watcher watcher{document, results, board};
    WorkspaceStore store{document, results, history, ripener};
    /// The goals files that were read or saved, as they then were, by canonical path.
    std::map<QString, GoalsOnDisk> goalsFiles;
};

} // namespace soundcheck
