// Matter that is fully packed takes no more. Beams alone cannot keep a cell from folding through itself, since they
// have the same lengths in its mirror image.
#pragma once

#include "soft/kernel.hpp"

namespace crumple::soft {

class Packing {
public:
    /// Notes the corners of cells that are flat enough to need watching.
    void survey(const Body& body, const Kernels& kernels);
    /// Stops those corners from closing any further than they may in the next `h` seconds.
    void hold(Body& body, float h);
    /// Books the energy that `hold` took, once the substep's velocities are final.
    void account(Body& body);

private:
    /// A node and the three next to it, in right-handed order.
    struct Corner {
        std::array<std::uint32_t, 4> nodes;
        std::array<Vec3, 4> slopes; ///< How the volume grows as each node moves.
        float last_rate = 0;        ///< Of the volume, after the last substep.
        float least_rate = 0;       ///< That is allowed in this substep.
        float impulse = 0;

        /// Brings the slopes up to date, and returns the volume.
        float measure(const Body& body);
        float rate(const Body& body) const;
        /// Pushes its nodes apart until its volume grows at `least_rate`.
        void open(Body& body, float least_slope);
    };
    std::vector<Corner> corners_;
    Column flattest_;
};

} // namespace crumple::soft
