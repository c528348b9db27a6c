#pragma once

#include "collision/box_tree.hpp"

namespace crumple::collision {

/// Boxes that come, go and move, by id. Newcomers gather in a list, and then in ever larger trees, so that adding one
/// costs little and a search stays quick, in whatever order they come.
class BoxForest {
public:
    bool has(std::uint32_t id) const { return id < places_.size() && places_[id].tree != nowhere; }
    const Bounds& box(std::uint32_t id) const { return boxes_[id]; }

    void set(std::uint32_t id, const Bounds& box);
    void remove(std::uint32_t id);
    /// Builds one new tree, if enough has changed to pay for it.
    void tidy();

    /// Calls `visit(id)` for each box that overlaps `box`, in no stated order.
    template <class Visit> void for_each_near(const Bounds& box, const Visit& visit) const {
        for (const Tree& tree : trees_) {
            tree.boxes.for_each_near(box, [&](std::uint32_t item) {
                visit(tree.ids[item]);
                return true;
            });
        }
        for (const std::uint32_t id : loose_) {
            if (overlap(box, boxes_[id])) {
                visit(id);
            }
        }
    }

    /// Calls `visit(id)` for each box that the ray may meet. It returns how far the ray now reaches.
    template <class Visit> void for_each_along(Ray ray, const Visit& visit) const {
        for (const Tree& tree : trees_) {
            tree.boxes.for_each_along(Ray(ray),
                                      [&](std::uint32_t item) { return ray.max_distance = visit(tree.ids[item]); });
        }
        if (!loose_.empty()) {
            RaySlabs slabs(ray);
            for (const std::uint32_t id : loose_) {
                if (slabs.meets(boxes_[id])) {
                    slabs.reach = visit(id);
                }
            }
        }
    }

    /// The same for many rays. The items of the crossings are ids.
    void for_each_along(RayBatch& batch, const CrossingVisitor& visit) const;

private:
    static constexpr std::uint32_t nowhere = 0xffffffff;
    static constexpr std::uint32_t in_list = nowhere - 1;

    struct Place {
        std::uint32_t tree = nowhere;
        std::uint32_t item = 0;
    };

    struct Tree {
        BoxTree boxes;
        std::vector<std::uint32_t> ids; ///< By item, or `nowhere`.
    };

    /// Makes one tree of the list and of the trees from `first` on.
    void merge(std::size_t first);

    std::vector<Bounds> boxes_;
    std::vector<Place> places_;
    std::vector<Tree> trees_; ///< From large to small.
    std::vector<std::uint32_t> loose_;
    std::vector<Bounds> gathered_;
    std::size_t count_ = 0, changes_ = 0;
};

} // namespace crumple::collision
