// From components to a definition. This is where a call can fail, so the world is not touched until it is done.
#pragma once

#include "world/defs/asset_cache.hpp"
#include "world/defs/entity_def.hpp"

namespace crumple::world {

Result<DefPtr> compile(std::string name, Components components, AssetCache& assets);

Result<vehicle::TireFiles> read_tire_files(const VehicleDesc& desc, AssetCache& assets);

} // namespace crumple::world
