// Changes one value of a document and leaves its syntax whole. Nearly every change of a byte is refused by the grammar,
// and never reaches the code that believes the values.
#pragma once

#include "fuzz/harness.hpp"

#include <random>

namespace crumple::fuzz {

/// Changes bytes at random.
using Scramble = std::string (*)(std::string_view bytes);

std::string mutated(std::string_view input, Syntax syntax, Scramble scramble, std::minstd_rand& random);

/// `input` with one value from `donor`, where that has the same key.
std::string crossed(std::string_view input, std::string_view donor, Syntax syntax, std::minstd_rand& random);

} // namespace crumple::fuzz
