// A handler and two atomics. Blocking the signals for a thread to wait on would block them in child processes too.
#include "io/interruption.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace crumple {
namespace {

constexpr int ending = -1;
std::atomic<int> holders = 0; // Or `ending`, after which there can be none.
std::atomic<int> waiting_signal = 0;

void end_if_asked_and_free() {
    const int number = waiting_signal;
    if (int none = 0; number != 0 && holders.compare_exchange_strong(none, ending)) {
        // Dying of the signal itself is what tells a shell to leave its loop.
        std::signal(number, SIG_DFL);
        sigset_t this_one;
        sigemptyset(&this_one);
        sigaddset(&this_one, number);
        pthread_sigmask(SIG_UNBLOCK, &this_one, nullptr);
        std::raise(number);
        std::_Exit(128 + number); // The first process of a container survives that.
    }
}

void on_signal(int number) {
    waiting_signal = number;
    end_if_asked_and_free();
}

} // namespace

void end_cleanly_on_signals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) { // As under nohup.
            action.sa_handler = on_signal;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
}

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
