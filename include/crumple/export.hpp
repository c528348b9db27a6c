#pragma once

/// Marks what the shared libraries export. Everything else in them is hidden.
#if defined(_WIN32) && defined(CRUMPLE_BUILDING_DLL)
#define CRUMPLE_API __declspec(dllexport)
#elif defined(_WIN32)
#define CRUMPLE_API
#else
#define CRUMPLE_API __attribute__((visibility("default")))
#endif

// Marks a function that is seldom called, and is not worth inlining.
#ifdef __GNUC__
#define CRUMPLE_COLD __attribute__((cold, noinline))
#else
#define CRUMPLE_COLD
#endif
