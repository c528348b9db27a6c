// A bounding volume hierarchy with four children to a node.
#pragma once

#include "collision/half_space.hpp"
#include "collision/morton_order.hpp"
#include "platform/compiler.hpp"

#include <crumple/body.hpp>
#include <crumple/execution.hpp>

#include <functional>
#include <limits>
#include <utility>

namespace crumple::collision {

/// Tests one ray against boxes. Rounding never makes it miss one.
struct RaySlabs {
    /// More than the rounding of two distances, each made in three operations.
    static constexpr float slack = 1 + 4 * std::numeric_limits<float>::epsilon();

    std::array<float, 3> origin, pace;
    std::array<std::uint8_t, 3> front, back; ///< On each axis, the side where it enters a box and leaves: see `sides`.
    float reach;

    explicit RaySlabs(const Ray& ray)
        : origin{ray.origin.x, ray.origin.y, ray.origin.z},
          pace{1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z}, reach(ray.max_distance) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            front[axis] = static_cast<std::uint8_t>(axis + 3 * static_cast<std::size_t>(pace[axis] < 0));
            back[axis] = static_cast<std::uint8_t>(2 * axis + 3 - front[axis]);
        }
    }

    /// Sets the distance at which it enters a box, and says whether it does. `sides(i)` gives the box's least x, y and
    /// z, and then its greatest.
    template <class Sides> bool enters(const Sides& sides, float& distance) const {
        const auto to = [&](std::size_t side, std::size_t axis) { return (sides(side) - origin[axis]) * pace[axis]; };
        // A ray that runs within a side's plane gives NaN, which these pass over.
        const auto later = [](float a, float b) { return b > a ? b : a; };
        const auto sooner = [](float a, float b) { return b < a ? b : a; };
        distance = later(later(later(0, to(front[0], 0)), to(front[1], 1)), to(front[2], 2));
        return distance <= sooner(sooner(sooner(reach, to(back[0], 0)), to(back[1], 1)), to(back[2], 2)) * slack;
    }

    bool meets(const Bounds& box) const {
        const std::array sides{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
        float unused = 0;
        return enters([&](std::size_t side) { return sides[side]; }, unused);
    }
    bool reaches(float distance) const { return distance <= reach * slack; }
};

/// One ray of a batch enters an item's box.
struct Crossing {
    std::uint32_t ray, item;
    float distance;
};

/// It may shorten the rays, and change the crossings.
using CrossingVisitor = std::function<void(std::span<Crossing>)>;

/// Rays that go through a tree together, and the memory for that.
struct RayBatch {
    struct Columns {
        std::uint32_t* rays;
        std::uint32_t* children;
        float* distances;
    };

    /// Rays, each with a child of a node. It is written past its end, so that a count and no branch decides what stays.
    struct Queue {
        std::vector<std::uint32_t> rays, children;
        std::vector<float> distances;
        std::size_t size = 0;

        Columns end_with_room_for(std::size_t more);
        /// The last so many.
        Columns take(std::size_t count);
        /// It leaves out their distances.
        void take_from(Queue& other);
    };

    Simd simd = Simd::scalar;
    std::vector<RaySlabs> rays;
    Queue waiting, opened, others, distant;
    std::vector<Crossing> items;
    std::size_t item_count = 0;

    void reset(std::span<const Ray> given, Simd target) {
        simd = target;
        rays.clear();
        for (const Ray& ray : given) {
            rays.emplace_back(ray);
        }
    }
};

/// Finds boxes by their index. It visits them in no stated order.
class BoxTree {
public:
    /// Replaces the tree, and reuses its memory.
    void build(std::span<const Bounds> boxes);

    /// Gives an item a new box, or an empty one to hide it. The nodes above it only grow, until the next `build`.
    void update(std::uint32_t item, const Bounds& box);

    /// Calls `visit(item)` for each box that overlaps `box`, until it returns false. Returns false if it did.
    template <class Visit> bool for_each_near(const Bounds& box, const Visit& visit) const {
        return search<8>(box, visit);
    }

    /// The same for those that also reach into a half-space.
    template <class Visit> bool for_each_near(const Bounds& box, const HalfSpace& space, const Visit& visit) const {
        return search<8>(box, visit, space);
    }

    /// As the first, a little slower, in an order that `box` does not change.
    template <class Visit> bool for_each_near_in_order(const Bounds& box, const Visit& visit) const {
        return search<1>(box, visit);
    }

    /// Calls `visit(item)` for each box that the ray meets, roughly from near to far. It returns how far the ray now
    /// reaches. Rounding never makes it miss a box.
    template <class Visit> void for_each_along(const Ray& ray, const Visit& visit) const;

    /// The same for many rays, which is quicker: the processor guesses no branch, and waits for many nodes at once.
    void for_each_along(RayBatch& batch, const CrossingVisitor& visit) const;

    /// Frees the memory that only `build` and `update` use. There can be no `update` until the next `build`.
    void freeze();

    // The nodes, for the kernel of batches.

    template <class T> using Four = std::array<T, 4>;

    static constexpr std::uint32_t item_flag = 1U << 31;

    struct Overlaps {
        Four<std::uint32_t> children;
        Four<std::uint32_t> is_node, is_item; // 1 for a child of that kind that overlaps, otherwise 0.
    };

    struct Entries {
        Four<float> distances;
        Four<std::uint32_t> hits; // 1 for a child that the ray meets, otherwise 0.
    };

    // A slot is four times a node's index, plus a child's.
    struct alignas(64) Node {
        std::array<Four<float>, 6> sides; // The children's least x, y and z, and then their greatest.
        Four<std::uint32_t> children;     // Nodes, or items with `item_flag`.
        std::uint32_t parent_slot;

        Bounds box(std::size_t child) const;
        Overlaps overlaps(const Bounds& query) const;
        Overlaps overlaps(const Bounds& query, const HalfSpace& space) const;
        Entries entries(const RaySlabs& ray) const;
        void set_box(std::size_t child, const Bounds& box);
    };

private:
    static constexpr std::uint32_t no_slot = 0xffffffff;

    // Past the uneven splits, each level divides the items by four. A search never has more than one node's
    // children waiting on a level, or those of one batch.
    static constexpr std::size_t stack_size = std::size_t{4} * (MortonOrder::max_uneven_depth + 18);

    template <std::size_t Batch, class Visit, class... Space>
    bool search(const Bounds& box, const Visit& visit, const Space&... space) const;
    Bounds add_node(std::span<const Bounds> boxes, MortonOrder::Range range, std::uint32_t parent_slot);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> item_slots_;
    MortonOrder order_;
};

// The loops over four children are kept from being unrolled so that they are vectorised. Children are pushed whether
// they were hit or not, and only the count depends on that, since such a branch could not be predicted.

inline BoxTree::Overlaps BoxTree::Node::overlaps(const Bounds& query) const {
    Overlaps result;
    CRUMPLE_UNROLL(1)
    for (std::size_t i = 0; i < 4; ++i) {
        const auto within = [&](std::size_t axis, float least, float most) {
            return static_cast<std::uint32_t>(sides[axis][i] <= most) &
                   static_cast<std::uint32_t>(least <= sides[axis + 3][i]);
        };
        const std::uint32_t hit = within(0, query.min.x, query.max.x) & within(1, query.min.y, query.max.y) &
                                  within(2, query.min.z, query.max.z);
        result.children[i] = children[i];
        result.is_item[i] = hit & children[i] / item_flag;
        result.is_node[i] = hit ^ result.is_item[i];
    }
    return result;
}

inline BoxTree::Overlaps BoxTree::Node::overlaps(const Bounds& query, const HalfSpace& space) const {
    const Vec3 normal = space.normal;
    const Four<float>& x = sides[normal.x > 0 ? 3 : 0];
    const Four<float>& y = sides[normal.y > 0 ? 4 : 1];
    const Four<float>& z = sides[normal.z > 0 ? 5 : 2];
    Overlaps result = overlaps(query);
    CRUMPLE_UNROLL(1)
    for (std::size_t i = 0; i < 4; ++i) {
        const auto reaches =
            static_cast<std::uint32_t>(x[i] * normal.x + y[i] * normal.y + z[i] * normal.z >= space.offset);
        result.is_item[i] &= reaches;
        result.is_node[i] &= reaches;
    }
    return result;
}

inline BoxTree::Entries BoxTree::Node::entries(const RaySlabs& ray) const {
    Entries result;
    CRUMPLE_UNROLL(1)
    for (std::size_t i = 0; i < 4; ++i) {
        result.hits[i] = static_cast<std::uint32_t>(
            ray.enters([&](std::size_t side) { return sides[side][i]; }, result.distances[i]));
    }
    return result;
}

// It tests up to `Batch` nodes before it uses any result, so that the processor can work on them all at once.
template <std::size_t Batch, class Visit, class... Space>
bool BoxTree::search(const Bounds& box, const Visit& visit, const Space&... space) const {
    // An endless box would overlap the empty ones.
    const Bounds query{box.min, min(box.max, splat(std::numeric_limits<float>::max()))};
    std::array<std::uint32_t, Batch * stack_size> stack;
    std::array<std::uint32_t, 64 + 4 * Batch> items;
    stack[0] = 0;
    for (std::size_t waiting = nodes_.empty() ? 0 : 1; waiting > 0;) {
        std::size_t found = 0;
        while (waiting > 0 && found + 4 * Batch <= items.size()) {
            const std::size_t count = std::min(waiting, Batch);
            waiting -= count;
            std::array<Overlaps, Batch> results;
            for (std::size_t i = 0; i < count; ++i) {
                results[i] = nodes_[stack[waiting + i]].overlaps(query, space...);
            }
            for (const Overlaps& result : std::span(results).first(count)) {
                for (std::size_t i = 0; i < 4; ++i) {
                    stack[waiting] = items[found] = result.children[i];
                    waiting += result.is_node[i];
                    found += result.is_item[i];
                }
            }
        }
        for (std::size_t i = 0; i < found; ++i) {
            if (!visit(items[i] - item_flag)) {
                return false;
            }
        }
    }
    return true;
}

template <class Visit> void BoxTree::for_each_along(const Ray& ray, const Visit& visit) const {
    RaySlabs slabs(ray);
    struct Waiting {
        std::uint32_t child;
        float distance;
    };
    std::array<Waiting, stack_size> stack;
    stack[0] = {0, 0};
    for (std::size_t waiting = nodes_.empty() ? 0 : 1; waiting > 0;) {
        const Waiting next = stack[--waiting];
        if (!slabs.reaches(next.distance)) {
            continue;
        }
        if (next.child >= item_flag) {
            slabs.reach = visit(next.child - item_flag);
            continue;
        }
        const Node& node = nodes_[next.child];
        const auto [distances, hits] = node.entries(slabs);
        const std::size_t first = waiting;
        for (std::size_t i = 0; i < 4; ++i) {
            stack[waiting] = {node.children[i], distances[i]};
            waiting += hits[i];
        }
        // Brings the nearest to the top.
        for (std::size_t i = first + 1; i < waiting; ++i) {
            if (stack[i - 1].distance < stack[i].distance) {
                std::swap(stack[i - 1], stack[i]);
            }
        }
    }
}

} // namespace crumple::collision
