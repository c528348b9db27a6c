#include "assets/baking.hpp"
#include "assets/held_models.hpp"
#include "assets/model_check.hpp"
#include "assets/normals.hpp"
#include "core/error.hpp"
#include "platform/float_mode.hpp"
#include "tools/rig/boat.hpp"
#include "tools/rig/car.hpp"
#include "tools/rig/craft.hpp"
#include "tools/rig/facing.hpp"
#include "tools/rig/frame.hpp"
#include "tools/rig/hull.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/proxies.hpp"
#include "tools/rig/tank.hpp"

#include <fmt/format.h>

namespace crumple::rig {
namespace {

/// Between the wheels, since a mirror on one side alone moves the middle of the box.
float middle_of(const ModelGeometry& geometry, const DetectedVehicle& vehicle) {
    if (vehicle.axles.empty()) {
        return center(geometry.bounds(vehicle.pieces)).x;
    }
    const WheelPair& pair = vehicle.axles.front();
    return (moved(pair[0], geometry.frame()).center.x + moved(pair[1], geometry.frame()).center.x) / 2;
}

Status check_size(Vec3 size, Craft craft, const Options& options) {
    const float longest = craft == Craft::boat ? 500 : 50; // m
    if (size.z < 0.49f || size.z > 1.01f * longest) {
        return fail(ErrorCode::range, options.length ? "--length" : "--scale",
                    "makes it {:.3g} m long, and it has to be from 0.5 to {} m", size.z, longest);
    }
    return {};
}

Options tidied(Options options) {
    for (std::optional<Vec3>* direction : {&options.up, &options.forward}) {
        *direction = *direction ? std::optional(normalized(**direction)) : std::nullopt;
    }
    std::ranges::sort(options.axles, std::greater());
    return options;
}

} // namespace

Result<Rig> rig_model(const Model& model, const std::string& path, const Options& given) {
    const FloatMode mode;
    CRUMPLE_TRY(assets::check_model(model));
    CRUMPLE_TRY(check_options(given));
    const Options options = tidied(given);
    ModelGeometry geometry = geometry_without_proxies(model, options);
    Findings findings;
    CRUMPLE_TRY_ASSIGN(Selection selection, select_vehicle(geometry, path, options, findings));
    const DetectedVehicle& vehicle = selection.vehicle;

    stand_upright(geometry, vehicle, options, findings);
    add_tracks(geometry, selection, findings);
    CRUMPLE_TRY_ASSIGN(const Craft craft, classify_craft(geometry, vehicle, path, options));
    const Basis basis = given_or(options.craft.has_value(), vehicle.axles.empty() ? Basis::guessed : Basis::found);
    findings.insert(findings.begin(), {"Vehicle", basis, fmt::format("a {}", name_of(craft)), "--as"});
    face_forward(geometry, vehicle, craft, options, findings);
    bring_to_size(geometry, vehicle.pieces, craft, options, findings);
    CRUMPLE_TRY(check_size(size_of(geometry.bounds(vehicle.pieces)), craft, options));
    bring_to_origin(geometry, vehicle.pieces, middle_of(geometry, vehicle));

    return craft == Craft::boat ? rig_boat(geometry, vehicle.pieces, path, options, std::move(findings))
                                : rig_car(geometry, selection, craft, path, options, std::move(findings));
}

Result<Rig> rig_meshes(Model model, const Options& options) {
    const FloatMode mode;
    if (model.materials.empty()) {
        model.materials.push_back({.metallic = 0, .roughness = 0.5f});
    }
    if (model.nodes.empty()) {
        for (std::uint32_t i = 0; i < model.meshes.size(); ++i) {
            model.nodes.push_back({.name = fmt::format("Mesh{}", i), .meshes{i}});
        }
    }
    CRUMPLE_TRY(assets::check_model(model));
    for (Mesh& mesh : model.meshes) {
        mesh.normals = assets::unit_normals(mesh);
        mesh.bounds = assets::bounds_of(mesh.positions);
    }
    const std::string name = assets::held_name(model);
    const assets::ModelPtr held = assets::hold_model(name, std::move(model));
    CRUMPLE_TRY_ASSIGN(Rig rig, rig_model(*held, name, options));
    rig.vehicle.source = held;
    return rig;
}

Status collide_as(Assembly& vehicle, std::span<const ConvexShape> pieces) {
    const Floor floor = vehicle.body.vessel ? Floor{vehicle.bounds.min.y} : safe_floor(vehicle);
    CompoundShape compound;
    for (const ConvexShape& piece : pieces) {
        CRUMPLE_TRY_ASSIGN(compound.children.emplace_back().shape, hull_above(piece.points, floor));
    }
    if (vehicle.body.vessel) {
        vehicle.body.body = Body{.shape = compound};
    } else {
        vehicle.body.vehicle->overrides->chassis_shape = compound;
    }
    return {};
}

} // namespace crumple::rig
