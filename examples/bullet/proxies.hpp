#pragma once

#include "level.hpp"

namespace example {

/// One step in which Crumple moves the cars, and Bullet the rest.
crumple::Status step_with_proxies(Level& level, crumple::HostBridge& bridge);

} // namespace example
