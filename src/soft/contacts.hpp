// The contacts between two parties. They act on velocities only, and equally on both sides, so they keep momentum.
#pragma once

#include "soft/party.hpp"
#include "soft/pins.hpp"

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
    void solve(float h, PinKernel* solve_pins);
    /// Ends a substep, once all contacts of the island have been solved.
    void track(float h);
    /// Adds what the contacts have done to `exchanges`, which are those of these two parties, and drops them.
    void close(std::vector<Exchange>& exchanges);

private:
    /// Where a contact is, and what it has done so far.
    struct Account {
        Party* owner = nullptr;
        Party* other = nullptr;
        Vec3 position, on_owner, on_other;
        Vec3 normal;
        float friction = 0;
        Vec3 slip;      ///< The point's velocity against the face, after the last substep.
        Vec3 total;     ///< N s, on the point.
        float loss = 0; ///< J
    };
    /// Where a contact takes hold of a party.
    struct Grip {
        std::uint32_t first_term = 0, term_count = 0;
        Vec3 arm; ///< On a rigid body.
    };
    struct Contact : Account {
        Grip point, face;
        float gap = 0;
        float normal_mass = 0, sliding_mass = 0;
        Vec3 impulse; ///< On the point, in this substep.
    };
    /// What it has done is in its row until `close`.
    struct Pin : Account {
        std::size_t row = 0, lane = 0;
    };

    void add_pin(const Account& account, std::uint32_t node, float gap);
    Grip hold(const Party& party, std::span<const std::uint32_t> markers, std::span<const float> weights);
    Vec3 velocity(const Party& party, const Grip& grip) const;
    void push(Party& party, const Grip& grip, Vec3 impulse) const;
    void weigh(Contact& contact) const;
    void resolve(Contact& contact, float per_second) const;
    static void report(const Account& done, std::vector<Exchange>& exchanges);

    std::vector<Contact> contacts_;
    std::vector<Pin> pins_;
    std::vector<PinRow> pin_rows_;
    std::vector<Term> terms_;
};

} // namespace crumple::soft
