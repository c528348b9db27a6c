#include "models/structure/params.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "models/structure/car.hpp"

namespace crumple::structure {
namespace {

constexpr float min_rate = 600;          // Hz. Contacts need this many, however soft the body.
constexpr float max_default_rate = 8000; // Hz. A small body gets softer rather than costlier.
constexpr float max_rate = 50000;        // Hz
constexpr float never_yields = 1e20f;    // Pa
constexpr float max_yield_speed = 2.2f;  // m/s. What a bumper takes.

/// In one substep, sound crosses this fraction of a cell's longest side. It follows from the stiffness that truss.cpp
/// gives the beams.
constexpr float courant = 0.42f;
/// Young's modulus over the P-wave modulus, at the cells' Poisson's ratio of 0.35.
constexpr float modulus_ratio = 0.623f;

struct Material {
    float sound_speed; ///< m/s, of the body as a whole.
    float damping;
};

Material properties(SoftMaterial material) {
    switch (material) {
    case SoftMaterial::rubber: return {50, 0.7f};
    case SoftMaterial::jelly: return {15, 0.3f};
    default: return {290, 1};
    }
}

/// Hz, for a car with cells this long.
float car_rate(float cell_length) {
    // All that touch take the substeps of the finest, so a short car is softened to keep to a sedan's.
    constexpr float sedan_rate = 2450;
    constexpr float softest = 0.6f;
    const float rate = car_sound_speed / (courant * cell_length);
    return std::clamp(sedan_rate, softest * rate, rate);
}

} // namespace

std::uint32_t StructureParams::substeps(float dt) const {
    // The factor keeps a rounding error from costing an extra substep.
    return static_cast<std::uint32_t>(std::ceil(std::max(rate, min_rate) * dt * 0.9999f));
}

bool StructureParams::yields() const { return strength < never_yields; }

Deformation StructureParams::lattice() const {
    const Grid& grid = layout->grid;
    const float deepest = length(half_extents(grid.box)) / 2;
    return {.yield_speed = yield_speed,
            .max_displacement = deepest,
            .max_step = deepest / 2,
            .resolution = {grid.nodes.begin(), grid.nodes.end()}};
}

Index3 resolution_of(const SoftBody& desc, const Bounds& bounds, bool is_vehicle) {
    if (const auto& nodes = desc.resolution) {
        return {(*nodes)[0], (*nodes)[1], (*nodes)[2]};
    }
    if (is_vehicle) {
        return car_resolution;
    }
    const Vec3 size = bounds.max - bounds.min;
    const float cell = math::pow(size.x * size.y * size.z / 216, 1.0f / 3);
    const auto count = [&](float side) {
        return static_cast<std::uint32_t>(std::clamp(std::round(side / cell), 1.0f, 15.0f)) + 1;
    };
    return {count(size.x), count(size.y), count(size.z)};
}

Result<StructureParamsPtr> make_params(const SoftBody& desc, const LayoutPtr& layout, float mass, bool is_vehicle,
                                       std::span<const Bounds> wheels) {
    const bool is_metal = desc.material == SoftMaterial::sheet_metal;
    const Material material = properties(desc.material);
    const Vec3 cell = layout->grid.cell_size();
    const float stride = courant * std::max({cell.x, cell.y, cell.z});
    const float density = mass / layout->volume;

    StructureParams params{
        .layout = layout,
        .mode = desc.mode.value_or(is_metal ? SoftMode::on_impact : SoftMode::always),
        .rate = desc.stiffness ? std::sqrt(*desc.stiffness / (modulus_ratio * density)) / stride
                               : std::min(is_metal && is_vehicle ? car_rate(cell.z) : material.sound_speed / stride,
                                          max_default_rate),
        .strength = never_yields,
        .damping = desc.damping.value_or(material.damping),
        .hardening = desc.hardening,
        .break_strain = desc.break_strain};
    if (params.rate > max_rate) {
        return fail(ErrorCode::range, "stiffness",
                    "would need {:.0f} substeps a second to stay stable at {} kg, and the limit is {}; it can be at "
                    "most {:.3g} Pa, or more with more mass or a lower resolution",
                    params.rate, mass, max_rate, modulus_ratio * density * square(max_rate * stride));
    }

    // A bar that hits a wall at the speed v feels the pressure ρ c v.
    const float impedance = density * params.rate * stride;
    if (is_metal && is_vehicle) {
        params.strength = car_strength(*layout, desc.mass_factor * mass);
        params.zones = car_zones(*layout, desc.mass_factor * mass, wheels);
        params.cabin = car_cabin(*layout);
    } else if (is_metal) {
        params.strength = impedance * max_yield_speed;
    }
    const float usual_strength = is_metal ? params.strength : impedance * max_yield_speed;
    params.strength = desc.strength.value_or(params.strength);
    if (desc.zones) {
        params.zones = *desc.zones;
        params.cabin.reset();
    }
    params.yield_speed = max_yield_speed * std::min(1.0f, params.strength / usual_strength);
    return std::make_shared<const StructureParams>(std::move(params));
}

} // namespace crumple::structure
