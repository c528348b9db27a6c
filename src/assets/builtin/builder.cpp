#include "assets/builtin/builder.hpp"

#include "core/elementary.hpp"

#include <map>
#include <set>
#include <tuple>

namespace crumple::assets {
namespace {

/// A position within a smoothing group.
using VertexKey = std::tuple<std::uint32_t, float, float, float>;

VertexKey key_of(Vec3 position, FaceStyle finish) { return {finish.smoothing, position.x, position.y, position.z}; }

/// Subtracting keeps a zero positive, so the two halves meet in the same bits.
Vec3 mirrored(Vec3 point) { return {0.0f - point.x, point.y, point.z}; }

} // namespace

std::vector<SheetEdge> outline_of(std::span<const StyledFace> sheet) {
    std::vector<SheetEdge> edges;
    std::set<std::pair<PointKey, PointKey>> all;
    for (const StyledFace& face : sheet) {
        for (std::size_t i = 0; i < 3; ++i) {
            edges.push_back({face.corners[i], face.corners[(i + 1) % 3]});
            all.emplace(point_key(edges.back().from), point_key(edges.back().to));
        }
    }
    std::erase_if(edges, [&](const SheetEdge& edge) {
        return (edge.from.x == 0 && edge.to.x == 0) || all.contains({point_key(edge.to), point_key(edge.from)});
    });
    return edges;
}

void ModelBuilder::triangle(Vec3 a, Vec3 b, Vec3 c, FaceStyle finish) {
    if (length(cross(b - a, c - a)) > 1e-7f) {
        faces_.push_back({{a, b, c}, finish});
    }
}

void ModelBuilder::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, FaceStyle finish) {
    // The margin stops rounding from choosing between a rectangle's equal diagonals.
    if (length(c - a) <= 1.01f * length(d - b)) {
        triangle(a, b, c, finish);
        triangle(a, c, d, finish);
    } else {
        triangle(a, b, d, finish);
        triangle(b, c, d, finish);
    }
}

void ModelBuilder::strip(std::span<const Vec3> lower, std::span<const Vec3> upper, FaceStyle finish) {
    for (std::size_t i = 0; i + 1 < lower.size(); ++i) {
        quad(lower[i], lower[i + 1], upper[i + 1], upper[i], finish);
    }
}

void ModelBuilder::walls(std::span<const SheetEdge> outline, const std::vector<Layer>& layers, FaceStyle finish) {
    for (std::size_t i = 0; i + 1 < layers.size(); ++i) {
        for (const auto& [from, to] : outline) {
            quad(layers[i](from), layers[i](to), layers[i + 1](to), layers[i + 1](from), finish);
        }
    }
}

void ModelBuilder::lathe(std::span<const Vec2> profile, int segments, const Affine& place, FaceStyle finish) {
    const auto ring = [&](Vec2 point) {
        std::vector<Vec3> points;
        for (int i = 0; i <= segments; ++i) {
            const float angle = 2 * pi * static_cast<float>(i % segments) / static_cast<float>(segments);
            points.push_back(place * Vec3{point.x * math::sin(angle), point.y, point.x * math::cos(angle)});
        }
        return points;
    };
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
        strip(ring(profile[i]), ring(profile[i + 1]), finish);
    }
}

void ModelBuilder::box(const Bounds& bounds, std::uint32_t node, std::uint32_t material) {
    const auto corner = [&](unsigned bits) {
        return Vec3{(bits & 1U) != 0 ? bounds.max.x : bounds.min.x, (bits & 2U) != 0 ? bounds.max.y : bounds.min.y,
                    (bits & 4U) != 0 ? bounds.max.z : bounds.min.z};
    };
    constexpr std::array<std::array<unsigned, 4>, 6> sides{
        {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}}};
    for (const auto& side : sides) {
        quad(corner(side[0]), corner(side[1]), corner(side[2]), corner(side[3]), finish(node, material));
    }
}

void ModelBuilder::rounded_box(const Bounds& bounds, float bevel, FaceStyle finish, float pitch) {
    const Pose place{center(bounds), rotation_about({1, 0, 0}, pitch)};
    const Vec3 core = half_extents(bounds) - splat(bevel);
    // A corner of the flat side that faces `out`.
    const auto corner = [&](Vec3 out, Vec3 towards) { return place * (scaled(core, out + towards) + out * bevel); };
    constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (std::size_t side = 0; side < 6; ++side) {
        const Vec3 out = axes[side % 3] * (side < 3 ? 1.0f : -1.0f);
        const Vec3 u = axes[(side + 1) % 3];
        const Vec3 v = cross(out, u);
        quad(corner(out, -u - v), corner(out, u - v), corner(out, u + v), corner(out, v - u), finish);
        // Each side makes two of the twelve edges, and those across X make the corners.
        const std::size_t first_bevel = faces_.size();
        for (const Vec3 next : {u, -u}) {
            const Vec3 along = cross(out, next);
            quad(corner(out, next - along), corner(next, out - along), corner(next, out + along),
                 corner(out, next + along), finish);
            if (side % 3 == 0) {
                triangle(corner(out, next + along), corner(next, out + along), corner(along, out + next), finish);
                triangle(corner(next, out - along), corner(out, next - along), corner(-along, out + next), finish);
            }
        }
        for (StyledFace& face : std::span(faces_).subspan(first_bevel)) {
            face.weight = 0.1f;
        }
    }
}

void ModelBuilder::pipe(std::initializer_list<Vec3> path, float radius, FaceStyle finish) {
    constexpr int sides = 6;
    const std::span points(path);
    Vec3 across = perpendicular(normalized(points[1] - points[0]));
    std::vector<Vec3> previous;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 along = normalized(normalized(points[std::min(i + 1, points.size() - 1)] - points[i], {}) +
                                      normalized(points[i] - points[std::max<std::size_t>(i, 1) - 1], {}));
        across = normalized(across - along * dot(across, along));
        std::vector<Vec3> ring;
        for (int side = 0; side <= sides; ++side) {
            const float angle = 2 * pi * static_cast<float>(side % sides) / sides;
            ring.push_back(points[i] + rotation_about(along, angle) * across * radius);
        }
        strip(previous, ring, finish);
        previous = std::move(ring);
    }
}

void ModelBuilder::rod(Vec3 from, Vec3 to, float radius, std::uint32_t node, std::uint32_t material) {
    const float height = length(to - from);
    const std::array<Vec2, 4> outline{{{0, 0}, {radius, 0}, {radius, height}, {0, height}}};
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        lathe(std::span(outline).subspan(i, 2), radius < 0.05f ? 8 : 20, frame_along(from, to), finish(node, material));
    }
}

void ModelBuilder::prism(std::initializer_list<Vec2> outline, float x0, float x1, std::uint32_t node,
                         std::uint32_t material) {
    const auto right = [&](Vec2 point) { return Vec3{std::min(x0, x1), point.y, point.x}; };
    const auto left = [&](Vec2 point) { return Vec3{std::max(x0, x1), point.y, point.x}; };
    const FaceStyle ends = finish(node, material);
    const Vec2 first = *outline.begin();
    Vec2 from = *std::rbegin(outline);
    for (const Vec2 to : outline) {
        quad(right(to), right(from), left(from), left(to), finish(node, material));
        triangle(right(first), right(from), right(to), ends);
        triangle(left(first), left(to), left(from), ends);
        from = to;
    }
}

void ModelBuilder::mirror(std::span<const std::uint32_t> twins) {
    for (StyledFace face : std::vector(faces_)) {
        face.corners = {mirrored(face.corners[0]), mirrored(face.corners[2]), mirrored(face.corners[1])};
        face.finish.node = twins[face.finish.node];
        faces_.push_back(face);
    }
}

Model ModelBuilder::build(std::span<const std::string_view> nodes, std::vector<Material> materials) const {
    // Weighting by the corner's angle makes a normal independent of how the quads around it were split.
    std::map<VertexKey, Vec3> normals;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<StyledFace>> by_node_and_material;
    for (const StyledFace& face : faces_) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 next = face.corners[(i + 1) % 3] - face.corners[i];
            const Vec3 previous = face.corners[(i + 2) % 3] - face.corners[i];
            const Vec3 area = cross(next, previous);
            normals[key_of(face.corners[i], face.finish)] +=
                normalized(area) * (face.weight * math::atan2(length(area), dot(next, previous)));
        }
        by_node_and_material[{face.finish.node, face.finish.material}].push_back(face);
    }

    Model model{.materials = std::move(materials)};
    for (const std::string_view name : nodes) {
        model.nodes.push_back({.name = std::string(name)});
    }
    for (const auto& [owner, faces] : by_node_and_material) {
        Mesh mesh{.material = owner.second};
        std::map<VertexKey, std::uint32_t> vertices;
        for (const StyledFace& face : faces) {
            for (const Vec3 corner : face.corners) {
                const VertexKey key = key_of(corner, face.finish);
                const auto [vertex, is_new] = vertices.try_emplace(key, static_cast<std::uint32_t>(vertices.size()));
                if (is_new) {
                    mesh.positions.push_back(corner);
                    mesh.normals.push_back(normalized(normals.at(key)));
                    mesh.bounds = merged(mesh.bounds, corner);
                }
                mesh.indices.push_back(vertex->second);
            }
        }
        model.nodes[owner.first].meshes.push_back(static_cast<std::uint32_t>(model.meshes.size()));
        model.meshes.push_back(std::move(mesh));
    }
    return model;
}

Affine frame_along(Vec3 from, Vec3 to) {
    const Vec3 y = normalized(to - from);
    const Vec3 z = normalized(cross({1, 0, 0}, y), {0, 0, 1});
    return {cross(y, z), y, z, from};
}

Material fixed_material(std::string_view name, Color color, float metallic, float roughness) {
    return {
        .name = std::string(name), .base_color = color, .metallic = metallic, .roughness = roughness, .tinted = false};
}

Material glass_material(std::string_view name) {
    Material glass = fixed_material(name, {0.62f, 0.72f, 0.7f}, 0, 0.03f);
    glass.transmission = 1;
    glass.double_sided = true;
    return glass;
}

Material lamp_material(std::string_view name, Color color, Vec3 glow) {
    Material lamp = fixed_material(name, color, 0, 0.15f);
    lamp.emissive = glow;
    return lamp;
}

} // namespace crumple::assets
