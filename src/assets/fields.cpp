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

} // namespace crumple
