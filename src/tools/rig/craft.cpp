#include "tools/rig/craft.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"
#include "tools/rig/arches.hpp"
#include "tools/rig/boat.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/selection.hpp"
#include "tools/rig/tank.hpp"
#include "tools/rig/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace crumple::rig {
namespace {

/// From a bubble car to a coach.
bool has_car_proportions(Vec3 size) {
    return size.z > 1.25f * size.x && size.z < 7 * size.x && size.z > 1.15f * size.y && size.y > 0.2f * size.x &&
           size.y < 2 * size.x;
}

/// Without its wheels, or with a rider.
bool has_cycle_proportions(Vec3 size) {
    return size.z > 1.4f * size.x && size.y > 0.9f * size.x && size.y < 1.3f * size.z;
}

std::optional<Craft> cycle_by_name(const ModelGeometry& geometry, const Pieces& pieces, const std::string& path) {
    const auto is_called = [&](Words stems) {
        return mentions(to_utf8(to_path(path).stem()), stems) ||
               std::ranges::any_of(geometry.nodes(), [&](std::uint32_t node) {
                   return mentions(geometry.name(node), stems) && !common(geometry.under(node), pieces).empty();
               });
    };
    if (is_called({"motorcycle", "motorbike", "moped", "scooter"})) {
        return Craft::motorcycle;
    }
    return is_called({"bicycle", "bmx", "mountainbike", "roadbike"}) ? std::optional(Craft::bicycle) : std::nullopt;
}

/// A bicycle's tyres are about 0.1 radii wide and a motorcycle's 0.5. Between the two, an engine fills the frame.
bool looks_pedalled(const ModelGeometry& geometry, const DetectedVehicle& vehicle) {
    const Disc a = moved(vehicle.axles.front()[0], geometry.frame());
    const Disc b = moved(vehicle.axles.back()[0], geometry.frame());
    const float radius = (a.radius + b.radius) / 2;
    const float tire = std::max(a.width, b.width) / radius;
    const Vec3 middle = views[0] * (mix(a.center, b.center, 0.5f) + Vec3{0, 0.5f * radius, 0});
    const DepthMap side(geometry, vehicle.pieces, views[0], grown({middle, middle}, 0.6f * radius));
    const float fill = DepthMap::fill(side.spans());
    return tire < 0.2f || (tire < 0.3f && fill < 0.75f) || (tire < 0.45f && fill < 0.35f);
}

Craft craft_on_wheels(const ModelGeometry& geometry, const DetectedVehicle& vehicle, const std::string& path) {
    switch (std::ranges::count_if(vehicle.axles, is_single)) {
    case 0: return Craft::car;
    case 1: return looks_pedalled(geometry, vehicle) ? Craft::tricycle : Craft::three_wheeler;
    default:
        return cycle_by_name(geometry, vehicle.pieces, path)
            .value_or(looks_pedalled(geometry, vehicle) ? Craft::bicycle : Craft::motorcycle);
    }
}

} // namespace

Result<Craft> classify_craft(const ModelGeometry& geometry, const DetectedVehicle& vehicle, const std::string& path,
                             const Options& options) {
    const Vec3 size = size_of(geometry.bounds(vehicle.pieces));
    if (std::min({size.x, size.y, size.z}) <= 1e-3f * length(size)) {
        return fail(ErrorCode::model, "",
                    "'{}' has nothing like a car or a boat in it: it is flat. Give a model of a whole vehicle", path);
    }
    if (!options.craft && has_car_proportions(size) && looks_like_a_tank(geometry, vehicle, path)) {
        return Craft::tank;
    }
    if (options.craft || !vehicle.axles.empty()) {
        return options.craft ? *options.craft : craft_on_wheels(geometry, vehicle, path);
    }
    if (has_cycle_proportions(size)) {
        const std::optional<Craft> named = cycle_by_name(geometry, vehicle.pieces, path);
        if (named || !moulded_wheels(geometry, vehicle.pieces, Craft::motorcycle).empty()) {
            return named.value_or(Craft::motorcycle);
        }
    }
    if (looks_like_a_boat(geometry, vehicle.pieces, path)) {
        return Craft::boat;
    }
    if (!has_car_proportions(size)) {
        return no_vehicle(path,
                          fmt::format("it has no wheels and no bow, and is {:.3g} long, {:.3g} wide and {:.3g} high",
                                      size.z, size.x, size.y));
    }
    return Craft::car;
}

} // namespace crumple::rig
