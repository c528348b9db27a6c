#include "models/arcade/fields.hpp"

namespace crumple {

const Type& describe(Tag<Primitive>) {
    static const Type type = enumeration<Primitive>({"box", "sphere", "cylinder"});
    return type;
}

const Type& describe(Tag<MeshPrimitive>) {
    using T = MeshPrimitive;
    static const Type type = record<T>(
        "MeshPrimitive", field<&T::primitive>("primitive", "The shape. A cylinder stands along Y."),
        field<&T::width>("width", "m", extent, "Along X."), field<&T::height>("height", "m", extent, "Along Y."),
        field<&T::depth>("depth", "m", extent, "Along Z, the way that a car faces."),
        field<&T::position>("position", "m", coordinate, "Of its centre, for an entity that has no Transform3D."),
        field<&T::color>("color", "", {0, 100}, "Of the shape."));
    return type;
}

const Type& describe(Tag<CarDrive>) {
    using T = CarDrive;
    constexpr Range speed{0, 1000};
    constexpr Range effort{0, 1000};
    static const Type type = record<T>(
        "CarDrive", field<&T::max_speed>("max_speed", "m/s", speed, "Where the throttle stops adding speed."),
        field<&T::reverse_speed>("reverse_speed", "m/s", speed, "The same, backwards."),
        field<&T::acceleration>("acceleration", "m/s²", effort, "At full throttle."),
        field<&T::braking>("braking", "m/s²", effort, "At full brake."),
        field<&T::coasting>("coasting", "m/s²", effort, "How fast it slows with no pedal down."),
        field<&T::grip>("grip", "m/s²", effort, "Its hardest cornering, and how fast it stops going sideways."),
        field<&T::slip>("slip", "", fraction, "How far the tail steps out in a slide: 0 never, and 1 by about 60°."),
        field<&T::turn_radius>("turn_radius", "m", {0.1, 1e4}, "Of its tightest turn, at low speed."),
        field<&T::ride_height>("ride_height", "m", {0, 100},
                               "Of the origin. Unset, its StandIn's wheels or its MeshPrimitive touch the ground."),
        field<&T::keyboard_controlled>("keyboard_controlled", "Whether space3d.arcade.keys drives it."));
    return type;
}

const Type& describe(Tag<FootprintShape>) {
    static const Type type = enumeration<FootprintShape>({"circle", "capsule"});
    return type;
}

const Type& describe(Tag<ContactImpulse>) {
    using T = ContactImpulse;
    static const Type type = record<T>(
        "ContactImpulse",
        field<&T::mass>("mass", "", {0, 1e12},
                        "Heavier moves less and shoves more. Only ratios matter. 0 is immovable."),
        field<&T::radius>("radius", "m", {0, 1e5},
                          "Unset, half the footprint's larger side, or for a capsule its smaller side."),
        field<&T::separation>("separation", "", fraction, "The share of an overlap that one step takes out."),
        field<&T::restitution>("restitution", "", fraction, "0 is a dead thud, and 1 is billiard balls."),
        field<&T::max_impulse>("max_impulse", "m/s", {0, 1e12},
                               "The greatest change of speed that one contact gives in one step."),
        field<&T::footprint>("footprint", "A capsule lies along the larger side, and is as long."),
        field<&T::height>("height", "m", {0, 1e6}, "Around its centre. Unset, it reaches up and down without end."),
        field<&T::active>("active", "False leaves it out of all contacts, as for a pooled car between lives."));
    return type;
}

} // namespace crumple
