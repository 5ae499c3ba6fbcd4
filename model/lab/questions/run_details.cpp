#include "model/lab/questions/run_details.h"

#include "model/base/limits.h"

namespace soundcheck {

RunDetails collectDetails(const Lab& lab, const Inquiry& inquiry)
{
    RunDetails details{planInquiry(inquiry, limits::seedsForRows)};
    details.runs.assign(details.coverage.trackCount(),
                        std::vector<std::optional<RunDetail>>(details.coverage.seedCount()));
    visitRuns(lab, *inquiry.question.model, details.coverage,
              [&](int track, int run, const RunResult& result) {
                  details.runs[track][run] = result.detail;
              });
    return details;
}

} // namespace soundcheck
