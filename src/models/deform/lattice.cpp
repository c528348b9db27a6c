#include "models/deform/lattice.hpp"

#include "core/error.hpp"
#include "models/deform/bending.hpp"
#include "models/deform/crushing.hpp"
#include "models/deform/fields.hpp"
#include "platform/float_mode.hpp"

#include <algorithm>
#include <utility>

namespace crumple::deform {

namespace {

std::vector<physics::SolidPtr> hulls_of(std::span<const BentPiece> pieces) {
    std::vector<physics::SolidPtr> hulls(pieces.size());
    std::ranges::transform(pieces, hulls.begin(), &BentPiece::now);
    return hulls;
}

/// A collider, and the offsets that it was built for.
struct FittedCollider {
    std::vector<Vec3> offsets;
    std::vector<BentPiece> pieces;
    physics::SolidPtr solid;
    std::uint64_t hash = 0; ///< Zero while it is as built.
};

using FittedColliderPtr = std::shared_ptr<const FittedCollider>;

FittedColliderPtr as_built(const Pieces& pieces, const Grid& grid) {
    FittedCollider collider{std::vector<Vec3>(grid.node_count()), {}, pieces.solid};
    for (const physics::SolidPtr& hull : pieces.hulls) {
        collider.pieces.push_back({hull, hull});
    }
    return std::make_shared<const FittedCollider>(std::move(collider));
}

FittedColliderPtr fit_of(std::vector<BentPiece> pieces, const std::vector<Vec3>& offsets) {
    physics::SolidPtr solid = physics::make_compound(hulls_of(pieces));
    Hasher hasher;
    hasher.add_all(offsets);
    for (const BentPiece& piece : pieces) {
        hasher.add(physics::bounds(piece.at_rest ? *piece.at_rest : *piece.now));
    }
    return std::make_shared<const FittedCollider>(
        FittedCollider{offsets, std::move(pieces), std::move(solid), hasher.value()});
}

Result<FittedColliderPtr> fit_from(const LatticeData& data) {
    std::vector<BentPiece> pieces;
    for (const auto& [at_rest, now] : data.pieces) {
        if (std::max(at_rest.size(), now.size()) > max_piece_vertices) {
            return fail(ErrorCode::corrupt, "pieces", "can have at most {} points each", max_piece_vertices);
        }
        BentPiece& piece = pieces.emplace_back();
        if (!at_rest.empty()) {
            CRUMPLE_TRY_ASSIGN(piece.at_rest, within("pieces", physics::make_hull(at_rest)));
        }
        CRUMPLE_TRY_ASSIGN(piece.now, within("pieces", physics::make_hull(now)));
    }
    return fit_of(std::move(pieces), data.fitted_offsets);
}

Grid grid_of(const Deformation& desc, const Bounds& box) {
    return {box, {desc.resolution[0], desc.resolution[1], desc.resolution[2]}};
}

bool is_valid(const LatticeData& data) {
    constexpr std::uint32_t max_nodes_per_axis = 1024;
    constexpr std::size_t max_nodes = 1U << 16U;
    const auto is_a_count = [](std::uint32_t nodes) { return nodes >= 2 && nodes <= max_nodes_per_axis; };
    if (data.desc.resolution.size() != 3 || !std::ranges::all_of(data.desc.resolution, is_a_count)) {
        return false;
    }
    const std::size_t nodes = grid_of(data.desc, data.box).node_count();
    const Vec3 size = data.box.max - data.box.min;
    return nodes <= max_nodes && is_finite(size) && std::min({size.x, size.y, size.z}) > 0 &&
           data.pieces.size() <= max_pieces &&
           (data.offsets.size() == nodes || (data.offsets.empty() && data.pieces.empty())) &&
           data.fitted_offsets.size() == (data.pieces.empty() ? 0 : nodes);
}

LatticeData data_of(const Lattice& lattice) { return lattice.data(); }

} // namespace

struct Lattice::State {
    Deformation desc;
    Grid grid;
    std::vector<Vec3> offsets;
    FittedColliderPtr collider;
    PiecesPtr pieces; ///< Of the body as built. Null where no collider is needed.
    float max_offset = 0;
    std::uint64_t hash = 0; ///< Zero until it has been moved.
};

Lattice::Lattice(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Lattice::Lattice(const PiecesPtr& pieces, const Deformation& desc) {
    const Grid grid = grid_of(desc, pieces->bounds);
    state_ = std::make_shared<const State>(
        State{desc, grid, std::vector<Vec3>(grid.node_count()), as_built(*pieces, grid), pieces});
}

Result<Lattice> Lattice::from(const LatticeData& data) {
    if (!is_valid(data)) {
        return fail(ErrorCode::corrupt, "", "its nodes, its box and its pieces do not agree");
    }
    const Grid grid = grid_of(data.desc, data.box);
    CRUMPLE_TRY_ASSIGN(FittedColliderPtr collider, data.pieces.empty() ? as_built({}, grid) : fit_from(data));
    State state{data.desc, grid, data.offsets, std::move(collider)};
    return data.offsets.empty() ? Lattice(std::make_shared<const State>(std::move(state)))
                                : finalized(std::move(state));
}

Result<Lattice> Lattice::with_pieces(const PiecesPtr& pieces) const {
    CRUMPLE_TRY(expect(state_ != nullptr));
    if (state_->hash == 0) {
        CRUMPLE_TRY(expect(pieces != nullptr));
        return Lattice(pieces, state_->desc);
    }
    const bool keeps_collider = state_->collider->hash != 0 || !pieces;
    return finalized({state_->desc, state_->grid, state_->offsets,
                      keeps_collider ? state_->collider : as_built(*pieces, state_->grid), pieces});
}

LatticeData Lattice::data() const {
    if (!state_) {
        return {};
    }
    LatticeData data{state_->desc, state_->grid.box};
    if (state_->hash != 0) {
        data.offsets = state_->offsets;
    }
    if (const FittedCollider& fit = *state_->collider; fit.hash != 0) {
        data.fitted_offsets = fit.offsets;
        for (const BentPiece& piece : fit.pieces) {
            data.pieces.push_back({piece.at_rest ? physics::hull_points(*piece.at_rest) : std::vector<Vec3>(),
                                   physics::hull_points(*piece.now)});
        }
    }
    return data;
}

// If a hull fails to build, the whole impact is dropped, so that mesh and collider still agree.
std::optional<Lattice> Lattice::after_impact(const LatticeImpact& impact, const ObstacleRay& obstacle) const {
    const std::optional<Lattice> moved = pushed(impact, obstacle);
    return moved ? moved->fitted() : std::nullopt;
}

std::optional<Lattice> Lattice::pushed(const LatticeImpact& impact, const ObstacleRay& obstacle) const {
    const FloatMode mode;
    const State& old = *state_;
    const LatticeImpact unit{impact.speed, impact.point, normalized(impact.direction, {}), impact.patch};
    const bool yields = impact.speed > old.desc.yield_speed;
    if (!yields || !is_finite(unit.point) || !is_finite(unit.direction) || unit.direction == Vec3{}) {
        return {};
    }
    const float depth = std::min(old.desc.compliance * (impact.speed - old.desc.yield_speed), old.desc.max_step);
    std::vector<Vec3> moved =
        crushed(old.grid, old.offsets, unit.direction,
                footprint(old.grid, old.offsets, unit, depth, old.desc.radius, obstacle), old.desc.max_displacement);
    return moved == old.offsets ? std::nullopt : std::optional(with_offsets(std::move(moved)));
}

Lattice Lattice::finalized(State state) {
    for (const Vec3 offset : state.offsets) {
        state.max_offset = std::max(state.max_offset, length(offset));
    }
    Hasher hasher;
    hasher.add_all(state.offsets);
    hasher.add(state.collider->hash);
    state.hash = hasher.value();
    return Lattice(std::make_shared<const State>(std::move(state)));
}

std::optional<Lattice> Lattice::fitted() const {
    const FloatMode mode;
    const State& old = *state_;
    const bool can_bend =
        std::ranges::all_of(old.collider->pieces, [](const BentPiece& p) { return p.at_rest != nullptr; });
    const FittedColliderPtr from = can_bend ? old.collider : as_built(*old.pieces, old.grid);
    Result<std::vector<BentPiece>> pieces = bent(from->pieces, old.grid, from->offsets, old.offsets);
    if (!pieces) {
        return {};
    }
    return finalized({old.desc, old.grid, old.offsets, fit_of(*std::move(pieces), old.offsets), old.pieces});
}

Lattice Lattice::with_offsets(std::vector<Vec3> offsets) const {
    return finalized({state_->desc, state_->grid, std::move(offsets), state_->collider, state_->pieces});
}

Lattice Lattice::refitted() const { return fitted().value_or(*this); }

Lattice Lattice::with_collider(std::span<const physics::SolidPtr> hulls) const {
    std::vector<BentPiece> pieces(hulls.size());
    std::ranges::transform(hulls, pieces.begin(),
                           [](const physics::SolidPtr& hull) { return BentPiece{nullptr, hull}; });
    const State& old = *state_;
    return finalized({old.desc, old.grid, old.offsets, fit_of(std::move(pieces), old.offsets), old.pieces});
}

Lattice Lattice::without_collider() const {
    return finalized({state_->desc, state_->grid, state_->offsets, as_built({}, state_->grid)});
}

float Lattice::collider_error() const {
    float furthest = 0;
    for (std::size_t i = 0; i < state_->offsets.size(); ++i) {
        furthest = std::max(furthest, length_squared(state_->offsets[i] - state_->collider->offsets[i]));
    }
    return std::sqrt(furthest);
}

const physics::SolidPtr& Lattice::solid() const { return state_->collider->solid; }
std::vector<physics::SolidPtr> Lattice::hulls() const { return hulls_of(state_->collider->pieces); }
const Grid& Lattice::grid() const { return state_->grid; }
std::span<const Vec3> Lattice::offsets() const { return state_->offsets; }
std::span<const Vec3> Lattice::fitted_offsets() const {
    return state_->collider->hash != 0 ? state_->collider->offsets : std::span<const Vec3>();
}
float Lattice::max_offset() const { return state_->max_offset; }

Vec3 Lattice::displacement_at(Vec3 point) const {
    return is_finite(point) ? grid().interpolate(grid().weights_at(point), offsets()) : Vec3{};
}

Type LatticeData::Piece::table() {
    using T = LatticeData::Piece;
    return record<T>("", row<&T::at_rest>("at_rest"), row<&T::now>("now"));
}

Type LatticeData::table() {
    using T = LatticeData;
    return record<T>("", unlimited<&T::desc>("desc"), row<&T::box>("box"), row<&T::offsets>("offsets"),
                     row<&T::fitted_offsets>("fitted_offsets"), row<&T::pieces>("pieces"));
}

Type Lattice::table() {
    Type type = converted<Lattice, LatticeData, data_of, from>();
    type.hash = [](const void* lattice, Hasher& hasher) {
        hasher.add(static_cast<const Lattice*>(lattice)->state_->hash);
    };
    return type;
}

} // namespace crumple::deform
