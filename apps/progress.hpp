#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string>
#include <thread>

namespace crumple::app {

/// One line on standard error, for as long as it lives and only if that is a terminal. Its clock runs by itself, so
/// work that cannot count its steps still shows that it is alive. Print nothing else while it shows.
///
///     Drawing the animation  [########            ] 19/48  2 s
class Progress {
public:
    struct IfSlow {};

    /// With fewer than two steps in `total` there is no bar.
    explicit Progress(std::string task, std::size_t total = 0, std::size_t done = 0);
    /// For work that is mostly quick: the line appears only after half a second.
    Progress(IfSlow, std::string task, std::size_t total = 0);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// One more step is done. Any thread may say so.
    void advance();

    /// Wipes the line so that something can be printed. It comes back after half a second.
    void make_way();

private:
    using Clock = std::chrono::steady_clock;

    void start_clock();
    void draw();
    void wipe();

    std::string task_;
    std::size_t total_, done_;
    Clock::time_point start_ = Clock::now(), hidden_until_ = start_;
    std::size_t drawn_ = 0; ///< The length of the line on the screen.
    bool finished_ = false;
    std::mutex mutex_;
    std::condition_variable wake_;
    std::thread clock_;
};

} // namespace crumple::app
