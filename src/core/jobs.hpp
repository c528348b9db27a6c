#pragma once

#include "platform/float_mode.hpp"

#include <crumple/execution.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

namespace crumple {

/// Spreads work over the host's executor, or over threads of its own. Calls must not nest or overlap.
class Jobs {
public:
    explicit Jobs(const Execution& execution = {});

    std::uint32_t concurrency() const { return executor_->concurrency(); }

    /// Calls `work(i)` once for each `i` below `count`, in any order. The calls may all run on one thread, so none may
    /// wait for another to start. A thread tends to get the same part of the range every time, which is then in its
    /// cache.
    template <class Work> void for_each(std::size_t count, const Work& work) {
        spread(count, [](const void* context, std::size_t i) { (*static_cast<const Work*>(context))(i); }, &work);
    }

    /// The same with `work(first, end)`, for runs of at most `length`.
    template <class Work> void for_each_run(std::size_t count, std::size_t length, const Work& work) {
        for_each((count + length - 1) / length,
                 [&](std::size_t run) { work(run * length, std::min(count, (run + 1) * length)); });
    }

private:
    struct alignas(64) Partition {
        std::atomic<std::size_t> next = 0;
        std::size_t end = 0;
    };

    void spread(std::size_t count, void (*work)(const void*, std::size_t), const void* context);

    std::unique_ptr<Executor> own_threads_;
    Executor* executor_;
    std::vector<Partition> partitions_;
};

/// One iteration of a spin wait. After the first few it yields, as there may be more threads than cores.
void relax(std::uint32_t round);

} // namespace crumple
