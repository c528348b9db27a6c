// Gives the friction of solved contacts to the bodies that it wears.
#pragma once

#include "world/systems/cars.hpp"
#include "world/systems/surfaces.hpp"

namespace crumple::world {

struct Scrapes {
    DamageStore& store;
    const Globals& globals;
    const Registry& entities;
    physics::Scene& scene;
    const Dents& dents;
    Cars& cars;
    Events& events;

    /// Takes the contacts that the scene has just solved, and those of the structures.
    void step(std::span<const physics::SolvedContact> of_structures);

private:
    bool wears(Index body) const;
    damage::Slide& slide_of(Index body, std::uint32_t side, const damage::Rub& rub);
    void rub(const physics::SolvedContact& contact, const Spot& own, const Bounds& patch, const Spot& other);
};

} // namespace crumple::world
