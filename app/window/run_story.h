#pragma once

namespace soundcheck {

class ThisRunPane;
struct Session;

/// Gives the pane the runs on the maps, each with its place among the seeds and its turning point.
void showRunStory(ThisRunPane& pane, const Session& session);

} // namespace soundcheck
