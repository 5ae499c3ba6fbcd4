#pragma once

namespace soundcheck {

/// Enters what has been typed into a field of any window, as the Enter key would. A command calls
/// this first, so that it acts on what the designer sees.
void finishTyping();

} // namespace soundcheck
