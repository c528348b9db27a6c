#include "collision/box_tree.hpp"

namespace crumple::collision {
namespace {

// No query meets it, however far it reaches.
constexpr Bounds hidden_box{splat(std::numeric_limits<float>::infinity()),
                            splat(-std::numeric_limits<float>::infinity())};

Bounds shown_or_hidden(const Bounds& box) { return overlap(box, box) ? box : hidden_box; }

} // namespace

RayBatch::Columns RayBatch::Queue::end_with_room_for(std::size_t more) {
    if (const std::size_t needed = size + more + 4; rays.size() < needed) {
        rays.resize(needed);
        children.resize(needed);
        distances.resize(needed);
    }
    return {&rays[size], &children[size], &distances[size]};
}

RayBatch::Columns RayBatch::Queue::take(std::size_t count) {
    size -= count;
    return end_with_room_for(0);
}

void RayBatch::Queue::take_from(Queue& other) {
    if (size == 0) {
        std::swap(*this, other);
        return;
    }
    const Columns end = end_with_room_for(other.size);
    std::copy_n(other.rays.begin(), other.size, end.rays);
    std::copy_n(other.children.begin(), other.size, end.children);
    size += std::exchange(other.size, 0);
}

Bounds BoxTree::Node::box(std::size_t child) const {
    return {{sides[0][child], sides[1][child], sides[2][child]}, {sides[3][child], sides[4][child], sides[5][child]}};
}

void BoxTree::Node::set_box(std::size_t child, const Bounds& box) {
    sides[0][child] = box.min.x;
    sides[1][child] = box.min.y;
    sides[2][child] = box.min.z;
    sides[3][child] = box.max.x;
    sides[4][child] = box.max.y;
    sides[5][child] = box.max.z;
}

void BoxTree::build(std::span<const Bounds> boxes) {
    nodes_.clear();
    nodes_.reserve(boxes.size() / 2 + 1);
    item_slots_.resize(boxes.size());
    add_node(boxes, order_.reset(boxes.size()), no_slot);
}

Bounds BoxTree::add_node(std::span<const Bounds> boxes, MortonOrder::Range range, std::uint32_t parent_slot) {
    Four<MortonOrder::Range> parts{range};
    // A few neighbours are cut into full nodes, which makes the tree smaller.
    if (range.size() <= 16) {
        const std::uint32_t step = range.size() <= 4 ? 1 : 4;
        for (std::uint32_t i = 0; i < 4; ++i) {
            parts[i] = {std::min(range.begin + i * step, range.end), std::min(range.begin + (i + 1) * step, range.end)};
        }
    } else {
        for (std::size_t count = 1; count < 4; ++count) {
            MortonOrder::Range& largest = *std::ranges::max_element(parts, {}, &MortonOrder::Range::size);
            const auto halves = order_.split(boxes, largest);
            largest = halves[0];
            parts[count] = halves[1];
        }
    }
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back().parent_slot = parent_slot;
    Bounds whole = hidden_box;
    for (std::uint32_t i = 0; i < 4; ++i) {
        Bounds box = hidden_box;
        if (parts[i].size() == 1) {
            const std::uint32_t item = order_[parts[i].begin];
            item_slots_[item] = 4 * index + i;
            nodes_[index].children[i] = item + item_flag;
            box = shown_or_hidden(boxes[item]);
        } else if (parts[i].size() > 1) {
            nodes_[index].children[i] = static_cast<std::uint32_t>(nodes_.size());
            box = add_node(boxes, parts[i], 4 * index + i);
        }
        nodes_[index].set_box(i, box);
        whole = merged(whole, box);
    }
    return whole;
}

void BoxTree::update(std::uint32_t item, const Bounds& box) {
    const Bounds shown = shown_or_hidden(box);
    Node* node = &nodes_[item_slots_[item] / 4];
    node->set_box(item_slots_[item] % 4, shown);
    while (node->parent_slot != no_slot) {
        const std::uint32_t child = node->parent_slot % 4;
        node = &nodes_[node->parent_slot / 4];
        if (contains(node->box(child), shown)) {
            return;
        }
        node->set_box(child, merged(node->box(child), shown));
    }
}

void BoxTree::freeze() {
    nodes_.shrink_to_fit();
    item_slots_ = std::vector<std::uint32_t>();
    order_ = MortonOrder();
}

} // namespace crumple::collision
