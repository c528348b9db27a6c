// How a world uses the processor. None of it changes a result.
#pragma once

#include <crumple/export.hpp>

#include <cstdint>

namespace crumple {

/// An instruction set for the kernels. `best` is the widest that the processor has.
enum class Simd { best, scalar, avx2, avx512, neon, wasm };

/// Whether this processor can run a target.
CRUMPLE_API bool is_supported(Simd simd);

/// A host's job system, for a world to use in place of threads of its own.
class CRUMPLE_API Executor {
public:
    virtual ~Executor() = default;

    /// How many tasks can usefully run at once.
    virtual std::uint32_t concurrency() const = 0;

    /// Calls `task(context)` `count` times, on any threads, together or in turn, and returns when all have returned.
    virtual void run(std::uint32_t count, void (*task)(void* context), void* context) = 0;
};

/// The threads and the instruction set that a world runs on.
struct Execution {
    std::uint32_t threads = 1;    ///< Number of threads, with the caller's. Zero means one for each core.
    Simd simd = Simd::best;       ///< The instruction set.
    Executor* executor = nullptr; ///< Takes the place of `threads`. It must outlive the world.
};

} // namespace crumple
