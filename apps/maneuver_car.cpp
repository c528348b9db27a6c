#include "maneuver_car.hpp"

#include "control/codec.hpp"
#include "control/scene.hpp"
#include "core/vector.hpp"
#include "world/fields.hpp"

#include <fmt/ranges.h>

namespace crumple::app {
namespace {

using control::Json;

Result<ChosenCar> from_preset(const std::string& name) {
    CRUMPLE_TRY_ASSIGN(const VehiclePreset preset, control::decoded<VehiclePreset>({}, Json::string(name)));
    return ChosenCar{std::string(name_of(preset)), vehicle_preset(preset)};
}

Result<Entity> find_vehicle(const World& world, const std::optional<std::string>& name) {
    if (name) {
        CRUMPLE_TRY_ASSIGN(const Entity entity, world.find(*name));
        CRUMPLE_TRY(world.input(entity));
        return entity;
    }
    std::vector<std::string> vehicles;
    for (const Entity entity : world.entities()) {
        if (world.input(entity)) {
            vehicles.push_back(*world.name(entity));
        }
    }
    if (vehicles.empty()) {
        return fail(ErrorCode::component, "", "the scene has no Vehicle");
    }
    if (vehicles.size() > 1) {
        return fail(ErrorCode::missing_field, "", "the scene has {} vehicles, so name one, such as {}", vehicles.size(),
                    fmt::join(std::span(vehicles).first(2), " or "));
    }
    return world.find(vehicles[0]);
}

Result<ChosenCar> from_scene(const std::filesystem::path& path, const std::optional<std::string>& name) {
    CRUMPLE_TRY_ASSIGN(const Json scene, within("--scene", control::read_json_file(path)));
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    if (const Status loaded = control::load_scene(world, scene, path.parent_path()); !loaded) {
        return within("--scene", control::in_file(path, loaded.error()));
    }
    CRUMPLE_TRY_ASSIGN(const Entity car, within("--entity", find_vehicle(world, name)));
    CRUMPLE_TRY_ASSIGN(const Components components, world.components(car));
    VehicleDesc desc = *components.vehicle->overrides;
    // Its detachable parts stay behind, and their weight comes along.
    if (const EntityState state = *world.state(car); state.mass != desc.mass) {
        desc.mass = state.mass;
        desc.center_of_mass = inverse(Pose{state.position, state.rotation}) * state.center_of_mass;
    }
    return ChosenCar{fmt::format("{} in {}", *world.name(car), path.filename().string()), desc,
                     world.config().tick_rate};
}

Result<VehicleDesc> overridden(const VehicleDesc& base, const std::string& overrides) {
    const std::size_t first = overrides.find_first_not_of(" \t\r\n");
    const bool is_file = first != std::string::npos && overrides[first] != '{';
    CRUMPLE_TRY_ASSIGN(const Json patch, is_file ? control::read_json_file(overrides) : control::parse_json(overrides));
    const control::Context context{.folder = is_file ? std::optional(std::filesystem::path(overrides).parent_path())
                                                     : std::nullopt};
    CRUMPLE_TRY_ASSIGN(VehicleDesc desc, control::patched(context, patch, base, base));
    CRUMPLE_TRY(validate(desc));
    return desc;
}

} // namespace

Result<ChosenCar> choose_car(const CarOptions& options) {
    CRUMPLE_TRY_ASSIGN(ChosenCar car, options.scene ? from_scene(*options.scene, options.entity)
                                                    : within("--preset", from_preset(options.preset)));
    if (options.overrides) {
        CRUMPLE_TRY_ASSIGN(car.desc, within("--overrides", overridden(car.desc, *options.overrides)));
        car.name += ", with overrides";
    }
    return car;
}

} // namespace crumple::app
