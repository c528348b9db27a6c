// Matter that is fully packed takes no more. Beams alone cannot keep a cell from folding through itself, since they
// have the same lengths in its mirror image.
#pragma once

#include "soft/body.hpp"

namespace crumple::soft {

class Packing {
public:
    /// Notes the corners of cells that are flat enough to need watching.
    void survey(const Body& body);
    void clear() { corners_.clear(); }
    bool is_empty() const { return corners_.empty(); }
    /// Stops those corners from closing any further than they may in the next `h` seconds.
    void hold(Body& body, float h);

private:
    /// A node and the three next to it, in right-handed order.
    struct Corner {
        std::array<std::uint32_t, 4> nodes;
        float rate = 0; ///< Of its volume, after the last substep.
    };
    std::vector<Corner> corners_;
};

} // namespace crumple::soft
