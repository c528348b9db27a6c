#include "soft/car.hpp"

#include "core/elementary.hpp"

#include <cstdlib>

namespace crumple::soft {
namespace {

float knob(const char* name, float usual) { const char* s = std::getenv(name); return s ? static_cast<float>(std::atof(s)) : usual; }

/// A slice across the car, in thirteenths of its length from the nose: one for each cell of the usual grid.
struct Section {
    float from, to;
    float lengthwise, sideways; ///< Strength.
    float density;
    float give; ///< As a share of its length.
};

} // namespace

float car_strength(const Layout& layout, float mass) {
    // Cars are made of the same steel, so their strength goes with their cross-section: with the mass to the 2/3.
    const float force = knob("F", 400e3f) * math::pow(mass / 1719, 2.0f / 3);
    const float mean_section = layout.volume / (layout.grid.box.max.z - layout.grid.box.min.z);
    return force / mean_section;
}

std::vector<StructureZone> car_zones(const Bounds& body) {
const std::array sections{
    Section{0, 1, knob("S0", 0.6f), 0.5f, knob("D0", 0.4f), knob("G", 0.46f)}, // Bumper
    Section{1, 2, knob("S1", 0.8f), 0.5f, knob("D1", 1), 0},           // Front rails
    Section{2, 4, knob("S2", 1.1f), 0.5f, knob("D2", 1.6f), 0},        // Engine
    Section{4, 10, knob("S3", 2.5f), 0.6f, 1, 0},          // Cabin
    Section{10, 12, 0.8f, 0.5f, 0.8f, 0},      // Boot
    Section{12, 13, 0.6f, 0.5f, 0.4f, 0.35f},   // Rear bumper
};
    const Vec3 middle = center(body);
    const Vec3 half = half_extents(body);
    const float unit = 2 * half.z / 13;
    std::vector<StructureZone> zones;
    for (const Section& section : sections) {
        const float span = (section.to - section.from) * unit;
        zones.push_back({{middle.x, middle.y, body.max.z - section.from * unit - span / 2},
                         {half.x, half.y, span / 2},
                         {section.sideways, section.sideways, section.lengthwise},
                         section.density,
                         {0, 0, section.give * span}});
    }
    return zones;
}

} // namespace crumple::soft
