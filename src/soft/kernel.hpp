// The two halves of a substep, between which contacts have their say.
#pragma once

#include "soft/pins.hpp"

namespace crumple::soft {

/// Working memory for one body.
struct Forces {
    std::array<Column, direction_count> pulls; ///< N/m: each beam's tension over its length.
    LayoutPtr layout;                          ///< That these were made for.
    /// Energy, summed by lane so that the width of the processor has no say in the order.
    Lanes plastic, damped;

    /// Makes room, and clears the sums.
    void prepare(const Truss& truss);
};

struct Kernels {
    /// Lets beams and gravity act on the velocities for `h` seconds, and beams yield.
    void (*accelerate)(Body& body, Forces& forces, float h, Vec3 gravity);
    PinKernel* solve_pins;
    /// Moves the nodes, and returns the cabin's velocity.
    Vec3 (*advance)(Body& body, float h);
    /// Gives each cell, under its lowest node, the least volume that the edges at any of its corners span.
    void (*measure_cells)(const Body& body, Column& flattest);
};

Kernels kernels_for(Simd simd);

} // namespace crumple::soft
