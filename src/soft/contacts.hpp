// Contacts within an island. They act on velocities only, and equally on both sides, so they keep momentum.
#pragma once

#include "soft/party.hpp"

namespace crumple::soft {

/// All that passed between two parties in one direction.
struct Exchange {
    const Party* a = nullptr;
    const Party* b = nullptr; ///< With the higher id.
    float impulse = 0;        ///< N s, along the normals.
    Vec3 friction;            ///< N s, on `b`.
    /// Weighted by impulse. The normal is from `a` to `b`, and `on_a` and `on_b` are in their own frames, as built.
    Vec3 normal_sum, point_sum, on_a_sum, on_b_sum;
    Bounds patch_a, patch_b;
};

class Contacts {
public:
    /// `point` is `touch.point` among the points or the corners of `owner`, and the face is one of `other`'s.
    void add(Party& owner, const Point& point, Party& other, const Touch& touch);
    /// Stops every point that would cross its face in the next `h` seconds.
    void solve(float h);
    /// Adds what the contacts have done to `exchanges`, and drops them.
    void close(std::vector<Exchange>& exchanges);

private:
    /// Where a contact takes hold of a party.
    struct Grip {
        Party* party = nullptr;
        std::uint32_t first_term = 0, term_count = 0;
        Vec3 arm; ///< On a rigid body.
    };
    struct Contact {
        Grip point, face;
        Vec3 normal;
        float gap = 0;
        float friction = 0;
        float normal_mass = 0, sliding_mass = 0;
        Vec3 slip;    ///< The point's velocity against the face, after the last substep.
        Vec3 impulse; ///< On the point, in this substep.
        Vec3 total;
        float loss = 0; ///< J
    };
    /// Kept apart, as the substeps do not need it.
    struct Site {
        Vec3 position, on_owner, on_other;
    };

    /// Returns where the point is in the structure as built.
    Vec3 hold(Grip& grip, std::uint32_t marker, float weight);
    Vec3 velocity(const Grip& grip) const;
    void push(const Grip& grip, Vec3 impulse) const;
    void weigh(Contact& contact) const;
    void resolve(Contact& contact, float per_second) const;

    std::vector<Contact> contacts_;
    std::vector<std::uint32_t> rigid_ones_; ///< Those with no structure on either side.
    std::vector<Site> sites_;
    std::vector<Term> terms_;
};

} // namespace crumple::soft
