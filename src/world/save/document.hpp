// A whole saved world. docs/saved-worlds.md gives the format.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// `folder` is where the bytes will be kept.
Result<std::string> save_document(const Simulation& sim, const std::filesystem::path& folder);

/// Fills a new simulation, which must be discarded on error.
Result<Restored> load_document(Simulation& sim, std::string_view bytes, const std::filesystem::path& folder);

} // namespace crumple::world
