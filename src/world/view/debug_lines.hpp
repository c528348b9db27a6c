// Lines that show what the simulation sees.
#pragma once

#include "world/systems/cars.hpp"
#include "world/systems/motions.hpp"

namespace crumple::world {

struct DebugLines {
    using Edges = std::vector<std::pair<Vec3, Vec3>>;

    const Globals& globals;
    const Registry& entities;
    const physics::Scene& scene;
    const DamageStore& damage;
    const Motions& motions;
    const Cars& cars;

    DebugOptions options;
    std::vector<DebugLine> lines;
    /// The creases of each solid that was drawn this time, and last time.
    std::map<physics::SolidPtr, Edges> outlines, unused;
    Telemetry telemetry;

    std::span<const DebugLine> draw(const DebugOptions& wanted, std::span<const Contact> contacts);

private:
    void add(Vec3 from, Vec3 to, Color color);
    void add_arrow(Vec3 from, Vec3 span, Color color);
    void add_star(Vec3 place, Color color);
    void add_outline(const physics::Collider& collider, const Pose& pose, Color color);
    void add_colliders(Index index);
    void add_contact(const Contact& contact);
    void add_joints(Index index);
    void add_tires(Index index);
    void add_beams(Index index);
};

} // namespace crumple::world
