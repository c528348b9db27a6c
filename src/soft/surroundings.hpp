// Turns the rigid bodies near an island into parties of it.
#pragma once

#include "soft/island.hpp"
#include "soft/shell.hpp"

#include <functional>
#include <map>

namespace crumple::soft {

/// The skin of a body whose structure sleeps in a bent shape, or null. It is far simpler than the pieces of its
/// collider.
using SkinOf = std::function<const Shell*(physics::BodyId)>;

class Surroundings {
public:
    /// Adds the bodies `moving` and all that is fixed within `reaches`, which has a box in the world for each member,
    /// and lists the pairs that may touch.
    void add_to(Island& island, std::span<const Bounds> reaches, std::span<const physics::BodyId> moving,
                const physics::Scene& scene, const SkinOf& skin_of, float dt);

    /// Forgets the shapes that no body has any more.
    void trim();

private:
    /// The part of an island's space in which rigid surfaces matter.
    struct Window {
        Bounds bounds;
        float spacing; ///< Of probes.
    };
    void add_body(Island& island, physics::BodyId id, const physics::Scene& scene, const Shell* skin, Window window,
                  float dt);
    void add_fixed(Island& island, std::span<const Bounds> reaches, const physics::Scene& scene, const Window& window);
    static void add_shell(Rigid& rigid, const Shell& shell, const Pose& pose, const Window& window,
                          std::span<const float> frictions);
    const Shell& shell_of(const physics::SolidPtr& solid);

    std::map<physics::SolidPtr, ShellPtr> shells_;
    std::vector<physics::Triangle> triangles_;
    std::vector<physics::BodyId> curved_;
};

} // namespace crumple::soft
