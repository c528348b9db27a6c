#include "tools/recording/morph_builder.hpp"

#include "core/vector.hpp"

namespace crumple::recording {
namespace {

using Points = std::span<const Vec3>;

/// Each new sample is checked against all that are pending.
constexpr std::size_t max_pending = 16;

// A vertex that has changed by less than both is left out of a target.
constexpr float min_offset = 1e-4f; // m
constexpr float min_turn = 0.01f;   // rad
/// A mesh that keeps its shape gets a new target when its scrapes have changed by this.
constexpr float scrape_tolerance = 0.15f;

/// How far along the way from one shape to another a third is, by least squares.
float share_of_way(Points from, Points to, Points shape) {
    double along = 0;
    double whole = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
        along += dot(shape[i] - from[i], to[i] - from[i]);
        whole += length_squared(to[i] - from[i]);
    }
    return whole > 0 ? static_cast<float>(std::clamp(along / whole, 0.0, 1.0)) : 1;
}

bool is_on_way(Points from, Points to, float share, Points shape) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (length_squared(shape[i] - mix(from[i], to[i], share)) > square(shape_tolerance - min_offset)) {
            return false;
        }
    }
    return true;
}

Vec2 wear_at(std::span<const Vec2> wear, std::size_t vertex) { return wear.empty() ? Vec2{} : wear[vertex]; }

bool looks_alike(std::span<const Vec2> wear, std::span<const Vec2> other) {
    for (std::size_t i = 0; i < std::max(wear.size(), other.size()); ++i) {
        if (std::abs(wear_at(wear, i).y - wear_at(other, i).y) > scrape_tolerance) {
            return false;
        }
    }
    return true;
}

assets::MorphTarget target_for(const Mesh& rest, Points positions, Points normals, std::span<const Vec2> wear) {
    assets::MorphTarget target;
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
        const Vec3 offset = positions[i] - rest.positions[i];
        const Vec3 turn = normals[i] - rest.normals[i];
        // The first is always there, as a repaired mesh would otherwise have an empty target.
        if (i == 0 || length(offset) > min_offset || length(turn) > min_turn || wear_at(wear, i) != Vec2{}) {
            target.vertices.push_back(i);
            target.positions.push_back(offset);
            target.normals.push_back(turn);
            target.wear.push_back(wear_at(wear, i));
        }
    }
    return target;
}

} // namespace

void MorphBuilder::add(float time, Points positions, Points normals, std::span<const Vec2> wear) {
    if (!pending_.empty() &&
        (pending_.size() == max_pending || std::ranges::equal(positions, pending_.back().positions) ||
         !leads_straight_to(positions))) {
        keep_latest();
    }
    if (pending_.empty() && is_on_way(anchor_, anchor_, 0, positions) && looks_alike(wear, latest_wear_)) {
        morph_.progress.add(time, static_cast<float>(morph_.targets.size()));
        return;
    }
    pending_.push_back({time, {positions.begin(), positions.end()}});
    latest_normals_.assign(normals.begin(), normals.end());
    latest_wear_.assign(wear.begin(), wear.end());
}

bool MorphBuilder::leads_straight_to(Points positions) const {
    return std::ranges::all_of(pending_, [&](const Sample& sample) {
        return is_on_way(anchor_, positions, share_of_way(anchor_, positions, sample.positions), sample.positions);
    });
}

void MorphBuilder::keep_latest() {
    std::vector<Vec3>& latest = pending_.back().positions;
    for (const Sample& sample : pending_) {
        morph_.progress.add(sample.time, static_cast<float>(morph_.targets.size()) +
                                             share_of_way(anchor_, latest, sample.positions));
    }
    morph_.targets.push_back(target_for(*rest_, latest, latest_normals_, latest_wear_));
    target_bytes_ += morph_.targets.back().vertices.size() * (sizeof(std::uint32_t) + 2 * sizeof(Vec3) + sizeof(Vec2));
    anchor_ = std::move(latest);
    pending_.clear();
    latest_normals_ = std::vector<Vec3>();
}

std::size_t MorphBuilder::bytes() const {
    // A file holds a weight for every target at every key.
    const std::size_t weights = morph_.progress.times.size() * morph_.targets.size() * sizeof(float);
    return target_bytes_ + weights + (1 + pending_.size()) * anchor_.size() * sizeof(Vec3);
}

assets::Morph MorphBuilder::finish() && {
    if (!pending_.empty()) {
        keep_latest();
    }
    return std::move(morph_);
}

} // namespace crumple::recording
