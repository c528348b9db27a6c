#include "drivers.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/vector.hpp"
#include "scenes/derby.hpp"
#include "scenes/race.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

#include <functional>

namespace crumple::bench {
namespace {

/// Drivers take turns, so a sample is a whole second.
Status time_drivers(const std::string& name, World& world, std::size_t cars, int seconds,
                    const std::function<Status()>& after_step, Report& report) {
    const int steps = static_cast<int>(world.config().tick_rate);
    Timings driving;
    Timings rest;
    world.set_profiling(true);
    for (int second = 0; second < seconds; ++second) {
        std::array<double, 2> sums{};
        for (int step = 0; step < steps; ++step) {
            CRUMPLE_TRY(world.step());
            for (const Stage& stage : world.profile()) {
                sums[stage.name == "drivers" ? 0 : 1] += 1e9 * stage.seconds / steps / static_cast<double>(cars);
            }
            CRUMPLE_TRY(after_step());
        }
        driving.record(sums[0]);
        rest.record(sums[1]);
    }
    report.rows.push_back({name, "crumple", 1, "driver and step", driving.median()});
    report.rows.push_back({name, "car", 1, "car and step", rest.median()});
    return {};
}

/// The cars of `fleet` as they stand, 14 m apart, each on a wavy line at a speed of its own.
Status drive_on_hills(const Setup& setup, Report& report) {
    constexpr std::size_t cars = 1000;
    CRUMPLE_TRY_ASSIGN(World world, World::create({.sleeping = false}, {.simd = setup.simd}));
    CRUMPLE_TRY(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = scenes::hills()}}));
    for (std::uint64_t number = 0; const Pose& pose : scenes::fleet_poses(cars)) {
        Components car = scenes::sedan(pose);
        car.path_driver = PathDriver{.speed = 13 + 3 * noise(number++)};
        for (int i = 0; i < 50; ++i) {
            const float along = 10 * static_cast<float>(i);
            car.path_driver->points.push_back(pose.position +
                                              Vec3{6 * std::sin((pose.position.z + along) / 40), 0, along});
        }
        CRUMPLE_TRY(world.spawn("", car));
    }
    return time_drivers("drivers", world, cars, 25, [] { return Status(); }, report);
}

} // namespace

Status drivers(const std::filesystem::path& data, const Setup& setup, Report& report) {
    CRUMPLE_TRY(drive_on_hills(setup, report));
    const std::filesystem::path track = data / "models/desert-track-draco.glb";
    if (std::error_code ignored; !std::filesystem::exists(track, ignored)) {
        report.notes.push_back("drivers: there is no " + track.string());
        return {};
    }
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, {.simd = setup.simd}));
    CRUMPLE_TRY_ASSIGN(const std::vector<rig::Assembly> models, scenes::derby_models(data));
    CRUMPLE_TRY_ASSIGN(scenes::Race race, scenes::Race::spawn(world, track, models));
    CRUMPLE_TRY(
        time_drivers("drivers-race", world, race.entrants().size(), 180, [&] { return race.watch(world); }, report));
    const auto [last, first] = std::ranges::minmax(race.entrants(), {}, &scenes::Race::Entrant::best);
    report.notes.push_back(fmt::format("drivers-race: {} resets, {} cars out, from {:.2f} to {:.2f} laps",
                                       race.resets(),
                                       std::ranges::count(race.entrants(), false, &scenes::Race::Entrant::can_drive),
                                       race.laps_of(last), race.laps_of(first)));
    return {};
}

} // namespace crumple::bench
