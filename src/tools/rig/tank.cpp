#include "tools/rig/tank.hpp"

#include "core/error.hpp"
#include "core/words.hpp"
#include "io/path_text.hpp"
#include "models/vehicle/axle.hpp"
#include "tools/rig/hull.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/renderers.hpp"

#include <fmt/format.h>

namespace crumple::rig {
namespace {

// Of the preset, in m.
constexpr float preset_width = 2.65f, preset_length = 4.8f, preset_ground = -1.1f, preset_clearance = 0.43f;

/// The distance between the middles of two tracks: broad strips that lie flat on the ground for much of the length,
/// with nothing as low between them. Wheels touch it only here and there, and sills are narrow.
std::optional<float> gauge_of_tracks(const ModelGeometry& geometry, const Pieces& body) {
    constexpr int side = DepthMap::side;
    const DepthMap plan(geometry, body);
    const float width = size_of(plan.box()).x;
    const auto longest_below = [&](int column, float height) {
        int longest = 0;
        for (int row = 0, run = 0; row < side; ++row) {
            run = plan.row(row)[column].low < plan.box().min.y + height * width ? run + 1 : 0;
            longest = std::max(longest, run);
        }
        return longest;
    };
    int strips = 0;
    int gauges = 0; // in columns
    for (int column = 0; column < side / 2; ++column) {
        const int mirrored = side - 1 - column;
        if (column >= side * 3 / 8 && longest_below(column, 0.06f) > 0) {
            return {};
        }
        if (std::min(longest_below(column, 0.02f), longest_below(mirrored, 0.02f)) >= side * 3 / 8) {
            ++strips;
            gauges += mirrored - column;
        }
    }
    return strips >= 3 ? std::optional(width * static_cast<float>(gauges) / static_cast<float>(side * strips))
                       : std::nullopt;
}

/// Its springs keep their lengths, so it rests as the preset does at any mass.
VehicleDesc stretched_tank(const Bounds& gear, float ground, std::optional<float> gauge) {
    const VehicleDesc preset = vehicle_preset(VehiclePreset::tank);
    const float scale = size_of(gear).x / preset_width;
    const float stretch = size_of(gear).z / preset_length;
    const float middle = (preset.axles.front().position + preset.axles.back().position) / 2;
    const auto placed = [&](Vec3 point) {
        return Vec3{0, ground + scale * (point.y - preset_ground), center(gear).z + stretch * (point.z - middle)};
    };
    VehicleDesc desc = preset;
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        AxleDesc& axle = desc.axles[i];
        const Vec3 hub = vehicle::hub_at_rest(preset, i);
        axle.position = placed(hub).z;
        axle.height += placed(hub).y - hub.y;
        axle.track = gauge.value_or(scale * axle.track);
    }
    desc.center_of_mass = placed(*preset.center_of_mass);
    desc.com_drop = -desc.center_of_mass->y;
    desc.chassis_half_extents = scaled(preset.chassis_half_extents, {scale, scale, stretch});
    desc.inertia.reset();
    desc.extra_colliders.clear();
    // Larger wheels need more torque for the same force, and longer tracks more force to turn.
    for (float* value : {&desc.wheel_radius, &desc.wheel_width, &desc.gearbox.final_drive, &desc.brake_torque,
                         &desc.handbrake_torque, &desc.tracks->turn_speed}) {
        *value *= scale;
    }
    desc.wheel_inertia *= square(scale);
    desc.tracks->steer_torque *= scale * stretch * preset.axles[0].track / desc.axles[0].track;
    scale_forces(desc, std::round(preset.mass * square(scale) * stretch / 10) * 10 / preset.mass);
    return desc;
}

} // namespace

void add_tracks(const ModelGeometry& geometry, Selection& selection, Findings& findings) {
    constexpr std::size_t fewest_axles = 4;
    Pieces& pieces = selection.vehicle.pieces;
    if (selection.vehicle.axles.size() < fewest_axles) {
        return;
    }
    const Bounds box = geometry.bounds(pieces);
    const Bounds near = grown(box, 0.1f * size_of(box).x);
    const Pieces under =
        geometry.where(selection.beside, [&](const Piece& piece) { return contains(near, piece.bounds); });
    if (gauge_of_tracks(geometry, joined(pieces, under))) {
        pieces = joined(pieces, under);
        selection.beside = without(selection.beside, under);
        std::erase_if(findings,
                      [&](const Finding& each) { return each.topic == "Apart from" && pieces == geometry.all(); });
    }
}

bool looks_like_a_tank(const ModelGeometry& geometry, const DetectedVehicle& vehicle, const std::string& path) {
    const std::string name = to_utf8(to_path(path).stem());
    return (vehicle.axles.empty() && has_word(name, {"tank", "panzer", "tracked"}) &&
            !mentions(name, {"truck", "lorry", "trailer"})) ||
           gauge_of_tracks(geometry, vehicle.pieces);
}

Bounds running_gear(const ModelGeometry& geometry, const Pieces& body) {
    const Bounds box = geometry.bounds(body);
    const DepthMap plan(geometry, body);
    const float cell = size_of(box).z / DepthMap::side;
    Bounds gear;
    for (int row = 0; row < DepthMap::side; ++row) {
        const float z = box.min.z + cell * static_cast<float>(row);
        if (plan.across(row).low < box.min.y + 0.3f * size_of(box).x) {
            gear = merged(gear, Bounds{{box.min.x, box.min.y, z}, {box.max.x, box.max.y, z + cell}});
        }
    }
    return is_empty(gear) ? box : gear;
}

Result<Rig> rig_tank(const ModelGeometry& geometry, const Pieces& body, const std::string& path, const Options& options,
                     Findings findings) {
    const Bounds gear = running_gear(geometry, body);
    const std::optional<float> gauge = gauge_of_tracks(geometry, body);
    const float clearance = options.clearance.value_or(gauge ? 0 : preset_clearance * size_of(gear).x / preset_width);
    const GroupRenderers visuals = make_renderers(geometry, path, std::array{PieceGroup{"Body", body}});
    Rig rig{{.bounds = geometry.bounds(body), .ground = gear.min.y - clearance, .split = visuals.split},
            {},
            geometry.triangles(body),
            Craft::tank};
    Assembly& tank = rig.vehicle;
    tank.body = {.mesh_renderer = visuals.renderers[0],
                 .vehicle =
                     Vehicle{.preset = VehiclePreset::tank,
                             .overrides = stretched_tank(gear, tank.ground, options.track ? options.track : gauge)},
                 .damage = VehicleDamage{},
                 .deformable_mesh = DeformableMesh{}};
    VehicleDesc& desc = *tank.body.vehicle->overrides;
    if (gauge) {
        tank.body.vehicle->visual = VehicleVisual::none; // The model's tracks are drawn in place of built-in ones.
    }
    scale_forces(desc, options.mass.value_or(desc.mass) / desc.mass);
    desc.center_of_mass = options.center_of_mass.value_or(*desc.center_of_mass);
    desc.inertia = options.inertia;
    findings.push_back({"Tracks", given_or(options.track || options.clearance, gauge ? Basis::found : Basis::guessed),
                        fmt::format("{}, {:.2f} m apart", gauge ? "its own" : "built-in ones", desc.axles[0].track),
                        "--track --clearance"});
    CRUMPLE_TRY_ASSIGN(desc.chassis_shape, fit_collider(rig, options, findings));
    findings.push_back(
        {"Mass", given_or(options.mass.has_value(), Basis::guessed), fmt::format("{:.0f} kg", desc.mass), "--mass"});
    tank.body.soft_body = structure_for(tank);
    rig.findings = std::move(findings);
    return rig;
}

} // namespace crumple::rig
