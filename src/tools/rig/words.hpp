#pragma once

#include "core/words.hpp"

namespace crumple::rig {

inline bool names_a_wheel(std::string_view name) {
    return mentions(name, {"wheel", "tire", "tyre"}) && !mentions(name, {"steer", "spare"});
}

} // namespace crumple::rig
