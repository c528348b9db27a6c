// The targets that kernels are compiled for, and the choice among them. Include it before any Highway header.
// models/arcade/handling.cpp shows how a kernel's source file is laid out.
#pragma once

#include <crumple/execution.hpp>

// Every further target costs build time and needs its own proof that it gives the same bits.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SCALAR))
#define HWY_BROKEN_EMU128 1
#ifndef HWY_COMPILE_ONLY_SCALAR
#define HWY_COMPILE_ALL_ATTAINABLE
#endif

namespace crumple {

/// `best` becomes the widest target that this processor has.
Simd resolved(Simd simd);

template <class Kernel> Kernel* choose_kernel(Simd simd, Kernel* scalar, Kernel* avx2, Kernel* avx512) {
    switch (resolved(simd)) {
    case Simd::avx512: return avx512;
    case Simd::avx2: return avx2;
    default: return scalar;
    }
}

} // namespace crumple

/// The build of a kernel for one target. Highway's own dispatch is global, and worlds choose for themselves.
#define CRUMPLE_KERNEL(simd, name) choose_kernel(simd, &N_SCALAR::name, &N_AVX2::name, &N_AVX3::name)
