#include "platform/process.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace crumple {

void use_plain_streams() {}

std::FILE* take_standard_output() {
    std::FILE* const own = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return own;
}

std::optional<unsigned> terminal_columns() {
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return isatty(STDERR_FILENO) != 0 ? std::optional<unsigned>(size.ws_col) : std::nullopt;
}

// Blocking the signals for a thread to wait on would block them in child processes too.
void catch_requests_to_end(void (*handler)(int request)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) { // As under nohup.
            action.sa_handler = handler;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
}

// Dying of the signal itself is what tells a shell to leave its loop.
void end_as_requested(int request) {
    std::signal(request, SIG_DFL);
    sigset_t this_one;
    sigemptyset(&this_one);
    sigaddset(&this_one, request);
    pthread_sigmask(SIG_UNBLOCK, &this_one, nullptr);
    std::raise(request);
    std::_Exit(128 + request); // The first process of a container survives that.
}

} // namespace crumple
