// The names of io/json.hpp, as the programs and bindings spell them.
#pragma once

#include "io/json.hpp"

namespace crumple::control {

using crumple::in_file, crumple::Json, crumple::parse_json, crumple::read_json_file;

} // namespace crumple::control
