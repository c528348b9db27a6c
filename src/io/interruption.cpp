#include "io/interruption.hpp"

#include "platform/process.hpp"

#include <atomic>
#include <thread>

namespace crumple {
namespace {

constexpr int ending = -1;
std::atomic<int> holders = 0; // Or `ending`, after which there can be none.
std::atomic<int> waiting_signal = 0;

void end_if_asked_and_free() {
    const int number = waiting_signal;
    if (int none = 0; number != 0 && holders.compare_exchange_strong(none, ending)) {
        end_as_requested(number);
    }
}

void on_signal(int number) {
    waiting_signal = number;
    end_if_asked_and_free();
}

} // namespace

void end_cleanly_on_signals() { catch_requests_to_end(on_signal); }

Uninterrupted::Uninterrupted() {
    for (int count = holders; count == ending || !holders.compare_exchange_weak(count, count + 1); count = holders) {
        std::this_thread::yield();
    }
}

Uninterrupted::~Uninterrupted() {
    --holders;
    end_if_asked_and_free();
}

} // namespace crumple
