#include "core/proximity.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace crumple {
namespace {

constexpr std::uint32_t none = 0xffffffff;
/// A box that spans more cells than this along an axis is tested against every other instead.
constexpr std::int32_t max_cells = 8;
constexpr float cell_limit = 1e8f;

} // namespace

Proximity::Cell Proximity::cell_of(Vec3 point) const {
    // Truncation makes the cells at zero twice as wide, which is harmless. The order of min and max also stops NaN.
    const auto index = [&](float x) {
        return static_cast<std::int32_t>(std::max(-cell_limit, std::min(cell_limit, x * cells_per_metre_)));
    };
    return {index(point.x), index(point.z)};
}

void Proximity::insert(std::span<const Bounds> boxes, std::uint32_t box, Cell cell) {
    const std::uint32_t mixed = static_cast<std::uint32_t>(cell.x) + static_cast<std::uint32_t>(cell.z) * 0x9e3779b1U;
    std::uint32_t& first = buckets_[mixed & (buckets_.size() - 1)];
    for (std::uint32_t at = first; at != none; at = entries_[at].next) {
        const std::uint32_t other = entries_[at].box;
        // Two boxes can share several cells. Only the cell with the minimum corner of their overlap reports them.
        if (overlap(boxes[box], boxes[other]) && entries_[at].cell == cell &&
            cell_of(max(boxes[box].min, boxes[other].min)) == cell) {
            candidates_.emplace_back(other, box);
        }
    }
    entries_.push_back({cell, box, first});
    first = static_cast<std::uint32_t>(entries_.size() - 1);
}

void Proximity::find_candidates(std::span<const Bounds> fat_boxes) {
    float total_size = 0;
    for (const Bounds& box : fat_boxes) {
        total_size += std::min(100.0f, box.max.x - box.min.x + box.max.z - box.min.z);
    }
    cells_per_metre_ = static_cast<float>(fat_boxes.size()) / std::max(total_size, 1e-3f);
    buckets_.assign(std::bit_ceil(4 * fat_boxes.size()), none);
    entries_.clear();
    oversized_.clear();
    candidates_.clear();

    for (std::uint32_t box = 0; box < fat_boxes.size(); ++box) {
        const Cell low = cell_of(fat_boxes[box].min);
        const Cell high = cell_of(fat_boxes[box].max);
        if (high.x - low.x >= max_cells || high.z - low.z >= max_cells) {
            oversized_.push_back(box);
            continue;
        }
        for (std::int32_t z = low.z; z <= high.z; ++z) {
            for (std::int32_t x = low.x; x <= high.x; ++x) {
                insert(fat_boxes, box, {x, z});
            }
        }
    }
    for (const std::uint32_t box : oversized_) {
        for (std::uint32_t other = 0; other < fat_boxes.size(); ++other) {
            if (overlap(fat_boxes[box], fat_boxes[other]) &&
                (other > box || !std::ranges::binary_search(oversized_, other))) {
                candidates_.emplace_back(std::minmax(box, other));
            }
        }
    }
    // `filter_candidates` fills each list from its end, so the pairs go from last to first.
    std::ranges::sort(candidates_, std::greater());
}

void Proximity::filter_candidates(std::span<const std::uint32_t> ids, std::span<const Bounds> boxes) {
    pairs_.clear();
    std::ranges::copy_if(candidates_, std::back_inserter(pairs_),
                         [&](const auto& pair) { return overlap(boxes[pair.first], boxes[pair.second]); });
    starts_.clear();
    if (pairs_.empty()) {
        return;
    }
    starts_.resize(ids.back() + 2);
    for (const auto& [a, b] : pairs_) {
        ++starts_[ids[a]];
        ++starts_[ids[b]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    neighbours_.resize(2 * pairs_.size());
    for (const auto& [a, b] : pairs_) {
        neighbours_[--starts_[ids[a]]] = ids[b];
        neighbours_[--starts_[ids[b]]] = ids[a];
    }
}

} // namespace crumple
