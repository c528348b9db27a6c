#include "render/lattices.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "models/deform/grid.hpp"

namespace crumple::render {

Status check_lattice(const LatticeView& lattice, const Model& model) {
    constexpr ErrorCode code = ErrorCode::invalid_mesh;
    if (lattice.offsets.empty()) {
        return {};
    }
    const auto [x, y, z] = lattice.resolution;
    if (std::min({x, y, z}) < 2 || static_cast<double>(x) * y * z != static_cast<double>(lattice.offsets.size())) {
        return fail(code, "lattice.resolution",
                    "is {} by {} by {}, and has to be at least 2 each way and fit the {} offsets", x, y, z,
                    lattice.offsets.size());
    }
    if (lattice.rest.size() != lattice.offsets.size() || !std::ranges::all_of(lattice.rest, is_finite)) {
        return fail(code, "lattice.rest", "has to have a finite position for each offset");
    }
    if (!lattice.wear.empty() && lattice.wear.size() != lattice.offsets.size()) {
        return fail(code, "lattice.wear", "has {} values for {} offsets", lattice.wear.size(), lattice.offsets.size());
    }
    if (!std::ranges::all_of(lattice.offsets, is_finite)) {
        return fail(code, "lattice.offsets", "have to be finite");
    }
    if (!lattice.meshes.empty() && std::ranges::max(lattice.meshes) >= model.meshes.size()) {
        return fail(code, "lattice.meshes", "name mesh {}, and the model has {}", std::ranges::max(lattice.meshes),
                    model.meshes.size());
    }
    for (const std::uint32_t mesh : lattice.meshes) {
        if (model.meshes[mesh].lattice_places.size() != model.meshes[mesh].positions.size()) {
            return fail(code, "lattice.meshes", "name mesh {}, which has no lattice_places", mesh);
        }
    }
    return {};
}

bool bends(const LatticeView& lattice, std::uint32_t mesh) {
    return !lattice.offsets.empty() && std::ranges::find(lattice.meshes, mesh) != lattice.meshes.end();
}

Vec3 offset_at(const LatticeView& lattice, Vec3 place) {
    const auto last = [&](std::size_t axis) { return static_cast<float>(lattice.resolution[axis] - 1); };
    const deform::Grid grid{{{}, {last(0), last(1), last(2)}}, lattice.resolution};
    return grid.interpolate(grid.weights_at(place), lattice.offsets);
}

Lattices::Added Lattices::add(const LatticeView& lattice) {
    if (lattice.offsets.empty()) {
        return {};
    }
    const auto [entry, is_new] = added_.try_emplace({lattice.offsets.data(), lattice.offsets.size()});
    if (is_new) {
        entry->second = {{.first_node = static_cast<std::uint32_t>(nodes_.size())}, assets::bounds_of(lattice.offsets)};
        for (std::size_t i = 0; i < lattice.offsets.size(); ++i) {
            const Vec2 wear = lattice.wear.empty() ? Vec2{} : lattice.wear[i];
            nodes_.push_back({lattice.rest[i], wear.x, lattice.offsets[i], wear.y});
        }
    }
    return {{lattice.resolution, entry->second.place.first_node}, entry->second.travel};
}

} // namespace crumple::render
