#include "models/structure/narrow_phase.hpp"

#include <algorithm>
#include <optional>

namespace crumple::structure {
namespace {

/// Consecutive faces are close together, so one AABB for each group of them culls most at once.
constexpr std::size_t group_size = 12;

/// Branchless, since the comparisons are unpredictable.
bool contains_point(const Bounds& box, Vec3 point) {
    const Vec3 outside = max(box.min - point, point - box.max);
    return std::max({outside.x, outside.y, outside.z}) <= 0;
}

/// The barycentric coordinates at which the point will hit the face, if it does.
std::optional<std::array<float, 3>> barycentric_hit(const Point& point, const Face& face, float gap,
                                                    const SearchRange& range) {
    // Insetting the point into its own body resolves grazing cases. When two equal boxes meet head on, each corner hits
    // the other's front, and a box that slides past another misses it.
    const float inset = range.shallow / 6;
    const Vec3 velocity = point.velocity - face.velocity;
    const float closing = -dot(velocity, face.normal);
    const float time = gap > 0 && closing > 0 ? std::min(gap / closing, range.time) : 0;
    const Vec3 spot = point.position - (point.outward + point.from_middle) * inset + velocity * time;

    std::array<float, 3> areas{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from = face.corners[(i + 1) % 3];
        areas[i] = dot(cross(face.corners[(i + 2) % 3] - from, spot - from), face.normal);
    }
    const float whole = areas[0] + areas[1] + areas[2];
    if (whole <= 0 || std::ranges::min(areas) < -1e-5f * whole) {
        return {};
    }
    return std::array{areas[0] / whole, areas[1] / whole, areas[2] / whole};
}

/// For a point that is on a face or behind it.
bool comes_from_the_front(const Point& point, const Face& face) {
    const float bulk_behind = dot(point.from_middle, face.normal);
    return bulk_behind < -1e-3f || (bulk_behind < 0.5f && dot(point.outward, face.normal) < -0.02f);
}

float gap_between(const Point& point, const Face& face) { return dot(point.position - face.corners[0], face.normal); }

} // namespace

void NarrowPhase::collide_point(std::uint32_t index, const Point& point, std::span<const Face> faces,
                                const SearchRange& range) {
    const auto first = static_cast<std::ptrdiff_t>(hits_.size());
    const auto keep = [&](const FaceContact& hit) {
        const auto is_alike = [&](const FaceContact& kept) {
            return dot(faces[kept.face].normal, faces[hit.face].normal) > 0.995f && kept.gap < hit.gap + 1e-3f;
        };
        if (std::none_of(hits_.begin() + first, hits_.end(), is_alike)) {
            hits_.push_back(hit);
        }
    };

    std::optional<FaceContact> penetrating;
    for (const std::uint32_t i : near_) {
        const float gap = gap_between(point, faces[i]);
        const bool is_on_its_side = gap > range.shallow / 8 || comes_from_the_front(point, faces[i]);
        if (!is_on_its_side || gap > range.ahead || gap < (penetrating ? penetrating->gap : -range.deep)) {
            continue;
        }
        if (const auto weights = barycentric_hit(point, faces[i], gap, range)) {
            if (gap >= -range.shallow) {
                keep({index, i, *weights, gap});
            } else {
                penetrating = {index, i, *weights, gap};
            }
        }
    }

    // Behind one side of something thin, a point may well be in front of the other.
    const auto is_way_out = [&](std::uint32_t i) {
        return dot(faces[i].normal, faces[penetrating->face].normal) < -0.1f && gap_between(point, faces[i]) > 0;
    };
    if (penetrating && std::ranges::none_of(near_, is_way_out)) {
        keep(*penetrating);
    }
}

void NarrowPhase::list_near(Vec3 position) {
    near_.clear();
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (contains_point(groups_[group], position)) {
            const std::size_t end = std::min(candidates_.size(), (group + 1) * group_size);
            for (std::size_t i = group * group_size; i < end; ++i) {
                if (contains_point(candidates_[i].reach, position)) {
                    near_.push_back(candidates_[i].face);
                }
            }
        }
    }
}

std::span<const FaceContact> NarrowPhase::find(std::span<const Point> points, std::span<const Face> faces,
                                               const SearchRange& range) {
    if (points.empty()) {
        return {};
    }
    Bounds cloud;
    for (const Point& point : points) {
        cloud = merged(cloud, point.position);
    }
    Bounds region;
    candidates_.clear();
    groups_.clear();
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        if (const Bounds reach = grown(faces[i].bounds, std::max(range.ahead, range.deep)); overlap(reach, cloud)) {
            if (candidates_.size() % group_size == 0) {
                groups_.emplace_back();
            }
            candidates_.push_back({reach, i});
            groups_.back() = merged(groups_.back(), reach);
            region = merged(region, reach);
        }
    }

    hits_.clear();
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (contains_point(region, points[i].position)) {
            list_near(points[i].position);
            collide_point(i, points[i], faces, range);
        }
    }
    return hits_;
}

} // namespace crumple::structure
