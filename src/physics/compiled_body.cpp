#include "physics/compiled_body.hpp"

namespace crumple::physics {
namespace {

struct PrincipalAxes {
    Quat rotation;
    Vec3 moments;
};

// Jacobi's method: each turn about one axis takes away the product of inertia of the other two.
PrincipalAxes principal_axes(const Mat3& inertia) {
    constexpr int most_turns = 16;
    const float scale = std::max({inertia.x.x, inertia.y.y, inertia.z.z});
    Quat rotation;
    Mat3 m = inertia;
    for (int turn = 0; turn < most_turns; ++turn) {
        const std::array products{m.y.z, m.z.x, m.x.y};
        const std::array differences{m.y.y - m.z.z, m.z.z - m.x.x, m.x.x - m.y.y};
        const auto axis = static_cast<std::size_t>(
            std::ranges::max_element(products, {}, [](float p) { return std::abs(p); }) - products.begin());
        if (std::abs(products[axis]) <= 2e-7f * scale) {
            break;
        }
        const float cotangent = differences[axis] / (2 * products[axis]); // Of twice the angle.
        const float tangent = std::copysign(1 / (std::abs(cotangent) + std::sqrt(square(cotangent) + 1)), cotangent);
        std::array<float, 3> half{};
        half[axis] = tangent / (1 + std::sqrt(square(tangent) + 1));
        const float to_unit = 1 / std::sqrt(1 + square(half[axis]));
        rotation = rotation * Quat{half[0] * to_unit, half[1] * to_unit, half[2] * to_unit, to_unit};
        const Mat3 axes = to_matrix(rotation);
        m = transposed(axes) * inertia * axes;
    }
    // Rounding can take a needle's least moment to zero or below.
    return {normalized(rotation), max({m.x.x, m.y.y, m.z.z}, splat(1e-7f * scale))};
}

Vec2 shelter_of(std::span<const BodyPiece> hull, std::span<const BodyPiece> wheels) {
    Bounds box;
    for (const BodyPiece& piece : hull) {
        box = merged(box, piece.box);
    }
    const Bounds shaft{box.min - Vec3{0.02f, 1e9f, 0.02f}, box.max + Vec3{0.02f, 0, 0.02f}};
    const bool is_sheltered =
        std::ranges::all_of(wheels, [&](const BodyPiece& wheel) { return contains(shaft, wheel.box); });
    return is_sheltered ? Vec2{center(box).y, half_extents(box).y} : Vec2{};
}

} // namespace

CompiledBody::CompiledBody(BodyDef definition) : def(std::move(definition)) {
    rigid.center = def.kind == BodyKind::fixed ? Vec3{} : def.mass.center;
    for (const Collider& collider : def.colliders) {
        add_pieces(collider, false);
    }
    const std::size_t own_pieces = pieces.size();
    for (const Collider& wheel : def.wheels) {
        add_pieces(wheel, true);
    }
    rigid.wheels = static_cast<std::uint8_t>(pieces.size() - own_pieces);
    if (rigid.wheels > 0) {
        rigid.shelter = shelter_of(std::span(pieces).first(def.colliders[0].solid->pieces.size()),
                                   std::span(pieces).last(rigid.wheels));
    }
    if (pieces.size() > few_pieces) {
        std::vector<Bounds> boxes(pieces.size());
        std::ranges::transform(pieces, boxes.begin(), &BodyPiece::box);
        tree_.build(boxes);
        tree_.freeze();
    }

    rigid.is_one_piece = own_pieces == 1 && !has_triangles;
    rigid.kind = def.kind;
    rigid.collides_with = def.collides_with;
    rigid.ignored = def.ignored;
    rigid.layer = static_cast<std::uint8_t>(def.layer);
    rigid.sensor = def.sensor;
    rigid.ghost = def.ghost;
    rigid.is_sprung = def.is_sprung;
    if (def.kind == BodyKind::dynamic) {
        const auto [rotation, i] = principal_axes(def.mass.inertia);
        rigid.inverse_mass = 1 / def.mass.mass;
        rigid.principal = rotation;
        rigid.moments = i;
        rigid.coupling = {(i.y - i.z) / i.x, (i.z - i.x) / i.y, (i.x - i.y) / i.z};
    }
}

void CompiledBody::add_pieces(const Collider& collider, bool is_wheel) {
    for (const Piece& piece : collider.solid->pieces) {
        const Pose pose = collider.pose * piece.pose;
        const Affine place = to_affine({pose.position - rigid.center, normalized(pose.rotation)});
        const collision::Convex* convex = piece.convex.get();
        const Bounds box = place * piece.bounds();
        pieces.push_back({convex, piece.triangles.get(), place, box, collider.material,
                          collider.tag | (is_wheel ? wheel_tag : 0), pose.rotation != Quat{}, is_wheel});

        const float corner = length(max(abs(box.min), abs(box.max)));
        const float radius = convex ? std::min(corner, length(place.origin) + convex->outer_radius) : corner;
        const bool is_ball = convex != nullptr && convex->kind == collision::ConvexKind::sphere;
        rigid.box = merged(rigid.box, box);
        rigid.radius = std::max(rigid.radius, radius);
        rigid.swing_radius = std::max(rigid.swing_radius, is_ball ? length(place.origin) : radius);
        rigid.has_round |= convex != nullptr && convex->is_round();
        has_triangles |= convex == nullptr;
        if (convex != nullptr && !is_wheel && convex->inner_radius > rigid.thickness) {
            rigid.core = place.origin;
            rigid.thickness = convex->inner_radius;
        }
    }
}

void CompiledBody::find_pieces(const Bounds& box, std::vector<std::uint32_t>& found, bool with_wheels) const {
    const std::size_t count = pieces.size() - (with_wheels ? 0 : rigid.wheels);
    found.clear();
    if (pieces.size() > few_pieces) {
        tree_.for_each_near(box, [&](std::uint32_t piece) {
            if (piece < count) {
                found.push_back(piece);
            }
            return true;
        });
        std::ranges::sort(found);
        return;
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        if (overlap(box, pieces[i].box)) {
            found.push_back(i);
        }
    }
}

} // namespace crumple::physics
