// The tables of the components.
#include "world/fields.hpp"

namespace crumple {
namespace {

constexpr Range brightness{0, 100};
constexpr Range strength{0, 1e15};

} // namespace

const Type& describe(Tag<Transform3D>) {
    using T = Transform3D;
    // With room for a body that has stopped beyond the widest bounds, so that a scene saved with it loads again.
    constexpr Range place{2 * coordinate.min, 2 * coordinate.max};
    static const Type type =
        record<T>("Transform3D", field<&T::position>("position", "m", place, "Of the origin."),
                  field<&T::rotation>("rotation", "A quaternion, as x, y, z, w."),
                  field<&T::scale>("scale", "", {1e-6, 1e6},
                                   "Of the picture and of Model shapes. Other shapes have their own sizes."));
    return type;
}

const Type& describe(Tag<MeshRenderer>) {
    using T = MeshRenderer;
    static const Type type = record<T>(
        "MeshRenderer",
        field<&T::model>("model", "A glTF, GLB, OBJ or STL file, or a name such as builtin:car_body. builtin:collider "
                                  "is the entity's own shapes.")
            .required()
            .file(),
        field<&T::base_color>("base_color", "", brightness, "Multiplies the model's colours."),
        field<&T::nodes>("nodes", "Shows only these nodes and their descendants."),
        field<&T::hidden_nodes>("hidden_nodes", "Hides these nodes and their descendants."),
        field<&T::placement>(
            "placement", "Where the model is in the entity's frame, for models with another origin, facing or scale."),
        field<&T::fit>("fit",
                       "Stretches it to fill the box around the entity's shape. It keeps the placement's rotation."));
    return type;
}

const Type& describe(Tag<VehicleVisual>) {
    static const Type type = enumeration<VehicleVisual>({"auto", "proxy", "none"});
    return type;
}

const Type& describe(Tag<Vehicle>) {
    using T = Vehicle;
    static const Type type = record<T>(
        "Vehicle", field<&T::preset>("preset", "What the description starts from."),
        field<&T::overrides>("overrides", "A merge patch of the preset's description."),
        field<&T::visual>("visual", "Draws a box and wheels: auto leaves out the box when there is a MeshRenderer."),
        field<&T::wheel_mesh>("wheel_mesh",
                              "A model drawn at every wheel, with its axle along X, and mirrored on the left.")
            .file(),
        field<&T::wheel_mesh_scale>("wheel_mesh_scale", "", {1e-6, 1e6}, "Of that model."),
        field<&T::wheel_meshes>(
            "wheel_meshes", "A model for each wheel, placed with its centre at the origin, in place of wheel_mesh."),
        field<&T::color>("color", "", brightness, "Of the box."));
    return type;
}

const Type& describe(Tag<StandIn>) {
    using T = StandIn;
    static const Type type = record<T>(
        "StandIn", field<&T::vehicle>("vehicle", "It gives the arcade car its hull, mass, wheels and ride height."),
        field<&T::on_impact>("on_impact",
                             "Whether the car becomes that vehicle when a rigid body is about to hit it."));
    return type;
}

const Type& describe(Tag<VehicleDamage>) {
    using T = VehicleDamage;
    static const Type type =
        record<T>("VehicleDamage", field<&T::overrides>("overrides", "A merge patch of the defaults."));
    return type;
}

const Type& describe(Tag<ExtraMesh>) {
    using T = ExtraMesh;
    static const Type type = record<T>(
        "ExtraMesh", field<&T::renderer>("renderer", "The model, and its place.").required(),
        field<&T::deform_nodes>("deform_nodes", "Only these nodes and their descendants deform. Unset, all do."));
    return type;
}

const Type& describe(Tag<DeformableMesh>) {
    using T = DeformableMesh;
    static const Type type = record<T>(
        "DeformableMesh", field<&T::source>("source", "A model to draw in place of the MeshRenderer's.").file(),
        field<&T::overrides>("overrides", "A merge patch of the VehicleDamage's deform."),
        field<&T::deform_nodes>("deform_nodes", "Only these nodes and their descendants deform. Unset, all do."),
        field<&T::extra_meshes>("extra_meshes", "Further models that deform with it."));
    return type;
}

const Type& describe(Tag<PartHinge>) {
    using T = PartHinge;
    static const Type type = record<T>(
        "PartHinge", field<&T::anchor>("anchor", "m", {-100, 100}, "A point of the hinge, in the part's frame."),
        field<&T::axis>("axis", "", {-100, 100}, "In the part's frame. It opens counter-clockwise about this."),
        field<&T::max_angle>("max_angle", "rad", {0.01, 3.1}, "How far it opens."),
        field<&T::latch>("latch", "", fraction,
                         "The share of the load that would tear the part off at which the latch gives."),
        field<&T::min_angle>("min_angle", "rad", {0, 3.1},
                             "Once it has opened this far, its bent hinge lets it shut no further."),
        field<&T::either_end>("either_end",
                              "It may hang from the mirror image of this hinge, and holds on where it is hit least."));
    return type;
}

const Type& describe(Tag<DetachablePart>) {
    using T = DetachablePart;
    static const Type type =
        record<T>(
            "DetachablePart",
            field<&T::vehicle>("vehicle", "The entity that carries it, which has VehicleDamage.").required(),
            field<&T::nodes>("nodes",
                             "Of the carrier's model. They give the part its picture, its hull and its place."),
            field<&T::half_extents>("half_extents", "m", {1e-3, 100}, "Half the size of its box."),
            field<&T::shape>("shape", "Collides in place of the box."),
            field<&T::mass>("mass", "kg", {1e-3, 1e6}, "It adds to the carrier's while it is on."),
            field<&T::break_force>("break_force", "N", strength,
                                   "One hit above this tears it off. Force is impulse over a sixtieth of a second."),
            field<&T::break_impulse>("break_impulse", "N s", strength, "Hits that add up to this tear it off."),
            field<&T::reach>("reach", "m", {0, 1000}, "How near a hit on the carrier has to be to load it."),
            field<&T::detach_speed>("detach_speed", "m/s", {0, 100}, "How fast it is thrown clear."),
            field<&T::hinge>("hinge", "Lets it come unlatched and swing before it tears off."))
            .refused_as(ErrorCode::damage_desc);
    return type;
}

const Type& describe(Tag<Components>) {
    using T = Components;
    static const Type type = record<T>(
        "Components", field<&T::transform>("Transform3D", "Where the entity is."),
        field<&T::mesh_renderer>("MeshRenderer", "What it looks like."), field<&T::body>("Body", "A rigid body."),
        field<&T::joint>("Joint", "Holds its body to another, or to the world."),
        field<&T::vehicle>("Vehicle", "A wheeled vehicle, which brings its own body."),
        field<&T::damage>("VehicleDamage", "Impact damage, on a vehicle or any dynamic body."),
        field<&T::deformation>("Deformation", "A lattice by which impacts bend its collider."),
        field<&T::deformable_mesh>("DeformableMesh", "Shows dents on its mesh."),
        field<&T::part>("DetachablePart", "Rides on another entity until a hit tears it off."),
        field<&T::path_driver>("PathDriver", "Drives its vehicle along a path, or after a target."),
        field<&T::soft_body>("SoftBody",
                             "Nodes and beams, which crumple or wobble. `{}` on a vehicle is a car's crash structure."),
        field<&T::vessel>("Vessel", "A boat, submarine or balloon, which brings its own body."),
        field<&T::mesh_primitive>("MeshPrimitive", "A plain shape, as its picture and its footprint."),
        field<&T::car_drive>("CarDrive", "An arcade car, which has no rigid body and moves itself."),
        field<&T::contact_impulse>("ContactImpulse", "Lets it bump arcade cars, and be bumped by them."),
        field<&T::stand_in>("StandIn", "The Vehicle that its CarDrive stands in for."),
        field<&T::joints>("Joints", "A list of further joints, each like a Joint. One that has broken is null."));
    return type;
}

} // namespace crumple
