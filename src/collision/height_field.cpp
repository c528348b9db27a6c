// A height field: its heights, and the least and greatest of them in tiles of 8 by 8 cells and of 8 by 8 such tiles.
#include "collision/triangle_ray.hpp"

#include <limits>

namespace crumple::collision {
namespace {

// Cells or tiles along one axis, from `first` to `last`.
struct CellRange {
    int first, last;
};

// Distances along a ray.
struct RayInterval {
    double enter, leave;
};

// More than rounding moves a line of the largest grid, in cells.
constexpr double grid_slack = 1.0 / 512;

// Those of `all`, each `width` cells wide, that reach from `low` to `high`. It has at least the nearest one.
CellRange cells_between(double low, double high, int width, CellRange all) {
    const auto nearest = [&](double cell) {
        return static_cast<int>(std::min<double>(all.last, std::max<double>(all.first, cell / width)));
    };
    return {nearest(low - grid_slack), nearest(high + grid_slack)};
}

// One coordinate of a ray.
struct RayAxis {
    RayAxis(double start, double speed) : origin(start), rate(speed), pace(1 / speed) {}

    double at(double distance) const { return origin + rate * distance; }

    // A ray that runs along a limit gives NaN, which `max` and `min` pass over.
    RayInterval clipped(RayInterval interval, double low, double high) const {
        return {std::max(interval.enter, ((pace < 0 ? high : low) - origin) * pace),
                std::min(interval.leave, ((pace < 0 ? low : high) - origin) * pace)};
    }

    // Calls `visit(index, interval)` for the strips that it crosses, in that order, as far as `nearest` reaches.
    template <class Visit>
    void for_each_strip(RayInterval interval, int width, CellRange all, const TriangleRay& nearest,
                        const Visit& visit) const {
        const double from = at(interval.enter);
        const double to = at(interval.leave);
        const auto [first, last] = cells_between(std::min(from, to), std::max(from, to), width, all);
        for (int i = 0; i <= last - first; ++i) {
            const int strip = pace < 0 ? last - i : first + i;
            const RayInterval part = clipped(interval, strip * width - grid_slack, (strip + 1) * width + grid_slack);
            if (part.enter > nearest.reach()) {
                return;
            }
            visit(strip, part);
        }
    }

    double origin, rate, pace;
};

class HeightField final : public Triangles {
public:
    explicit HeightField(const HeightFieldShape& field)
        : Triangles(field.surfaces, 2), heights_(field.heights), columns_(static_cast<int>(field.columns) - 1),
          rows_(static_cast<int>(field.heights.size() / field.columns) - 1), cell_size_(field.cell_size),
          cells_per_metre_(1.0 / field.cell_size) {
        for (const int width : {tile_width, tile_width * tile_width}) {
            tiles(width).resize(tile_index(width, (columns_ - 1) / width, (rows_ - 1) / width) + 1);
        }
        Heights whole;
        for (int row = 0; row * tile_width < rows_; ++row) {
            for (int column = 0; column * tile_width < columns_; ++column) {
                const Heights tile = measure_tile(column, row);
                small_tiles_[tile_index(tile_width, column, row)] = tile;
                large_tiles_[tile_index(tile_width * tile_width, column / tile_width, row / tile_width)].add(tile);
                whole.add(tile);
            }
        }
        bounds_ = {{x_of(0), whole.low, z_of(0)}, {x_of(columns_), whole.high, z_of(rows_)}};
    }

    Bounds bounds() const override { return bounds_; }

    bool collect(const Bounds& box, std::size_t most, std::vector<Triangle>& found) const override {
        return collect(box, {}, most, found);
    }

    bool collect(const Bounds& box, const HalfSpace& space, std::size_t most,
                 std::vector<Triangle>& found) const override {
        if (!overlap(box, bounds_)) {
            return found.size() <= most;
        }
        const CellRange columns = cells_between(column_at(box.min.x), column_at(box.max.x), 1, {0, columns_ - 1});
        const CellRange rows = cells_between(row_at(box.min.z), row_at(box.max.z), 1, {0, rows_ - 1});
        for (int row = rows.first; row <= rows.last; ++row) {
            for (int column = columns.first; column <= columns.last; ++column) {
                if (!heights_in<tile_width>(column / tile_width, row / tile_width).overlap(box.min.y, box.max.y)) {
                    column |= tile_width - 1;
                    continue;
                }
                for_each_triangle(column, row, [&](Vec3 a, Vec3 b, Vec3 c, std::uint32_t index) {
                    if (space.meets(a, b, c) && found.size() <= most && overlap(bounds_of({a, b, c}), box)) {
                        found.push_back({{a, b, c}, index});
                    }
                });
                if (found.size() > most) {
                    return false;
                }
            }
        }
        return found.size() <= most;
    }

    std::optional<TriangleHit> cast_ray(const Ray& ray) const override {
        Walk walk{{column_at(ray.origin.x), ray.direction.x * cells_per_metre_},
                  {ray.origin.y, ray.direction.y},
                  {row_at(ray.origin.z), ray.direction.z * cells_per_metre_},
                  height_slack * (std::abs(ray.origin.y) + std::max(-bounds_.min.y, bounds_.max.y)),
                  {ray, false}};
        // A hit just past the end may round to the ray's length.
        RayInterval interval{0, ray.max_distance * (1 + 1e-7)};
        interval = walk.x.clipped(interval, -grid_slack, columns_ + grid_slack);
        interval = walk.y.clipped(interval, bounds_.min.y - walk.slack, bounds_.max.y + walk.slack);
        interval = walk.z.clipped(interval, -grid_slack, rows_ + grid_slack);
        if (interval.enter > interval.leave) {
            return std::nullopt;
        }
        const CellRange all{0, std::max(columns_, rows_)};
        if ((std::abs(walk.x.rate) + std::abs(walk.z.rate)) * (interval.leave - interval.enter) < tile_width) {
            cross_tiles<1>(walk, interval, all, all);
        } else {
            cross_tiles<tile_width * tile_width>(walk, interval, all, all);
        }
        return walk.nearest.hit();
    }

private:
    static constexpr int tile_width = 8;
    static constexpr double height_slack = 1e-7; // More than rounding moves a ray's height, as a share of it.

    struct Heights {
        float low = std::numeric_limits<float>::max();
        float high = std::numeric_limits<float>::lowest();

        void add(Heights other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
        bool overlap(double least, double most) const { return least <= high && low <= most; }
    };

    struct Walk {
        RayAxis x, y, z; // In cells, but for y.
        double slack;    // m
        TriangleRay nearest;
    };

    float x_of(int column) const {
        return (static_cast<float>(column) - static_cast<float>(columns_) / 2) * cell_size_;
    }
    float z_of(int row) const { return (static_cast<float>(row) - static_cast<float>(rows_) / 2) * cell_size_; }
    double column_at(float x) const { return x * cells_per_metre_ + columns_ / 2.0; }
    double row_at(float z) const { return z * cells_per_metre_ + rows_ / 2.0; }
    float height(int column, int row) const { return heights_[row * (columns_ + 1) + column]; }

    std::vector<Heights>& tiles(int width) { return width == tile_width ? small_tiles_ : large_tiles_; }
    std::size_t tile_index(int width, int column, int row) const { return row * ((columns_ - 1) / width + 1) + column; }

    Heights measure_tile(int column, int row) const {
        Heights tile;
        for (int z = row * tile_width; z <= std::min(rows_, (row + 1) * tile_width); ++z) {
            Heights line;
            for (int x = column * tile_width; x <= std::min(columns_, (column + 1) * tile_width); ++x) {
                line.add({height(x, z), height(x, z)});
            }
            tile.add(line);
        }
        return tile;
    }

    template <int Width> Heights heights_in(int column, int row) const {
        if constexpr (Width == 1) {
            const float a = height(column, row);
            const float b = height(column + 1, row);
            const float c = height(column, row + 1);
            const float d = height(column + 1, row + 1);
            return {std::min({a, b, c, d}), std::max({a, b, c, d})};
        } else {
            return (Width == tile_width ? small_tiles_ : large_tiles_)[tile_index(Width, column, row)];
        }
    }

    template <class Visit> void for_each_triangle(int column, int row, const Visit& visit) const {
        const auto corner = [&](int x, int z) { return Vec3{x_of(x), height(x, z), z_of(z)}; };
        const Vec3 first = corner(column, row);
        const Vec3 opposite = corner(column + 1, row + 1);
        const auto index = static_cast<std::uint32_t>(2 * (row * columns_ + column));
        visit(first, corner(column, row + 1), opposite, index);
        visit(first, opposite, corner(column + 1, row), index + 1);
    }

    // Walks the tiles of one width, and the smaller ones in each that the ray comes within the heights of.
    template <int Width> void cross_tiles(Walk& walk, RayInterval interval, CellRange columns, CellRange rows) const {
        columns.last = std::min(columns.last, (columns_ - 1) / Width);
        rows.last = std::min(rows.last, (rows_ - 1) / Width);
        walk.x.for_each_strip(interval, Width, columns, walk.nearest, [&](int column, RayInterval strip) {
            walk.z.for_each_strip(strip, Width, rows, walk.nearest, [&](int row, RayInterval part) {
                const Heights heights = heights_in<Width>(column, row);
                part = walk.y.clipped(part, heights.low - walk.slack, heights.high + walk.slack);
                if (part.enter > part.leave) {
                    return;
                }
                if constexpr (Width == 1) {
                    for_each_triangle(column, row,
                                      [&](const Vec3& a, const Vec3& b, const Vec3& c, std::uint32_t index) {
                                          walk.nearest.test(a, b, c, index);
                                      });
                } else {
                    const auto inside = [](int i) { return CellRange{i * tile_width, (i + 1) * tile_width - 1}; };
                    cross_tiles<Width / tile_width>(walk, part, inside(column), inside(row));
                }
            });
        });
    }

    std::vector<float> heights_;
    int columns_, rows_; // Of cells.
    float cell_size_;
    double cells_per_metre_;
    std::vector<Heights> small_tiles_, large_tiles_;
    Bounds bounds_;
};

} // namespace

std::shared_ptr<const Triangles> make_height_field(const HeightFieldShape& field) {
    return std::make_shared<const HeightField>(field);
}

} // namespace crumple::collision
