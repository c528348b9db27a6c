#pragma once

#include "core/vector.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace crumple {

/// A broad phase: finds overlapping AABBs with a hash grid over the ground plane.
class Proximity {
public:
    /// `ids` are in increasing order, and each has a box.
    void find(std::span<const std::uint32_t> ids, std::span<const Bounds> boxes) {
        find_candidates(boxes);
        filter_candidates(ids, boxes);
    }

    /// The two halves of `find`. The candidate pairs stay valid while each box stays inside its fattened box.
    void find_candidates(std::span<const Bounds> fat_boxes);
    void filter_candidates(std::span<const std::uint32_t> ids, std::span<const Bounds> boxes);

    /// The ids whose boxes overlap this one's, in order.
    std::span<const std::uint32_t> near(std::uint32_t id) const {
        if (id + 1 >= starts_.size()) {
            return {};
        }
        return std::span(neighbours_).subspan(starts_[id], starts_[id + 1] - starts_[id]);
    }

private:
    struct Cell {
        std::int32_t x, z;
        bool operator==(const Cell&) const = default;
    };
    struct Entry {
        Cell cell;
        std::uint32_t box, next;
    };

    void insert(std::span<const Bounds> boxes, std::uint32_t box, Cell cell);
    Cell cell_of(Vec3 point) const;

    float cells_per_metre_ = 1;
    std::vector<std::uint32_t> buckets_, oversized_;
    std::vector<Entry> entries_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> candidates_, pairs_;
    std::vector<std::uint32_t> starts_, neighbours_;
};

} // namespace crumple
