#include "support/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t count = 0;
thread_local std::size_t bytes = 0;

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
    ++count;
    bytes += size;
    const std::size_t blocks = (std::max<std::size_t>(size, 1) + alignment - 1) / alignment;
#ifdef _WIN32
    return _aligned_malloc(blocks * alignment, alignment);
#else
    return std::aligned_alloc(alignment, blocks * alignment);
#endif
}

void release(void* memory) {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

} // namespace

std::size_t crumple::test::allocations() { return count; }
std::size_t crumple::test::allocated_bytes() { return bytes; }

void* operator new(std::size_t size) { return or_throw(allocate(size)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, static_cast<std::size_t>(alignment)));
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
