#include "window/window.hpp"

#include <iostream>

#include "window/application.hpp"

namespace sinew::viewer {

void openWindow(const WindowOptions& options) {
    if (options.demo && findDemo(*options.demo) == nullptr) {
        throw Error("there is no demo named \"" + *options.demo + "\"; `sinew demos` lists them");
    }
    WindowOptions full = options;
    if (full.recoveryFolder.empty()) full.recoveryFolder = ui::defaultRecoveryFolder();
    ui::Application application(full, {1480, 820});
    application.editor().session.notices.echo = [](const ui::Notice& notice) {
        std::cerr << (notice.severity == ui::Severity::Error ? "sinew: " : "sinew: warning: ") << notice.text << '\n';
    };
    application.run();
}

}  // namespace sinew::viewer
