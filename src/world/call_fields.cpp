// The tables of what the world's calls take and give.
#include "core/vector.hpp"
#include "world/fields.hpp"

#include "core/error.hpp"
#include "models/vessel/rules.hpp"

namespace crumple {
namespace {

Status check_config(const WorldConfig& config) {
    if (const Vec3 size = config.bounds_max - config.bounds_min; std::min({size.x, size.y, size.z}) <= 0) {
        return fail(ErrorCode::range, "bounds_max", "must be above bounds_min on each axis");
    }
    for (std::size_t i = 0; i < config.surfaces.size(); ++i) {
        if (const Surface surface = config.surfaces[i].surface;
            std::ranges::count(std::span(config.surfaces).first(i), surface, &SurfaceKind::surface) > 0) {
            return fail(ErrorCode::duplicate_name, fmt::format("surfaces[{}].surface", i), "{} is listed twice",
                        name_of(surface));
        }
    }
    return vessel::check_waves(config);
}

} // namespace

const Type& describe(Tag<DVec3>) {
    static const Type type = [] {
        Type list = type_of<std::array<double, 3>>();
        list.element = [](void* point, std::size_t axis) -> void* {
            return &(static_cast<DVec3*>(point)->*std::array{&DVec3::x, &DVec3::y, &DVec3::z}[axis]);
        };
        return list;
    }();
    return type;
}

const Type& describe(Tag<WorldConfig>) {
    using T = WorldConfig;
    static const Type type =
        record<T>(
            "WorldConfig", field<&T::tick_rate>("tick_rate", "Hz", {20, 2000}, "Steps in a simulated second."),
            field<&T::gravity>("gravity", "m/s²", {-1000, 1000}, "The acceleration of free fall."),
            field<&T::sleeping>("sleeping", "Whether bodies at rest stop being simulated."),
            field<&T::fast_collisions>("fast_collisions",
                                       "Whether fast bodies are swept, so that they cannot pass through thin things."),
            field<&T::max_awake_structures>(
                "max_awake_structures", "", {0, 1e6},
                "How many on_impact structures may be awake at once. The others are crushed as rigid bodies."),
            field<&T::water_level>(
                "water_level", "m", coordinate,
                "If unset, it is 0 when the world has waves or a boat. Otherwise there is no water."),
            field<&T::water_density>("water_density", "kg/m³", vessel::water_densities, "The sea's is 1025."),
            field<&T::wind>("wind", "m/s", vessel::wind_speeds, "The velocity of the air."),
            field<&T::waves>("waves", "Up to 16, which add up."),
            field<&T::bounds_min>("bounds_min", "m", coordinate,
                                  "A body that leaves the bounds stops, with a body_left_world event."),
            field<&T::bounds_max>("bounds_max", "m", coordinate,
                                  "Their other corner. A side at ±1e6 is that far from the origin, wherever it is."),
            field<&T::structure_budget>("structure_budget", "cars", {0, 1e6},
                                        "The work that crashes may take as nodes and beams, in cars of the usual grid. "
                                        "Two bodies always get it."),
            field<&T::current>("current", "m/s", vessel::current_speeds,
                               "The velocity of the water. It carries the waves along."),
            field<&T::surfaces>("surfaces", "The game's own kinds of surface, and its changes to the built-in ones."))
            .checked_by<T, check_config>();
    return type;
}

const Type& describe(Tag<EntityState>) {
    using T = EntityState;
    static const Type type =
        record<T>("EntityState", field<&T::position>("position", "m", unbounded, "Of the origin."),
                  field<&T::rotation>("rotation", "A quaternion, as x, y, z, w."),
                  field<&T::scale>("scale", "As it is drawn. Debris shrinks to nothing."),
                  field<&T::linear_velocity>("linear_velocity", "m/s", unbounded, "Of the centre of mass."),
                  field<&T::angular_velocity>("angular_velocity", "rad/s", unbounded, "In the world's axes."),
                  field<&T::mass>("mass", "kg", unbounded, "With the parts that are still on."),
                  field<&T::center_of_mass>("center_of_mass", "m", unbounded, "In the world."),
                  field<&T::sleeping>("sleeping", "Whether it has a body that is asleep."),
                  field<&T::debris>("debris", "Whether it is a part or a wheel that has torn off."),
                  field<&T::user_data>("user_data", "The host's own number."));
    return type;
}

const Type& describe(Tag<RayHit>) {
    using T = RayHit;
    static const Type type = record<T>(
        "RayHit", field<&T::hit>("hit", "Whether it met anything."), field<&T::entity>("entity", "What it met."),
        field<&T::distance>("distance", "m", unbounded, "How far it went."),
        field<&T::point>("point", "m", unbounded, "In the world."),
        field<&T::normal>("normal", "Of the surface there."),
        field<&T::surface>("surface", "What the collider is made of."),
        field<&T::part>("part", "The attached part of the entity there, if any."),
        field<&T::triangle>("triangle", "Its index, in a Mesh, a HeightField or a Model that is not dynamic."));
    return type;
}

const Type& describe(Tag<SpawnedTrack>) {
    using T = SpawnedTrack;
    static const Type type = record<T>(
        "SpawnedTrack", field<&T::entity>("entity", "It has the picture and the collider."),
        field<&T::start>("start", "On the ground, facing along the longest open straight."),
        field<&T::lap>("lap", "m", unbounded,
                       "Once round the road from there, or out and back, for a PathDriver. It may be empty."));
    return type;
}

const Type& describe(Tag<Stage>) {
    using T = Stage;
    static const Type type = record<T>(
        "Stage", field<&T::name>("name", "Such as vehicles."),
        field<&T::seconds>("seconds", "s", unbounded, "The time that it took. Zero unless the world is profiling."),
        field<&T::count>("count", "How many things it worked on."));
    return type;
}

const Type& describe(Tag<DebugOptions>) {
    using T = DebugOptions;
    static const Type type = record<T>(
        "DebugOptions",
        field<&T::colliders>("colliders",
                             "Their edges: green awake, blue asleep, white fixed and yellow for a sensor."),
        field<&T::contacts>("contacts", "A star at each, and an arrow that grows by 0.4 m for each tenfold of force."),
        field<&T::joints>("joints", "From each body to its anchor, and between the anchors."),
        field<&T::tires>("tires", "Each one's load and grip. A wheel's share of the weight is 1 m long."),
        field<&T::beams>("beams", "Of structures and lattices, from green to red at a strain of 25%."),
        field<&T::center>("center", "m", coordinate, "What is far from this point is left out."),
        field<&T::radius>("radius", "m", {0, 1e7}, "How far."),
        field<&T::lag>("lag", "", fraction, "How far back in the last step to show the world."));
    return type;
}

const Type& describe(Tag<DebugLine>) {
    using T = DebugLine;
    static const Type type = record<T>("DebugLine", field<&T::from>("from", "m", unbounded, "One end."),
                                       field<&T::to>("to", "m", unbounded, "The other."),
                                       field<&T::color>("color", "In linear RGB, with alpha."));
    return type;
}

const Type& describe(Tag<VehicleReset>) {
    using T = VehicleReset;
    static const Type type =
        record<T>("VehicleReset", field<&T::position>("position", "m", coordinate, "Unset, on the ground under it."),
                  field<&T::rotation>("rotation", "A quaternion, as x, y, z, w."),
                  field<&T::yaw>("yaw", "rad", {-1000, 1000},
                                 "About +Y, in place of rotation. With neither, it keeps its heading."),
                  field<&T::repair>("repair", "Whether to repair it too."));
    return type;
}

const Type& describe(Tag<EventKind>) {
    static const Type type = enumeration<EventKind>(
        {"vehicle_impact",         "body_impact",     "vehicle_repaired",  "body_repaired",   "part_detached",
         "part_unlatched",         "wheel_detached",  "part_expired",      "body_deformed",   "joint_broken",
         "path_finished",          "structure_woke",  "structure_settled", "vessel:breach",   "vessel:flooded",
         "vessel:crushed",         "vessel:surfaced", "vessel:submerged",  "vessel:capsized", "contactImpulse.bumped",
         "contactImpulse.touched", "became_vehicle",  "body_left_world",   "body_unstable",   "body_torn",
         "glass_broken",           "lamp_broken",     "body_scraped",      "sensor_entered",  "sensor_left"});
    return type;
}

const Type& describe(Tag<Contact>) {
    using T = Contact;
    static const Type type = record<T>(
        "Contact", field<&T::a>("a", "One entity."), field<&T::b>("b", "The other."),
        field<&T::point>("point", "m", unbounded, "The centre of pressure."),
        field<&T::normal>("normal", "From a towards b."),
        field<&T::impulse>("impulse", "N s", unbounded, "Along the normal, as the solver applied it."),
        field<&T::friction_impulse>("friction_impulse", "N s", unbounded, "On b."),
        field<&T::began>("began", "Whether they were apart in the step before."),
        field<&T::sliding_velocity>("sliding_velocity", "m/s", unbounded, "Of b over a, across the normal."),
        field<&T::power>("power", "W", unbounded, "Of the friction."),
        field<&T::surface_a>("surface_a", "Of a's collider."), field<&T::surface_b>("surface_b", "Of b's collider."),
        field<&T::part_a>("part_a", "The attached part of a that touches, if any."),
        field<&T::part_b>("part_b", "The same for b."));
    return type;
}

const Type& describe(Tag<Camera>) {
    using T = Camera;
    static const Type type =
        record<T>("Camera", field<&T::position>("position", "m", coordinate, "Of the eye.").required(),
                  field<&T::target>("target", "m", coordinate, "What it looks at."),
                  field<&T::up>("up", "", coordinate, "What is upwards in the picture."),
                  field<&T::fov>("fov", "rad", {0.01, 3}, "The vertical field of view."));
    return type;
}

const Type& describe(Tag<CaptureOptions>) {
    using T = CaptureOptions;
    static const Type type =
        record<T>("CaptureOptions", field<&T::width>("width", "pixels", {1, 8192}, "Of the picture."),
                  field<&T::height>("height", "pixels", {1, 8192}, "Of the picture."),
                  field<&T::camera>("camera", "Unset, one that frames the subject."),
                  field<&T::subject>("subject", "The entity to frame. Unset, everything that moves."));
    return type;
}

} // namespace crumple
