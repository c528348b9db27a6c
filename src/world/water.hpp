// The world's water, and what it does to cars.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// A world is dry, even below a height of zero, until it is given a water level, waves, a surface or a boat.
bool has_water(const Simulation& sim);

/// Valid until the next call.
vessel::Surroundings surroundings(const Simulation& sim);

void wade_vehicles(Simulation& sim);

/// Adds the water to what else there is to draw, with its finest detail around whatever moves.
void draw_water(const Simulation& sim, std::vector<Drawable>& drawables);

} // namespace crumple::world
