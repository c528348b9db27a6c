#include "core/state_fields.hpp"

namespace crumple {

Type without_limits(Type description) {
    description.check = nullptr;
    for (Field& row : description.fields) {
        row.range = unbounded;
    }
    return description;
}

const Type& describe(Tag<Pose>) {
    using T = Pose;
    static const Type type = record<T>("Pose", field<&T::position>("position", "m", unbounded, "Of the origin."),
                                       field<&T::rotation>("rotation", "A quaternion, as x, y, z, w."));
    return type;
}

const Type& describe(Tag<Bounds>) {
    using T = Bounds;
    static const Type type =
        record<T>("Bounds", field<&T::min>("min", "The lowest corner."), field<&T::max>("max", "The highest corner."));
    return type;
}

const Type& describe(Tag<Mat3>) {
    using T = Mat3;
    static const Type type = record<T>("", row<&T::x>("x"), row<&T::y>("y"), row<&T::z>("z"));
    return type;
}

const Type& describe(Tag<Affine>) {
    using T = Affine;
    static const Type type =
        record<T>("", row<&T::x>("x"), row<&T::y>("y"), row<&T::z>("z"), row<&T::origin>("origin"));
    return type;
}

const Type& describe(Tag<MassProperties>) {
    using T = MassProperties;
    static const Type type =
        record<T>("", row<&T::mass>("mass"), row<&T::center>("center"), row<&T::inertia>("inertia"));
    return type;
}

const Type& describe(Tag<Lanes>) { return type_of<float>(); }

const Type& describe(Tag<Lanes3>) {
    using T = Lanes3;
    static const Type type = record<T>("", row<&T::x>("x"), row<&T::y>("y"), row<&T::z>("z"));
    return type;
}

Status expect(bool holds, std::string_view field) {
    return holds ? Status()
                 : fail(ErrorCode::corrupt, field, "does not fit the rest, or a model that it names has changed");
}

} // namespace crumple
