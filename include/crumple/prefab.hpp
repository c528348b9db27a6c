// Entities that are made ready once and placed many times. docs/games.md is the guide.
#pragma once

#include <crumple/rig.hpp>

namespace crumple {

/// Entities with their parts, joints, colliders and meshes, for `World::instantiate`. Making one takes the time, and
/// needs no world, so any thread may. It never changes, and worlds on several threads may use it at once. Copies share
/// it.
class CRUMPLE_API Prefab {
public:
    /// From a scene, whose name ends in `.json` or `.jsonc`, or else from a model to rig. A scene with a vehicle leaves
    /// out its settings, and a fixed body named `Ground` or `Floor` that holds no joint.
    static Result<Prefab> load(const std::filesystem::path& path, const rig::Options& options = {});
    /// From meshes that the host holds, as `rig::rig_meshes` takes them.
    static Result<Prefab> from_model(Model model, const rig::Options& options = {});
    /// From a vehicle that has been rigged, and perhaps changed since.
    static Result<Prefab> from_assembly(const rig::Assembly& assembly);
    /// From all that is in a world that has taken no step. Its ground is at a height of zero.
    static Result<Prefab> from_world(World world);

private:
    friend class World;
    explicit Prefab(std::shared_ptr<const World> original);
    std::shared_ptr<const World> original_;
};

} // namespace crumple
