#include "world/systems/vessel_impacts.hpp"

#include <map>

namespace crumple::world {
namespace {

constexpr float least_approach = 0.1f; // m/s. A slower push reaches the added mass within a few steps.

/// One of the bodies that collide.
class Collided {
public:
    Collided(Index index, const Vessels& vessels, float dt)
        : motion_(vessels.scene.motion(index)), body_(vessels.scene.def(index).mass),
          is_dynamic_(vessels.scene.def(index).kind == BodyKind::dynamic), inertia_({motion_.pose}, body_.center, dt) {
        const VesselBody* vessel = vessels.store.bodies.find(index);
        if (vessel == nullptr) {
            inertia_.add_mass(body_);
            return;
        }
        const vessel::StepResult& outcome = vessels.outcome_of(index);
        inertia_.add_mass(outcome.mass);
        inertia_.add_mass(outcome.added_mass.linear, outcome.added_mass.angular);
        // All that the solver did to it is done again, to its whole inertia.
        const vessel::Twist outside = outside_change(vessel->state.last_step, body_, motion_);
        const Quat rotation = motion_.pose.rotation;
        add(response({outside.linear * body_.mass, rotation * (body_.inertia * inertia_.from_world(outside.angular))}) -
            outside);
    }

    const physics::Motion& motion() const { return motion_; }
    bool is_dynamic() const { return is_dynamic_; }
    Vec3 arm_to(Vec3 own_point) const { return motion_.pose.rotation * (own_point - body_.center); }
    Vec3 own_point_at(Vec3 arm) const { return body_.center + inertia_.from_world(arm); }
    Vec3 velocity_at(Vec3 arm) const { return motion_.linear_velocity + cross(motion_.angular_velocity, arm); }
    void push(Vec3 impulse, Vec3 arm) { add(response({impulse, cross(arm, impulse)})); }

    /// The speed that a unit impulse gives the point.
    float mobility(Vec3 direction, Vec3 arm) const {
        const vessel::Twist change = response({direction, cross(arm, direction)});
        return dot(direction, change.linear + cross(change.angular, arm));
    }

private:
    vessel::Twist response(const vessel::Twist& impulse) const {
        vessel::Equations equations = inertia_;
        equations.add_impulse(equations.twist_from_world(impulse));
        return is_dynamic_ ? equations.solve() : vessel::Twist{};
    }

    void add(const vessel::Twist& change) {
        motion_.linear_velocity += change.linear;
        motion_.angular_velocity += change.angular;
    }

    physics::Motion motion_;
    MassProperties body_;
    bool is_dynamic_;
    vessel::Equations inertia_;
};

struct Blow {
    physics::SolvedContact contact;
    Collided *a, *b;
    Vec3 arm_a, arm_b, normal;
    float impulse = 0;

    void push(Vec3 on_b) const {
        a->push(-on_b, arm_a);
        b->push(on_b, arm_b);
    }

    /// A bow does not stay at the edge of the deck, where it first touches. It sinks in until the two hulls bear on
    /// each other over all the height that they share.
    void sink_in(const Bounds& box_a, const Bounds& box_b) {
        constexpr float least_speed = 0.5f; // m/s
        constexpr float full_speed = 1.5f;
        constexpr float steepest = 0.8f;
        const float share = std::clamp((contact.approach_speed - least_speed) / (full_speed - least_speed), 0.0f, 1.0f);
        if (std::abs(normal.y) > steepest) {
            return;
        }
        const float middle = (std::max(box_a.min.y, box_b.min.y) + std::min(box_a.max.y, box_b.max.y)) / 2;
        const Vec3 level{1, 1 - share, 1};
        push(-(normal * impulse + contact.friction_impulse));
        arm_a.y += share * (middle - contact.point.y);
        arm_b.y += share * (middle - contact.point.y);
        normal = normalized(scaled(normal, level));
        const Vec3 friction = scaled(contact.friction_impulse, level);
        push(normal * impulse + friction - normal * dot(friction, normal));
    }

    /// Leaves the two closing, or rebounding, as fast as the solver did.
    void solve() {
        const float excess = dot(a->velocity_at(arm_a) - b->velocity_at(arm_b), normal) - contact.closing_speed;
        const float more = std::max(excess / (a->mobility(normal, arm_a) + b->mobility(normal, arm_b)), -impulse);
        impulse += more;
        push(normal * more);
    }

    /// J, that the two have lost. Each takes half, unless the other cannot move.
    float energy_for_each() const {
        const float lost = impulse * std::max(contact.approach_speed + contact.closing_speed, 0.0f) / 2;
        return a->is_dynamic() && b->is_dynamic() ? lost / 2 : lost;
    }
};

} // namespace

std::span<const physics::SolvedContact> VesselImpacts::step(std::span<const physics::SolvedContact> others) {
    if (vessels.store.bodies.size() == 0) {
        return others;
    }
    const auto is_vessel = [&](Index index) { return vessels.store.bodies.contains(index); };
    std::map<Index, Collided> bodies;
    const auto body = [&](Index index) {
        return &bodies.try_emplace(index, index, vessels, globals.dt()).first->second;
    };
    std::vector<Blow> blows;
    for (const physics::SolvedContact& c : scene.impacts(least_approach, is_vessel)) {
        // What has a structure gives way over many steps.
        const bool is_rigid = !entities.def(c.a).structure_params && !entities.def(c.b).structure_params;
        if (c.approach_speed > least_approach && c.impulse > 0 && is_rigid) {
            blows.push_back({c, body(c.a), body(c.b), body(c.a)->arm_to(c.point_a), body(c.b)->arm_to(c.point_b),
                             c.normal, c.impulse});
            if (is_vessel(c.a) && is_vessel(c.b)) {
                blows.back().sink_in(scene.bounds(c.a), scene.bounds(c.b));
            }
        }
    }
    if (blows.empty()) {
        return others;
    }
    constexpr int sweeps = 8;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        std::ranges::for_each(blows, &Blow::solve);
    }
    for (const auto& [index, collided] : bodies) {
        if (collided.is_dynamic()) {
            scene.set_motion(index, collided.motion());
            vessels.accept_velocity(index);
        }
    }

    pushes.assign(others.begin(), others.end());
    for (const Blow& blow : blows) {
        const physics::SolvedContact& c = blow.contact;
        const float energy = blow.energy_for_each();
        vessels.breach(c.a, blow.a->own_point_at(blow.arm_a), c.normal_a, c.approach_speed, energy,
                       entities.entity(c.b));
        vessels.breach(c.b, blow.b->own_point_at(blow.arm_b), c.normal_b, c.approach_speed, energy,
                       entities.entity(c.a));
        if (blow.impulse > c.impulse) {
            pushes.emplace_back(c).impulse = blow.impulse - c.impulse;
        }
    }
    return pushes;
}

} // namespace crumple::world
