#include "models/glass/remains.hpp"

#include "assets/baking.hpp"
#include "assets/normals.hpp"
#include "models/deform/subdivision.hpp"
#include "models/glass/crack_images.hpp"
#include "models/glass/hints.hpp"

namespace crumple::glass {
namespace {

void add_node(Model& model, const PaneShape& pane) {
    model.nodes.push_back({.name = pane.name, .tags{std::string(pane_tag)}});
}

/// To the last node.
void add_mesh(Model& model, Mesh mesh, const Material& material) {
    if (mesh.indices.empty()) {
        return;
    }
    mesh.bounds = assets::bounds_of(mesh.positions);
    mesh.material = static_cast<std::uint32_t>(std::ranges::find(model.materials, material) - model.materials.begin());
    if (mesh.material == model.materials.size()) {
        model.materials.push_back(material);
    }
    model.nodes.back().meshes.push_back(static_cast<std::uint32_t>(model.meshes.size()));
    model.meshes.push_back(std::move(mesh));
}

/// From −1 to 1, in flat facets about `size` across.
float ripple(Vec3 point, float size) {
    const auto wave = [&](Vec3 direction) {
        const float turns = dot(point, direction) / (2 * size);
        return 4 * std::abs(turns - std::round(turns)) - 1;
    };
    return (wave({0.83f, 0.31f, 0.47f}) + wave({-0.37f, 0.71f, 0.29f}) + wave({0.19f, -0.43f, 0.61f})) / 3;
}

/// With only its shape, and coordinates that repeat a texture every `size` metres from the pane's middle.
Mesh mapped(Mesh mesh, const PaneShape& pane, float size) {
    mesh.tangents.clear();
    mesh.colors.clear();
    mesh.uvs.resize(mesh.positions.size());
    std::ranges::transform(mesh.positions, mesh.uvs.begin(), [&](Vec3 point) {
        const Vec3 offset = (point - pane.middle()) / size;
        return Vec2{0.5f + dot(offset, pane.across), 0.5f + dot(offset, pane.up)};
    });
    return mesh;
}

Mesh lifted(Mesh mesh, Vec3 offset) {
    std::ranges::for_each(mesh.positions, [&](Vec3& point) { point += offset; });
    return mesh;
}

/// The triangles that face outwards, or else those of a single sheet that faces inwards.
Mesh face_of(const Mesh& mesh, Vec3 outwards) {
    std::array<Triangles, 2> sides;
    std::array<float, 2> areas{};
    for (std::uint32_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        const Vec3 area = area_of(mesh, triangle);
        if (const float facing = dot(area, outwards); std::abs(facing) > 0.1f * length(area)) {
            sides[facing > 0 ? 0 : 1].push_back(triangle);
            areas[facing > 0 ? 0 : 1] += std::abs(facing);
        }
    }
    return submesh(mesh, sides[areas[0] >= 0.5f * areas[1] ? 0 : 1]);
}

/// The edge of a pane.
class Outline {
public:
    explicit Outline(const Mesh& face) {
        constexpr float shortest = 0.005f; // m
        for (const RimEdge& edge : rim_of(face)) {
            const Vec3 from = face.positions[edge.from];
            const Vec3 along = face.positions[edge.to] - from;
            edges_.push_back({from, along, 1 / std::max(length_squared(along), square(shortest))});
        }
    }

    /// At most `limit`.
    float distance_to(Vec3 point, float limit) const {
        float nearest = square(limit);
        for (const auto& [from, along, per_squared_length] : edges_) {
            const float share = std::clamp(dot(point - from, along) * per_squared_length, 0.0f, 1.0f);
            nearest = std::min(nearest, length_squared(point - from - along * share));
        }
        return std::sqrt(nearest);
    }

private:
    struct Edge {
        Vec3 from, along;
        float per_squared_length;
    };
    std::vector<Edge> edges_;
};

Mesh subdivided(Mesh mesh, float edge) {
    const std::array all{&mesh};
    deform::subdivide(all, edge);
    return mesh;
}

/// A fragment stays where its alpha times the vertices' is over one half.
Material fragments_material(std::string name, Color color) {
    return {.name = std::move(name),
            .base_color = color,
            .metallic = 0,
            .roughness = 0.2f,
            .alpha_mode = AlphaMode::mask,
            .double_sided = true,
            .tinted = false,
            .base_color_texture{fragments_image()}};
}

// Toughened glass bursts into dice, of which the seal below holds on to a ragged fringe. Above it there may be no
// frame.
Mesh fringe_of(const Mesh& face, const PaneShape& pane) {
    constexpr float spacing = 0.04f; // m
    constexpr float dice = 0.009f;   // m
    Mesh fringe{.skinned = face.skinned};
    for (const RimEdge& edge : rim_of(face)) {
        const Vec3 from = face.positions[edge.from];
        const Vec3 to = face.positions[edge.to];
        const Vec3 normal = normalized(area_of(face, edge.triangle));
        const Vec3 inwards = normalized(cross(normal, to - from));
        if (inwards.y < 0.25f && std::abs(normal.y) < 0.9f) {
            continue;
        }
        const auto steps = static_cast<std::uint32_t>(std::min(length(to - from) / spacing, 100.0f)) + 1;
        for (std::uint32_t step = 0; step <= steps; ++step) {
            const Vec3 at = mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
            // Aiming at the middle keeps it within the frame at a corner.
            const Vec3 to_middle = pane.middle() - at;
            const Vec3 way = normalized(to_middle - normal * dot(to_middle, normal), inwards);
            const float clump = std::max(ripple(at, 0.16f) + 0.5f * ripple(at, 0.045f), 0.0f);
            const float depth = (0.016f + 0.3f * square(clump)) / std::max(dot(way, inwards), 0.3f);
            const auto first = static_cast<std::uint32_t>(fringe.positions.size());
            fringe.positions.insert(fringe.positions.end(), {at, at + way * std::min(depth, 0.6f * length(to_middle))});
            fringe.normals.insert(fringe.normals.end(), 2, normal);
            if (step > 0) {
                fringe.indices.insert(fringe.indices.end(),
                                      {first - 2, first, first + 1, first - 2, first + 1, first - 1});
            }
        }
    }
    fringe = mapped(std::move(fringe), pane, dice * fragments_across);
    for (std::size_t vertex = 0; vertex < fringe.positions.size(); ++vertex) {
        fringe.colors.push_back({1, 1, 1, vertex % 2 == 0 ? 0.9f : 0.25f});
    }
    return fringe;
}

void add_burst(Model& model, const PaneShape& pane) {
    const Material crumbs = fragments_material("Burst glass", {0.27f, 0.42f, 0.45f});
    add_mesh(model, fringe_of(face_of(pane.meshes[0], pane.normal), pane), crumbs);
}

// Laminated glass hangs in its frame by its plastic layer.
void add_cracked(Model& model, const PaneShape& pane, std::span<const Material> materials) {
    const Outline outline(face_of(pane.meshes[0], pane.normal));
    const float span = std::max(outline.distance_to(pane.middle(), 1), 0.05f);
    std::vector<Mesh> sagged;
    for (const Mesh& whole : pane.meshes) {
        Mesh& mesh = sagged.emplace_back(subdivided(whole, span / 3));
        for (Vec3& point : mesh.positions) {
            const float freedom = 1 - square(1 - outline.distance_to(point, span) / span);
            point -= pane.normal * (freedom * span * (0.13f + 0.05f * ripple(point, 0.17f)));
        }
        mesh.normals.clear();
        mesh.normals = assets::unit_normals(mesh);
        add_mesh(model, mesh, materials[mesh.material]);
    }
    constexpr float clearance = 0.002f; // m
    const Material cracks{.name = "Cracked glass",
                          .base_color{0.55f, 0.66f, 0.7f},
                          .metallic = 0,
                          .roughness = 0.45f,
                          .alpha_mode = AlphaMode::blend,
                          .double_sided = true,
                          .tinted = false,
                          .base_color_texture{web_image(), Wrap::clamp, Wrap::clamp}};
    add_mesh(model, lifted(mapped(face_of(sagged[0], pane.normal), pane, web_size), pane.normal * clearance), cracks);
}

/// Unlit, a lens has the hue of its light.
Color lens_color(const Material& lamp) {
    const float brightest = std::max({lamp.emissive.x, lamp.emissive.y, lamp.emissive.z});
    const auto [r, g, b, a] = lamp.base_color;
    const Vec3 hue = brightest > 0 ? lamp.emissive / brightest : Vec3{r, g, b};
    const bool is_clear = std::min({hue.x, hue.y, hue.z}) > 0.4f;
    const Vec3 color = is_clear ? Vec3{0.4f, 0.46f, 0.52f} : hue * 0.3f;
    return {color.x, color.y, color.z};
}

// The dark housing takes the lamp's place, since paint may lie just behind it. Shards of the lens stand proud of that,
// and most of them at its edge.
void add_shattered(Model& model, const PaneShape& pane, std::span<const Material> materials) {
    constexpr float shard = 0.035f; // m
    const Material housing{.name = "Lamp housing",
                           .base_color{0.05f, 0.05f, 0.055f},
                           .metallic = 1,
                           .roughness = 0.45f,
                           .double_sided = true,
                           .tinted = false,
                           .base_color_texture{fragments_image()}};
    const auto is_clear = [&](const Mesh& mesh) { return is_see_through(materials[mesh.material]); };
    const bool has_inside = !std::ranges::all_of(pane.meshes, is_clear);
    for (const Mesh& whole : pane.meshes) {
        if (!has_inside || !is_clear(whole)) {
            add_mesh(model, mapped(whole, pane, 0.4f * shard * fragments_across), housing);
        }
        const Outline outline(face_of(whole, pane.normal));
        Mesh lens = mapped(subdivided(whole, 1.2f * shard), pane, shard * fragments_across);
        for (std::size_t vertex = 0; vertex < lens.positions.size(); ++vertex) {
            Vec3& point = lens.positions[vertex];
            const float unevenness = ripple(point, 0.07f);
            const float inside = outline.distance_to(point, shard) / shard;
            lens.colors.push_back({1, 1, 1, std::min(0.7f - 0.17f * inside + 0.45f * unevenness, 1.0f)});
            point += pane.normal * (0.005f + 0.003f * unevenness);
        }
        add_mesh(model, std::move(lens), fragments_material("Broken lens", lens_color(materials[whole.material])));
    }
}

} // namespace

Model intact_model(const Glazing& glazing, std::span<const PaneShape> panes) {
    Model model{.copyright = glazing.source->copyright};
    for (const PaneShape& pane : panes) {
        add_node(model, pane);
        for (const Mesh& mesh : pane.meshes) {
            add_mesh(model, mesh, glazing.source->materials[mesh.material]);
        }
    }
    return model;
}

Model broken_model(const Glazing& glazing, const PaneShape& pane) {
    Model model{.copyright = glazing.source->copyright};
    add_node(model, pane);
    switch (pane.kind) {
    case PaneKind::window: add_burst(model, pane); break;
    case PaneKind::windscreen: add_cracked(model, pane, glazing.source->materials); break;
    case PaneKind::lamp: add_shattered(model, pane, glazing.source->materials); break;
    case PaneKind::none: break;
    }
    return model;
}

Model with_cracks_from(Model broken, const PaneShape& pane, Vec3 origin) {
    const Vec3 offset = (origin - pane.middle()) / web_size;
    for (Mesh& mesh : broken.meshes) {
        if (broken.materials[mesh.material].base_color_texture.image == web_image()) {
            for (Vec2& uv : mesh.uvs) {
                uv = {uv.x - dot(offset, pane.across), uv.y - dot(offset, pane.up)};
            }
        }
    }
    return broken;
}

} // namespace crumple::glass
