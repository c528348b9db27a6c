#include "fleet.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "crumple_contender.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

#include <malloc.h>

namespace crumple::bench {
namespace {

constexpr int warm_up_rounds = 2;
/// Long enough to hold the work that each system does only now and then, such as refilling a cache.
constexpr int steps_per_round = 30;
constexpr float least_speed = 10; // m/s

/// Every car has to be upright, on the ground and at speed, or the time would mean nothing.
Status check_driving(const Entry& entry, const FleetScene& scene, float seconds) {
    const float ride_height = scenes::ride_height_of(scene.car);
    for (std::size_t car = 0; car < scene.poses.size(); ++car) {
        const auto [pose, velocity, spin] = entry.contender->status(car);
        const float height = pose.position.y - scenes::hill_height(pose.position.x, pose.position.z);
        const float travelled = length(pose.position - scene.poses[car].position);
        const bool on_wheels =
            height > ride_height - 0.3f && height < ride_height + 0.2f && (pose.rotation * Vec3{0, 1, 0}).y > 0.95f;
        const bool at_speed = length(velocity) >= least_speed && travelled >= 0.9f * least_speed * seconds;
        if (!at_speed || (entry.system != "floor" && !on_wheels)) {
            return fail(ErrorCode::range, entry.system,
                        "car {} did not drive: after {:.1f} s it has gone {:.1f} m, at {:.1f} m/s and {:.2f} m up", car,
                        seconds, travelled, length(velocity), height);
        }
    }
    return {};
}

float mean_speed(const Entry& entry, std::size_t cars) {
    float sum = 0;
    for (std::size_t car = 0; car < cars; ++car) {
        sum += length(entry.contender->status(car).velocity);
    }
    return sum / static_cast<float>(cars);
}

struct Memory {
    double each = 0;   ///< Bytes for each car.
    double shared = 0; ///< Bytes that the first car adds for all: its models, made ready to crash.
};

/// Of the heap, once all have driven. It compares worlds of all the cars, of half of them and of none.
Result<Memory> memory_of(FleetScene scene, Simd simd) {
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const auto held = [&](std::size_t cars) -> Result<double> {
        scene.poses.resize(cars);
        const double before = in_use();
        CRUMPLE_TRY_ASSIGN(const auto contender, crumple_fleet(scene, {1, simd}));
        for (int step = 0; step < steps_per_round; ++step) {
            contender->step();
        }
        return in_use() - before;
    };
    const std::size_t cars = scene.size();
    const std::size_t half = cars / 2;
    CRUMPLE_TRY_ASSIGN(const double with_all, held(cars));
    CRUMPLE_TRY_ASSIGN(const double with_half, held(half));
    CRUMPLE_TRY_ASSIGN(const double with_none, held(0));
    const double each = (with_all - with_half) / static_cast<double>(cars - half);
    return Memory{each, with_all - with_none - each * static_cast<double>(cars)};
}

/// The systems take turns, so that a slow spell of the machine falls on all of them.
Status drive(std::vector<Entry>& entries, const FleetScene& scene, int rounds) {
    for (int round = 1; round <= warm_up_rounds + rounds; ++round) {
        for (Entry& entry : entries) {
            bool stepped = true;
            Timings ignored;
            (round > warm_up_rounds ? entry.timings : ignored).add([&] {
                for (int step = 0; step < steps_per_round; ++step) {
                    stepped &= entry.contender->step();
                }
            });
            if (!stepped) {
                return fail(ErrorCode::capacity, entry.system, "a step failed");
            }
            CRUMPLE_TRY(check_driving(entry, scene, static_cast<float>(round * steps_per_round) * time_step));
        }
    }
    return {};
}

constexpr std::array<const char*, 4> all_systems{"crumple", "jolt", "bullet", "floor"};

Result<std::unique_ptr<Contender>> make_fleet(const std::string& system, const FleetScene& scene,
                                              const Execution& execution) {
    if (system == "crumple") {
        return crumple_fleet(scene, execution);
    }
    if (system == "bullet") {
        return bullet_fleet(scene);
    }
    return system == "jolt" ? jolt_fleet(scene, execution.threads) : bare_jolt_bodies(scene, execution.threads);
}

Status compare(const std::string& name, const FleetScene& scene, std::span<const char* const> systems,
               std::uint32_t most_threads, int rounds, const Setup& setup, Report& report) {
    std::vector<Entry> entries;
    for (std::uint32_t threads = 1; threads <= most_threads; ++threads) {
        for (const std::string system : systems) {
            if (setup.runs(system, threads) && (system != "bullet" || threads == 1)) {
                CRUMPLE_TRY_ASSIGN(auto contender, make_fleet(system, scene, {threads, setup.simd}));
                entries.push_back({system, threads, std::move(contender)});
            }
        }
    }
    CRUMPLE_TRY(drive(entries, scene, rounds));

    const std::string kind = scene.car.tracks || scene.car.steering_head ? "vehicle" : "car";
    std::string speeds;
    for (Entry& entry : entries) {
        const double units = static_cast<double>(scene.size()) * steps_per_round;
        report.rows.push_back({name, entry.system, entry.threads, kind + " and step", entry.timings.median() / units});
        speeds += entry.threads == 1 ? fmt::format(" {} {:.1f}", entry.system, mean_speed(entry, scene.size())) : "";
    }
    report.notes.push_back(fmt::format("{}: {} {}s, all at {} m/s or more throughout. Mean final speeds in m/s:{}.",
                                       name, scene.size(), kind, least_speed, speeds));
    return {};
}

/// A thousand of one kind on the hills of `fleet`, with the same damage model.
Status compare_with_jolt(const std::string& name, const VehicleDesc& desc, float throttle, const Setup& setup,
                         Report& report) {
    constexpr int rounds = 15;
    const FleetScene scene{
        scenes::hills(), scenes::fleet_poses(1000, 14, {}, scenes::ride_height_of(desc)), desc, SoftBody{}, {},
        throttle};
    return compare(name, scene, std::span(all_systems).first(2), 1, rounds, setup, report);
}

/// Sedans that have stood on the hills with their brakes on for long enough to sleep, if they may.
Result<std::unique_ptr<Contender>> parked_fleet(std::size_t cars, bool sleeping, Simd simd) {
    constexpr std::uint32_t settling_steps = 300;
    CRUMPLE_TRY_ASSIGN(World world, World::create({.sleeping = sleeping}, {1, simd}));
    auto parked = std::make_unique<CrumpleContender>(std::move(world));
    CRUMPLE_TRY(parked->world.spawn("Hills", {.body = Body{.kind = BodyKind::fixed, .shape = scenes::hills()}}));
    for (const Pose& pose : scenes::fleet_poses(cars)) {
        CRUMPLE_TRY_ASSIGN(const Entity car, parked->world.spawn("", scenes::sedan(pose)));
        CRUMPLE_TRY(parked->world.set_input(car, {.handbrake = 1}));
        parked->bodies.push_back(car);
    }
    CRUMPLE_TRY(parked->world.step(settling_steps));
    if (std::ranges::any_of(parked->bodies,
                            [&](Entity car) { return parked->world.state(car)->sleeping != sleeping; })) {
        return fail(ErrorCode::range, "crumple", "a parked car is {}", sleeping ? "awake" : "asleep");
    }
    return std::unique_ptr<Contender>(std::move(parked));
}

} // namespace

Status fleet(const std::string& name, std::size_t cars, WheelShape wheels, const Setup& setup, Report& report) {
    constexpr int rounds = 15;
    // A larger fleet needs more ground: 3.5 cells for each car along a side, and room to drive.
    const auto cells =
        std::max(400U, 2 * static_cast<std::uint32_t>(1.75f * std::sqrt(static_cast<float>(cars))) + 120);
    const FleetScene scene{scenes::hills(cells), scenes::fleet_poses(cars), {.wheel_shape = wheels}, SoftBody{}};
    const bool rays = wheels == WheelShape::ray;
    CRUMPLE_TRY(compare(name, scene, std::span(all_systems).first(rays ? 4 : 2), rays ? 2 : 1, rounds, setup, report));
    if (!setup.is_alone()) {
        CRUMPLE_TRY_ASSIGN(const Memory memory, memory_of(scene, setup.simd));
        report.notes.push_back(fmt::format("{}: Crumple holds {:.1f} kB for each car, and {:.1f} MB that they share.",
                                           name, memory.each / 1e3, memory.shared / 1e6));
    }
    return {};
}

Result<Row> yardstick(const std::string& name, std::uint32_t threads) {
    constexpr int rounds = 15;
    const FleetScene scene{scenes::hills(), scenes::fleet_poses(1000)};
    std::vector<Entry> entries;
    entries.push_back({"jolt", threads, jolt_fleet(scene, threads)});
    CRUMPLE_TRY(drive(entries, scene, rounds));
    return Row{name, "jolt", threads, "step of 1,000 cars", entries[0].timings.median() / steps_per_round};
}

Status motorcycles(const Setup& setup, Report& report) {
    return compare_with_jolt("motorcycles", vehicle_preset(VehiclePreset::motorcycle), 0.25f, setup, report);
}

Status tanks(const std::string& name, WheelShape wheels, const Setup& setup, Report& report) {
    VehicleDesc tank = vehicle_preset(VehiclePreset::tank);
    tank.wheel_shape = wheels;
    return compare_with_jolt(name, tank, 0.8f, setup, report);
}

Status dense_fleet(const Setup& setup, Report& report) {
    // The cars start close together and far back, so that 230 m of ground is enough for their five seconds.
    constexpr int rounds = 8;
    const FleetScene scene{scenes::hills(920, 0.25f), scenes::fleet_poses(200, 9, {0, -48}), {}, SoftBody{}};
    return compare("fleet-dense", scene, std::span(all_systems).first(3), 1, rounds, setup, report);
}

Status sleeping_fleet(const Setup& setup, Report& report) {
    constexpr std::size_t cars = 1000;
    constexpr int steps = 600;
    std::vector<Entry> entries;
    for (const std::string system : {"crumple", "awake"}) {
        if (setup.runs(system, 1)) {
            CRUMPLE_TRY_ASSIGN(auto parked, parked_fleet(cars, system == "crumple", setup.simd));
            entries.push_back({system, 1, std::move(parked)});
        }
    }
    CRUMPLE_TRY(race(entries, steps));
    for (Entry& entry : entries) {
        report.rows.push_back({"fleet-asleep", entry.system, 1, "car and step", entry.timings.median() / cars});
    }
    return {};
}

} // namespace crumple::bench
