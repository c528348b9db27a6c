#include "models/glass/glazing.hpp"

#include "assets/baking.hpp"
#include "models/glass/hints.hpp"

#include <map>
#include <utility>

namespace crumple::glass {
namespace {

/// The cosine of 35°. Glass that turns more sharply than this is two panes.
constexpr float glass_flatness = 0.82f;
constexpr float smallest_window = 0.01f; // m²

/// Triangles that belong to one pane.
struct Cluster {
    Hint hint;
    std::vector<Faces> faces;
    Bounds bounds;
    float area = 0;
    Vec3 normal;

    void absorb(const Cluster& other) {
        for (const Faces& added : other.faces) {
            const auto same = std::ranges::find_if(
                faces, [&](const Faces& own) { return own.node == added.node && own.slot == added.slot; });
            Triangles& own =
                (same != faces.end() ? *same : faces.emplace_back(Faces{added.node, added.slot})).triangles;
            own.insert(own.end(), added.triangles.begin(), added.triangles.end());
        }
        bounds = merged(bounds, other.bounds);
        normal = normalized(normal * area + other.normal * other.area, normal);
        area += other.area;
    }
};

class PaneFinder {
public:
    PaneFinder(Model baked, const GlazedBody& body) : model_(std::move(baked)), body_(body) {}

    void add(std::uint32_t node, std::uint32_t slot, Hint hint) {
        const Mesh& mesh = mesh_of({node, slot});
        for (Triangles& island : islands_of(mesh, hint.kind == PaneKind::lamp ? 0 : glass_flatness)) {
            const Cluster whole = cluster_of({node, slot, std::move(island)}, hint);
            for (Cluster& each : hint.kind == PaneKind::lamp ? sides_of(whole) : std::vector{whole}) {
                pieces_.push_back(std::move(each));
            }
        }
    }

    std::vector<PaneShape> panes() && {
        std::ranges::stable_sort(pieces_, std::greater(), &Cluster::area);
        // A lamp is named after its light, and not its lens.
        std::ranges::stable_sort(pieces_, {}, [](const Cluster& piece) { return piece.hint.kind != PaneKind::lamp; });
        for (Cluster& piece : pieces_) {
            piece.hint.kind = kind_by_place(piece);
            piece.hint.kind == PaneKind::lamp ? add_to_lamps(piece) : add_to_glass(piece);
        }
        std::vector<PaneShape> found;
        for (const Cluster& glass : glass_) {
            found.push_back(shape_of(glass));
        }
        for (const auto& [corner, lamp] : lamps_) {
            found.push_back(shape_of(lamp));
        }
        std::ranges::stable_sort(found, std::greater(), [](const PaneShape& pane) { return center(pane.bounds).z; });
        return found;
    }

private:
    /// A lamp can be in the middle, at either side or at either end.
    static constexpr std::size_t max_lamps = 9;

    const Mesh& mesh_of(const Faces& faces) const { return model_.meshes[model_.nodes[faces.node].meshes[faces.slot]]; }

    /// From −1 to 1 across the body's box.
    Vec3 place_of(Vec3 point) const {
        const Vec3 half = max(half_extents(body_.box), splat(1e-3f));
        return scaled(point - center(body_.box), {1 / half.x, 1 / half.y, 1 / half.z});
    }

    // A pane may be one sheet that faces either way, or two that face apart.
    Cluster cluster_of(Faces faces, Hint hint) const {
        Cluster cluster{hint};
        const Mesh& mesh = mesh_of(faces);
        Vec3 sum;
        for (const std::uint32_t triangle : faces.triangles) {
            const Vec3 area = area_of(mesh, triangle);
            sum += dot(sum, area) < 0 ? -area : area;
            cluster.area += length(area);
            cluster.bounds = merged(cluster.bounds, assets::bounds_of(corners_of(mesh, triangle)));
        }
        cluster.normal = normalized(dot(sum, center(cluster.bounds) - center(body_.box)) < 0 ? -sum : sum);
        cluster.faces.push_back(std::move(faces));
        return cluster;
    }

    /// A bar of light across the body is a lamp at each side, if its triangles are short enough to part them.
    std::vector<Cluster> sides_of(const Cluster& lamp) const {
        if (place_of(lamp.bounds.min).x > -0.5f || place_of(lamp.bounds.max).x < 0.5f) {
            return {lamp};
        }
        const Faces& all = lamp.faces[0];
        std::array<Faces, 2> sides{Faces{all.node, all.slot}, Faces{all.node, all.slot}};
        for (const std::uint32_t triangle : all.triangles) {
            const Bounds box = assets::bounds_of(corners_of(mesh_of(all), triangle));
            if (place_of(box.min).x < -0.3f && place_of(box.max).x > 0.3f) {
                return {lamp};
            }
            sides[place_of(center(box)).x > 0 ? 1 : 0].triangles.push_back(triangle);
        }
        return {cluster_of(sides[0], lamp.hint), cluster_of(sides[1], lamp.hint)};
    }

    /// 1 for the front, −1 for the rear and 0 for between them.
    int end_of(const Cluster& piece) const {
        const float along = place_of(center(piece.bounds)).z;
        return std::abs(along) < 0.6f ? 0 : static_cast<int>(std::copysign(1.0f, along));
    }

    PaneKind kind_by_place(const Cluster& piece) const {
        if (piece.hint.is_ruled || !body_.is_vehicle) {
            return piece.hint.kind;
        }
        const Vec3 place = abs(place_of(center(piece.bounds)));
        if (piece.hint.kind == PaneKind::lamp) {
            const bool is_inside = end_of(piece) == 0 && place.x < 0.85f;
            return is_inside ? PaneKind::none : PaneKind::lamp;
        }
        // Shallow glass at either end is a lens.
        if (place.z > 0.75f && half_extents(piece.bounds).y < 0.14f && piece.area < 0.25f) {
            return PaneKind::lamp;
        }
        const float least_rake = piece.hint.kind == PaneKind::windscreen ? 0.05f : 0.25f;
        const bool looks_ahead = piece.normal.z > least_rake && std::abs(piece.normal.x) < 0.55f;
        return looks_ahead ? PaneKind::windscreen : PaneKind::window;
    }

    void add_to_lamps(const Cluster& piece) {
        const float left = place_of(piece.bounds.max).x;
        const float right = place_of(piece.bounds.min).x;
        const bool is_central = std::abs(left + right) < 0.5f * (left - right);
        const int side = is_central ? 0 : static_cast<int>(std::copysign(1.0f, left + right));
        if (const auto [lamp, is_new] = lamps_.try_emplace({end_of(piece), side}, piece); !is_new) {
            lamp->second.absorb(piece);
        }
    }

    /// A mirror or a dial.
    bool is_trifle(const Cluster& piece) const {
        const bool faces_along = body_.is_vehicle && std::abs(piece.normal.z) > 0.7f;
        return !piece.hint.is_ruled && piece.area < (faces_along ? 4 : 1) * smallest_window;
    }

    // The second face of a thick pane, and its edges, lie in the box of its first.
    void add_to_glass(const Cluster& piece) {
        if (piece.hint.kind == PaneKind::none) {
            return;
        }
        const auto larger = std::ranges::find_if(glass_, [&](const Cluster& pane) {
            const Bounds around = grown(pane.bounds, 0.02f);
            return contains(around, piece.bounds) || (piece.area < smallest_window && overlap(around, piece.bounds));
        });
        if (larger != glass_.end()) {
            const Vec3 normal = larger->normal;
            larger->absorb(piece);
            larger->normal = normal;
        } else if (!is_trifle(piece) && glass_.size() < max_panes - max_lamps) {
            glass_.push_back(piece);
        }
    }

    std::string name_of(const Faces& faces) const {
        const Node& node = model_.nodes[faces.node];
        const std::string& material = model_.materials[mesh_of(faces).material].name;
        const std::string& name =
            (node.meshes.size() == 1 && !node.name.empty()) || material.empty() ? node.name : material;
        return name.empty() ? "Pane" : name;
    }

    PaneShape shape_of(const Cluster& cluster) const {
        PaneShape pane{name_of(cluster.faces[0]), cluster.hint.kind, cluster.bounds, cluster.normal};
        pane.across = normalized(cross({0, 1, 0.01f}, pane.normal), {1, 0, 0});
        pane.up = cross(pane.normal, pane.across);
        pane.faces = cluster.faces;
        for (Faces& faces : pane.faces) {
            std::ranges::sort(faces.triangles);
            pane.meshes.push_back(submesh(mesh_of(faces), faces.triangles));
        }
        pane.probes = probes_of(pane);
        return pane;
    }

    // They are a little inside its corners, so that no two panes have one in common.
    static PaneShape::Probes probes_of(const PaneShape& pane) {
        const auto furthest = [&](Vec3 direction) {
            const auto reach = [&](Vec3 point) { return dot(point, direction); };
            Vec3 best = pane.meshes[0].positions[0];
            for (const Mesh& mesh : pane.meshes) {
                best = std::ranges::max(best, std::ranges::max(mesh.positions, {}, reach), {}, reach);
            }
            return best;
        };
        const Vec3 across =
            pane.across / std::max(dot(furthest(pane.across) - furthest(-pane.across), pane.across), 1e-3f);
        const Vec3 up = pane.up / std::max(dot(furthest(pane.up) - furthest(-pane.up), pane.up), 1e-3f);
        const std::array corners{furthest(-across - up), furthest(across - up), furthest(across + up),
                                 furthest(up - across)};
        PaneShape::Probes probes;
        probes[4] = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            constexpr float inset = 0.25f;
            probes[i] = mix(corners[i], probes[4], inset);
            probes[5 + i] = mix((corners[i] + corners[(i + 1) % 4]) / 2, probes[4], inset);
        }
        return probes;
    }

    Model model_;
    const GlazedBody& body_;
    std::vector<Cluster> pieces_, glass_;
    std::map<std::pair<int, int>, Cluster> lamps_; ///< By end and side.
};

} // namespace

std::optional<std::size_t> PaneShape::probe_at(Vec3 point) const {
    constexpr float tolerance = 0.005f; // m. A part's place is rounded.
    if (!contains(grown(bounds, tolerance), {point, point})) {
        return {};
    }
    for (std::size_t probe = 0; probe < probes.size(); ++probe) {
        if (length_squared(probes[probe] - point) < square(tolerance)) {
            return probe;
        }
    }
    return {};
}

std::vector<PaneShape> find_panes(const Model& model, const std::vector<bool>& shown, const Affine& placement,
                                  const GlazedBody& body) {
    const std::vector<std::vector<Hint>> hints = hints_of(model, body.rules);
    const auto is_pane = [](Hint hint) { return hint.kind != PaneKind::none; };
    std::vector<bool> glazed(shown.size());
    for (std::size_t node = 0; node < shown.size(); ++node) {
        glazed[node] = shown[node] && std::ranges::any_of(hints[node], is_pane);
    }
    Model baked = assets::baked(model, glazed, placement);
    const auto is_in_range = [](const Mesh& mesh) {
        return std::ranges::all_of(mesh.positions, [](Vec3 at) { return length(at) < 1e5f; });
    };
    if (!std::ranges::all_of(baked.meshes, is_in_range)) {
        return {};
    }
    PaneFinder finder(std::move(baked), body);
    for (std::uint32_t node = 0; node < shown.size(); ++node) {
        for (std::uint32_t slot = 0; glazed[node] && slot < hints[node].size(); ++slot) {
            if (is_pane(hints[node][slot])) {
                finder.add(node, slot, hints[node][slot]);
            }
        }
    }
    return std::move(finder).panes();
}

Model without_panes(Model baked, const Glazing* glazing) {
    if (glazing == nullptr) {
        return baked;
    }
    std::map<std::uint32_t, std::vector<bool>> taken; // By mesh and triangle.
    for (const PaneShape& pane : glazing->panes) {
        for (const auto& [node, slot, triangles] : pane.faces) {
            if (const std::vector<std::uint32_t>& meshes = baked.nodes[node].meshes; slot < meshes.size()) {
                std::vector<bool>& flags = taken[meshes[slot]];
                flags.resize(triangle_count(baked.meshes[meshes[slot]]));
                std::ranges::for_each(triangles, [&](std::uint32_t triangle) { flags[triangle] = true; });
            }
        }
    }
    for (const auto& [mesh, flags] : taken) {
        Triangles kept;
        for (std::uint32_t triangle = 0; triangle < flags.size(); ++triangle) {
            kept.insert(kept.end(), flags[triangle] ? 0 : 1, triangle);
        }
        baked.meshes[mesh] = submesh(baked.meshes[mesh], kept);
    }

    std::vector<Mesh> all = std::exchange(baked.meshes, {});
    for (Node& node : baked.nodes) {
        for (const std::uint32_t mesh : std::exchange(node.meshes, {})) {
            if (!all[mesh].indices.empty()) {
                node.meshes.push_back(static_cast<std::uint32_t>(baked.meshes.size()));
                baked.meshes.push_back(std::move(all[mesh]));
            }
        }
    }
    return baked;
}

} // namespace crumple::glass
