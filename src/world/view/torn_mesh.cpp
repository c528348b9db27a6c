#include "world/view/torn_mesh.hpp"

#include "assets/vertex_arrays.hpp"
#include "core/vector.hpp"

#include <map>
#include <utility>

namespace crumple::world {
namespace {

constexpr float raggedness = 0.05f; // m, for each of two waves

/// How far a point is on the side that is kept. The two sides differ only in sign, so their edges fit.
float depth_in(TornSide side, Vec3 point) {
    const auto teeth = [](float turns) { return 4 * std::abs(turns - std::round(turns)) - 1; };
    const float edge = raggedness * (teeth(2.3f * point.x + 3.1f * point.y) + teeth(5.9f * point.x - 4.7f * point.y));
    return side.facing * (point.z - side.z - edge);
}

/// Builds the part of a mesh that is on one side.
class MeshClipper {
public:
    MeshClipper(Mesh whole, TornSide side) : mesh_(std::move(whole)), depths_(mesh_.positions.size()) {
        std::ranges::transform(mesh_.positions, depths_.begin(), [&](Vec3 point) { return depth_in(side, point); });
    }

    Mesh clipped() && {
        const std::vector<std::uint32_t> whole = std::exchange(mesh_.indices, {});
        for (std::size_t first = 0; first < whole.size(); first += 3) {
            add_triangle(std::span(whole).subspan(first, 3));
        }
        assets::drop_unused_vertices(mesh_);
        return std::move(mesh_);
    }

private:
    void add_triangle(std::span<const std::uint32_t> corners) {
        std::array<std::uint32_t, 4> polygon{};
        std::size_t size = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t a = corners[i];
            const std::uint32_t b = corners[(i + 1) % 3];
            if (depths_[a] > 0) {
                polygon[size++] = a;
            }
            if ((depths_[a] > 0) != (depths_[b] > 0)) {
                polygon[size++] = depths_[a] > 0 ? crossing(a, b) : crossing(b, a);
            }
        }
        for (std::size_t i = 2; i < size; ++i) {
            mesh_.indices.insert(mesh_.indices.end(), {polygon[0], polygon[i - 1], polygon[i]});
        }
    }

    std::uint32_t crossing(std::uint32_t inside, std::uint32_t outside) {
        const auto [found, is_new] = crossings_.try_emplace({inside, outside});
        if (is_new) {
            found->second = assets::add_vertex_between(mesh_, inside, outside,
                                                       depths_[inside] / (depths_[inside] - depths_[outside]));
        }
        return found->second;
    }

    Mesh mesh_;
    std::vector<float> depths_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings_;
};

} // namespace

TornSide torn_side(const EntityDef& def) {
    return def.tear ? TornSide{def.tear_z(), def.is_front_piece() ? 1.0f : -1.0f} : TornSide{};
}

Model cut_to(TornSide side, Model baked) {
    if (side.facing == 0) {
        return baked;
    }
    const std::vector<Mesh> whole = std::exchange(baked.meshes, {});
    for (Node& node : baked.nodes) {
        node.hidden_meshes.clear();
        for (const std::uint32_t mesh : std::exchange(node.meshes, {})) {
            if (Mesh kept = MeshClipper(whole[mesh], side).clipped(); !kept.indices.empty()) {
                node.meshes.push_back(static_cast<std::uint32_t>(baked.meshes.size()));
                baked.meshes.push_back(std::move(kept));
            }
        }
    }
    for (Material& material : baked.materials) {
        material.double_sided = true;
    }
    return baked;
}

} // namespace crumple::world
