// Each of these is a Topic's `prepare`.
#pragma once

#include "workload.hpp"

namespace crumple::bench {

Status prepare_crates(World& world, Job& job);
Status prepare_chains(World& world, Job& job);
Status prepare_track(World& world, Job& job);
Status prepare_terrain(World& world, Job& job);

Status prepare_cars(World& world, Job& job);
Status prepare_traffic(World& world, Job& job, float gap);
Status prepare_trailers(World& world, Job& job, bool hitched);
Status prepare_drivers(World& world, Job& job);
Status prepare_arcade(World& world, Job& job);
Status prepare_structures(World& world, Job& job);
Status prepare_boats(World& world, Job& job);

/// Writes the hills of `fleet` as a model, with bumps of up to `roughness` m.
Status save_hills(const std::string& path, std::uint32_t cells, float cell_size, float roughness);

} // namespace crumple::bench
