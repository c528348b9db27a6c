#include "tools/rig/cutting/coachwork.hpp"

#include "assets/baking.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/words.hpp"

#include <map>

namespace crumple::rig {
namespace {

bool names_a_pane(std::string_view name) {
    return mentions(name, {"glass", "window", "windscreen", "windshield", "lamp", "headlight", "taillight",
                           "brakelight", "lights", "signal", "indicator"}) &&
           !mentions(name, {"gasket", "frame", "panel", "trim"});
}

/// For each mesh.
std::vector<bool> find_panes(const Model& model) {
    std::vector<bool> panes(model.meshes.size());
    for (const Node& node : model.nodes) {
        for (const std::uint32_t mesh : node.meshes) {
            const Material& material = model.materials[model.meshes[mesh].material];
            const bool is_clear =
                material.transmission > 0 || (material.alpha_mode == AlphaMode::blend && material.base_color.a < 0.95f);
            panes[mesh] = is_clear || names_a_pane(material.name) || names_a_pane(node.name);
        }
    }
    return panes;
}

// The panes of a piece that also has metal are told apart by their material and their corner of the car.
std::vector<Shell> find_shells(SplitModel& model, Vec3 middle, float size) {
    const std::vector<bool> panes = find_panes(model.source());
    std::vector<bool> has_metal;
    for (const Facet& facet : model.facets()) {
        has_metal.resize(std::max<std::size_t>(has_metal.size(), facet.piece + 1));
        has_metal[facet.piece] = has_metal[facet.piece] || !panes[facet.mesh];
    }
    std::vector<Shell> shells;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
    for (Facet& facet : model.facets()) {
        const Bounds box = assets::bounds_of(model.corners(facet));
        const std::uint32_t corner = (center(box).x > middle.x ? 1U : 0U) + (center(box).z > middle.z ? 2U : 0U);
        const std::uint32_t pane = panes[facet.mesh] && has_metal[facet.piece] ? 1 + 4 * facet.mesh + corner : 0;
        const auto [number, is_new] =
            numbers.try_emplace({facet.piece, pane}, static_cast<std::uint32_t>(shells.size()));
        if (is_new) {
            shells.push_back({.is_pane = panes[facet.mesh], .group = facet.group});
        }
        facet.piece = number->second;
        shells[facet.piece].bounds = merged(shells[facet.piece].bounds, box);
    }
    for (Shell& shell : shells) {
        shell.is_fitting = length(size_of(shell.bounds)) < 0.45f * size;
    }
    return shells;
}

} // namespace

std::optional<Coachwork> Coachwork::of(const ModelGeometry& geometry, const Pieces& pieces, const Wheels& wheels,
                                       SplitModel& model) {
    constexpr float sedan_length = 4.4f; // m
    MeshShape mesh = geometry.triangles(pieces);
    mesh.double_sided = true;
    const auto surface = collision::make_mesh(mesh);
    if (!surface) {
        return {};
    }
    Coachwork body;
    body.surface_ = *surface;
    body.bounds = geometry.bounds(pieces);
    body.size = std::min(size_of(body.bounds).z / sedan_length, 1.25f);
    body.ground = wheels.ground;
    body.axles = wheels.axles;
    body.shells = find_shells(model, center(body.bounds), body.size);
    const Vec3 middle{0, mix(body.bounds.min.y, body.bounds.max.y, 0.3f),
                      (wheels.axles.front().position + wheels.axles.back().position) / 2};
    body.half_width = std::max(body.outermost(middle, {1, 0, 0}).value_or(Vec3{}).x, 0.8f * body.bounds.max.x);
    body.has_floor_ = body.distance(middle, {0, -1, 0}).has_value();
    return body;
}

std::optional<float> Coachwork::distance(Vec3 from, Vec3 direction) const {
    const auto hit = surface_->cast_ray({from, direction, 3 * length(size_of(bounds))});
    return hit ? std::optional(hit->distance) : std::nullopt;
}

std::optional<Vec3> Coachwork::outermost(Vec3 point, Vec3 outwards) const {
    const Vec3 outside = point + outwards * length(size_of(bounds));
    const std::optional<float> far = distance(outside, -outwards);
    return far ? std::optional(outside - outwards * *far) : std::nullopt;
}

bool Coachwork::encloses(Vec3 point, float clearance) const {
    for (const Axle& axle : axles) {
        const float from_hub = length({0, point.y - ground - axle.radius, point.z - axle.position});
        if (from_hub < axle.radius + clearance && std::abs(point.x) > (axle.track - axle.width) / 2 - clearance) {
            return false;
        }
    }
    const float unfloored = has_floor_ ? -1 : point.y - bounds.min.y;
    return distance(point, {0, -1, 0}).value_or(unfloored) >= clearance &&
           std::ranges::all_of(std::array<Vec3, 5>{{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}},
                               [&](Vec3 way) { return distance(point, way).value_or(-1) >= clearance; });
}

Vec3 Coachwork::inwards(Vec3 point) const {
    const float reach = std::max(half_extents(bounds).z - half_width, 0.0f);
    const Vec3 spine{0, mix(bounds.min.y, bounds.max.y, 0.25f),
                     std::clamp(point.z, center(bounds).z - reach, center(bounds).z + reach)};
    // Near a wide section's top the way in is down, not across.
    return normalized(scaled(spine - point, {0.6f, 1, 1}));
}

} // namespace crumple::rig
