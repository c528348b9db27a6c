#include "models/vessel/design.hpp"

#include "core/elementary.hpp"
#include "models/vessel/rules.hpp"

namespace crumple::vessel {
namespace {

float cross_section_of_sphere(float volume) { return pi * math::pow(volume * 3 / (4 * pi), 2.0f / 3); }

std::optional<std::size_t> nearest_foil(const ThrusterDesc& thruster, const std::vector<SurfaceDesc>& foils) {
    const auto distance_to = [&](std::size_t i) { return length(foils[i].at - thruster.at); };
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < foils.size(); ++i) {
        if (foils[i].medium == thruster.medium && (!nearest || distance_to(i) < distance_to(*nearest))) {
            nearest = i;
        }
    }
    return nearest;
}

} // namespace

DesignPtr make_design(Vessel desc, HullPtr hull) {
    for (ThrusterDesc& thruster : desc.thrusters) {
        thruster.axis = normalized(thruster.axis);
    }
    for (SurfaceDesc& foil : desc.surfaces) {
        foil.hinge = normalized(foil.hinge);
        foil.chord = normalized(foil.chord - foil.hinge * dot(foil.chord, foil.hinge));
    }
    for (EnvelopeDesc& envelope : desc.envelopes) {
        envelope.drag_area = envelope.drag_area.value_or(cross_section_of_sphere(envelope.volume));
    }
    const Mat3 spread = with_mass(hull->solid, 1).inertia;
    Design design{.hull = std::move(hull), .gyration{spread.x.x, spread.y.y, spread.z.z}};
    design.dry = {desc.mass, desc.cog, diagonal(desc.inertia.value_or(design.gyration * desc.mass))};
    for (const DoorDesc& door : desc.doors) {
        design.door_ends.emplace_back(*find_part(desc.compartments, door.a, ""),
                                      *find_part(desc.compartments, door.b, ""));
    }
    for (const ThrusterDesc& thruster : desc.thrusters) {
        design.steering.push_back(thruster.steered ? nearest_foil(thruster, desc.surfaces) : std::nullopt);
    }
    design.desc = std::move(desc);
    return std::make_shared<const Design>(std::move(design));
}

} // namespace crumple::vessel
