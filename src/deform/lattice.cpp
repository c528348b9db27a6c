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

} // namespace

struct Lattice::State {
    Deformation desc;
    Grid grid;
    std::vector<Vec3> offsets;
    std::vector<BentPiece> pieces;
    physics::SolidPtr solid;
    float deepest = 0;
    std::uint64_t hash = 0;
};

Lattice::Lattice(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Lattice::Lattice(const PiecesPtr& pieces, const Deformation& desc) {
    State state{desc, {pieces->bounds, {desc.resolution[0], desc.resolution[1], desc.resolution[2]}}};
    state.offsets.resize(state.grid.node_count());
    for (const physics::SolidPtr& hull : pieces->hulls) {
        state.pieces.push_back({hull, hull});
    }
    state.solid = pieces->solid;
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
    State state{old.desc, old.grid};
    state.offsets =
        crushed(old.grid, old.offsets, unit.direction,
                footprint(old.grid, old.offsets, unit, depth, old.desc.radius, obstacle), old.desc.max_displacement);
    if (state.offsets == old.offsets) {
        return {};
    }

    // Should a hull ever fail to build, the blow is dropped whole: mesh and collider must not part.
    Result<std::vector<BentPiece>> pieces = bent(old.pieces, old.grid, old.offsets, state.offsets);
    if (!pieces) {
        return {};
    }
    state.pieces = *std::move(pieces);
    Result<physics::SolidPtr> solid = physics::make_compound(hulls_of(state.pieces));
    if (!solid) {
        return {};
    }
    state.solid = *std::move(solid);

    for (const Vec3 offset : state.offsets) {
        state.deepest = std::max(state.deepest, length(offset));
    }
    Hasher hasher;
    hasher.add_all(state.offsets);
    for (const BentPiece& piece : state.pieces) {
        hasher.add(physics::bounds(*piece.at_rest));
    }
    state.hash = hasher.value();
    return Lattice(std::make_shared<const State>(std::move(state)));
}

const physics::SolidPtr& Lattice::solid() const { return state_->solid; }
std::vector<physics::SolidPtr> Lattice::hulls() const { return hulls_of(state_->pieces); }
const Grid& Lattice::grid() const { return state_->grid; }
std::span<const Vec3> Lattice::offsets() const { return state_->offsets; }
float Lattice::deepest() const { return state_->deepest; }
void Lattice::hash(Hasher& hasher) const { hasher.add(state_->hash); }

Vec3 Lattice::displacement_at(Vec3 point) const {
    return is_finite(point) ? grid().interpolate(grid().weights_at(point), offsets()) : Vec3{};
}

} // namespace crumple::deform
