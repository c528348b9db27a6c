#include "world/defs/torn_def.hpp"

#include "core/error.hpp"

namespace crumple::world {
namespace {

/// In cells. Each structure stops this far short of the tear. The shreds there bear no load, and would hook on to what
/// has torn them.
constexpr float tear_gap = 0.3f;
constexpr float thinnest_hull = 0.01f; // m

Result<deform::PiecesPtr> pieces_on_side(const EntityDef& piece, const deform::Pieces& whole) {
    const float gap = tear_gap * piece.structure_params->layout->grid.cell_size().z;
    const bool is_front = piece.is_front_piece();
    const float end = piece.tear_z() + (is_front ? gap : -gap);
    std::vector<physics::SolidPtr> hulls;
    for (const physics::SolidPtr& hull : whole.hulls) {
        const Bounds box = physics::bounds(*hull);
        if ((is_front ? box.max.z - end : end - box.min.z) < thinnest_hull) {
            continue;
        }
        if (box.min.z < end && box.max.z > end) {
            CRUMPLE_TRY_ASSIGN(const auto halves, deform::split_hull(*hull, 2, end));
            hulls.push_back(halves[is_front ? 1 : 0]);
        } else {
            hulls.push_back(hull);
        }
    }
    CRUMPLE_TRY(expect(!hulls.empty(), "section"));
    // The bounds are those of the grid, which stays the whole car's.
    return std::make_shared<const deform::Pieces>(deform::Pieces{hulls, physics::make_compound(hulls), whole.bounds});
}

// The mass is taken to lie evenly along the car, over the length that gives its inertia. The two shares then add up to
// its mass, its centre and its inertia exactly.
MassProperties mass_on_side(const EntityDef& piece, const MassProperties& whole) {
    const Mat3& inertia = whole.inertia;
    const float along = std::max((inertia.x.x + inertia.y.y - inertia.z.z) / 2, 0.01f * inertia.y.y); // ∫ z² dm
    const float half_length = std::sqrt(3 * along / whole.mass);

    // Each piece has to outweigh the wheels that it may lose.
    constexpr float lightest = 0.1f;
    const auto ahead = std::ranges::count_if(piece.wheel_anchors, [&](Vec3 at) { return at.z > piece.tear_z(); });
    const float wheels_ahead = static_cast<float>(ahead) / static_cast<float>(piece.wheel_anchors.size());
    const float front = std::clamp((whole.center.z + half_length - piece.tear_z()) / (2 * half_length),
                                   lightest + max_mass_in_wheels * wheels_ahead,
                                   1 - lightest - max_mass_in_wheels * (1 - wheels_ahead));

    const float share = piece.is_front_piece() ? front : 1 - front;
    const float shift = (piece.is_front_piece() ? 1 - front : -front) * half_length;
    return {whole.mass * share, whole.center + Vec3{0, 0, shift},
            (inertia + diagonal({along, along, 0}) * (square(share) - 1)) * share};
}

DefPtr with_shape_of(const EntityDef& def, const EntityDef& other) {
    auto copy = std::make_shared<EntityDef>(def);
    copy->body = other.body;
    copy->body->layer = def.body->layer;
    copy->body->collides_with = def.body->collides_with;
    copy->hull = other.hull;
    copy->pieces = other.pieces;
    copy->structure_params = other.structure_params;
    copy->strength_map = other.strength_map;
    copy->tear = other.tear;
    copy->untorn = other.untorn;
    copy->hash = hash_def(*copy);
    return copy;
}

} // namespace

bool can_tear(const EntityDef& def) {
    const VehicleDesc* desc = def.vehicle();
    return desc != nullptr && !desc->steering_head && !desc->tracks && def.structure_params &&
           def.components.soft_body->material == SoftMaterial::sheet_metal && !def.tear;
}

bool can_tear_at(const structure::Grid& grid, std::uint32_t section) {
    const std::uint32_t whole = 2 * (grid.nodes[2] - 1);
    return section < whole && 5 * std::min(section, whole - section) >= whole;
}

Result<DefPtr> torn(const EntityDef& whole, const Tear& tear) {
    CRUMPLE_TRY(expect(can_tear(whole) && can_tear_at(whole.structure_params->layout->grid, tear.section), "section"));
    auto piece = std::make_shared<EntityDef>(whole);
    piece->tear = tear;
    piece->untorn = std::make_shared<const EntityDef>(whole);
    CRUMPLE_TRY_ASSIGN(piece->pieces, pieces_on_side(*piece, *whole.pieces));
    piece->hull = physics::bounds(*piece->pieces->solid);

    physics::BodyDef& body = *piece->body;
    body.colliders = {{piece->pieces->solid, {}, body.colliders[0].material}};
    body.mass = mass_on_side(*piece, body.mass);
    std::erase_if(body.wheels, [&](const physics::Collider& wheel) { return !piece->has_wheel(wheel.tag); });

    // Its metal is as strong as it was in the whole car.
    const structure::StructureParams& params = *whole.structure_params;
    SoftBody metal = *whole.components.soft_body;
    metal.strength = params.strength;
    metal.zones = params.zones;
    const structure::LayoutPtr layout = structure::lay_out_part(piece->pieces, *params.layout);
    CRUMPLE_TRY(expect(layout != nullptr, "section"));
    CRUMPLE_TRY_ASSIGN(piece->structure_params, structure::make_params(metal, layout, body.mass.mass, true));
    piece->strength_map = whole.strength_map ? crush::map_strength(*piece->structure_params) : nullptr;
    piece->hash = hash_def(*piece);
    return DefPtr(std::move(piece));
}

DefPtr torn_like(const DefPtr& changed, const EntityDef& piece) {
    return piece.tear ? with_shape_of(*changed, piece) : changed;
}

DefPtr mended(const EntityDef& piece) { return with_shape_of(piece, *piece.untorn); }

} // namespace crumple::world
