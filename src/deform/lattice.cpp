#include "deform/lattice.hpp"

#include "core/float_mode.hpp"
#include "deform/bending.hpp"
#include "deform/crushing.hpp"
#include "deform/footprint.hpp"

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
struct Fit {
    std::vector<Vec3> offsets;
    std::vector<BentPiece> pieces;
    physics::SolidPtr solid;
    std::uint64_t hash = 0;
};

} // namespace

struct Lattice::State {
    Deformation desc;
    Grid grid;
    std::vector<Vec3> offsets;
    std::shared_ptr<const Fit> collider;
    float deepest = 0;
    std::uint64_t hash = 0;
};

Lattice::Lattice(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Lattice::Lattice(const PiecesPtr& pieces, const Deformation& desc) {
    State state{desc, {pieces->bounds, {desc.resolution[0], desc.resolution[1], desc.resolution[2]}}};
    state.offsets.resize(state.grid.node_count());
    Fit collider{state.offsets, {}, pieces->solid};
    for (const physics::SolidPtr& hull : pieces->hulls) {
        collider.pieces.push_back({hull, hull});
    }
    state.collider = std::make_shared<const Fit>(std::move(collider));
    state_ = std::make_shared<const State>(std::move(state));
}

std::optional<Lattice> Lattice::struck(const Blow& blow, const ObstacleRay& obstacle) const {
    const FloatMode mode;
    const State& old = *state_;
    const Blow unit{blow.speed, blow.point, normalized(blow.direction, {}), blow.patch};
    const bool yields = blow.speed > old.desc.yield_speed;
    if (!yields || !is_finite(unit.point) || !is_finite(unit.direction) || unit.direction == Vec3{}) {
        return {};
    }
    const float depth = std::min(old.desc.compliance * (blow.speed - old.desc.yield_speed), old.desc.max_step);
    std::vector<Vec3> moved =
        crushed(old.grid, old.offsets, unit.direction,
                footprint(old.grid, old.offsets, unit, depth, old.desc.radius, obstacle), old.desc.max_displacement);
    // Should a hull ever fail to build, the blow is dropped whole: mesh and collider must not part.
    return moved == old.offsets ? std::nullopt : fitted_to(std::move(moved));
}

Lattice Lattice::sealed(State state) {
    for (const Vec3 offset : state.offsets) {
        state.deepest = std::max(state.deepest, length(offset));
    }
    Hasher hasher;
    hasher.add_all(state.offsets);
    hasher.add(state.collider->hash);
    state.hash = hasher.value();
    return Lattice(std::make_shared<const State>(std::move(state)));
}

std::optional<Lattice> Lattice::fitted_to(std::vector<Vec3> offsets) const {
    const State& old = *state_;
    Result<std::vector<BentPiece>> pieces = bent(old.collider->pieces, old.grid, old.collider->offsets, offsets);
    if (!pieces) {
        return {};
    }
    Result<physics::SolidPtr> solid = physics::make_compound(hulls_of(*pieces));
    if (!solid) {
        return {};
    }
    Hasher hasher;
    hasher.add_all(offsets);
    for (const BentPiece& piece : *pieces) {
        hasher.add(physics::bounds(*piece.at_rest));
    }
    auto collider = std::make_shared<const Fit>(Fit{offsets, *std::move(pieces), *std::move(solid), hasher.value()});
    return sealed({old.desc, old.grid, std::move(offsets), std::move(collider)});
}

Lattice Lattice::posed(std::vector<Vec3> offsets) const {
    return sealed({state_->desc, state_->grid, std::move(offsets), state_->collider});
}

Lattice Lattice::refitted() const { return fitted_to(state_->offsets).value_or(*this); }

float Lattice::misfit() const {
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
float Lattice::deepest() const { return state_->deepest; }
void Lattice::hash(Hasher& hasher) const { hasher.add(state_->hash); }

Vec3 Lattice::displacement_at(Vec3 point) const {
    return is_finite(point) ? grid().interpolate(grid().weights_at(point), offsets()) : Vec3{};
}

} // namespace crumple::deform
