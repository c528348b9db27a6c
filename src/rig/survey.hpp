// A model laid out for guessing: the vertices of every node in one frame.
#pragma once

#include <crumple/components.hpp>
#include <crumple/model.hpp>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::rig {

/// Indices of nodes. As in a MeshRenderer, each stands for itself and its descendants.
using Nodes = std::vector<std::uint32_t>;

class Survey {
public:
    explicit Survey(const Model& model, const Transform3D& placement = {});

    std::uint32_t node_count() const { return static_cast<std::uint32_t>(baked_.nodes.size()); }
    const Bounds& bounds() const { return whole_; }
    /// With its descendants. Empty where none of them has a mesh.
    const Bounds& bounds(std::uint32_t node) const { return bounds_[node]; }

    std::vector<Vec3> points(const Nodes& nodes) const;
    /// The triangles of everything else.
    MeshShape without(const Nodes& nodes) const;

    /// Whether a node is one of `nodes`, or under one.
    bool is_among(std::uint32_t node, const Nodes& nodes) const;
    /// Whether its name holds one of these lower-case words, in any case.
    bool is_called(std::uint32_t node, std::initializer_list<std::string_view> words) const;

    /// What selects this node alone in a MeshRenderer: its name where that is its own, and otherwise `#12`.
    std::string label(std::uint32_t node) const;
    std::vector<std::string> labels(const Nodes& nodes) const;

private:
    std::vector<bool> marked(const Nodes& nodes) const;

    Model baked_;
    std::vector<Bounds> bounds_;
    Bounds whole_;
};

} // namespace crumple::rig
