// The choice among a kernel's builds. Include it before any Highway header.
// models/arcade/handling.cpp shows how a kernel's source file is laid out.
#pragma once

#include "platform/simd_targets.hpp"

namespace crumple {

/// `best` becomes the widest target that this processor has.
Simd resolved(Simd simd);

template <class Kernel> Kernel* choose_kernel(Simd simd, Kernel* scalar, Kernel* narrow, Kernel* wide) {
    switch (resolved(simd)) {
    case Simd::scalar: return scalar;
    case Simd::avx512: return wide;
    default: return narrow;
    }
}

} // namespace crumple

/// The build of a kernel for one target. Highway's own dispatch is global, and worlds choose for themselves.
#define CRUMPLE_KERNEL(simd, name) choose_kernel(simd, &N_SCALAR::name, &CRUMPLE_NARROW::name, &CRUMPLE_WIDE::name)

/// For a kernel that works on four lanes, and gains nothing from more.
#define CRUMPLE_NARROW_KERNEL(simd, name)                                                                              \
    choose_kernel(simd, &N_SCALAR::name, &CRUMPLE_NARROW::name, &CRUMPLE_NARROW::name)
