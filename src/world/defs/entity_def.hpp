// An entity's components and the data derived from them. It is immutable, so snapshots share it.
#pragma once

#include "models/arcade/traffic.hpp"
#include "models/crush/strength_map.hpp"
#include "models/damage/condition.hpp"
#include "models/deform/pieces.hpp"
#include "models/driver/car.hpp"
#include "models/driver/route.hpp"
#include "models/structure/params.hpp"
#include "models/vehicle/compile.hpp"
#include "models/vessel/design.hpp"
#include "physics/scene.hpp"
#include "world/defs/appearance.hpp"

#include <crumple/components.hpp>

namespace crumple::world {

/// The most of a vehicle's mass that it loses with all its wheels.
inline constexpr float max_mass_in_wheels = 0.25f;

/// Says which piece of a torn car an entity is. The car keeps the longer one, and the other is its offcut.
struct Tear {
    std::uint32_t section = 0; ///< Where it has torn, in half cells of its structure's grid from the tail.
    bool is_offcut = false;
    Entity other; ///< The other piece. An offcut may have been removed since.

    static Type table();
};

struct EntityDef {
    std::string name;
    Components components;     ///< With the vehicle's description filled in.
    std::uint64_t hash = 0;    ///< Of everything that affects the simulation, so not of appearance.
    std::uint64_t content = 0; ///< The part of that hash which comes from shapes and files.

    /// Its own colliders and mass, as a body, a part or an arcade car. The first collider is its main shape.
    std::optional<physics::BodyDef> body;
    std::uint64_t geometry = 0; ///< A hash of those colliders' shapes.
    Bounds hull;
    deform::PiecesPtr pieces;                       ///< With Deformation or SoftBody.
    structure::StructureParamsPtr structure_params; ///< With SoftBody.
    crush::StrengthMapPtr strength_map;             ///< With one that keeps its dents, and is rigid until it is hit.

    std::vector<Vec3> wheel_anchors;
    std::vector<Bounds> wheel_boxes; ///< Around each wheel of a Vehicle, at rest.
    vehicle::TireFiles tire_files;
    std::optional<driver::Route> route;          ///< With a PathDriver that has points.
    driver::Car car;                             ///< With PathDriver.
    vessel::DesignPtr design;                    ///< With Vessel.
    arcade::CarDef arcade_build;                 ///< With CarDrive or ContactImpulse.
    std::shared_ptr<const EntityDef> as_vehicle; ///< With CarDrive and StandIn: the entity as that vehicle.
    /// Fitted to the hull. Unset until the entity has both VehicleDamage and a body.
    std::optional<DamageDesc> damage;
    Appearance appearance;
    std::optional<Cutout> cutout;
    std::optional<std::uint32_t> lost_wheel; ///< Its number, if the entity is a wheel that has torn off.
    std::optional<Tear> tear;
    std::shared_ptr<const EntityDef> untorn; ///< With `tear`: for the body and the structure of the whole car.

    const VehicleDesc* vehicle() const { return components.vehicle ? &*components.vehicle->overrides : nullptr; }
    bool has_own_body() const { return components.body || components.vehicle || components.vessel; }
    bool is_dynamic() const { return has_own_body() && body->kind == BodyKind::dynamic; }
    bool is_arcade() const { return components.car_drive.has_value(); }
    bool is_car() const { return is_arcade() || components.vehicle; }
    bool is_solid() const { return has_own_body() || is_arcade(); }
    bool can_carry_parts() const { return is_dynamic() || is_arcade(); }
    /// The vehicle's definition for a stand-in, or else itself.
    const EntityDef& simulated_def() const { return as_vehicle ? *as_vehicle : *this; }
    Vec3 scale() const { return components.transform ? components.transform->scale : Vec3{1, 1, 1}; }
    damage::Target damage_target() const { return {*damage, hull, wheel_anchors, wheel_boxes}; }

    // These two are for a piece of a torn car.
    float tear_z() const;
    bool is_front_piece() const { return (tear->section < structure_params->layout->grid.nodes[2]) != tear->is_offcut; }

    bool is_offcut() const { return tear && tear->is_offcut; }
    /// Whether a point of the body at rest is on this side of its tear, if it has one.
    bool holds(Vec3 point) const { return !tear || (point.z > tear_z()) == is_front_piece(); }
    bool has_wheel(std::size_t wheel) const { return !tear || holds(wheel_anchors[wheel]); }
    bool has_engine() const { return !tear || (damage ? holds(*damage->engine_zone_center) : is_front_piece()); }
};

using DefPtr = std::shared_ptr<const EntityDef>;

/// Without what the simulation does not depend on: appearance, the starting pose and the names of files.
Components physical_part(Components components);

/// The value for its `hash`.
std::uint64_t hash_def(const EntityDef& def);

/// A copy with one joint replaced, or removed. `joint` has been validated.
DefPtr with_joint(const EntityDef& def, std::int32_t index, const std::optional<Joint>& joint);

/// A copy of a Body or a Vehicle on other layers, which have been validated.
DefPtr with_layers(const EntityDef& def, std::uint32_t layer, std::uint32_t collides_with);

/// A copy with another pose. `transform` has been validated, and has the def's scale.
DefPtr moved(const EntityDef& def, const Transform3D& transform);

} // namespace crumple::world
