// The topics of `calls` that have vehicles.
#include "actions.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "io/json.hpp"
#include "scenes/scenes.hpp"
#include "topics.hpp"

#include <crumple/prefab.hpp>
#include <crumple/recorder.hpp>

namespace crumple::bench {
namespace {

constexpr float cruising_speed = 13; // m/s

Result<Entity> add_subject(World& world, Job& job, const Components& components, float speed = cruising_speed) {
    CRUMPLE_TRY_ASSIGN(const Entity entity, world.spawn(subject_name(job.subjects++), components));
    CRUMPLE_TRY(world.set_velocity(entity, components.transform->rotation * Vec3{0, 0, speed}));
    return entity;
}

Status add_hills(World& world, const Job& job) {
    const std::string path = job.file("hills.glb");
    CRUMPLE_TRY(save_hills(path, 2 * static_cast<std::uint32_t>(1.75 * std::sqrt(job.size)) + 30, 4, 0.02f));
    return status_of(world.spawn("Hills", {.body = Body{.kind = BodyKind::fixed, .shape = ModelShape{path}}}));
}

/// A command for each subject, where C++ and C make one call.
std::vector<Command> for_all(const Job& job, const char* name) {
    std::vector<Command> commands;
    commands.reserve(job.subjects);
    for (std::size_t i = 0; i < job.subjects; ++i) {
        commands.push_back(command_on(i, name));
    }
    return commands;
}

Workload steering(const Job& job, const char* command, Dice& dice) {
    Action action;
    std::vector<VehicleInput> inputs;
    std::vector<CrumpleInput> c_inputs;
    for (std::size_t i = 0; i < job.subjects; ++i) {
        const float throttle = dice.between(0, 1);
        const float steer = dice.between(-1, 1);
        action.commands.push_back(
            command_on(i, command, fmt::format(R"(, "throttle": {}, "steer": {}, "analog": true)", throttle, steer)));
        inputs.push_back({.throttle = throttle, .steer = steer, .analog = true});
        c_inputs.push_back({.size = sizeof(CrumpleInput), .throttle = throttle, .steer = steer, .analog = 1});
    }
    action.cpp = [=](CppClient& client) { return client.world.set_inputs(client.subjects, inputs); };
    action.c = [=](CClient& client) {
        return crumple_set_inputs(client.world, client.subjects.data(), client.count(), c_inputs.data());
    };
    return repeated("inputs", "car", job.size, action, 3);
}

Workload reading_telemetry(const Job& job) {
    return repeated(
        "telemetry", "car", job.size,
        {for_all(job, "space3d.vehicle.telemetry"),
         [readings = std::vector<Telemetry>(job.size)](CppClient& client) mutable {
             return client.world.telemetry(client.subjects, readings);
         },
         [readings = std::vector<CrumpleTelemetry>(job.size, {sizeof(CrumpleTelemetry)}),
          wheels = std::vector<CrumpleWheel>(4 * job.size, {sizeof(CrumpleWheel)})](CClient& client) mutable {
             std::uint32_t count = 0;
             const CrumpleStatus status =
                 crumple_get_telemetry(client.world, client.subjects.data(), client.count(), readings.data());
             return status != CRUMPLE_OK ? status
                                         : crumple_get_wheels(client.world, client.subjects.data(), client.count(),
                                                              wheels.data(), 4 * client.count(), &count);
         }});
}

Workload drawing(const Job& job) {
    constexpr std::uint32_t most_for_a_car = 8;
    return repeated("drawables", "car", job.size,
                    {{},
                     [](CppClient& client) {
                         client.world.drawables();
                         return Status();
                     },
                     [drawables = std::vector<CrumpleDrawable>(most_for_a_car * job.size, {sizeof(CrumpleDrawable)})](
                         CClient& client) mutable {
                         std::uint32_t count = 0;
                         return crumple_get_drawables(client.world, drawables.data(), most_for_a_car * client.count(),
                                                      &count);
                     }},
                    5);
}

Workload recording(const Job& job) {
    constexpr int steps = 10;
    const std::string path = job.file("written.csv");
    const Action action{{{"space3d.record.start", R"({"animation": false})"},
                         {"space3d.step", fmt::format(R"({{"frames": {}}})", steps)},
                         {"space3d.record.stop"},
                         {"space3d.record.save_csv", fmt::format(R"({{"path": {}, "force": true}})", quote(path))}},
                        [=](CppClient& client) -> Status {
                            CRUMPLE_TRY_ASSIGN(Recorder recorder, Recorder::create({.animation = false}));
                            CRUMPLE_TRY(recorder.add(client.world));
                            for (int step = 0; step < steps; ++step) {
                                CRUMPLE_TRY(client.world.step());
                                CRUMPLE_TRY(recorder.add(client.world));
                            }
                            return recorder.save_csv(path);
                        }};
    Workload workload = repeated("record", "car and step", steps * job.size, action);
    workload.rounds = 1;
    return workload;
}

void add_damage_workloads(Dice& dice, Job& job) {
    Workload hits = for_each("hit", "car", job.size, [&](std::size_t i) -> Action {
        const Hit hit{.speed = dice.between(5, 12), .direction = dice.within({1, 0, 1})};
        return {{command_on(i, "space3d.damage.hit",
                            fmt::format(R"(, "speed": {}, "direction": {})", hit.speed, json_of(*hit.direction)))},
                [=](CppClient& client) { return client.world.hit(client.subjects[i], hit); }};
    });
    Workload states = for_each("damage-state", "car", job.size, [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.damage.state")},
                [=](CppClient& client) { return status_of(client.world.damage(client.subjects[i])); },
                [=](CClient& client) {
                    CrumpleDamage damage{sizeof damage};
                    return crumple_get_damage(client.world, &client.subjects[i], 1, &damage);
                }};
    });
    Workload repairs = for_each("repair", "car", job.size, [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.damage.repair")},
                [=](CppClient& client) { return client.world.repair(client.subjects[i]); }};
    });
    for (const Action& hit : hits.actions) {
        states.before.push_back(hit.commands.front());
    }
    repairs.before = states.before;
    for (Workload* workload : {&hits, &states, &repairs}) {
        job.workloads.emplace_back(std::move(*workload)).rounds = 3;
    }
}

Status add_spawning_workloads(const World& world, Job& job) {
    const std::vector<Pose> places = scenes::fleet_poses(job.size, 14, {7, 7});
    job.workloads.push_back(for_each("spawn", "car", job.size, [&](std::size_t i) {
        return spawn_action(
            world, fmt::format("n{}", i),
            fmt::format(R"({{"Transform3D": {{"position": {}}}, "Vehicle": {{}}, "VehicleDamage": {{}}, )"
                        R"("MeshRenderer": {{"model": "builtin:car_body"}}, "DeformableMesh": {{}}}})",
                        json_of(places[i].position)));
    }));
    job.workloads.back().rounds = 3;

    constexpr const char* model = "builtin:car_body";
    CRUMPLE_TRY_ASSIGN(const Prefab prefab, Prefab::load(model));
    job.workloads.push_back(for_each("instantiate", "rigged car", job.size / 10, [&](std::size_t i) -> Action {
        const std::string name = fmt::format("n{}", i);
        const Vec3 place = places[i].position;
        return {{{"space3d.instantiate",
                  fmt::format(R"({{"path": "{}", "name": "{}", "position": {}}})", model, name, json_of(place))}},
                [=](CppClient& client) { return status_of(client.world.instantiate(prefab, name, {place})); }};
    }));
    job.workloads.back().rounds = 3;
    return {};
}

} // namespace

Status prepare_cars(World& world, Job& job) {
    Dice dice(5);
    CRUMPLE_TRY(add_hills(world, job));
    for (const Pose& pose : scenes::fleet_poses(job.size)) {
        CRUMPLE_TRY_ASSIGN(const Entity car, add_subject(world, job, scenes::sedan(pose), dice.between(8, 16)));
        CRUMPLE_TRY(world.set_input(car, {.throttle = dice.between(0, 1), .steer = dice.between(-0.1f, 0.1f)}));
    }
    CRUMPLE_TRY(world.step(10));
    job.workloads = {stepping("car", job.size), steering(job, "space3d.vehicle.input", dice), reading_telemetry(job),
                     drawing(job), recording(job)};
    job.workloads.push_back(for_each("reset", "car", job.size, [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.vehicle.reset")},
                [=](CppClient& client) { return client.world.reset(client.subjects[i]); },
                [=](CClient& client) { return crumple_reset_vehicle(client.world, client.subjects[i], nullptr, 0); }};
    }));
    job.workloads.push_back(for_each("tune", "car", job.size, [&](std::size_t i) -> Action {
        VehicleDesc desc = vehicle_preset(VehiclePreset::sedan);
        desc.tire_friction = dice.between(0.8f, 1.2f);
        return {{command_on(i, "space3d.vehicle.tune",
                            fmt::format(R"(, "patch": {{"tire_friction": {}}})", desc.tire_friction))},
                [=](CppClient& client) { return client.world.tune(client.subjects[i], desc); }};
    }));
    job.workloads.back().rounds = 3;
    add_damage_workloads(dice, job);
    CRUMPLE_TRY(add_spawning_workloads(world, job));
    return add_history_workloads(world, "car", job);
}

Status prepare_traffic(World& world, Job& job, float gap) {
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    const Vec3 size = 2 * vehicle_preset(VehiclePreset::sedan).chassis_half_extents;
    for (std::size_t i = 0; i < job.size; ++i) {
        const Vec3 place = square_place(i, job.size, {size.x + gap, size.z + gap});
        CRUMPLE_TRY(add_subject(world, job, scenes::sedan({place + Vec3{0, scenes::ride_height, 0}})));
    }
    CRUMPLE_TRY(world.step(30));
    job.workloads = {stepping("car", job.size, 30)};
    return {};
}

Status prepare_trailers(World& world, Job& job, bool hitched) {
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    for (std::size_t i = 0; i < job.size / 2; ++i) {
        const Vec3 place = square_place(i, job.size / 2, {14, 60}) + Vec3{0, 1.1f, 0};
        CRUMPLE_TRY_ASSIGN(
            const Entity truck,
            add_subject(world, job, {.transform = Transform3D{place}, .vehicle = Vehicle{VehiclePreset::truck}}));
        CRUMPLE_TRY(world.set_input(truck, {.throttle = 0.5f, .steer = 0.05f, .analog = true}));
        Components trailer{.transform = Transform3D{place - Vec3{0, 0, hitched ? 6.7f : 30}},
                           .vehicle = Vehicle{VehiclePreset::semi_trailer}};
        if (hitched) {
            trailer.joint = Joint{.kind = JointKind::ball, .other = truck, .anchor{0, 0, 5.3f}};
        } else {
            trailer.vehicle->preset = VehiclePreset::truck; // A trailer alone would drag its nose.
        }
        CRUMPLE_TRY(add_subject(world, job, trailer));
    }
    CRUMPLE_TRY(world.step(30));
    job.workloads = {stepping("vehicle", job.size, 30)};
    return {};
}

Status prepare_drivers(World& world, Job& job) {
    Dice dice(6);
    CRUMPLE_TRY(add_hills(world, job));
    for (const Pose& pose : scenes::fleet_poses(job.size)) {
        Components car = scenes::sedan(pose);
        car.path_driver = PathDriver{.speed = dice.between(8, 16)};
        for (const float ahead : {0.0f, 20.0f, 40.0f, 60.0f}) {
            car.path_driver->points.push_back(pose.position + Vec3{dice.between(-3, 3), 0, ahead});
        }
        CRUMPLE_TRY(add_subject(world, job, car));
    }
    job.workloads = {stepping("car", job.size)};
    return {};
}

Status prepare_arcade(World& world, Job& job) {
    Dice dice(7);
    CRUMPLE_TRY(add_hills(world, job));
    for (const Pose& pose : scenes::fleet_poses(job.size)) {
        CRUMPLE_TRY_ASSIGN(const Entity car, add_subject(world, job,
                                                         {.transform = Transform3D{pose.position, pose.rotation},
                                                          .car_drive = CarDrive{.max_speed = dice.between(10, 16)},
                                                          .contact_impulse = ContactImpulse{}}));
        CRUMPLE_TRY(world.set_input(car, {.throttle = 0.5f, .steer = dice.between(-0.4f, 0.4f), .analog = true}));
    }
    CRUMPLE_TRY(world.step(60));
    job.workloads = {stepping("car", job.size), steering(job, "space3d.arcade.input", dice)};
    job.workloads.back().rounds = 3;
    return {};
}

Status prepare_structures(World& world, Job& job) {
    Dice dice(8);
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    for (std::size_t i = 0; i < job.size; ++i) {
        const Vec3 place = square_place(i, job.size, {14, 14});
        CRUMPLE_TRY(world.spawn("", scenes::block(place + Vec3{dice.between(-2, 2), 1, 3.5f}, {2, 1, 0.5f})));
        Components car = scenes::sedan({place + Vec3{0, scenes::ride_height, 0}});
        car.soft_body = SoftBody{};
        CRUMPLE_TRY(add_subject(world, job, car, dice.between(10, 18)));
    }
    job.workloads = {stepping("crashing car", job.size, 15)};
    job.workloads.push_back(for_each("nodes", "car", job.size, [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.structure.nodes")},
                [=](CppClient& client) { return status_of(client.world.node_grid(client.subjects[i])); }};
    }));
    return {};
}

Status prepare_boats(World& world, Job& job) {
    Dice dice(9);
    for (std::size_t i = 0; i < job.size; ++i) {
        const Components boat{.transform = Transform3D{square_place(i, job.size, {20, 20})},
                              .vessel = vessel_preset(VesselPreset::speedboat)};
        CRUMPLE_TRY(add_subject(world, job, boat, dice.between(2, 10)));
    }
    CRUMPLE_TRY(world.step(10));
    job.workloads = {stepping("boat", job.size)};
    job.workloads.push_back(for_each("info", "boat", job.size, [](std::size_t i) -> Action {
        return {{{"vessel.info", fmt::format(R"({{"vessel": "{}"}})", subject_name(i))}},
                [=](CppClient& client) { return status_of(client.world.vessel_info(client.subjects[i])); }};
    }));
    job.workloads.back().rounds = 1;
    return {};
}

} // namespace crumple::bench
