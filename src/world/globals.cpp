#include "world/globals.hpp"

#include "world/fields.hpp"
#include "world/state_table.hpp"

namespace crumple::world {

StateTable Globals::table() {
    using T = Globals;
    return state_table<T>(global<&T::frame>("frame"), global<&T::config>("config"), global<&T::time>("time"),
                          global<&T::origin>("origin"), global<&T::water_travel>("water_travel"));
}

// A side at the limit of coordinates stays there.
Bounds Globals::bounds() const {
    const auto side = [](float fixed, double from) {
        const bool is_open = fixed <= coordinate.min || fixed >= coordinate.max;
        return is_open ? fixed : static_cast<float>(std::clamp(fixed - from, coordinate.min, coordinate.max));
    };
    const auto corner = [&](Vec3 v) { return Vec3{side(v.x, origin.x), side(v.y, origin.y), side(v.z, origin.z)}; };
    return {corner(config.bounds_min), corner(config.bounds_max)};
}

} // namespace crumple::world
