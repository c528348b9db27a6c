// The lattices of one picture, whose nodes the vertex shader reads from one buffer.
#pragma once

#include "render/shader_data.hpp"

#include <map>

namespace crumple::render {

Status check_lattice(const LatticeView& lattice, const Model& model);
bool bends(const LatticeView& lattice, std::uint32_t mesh);
/// The lattice has been checked.
Vec3 offset_at(const LatticeView& lattice, Vec3 place);

class Lattices {
public:
    struct Added {
        LatticePlace place;
        Bounds travel; ///< Around its offsets, and so around the displacement of any point.
    };

    /// The lattice has been checked. Items may share their nodes.
    Added add(const LatticeView& lattice);
    std::span<const NodeData> nodes() const { return nodes_; }

private:
    std::vector<NodeData> nodes_ = std::vector<NodeData>(1); ///< An empty buffer could not be bound.
    std::map<std::pair<const Vec3*, std::size_t>, Added> added_;
};

} // namespace crumple::render
