#include "world/globals.hpp"

#include "world/fields.hpp"
#include "world/state_table.hpp"

namespace crumple::world {

StateTable Globals::table() {
    using T = Globals;
    return state_table<T>(global<&T::frame>("frame"), global<&T::config>("config"), global<&T::time>("time"));
}

} // namespace crumple::world
