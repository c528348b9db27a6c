#pragma once

#include "control/command.hpp"

#include <iosfwd>

namespace crumple::control {

using Runner = std::function<Result<Json>(Session& session, const Call& call)>;

/// What `Controller::run` does with streams, for a program that has something to do around each command.
bool answer_all(Session& session, std::istream& commands, std::ostream& replies, const Runner& runner);

} // namespace crumple::control
