#include "maneuver_car.hpp"

#include "choice.hpp"
#include "core/vector.hpp"
#include "hitches.hpp"
#include "io/json.hpp"
#include "io/path_text.hpp"

#include <crumple/catalog.hpp>
#include <crumple/scene.hpp>
#include <fmt/ranges.h>

namespace crumple::app {
namespace {

Result<ChosenCar> from_preset(const std::string& name) {
    CRUMPLE_TRY_ASSIGN(const VehiclePreset preset, chosen_by<VehiclePreset>(name, enum_names(VehiclePreset{})));
    return ChosenCar{.name = std::string(enum_name(preset)), .desc = vehicle_preset(preset), .preset = preset};
}

/// Its detachable parts stay behind, and their weight comes along.
VehicleDesc laden_desc(const World& world, Entity vehicle) {
    VehicleDesc desc = *world.components(vehicle)->vehicle->overrides;
    if (const EntityState state = *world.state(vehicle); state.mass != desc.mass) {
        desc.mass = state.mass;
        desc.center_of_mass = inverse(Pose{state.position, state.rotation}) * state.center_of_mass;
    }
    return desc;
}

std::vector<Entity> vehicles_in(const World& world) {
    std::vector<Entity> vehicles = world.entities();
    std::erase_if(vehicles, [&](Entity entity) { return !world.components(entity)->vehicle; });
    return vehicles;
}

Result<Entity> find_car(const World& world, const std::optional<std::string>& name) {
    if (name) {
        CRUMPLE_TRY_ASSIGN(const Entity entity, world.find(*name));
        if (!world.components(entity)->vehicle) {
            return fail(ErrorCode::component, "", "'{}' has no Vehicle", *name);
        }
        return entity;
    }
    std::vector<std::string> cars;
    for (const Entity entity : vehicles_in(world)) {
        if (std::ranges::any_of(laden_desc(world, entity).axles, &AxleDesc::driven)) {
            cars.push_back(*world.name(entity));
        }
    }
    if (cars.empty()) {
        return fail(ErrorCode::component, "", "the scene has no Vehicle with a driven axle");
    }
    if (cars.size() > 1) {
        return fail(ErrorCode::missing_field, "", "the scene has {} cars, so name one, such as {}", cars.size(),
                    fmt::join(std::span(cars).first(2), " or "));
    }
    return world.find(cars[0]);
}

/// The hitch that `holder` has to `other`, with both anchors set.
std::optional<Joint> joint_between(const World& world, Entity holder, Entity other) {
    std::vector<Joint> hitches = hitches_of(*world.components(holder));
    const auto joint = std::ranges::find_if(hitches, [&](const Joint& each) { return each.other == other; });
    if (joint == hitches.end()) {
        return {};
    }
    const auto pose = [&](Entity entity) { return Pose{world.state(entity)->position, world.state(entity)->rotation}; };
    joint->other_anchor = joint->other_anchor.value_or(inverse(pose(other)) * (pose(holder) * joint->anchor));
    return *joint;
}

/// The vehicles that are hitched to this one, whichever of the two holds the joint.
std::vector<std::pair<Entity, Joint>> hitched_to(const World& world, Entity car) {
    std::vector<std::pair<Entity, Joint>> found;
    for (const Entity other : vehicles_in(world)) {
        if (const std::optional<Joint> theirs = joint_between(world, other, car)) {
            found.emplace_back(other, *theirs);
        } else if (std::optional<Joint> own = joint_between(world, car, other)) {
            std::swap(own->anchor, *own->other_anchor);
            own->axis = -own->axis;
            found.emplace_back(other, *own);
        }
    }
    return found;
}

Result<ChosenCar> from_scene(const std::filesystem::path& path, const std::optional<std::string>& name) {
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(within("--scene", load_scene(world, path)));
    CRUMPLE_TRY_ASSIGN(const Entity car, within("--entity", find_car(world, name)));
    ChosenCar chosen{.name = fmt::format("{} in {}", *world.name(car), to_utf8(path.filename())),
                     .desc = laden_desc(world, car),
                     .tick_rate = world.config().tick_rate,
                     .preset = world.components(car)->vehicle->preset};
    for (const auto& [trailer, hitch] : hitched_to(world, car)) {
        if (chosen.trailer || hitched_to(world, trailer).size() > 1) {
            return fail(ErrorCode::unsupported, "--scene", "'{}' tows several trailers, and a manoeuvre takes one",
                        *world.name(car));
        }
        chosen.trailer = {laden_desc(world, trailer), hitch};
    }
    return chosen;
}

Result<VehicleDesc> overridden(const ChosenCar& car, const std::string& overrides) {
    const std::size_t first = overrides.find_first_not_of(" \t\r\n");
    const bool is_file = first != std::string::npos && overrides[first] != '{';
    CRUMPLE_TRY_ASSIGN(const Json patch, is_file ? read_json_file(to_path(overrides)) : parse_json(overrides));
    return patch_vehicle(car.desc, car.preset, to_line(patch),
                         is_file ? std::optional(to_path(overrides).parent_path()) : std::nullopt);
}

} // namespace

Result<ChosenCar> choose_car(const CarOptions& options) {
    CRUMPLE_TRY_ASSIGN(ChosenCar car, options.scene ? from_scene(to_path(*options.scene), options.entity)
                                                    : within("--preset", from_preset(options.preset)));
    if (options.overrides) {
        CRUMPLE_TRY_ASSIGN(car.desc, within("--overrides", overridden(car, *options.overrides)));
        car.name += ", with overrides";
    }
    return car;
}

} // namespace crumple::app
