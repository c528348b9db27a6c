#include "physics/sweep.hpp"

#include "physics/manifolds.hpp"

#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <limits>
#include <tuple>

namespace crumple::physics {
namespace {

// A body is swept a little smaller than it is, so that what it rests or slides on does not count.
constexpr float skin = 0.01f;                 // m
constexpr float least_travel = 0.02f;         // m in a step
constexpr float least_overshoot = 0.005f;     // m
constexpr float least_core_overshoot = 1e-5f; // m
// A cast that starts exactly touching can miss, so a core is put back a little further.
constexpr float core_clearance = 3e-4f; // m
constexpr float thin = 0.1f;            // m, half way through
// Of an overshoot this much stays, so that a hit which the solver does not see cannot hold a body for ever.
constexpr float kept_overshoot = 0.002f; // m
// A body this many times lighter than the other gets out of the way, or cars would stutter at every cone.
constexpr float yielding_mass_ratio = 8;
constexpr float same_face_cosine = 0.999f;
constexpr int max_passes = 4;
constexpr std::size_t bodies_per_task = 8;
constexpr float immovable = std::numeric_limits<float>::infinity();

JPH::Vec3 shrunk(const JPH::Shape& shape, float margin) {
    const JPH::AABox box = shape.GetLocalBounds();
    const JPH::Vec3 reach = JPH::Vec3::sMax(box.mMin.Abs(), box.mMax.Abs());
    const JPH::Vec3 scale = JPH::Vec3::sOne() - JPH::Vec3::sReplicate(margin) / reach;
    // Asking about `scale` itself will not do, as Jolt takes a nearly even scale for an even one.
    const bool stretches = shape.IsValidScale(JPH::Vec3(1, 2, 3));
    return stretches ? scale : JPH::Vec3::sReplicate(scale.ReduceMax());
}

} // namespace

void Sweep::measure(Mirror& mirror) {
    constexpr auto rigid_bodies = JPH::EBodyType::RigidBody;
    const JPH::PhysicsSystem& system = mirror.system();
    paths_.resize(bodies_.size());
    for (const JPH::BodyID active :
         std::span(system.GetActiveBodiesUnsafe(rigid_bodies), system.GetNumActiveBodies(rigid_bodies))) {
        const BodyId id = active.GetIndex();
        const Vec3 travel = from_jolt(mirror.body(id).GetCenterOfMassPosition()) - bodies_[id].pose.position;
        const JPH::Quat before = to_jolt(bodies_[id].pose.rotation);
        const JPH::Quat after = mirror.body(id).GetRotation();
        const JPH::Vec3 core = to_jolt(bodies_.slot(id).compiled->core);

        paths_[id] = {travel, from_jolt(after * core - before * core), length(travel)};
    }
}

// Thin bodies get smaller tolerances. A mesh has no thickness, and its tolerance is that of the thinnest body.
float Sweep::fineness(BodyId id) const {
    return std::clamp(bodies_.slot(id).compiled->thickness / (4 * skin), 0.02f, 1.0f);
}

// `probe` ends around the origin, which stands for the centre of `a`.
void Sweep::cast(const JPH::ShapeCast& probe, BodyId a, BodyId b, bool of_core, Overshoot& first) const {
    const float tolerance = of_core ? least_core_overshoot : least_overshoot * fineness(a);
    if (probe.mDirection.LengthSq() <= square(tolerance)) {
        return;
    }
    const JPH::Shape& obstacle = *bodies_.rigid(b).shape;
    const JPH::Mat44 place =
        to_jolt(Pose{bodies_[b].pose.position - bodies_[a].pose.position, bodies_[b].pose.rotation});
    const JPH::ShapeCast local = probe.PostTransformed(place.InversedRotationTranslation());
    // Jolt goes straight to its search, which is slow for whatever is just above a large floor.
    if (!overlap(swept(from_jolt(local.mShapeWorldBounds), from_jolt(local.mDirection)),
                 from_jolt(obstacle.GetLocalBounds()))) {
        return;
    }
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    settings.mActiveEdgeMovementDirection = probe.mDirection;
    auto collector = visitor<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& hit, auto& self) {
        const Vec3 normal = normalized(from_jolt(hit.mPenetrationAxis), {});
        const Vec3 beyond = from_jolt(probe.mDirection) * (1 - hit.mFraction);
        if (hit.mFraction < first.fraction && dot(beyond, normal) > tolerance) {
            first = {a, b, hit.mFraction, normal, beyond, of_core};
            self.UpdateEarlyOutFraction(hit.mFraction);
        }
    });
    JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(local, settings, &obstacle, JPH::Vec3::sOne(), {}, place, {},
                                                        {}, collector);
}

// In the frame of `b`, with both turned as they are at the end of the step.
Sweep::Overshoot Sweep::cast(BodyId a, BodyId b) const {
    const CompiledBody& compiled = *bodies_.slot(a).compiled;
    const Quat rotation = bodies_[a].pose.rotation;
    const Vec3 travel = paths_[a].travel - paths_[b].travel;
    Overshoot first;
    // A thin body that tumbles can start the sweep half way through a mesh, which lets go of it once its middle has
    // passed. A ball in that middle is the same however it turns.
    if (compiled.thickness < thin && !bodies_.is_dynamic(b)) {
        const JPH::SphereShape ball(std::max(compiled.thickness / 2, core_clearance));
        ball.SetEmbedded();
        const Vec3 way = travel + paths_[a].core_swing;
        const JPH::Mat44 start = to_jolt(Pose{rotation * compiled.core - way});
        cast({&ball, JPH::Vec3::sOne(), start, to_jolt(way)}, a, b, true, first);
    }
    const JPH::Shape& shape = *compiled.rigid.shape;
    cast({&shape, shrunk(shape, skin * fineness(a)), to_jolt(Pose{-travel, rotation}), to_jolt(travel)}, a, b, false,
         first);
    return first;
}

Sweep::Overshoot Sweep::first_overshoot(const JPH::BroadPhaseQuery& broad_phase, BodyId id, bool is_last_pass) const {
    const Path& path = paths_[id];
    const Bounds now = from_jolt(bodies_.bounds(id));
    Overshoot first;
    BodyId obstacle = no_body;
    const auto consider = [&](BodyId other) {
        const bool is_fixed = bodies_.rigid(other).kind == BodyKind::fixed;
        if (other == id || (!is_fixed && (bodies_.promise(other) & clear::of_moving) != 0) ||
            (bodies_.is_dynamic(other) ? is_last_pass : !bodies_.is_dynamic(id)) ||
            !overlap(swept(now, paths_[other].travel - path.travel), from_jolt(bodies_.bounds(other))) ||
            !bodies_.may_collide(id, other)) {
            return;
        }
        const Overshoot hit = bodies_.is_dynamic(id) ? cast(id, other) : cast(other, id);
        if (hit.a != no_body && std::tie(hit.fraction, other) < std::tie(first.fraction, obstacle)) {
            first = hit;
            obstacle = other;
        }
    };
    const Bounds passed = grown(swept(now, -path.travel), skin);
    const std::uint8_t promise = bodies_.promise(id);
    if ((promise & clear::of_fixed) == 0) {
        for_each_near(broad_phase, to_jolt(passed), tree::fixed, consider);
    }
    if ((promise & clear::of_moving) == 0) {
        // Far enough to find any slower body. What the tree gives beyond that depends on its history.
        const JPH::AABox box = to_jolt(grown(passed, path.reach));
        for_each_near(broad_phase, box, tree::moving, [&](BodyId other) {
            if (box.Overlaps(bodies_.bounds(other))) {
                consider(other);
            }
        });
    }
    return first;
}

// Whether the same two faces meet when `a` is moved by -`back`.
bool Sweep::still_touch(const Overshoot& hit, Vec3 back) const {
    const Pose& a = bodies_[hit.a].pose;
    const Pose& b = bodies_[hit.b].pose;
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = touching_distance;
    bool found = false;
    auto collector = visitor<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& touch, auto& self) {
        if (dot(normalized(from_jolt(touch.mPenetrationAxis)), hit.normal) > same_face_cosine) {
            found = true;
            self.ForceEarlyOut();
        }
    });
    JPH::CollisionDispatch::sCollideShapeVsShape(bodies_.rigid(hit.a).shape, bodies_.rigid(hit.b).shape,
                                                 JPH::Vec3::sOne(), JPH::Vec3::sOne(), to_jolt(Pose{-back, a.rotation}),
                                                 to_jolt(Pose{b.position - a.position, b.rotation}), {}, {}, settings,
                                                 collector);
    return found;
}

// Joined bodies go back together. Returns their mass.
float Sweep::gather(BodyId id, std::vector<BodyId>& group) const {
    group.clear();
    if (!bodies_.is_dynamic(id) || bodies_.find_group(id, group)) {
        return immovable;
    }
    float mass = 0;
    for (const BodyId member : group) {
        mass += bodies_.def(member).mass.mass;
    }
    return mass;
}

void Sweep::queue(BodyId id) {
    if (!paths_[id].is_queued && bodies_.rigid(id).kind != BodyKind::fixed && !bodies_.rigid(id).sensor) {
        paths_[id].is_queued = true;
        queue_.push_back(id);
    }
}

void Sweep::put_back(Mirror& mirror, const Overshoot& hit, int pass) {
    const float mass_a = gather(hit.a, group_a_);
    const float mass_b = gather(hit.b, group_b_);
    if (std::min(mass_a, mass_b) == immovable || std::ranges::find(group_a_, hit.b) != group_a_.end()) {
        return;
    }
    const Path a = paths_[hit.a];
    const Path b = paths_[hit.b];

    // A glancing body keeps its travel along the face, if that leaves it on the face.
    const float depth = dot(hit.beyond, hit.normal);
    const float excess = depth + (hit.of_core ? core_clearance : -kept_overshoot * fineness(hit.a));
    const bool slides = pass < max_passes && (hit.of_core || still_touch(hit, hit.normal * excess));
    const Vec3 back = slides ? hit.normal * excess : hit.beyond * std::min(1.0f, excess / depth);

    // Each gives up its own advance, so that neither is pushed into something else.
    const float advance_a = std::max(0.0f, dot(a.travel, hit.normal));
    const float advance_b = std::max(0.0f, -dot(b.travel, hit.normal));
    float share_a = advance_a / std::max(advance_a + advance_b, 1e-9f);
    if (mass_b == immovable || (mass_b > yielding_mass_ratio * mass_a && a.corrected_in == 0)) {
        share_a = 1;
    } else if (mass_a == immovable || (mass_a > yielding_mass_ratio * mass_b && b.corrected_in == 0)) {
        share_a = 0;
    }

    const auto shift = [&](std::span<const BodyId> group, Vec3 by) {
        if (by == Vec3{}) {
            return;
        }
        for (const BodyId id : group) {
            bodies_[id].pose.position += by;
            paths_[id].travel += by;
            paths_[id].corrected_in = pass;
            mirror.move(id);
            queue(id);
            hit_.push_back(id);
        }
    };
    shift(group_a_, back * -share_a);
    shift(group_b_, back * (1 - share_a));
    hit_.insert(hit_.end(), {hit.a, hit.b});
}

std::span<const BodyId> Sweep::correct(Mirror& mirror, std::span<const BodyId> moved) {
    hit_.clear();
    for (const BodyId id : moved) {
        const bool is_thin = bodies_.is_dynamic(id) && bodies_.slot(id).compiled->thickness < thin;
        if (paths_[id].reach > (is_thin ? least_core_overshoot : least_travel)) {
            queue(id);
        }
    }
    // Putting one body back can put it in the way of another. The last pass looks only at what cannot give way, and
    // only shortens paths, so nothing ends up beyond a wall.
    for (int pass = 1; pass <= max_passes && !queue_.empty(); ++pass) {
        const JPH::BroadPhaseQuery& broad_phase = mirror.broad_phase();
        overshoots_.resize(queue_.size());
        jobs_.for_each_run(queue_.size(), bodies_per_task, [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                overshoots_[i] = first_overshoot(broad_phase, queue_[i], pass == max_passes);
                paths_[queue_[i]].is_queued = false;
            }
        });
        queue_.clear();
        std::erase_if(overshoots_, [](const Overshoot& hit) { return hit.a == no_body; });
        std::ranges::sort(overshoots_, {}, [](const Overshoot& hit) { return std::tuple(hit.fraction, hit.a, hit.b); });
        for (const Overshoot& hit : overshoots_) {
            if (paths_[hit.a].corrected_in != pass && paths_[hit.b].corrected_in != pass) {
                put_back(mirror, hit, pass);
            }
            // Each may have a later hit that this one hid.
            queue(hit.a);
            queue(hit.b);
        }
    }
    for (const std::span<const BodyId> ids : std::array<std::span<const BodyId>, 3>{moved, hit_, queue_}) {
        for (const BodyId id : ids) {
            paths_[id] = {};
        }
    }
    queue_.clear();
    return hit_;
}

} // namespace crumple::physics
