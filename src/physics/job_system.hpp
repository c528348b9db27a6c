#pragma once

#include "core/jobs.hpp"
#include "physics/jolt.hpp"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>

#include <array>
#include <atomic>

namespace crumple::physics {

/// Runs Jolt's jobs on the world's threads. It serves one barrier at a time, which waits for every job.
class JobSystem final : public JPH::JobSystem {
public:
    explicit JobSystem(Jobs& jobs);

    /// Calls `work`, which hands jobs to this system, while up to `threads` - 1 others help. The first task to start
    /// takes the lead and needs no other, so it does not matter whether the tasks really run together.
    template <class Work> void run(std::uint32_t threads, const Work& work) {
        threads_ = std::clamp(threads, 1U, std::min(jobs_.concurrency(), most_threads));
        std::atomic<bool> led = false;
        std::atomic<bool> done = false;
        jobs_.for_each(threads_, [&](std::size_t) {
            if (!led.exchange(true)) {
                work();
                done = true;
            }
            for (std::uint32_t idle = 0; !done;) {
                help(idle);
            }
        });
    }

    int GetMaxConcurrency() const override { return static_cast<int>(threads_); }
    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                        JPH::uint32 dependencies) override;
    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier*) override {}
    void WaitForJobs(Barrier*) override;

protected:
    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    void FreeJob(Job* job) override { storage_.DestructObject(job); }

private:
    static constexpr std::uint32_t most_threads = 32; // Jolt uses no more.
    static constexpr std::uint32_t most_jobs = 1024;  // A step holds fewer than ten for each thread.

    class WholeBarrier final : public Barrier {
    public:
        void AddJob(const JobHandle&) override {}
        void AddJobs(const JobHandle*, JPH::uint) override {}

    protected:
        void OnJobFinished(Job*) override {}
    };

    /// Runs one job, or waits a little.
    void help(std::uint32_t& idle);

    Jobs& jobs_;
    WholeBarrier barrier_;
    std::uint32_t threads_ = 1;
    JPH::FixedSizeFreeList<Job> storage_;
    std::array<std::atomic<Job*>, most_jobs> queue_{};
    std::atomic<std::uint32_t> head_ = 0, tail_ = 0;
    std::atomic<std::uint32_t> unfinished_ = 0;
};

} // namespace crumple::physics
