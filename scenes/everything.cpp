#include "core/error.hpp"
#include "core/vector.hpp"
#include "scenes/scenes.hpp"

namespace crumple::scenes {
namespace {

constexpr float sea_level = -2;
constexpr Quat about_face{0, 1, 0, 0};

Result<Entity> launch(World& world, const std::string& name, const Components& components, Vec3 velocity) {
    CRUMPLE_TRY_ASSIGN(const Entity entity, world.spawn(name, components));
    CRUMPLE_TRY(world.set_velocity(entity, velocity));
    return entity;
}

Components box(Vec3 position, BodyKind kind = BodyKind::dynamic) {
    return {.transform = Transform3D{position}, .body = Body{.kind = kind, .shape = BoxShape{splat(0.4f)}, .mass = 40}};
}

/// Each kind of deformation, against a wall at z = 10 or head on.
Status add_crashes(World& world) {
    CRUMPLE_TRY(world.spawn("Wall", block({0, 1.5f, 11}, {12, 1.5f, 1})));
    CRUMPLE_TRY_ASSIGN(const Entity dented, spawn_sedan_with_parts(world, "Dented", {{-8, ride_height, 3}}));
    CRUMPLE_TRY(world.set_velocity(dented, {0, 0, 14}));

    Components bent = sedan({{-3, ride_height, 0}, rotation_about({0, 1, 0}, 0.3f)});
    bent.deformation = Deformation{};
    bent.damage->overrides = {.wheel_reach = 2, .wheel_break_speed = 3, .debris_lifetime = 2};
    CRUMPLE_TRY_ASSIGN(const Entity lattice, launch(world, "Bent", bent, {4, 0, 20}));
    CRUMPLE_TRY(world.spawn("Bent.Bumper", {.part = DetachablePart{.vehicle = lattice, .nodes{"BumperFront"}}}));

    rig::Assembly soft = sedan_with_three_parts();
    soft.body.soft_body = SoftBody{};
    CRUMPLE_TRY_ASSIGN(const rig::Spawned one, rig::spawn(world, "Crushed", soft, {{20, ride_height, -6}}));
    CRUMPLE_TRY_ASSIGN(const rig::Spawned other,
                       rig::spawn(world, "Oncoming", soft, {{20.6f, ride_height, 6}, about_face}));
    CRUMPLE_TRY(world.set_velocity(one.body, {0, 0, 15}));
    CRUMPLE_TRY(world.set_velocity(other.body, {0, 0, -12}));

    Components jelly = box({30, 1.5f, 0});
    jelly.soft_body = SoftBody{.material = SoftMaterial::jelly, .resolution = {{3, 3, 3}}};
    CRUMPLE_TRY(world.spawn("Jelly", jelly));
    return {};
}

Status add_joints_and_props(World& world) {
    const auto rig_at = [](VehiclePreset preset, float z) {
        return Components{.transform = Transform3D{{-30, 1.3f, z}}, .vehicle = Vehicle{preset}};
    };
    CRUMPLE_TRY_ASSIGN(const Entity truck, world.spawn("Truck", rig_at(VehiclePreset::truck, 0)));
    CRUMPLE_TRY(world.set_input(truck, {.throttle = 0.6f}));
    Components trailer = rig_at(VehiclePreset::semi_trailer, -14);
    trailer.joint = Joint{.kind = JointKind::ball, .other = truck, .anchor{0, 0, 10}};
    CRUMPLE_TRY(world.spawn("Trailer", trailer));

    Components pendulum = box({40, 4, 0});
    pendulum.joint = Joint{.kind = JointKind::hinge, .anchor{2, 0, 0}, .axis{0, 0, 1}, .break_force = 900};
    CRUMPLE_TRY(world.spawn("Pendulum", pendulum));
    for (const float height : {0.4f, 1.2f, 2.0f}) {
        CRUMPLE_TRY(world.spawn("", box({50, height, 0})));
    }
    CRUMPLE_TRY(launch(world, "Pusher", box({48, 0.5f, 0}, BodyKind::kinematic), {0.8f, 0, 0}));
    Components gate = block({-8, 1, 6}, {2, 1, 0.1f});
    gate.body->sensor = true;
    CRUMPLE_TRY(world.spawn("Gate", gate));
    return {};
}

/// Each kind of joint that the truck and the pendulum leave out, at work.
Status add_machines(World& world) {
    const auto add = [&](const char* name, Vec3 position, const JointList& joints) {
        Components built = box(position);
        built.joints = joints;
        return world.spawn(name, built);
    };
    CRUMPLE_TRY(
        add("Mill", {60, 2, 20}, {Joint{.kind = JointKind::hinge, .axis{0, 0, 1}, .motor = JointMotor{3, 10}}}));
    CRUMPLE_TRY_ASSIGN(const Entity lift,
                       add("Lift", {64, 4, 20},
                           {Joint{.kind = JointKind::slider, .limits = Vec2{0, 1}, .motor = JointMotor{0.8f, 3000}}}));
    const Joint rope{.kind = JointKind::rope, .other = lift, .anchor{0.4f, 0.4f, 0}, .other_anchor = Vec3{}};
    Joint thread = rope;
    thread.anchor.x = -0.4f;
    thread.break_force = 150;
    const Joint spring{.kind = JointKind::spring, .other_anchor = Vec3{66, 2, 20}, .stiffness = 200, .damping = 10};
    CRUMPLE_TRY(add("Load", {64, 2, 20}, {rope, thread, spring}));
    CRUMPLE_TRY_ASSIGN(
        const Entity bell,
        add("Bell", {70, 2, 20},
            {Joint{.kind = JointKind::ball, .anchor{0, 1, 0}, .limits = Vec2{-0.2f, 0.2f}, .cone_limit = 0.3f}}));
    CRUMPLE_TRY(world.set_velocity(bell, {2, 0, 0}, {0, 2, 0}));

    const Joint foot{.anchor{0, -2, 0}, .yield_torque = 20'000, .break_angle = 1.2f};
    CRUMPLE_TRY(world.spawn("LampPost", {.transform = Transform3D{{80, 2.02f, 20}},
                                         .body = Body{.shape = CylinderShape{0.1f, 2}, .mass = 80},
                                         .joint = foot}));
    CRUMPLE_TRY(launch(world, "Parking", sedan({{80, ride_height, 16}}), {0, 0, 4}));
    return {};
}

/// A motorcycle that weaves, and a tank and a car on beam axles that cross a kerb.
Status add_running_gear(World& world) {
    CRUMPLE_TRY(world.spawn("Kerb", block({20, 0.06f, -56}, {8, 0.06f, 0.3f})));
    for (const auto& [preset, x] :
         {std::pair(VehiclePreset::motorcycle, 0.0f), {VehiclePreset::tank, 16.0f}, {VehiclePreset::offroad, 22.0f}}) {
        const Components vehicle{
            .transform = Transform3D{{x, 1.1f, -60}}, .vehicle = Vehicle{preset}, .damage = VehicleDamage{}};
        CRUMPLE_TRY_ASSIGN(const Entity entity, launch(world, "", vehicle, {0, 0, 4}));
        CRUMPLE_TRY(world.set_input(entity, {.throttle = 0.15f, .steer = 0.6f}));
    }
    return {};
}

Status add_traffic(World& world) {
    const auto arcade = [](Vec3 position) {
        return Components{.transform = Transform3D{position},
                          .damage = VehicleDamage{},
                          .car_drive = CarDrive{},
                          .contact_impulse = ContactImpulse{}};
    };
    CRUMPLE_TRY(launch(world, "Bumping", arcade({-50, ride_height, -8}), {0, 0, 15}));
    Components touring = arcade({-50.5f, ride_height, 0});
    touring.path_driver = PathDriver{.points{{-50, 0, 0}, {-50, 0, 30}, {-80, 0, 30}}, .speed = 6, .loop = true};
    CRUMPLE_TRY(world.spawn("Touring", touring));

    Components stand_in = arcade({-60, ride_height, -30});
    stand_in.stand_in = StandIn{};
    CRUMPLE_TRY(world.spawn("StandIn", stand_in));
    Components driven = sedan({{-60, ride_height, -48}});
    driven.path_driver = PathDriver{.points{{-60, 0, -48}, {-60, 0, -10}}, .avoid = false};
    CRUMPLE_TRY_ASSIGN(const Entity prey, launch(world, "Driven", driven, {0, 0, 14}));

    // This one crosses a surface of the game's own, and steers round a boulder on its way to that one.
    Components chaser = sedan({{-70, ride_height, -80}});
    chaser.path_driver = PathDriver{.target = prey};
    CRUMPLE_TRY_ASSIGN(const Entity chasing, launch(world, "Chaser", chaser, {0, 0, 10}));
    CRUMPLE_TRY(world.spawn("Boulder", box({-67, 0.5f, -62}, BodyKind::kinematic)));
    const HeightFieldShape oil{
        3, 4, std::vector(9, 0.02f), {Surface::custom_1, Surface::dirt, Surface::wet, Surface::custom_1}};
    CRUMPLE_TRY(world.spawn("Oil", {.transform = Transform3D{{-70, 0, -74}}, .body = Body{BodyKind::fixed, oil}}));
    CRUMPLE_TRY(world.set_layers(chasing, 1, 1));
    CRUMPLE_TRY(world.set_tags(chasing, {"police"}));
    CRUMPLE_TRY(world.set_user_data(chasing, 7));
    CRUMPLE_TRY(world.apply_torque(chasing, {0, 5000, 0}));
    return {};
}

Status add_vessels(World& world) {
    const auto vessel = [](VesselPreset preset, Vec3 position, Quat rotation = {}) {
        return Components{.transform = Transform3D{position + Vec3{0, sea_level, 0}, rotation},
                          .damage = VehicleDamage{},
                          .vessel = vessel_preset(preset)};
    };
    CRUMPLE_TRY(world.spawn("Ship", vessel(VesselPreset::ship, {200, 0, 0})));
    CRUMPLE_TRY(launch(world, "Rammer", vessel(VesselPreset::ship, {240, 0, 3}, rotation_about({0, 1, 0}, -pi / 2)),
                       {-12, 0, 0}));
    CRUMPLE_TRY_ASSIGN(const Entity submarine,
                       world.spawn("Submarine", vessel(VesselPreset::submarine, {200, 0, 100})));
    CRUMPLE_TRY(world.order(submarine, FillTank{"fore", 1}));
    CRUMPLE_TRY(world.order(submarine, SetThrust{"engine", 1}));
    CRUMPLE_TRY(world.spawn("Yacht", vessel(VesselPreset::sailboat, {200, 0, -100})));
    CRUMPLE_TRY(world.spawn("Balloon", vessel(VesselPreset::balloon, {0, 60, -80})));
    CRUMPLE_TRY(world.spawn("Sinking", sedan({{150, sea_level + 1, 0}})));
    CRUMPLE_TRY(world.spawn("Drowned", sedan({{150, sea_level - 8, 20}})));
    CRUMPLE_TRY(world.spawn("Flotsam", box({150, sea_level + 1, -20})));
    CRUMPLE_TRY_ASSIGN(const Entity speedboat,
                       launch(world, "Speedboat", vessel(VesselPreset::speedboat, {300, 0, 0}), {0, 0, 15}));
    CRUMPLE_TRY(world.order(speedboat, SetThrust{"engine", 1}));
    return {};
}

} // namespace

Result<World> everything(const Execution& execution) {
    const WorldConfig config{.water_level = sea_level,
                             .wind{4, 0, 0},
                             .waves{{.amplitude = 0.2f, .wavelength = 20}},
                             .current{0.2f, 0, 0},
                             .surfaces{{Surface::custom_1, 0.3f, 2}}};
    CRUMPLE_TRY_ASSIGN(World world, World::create(config, execution));
    CRUMPLE_TRY(world.spawn("Island", floor(100)));
    for (const auto add :
         {add_crashes, add_joints_and_props, add_traffic, add_vessels, add_machines, add_running_gear}) {
        CRUMPLE_TRY(add(world));
    }
    return world;
}

} // namespace crumple::scenes
