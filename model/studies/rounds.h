#pragma once

#include "model/studies/study.h"

// Long studies, which fill in a few seeds at a time.
namespace soundcheck {

/// A study's whole report on the seeds played so far.
struct StudyDraft {
    Report report;
    int seeds = 0;
    int planned = 0;

    /// The report, headed by a finding that says how much of it there is.
    Report fillingIn() const;
    Report stopped() const;
};

/// Whether it plays the real rules, whose runs are slow.
bool isLong(const Game& game, const Study& study);

/// As runStudy(), and with the same result. A long study also hands over a draft
/// after each round of seeds but the last, and its progress counts all its rounds as one.
Report runStudyInRounds(const Study& study, const StudyRequest& request,
                        const std::function<void(StudyDraft)>& onDraft);

} // namespace soundcheck
