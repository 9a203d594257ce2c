// Threads would need headers that a static host cannot set, so work takes turns with the page. web/tasks.js runs it.
#include "ui/background.hpp"

#include <memory>

extern "C" void startTask(void (*run)(void*), void* task);

namespace sinew::viewer::ui {

std::future<void> startInBackground(std::function<void()> work) {
    using Task = std::packaged_task<void()>;
    auto task = std::make_unique<Task>(std::move(work));
    std::future<void> result = task->get_future();
    startTask([](void* owned) { (*std::unique_ptr<Task>(static_cast<Task*>(owned)))(); }, task.release());
    return result;
}

}  // namespace sinew::viewer::ui
