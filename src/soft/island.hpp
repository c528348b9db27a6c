// Structures that may touch in this step, with all that is near them, taken through the substeps together.
#pragma once

#include "soft/contacts.hpp"
#include "soft/kernel.hpp"
#include "soft/packing.hpp"

namespace crumple::soft {

/// What a structure brings to its island, beside its Party.
struct Member {
    Vec3 gravity;
    std::vector<PulseSample>* pulse = nullptr;
    Forces forces;
    Packing packing;
};

class Island {
public:
    Vec3 origin;
    std::vector<Party> parties; ///< The structures first.
    std::vector<Member> members;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs; ///< Of parties that may touch, the lower one first.
    std::vector<Exchange> exchanges;                            ///< What `run` found.

    void run(const Kernels& kernels, float dt, Vec3 gravity);

private:
    /// Finds contacts, and returns how many substeps of at most `left` they are good for.
    std::uint32_t search(float h, std::uint32_t left);
    void meet(Party& owner, std::span<const Point> points, Party& other, const Outlook& outlook);
    void substep(const Kernels& kernels, float h, Vec3 gravity);

    float grain_ = 0; ///< Of the finest structure.
    TouchFinder finder_;
    Contacts contacts_;
};

} // namespace crumple::soft
