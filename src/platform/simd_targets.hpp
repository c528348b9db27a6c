// The instruction sets that kernels are compiled for. Include it before any Highway header.
#pragma once

#include <crumple/execution.hpp>

// Every further target costs build time and needs its own proof that it gives the same bits.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_SCALAR))
#define HWY_BROKEN_EMU128 1
#define HWY_HEADER_ONLY
#ifndef HWY_COMPILE_ONLY_SCALAR
#define HWY_COMPILE_ALL_ATTAINABLE
#endif

#include <hwy/detect_targets.h>

// Highway's namespaces for this processor's narrowest vectors and for its widest.
#if HWY_TARGETS & HWY_AVX2
#define CRUMPLE_NARROW N_AVX2
#elif HWY_TARGETS & HWY_NEON_WITHOUT_AES
#define CRUMPLE_NARROW N_NEON_WITHOUT_AES
#elif HWY_TARGETS & HWY_WASM
#define CRUMPLE_NARROW N_WASM
#else
#define CRUMPLE_NARROW N_SCALAR
#endif

#if HWY_TARGETS & HWY_AVX3
#define CRUMPLE_WIDE N_AVX3
#else
#define CRUMPLE_WIDE CRUMPLE_NARROW
#endif
