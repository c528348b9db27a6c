// Compiles components into a definition. All that can fail happens here, before the world is changed.
#pragma once

#include "world/defs/asset_cache.hpp"
#include "world/defs/entity_def.hpp"

namespace crumple::world {

Result<DefPtr> compile(std::string name, Components components, AssetCache& assets);

Result<vehicle::TireFiles> read_tire_files(const VehicleDesc& desc, AssetCache& assets);
/// Refuses a tyre that a car cannot drive on. `compile` does not, so that a saved world which has one still opens.
Status check_tire_files(const VehicleDesc& desc, const vehicle::TireFiles& files);

} // namespace crumple::world
