// What code from a newer GCC needs and GCC 12's libstdc++ lacks. With it here, the shared libraries load into a host
// that has only that one, and still share its allocator and its exceptions.
#include <exception>
#include <string>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 13 && _GLIBCXX_USE_CXX11_ABI
template void std::basic_string<char>::_M_replace_cold(pointer, size_type, const char*, size_type, size_type);
#endif

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 14 && !defined(__clang__)
#include <cxxabi.h>

// Called when an exception reaches a noexcept function.
extern "C" [[gnu::weak]] void __cxa_call_terminate(void* exception) noexcept {
    if (exception != nullptr) {
        __cxxabiv1::__cxa_begin_catch(exception);
    }
    std::terminate();
}
#endif
