#include "physics/fields.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple {
namespace {

constexpr Range friction_range{0, 100};
constexpr Range load_range{0, 1e15};
constexpr Range direction_range{-1e9, 1e9};

Status check_convex(const ConvexShape& convex) {
    if (convex.points.size() < 4) {
        return fail(ErrorCode::shape, "points", "a hull needs at least 4 points, not {}", convex.points.size());
    }
    return {};
}

Status check_compound(const CompoundShape& compound) {
    return compound.children.empty() ? fail(ErrorCode::shape, "children", "needs at least one shape") : Status();
}

Status check_surfaces(const std::vector<Surface>& surfaces, std::size_t count, std::string_view things) {
    if (!surfaces.empty() && surfaces.size() != count) {
        return fail(ErrorCode::shape, "surfaces", "has {} entries for {} {}", surfaces.size(), count, things);
    }
    return {};
}

Status check_height_field(const HeightFieldShape& field) {
    CRUMPLE_TRY(within("heights", check_height_count(field.heights.size())));
    if (field.heights.size() % field.columns != 0 || field.heights.size() / field.columns < 2) {
        return fail(ErrorCode::shape, "heights", "must be two or more full rows of {}, not {} numbers", field.columns,
                    field.heights.size());
    }
    const std::size_t cells = (field.columns - 1) * (field.heights.size() / field.columns - 1);
    return check_surfaces(field.surfaces, cells, "cells");
}

Status check_mesh(const MeshShape& mesh) {
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
        return fail(ErrorCode::shape, "indices", "must be three for each of one or more triangles, not {} numbers",
                    mesh.indices.size());
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] >= mesh.vertices.size()) {
            return fail(ErrorCode::shape, fmt::format("indices[{}]", i), "is {}, but there are only {} vertices",
                        mesh.indices[i], mesh.vertices.size());
        }
    }
    return check_surfaces(mesh.surfaces, mesh.indices.size() / 3, "triangles");
}

bool has_no_inside(const Shape& shape) {
    if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
        return std::ranges::any_of(compound->children,
                                   [](const PlacedShape& child) { return has_no_inside(child.shape); });
    }
    return std::holds_alternative<MeshShape>(shape) || std::holds_alternative<HeightFieldShape>(shape);
}

Status check_body(const Body& body) {
    if (body.kind != BodyKind::dynamic) {
        return {};
    }
    const auto refuse = [](std::string_view path) {
        return fail(ErrorCode::shape, path,
                    "a dynamic body cannot use a Mesh or a HeightField; use Convex, or make it Fixed or Kinematic");
    };
    if (has_no_inside(body.shape)) {
        return refuse("shape");
    }
    for (std::size_t i = 0; i < body.extra_colliders.size(); ++i) {
        if (has_no_inside(body.extra_colliders[i].shape)) {
            return refuse(fmt::format("extra_colliders[{}].shape", i));
        }
    }
    return {};
}

Status check_direction(std::string_view path, Vec3 direction) {
    return length(direction) < 1e-9f ? fail(ErrorCode::range, path, "must not be zero") : Status();
}

Status check_fields_of_kind(const Joint& joint) {
    using enum JointKind;
    const auto is = [&](auto... kinds) { return ((joint.kind == kinds) || ...); };
    const bool holds_a_turn = is(fixed, hinge, slider) || (is(ball) && (joint.limits || joint.cone_limit));
    constexpr std::string_view turn_holders = "a fixed joint, a hinge, a slider or a ball with limits";
    struct Use {
        std::string_view field;
        bool is_set, is_used;
        std::string_view users;
    };
    for (const auto& [field, is_set, is_used, users] : std::initializer_list<Use>{
             {"axis", joint.axis != Joint{}.axis, !is(rope, spring), "a hinge, a slider or a ball"},
             {"limits", joint.limits.has_value(), is(hinge, slider, ball), "a hinge, a slider or a ball"},
             {"friction_torque", joint.friction_torque > 0, is(hinge), "a hinge"},
             {"motor", joint.motor.has_value(), is(hinge, slider), "a hinge or a slider"},
             {"cone_limit", joint.cone_limit.has_value(), is(ball), "a ball"},
             {"length", joint.length.has_value(), is(rope, spring), "a rope or a spring"},
             {"stiffness", joint.stiffness > 0, is(spring), "a spring"},
             {"damping", joint.damping > 0, is(spring), "a spring"},
             {"yield_torque", joint.yield_torque.has_value(), holds_a_turn, turn_holders},
             {"break_torque", joint.break_torque.has_value(), holds_a_turn, turn_holders},
             {"break_distance", joint.break_distance.has_value(), joint.yield_force.has_value(),
              "a joint with a yield_force"},
             {"break_angle", joint.break_angle.has_value(), joint.yield_torque.has_value(),
              "a joint with a yield_torque"}}) {
        if (is_set && !is_used) {
            return fail(ErrorCode::range, field, "is only for {}", users);
        }
    }
    return {};
}

Status check_limits(Vec2 limits, JointKind kind) {
    if (limits.x > limits.y) {
        return fail(ErrorCode::range, "", "must be [least, greatest], not [{}, {}]", limits.x, limits.y);
    }
    return kind == JointKind::slider ? Status() : validate(type_of<Vec2>(), &limits, {-pi, pi});
}

Status check_yield(std::string_view load, std::optional<float> yields_at, std::optional<float> breaks_at) {
    if (yields_at && breaks_at && *yields_at >= *breaks_at) {
        return fail(ErrorCode::range, fmt::format("yield_{}", load),
                    "must be below break_{}, which is {}, or the joint breaks before it yields", load, *breaks_at);
    }
    return {};
}

Status check_joint(const Joint& joint) {
    CRUMPLE_TRY(check_direction("axis", joint.axis));
    CRUMPLE_TRY(check_fields_of_kind(joint));
    CRUMPLE_TRY(joint.limits ? within("limits", check_limits(*joint.limits, joint.kind)) : Status());
    if (joint.kind == JointKind::spring && joint.stiffness == 0 && joint.damping == 0) {
        return fail(ErrorCode::range, "stiffness", "a spring needs stiffness or damping");
    }
    if (joint.kind == JointKind::rope && !joint.length && !joint.other_anchor) {
        return fail(ErrorCode::range, "length", "a rope needs a length or an other_anchor");
    }
    if (joint.motor && joint.motor->max_force == 0 && joint.motor->speed != 0) {
        return fail(ErrorCode::range, "motor.max_force", "must be above 0 for a motor that has a speed");
    }
    CRUMPLE_TRY(check_yield("force", joint.yield_force, joint.break_force));
    return check_yield("torque", joint.yield_torque, joint.break_torque);
}

Status check_ray(const Ray& ray) { return check_direction("direction", ray.direction); }
Status check_cast(const ShapeCast& cast) { return check_direction("direction", cast.direction); }

} // namespace

const Type& describe(Tag<BoxShape>) {
    static const Type type = record<BoxShape>(
        "Box", field<&BoxShape::half_extents>("half_extents", "m", extent, "Half the size along each axis"));
    return type;
}

const Type& describe(Tag<SphereShape>) {
    static const Type type =
        record<SphereShape>("Sphere", field<&SphereShape::radius>("radius", "m", extent, "Half the diameter"));
    return type;
}

const Type& describe(Tag<CylinderShape>) {
    static const Type type = record<CylinderShape>(
        "Cylinder", field<&CylinderShape::radius>("radius", "m", extent, "Half the diameter"),
        field<&CylinderShape::half_height>("half_height", "m", extent, "Half the length, along Y"));
    return type;
}

const Type& describe(Tag<CapsuleShape>) {
    static const Type type = record<CapsuleShape>(
        "Capsule", field<&CapsuleShape::radius>("radius", "m", extent, "Half the diameter"),
        field<&CapsuleShape::half_height>("half_height", "m", extent, "Half the length along Y, without the caps"));
    return type;
}

const Type& describe(Tag<ConvexShape>) {
    static const Type type =
        record<ConvexShape>(
            "Convex",
            field<&ConvexShape::points>("points", "m", coordinate, "The shape is their convex hull").required())
            .checked_by<ConvexShape, check_convex>();
    return type;
}

const Type& describe(Tag<CompoundShape>) {
    static const Type type =
        record<CompoundShape>("Compound",
                              field<&CompoundShape::children>("children", "The shapes that it is made of").required())
            .checked_by<CompoundShape, check_compound>();
    return type;
}

Status check_height_count(std::size_t count) {
    if (constexpr std::size_t most = std::size_t{2049} * 2049; count > most) {
        return fail(ErrorCode::capacity, "", "has {} numbers, and one height field takes {}; split it into several",
                    count, most);
    }
    return {};
}

const Type& describe(Tag<HeightFieldShape>) {
    using T = HeightFieldShape;
    static const Type type =
        record<T>("HeightField", field<&T::columns>("columns", "", {2, 16384}, "Heights in each row").required(),
                  field<&T::cell_size>("cell_size", "m", extent, "The distance between neighbouring heights"),
                  field<&T::heights>("heights", "m", coordinate,
                                     "Rows along X that follow each other along Z, centred on the origin")
                      .required(),
                  field<&T::surfaces>("surfaces", "One for each cell, row after row; if empty, the collider's"))
            .checked_by<T, check_height_field>();
    return type;
}

const Type& describe(Tag<MeshShape>) {
    static const Type type =
        record<MeshShape>(
            "Mesh", field<&MeshShape::vertices>("vertices", "m", coordinate, "The corners of the triangles").required(),
            field<&MeshShape::indices>("indices", "Three for each triangle, counter-clockwise seen from outside")
                .required(),
            field<&MeshShape::double_sided>("double_sided", "Whether they are solid from behind as well"),
            field<&MeshShape::surfaces>("surfaces", "One for each triangle; if empty, the collider's"))
            .checked_by<MeshShape, check_mesh>();
    return type;
}

const Type& describe(Tag<MaterialSurface>) {
    using T = MaterialSurface;
    static const Type type =
        record<T>("MaterialSurface", field<&T::material>("material", "Its name in the model").required(),
                  field<&T::surface>("surface", "What its triangles are like to drive on").required());
    return type;
}

const Type& describe(Tag<ModelShape>) {
    static const Type type = record<ModelShape>(
        "Model",
        field<&ModelShape::path>("path", "A model, used as triangles, or as their hull on a dynamic body")
            .required()
            .file(),
        field<&ModelShape::node>("node", "Only this node and its descendants; empty for the whole model"),
        field<&ModelShape::surfaces>("surfaces", "By material; the other triangles have the collider's"),
        field<&ModelShape::track>(
            "track", "Leaves out its sky and water, and guesses the other surfaces from names and colours"));
    return type;
}

const Type& describe(Tag<Shape>) {
    static const Type type = choice("Shape", Tag<Shape>{});
    return type;
}

const Type& describe(Tag<PlacedShape>) {
    using T = PlacedShape;
    static const Type type = record<T>(
        "PlacedShape", field<&T::shape>("shape", "Its geometry").required(),
        field<&T::position>("position", "m", coordinate, "In the compound's frame, or for a query in the world"),
        field<&T::rotation>("rotation", "In the same frame"));
    return type;
}

const Type& describe(Tag<Surface>) {
    static const Type type =
        enumeration<Surface>({"asphalt",   "concrete",  "grass",     "dirt",      "sand",      "gravel",   "snow",
                              "ice",       "wet",       "metal",     "rubber",    "custom_1",  "custom_2", "custom_3",
                              "custom_4",  "custom_5",  "custom_6",  "custom_7",  "custom_8",  "custom_9", "custom_10",
                              "custom_11", "custom_12", "custom_13", "custom_14", "custom_15", "custom_16"});
    return type;
}

const Type& describe(Tag<SurfaceKind>) {
    using T = SurfaceKind;
    static const Type type =
        record<T>("SurfaceKind", field<&T::surface>("surface", "The one that it defines, or redefines").required(),
                  field<&T::grip>("grip", "", {0, 10}, "Multiplies a tyre's friction"),
                  field<&T::drag>("drag", "", {0, 100}, "Multiplies a tyre's rolling resistance"));
    return type;
}

const Type& describe(Tag<ExtraCollider>) {
    using T = ExtraCollider;
    static const Type type =
        record<T>("ExtraCollider", field<&T::shape>("shape", "Its geometry, which adds no mass").required(),
                  field<&T::position>("position", "m", coordinate, "In the body's frame"),
                  field<&T::rotation>("rotation", "In the body's frame"),
                  field<&T::friction>("friction", "", friction_range, "Takes the place of the body's"),
                  field<&T::restitution>("restitution", "", fraction, "Takes the place of the body's"),
                  field<&T::surface>("surface", "Takes the place of the body's"));
    return type;
}

const Type& describe(Tag<BodyKind>) {
    static const Type type = enumeration<BodyKind>({"Fixed", "Kinematic", "Dynamic"});
    return type;
}

const Type& describe(Tag<Body>) {
    using T = Body;
    static const Type type =
        record<T>(
            "Body", field<&T::kind>("kind", "Fixed stays put, Kinematic moves as told, Dynamic obeys forces"),
            field<&T::shape>("shape", "What it collides as, and what its mass fills"),
            field<&T::density>("density", "kg/m³", {1e-3, 1e6}, "Gives the mass where `mass` is unset"),
            field<&T::mass>("mass", "kg", {1e-4, 1e10}, "Takes the place of `density`"),
            field<&T::center_of_mass>("center_of_mass", "m", coordinate, "In the body's frame; unset, the shape's"),
            field<&T::inertia>("inertia", "kg m²", {1e-9, 1e15},
                               "About the body's axes, through its centre of mass; unset, the shape's"),
            field<&T::friction>("friction", "", friction_range, "A contact uses the product of the two sides'"),
            field<&T::restitution>("restitution", "", fraction, "A contact uses the greater of the two sides'"),
            field<&T::surface>("surface", "What it is like to drive on"),
            field<&T::sensor>("sensor", "Reports contacts and stops nothing"),
            field<&T::extra_colliders>("extra_colliders", "Further shapes, each with its own material"),
            field<&T::layer>("layer", "", {0, 31}, "Its collision layer; torn-off parts are on 31"),
            field<&T::collides_with>("collides_with", "One bit for each layer; both bodies have to agree"))
            .checked_by<T, check_body>();
    return type;
}

const Type& describe(Tag<JointKind>) {
    static const Type type = enumeration<JointKind>({"fixed", "hinge", "ball", "slider", "rope", "spring"});
    return type;
}

const Type& describe(Tag<JointMotor>) {
    using T = JointMotor;
    static const Type type =
        record<T>("JointMotor", field<&T::speed>("speed", "rad/s or m/s", {-1e4, 1e4}, "What it tries to reach"),
                  field<&T::max_force>("max_force", "N m or N", load_range, "The most that it can give"));
    return type;
}

const Type& describe(Tag<Joint>) {
    using T = Joint;
    static const Type type =
        record<T>(
            "Joint", field<&T::kind>("kind", "What the joint leaves free"),
            field<&T::other>("other", "The body that this one is held to; none for the world"),
            field<&T::anchor>("anchor", "m", coordinate, "Where the joint is, in this body's frame"),
            field<&T::other_anchor>("other_anchor", "m", coordinate,
                                    "In the other's frame; unset, wherever `anchor` is now"),
            field<&T::axis>("axis", "", direction_range,
                            "Of a hinge, a slider or a ball's twist, in this body's frame"),
            field<&T::limits>(
                "limits", "rad or m", coordinate,
                "The least and greatest angle of a hinge, twist of a ball (each within ±π) or position of a slider"),
            field<&T::friction_torque>("friction_torque", "N m", {0, 1e12}, "What it takes to turn a hinge"),
            field<&T::break_force>("break_force", "N", load_range, "The joint lets go above this force"),
            field<&T::collide>(
                "collide",
                "Whether the two bodies still collide; unset, they do on a rope, a spring or a trailer's hitch"),
            field<&T::motor>("motor", "Drives a hinge or a slider"),
            field<&T::cone_limit>("cone_limit", "rad", {0, pi}, "How far a ball's axis may swing"),
            field<&T::length>("length", "m", {0, 1e5}, "Of a rope, or of a spring at rest; unset, as it is now"),
            field<&T::stiffness>("stiffness", "N/m", load_range, "Of a spring"),
            field<&T::damping>("damping", "N s/m", load_range, "Of a spring"),
            field<&T::yield_force>("yield_force", "N", load_range, "Above this force it gives way, and stays so"),
            field<&T::yield_torque>("yield_torque", "N m", load_range, "Above this torque it bends, and stays bent"),
            field<&T::break_torque>("break_torque", "N m", load_range, "The joint lets go above this torque"),
            field<&T::break_distance>("break_distance", "m", {0, 1e5}, "It lets go when it has given way this far"),
            field<&T::break_angle>("break_angle", "rad", {0, pi}, "It lets go when it has bent this far"))
            .checked_by<T, check_joint>();
    return type;
}

const Type& describe(Tag<JointState>) {
    using T = JointState;
    static const Type type = record<T>(
        "JointState", field<&T::angle>("angle", "rad", unbounded, "How far a hinge has turned or a ball has twisted"),
        field<&T::distance>("distance", "m", unbounded, "How far a slider has moved, or else that between the anchors"),
        field<&T::force>("force", "N", unbounded, "What it passed in the last step"),
        field<&T::bend_distance>("bend_distance", "m", unbounded, "How far it has given way"),
        field<&T::bend_angle>("bend_angle", "rad", unbounded, "How far it has bent"));
    return type;
}

const Type& describe(Tag<Ray>) {
    static const Type type =
        record<Ray>("Ray", field<&Ray::origin>("origin", "m", coordinate, "Where it starts"),
                    field<&Ray::direction>("direction", "", direction_range, "Where it points; of any length but zero"),
                    field<&Ray::max_distance>("max_distance", "m", {0, 1e7}, "How far it reaches"))
            .checked_by<Ray, check_ray>();
    return type;
}

const Type& describe(Tag<ShapeCast>) {
    using T = ShapeCast;
    static const Type type =
        record<T>("ShapeCast", field<&T::shape>("shape", "Convex, or a compound of such.").required(),
                  field<&T::position>("position", "m", coordinate, "Where it starts"),
                  field<&T::rotation>("rotation", "In the world; it does not turn"),
                  field<&T::direction>("direction", "", direction_range, "Where it goes; of any length but zero"),
                  field<&T::max_distance>("max_distance", "m", {0, 1e7}, "How far it goes"))
            .checked_by<T, check_cast>();
    return type;
}

const Type& describe(Tag<QueryFilter>) {
    using T = QueryFilter;
    static const Type type =
        record<T>("QueryFilter", field<&T::collides_with>("collides_with", "One bit for each layer to search"),
                  field<&T::ignore>("ignore", "Entities to pass through, with their parts"));
    return type;
}

} // namespace crumple
