#include "soft/awake.hpp"

#include "soft/fields.hpp"

namespace crumple::soft {
namespace {

Mat3 inertia_in_world(const physics::BodyDef& def, Quat rotation) {
    const Mat3 axes = to_matrix(rotation);
    return axes * def.mass.inertia * transposed(axes);
}

float trace(const Mat3& m) { return m.x.x + m.y.y + m.z.z; }

} // namespace

Awake wake(physics::BodyId id, const physics::Scene& scene, const std::shared_ptr<const Truss>& truss,
           const deform::Lattice& shape, const Wreck* wreck) {
    const Wreck unharmed;
    const Wreck& past = wreck != nullptr ? *wreck : unharmed;
    const physics::Motion motion = scene.motion(id);
    Body body = make_body(truss, motion.pose, shape.offsets(), past.broken);
    body.plastic = past.plastic;
    body.damped = past.damped;

    const Bulk bulk = bulk_of(body);
    const Vec3 angular_momentum = inertia_in_world(scene.def(id), motion.pose.rotation) * motion.angular_velocity;
    kick(body, bulk, motion.linear_velocity, inverse_of_any_size(bulk.inertia) * angular_momentum);
    return {id, std::move(body), shape, motion.pose};
}

Vec3 catch_up(Awake& structure, const physics::Scene& scene) {
    const physics::Motion motion = scene.motion(structure.id);
    if (motion.pose != structure.shown) {
        carry(structure.body, motion.pose);
        structure.shown = motion.pose;
    }
    const Bulk bulk = bulk_of(structure.body);
    const Vec3 change = motion.linear_velocity - bulk.velocity;
    kick(structure.body, bulk, change, motion.angular_velocity - bulk.spin);
    return change;
}

Wreck wreck_of(const Body& body) {
    return {squeeze_of(body), broken_beams(body), body.plastic,
            body.damped + elastic_energy(body) + bulk_of(body).unrest};
}

MassProperties squeezed(const MassProperties& mass, const Affine& squeeze) {
    const Mat3 map = linear_part(squeeze);
    const Mat3 spread = map * (diagonal(splat(trace(mass.inertia) / 2)) + mass.inertia * -1) * transposed(map);
    return {mass.mass, squeeze * mass.center, diagonal(splat(trace(spread))) + spread * -1};
}

physics::Motion rigid_motion(const Awake& structure, const physics::Scene& scene) {
    const Bulk bulk = bulk_of(structure.body);
    const Pose& pose = structure.shown;
    return {pose, bulk.velocity,
            inverse_of_any_size(inertia_in_world(scene.def(structure.id), pose.rotation)) * bulk.angular_momentum};
}

Type Wreck::table() {
    using T = Wreck;
    return record<T>("", row<&T::squeeze>("squeeze"), row<&T::broken>("broken"), row<&T::plastic>("plastic"),
                     row<&T::damped>("damped"));
}

Type Awake::table() {
    using T = Awake;
    return record<T>("", derived<&T::id>(), row<&T::body>("").merged(), row<&T::shape>("shape"),
                     row<&T::shown>("shown"), row<&T::quiet_for>("quiet_for"), row<&T::pulse>("pulse"),
                     row<&T::touching>("touching"));
}

} // namespace crumple::soft
