#include "assets/fields.hpp"

namespace crumple {

const Type& describe(Tag<ModelInfo>) {
    using T = ModelInfo;
    static const Type type =
        record<T>("ModelInfo", field<&T::vertices>("vertices", "Vertices, counting every use of a mesh"),
                  field<&T::triangles>("triangles", "Triangles, counting every use of a mesh"),
                  field<&T::min>("min", "m", unbounded, "Least corner, after node transforms"),
                  field<&T::max>("max", "m", unbounded, "Greatest corner, after node transforms"),
                  field<&T::nodes>("nodes", "The name of each node, parents first"));
    return type;
}

const Type& describe(Tag<TireConditions>) {
    using T = TireConditions;
    constexpr Range right_angle{-1.5708, 1.5708};
    static const Type type =
        record<T>("TireConditions", field<&T::fz>("fz", "N", {0, 1e7}, "Load").required(),
                  field<&T::kappa>("kappa", "", {-1e4, 1e4}, "Slip ratio: positive when driving, -1 when locked"),
                  field<&T::alpha>("alpha", "rad", right_angle, "Slip angle: positive when sliding to the left"),
                  field<&T::gamma>("gamma", "rad", right_angle, "Inclination: positive when leaning to the right"),
                  field<&T::vx>("vx", "m/s", {-1e3, 1e3}, "Forward speed, of which only the sign matters"),
                  field<&T::pressure>("pressure", "Pa", {1e3, 1e8}, "Inflation pressure; the file's own unless given"));
    return type;
}

const Type& describe(Tag<TireForces>) {
    using T = TireForces;
    static const Type type = record<T>("TireForces", field<&T::fx>("fx", "N", unbounded, "Force forward"),
                                       field<&T::fy>("fy", "N", unbounded, "Force to the left"),
                                       field<&T::mz>("mz", "N m", unbounded, "Aligning moment, turning to the left"));
    return type;
}

} // namespace crumple
