#include "support/heap.hpp"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#ifdef __GLIBC__
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizers' name
extern "C" [[gnu::weak, gnu::visibility("default")]] std::size_t __sanitizer_get_current_allocated_bytes();
#endif

std::size_t crumple::test::heap_in_use() {
#ifdef _WIN32
    std::size_t bytes = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;) {
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    }
    return bytes;
#elif defined(__APPLE__)
    return mstats().bytes_used;
#elif defined(__EMSCRIPTEN__)
    return mallinfo().uordblks;
#else
    // A sanitizer has an allocator of its own.
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return __sanitizer_get_current_allocated_bytes();
    }
#if __GLIBC_PREREQ(2, 33)
    const auto heap = mallinfo2();
#else
    const auto heap = mallinfo();
#endif
    return static_cast<std::size_t>(heap.uordblks) + heap.hblkhd;
#endif
}
