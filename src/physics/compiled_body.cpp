#include "physics/compiled_body.hpp"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace crumple::physics {
namespace {

constexpr float negligible_offset = 1e-6f; // m

std::vector<Piece> pieces_of(const BodyDef& def) {
    std::vector<Piece> pieces;
    for (std::uint32_t i = 0; i < def.colliders.size(); ++i) {
        for (const Piece& piece : def.colliders[i].solid->pieces) {
            const Pose pose = def.colliders[i].pose * piece.pose;
            pieces.push_back({piece.shape, {pose.position, normalized(pose.rotation)}, i});
        }
    }
    return pieces;
}

// One shape for all the pieces. A lone piece that is only shifted needs no wrapper, since bodies are placed by their
// centre of mass anyway.
Piece joined(const std::vector<Piece>& pieces) {
    if (pieces.size() == 1 && pieces[0].pose.rotation == Quat{}) {
        return pieces[0];
    }
    if (pieces.size() == 1) {
        const Piece& piece = pieces[0];
        return {new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(), to_jolt(piece.pose.rotation), piece.shape),
                {piece.pose.position}};
    }
    JPH::StaticCompoundShapeSettings settings;
    for (const Piece& piece : pieces) {
        settings.AddShape(to_jolt(piece.pose.position), to_jolt(piece.pose.rotation), piece.shape, piece.collider);
    }
    const JPH::Shape::ShapeResult compound = settings.Create();
    if (compound.HasError()) { // Only for a definition that `check` refuses.
        return {new JPH::EmptyShape};
    }
    return {compound.Get().GetPtr()};
}

struct PrincipalAxes {
    Quat rotation;
    Vec3 moments;
};

PrincipalAxes principal_axes(const Mat3& inertia) {
    const Vec3 moments{inertia.x.x, inertia.y.y, inertia.z.z};
    const float scale = std::max({moments.x, moments.y, moments.z});
    PrincipalAxes axes{{}, moments};
    if (inertia != diagonal(moments)) {
        JPH::MassProperties unit;
        unit.mInertia = JPH::Mat44(JPH::Vec4(to_jolt(inertia.x / scale), 0), JPH::Vec4(to_jolt(inertia.y / scale), 0),
                                   JPH::Vec4(to_jolt(inertia.z / scale), 0), JPH::Vec4(0, 0, 0, 1));
        JPH::Mat44 rotation;
        JPH::Vec3 unit_moments;
        if (unit.DecomposePrincipalMomentsOfInertia(rotation, unit_moments)) {
            axes = {from_jolt(rotation.GetQuaternion().Normalized()), from_jolt(unit_moments) * scale};
        }
    }
    // Rounding can take a needle's least moment to zero or below.
    axes.moments = max(axes.moments, splat(1e-7f * scale));
    return axes;
}

bool same_stuff(const Collider& a, const Collider& b) {
    return a.tag == b.tag && a.material.friction == b.material.friction &&
           a.material.restitution == b.material.restitution;
}

} // namespace

Status check(const BodyDef& def) { return check_nameable(pieces_of(def)); }

CompiledBody::CompiledBody(BodyDef definition) : def(std::move(definition)) {
    const std::vector<Piece> pieces = pieces_of(def);
    has_curved = std::ranges::any_of(pieces, [](const Piece& piece) { return is_curved(*piece.shape); });
    has_one_material =
        std::ranges::all_of(def.colliders, [&](const Collider& c) { return same_stuff(c, def.colliders[0]); });

    const Piece whole = joined(pieces);
    compound_ = whole.shape->GetType() == JPH::EShapeType::Compound ? whole.shape.GetPtr() : nullptr;
    rigid.center = def.kind == BodyKind::fixed ? Vec3{} : def.mass.center;
    const Vec3 offset = rigid.center - whole.pose.position - from_jolt(whole.shape->GetCenterOfMass());
    shape_ = whole.shape;
    if (length(offset) > negligible_offset) {
        shape_ = new JPH::OffsetCenterOfMassShape(whole.shape, to_jolt(offset));
    }

    const Piece& largest = *std::ranges::max_element(pieces, {}, [](const Piece& p) { return p.shape->GetVolume(); });
    core = largest.pose * from_jolt(largest.shape->GetCenterOfMass()) - rigid.center;
    thickness = largest.shape->GetInnerRadius();

    const Bounds box = from_jolt(shape_->GetLocalBounds());
    rigid.shape = shape_;
    rigid.radius = length(max(abs(box.min), abs(box.max)));
    rigid.kind = def.kind;
    rigid.sensor = def.sensor;
    if (def.kind == BodyKind::dynamic) {
        const auto [rotation, i] = principal_axes(def.mass.inertia);
        rigid.principal = rotation;
        rigid.moments = i;
        rigid.coupling = {(i.y - i.z) / i.x, (i.z - i.x) / i.y, (i.x - i.y) / i.z};
    }
}

const Collider& CompiledBody::collider(const JPH::SubShapeID& id) const {
    if (compound_ == nullptr) {
        return def.colliders[0];
    }
    const auto& compound = static_cast<const JPH::CompoundShape&>(*compound_);
    JPH::SubShapeID within_piece;
    return def.colliders[compound.GetCompoundUserData(compound.GetSubShapeIndexFromID(id, within_piece))];
}

} // namespace crumple::physics
