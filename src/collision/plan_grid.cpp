#include "collision/plan_grid.hpp"

#include "collision/triangles.hpp"
#include "platform/compiler.hpp"
#include "platform/processor.hpp"

#include <bit>
#include <utility>

namespace crumple::collision {

inline PlanGrid::Rectangle PlanGrid::Rectangle::within(int column, int row) const {
    return {std::max(left - column * steps, 0), std::min(right - column * steps, steps - 1),
            std::max(back - row * steps, 0), std::min(front - row * steps, steps - 1)};
}

// One bit for each triangle.
inline std::uint64_t PlanGrid::Chunk::overlaps(const Rectangle& query) const {
    const auto at_most = [](auto a, auto b) {
        return static_cast<std::uint8_t>(static_cast<std::int8_t>(a) <= static_cast<std::int8_t>(b));
    };
    std::array<std::uint8_t, chunk_size> hits;
    CRUMPLE_UNROLL(1)
    for (std::size_t i = 0; i < chunk_size; ++i) {
        hits[i] = at_most(left[i], query.right) & at_most(query.left, right[i]) & at_most(back[i], query.front) &
                  at_most(query.back, front[i]);
    }
    // The product has the low bits of eight bytes side by side in its top byte.
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t packer = 0x0102040810204080;
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(hits);
    return (words[0] * packer >> 56) | (words[1] * packer >> 56) << 8;
}

inline PlanGrid::Rectangle PlanGrid::rectangle_of(const Bounds& box) const {
    const auto step_at = [&](float distance, int tiles) {
        return static_cast<int>(
            std::min(std::max(0.0f, distance * steps_per_metre_), static_cast<float>(tiles * steps - 1)));
    };
    const Vec3 low = swapped(box.min) - corner_;
    const Vec3 high = swapped(box.max) - corner_;
    return {step_at(low.x, columns_), step_at(high.x, columns_), step_at(low.z, rows_), step_at(high.z, rows_)};
}

inline Vec3 PlanGrid::middle_of(int column, int row) const {
    return {corner_.x + (static_cast<float>(column) + 0.5f) * tile_size_, 0,
            corner_.z + (static_cast<float>(row) + 0.5f) * tile_size_};
}

inline std::span<const PlanGrid::Chunk> PlanGrid::chunks_of(const Tile& tile) const {
    return std::span(chunks_).subspan(tile.first_chunk,
                                      tile.count > crowded ? 0 : (tile.count + chunk_size - 1) / chunk_size);
}

// Calls `visit(index, column, row)`.
template <class Visit> void PlanGrid::for_each_tile(const Rectangle& rectangle, const Visit& visit) const {
    for (int row = rectangle.back / steps; row <= rectangle.front / steps; ++row) {
        for (int column = rectangle.left / steps; column <= rectangle.right / steps; ++column) {
            visit(row * columns_ + column, column, row);
        }
    }
}

PlanGrid::PlanGrid(std::uint32_t count, const Source& source, const Bounds& bounds) {
    constexpr float most_along_side = 16384;
    const float usual_size = survey(count, source);
    const Vec3 size = swapped(bounds.max - bounds.min);
    const Vec3 far = max(abs(bounds.min), abs(bounds.max));
    corner_ = swapped(bounds.min);
    slack_ = 1e-6f * (far.x + far.y + far.z);
    // A tile has some thirty triangles, unless the mesh is so sparse that empty tiles would outweigh it.
    tile_size_ = std::max({4 * usual_size, std::sqrt(4 * size.x / static_cast<float>(count) * size.z),
                           std::max(size.x, size.z) / most_along_side, 1e-3f});
    while (!lay_tiles(count, source, size)) {
        tile_size_ *= 2;
    }
    std::array<Vec3, 3> corners;
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (source(triangle, corners)) {
            add(triangle, corners);
        }
    }
}

// Chooses the axes from a sample of the triangles, and returns their median size.
float PlanGrid::survey(std::uint32_t count, const Source& source) {
    std::vector<float> sizes{0};
    Vec3 areas;
    std::array<Vec3, 3> corners;
    for (std::uint32_t triangle = 0; triangle < count; triangle += count / 1024 | 1) {
        if (source(triangle, corners)) {
            const Vec3 size = 2 * half_extents(bounds_of(corners));
            sizes.push_back(std::max({size.x, size.y, size.z}));
            areas += abs(cross(corners[1] - corners[0], corners[2] - corners[0]));
        }
    }
    // Y is the most likely to be up, even in a street of tall houses.
    if (std::max(areas.x, areas.z) > 4 * areas.y) {
        std::swap(axes_[1], axes_[areas.x > areas.z ? 0 : 2]);
    }
    std::ranges::sort(sizes);
    return sizes[sizes.size() / 2];
}

// Gives each tile its slope and its chunks. Returns false if the triangles cross too many tiles of this size.
bool PlanGrid::lay_tiles(std::uint32_t count, const Source& source, Vec3 size) {
    steps_per_metre_ = steps / tile_size_;
    columns_ = static_cast<int>(size.x / tile_size_) + 1;
    rows_ = static_cast<int>(size.z / tile_size_) + 1;
    tiles_.assign(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_), {});
    std::vector<Vec3> normals(tiles_.size());
    std::int64_t allowance = std::int64_t{4} * count;
    std::array<Vec3, 3> corners;
    for (std::uint32_t triangle = 0; triangle < count && allowance >= 0; ++triangle) {
        if (source(triangle, corners)) {
            const Vec3 normal = swapped(cross(corners[1] - corners[0], corners[2] - corners[0]));
            for_each_tile(rectangle_of(bounds_of(corners)), [&](int index, int, int) {
                ++tiles_[index].count;
                normals[index] += normal.y < 0 ? -normal : normal;
                --allowance;
            });
        }
    }
    std::uint32_t chunks = 0;
    for (std::size_t i = 0; Tile& tile : tiles_) {
        const Vec3 normal = normals[i++];
        if (normal.y > std::max(std::abs(normal.x), std::abs(normal.z))) {
            tile.slope_x = -normal.x / normal.y;
            tile.slope_z = -normal.z / normal.y;
        }
        tile.first_chunk = chunks;
        if (tile.count <= crowded) {
            chunks += (std::exchange(tile.count, 0) + chunk_size - 1) / chunk_size;
        }
    }
    if (allowance < 0 || chunks > count / 4 + 16) {
        return false;
    }
    Chunk empty{};
    empty.right.fill(-1);
    chunks_.assign(chunks, empty);
    tile_normals_.resize(tiles_.size());
    return true;
}

void PlanGrid::add(std::uint32_t triangle, const std::array<Vec3, 3>& corners) {
    const Rectangle rectangle = rectangle_of(bounds_of(corners));
    Bounds normal = normal_bounds(corners);
    normal = swapped(center(normal)).y < 0 ? Bounds{-normal.max, -normal.min} : normal;
    for_each_tile(rectangle, [&](int index, int column, int row) {
        tile_normals_[index] = merged(tile_normals_[index], normal);
        Tile& tile = tiles_[index];
        for (const Vec3& corner : corners) {
            const Vec3 offset = swapped(corner) - middle_of(column, row);
            const float height = offset.y - tile.slope_x * offset.x - tile.slope_z * offset.z;
            tile.low = std::min(tile.low, height);
            tile.high = std::max(tile.high, height);
        }
        if (tile.count <= crowded) {
            const Rectangle part = rectangle.within(column, row);
            Chunk& chunk = chunks_[tile.first_chunk + tile.count / chunk_size];
            const std::uint32_t i = tile.count++ % chunk_size;
            chunk.left[i] = static_cast<std::int8_t>(part.left);
            chunk.right[i] = static_cast<std::int8_t>(part.right);
            chunk.back[i] = static_cast<std::int8_t>(part.back);
            chunk.front[i] = static_cast<std::int8_t>(part.front);
            chunk.triangles[i] = triangle;
        }
    });
}

// A large mesh is seldom in the processor's cache, so each pass asks for all that the next will read.
void PlanGrid::find(std::span<const Bounds> boxes, std::vector<Pair>& pairs,
                    std::vector<std::uint32_t>& declined) const {
    constexpr int most_tiles = 16;
    struct Visit {
        Rectangle part;
        const Tile* tile;
        std::uint32_t box;
    };
    thread_local std::vector<Visit> kept_visits;
    std::vector<Visit>& visits = kept_visits;
    visits.clear();
    for (std::uint32_t box = 0; box < boxes.size(); ++box) {
        const Rectangle rectangle = rectangle_of(boxes[box]);
        if (rectangle.tile_count() > most_tiles) {
            declined.push_back(box);
            continue;
        }
        for_each_tile(rectangle, [&](int index, int column, int row) {
            prefetch(std::as_bytes(std::span(&tiles_[index], 1)));
            Visit& visit = visits.emplace_back();
            visit.part = rectangle.within(column, row);
            visit.tile = &tiles_[index];
            visit.box = box;
        });
    }
    for (const Visit& visit : visits) {
        prefetch(std::as_bytes(chunks_of(*visit.tile)));
        if (visit.tile->count > crowded && (declined.empty() || declined.back() != visit.box)) {
            declined.push_back(visit.box);
        }
    }
    for (const Visit& visit : visits) {
        const std::span chunks = chunks_of(*visit.tile);
        for (std::size_t first = 0; first < chunks.size(); first += 64 / chunk_size) {
            std::uint64_t hits = 0;
            for (std::size_t i = first; i < std::min(chunks.size(), first + 64 / chunk_size); ++i) {
                hits |= chunks[i].overlaps(visit.part) << (i - first) * chunk_size;
            }
            for (; hits != 0; hits &= hits - 1) {
                const auto i = static_cast<std::size_t>(std::countr_zero(hits));
                pairs.push_back({visit.box, chunks[first + i / chunk_size].triangles[i % chunk_size]});
            }
        }
    }
}

Bounds PlanGrid::normals_in(const Bounds& box) const {
    Bounds normals;
    for_each_tile(rectangle_of(box), [&](int index, int, int) { normals = merged(normals, tile_normals_[index]); });
    return normals;
}

Bounds PlanGrid::narrowed(const Bounds& box, const HalfSpace& space) const {
    constexpr int most_tiles = 1024;
    const Rectangle rectangle = rectangle_of(box);
    if (space.normal == Vec3{} || rectangle.tile_count() > most_tiles) {
        return box;
    }
    const Vec3 normal = swapped(space.normal);
    const float half = tile_size_ / 2 + slack_;
    const float offset = space.offset - slack_ * dot(abs(normal), splat(1));
    Bounds kept;
    for_each_tile(rectangle, [&](int index, int column, int row) {
        const Tile& tile = tiles_[index];
        const Vec3 middle = middle_of(column, row);
        const float tilt = std::abs(normal.x + normal.y * tile.slope_x) + std::abs(normal.z + normal.y * tile.slope_z);
        if (tile.count > 0 &&
            dot(normal, middle) + normal.y * (normal.y > 0 ? tile.high : tile.low) + half * tilt >= offset) {
            kept = merged(kept, box_around(middle, {half, 3e38f, half}));
        }
    });
    return {max(box.min, swapped(kept.min)), min(box.max, swapped(kept.max))};
}

} // namespace crumple::collision
