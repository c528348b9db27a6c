#include "physics/job_system.hpp"

#include <span>

namespace crumple::physics {

JobSystem::JobSystem(Jobs& jobs) : jobs_(jobs) { storage_.Init(most_jobs, 64); }

JPH::JobHandle JobSystem::CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                                    JPH::uint32 dependencies) {
    Job* job = &storage_.Get(storage_.ConstructObject(name, color, this, function, dependencies));
    JobHandle handle(job);
    ++unfinished_;
    if (dependencies == 0) {
        QueueJob(job);
    }
    return handle;
}

void JobSystem::QueueJobs(Job** jobs, JPH::uint count) {
    for (Job* job : std::span(jobs, count)) {
        job->AddRef();
        std::atomic<Job*>& place = queue_[tail_++ % most_jobs];
        // A thread that stalled just after claiming this place a lap ago may not have emptied it yet.
        std::uint32_t round = 0;
        for (Job* empty = nullptr; !place.compare_exchange_strong(empty, job); empty = nullptr) {
            relax(round++);
        }
    }
}

void JobSystem::help(std::uint32_t& idle) {
    std::uint32_t head = head_;
    if (head == tail_ || !head_.compare_exchange_strong(head, head + 1)) {
        relax(idle++);
        return;
    }
    Job* job = nullptr;
    while ((job = queue_[head % most_jobs].exchange(nullptr)) == nullptr) {
        relax(idle++);
    }
    job->Execute();
    job->Release();
    --unfinished_;
    idle = 0;
}

void JobSystem::WaitForJobs(Barrier*) {
    for (std::uint32_t idle = 0; unfinished_ != 0;) {
        help(idle);
    }
}

} // namespace crumple::physics
