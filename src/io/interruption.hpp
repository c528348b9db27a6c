// Ctrl-C, and the other signals that ask a program to end.
#pragma once

namespace crumple {

/// From now on SIGINT, SIGTERM and SIGHUP wait until nothing is `Uninterrupted`, and then end the process as they
/// would have. Signals belong to the host, so only a program's `main` calls this.
void end_cleanly_on_signals();

/// Holds those signals off while it lives. They nest, and any thread may have one.
class Uninterrupted {
public:
    Uninterrupted();
    ~Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
};

} // namespace crumple
