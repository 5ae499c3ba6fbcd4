#pragma once

#include "model/lab/running/lab.h"

// Standard error, and what a command needs of its surroundings.
namespace soundcheck {

void inform(const std::string& message);
void warn(const std::string& message);
void complain(const std::string& message);

/// Rewrites one line, on a terminal only.
void showProgress(Progress progress);
/// Wipes that line, if it is showing.
void clearProgress();

/// Runs `paint` inside an application that needs no display and ignores the user's locale.
void withOffscreenApplication(const std::function<void()>& paint);

} // namespace soundcheck
