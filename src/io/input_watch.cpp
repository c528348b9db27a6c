#include "io/input_watch.hpp"

#include <utility>

namespace crumple {
namespace {

thread_local InputWatch* current_watch = nullptr;

} // namespace

InputWatch::InputWatch() : outer_(std::exchange(current_watch, this)) {}
InputWatch::~InputWatch() { current_watch = outer_; }

InputWatch::Pause::Pause() : paused_(std::exchange(current_watch, nullptr)) {}
InputWatch::Pause::~Pause() { current_watch = paused_; }

void InputWatch::notify(const std::filesystem::path& file) {
    for (InputWatch* watch = current_watch; watch != nullptr; watch = watch->outer_) {
        watch->files_.insert(file);
    }
}

} // namespace crumple
