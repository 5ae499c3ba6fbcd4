#pragma once

#include "model/studies/study.h"

// The studies that are saved questions.
namespace soundcheck {

Study idleLossStudy();
Study enemyFStudy();
Study soundsystemLifeStudy();
Study graceStudy();
Study partyAndSiegesStudy();

} // namespace soundcheck
