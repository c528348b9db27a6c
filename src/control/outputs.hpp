// What the commands that write files share.
#pragma once

#include "control/session.hpp"
#include "io/output_guard.hpp"

namespace crumple::control {

template <auto Member> Field force_row() {
    return field<Member>("force", "Replace the file even if it is in use, was edited or came from elsewhere.");
}

/// The files that the world uses are the inputs.
OutputRules output_rules(Session& session, std::string_view writer, bool force);

} // namespace crumple::control
