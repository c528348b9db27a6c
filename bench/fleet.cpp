#include "fleet.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

#include <malloc.h>

namespace crumple::bench {
namespace {

constexpr int warm_up_rounds = 2;
constexpr int rounds = 15;
/// Long enough to hold the work that each system does only now and then, such as refilling a cache.
constexpr int steps_per_round = 30;
constexpr float least_speed = 10; // m/s

struct Entry {
    std::string system;
    std::uint32_t threads;
    std::unique_ptr<Contender> contender;
    bool has_wheels = true;
    Timings timings;
};

/// Every car has to be upright, on the ground and at speed, or the time would mean nothing.
Status check_driving(const Entry& entry, const FleetScene& scene, float seconds) {
    for (std::size_t car = 0; car < scene.poses.size(); ++car) {
        const auto [pose, velocity] = entry.contender->status(car);
        const float height = pose.position.y - scenes::hill_height(pose.position.x, pose.position.z);
        const float travelled = length(pose.position - scene.poses[car].position);
        const bool on_wheels = height > 0.35f && height < 1 && (pose.rotation * Vec3{0, 1, 0}).y > 0.95f;
        const bool at_speed = length(velocity) >= least_speed && travelled >= 0.9f * least_speed * seconds;
        if (!at_speed || (entry.has_wheels && !on_wheels)) {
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

/// Bytes of heap for each car, once all have driven: what a world of them holds beyond a world of none.
Result<double> memory_for_each_car(FleetScene scene, Simd simd) {
    const auto in_use = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const auto held = [&]() -> Result<double> {
        const double before = in_use();
        CRUMPLE_TRY_ASSIGN(const auto contender, crumple_fleet(scene, {1, simd}));
        for (int step = 0; step < steps_per_round; ++step) {
            contender->step();
        }
        return in_use() - before;
    };
    const auto cars = static_cast<double>(scene.size());
    CRUMPLE_TRY_ASSIGN(const double with_cars, held());
    scene.poses.clear();
    CRUMPLE_TRY_ASSIGN(const double without, held());
    return (with_cars - without) / cars;
}

/// The systems take turns, so that a slow spell of the machine falls on all of them.
Status race(std::vector<Entry>& entries, const FleetScene& scene) {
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
            CRUMPLE_TRY(check_driving(entry, scene, static_cast<float>(round * steps_per_round) * FleetScene::dt));
        }
    }
    return {};
}

} // namespace

Status fleet(const std::string& name, std::size_t cars, WheelShape wheels, Simd simd, Report& report) {
    // A larger fleet needs more ground: 3.5 cells for each car along a side, and room to drive.
    const auto cells =
        std::max(400U, 2 * static_cast<std::uint32_t>(1.75f * std::sqrt(static_cast<float>(cars))) + 120);
    const FleetScene scene{scenes::hills(cells), scenes::fleet_poses(cars), {.wheel_shape = wheels}, SoftBody{}};

    std::vector<Entry> entries;
    for (const std::uint32_t threads : {1, 2}) {
        CRUMPLE_TRY_ASSIGN(auto crumple, crumple_fleet(scene, {threads, simd}));
        entries.push_back({"crumple", threads, std::move(crumple)});
        entries.push_back({"jolt", threads, jolt_fleet(scene, threads)});
        if (wheels == WheelShape::cylinder) {
            break;
        }
        if (threads == 1) {
            entries.push_back({"bullet", threads, bullet_fleet(scene)});
        }
        entries.push_back({"floor", threads, bare_jolt_bodies(scene, threads), false});
    }
    CRUMPLE_TRY(race(entries, scene));

    std::string speeds;
    for (Entry& entry : entries) {
        const double units = static_cast<double>(cars) * steps_per_round;
        report.rows.push_back({name, entry.system, entry.threads, "car and step", entry.timings.median() / units});
        speeds += entry.threads == 1 ? fmt::format(" {} {:.1f}", entry.system, mean_speed(entry, cars)) : "";
    }
    report.notes.push_back(fmt::format("{}: {} cars, all at {} m/s or more throughout. Mean final speeds in m/s:{}.",
                                       name, cars, least_speed, speeds));
    CRUMPLE_TRY_ASSIGN(const double bytes, memory_for_each_car(scene, simd));
    report.notes.push_back(fmt::format("{}: Crumple holds {:.1f} kB for each car.", name, bytes / 1000));
    return {};
}

} // namespace crumple::bench
