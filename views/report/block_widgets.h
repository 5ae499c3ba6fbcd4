#pragma once

#include "model/report/document/report.h"

class QWidget;

// The parts of a report as widgets that follow the window's theme. The caller owns each.
namespace soundcheck {

QWidget* titleWidget(const std::string& title);
QWidget* findingWidget(const std::string& finding);
/// One of a section's blocks. The first carries the section's heading.
QWidget* blockWidget(const Section& section, std::size_t block);

} // namespace soundcheck
