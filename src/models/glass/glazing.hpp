// The windows and lamps of a model.
#pragma once

#include "models/glass/triangles.hpp"

#include <crumple/damage.hpp>

namespace crumple::glass {

/// Some triangles of one of a node's meshes.
struct Faces {
    std::uint32_t node = 0, slot = 0;
    Triangles triangles;
};

/// One window or lamp, in its body's frame at rest.
struct PaneShape {
    /// Its corners come first, then its middle, and then the middles of its sides.
    using Probes = std::array<Vec3, 9>;

    std::string name;
    PaneKind kind = PaneKind::window;
    Bounds bounds;
    Vec3 normal;     ///< Outwards.
    Vec3 across, up; ///< In its plane.
    Probes probes;   ///< Where it is tested. It breaks at one of them.
    std::vector<Faces> faces;
    std::vector<Mesh> meshes; ///< One for each of `faces`.

    Vec3 middle() const { return probes[4]; }
    /// The probe that lies at a point, if one does.
    std::optional<std::size_t> probe_at(Vec3 point) const;
};

struct Glazing {
    std::shared_ptr<const Model> source;
    std::vector<PaneShape> panes; ///< From front to back.
    std::uint64_t key = 0;        ///< A hash of all that it was found from.
};
using GlazingPtr = std::shared_ptr<const Glazing>;

/// The body that panes are on. A vehicle's are also judged by their places.
struct GlazedBody {
    Bounds box;
    bool is_vehicle = false;
    std::span<const PaneRule> rules;
};

/// Further ones, which are smaller, do not break.
inline constexpr std::size_t max_panes = 64;

/// Among the `shown` nodes. `placement` leads to the body's frame.
std::vector<PaneShape> find_panes(const Model& model, const std::vector<bool>& shown, const Affine& placement,
                                  const GlazedBody& body);

/// Takes the panes out of what assets::baked has made of their source. `glazing` may be null.
Model without_panes(Model baked, const Glazing* glazing);

} // namespace crumple::glass
