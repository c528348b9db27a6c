#pragma once

/// Marks what the shared libraries export. Everything else in them is hidden.
#ifdef __GNUC__
#define CRUMPLE_API __attribute__((visibility("default")))
#else
#define CRUMPLE_API
#endif

// Marks a function that is seldom called, and is not worth inlining.
#ifdef __GNUC__
#define CRUMPLE_COLD __attribute__((cold, noinline))
#else
#define CRUMPLE_COLD
#endif
