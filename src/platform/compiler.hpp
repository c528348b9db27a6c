// Hints to the optimiser, which each compiler spells in its own way.
#pragma once

#ifdef __GNUC__
#define CRUMPLE_PRAGMA(text) _Pragma(#text)
#define CRUMPLE_UNROLL(times) CRUMPLE_PRAGMA(GCC unroll times)
#define CRUMPLE_ALWAYS_INLINE [[gnu::always_inline]]
#define CRUMPLE_FLATTEN [[gnu::flatten]]
#else
#define CRUMPLE_UNROLL(times)
#define CRUMPLE_ALWAYS_INLINE [[msvc::forceinline]]
#define CRUMPLE_FLATTEN [[msvc::flatten]]
#endif
