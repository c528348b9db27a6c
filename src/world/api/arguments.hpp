// Checks of the arguments that a world's calls share.
#pragma once

#include "core/error.hpp"
#include "core/fields.hpp"
#include "world/registry.hpp"

#include <fmt/format.h>

namespace crumple::world {

template <class T> Status check_range(std::string_view path, const T& value, Range range) {
    return within(path, validate(type_of<T>(), &value, range));
}

/// The caller's array of `results` must have one element for each of the `things` that it asks about.
inline Status check_room(std::string_view results, std::size_t room, std::string_view things, std::size_t count) {
    return room == count ? Status()
                         : fail(ErrorCode::range, results, "has room for {}, and there are {} {}", room, count, things);
}

inline Status check_all_exist(const Registry& registry, std::string_view path, std::span<const Entity> entities) {
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (!registry.exists(entities[i])) {
            return within(fmt::format("{}[{}]", path, i), registry.resolve(entities[i]).error());
        }
    }
    return {};
}

} // namespace crumple::world
