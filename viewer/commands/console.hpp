// Output to a terminal or a pipe.
#pragma once

#include <iosfwd>
#include <sinew/files.hpp>

namespace sinew::commands {

/// Prints warnings to `messages`, and progress too once the work has proved slow.
Feedback consoleFeedback(std::ostream& messages);

/// Writes and flushes. Returns false if the reader has closed the pipe, and throws `Error` for any other failure.
bool send(std::ostream& out, std::string_view text);

}  // namespace sinew::commands
