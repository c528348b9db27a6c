#pragma once

#include "core/copy_on_write.hpp"
#include "models/arcade/contact.hpp"

namespace crumple::arcade {

/// An entity's index.
using Id = std::uint32_t;

/// One overlapping pair, in one step.
struct Bump {
    std::array<Id, 2> ids{};              ///< The lower first.
    std::array<std::uint32_t, 2> items{}; ///< Internal indices.
    Overlap overlap;
    float height = 0;              ///< Of the contact, in the world.
    float closing = 0;             ///< m/s along the normal, before it was resolved. Negative when they were parting.
    std::array<VecXZ, 2> change{}; ///< Of each one's velocity. Zero for scenery.
    bool began = false;            ///< They did not overlap in the step before.
};

/// The pairs that overlapped in the last step, in order.
using Touching = std::vector<std::array<Id, 2>>;

/// All that is constant about a car.
struct CarDef {
    Handling handling;
    ContactShape contact_shape;
    std::shared_ptr<const physics::CompiledBody> collider; ///< For rigid bodies, queries and sensors.
    bool keyboard_controlled = false;
    bool stands_in = false; ///< Whether it becomes a rigid body before it meets one.
};

/// All the arcade cars of a world, and what else they can bump. It is a value, and a copy of it is a snapshot.
class Traffic {
public:
    /// One entry for each car, in the order of `cars`.
    struct Arrays {
        std::vector<Id> ids;
        std::vector<Handling> handlings;
        std::vector<ContactShape> contact_shapes;
        std::vector<std::shared_ptr<const physics::CompiledBody>> colliders;
    };

    bool empty() const { return cars_.empty() && index_->obstacles.empty(); }

    /// Adds a car at the origin, or gives new constants to one that is there.
    void put(Entity entity, const CarDef& build);
    void remove(Id id);
    /// Whether something that is no car has ContactImpulse, active or not.
    void set_obstacle(Id id, bool present);

    bool has(Id id) const { return id < index_->slots.size() && index_->slots[id] != no_slot; }
    /// These two save a caller with many cars from reading its own, larger records.
    bool has(Entity entity) const {
        return has(entity.index) && index_->generations[entity.index] == entity.generation;
    }
    Entity entity(Id id) const { return {id, index_->generations[id]}; }
    /// Its index in `cars`.
    std::uint32_t slot(Id id) const { return index_->slots[id]; }
    Car& operator[](Id id) { return cars_[index_->slots[id]]; }
    const Car& operator[](Id id) const { return cars_[index_->slots[id]]; }
    const Handling& handling(Id id) const { return arrays_->handlings[index_->slots[id]]; }

    std::span<Car> cars() { return cars_; }
    std::span<const Car> cars() const { return cars_; }
    const Arrays& arrays() const { return *arrays_; }
    /// These three are in order of id.
    std::span<const Id> obstacles() const { return index_->obstacles; }
    std::span<const Id> stand_ins() const { return index_->stand_ins; }
    std::span<const Id> keyboard_cars() const { return index_->keyboard_cars; }

private:
    static constexpr std::uint32_t no_slot = 0xffffffff;

    struct Index {
        std::vector<std::uint32_t> slots, generations; ///< By id.
        std::vector<Id> obstacles, stand_ins, keyboard_cars;
    };

    std::vector<Car> cars_;
    CopyOnWrite<Arrays> arrays_;
    CopyOnWrite<Index> index_;
};

} // namespace crumple::arcade
