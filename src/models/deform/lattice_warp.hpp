#pragma once

#include "models/deform/grid.hpp"
#include "models/deform/lattice.hpp"
#include "models/deform/mesh_copies.hpp"

#include <optional>
#include <vector>

namespace crumple::deform {

/// Shows a lattice on one Skin.
class LatticeWarp final : public Warp {
public:
    bool is_current(const Lattice& lattice) const;
    void change_to(const Lattice& lattice);

    bool has_changed(const Bounds& box) const override;
    void apply(std::uint32_t mesh, std::uint32_t cluster, const Bounds& box, const Vertices& rest,
               Cluster& moved) override;

private:
    std::span<const Weights> weights_of(std::uint32_t mesh, std::uint32_t cluster, std::span<const Vec3> positions);

    std::optional<Lattice> lattice_;
    Bounds change_;
    /// By mesh, cluster and vertex. A cluster gets its own when a dent first comes near.
    std::vector<std::vector<std::vector<Weights>>> weights_;
};

} // namespace crumple::deform
