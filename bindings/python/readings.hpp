// What many entities are doing, copied into memory that NumPy takes over.
#pragma once

#include "layout.hpp"

#include <crumple/world.hpp>

namespace crumple::python {

struct Records {
    std::string_view table; ///< For `layout_of`.
    std::vector<std::byte> bytes;
    /// Each record is followed by this many of `wheel_table`, with zeros where a vehicle has fewer.
    std::size_t wheels = 0;
    std::string_view wheel_table;
};

const Layout& layout_of(std::string_view table);

Result<Records> read_poses(const World& world, std::span<const Entity> entities, float lag);
Result<Records> read_states(const World& world, std::span<const Entity> entities);
Result<Records> read_health(const World& world, std::span<const Entity> entities);
Result<Records> read_telemetry(const World& world, std::span<const Entity> entities, bool with_wheels);
Records to_records(std::span<const Event> events);

struct Surfaces {
    Records vertices;
    std::vector<std::uint32_t> indices;
};

/// All that is drawn of the entities, in the world.
Result<Surfaces> read_meshes(World& world, std::span<const Entity> entities);

/// The same error, about one of the entities of a call.
Error about_entity(std::size_t place, const Error& error);

} // namespace crumple::python
