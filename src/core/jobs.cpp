#include "core/jobs.hpp"

#include "platform/processor.hpp"

#include <algorithm>
#include <thread>
#include <vector>

namespace crumple {
namespace {

// The phases of a step follow each other within microseconds, and waking a sleeping thread takes tens of them.
constexpr std::uint32_t rounds_before_yielding = 64;
constexpr std::uint32_t rounds_before_sleeping = 512;

class ThreadPool final : public Executor {
public:
    // Delegating has the destructor run if the system refuses a thread.
    explicit ThreadPool(std::uint32_t threads) : ThreadPool() {
        for (std::uint32_t i = 1; has_threads && i < threads; ++i) {
            workers_.emplace_back([this] { serve(); });
        }
    }

    ~ThreadPool() override {
        unclaimed_ = closing;
        unclaimed_.notify_all();
        for (std::thread& worker : workers_) {
            worker.join();
        }
    }

    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    std::uint32_t concurrency() const override { return static_cast<std::uint32_t>(workers_.size()) + 1; }

    void run(std::uint32_t count, void (*task)(void*), void* context) override {
        task_ = task;
        context_ = context;
        unfinished_ = count;
        unclaimed_ = static_cast<int>(count);
        unclaimed_.notify_all();
        // The caller takes whatever nobody has claimed, so it never waits for a worker to wake.
        while (run_one()) {
        }
        for (std::uint32_t round = 0; unfinished_ != 0; ++round) {
            relax(round);
        }
    }

private:
    static constexpr int closing = -1;

    ThreadPool() = default;

    bool run_one() {
        int left = unclaimed_;
        while (left > 0) {
            if (unclaimed_.compare_exchange_weak(left, left - 1)) {
                task_(context_);
                --unfinished_;
                return true;
            }
        }
        return false;
    }

    void serve() {
        for (std::uint32_t idle = 0; unclaimed_ != closing;) {
            if (run_one()) {
                idle = 0;
            } else if (idle < rounds_before_sleeping) {
                relax(idle++);
            } else {
                unclaimed_.wait(0);
                idle = 0;
            }
        }
    }

    void (*task_)(void*) = nullptr;
    void* context_ = nullptr;
    std::atomic<int> unclaimed_ = 0;
    std::atomic<std::uint32_t> unfinished_ = 0;
    std::vector<std::thread> workers_;
};

std::size_t worker_number() {
    static std::atomic<std::size_t> count = 0;
    thread_local const std::size_t number = count++;
    return number;
}

} // namespace

Jobs::Jobs(const Execution& execution) : executor_(execution.executor) {
    if (executor_ == nullptr) {
        const std::uint32_t cores = std::max(1U, std::thread::hardware_concurrency());
        own_threads_ = std::make_unique<ThreadPool>(execution.threads == 0 ? cores : execution.threads);
        executor_ = own_threads_.get();
    }
}

void Jobs::spread(std::size_t count, void (*work)(const void*, std::size_t), const void* context) {
    const std::size_t tasks = std::min<std::size_t>(count, concurrency());
    if (tasks <= 1) {
        const FloatMode mode;
        for (std::size_t i = 0; i < count; ++i) {
            work(context, i);
        }
        return;
    }
    if (partitions_.size() < tasks) {
        partitions_ = std::vector<Partition>(tasks);
    }
    for (std::size_t i = 0; i < tasks; ++i) {
        partitions_[i].next.store(count * i / tasks, std::memory_order_relaxed);
        partitions_[i].end = count * (i + 1) / tasks;
    }
    // Each thread starts with its own partition, and then steals from the others.
    auto drain = [&, caller = std::this_thread::get_id()] {
        const FloatMode mode;
        const std::size_t own = std::this_thread::get_id() == caller ? 0 : 1 + worker_number() % (tasks - 1);
        for (std::size_t turn = 0; turn < tasks; ++turn) {
            Partition& partition = partitions_[(own + turn) % tasks];
            for (std::size_t i = partition.next++; i < partition.end; i = partition.next++) {
                work(context, i);
            }
        }
    };
    executor_->run(
        static_cast<std::uint32_t>(tasks), [](void* task) { (*static_cast<decltype(drain)*>(task))(); }, &drain);
}

void relax(std::uint32_t round) {
    if (round < rounds_before_yielding) {
        pause_briefly();
    } else {
        std::this_thread::yield();
    }
}

} // namespace crumple
