#pragma once

#include "model/studies/study.h"

namespace soundcheck {

Studies covenRushStudies(std::vector<Figure> figures);

} // namespace soundcheck
