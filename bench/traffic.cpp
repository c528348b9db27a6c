#include "traffic.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/vector.hpp"
#include "fleet.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

namespace crumple::bench {
namespace {

constexpr int warm_up_rounds = 4;
constexpr int rounds = 13;
constexpr int steps_per_round = 30;
constexpr std::size_t smallest = 1000;
constexpr float loop_side = 40;       // m
constexpr float least_mean_speed = 8; // m/s

enum class Driving { held, on_paths };

/// Each car has its own speed and its own circle, so that they keep meeting and yet keep their density.
struct ArcadeFleet final : Contender {
    World world;
    std::vector<Entity> cars;
    std::vector<VehicleInput> inputs; ///< None for cars on paths.
    std::size_t bumps = 0, steps = 0;

    explicit ArcadeFleet(World empty) : world(std::move(empty)) {}

    bool step() override {
        const bool stepped = (inputs.empty() || world.set_inputs(cars, inputs)) && world.step();
        bumps += static_cast<std::size_t>(std::ranges::count(world.events(), EventKind::bumped, &Event::kind));
        steps += 1;
        return stepped;
    }

    BodyStatus status(std::size_t car) const override {
        const EntityState state = *world.state(cars[car]);
        return {{state.position, state.rotation}, state.linear_velocity};
    }
};

struct Crowd {
    std::string system;
    std::size_t cars;
    std::unique_ptr<Contender> contender;
    Timings timings;
};

MeshShape hills_for(std::size_t cars) {
    return scenes::hills(2 * static_cast<std::uint32_t>(1.75f * std::sqrt(static_cast<float>(cars))) + 120);
}

Result<std::unique_ptr<Contender>> arcade_fleet(std::size_t cars, Driving driving, Simd simd) {
    CRUMPLE_TRY_ASSIGN(World world, World::create({.tick_rate = 1 / time_step}, {1, simd}));
    auto fleet = std::make_unique<ArcadeFleet>(std::move(world));
    CRUMPLE_TRY(fleet->world.spawn("Hills", {.body = Body{.kind = BodyKind::fixed, .shape = hills_for(cars)}}));
    for (const Pose& pose : scenes::fleet_poses(cars)) {
        const std::uint64_t seed = 2 * fleet->cars.size();
        const float speed = FleetScene::start_speed + 2 * noise(seed);
        const float side = noise(seed + 1);
        Components car{.transform = Transform3D{pose.position, pose.rotation},
                       .car_drive = CarDrive{.max_speed = speed},
                       .contact_impulse = ContactImpulse{}};
        if (driving == Driving::held) {
            const float steer = std::copysign(0.15f, side) + 0.25f * side;
            fleet->inputs.push_back({.throttle = FleetScene::half_throttle, .steer = steer, .analog = true});
        } else {
            const Vec3 along{0, 0, loop_side};
            const Vec3 across{std::copysign(loop_side, side), 0, 0};
            const Vec3 start = pose.position - along / 2;
            car.path_driver = {.points{start, start + along, start + along + across, start + across},
                               .speed = speed,
                               .loop = true,
                               .lateral_acceleration = 12,
                               .corner_cut = 8,
                               .avoid = false}; // Their loops cross, so they would queue.
        }
        CRUMPLE_TRY_ASSIGN(const Entity entity, fleet->world.spawn("", car));
        CRUMPLE_TRY(fleet->world.set_velocity(entity, pose.rotation * Vec3{0, 0, speed}));
        fleet->cars.push_back(entity);
    }
    return std::unique_ptr<Contender>(std::move(fleet));
}

/// Every car has to be on the ground, and the fleet at speed, or the time would mean nothing.
Result<float> mean_speed(const Crowd& entry) {
    float sum = 0;
    for (std::size_t car = 0; car < entry.cars; ++car) {
        const auto [pose, velocity, spin] = entry.contender->status(car);
        const float height = pose.position.y - scenes::hill_height(pose.position.x, pose.position.z);
        if (height < 0.35f || height > 1) {
            return fail(ErrorCode::range, entry.system, "car {} is {:.2f} m above the ground", car, height);
        }
        sum += length(velocity);
    }
    const float mean = sum / static_cast<float>(entry.cars);
    if (mean < least_mean_speed) {
        return fail(ErrorCode::range, entry.system, "its cars have slowed to {:.1f} m/s", mean);
    }
    return mean;
}

/// The fleets take turns, so that a slow spell of the machine falls on all of them.
Status race(std::vector<Crowd>& entries) {
    bool stepped = true;
    for (int round = 1; round <= warm_up_rounds + rounds; ++round) {
        for (Crowd& entry : entries) {
            Timings ignored;
            (round > warm_up_rounds ? entry.timings : ignored).add([&] {
                for (int step = 0; step < steps_per_round; ++step) {
                    stepped &= entry.contender->step();
                }
            });
        }
    }
    return stepped ? Status() : fail(ErrorCode::capacity, "", "a step failed");
}

} // namespace

Status traffic(Simd simd, Report& report) {
    std::vector<Crowd> entries;
    CRUMPLE_TRY_ASSIGN(auto simulated, crumple_fleet({scenes::hills(), scenes::fleet_poses(smallest)}, {1, simd}));
    entries.push_back({"simulated", smallest, std::move(simulated)});
    CRUMPLE_TRY_ASSIGN(auto driven, arcade_fleet(smallest, Driving::on_paths, simd));
    entries.push_back({"on paths", smallest, std::move(driven)});
    for (const std::size_t cars : {smallest, 10 * smallest, 100 * smallest}) {
        CRUMPLE_TRY_ASSIGN(auto fleet, arcade_fleet(cars, Driving::held, simd));
        entries.push_back({"crumple", cars, std::move(fleet)});
    }
    CRUMPLE_TRY(race(entries));

    for (Crowd& entry : entries) {
        CRUMPLE_TRY_ASSIGN(const float speed, mean_speed(entry));
        const std::string name = fmt::format("traffic-{}", entry.cars);
        const auto cars = static_cast<double>(entry.cars);
        report.rows.push_back({name, entry.system, 1, "car and step", entry.timings.median() / cars / steps_per_round});
        if (const auto* fleet = dynamic_cast<const ArcadeFleet*>(entry.contender.get())) {
            const double bumps = static_cast<double>(fleet->bumps) / static_cast<double>(fleet->steps);
            report.notes.push_back(
                fmt::format("{}, {}: {:.1f} bumps a step for each 1,000 cars, which end at {:.1f} m/s.", name,
                            entry.system, 1000 * bumps / cars, speed));
        }
    }
    return {};
}

} // namespace crumple::bench
