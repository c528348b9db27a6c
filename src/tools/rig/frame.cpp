#include "tools/rig/frame.hpp"

#include "tools/rig/measures.hpp"

#include <fmt/format.h>

namespace crumple::rig {
namespace {

/// The horizontal principal axis. A driver or an exhaust on one side skews it by some degrees.
Vec3 lengthwise(const SurfaceMoments& spread, Vec3 up) {
    const Mat3 flatten = diagonal(splat(1)) + Mat3{up * up.x, up * up.y, up * up.z} * -1;
    return snapped(principal_axes(flatten * spread.positions * flatten).axes[2], radians(5));
}

/// A vehicle is alike on its left and its right, unlike above and below, and does not stand on its nose. glTF has +Y
/// up, so another axis has to fit clearly better.
Vec3 guess_up(const ModelGeometry& geometry, const Pieces& body, const SurfaceMoments& spread, const Options& options) {
    Vec3 best{0, 1, 0};
    float min_misfit = 1e9f;
    for (const auto& [up, rarity] : {std::pair{Vec3{0, 1, 0}, 0.0f}, {{0, 0, 1}, 0.02f}, {{1, 0, 0}, 0.04f}}) {
        if (options.forward && std::abs(dot(*options.forward, up)) > 0.7f) {
            continue;
        }
        const Mat3 turn = to_matrix(upright_rotation(up, options.forward.value_or(lengthwise(spread, up))));
        const DepthMap side(geometry, body, views[0] * turn);
        const Vec3 size = size_of(side.box());
        // A mast is tall too, but leaves most of the box empty.
        const bool is_on_end = size.x > 1.5f * size.z && DepthMap::fill(side.spans()) > 0.55f;
        const bool has_no_top = rarity > 0 && DepthMap(geometry, body, turn).asymmetry() < 0.01f;
        const float misfit = rarity + side.asymmetry() + (is_on_end ? 0.2f : 0) + (has_no_top ? 1.0f : 0);
        if (misfit < min_misfit) {
            min_misfit = misfit;
            best = up;
        }
    }
    return best;
}

bool is_between(float value, float least, float most) { return value >= least && value <= most; }

/// Length alone cannot tell a car in inches from a small one in centimetres, but road vehicles differ little in width.
/// Metres get the benefit of the doubt.
bool is_usual_size(Vec3 real, Craft craft, bool is_metres) {
    switch (craft) {
    case Craft::boat: return is_between(real.z, 2.5f, is_metres ? 350 : 30);
    case Craft::motorcycle: return is_between(real.z, 1.5f, 3.2f);
    case Craft::bicycle:
    case Craft::tricycle: return is_between(real.z, 1.2f, 2.8f);
    case Craft::three_wheeler: return is_between(real.x, 0.7f, 2.3f) && is_between(real.z, 1.9f, 4.7f);
    case Craft::tank: return is_between(real.x, 1.3f, 4.5f) && is_between(real.z, 2, 12);
    case Craft::car: break;
    }
    return is_metres ? is_between(real.x, 1, 3.5f) && is_between(real.z, 2, 25)
                     : is_between(real.x, 1.3f, 3.2f) && is_between(real.z, 2.4f, 20);
}

const Unit* guess_unit(Vec3 size, Craft craft) {
    for (const Unit& unit : units) {
        if (is_usual_size(size * unit.metres, craft, unit.metres == 1)) {
            return &unit;
        }
    }
    return nullptr;
}

/// For a toy, or a model in no unit. A stubby car is kept within a lane, and a long one is a bus.
float usual_scale(Vec3 size, Craft craft) {
    switch (craft) {
    case Craft::boat: return (size.z > 5 * size.x ? 30.0f : 6.0f) / size.z;
    case Craft::motorcycle: return 2.1f / size.z;
    case Craft::bicycle:
    case Craft::tricycle: return 1.75f / size.z;
    case Craft::three_wheeler: return std::min(3 / size.z, 2 / size.x);
    case Craft::tank: return 3 / size.x;
    case Craft::car: break;
    }
    const float min_width = mix(1.8f, 2.5f, std::clamp((size.z / size.x - 2.6f) / 0.6f, 0.0f, 1.0f));
    return std::clamp(4.4f / size.z, min_width / size.x, 2.6f / size.x);
}

} // namespace

std::string direction_in_file(const ModelGeometry& geometry, Vec3 direction) {
    const Vec3 own = snapped(inverse(geometry.frame().rotation) * direction, 1e-3f);
    for (const auto& [value, axis] : {std::pair{own.x, 'x'}, {own.y, 'y'}, {own.z, 'z'}}) {
        if (std::abs(value) == 1) {
            return {value > 0 ? '+' : '-', axis};
        }
    }
    return fmt::format("{:.3f},{:.3f},{:.3f}", own.x, own.y, own.z);
}

void stand_upright(ModelGeometry& geometry, const DetectedVehicle& vehicle, const Options& options,
                   Findings& findings) {
    Vec3 up = vehicle.up;
    Vec3 along = vehicle.lengthwise;
    const bool has_wheels = !vehicle.axles.empty();
    if (!has_wheels) {
        const SurfaceMoments spread = surface_moments(geometry, vehicle.pieces);
        up = options.up ? *options.up : guess_up(geometry, vehicle.pieces, spread, options);
        along = options.forward.value_or(lengthwise(spread, up));
    }
    // To begin with it faces as glTF asks, or else along +X, or along the -Y of programs that have Z up.
    const Vec3 usual = options.forward.value_or(Vec3{0.1f, -0.01f, 1});
    geometry.move({{}, upright_rotation(up, dot(along, usual) < 0 ? -along : along)});
    findings.push_back({"Up", given_or(options.up.has_value(), has_wheels ? Basis::found : Basis::guessed),
                        direction_in_file(geometry, {0, 1, 0}), "--up"});
}

void bring_to_size(ModelGeometry& geometry, const Pieces& vehicle, Craft craft, const Options& options,
                   Findings& findings) {
    const Vec3 size = size_of(geometry.bounds(vehicle));
    const bool is_given = options.scale || options.length;
    const Unit* const unit = is_given ? nullptr : guess_unit(size, craft);
    float scale = unit != nullptr ? unit->metres : usual_scale(size, craft);
    scale = options.length ? *options.length / size.z : options.scale.value_or(scale);
    geometry.move({}, scale);
    const Vec3 real = size * scale;
    findings.push_back({"Size", given_or(is_given, Basis::guessed),
                        fmt::format("{:.2f} m long, {:.2f} m wide, {:.2f} m high; {}", real.z, real.x, real.y,
                                    unit != nullptr ? fmt::format("modelled in {}", unit->name)
                                                    : fmt::format("scaled by {:.4g}", scale)),
                        "--scale --length"});
}

void bring_to_origin(ModelGeometry& geometry, const Pieces& vehicle, float middle) {
    const Bounds box = geometry.bounds(vehicle);
    if (distance(box, {}) > half_extents(box).y || std::abs(middle) > 0.005f) {
        geometry.move({-Vec3{middle, box.min.y, center(box).z}});
    }
}

} // namespace crumple::rig
