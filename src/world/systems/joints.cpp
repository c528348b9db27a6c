#include "world/systems/joints.hpp"

#include "world/fields.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

/// `def` with all that can be tuned taken from `joint`. An unset `length` or `collide` stays as it is.
physics::JointDef tuned(physics::JointDef def, const Joint& joint) {
    def.limits = joint.limits;
    def.friction_torque = joint.friction_torque;
    def.break_force = joint.break_force;
    def.collide = joint.collide.value_or(def.collide);
    def.motor = joint.motor;
    def.cone_limit = joint.cone_limit;
    def.length = joint.length.value_or(def.length);
    def.stiffness = joint.stiffness;
    def.damping = joint.damping;
    def.yield_force = joint.yield_force;
    def.yield_torque = joint.yield_torque;
    def.break_torque = joint.break_torque;
    def.break_distance = joint.break_distance;
    def.break_angle = joint.break_angle;
    return def;
}

/// The pose of body `a` in the frame of `b`, which is the world's if there is none.
Pose relative_pose(const physics::Scene& scene, physics::BodyId a, physics::BodyId b) {
    if (b == physics::no_body) {
        return scene.motion(a).pose;
    }
    const Vec3 nearby = scene.motion(a).pose.position;
    return inverse(scene.motion(b, nearby).pose) * scene.motion(a, nearby).pose;
}

/// Whether a collider of the body comes up to a point in its frame, as a drawbar does to its coupling.
bool reaches(const physics::BodyDef& body, Vec3 point) {
    constexpr float clearance = 0.1f; // m
    return std::ranges::any_of(body.colliders, [&](const physics::Collider& collider) {
        return distance(physics::bounds(*collider.solid), inverse(collider.pose) * point) < clearance;
    });
}

/// From -π to π, for the parts of a quaternion along an axis and its w.
float angle_of(float along, float w) { return 2 * math::atan2(w < 0 ? -along : along, std::abs(w)); }

} // namespace

StateTable JointStore::table() { return state_table<JointStore>(lookup<&JointStore::ids>()); }

Type SavedJoint::table() {
    using T = SavedJoint;
    return record<T>("", row<&T::def>("").merged(), row<&T::progress>("progress"));
}

Quat hinge_frame(Vec3 axis) {
    const Vec3 to = normalized(axis);
    return to.y < -0.99999f ? Quat{1, 0, 0, 0} : normalized(Quat{to.z, 0, -to.x, 1 + to.y});
}

Status Joints::check(const Joint& joint, const EntityDef& def, Entity holder) const {
    const Entity other = joint.other;
    if (other) {
        CRUMPLE_TRY(within("other", entities.resolve(other)));
        CRUMPLE_TRY(within("other", entities.check_not_torn_off(other.index)));
        if (other == holder) {
            return fail(ErrorCode::component, "other", "is the entity itself; leave it out for a joint to the world");
        }
        if (!entities.def(other.index).has_own_body()) {
            return fail(ErrorCode::component, "other", "'{}' has no Body or Vehicle", entities.def(other.index).name);
        }
    }
    if (!def.is_dynamic() && !(other && entities.def(other.index).is_dynamic())) {
        return fail(ErrorCode::component, "", "needs a Dynamic body at one end at least");
    }
    return {};
}

Status Joints::check(const EntityDef& def, Entity holder) const {
    for (const std::int32_t index : joint_indices(def.components)) {
        CRUMPLE_TRY(within(joint_path(index), check(*find_joint(def.components, index), def, holder)));
    }
    return {};
}

Status Joints::check_others(const EntityDef& def, Index body) const {
    if (def.has_own_body() && !def.is_dynamic()) {
        for (const JointId id : attached_to(body)) {
            if (const Index holder = holder_of(id); holder != body && !entities.def(holder).is_dynamic()) {
                return fail(ErrorCode::component, "Body.kind",
                            "must stay Dynamic, since the {} of '{}' needs a Dynamic body at one end at least",
                            joint_path(index_of(id)), entities.def(holder).name);
            }
        }
    }
    return {};
}

// A cab meets its trailer when they fold up. Two that already meet at the hitch would bind in every corner.
bool Joints::collides_by_default(const physics::JointDef& joint) const {
    if (!trailer_and_tractor(joint)) {
        return is_tether(joint.kind);
    }
    return !scene.overlap(joint.a, joint.b) && !(reaches(scene.def(joint.a), joint.frame_a.position) &&
                                                 reaches(scene.def(joint.b), joint.frame_b.position));
}

void Joints::add(JointId id) {
    const Joint& joint = given(id);
    physics::JointDef def{joint.kind, holder_of(id), joint.other ? joint.other.index : physics::no_body};
    def.frame_a = {joint.anchor, hinge_frame(joint.axis)};
    const Pose as_it_stands = relative_pose(scene, def.a, def.b) * def.frame_a;
    def.frame_b = {joint.other_anchor.value_or(as_it_stands.position), normalized(as_it_stands.rotation)};
    def.length = is_tether(joint.kind) ? length(as_it_stands.position - def.frame_b.position) : 0;
    def.collide = collides_by_default(def);
    put_back(id, {tuned(def, joint)});
}

void Joints::add_missing(Index holder) {
    for (const std::int32_t index : joint_indices(entities.def(holder).components)) {
        if (!scene.has_joint(joint_id(holder, index))) {
            add(joint_id(holder, index));
        }
    }
}

void Joints::put_back(JointId id, const SavedJoint& saved) {
    scene.add_joint(id, saved.def);
    scene.resume_joint(id, saved.progress);
    if (find_joint(entities.def(holder_of(id)).components, index_of(id)) != nullptr) {
        std::vector<JointId>& ids = store.ids.edit();
        ids.insert(std::ranges::lower_bound(ids, id), id);
    }
}

void Joints::remove(JointId id) {
    if (const auto hitched = trailer_and_tractor(scene.joint(id))) {
        vehicles.tow(hitched->first, {});
    }
    scene.remove_joint(id);
    std::vector<JointId>& ids = store.ids.edit();
    const auto [first, last] = std::ranges::equal_range(ids, id);
    ids.erase(first, last);
}

void Joints::drop(JointId id) {
    remove(id);
    entities.redefine(holder_of(id), with_joint(entities.def(holder_of(id)), index_of(id), {}));
}

void Joints::report_broken(JointId id) {
    events.emit(EventKind::joint_broken, entities.entity(holder_of(id)), given(id).other).joint = index_of(id);
    drop(id);
}

Status Joints::tune(JointId id, const Joint& joint) {
    const Joint before = described(id);
    for (const auto& [field, stays] : std::initializer_list<std::pair<std::string_view, bool>>{
             {"kind", joint.kind == before.kind},
             {"other", joint.other == before.other},
             {"anchor", joint.anchor == before.anchor},
             {"other_anchor", !joint.other_anchor || joint.other_anchor == before.other_anchor},
             {"axis", joint.axis == before.axis}}) {
        if (!stays) {
            return fail(ErrorCode::range, field, "cannot be tuned; set the component again to make a new joint");
        }
    }
    Joint after = joint;
    after.other_anchor = joint.other_anchor ? joint.other_anchor : given(id).other_anchor;
    entities.redefine(holder_of(id), with_joint(entities.def(holder_of(id)), index_of(id), after));
    scene.change_joint(id, tuned(scene.joint(id), joint));
    return {};
}

Joint Joints::described(JointId id) const {
    const physics::JointDef& made = scene.joint(id);
    Joint joint = given(id);
    joint.collide = made.collide;
    if (is_tether(joint.kind)) {
        joint.length = made.length;
    }
    // The anchors of these move apart, so a joint that is made again later could not find the place.
    if (is_tether(joint.kind) || joint.kind == JointKind::slider) {
        joint.other_anchor = joint.other_anchor.value_or(made.frame_b.position);
    }
    return joint;
}

bool Joints::is_same(JointId id, const Joint& joint) const {
    return hash_of(joint) == hash_of(given(id)) || hash_of(joint) == hash_of(described(id));
}

JointState Joints::state(JointId id) const {
    const auto [def, progress] = save(id);
    const Pose unbent = inverse(def.frame_b) * relative_pose(scene, def.a, def.b) * def.frame_a;
    const Pose free = inverse(progress.bend) * unbent;
    const bool turns = def.kind == JointKind::hinge || def.kind == JointKind::ball;
    const Quat bend = progress.bend.rotation;
    return {.angle = turns ? angle_of(free.rotation.y, free.rotation.w) : 0,
            .distance = def.kind == JointKind::slider ? free.position.y : length(unbent.position),
            .force = progress.force,
            .bend_distance = length(progress.bend.position),
            .bend_angle = angle_of(length({bend.x, bend.y, bend.z}), std::abs(bend.w))};
}

std::vector<JointId> Joints::attached_to(Index body) const {
    std::vector<JointId> ids = scene.has_body(body) ? scene.joints_of(body) : std::vector<JointId>();
    std::erase_if(ids, [&](JointId id) { return !std::ranges::binary_search(*store.ids, id); }); // Hinges of parts.
    return ids;
}

// Between two trailers, the one that holds the joint follows.
std::optional<std::pair<Index, Index>> Joints::trailer_and_tractor(const physics::JointDef& joint) const {
    if (is_tether(joint.kind) || !vehicles.has(joint.a) || !vehicles.has(joint.b)) {
        return {};
    }
    const auto is_trailer = [&](Index body) { return !vehicle::is_powered(*entities.def(body).vehicle()); };
    if (is_trailer(joint.a)) {
        return std::pair(joint.a, joint.b);
    }
    return is_trailer(joint.b) ? std::optional(std::pair(joint.b, joint.a)) : std::nullopt;
}

std::vector<std::pair<Index, Pose>> Joints::train_of(Index vehicle) const {
    std::vector<std::pair<Index, Pose>> train{{vehicle, {}}};
    for (std::size_t i = 0; i < train.size(); ++i) {
        const auto [leader, place] = train[i];
        for (const JointId id : attached_to(leader)) {
            const physics::JointDef& joint = scene.joint(id);
            const auto hitched = trailer_and_tractor(joint);
            if (hitched && hitched->second == leader &&
                std::ranges::count(train, hitched->first, &std::pair<Index, Pose>::first) == 0) {
                const Pose a_in_b = joint.frame_b * inverse(joint.frame_a);
                train.emplace_back(hitched->first, place * (hitched->first == joint.a ? a_in_b : inverse(a_in_b)));
            }
        }
    }
    return train;
}

void Joints::brake_trailers() {
    for (const JointId id : *store.ids) {
        if (const auto hitched = vehicles.has(holder_of(id)) ? trailer_and_tractor(scene.joint(id)) : std::nullopt) {
            vehicles.tow(hitched->first, hitched->second);
        }
    }
}

} // namespace crumple::world
