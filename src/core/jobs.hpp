#pragma once

#include "core/float_mode.hpp"

#include <crumple/execution.hpp>

#include <atomic>
#include <cstddef>
#include <memory>

namespace crumple {

/// Spreads work over the host's executor, or over threads of its own. Calls must not nest or overlap.
class Jobs {
public:
    explicit Jobs(const Execution& execution = {});

    std::uint32_t concurrency() const { return executor_->concurrency(); }

    /// Calls `work(i)` once for each `i` below `count`, in any order. The calls may all run on one thread, so none may
    /// wait for a later one to start.
    template <class Work> void for_each(std::size_t count, const Work& work) {
        std::atomic<std::size_t> next = 0;
        auto drain = [&] {
            const FloatMode mode;
            for (std::size_t i = next++; i < count; i = next++) {
                work(i);
            }
        };
        const std::uint32_t tasks = count < concurrency() ? static_cast<std::uint32_t>(count) : concurrency();
        if (tasks <= 1) {
            drain();
        } else {
            executor_->run(tasks, [](void* context) { (*static_cast<decltype(drain)*>(context))(); }, &drain);
        }
    }

private:
    std::unique_ptr<Executor> own_threads_;
    Executor* executor_;
};

/// One round of a busy wait. After the first few it gives the core away, as there may be more threads than cores.
void relax(std::uint32_t round);

} // namespace crumple
