#include "progress.hpp"

#include "platform/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace crumple::app {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t bar_length = 20;
constexpr auto patience = 500ms;

/// A line that reached the last column would wrap, and a carriage return would no longer find its start.
std::size_t usable_columns() {
    const unsigned columns = terminal_columns().value_or(0);
    return columns > 0 ? columns - 1 : 79;
}

void put(const std::string& text) { std::fputs(text.c_str(), stderr); }

} // namespace

Progress::Progress(std::string task, std::size_t total, std::size_t done)
    : task_(std::move(task)), total_(total), done_(std::min(done, total)) {
    start_clock();
}

Progress::Progress(IfSlow, std::string task, std::size_t total)
    : task_(std::move(task)), total_(total), done_(0), hidden_until_(start_ + patience) {
    start_clock();
}

void Progress::start_clock() {
    if (!terminal_columns()) {
        return;
    }
    draw();
    clock_ = std::thread([this] {
        std::unique_lock lock(mutex_);
        while (!wake_.wait_for(lock, 100ms, [this] { return finished_; })) {
            draw();
        }
    });
}

Progress::~Progress() {
    if (!clock_.joinable()) {
        return;
    }
    {
        const std::scoped_lock lock(mutex_);
        finished_ = true;
    }
    wake_.notify_one();
    clock_.join();
    wipe();
}

void Progress::advance() {
    const std::scoped_lock lock(mutex_);
    done_ = std::min(done_ + 1, total_);
}

void Progress::make_way() {
    const std::scoped_lock lock(mutex_);
    wipe();
    hidden_until_ = Clock::now() + patience;
}

void Progress::wipe() {
    if (drawn_ > 0) {
        put('\r' + std::string(std::exchange(drawn_, 0), ' ') + '\r');
    }
}

// It overwrites with spaces, which needs no escape codes and so works on any terminal.
void Progress::draw() {
    if (Clock::now() < hidden_until_) {
        return;
    }
    std::string line = task_;
    if (total_ > 1) {
        line +=
            fmt::format("  [{:<{}}] {}/{}", std::string(bar_length * done_ / total_, '#'), bar_length, done_, total_);
    }
    if (const auto seconds = (Clock::now() - start_) / 1s; seconds > 0) {
        line += fmt::format("  {} s", seconds);
    }
    drawn_ = std::min(std::max(drawn_, line.size()), usable_columns());
    put(fmt::format("\r{0:<{1}.{1}}", line, drawn_));
}

} // namespace crumple::app
