// A hierarchical hash grid that finds overlapping circles in linear time.
//
// Circles of about one size share a level, whose cells are as wide as its largest, so one long barrier does not coarsen
// the cells of the cars. Each row of cells is a run of a hash table, so a search reads a few short stretches of memory,
// however large the world is.
#pragma once

#include "models/arcade/vec_xz.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace crumple::arcade {

struct Circle {
    VecXZ center;
    float radius = 0;
    std::uint32_t item = 0; ///< The caller's own.
};

/// It keeps no state between builds. Queries may run on several threads at once.
class CircleGrid {
public:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    void build(std::span<const Circle> circles);

    /// Appends the items of the circles that overlap or touch `circle`, in some order.
    void find_near(const Circle& circle, std::vector<std::uint32_t>& items) const;

    /// Appends the pairs that belong to circles `first` to `end`. Ranges that cover all circles give each pair once.
    void find_pairs(std::size_t first, std::size_t end, std::vector<Pair>& pairs) const;

private:
    struct Entry {
        Circle circle;
        std::int32_t row = 0;
    };

    struct Level {
        float largest = 0; ///< Radius.
        float cells_per_metre = 0;
        std::uint32_t count = 0, mask = 0;
        std::vector<std::uint32_t> starts; ///< Of each bucket's entries, and then the end of the last.
        std::vector<Entry> entries;

        std::int32_t cell(float x) const;
        std::uint32_t bucket(std::int32_t column, std::int32_t row) const;
        /// Leaves out the rows before `min_row`.
        template <class Visit> void search(const Circle& circle, std::int32_t min_row, const Visit& visit) const;
    };

    std::array<Level, 10> levels_;
    std::vector<std::uint32_t> buckets_; ///< Of each circle.
};

} // namespace crumple::arcade
