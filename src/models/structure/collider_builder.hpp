// Builds an island's colliders for the rigid bodies near its structures.
#pragma once

#include "models/structure/island.hpp"
#include "models/structure/shell.hpp"

#include <functional>
#include <map>

namespace crumple::structure {

/// The skin of a sleeping structure, if `solid` is its deformed collider. It has far fewer faces than that collider.
using SkinOf = std::function<std::optional<MeshShape>(physics::BodyId id, const physics::SolidPtr& solid)>;

struct StepContext {
    const physics::Scene& scene;
    const SkinOf& skin_of;
    float dt;
};

class ColliderBuilder {
public:
    /// Adds the bodies `moving` and all fixed bodies within reach to an island that has only its structures, and lists
    /// the pairs that may touch.
    void add_to(Island& island, std::span<const physics::BodyId> moving, const StepContext& context);

    /// Evicts the shells of shapes that no body uses any more.
    void trim();

private:
    /// The part of an island's space in which rigid surfaces matter.
    struct Region {
        Bounds bounds;
        float spacing; ///< Of probes.

        void include(const Bounds& box, Vec3 origin) {
            bounds = merged(bounds, Bounds{box.min - origin, box.max - origin});
        }
    };
    void add_body(Island& island, physics::BodyId id, const StepContext& context, Region region);
    void add_fixed(Island& island, const StepContext& context, Region region);
    static void add_shell(RigidProxy& rigid, const Shell& shell, const Pose& pose, const Region& region,
                          std::span<const float> frictions);
    const Shell& shell_of(physics::BodyId id, const physics::SolidPtr& solid, const SkinOf& skin_of);

    std::map<physics::SolidPtr, ShellPtr> shells_;
    std::vector<physics::Triangle> triangles_;
    std::vector<physics::BodyId> curved_;
};

} // namespace crumple::structure
