// Finds where two runs diverge.
#pragma once

#include "control/session.hpp"

namespace crumple::control {

/// With neither field, the session's own world.
struct Source {
    std::string path;
    std::optional<std::string> name;

    static Type table();
};

/// Two logs run side by side until their hashes first differ. A moment is compared with a log at the moment's frame.
Result<std::optional<Difference>> find_divergence(const Session& session, const Source& a, const Source& b);

} // namespace crumple::control
