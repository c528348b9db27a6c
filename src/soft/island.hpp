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

/// Two parties that may touch. Each link is searched as often as its own speeds need.
struct Link {
    std::uint32_t a = 0, b = 0; ///< `a` < `b`.
    std::uint32_t next_search = 0;
    Contacts contacts;
    std::vector<Exchange> exchanges; ///< What `run` found.
};

class Island {
public:
    Vec3 origin;
    std::vector<Party> parties; ///< The structures first.
    std::vector<Member> members;
    std::vector<Link> links;

    void run(const Kernels& kernels, float dt, Vec3 gravity);

private:
    Party& surveyed(std::uint32_t party);
    /// How many substeps from now it takes to go a safe way at `speed`.
    std::uint32_t substeps_at(float speed) const;
    void search(Link& link);
    void meet(Link& link, Party& owner, std::span<const Point> points, Party& other, const Outlook& outlook);
    void substep(const Kernels& kernels, Vec3 gravity);

    float h_ = 0;     ///< s, of a substep.
    float grain_ = 0; ///< Of the finest structure.
    std::uint32_t now_ = 0, substeps_ = 0;
    std::uint32_t longest_wait_ = 0; ///< Between two searches.
    std::vector<std::optional<std::uint32_t>> surveyed_at_;
    TouchFinder finder_;
};

} // namespace crumple::soft
