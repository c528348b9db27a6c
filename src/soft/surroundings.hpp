// Turns the rigid bodies near an island into parties of it.
#pragma once

#include "soft/island.hpp"
#include "soft/shell.hpp"

#include <functional>
#include <map>

namespace crumple::soft {

/// The skin of a sleeping structure, if `solid` is its bent collider. It is far simpler than that collider's pieces.
using SkinOf = std::function<std::optional<MeshShape>(physics::BodyId id, const physics::SolidPtr& solid)>;

struct Setting {
    const physics::Scene& scene;
    const SkinOf& skin_of;
    float dt;
};

class Surroundings {
public:
    /// To an island that has only its members, adds the bodies `moving` and all that is fixed within reach, and links
    /// those that may touch.
    void add_to(Island& island, std::span<const physics::BodyId> moving, const Setting& setting);

    /// Forgets the shapes that no body has any more.
    void trim();

private:
    /// The part of an island's space in which rigid surfaces matter.
    struct Window {
        Bounds bounds;
        float spacing; ///< Of probes.

        void include(const Bounds& box, Vec3 origin) {
            bounds = merged(bounds, Bounds{box.min - origin, box.max - origin});
        }
    };
    void add_body(Island& island, physics::BodyId id, const Setting& setting, Window window);
    void add_fixed(Island& island, const Setting& setting, Window window);
    static void add_shell(Rigid& rigid, const Shell& shell, const Pose& pose, const Window& window,
                          std::span<const float> frictions);
    const Shell& shell_of(physics::BodyId id, const physics::SolidPtr& solid, const SkinOf& skin_of);

    std::map<physics::SolidPtr, ShellPtr> shells_;
    std::vector<physics::Triangle> triangles_;
    std::vector<physics::BodyId> curved_;
};

} // namespace crumple::soft
