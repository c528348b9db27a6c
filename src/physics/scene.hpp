// The rigid bodies of a world.
#pragma once

#include "collision/half_space.hpp"
#include "collision/manifold_points.hpp"
#include "core/jobs.hpp"
#include "physics/types.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::physics {

/// Everything that a later step depends on. Saving into the same object again reuses its memory.
struct SavedScene {
    struct Content;
    std::shared_ptr<Content> content;
};

/// Names the layout of `Scene::solver_memory`.
inline constexpr std::string_view solver_version = "contacts 1";

/// A few small boxes that move together, as a vehicle's wheels do, and the fixed scenery in them.
struct BoxSearch {
    Vec3 origin;  ///< The frame and the triangles are measured from it.
    Affine frame; ///< Of the boxes. It only turns and moves.
    std::vector<Bounds> boxes;
    Filter filter;
    std::vector<Triangle> triangles;
    std::vector<BodyId> curved;
};

struct CompiledBody;
struct SceneImpl;

/// Ids passed to any method must exist, unless it says otherwise. Const methods may run on several threads at once.
class Scene {
public:
    explicit Scene(Jobs& jobs, Simd simd = Simd::best);
    ~Scene();

    void configure(const Settings& settings);
    /// Takes `offset` from every position, the bounds and the frames of joints to the world included. It wakes nothing.
    void shift_origin(Vec3 offset);

    // Bodies

    /// The scene grows as needed.
    void add_body(BodyId id, const BodyDef& def, const Motion& motion);
    /// Its joints have been removed first. Whatever rested on it wakes.
    void remove_body(BodyId id);
    /// New colliders, mass or filter for a body of the same kind. It keeps its pose, its joints and the velocity of
    /// every point, even when the centre of mass moves.
    void change_body(BodyId id, const BodyDef& def);

    bool has_body(BodyId id) const;
    const BodyDef& def(BodyId id) const;
    Motion motion(BodyId id) const;
    /// Its position is measured from `origin`, and is exact to the last digit however far out the two are.
    Motion motion(BodyId id, Vec3 origin) const;
    /// Where it was, that share of the last step ago. One that has been placed since goes by its velocity.
    Pose earlier_pose(BodyId id, float share, float dt) const;
    Bounds bounds(BodyId id) const;
    /// The AABB that it sweeps in `dt` at its present velocities, grown by `margin`.
    Bounds reach(BodyId id, float margin, float dt) const;
    bool is_awake(BodyId id) const;

    /// Teleports a body, and wakes it.
    void set_motion(BodyId id, const Motion& motion);
    void wake(BodyId id);
    /// At a point in the world. It wakes a dynamic body and leaves others alone.
    void apply_impulse(BodyId id, Vec3 impulse, Vec3 point);

    /// The change that steady forces make in the coming step. It shows at once, and the step spreads it over its
    /// substeps. This and the next may run on several threads at once, for different dynamic bodies. They wake nothing.
    void add_velocity(BodyId id, Vec3 linear, Vec3 angular);
    /// As it would be without what `add_velocity` has added.
    Motion motion_before_forces(BodyId id) const;
    /// Promises that in the next step this body comes near no fixed body, or no moving one, so that the step can skip
    /// those pairs. Near means within 2 cm, anywhere along its path. Sensors still see the body, and a promise that is
    /// kept changes no motion.
    void promise_clear(BodyId id, bool of_fixed, bool of_moving);
    /// In the coming step `load`, which is awake, stands on `support` with no contact, as a car does on its wheels. A
    /// dynamic support takes the impulse as a steady force at `point`, and the two sleep and wake together.
    void stand_on(BodyId load, BodyId support, Vec3 impulse, Vec3 point);

    /// Those for the coming step.
    std::span<const Tread> treads() const;

    // Joints

    void add_joint(JointId id, const JointDef& def);
    /// For the same two bodies. It stays as bent as it is.
    void change_joint(JointId id, const JointDef& def);
    void remove_joint(JointId id);
    /// The caller has applied this joint's force for the coming step, of which `force` was the greatest, in N.
    void skip_joint(JointId id, float force);
    bool has_joint(JointId id) const;
    bool is_broken(JointId id) const;
    bool is_jointed(BodyId id) const;
    /// Whether joints hold it, by way of any others, to something that is not dynamic.
    bool is_anchored(BodyId id) const;
    /// Those that have not broken, in order.
    std::vector<JointId> joints_of(BodyId id) const;
    const JointDef& joint(JointId id) const;

    // The broad phase

    /// Brings `neighbours` up to date for the coming step. `overhangs` says by id how far a body feels beyond its
    /// colliders, as a car does with its wheels.
    void find_neighbours(std::span<const float> overhangs, float dt);
    /// Sets `found` to the moving bodies, without sensors, that this moving one may come near in that step, in order.
    void neighbours(BodyId id, std::vector<BodyId>& found) const;
    /// The same for the paths that cross `box`, which need not be any body's.
    void neighbours(const Bounds& box, std::vector<BodyId>& found) const;
    /// `find_neighbours` with the same overhangs, for bodies that have been pushed, changed or placed since.
    void update_neighbours(float dt);
    /// Holds the body all through that step.
    const Bounds& swept_bounds(BodyId id) const;

    // Stepping

    void step(float dt) {
        collide(dt, {});
        solve({});
    }
    /// The two halves of a step. Between them the scene may only be read. `taken` are dynamic bodies, in order, whose
    /// contacts the caller makes.
    void collide(float dt, std::span<const BodyIds> taken);
    void solve(std::span<YieldingContact> yielding);
    /// Between them: the pairs of which a body `matters`.
    void find_touches(const std::function<bool(BodyId)>& matters, std::vector<Touch>& touches) const;

    /// Zeroes velocities that are not finite or absurdly high. A step does so too, before and after it moves anything.
    void stop_unstable();
    /// Those since the last call, in order. Call it after each step.
    std::vector<Stray> take_strays();
    bool is_outside(BodyId id) const;

    /// All contacts of the last step, sorted by bodies and tags. Empty after `restore`.
    std::span<const SolvedContact> contacts();
    /// The contacts of those dynamic bodies that approached, closed or changed speed at `speed` or more in any contact,
    /// without sensors. With `matters`, only of the bodies for which it is true.
    std::span<const SolvedContact> impacts(float speed, const std::function<bool(BodyId)>& matters = {});
    /// The contacts of a body that `matters` whose friction did more than `work`, in J.
    std::span<const SolvedContact> slides(float work, const std::function<bool(BodyId)>& matters);
    /// The joints that broke in the last step, in order.
    std::span<const JointId> broken_joints() const;
    /// Appends each sensor with each body that it overlapped as the last step began. A pair may come more than once.
    void find_sensed(std::vector<std::pair<BodyId, BodyId>>& pairs) const;

    /// Of the last step.
    struct Counts {
        std::size_t awake_bodies = 0, contacts = 0;
    };
    Counts counts() const;

    // Queries. Of two hits at the same distance, the lower body id wins.

    /// `ray.direction` has length 1.
    std::optional<Hit> cast_ray(const Ray& ray, const Search& search = {}) const;
    /// One hit for each, which is quicker than one after another.
    void cast_rays(std::span<const Ray> rays, const Search& search, std::span<std::optional<Hit>> hits) const;
    /// The solid is convex pieces, and its origin moves along the ray.
    std::optional<Hit> cast_solid(const Solid& solid, Quat rotation, const Ray& ray, const Search& search) const;
    /// Appends the bodies that such a solid overlaps, in no stated order.
    void find_overlaps(const Solid& solid, const Pose& pose, const Search& search, std::vector<BodyId>& found) const;
    /// These two append the bodies whose bounds overlap a box, in no stated order.
    void find_moving(const Bounds& box, const Search& search, std::vector<BodyId>& found) const;
    void find_fixed(const Bounds& box, const Search& search, std::vector<BodyId>& found) const;
    /// Sets `found` to where a shape that is not in the scene comes within `margin` of a body, from the shape towards
    /// the body. Places are measured from `origin`. With `matters`, it leaves out faces for whose normal that is false.
    void find_manifolds(const CompiledBody& shape, const Affine& place, BodyId id, Vec3 origin, float margin,
                        bool (*matters)(Vec3 normal), std::vector<collision::Manifold>& found) const;
    /// Against one body. A ray that starts inside it finds nothing. The ray and the hit are measured from `origin`.
    std::optional<Hit> cast_ray_at(BodyId id, const Ray& ray, Vec3 origin = {}) const;
    /// The same with a cylinder, whose axis is the X of `rotation`.
    std::optional<Hit> cast_cylinder_at(BodyId id, const Ray& ray, Quat rotation, float radius, float half_width,
                                        Vec3 origin = {}) const;
    bool overlap(BodyId a, BodyId b) const;
    /// Whether layers, `ignored` and joints let these two touch, ghosts or not.
    bool may_touch(BodyId a, BodyId b) const;
    /// Whether a vehicle's wheels may stand on a moving body.
    bool may_carry(BodyId body, BodyId vehicle) const;
    /// Appends what a body will hit within `dt`, harder than it would hit a wall at `speed`. One may come twice.
    void forecast(BodyId id, float speed, float dt, std::vector<Forecast>& hits) const;

    /// Appends the triangles of flat-faced fixed bodies that may reach into `box`, and the ids of fixed bodies there
    /// that have curved colliders. A double-sided triangle comes twice, once for each side. The order is arbitrary, but
    /// a triangle has the same bits whatever the box. Stops and returns false once there are more than `max_triangles`.
    /// The box and the triangles are measured from `origin`, as is `space`, which a triangle must reach into there.
    bool collect_fixed(const Bounds& box, const Filter& filter, std::size_t max_triangles,
                       std::vector<Triangle>& triangles, std::vector<BodyId>& curved, Vec3 origin = {},
                       const collision::HalfSpace& space = {}) const;
    /// The same for many searches, whose triangles and ids it replaces. A triangle may come more than once. It is much
    /// quicker than one search after another, since it waits for the memory of all at once.
    void collect_fixed(std::span<BoxSearch> searches) const;
    /// At least the greatest difference between two unit normals of the fixed triangles in a box, if either may be
    /// reversed. It is 2 unless they all belong to one mesh or height field, and nothing else is there.
    float normal_spread(const Bounds& box, const Filter& filter, Vec3 origin) const;
    /// Changes whenever a fixed body is added, removed, changed or moved, also by `restore`. It is not state.
    std::uint64_t fixed_revision() const;
    /// The kinematic and dynamic bodies that are not sensors, in order.
    std::span<const BodyId> moving_bodies() const;
    /// Those of them whose bounding spheres reach below a height.
    void find_below(float height, std::vector<BodyId>& found) const;
    std::span<const BodyId> sensors() const;
    const CompiledBody& compiled(BodyId id) const;

    // Snapshots

    void save(SavedScene& saved) const;
    /// Takes a scene saved by this or any other. Steps then give the bits that they gave after saving.
    void restore(const SavedScene& saved);
    /// Adds the running state: motion, sleep, joints and contacts. The bodies' definitions are the caller's to hash.
    void hash(Hasher& hasher) const;

    // Saved worlds. Give a new scene its bodies and joints, then their progress and dirty flags, and then the solver's
    // memory.

    BodyProgress progress(BodyId id) const;
    void resume(BodyId id, const BodyProgress& progress);
    const JointProgress& joint_progress(JointId id) const;
    void resume_joint(JointId id, const JointProgress& progress);
    /// The changes to an id since the last step, whether or not it still has a body.
    std::uint32_t dirty_flags(BodyId id) const;
    void set_dirty_flags(std::span<const std::uint32_t> by_id);
    /// The contacts that the next step starts from. A scene that lacks them finds them again.
    std::string solver_memory() const;
    Status restore_solver_memory(std::string_view solver_memory);

private:
    std::unique_ptr<SceneImpl> impl_;
};

} // namespace crumple::physics
