#include "model/studies/rounds.h"

#include "model/api/game.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace soundcheck {
namespace {

Report headed(Report report, std::string finding)
{
    report.findings.insert(report.findings.begin(), std::move(finding));
    return report;
}

/// The first drafts come quickly. Later rounds keep every thread busy, and grow so as to be few.
int seedsAfter(int played, int planned, const Lab& lab)
{
    const int threads =
        lab.jobs > 0 ? lab.jobs : static_cast<int>(std::thread::hardware_concurrency());
    return std::min(planned, played < 2 ? played + 1 : played + std::max({2, threads, played / 4}));
}

} // namespace

Report StudyDraft::fillingIn() const
{
    return headed(report,
                  fmt::format("Still filling in: {} of {} so far.\nNo verdict is final yet.", seeds,
                              counted(planned, "seed")));
}

Report StudyDraft::stopped() const
{
    return headed(report, fmt::format("Stopped after {} of {}.\nThese are the results of those.",
                                      seeds, counted(planned, "seed")));
}

bool isLong(const Game& game, const Study& study)
{
    return game.model(study.model).describe().confirms;
}

Report runStudyInRounds(const Study& study, const StudyRequest& request,
                        const std::function<void(StudyDraft)>& onDraft)
{
    const SeedPlan plan = request.seeds.value_or(SeedPlan{study.seeds});
    if (!isLong(*request.game, study) || plan.size() <= 1) {
        return runStudy(study, request);
    }
    checkRunCount(plan.size());
    StudyRequest round = request;
    round.seeds = plan;
    if (!round.lab.cache) {
        round.lab.cache = makeBatchCache();
    }
    for (int played = 0;;) {
        const int seeds = seedsAfter(played, plan.count, request.lab);
        round.seeds->count = seeds;
        if (request.lab.onProgress) {
            round.lab.onProgress = [&, played, seeds](Progress progress) {
                const std::int64_t perSeed = progress.total / (seeds - played);
                const std::int64_t before = perSeed * played;
                request.lab.onProgress({before + progress.done,
                                        before + progress.total + perSeed * (plan.count - seeds)});
            };
        }
        Report report = runStudy(study, round);
        if (seeds == plan.count) {
            return report;
        }
        onDraft({std::move(report), seeds, plan.count});
        round.onWarning = nullptr;
        played = seeds;
    }
}

} // namespace soundcheck
