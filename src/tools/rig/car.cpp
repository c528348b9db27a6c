#include "tools/rig/car.hpp"

#include "core/error.hpp"
#include "tools/rig/base_vehicle.hpp"
#include "tools/rig/chassis.hpp"
#include "tools/rig/cutting/cutting.hpp"
#include "tools/rig/fastenings.hpp"
#include "tools/rig/hull.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/parts.hpp"
#include "tools/rig/renderers.hpp"
#include "tools/rig/tank.hpp"

#include <fmt/ranges.h>

namespace crumple::rig {
namespace {

/// The same picture, for an entity that is at `pose` in the renderer's frame and is `scale` times as large.
MeshRenderer seen_from(MeshRenderer renderer, const Pose& pose, float scale = 1) {
    const Transform3D& own = renderer.placement;
    const Pose place = inverse(pose) * Pose{own.position, own.rotation};
    renderer.placement = {place.position * scale, place.rotation, own.scale * scale};
    return renderer;
}

/// Straightens a wheel, and turns its face to one side: 1 for the left.
MeshRenderer on_hub(const MeshRenderer& renderer, const Disc& disc, float radius, float side) {
    const Vec3 axle = disc.axis * side;
    const Vec3 forward = normalized(cross(axle, {0, 1, 0}), {0, 0, 1});
    const Quat straighten = upright_rotation(cross(forward, axle), forward);
    const float scale = radius / disc.radius;
    return seen_from(renderer, {disc.center, inverse(straighten)}, std::abs(scale - 1) < 0.005f ? 1 : scale);
}

/// The body, then the looks of the wheels that are not files, then the panels.
std::vector<PieceGroup> groups_of(const Wheels& wheels, std::span<const Panel> panels) {
    std::vector<PieceGroup> groups{{"Body", wheels.body}};
    for (std::size_t i = 0; i < wheels.looks.size() && wheels.looks[i].file.empty(); ++i) {
        groups.push_back({"Wheel" + wheels.looks[i].place, wheels.looks[i].pieces});
    }
    for (const Panel& panel : panels) {
        groups.push_back({panel.name, panel.pieces});
        groups[0].pieces = without(groups[0].pieces, panel.pieces);
    }
    return groups;
}

std::vector<MeshRenderer> set_wheel_visuals(const Wheels& wheels, std::span<const MeshRenderer> renderers) {
    std::vector<MeshRenderer> dressed;
    for (const Axle& axle : wheels.axles) {
        for (std::size_t side = 0; side < axle.wheels() && !wheels.looks.empty(); ++side) {
            const WheelVisual& look = wheels.looks[axle.looks[side]];
            const MeshRenderer renderer = look.file.empty() ? renderers[axle.looks[side]] : look.renderer;
            dressed.push_back(on_hub(renderer, look.disc, axle.radius, side == 0 ? 1 : -1));
        }
    }
    return dressed;
}

/// The first `own` are the model's nodes.
void report_parts(std::span<const Panel> panels, std::size_t own, const Options& options, Findings& findings) {
    const auto listed = [](std::span<const Panel> some) {
        std::vector<std::string_view> names(some.size());
        std::ranges::transform(some, names.begin(), &Panel::name);
        return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
    };
    findings.push_back(
        {"Parts", given_or(options.parts.has_value(), Basis::found), listed(panels.first(own)), "--parts"});
    if (panels.size() > own || options.cut) {
        findings.push_back(
            {"Cut out", given_or(options.cut.has_value(), Basis::guessed), listed(panels.subspan(own)), "--cut"});
    }
}

Status check_flags(Craft craft, const std::string& path, const Options& options) {
    const int wheels = wheel_count(craft);
    const bool is_tank = craft == Craft::tank;
    const auto misplaced = std::to_array<std::pair<bool, std::string_view>>(
        {{wheels == 2 && options.track, "--track"},
         {(wheels == 2 || is_tank) && options.suspension, "--suspension"},
         {(wheels == 2 || is_tank) && options.dual, "--dual"},
         {(wheels == 2 || is_tank || is_pedalled(craft)) && options.preset, "--preset"},
         {is_tank && options.drive, "--drive"},
         {is_tank && options.wheels, "--wheels"},
         {is_tank && !options.wheel_model.empty(), "--wheel-model"},
         {is_tank && !options.axles.empty(), "--axles"},
         {is_tank && options.wheel_radius, "--wheel-radius"},
         {is_tank && options.ride_frequency, "--ride-frequency"}});
    if (options.draft || !options.hull.empty()) {
        return fail(ErrorCode::range, options.draft ? "--draft" : "--hull",
                    "is for a boat, and '{}' is taken for a {}; add --as boat, or leave it out", path, name_of(craft));
    }
    for (const auto& [is_given, flag] : misplaced) {
        if (is_given) {
            return fail(ErrorCode::range, flag,
                        "is for a car, and '{}' is taken for a {}; add --as car, or leave it out", path,
                        name_of(craft));
        }
    }
    if (wheels < 4 && options.axles.size() > 2) {
        return fail(ErrorCode::range, "--axles", "has {} places, and a {} has 2 axles", options.axles.size(),
                    name_of(craft));
    }
    return {};
}

} // namespace

Result<Rig> rig_car(ModelGeometry& geometry, const Selection& selection, Craft craft, const std::string& path,
                    const Options& options, Findings findings) {
    CRUMPLE_TRY(check_flags(craft, path, options));
    if (craft == Craft::tank) {
        return rig_tank(geometry, selection.vehicle.pieces, path, options, std::move(findings));
    }
    CRUMPLE_TRY_ASSIGN(const Wheels wheels, fit_wheels(geometry, selection, craft, path, options, findings));
    CRUMPLE_TRY_ASSIGN(std::vector<Panel> panels, find_panels(geometry, wheels.body, options));

    // The hull takes in the panels too, so that a dent starts at the skin whichever of them is hit.
    Pieces bodywork = wheels.body;
    for (const Panel& panel : panels) {
        bodywork = panel.kind == PartKind::mirror ? without(bodywork, panel.pieces) : bodywork;
    }
    if (bodywork.empty()) {
        return fail(ErrorCode::range, "--parts", "leaves nothing of the body");
    }
    const std::vector<PieceGroup> groups = groups_of(wheels, panels);
    const std::size_t own_panels = panels.size();
    const bool cuts = craft == Craft::car && options.cut.value_or(!options.parts);
    const std::optional<GroupRenderers> cut =
        cuts ? cut_panels(geometry, groups, bodywork, wheels, panels) : std::nullopt;
    const GroupRenderers visuals = cut ? *cut : make_renderers(geometry, path, groups);

    Rig rig{{.bounds = geometry.bounds(bodywork), .ground = wheels.ground, .split = visuals.split},
            {},
            geometry.triangles(bodywork),
            craft};
    Assembly& car = rig.vehicle;
    const std::span renderers(visuals.renderers);
    car.body = {.mesh_renderer = renderers[0],
                .vehicle = base_vehicle(craft, guess_mass(craft, car.bounds, wheels.axles, car.ground), options),
                .damage = VehicleDamage{},
                .deformable_mesh = DeformableMesh{}};
    car.body.vehicle->wheel_meshes = set_wheel_visuals(wheels, renderers.subspan(1));
    for (const Panel& panel : panels) {
        const Vec3 middle = center(panel.bounds);
        CRUMPLE_TRY_ASSIGN(const DetachablePart part,
                           fasten(panel.kind, panel.points, car.body.vehicle->overrides->mass, safe_floor(car).height));
        const MeshRenderer& picture = renderers.last(panels.size())[car.parts.size()];
        car.parts.push_back({panel.name,
                             {.transform = Transform3D{middle},
                              .mesh_renderer = seen_from(picture, {middle}),
                              .deformable_mesh = DeformableMesh{},
                              .part = part}});
    }
    report_parts(panels, own_panels, options, findings);
    CRUMPLE_TRY_ASSIGN(const Shape collider, fit_collider(rig, options, findings));
    CRUMPLE_TRY_ASSIGN(car, fit_chassis(car, craft, wheels.axles, options, findings));
    car.body.vehicle->overrides->chassis_shape = collider;
    car.body.soft_body = structure_for(car);
    rig.findings = std::move(findings);
    return rig;
}

} // namespace crumple::rig
