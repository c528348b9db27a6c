#pragma once

#include <cstddef>

namespace crumple::test {

/// How often this thread has called `new`. Only a test program that lists allocations.cpp counts them.
std::size_t allocations();

/// What those calls have asked for in all.
std::size_t allocated_bytes();

} // namespace crumple::test
