// Entities, their bodies and their damage, as a saved world names them.
#include "world/stored_rows.hpp"

namespace crumple {

// Geometry

const Type& describe(Tag<Pose>) {
    using T = Pose;
    static const Type type = record<T>("", row<&T::position>("position"), row<&T::rotation>("rotation"));
    return type;
}

const Type& describe(Tag<Bounds>) {
    using T = Bounds;
    static const Type type = record<T>("", row<&T::min>("min"), row<&T::max>("max"));
    return type;
}

const Type& describe(Tag<Mat3>) {
    using T = Mat3;
    static const Type type = record<T>("", row<&T::x>("x"), row<&T::y>("y"), row<&T::z>("z"));
    return type;
}

const Type& describe(Tag<Affine>) {
    using T = Affine;
    static const Type type =
        record<T>("", row<&T::x>("x"), row<&T::y>("y"), row<&T::z>("z"), row<&T::origin>("origin"));
    return type;
}

const Type& describe(Tag<MassProperties>) {
    using T = MassProperties;
    static const Type type =
        record<T>("", row<&T::mass>("mass"), row<&T::center>("center"), row<&T::inertia>("inertia"));
    return type;
}

// Bodies

const Type& describe(Tag<physics::BodyProgress>) {
    using T = physics::BodyProgress;
    static const Type type = record<T>("", row<&T::center>("center"), row<&T::linear_velocity>("linear_velocity"),
                                       row<&T::angular_velocity>("angular_velocity"), row<&T::rest_pose>("rest_pose"),
                                       row<&T::rest_time>("rest_time"), row<&T::awake>("awake"));
    return type;
}

const Type& describe(Tag<world::StoredBody>) {
    using T = world::StoredBody;
    static const Type type = record<T>("", row<&T::progress>("progress"), row<&T::mass>("mass"), row<&T::bent>("bent"),
                                       row<&T::colliders>("colliders"), row<&T::ignored>("ignored"));
    return type;
}

const Type& describe(Tag<physics::JointDef>) {
    using T = physics::JointDef;
    static const Type type =
        record<T>("", row<&T::kind>("kind"), row<&T::a>("a"), row<&T::b>("b"), row<&T::frame_a>("frame_a"),
                  row<&T::frame_b>("frame_b"), row<&T::limits>("limits"), row<&T::friction_torque>("friction_torque"),
                  row<&T::break_force>("break_force"), row<&T::collide>("collide"));
    return type;
}

// Damage

const Type& describe(Tag<damage::Episode>) {
    using T = damage::Episode;
    static const Type type =
        record<T>("", row<&T::body>("body"), row<&T::others>("others"), row<&T::hardest>("hardest"),
                  row<&T::impulse>("impulse"), row<&T::duration>("duration"), row<&T::point_sum>("point_sum"),
                  row<&T::direction_sum>("direction_sum"), row<&T::patch>("patch"), row<&T::goes_on>("goes_on"));
    return type;
}

const Type& describe(Tag<deform::LatticeData::Piece>) {
    using T = deform::LatticeData::Piece;
    static const Type type = record<T>("", row<&T::at_rest>("at_rest"), row<&T::now>("now"));
    return type;
}

const Type& describe(Tag<deform::LatticeData>) {
    using T = deform::LatticeData;
    static const Type type = record<T>("", loose<&T::desc>("desc"), row<&T::box>("box"), row<&T::offsets>("offsets"),
                                       row<&T::fitted_offsets>("fitted_offsets"), row<&T::pieces>("pieces"));
    return type;
}

const Type& describe(Tag<soft::Wreck>) {
    using T = soft::Wreck;
    static const Type type = record<T>("", row<&T::squeeze>("squeeze"), row<&T::broken>("broken"),
                                       row<&T::plastic>("plastic"), row<&T::damped>("damped"));
    return type;
}

const Type& describe(Tag<world::StoredScars>) {
    using T = world::StoredScars;
    static const Type type =
        record<T>("", row<&T::damage>("damage"), row<&T::lattice>("lattice"), row<&T::wreck>("wreck"));
    return type;
}

const Type& describe(Tag<world::StoredBeams>) {
    using T = world::StoredBeams;
    static const Type type = record<T>("", row<&T::rest>("rest"), row<&T::length>("length"), row<&T::limit>("limit"),
                                       row<&T::whole>("whole"));
    return type;
}

const Type& describe(Tag<world::StoredStructure>) {
    using T = world::StoredStructure;
    static const Type type = record<T>(
        "", row<&T::mass>("mass"), row<&T::origin>("origin"), row<&T::position>("position"),
        row<&T::velocity>("velocity"), row<&T::beams>("beams"), row<&T::frame>("frame"), row<&T::plastic>("plastic"),
        row<&T::damped>("damped"), row<&T::shape>("shape"), row<&T::shown>("shown"), row<&T::quiet_for>("quiet_for"),
        row<&T::pulse>("pulse"), row<&T::touching>("touching"));
    return type;
}

const Type& describe(Tag<world::PartPhase>) {
    static const Type type = enumeration<world::PartPhase>({"attached", "swinging", "debris", "gone"});
    return type;
}

const Type& describe(Tag<world::Mount>) {
    using T = world::Mount;
    static const Type type = record<T>("", row<&T::carrier>("carrier"), row<&T::rest>("rest"), row<&T::phase>("phase"),
                                       row<&T::load>("load"));
    return type;
}

const Type& describe(Tag<world::Debris>) {
    using T = world::Debris;
    static const Type type =
        record<T>("", row<&T::index>("index"), row<&T::source>("source"), row<&T::lifetime>("lifetime"),
                  row<&T::fade>("fade"), row<&T::solid>("solid"), row<&T::born>("born"));
    return type;
}

// The whole

const Type& describe(Tag<vehicle::Slot>) {
    using T = vehicle::Slot;
    static const Type type = record<T>("", row<&T::batch>("batch"), row<&T::lane>("lane", {0, lane_count - 1}));
    return type;
}

const Type& describe(Tag<world::Seating>) {
    using T = world::Seating;
    static const Type type = record<T>("", row<&T::vehicle>("vehicle"), row<&T::arcade>("arcade"),
                                       row<&T::debris>("debris"), row<&T::news>("news"));
    return type;
}

const Type& describe(Tag<world::StoredEntity>) {
    using T = world::StoredEntity;
    static const Type type =
        record<T>("", row<&T::generation>("generation"), row<&T::name>("name"), row<&T::components>("components"),
                  row<&T::content>("content"), row<&T::lost_wheel>("lost_wheel"), row<&T::replica>("replica"),
                  row<&T::driver>("driver"), row<&T::vehicle>("vehicle"), row<&T::arcade>("arcade"),
                  row<&T::vessel>("vessel"), row<&T::swamped>("swamped"), row<&T::structure>("structure"),
                  row<&T::body>("body"), row<&T::pose>("pose"), row<&T::joint>("joint"), row<&T::hits>("hits"),
                  row<&T::scars>("scars"), row<&T::next_yield>("next_yield"), row<&T::mount>("mount"),
                  row<&T::lost_wheels>("lost_wheels"), row<&T::debris>("debris"), row<&T::seating>("seating"));
    return type;
}

const Type& describe(Tag<world::StoredWorld>) {
    using T = world::StoredWorld;
    static const Type type = record<T>("", row<&T::frame>("frame"), row<&T::config>("config"), row<&T::time>("time"),
                                       row<&T::touching>("touching"));
    return type;
}

} // namespace crumple
