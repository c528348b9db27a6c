// What a test may need and a build may lack. Each is the first line of such a test.
#pragma once

#include "platform/processor.hpp"

#include <gtest/gtest.h>

namespace crumple::test {

/// Windows lets only some users make them, and Wine makes none.
#ifdef _WIN32
inline constexpr bool has_links = false;
#else
inline constexpr bool has_links = true;
#endif

#ifdef __EMSCRIPTEN__
inline constexpr bool has_system = false;
#else
inline constexpr bool has_system = true;
#endif

} // namespace crumple::test

#define CRUMPLE_SKIP_UNLESS(condition, what)                                                                           \
    if (!(condition))                                                                                                  \
    GTEST_SKIP() << "this build has no " what

#define REQUIRE_LINKS() CRUMPLE_SKIP_UNLESS(crumple::test::has_links, "symbolic links")
#define REQUIRE_SYSTEM() CRUMPLE_SKIP_UNLESS(crumple::test::has_system, "locks, hard links or rounding modes")
#define REQUIRE_THREADS() CRUMPLE_SKIP_UNLESS(crumple::has_threads, "threads")
#define REQUIRE_IMAGES() CRUMPLE_SKIP_UNLESS(CRUMPLE_WITH_IMAGES, "image codecs")
#define REQUIRE_RENDERER() CRUMPLE_SKIP_UNLESS(CRUMPLE_BUILD_RENDERER, "renderer")
