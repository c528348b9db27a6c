#pragma once

#include <cstddef>

namespace crumple::test {

/// Bytes that have been allocated and not freed.
std::size_t heap_in_use();

} // namespace crumple::test
