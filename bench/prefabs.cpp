#include "prefabs.hpp"

#include "core/error.hpp"
#include "scenes/scenes.hpp"

#include <crumple/prefab.hpp>

#include <fmt/format.h>

namespace crumple::bench {
namespace {

/// Each car's time includes its first picture, for a renderer that bends its meshes.
template <class Add> Result<Timings> time_cars(const Add& add) {
    constexpr int cars = 50;
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    Timings timings;
    for (int i = 0; i < cars; ++i) {
        const Pose place{{7.0f * static_cast<float>(i), 0, 0}};
        bool is_added = false;
        timings.add([&] {
            is_added = add(world, fmt::format("Car{}", i), place);
            world.drawables({.gpu_lattices = true});
        });
        CRUMPLE_TRY(is_added ? world.step() : fail(ErrorCode::range, "crumple", "a car was refused"));
    }
    return timings;
}

Status time_model(const std::string& name, const std::string& path, Report& report) {
    std::optional<Result<Prefab>> loaded;
    const double loading = time_of([&] { loaded = Prefab::load(path); });
    CRUMPLE_TRY_ASSIGN(const Prefab prefab, *loaded);
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
    CRUMPLE_TRY_ASSIGN(const rig::Rig rigged, rig::rig_model(model, path));
    CRUMPLE_TRY_ASSIGN(Timings placed, time_cars([&](World& world, const std::string& car, const Pose& place) {
                           return static_cast<bool>(world.instantiate(prefab, car, place));
                       }));
    CRUMPLE_TRY_ASSIGN(Timings spawned, time_cars([&](World& world, const std::string& car, Pose place) {
                           place.position.y -= rigged.vehicle.ground;
                           return static_cast<bool>(rig::spawn(world, car, rigged.vehicle, place));
                       }));
    report.rows.push_back({name, "crumple", 1, "car", placed.median()});
    report.rows.push_back({name, "pieces", 1, "car", spawned.median()});
    report.notes.push_back(fmt::format("{}: loading takes {:.0f} ms. The worst of 50 instances takes {:.2f} ms, and "
                                       "the worst car piece by piece {:.0f} ms.",
                                       name, loading / 1e6, placed.worst() / 1e6, spawned.worst() / 1e6));
    return {};
}

} // namespace

Status prefabs(const std::filesystem::path& data, Report& report) {
    if (const std::filesystem::path concept_car = data / "models/car-concept-meshopt.glb"; exists(concept_car)) {
        CRUMPLE_TRY(time_model("prefab", concept_car.string(), report));
    }
    return time_model("prefab-builtin", "builtin:car_body", report);
}

} // namespace crumple::bench
