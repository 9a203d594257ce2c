// In a browser, slow work shares the page's thread, and these give the page its turns. Elsewhere they do nothing.
#pragma once

namespace sinew {

void yieldToHost();
/// For each turn of a long loop whose turns are too short to look at a clock.
void yieldToHostSometimes();

}  // namespace sinew
