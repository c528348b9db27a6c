#pragma once

#include <compare>
#include <cstdint>

namespace crumple {

/// A handle to an object of one world. Once the object is gone, the world refuses the handle.
struct Entity {
    std::uint32_t index = 0;      ///< Its slot in the world, which a later entity may reuse.
    std::uint32_t generation = 0; ///< Tells the users of one slot apart. Zero in a handle to nothing.

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Entity&) const = default;
};

} // namespace crumple
