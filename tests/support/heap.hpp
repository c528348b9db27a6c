#pragma once

#include <malloc.h>

#include <cstddef>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizers' name
extern "C" [[gnu::weak, gnu::visibility("default")]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace crumple::test {

/// Bytes. A sanitizer has an allocator of its own.
inline std::size_t heap_in_use() {
    return __sanitizer_get_current_allocated_bytes != nullptr ? __sanitizer_get_current_allocated_bytes()
                                                              : mallinfo2().uordblks + mallinfo2().hblkhd;
}

} // namespace crumple::test
