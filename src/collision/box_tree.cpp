#include "collision/box_tree.hpp"

#include "core/prefetch.hpp"

namespace crumple::collision {
namespace {

// No query meets it, however far it reaches.
constexpr Bounds hidden_box{splat(std::numeric_limits<float>::infinity()),
                            splat(-std::numeric_limits<float>::infinity())};

Bounds shown_or_hidden(const Bounds& box) { return overlap(box, box) ? box : hidden_box; }

} // namespace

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

// From the nodes that wait, to the children that their rays meet.
void BoxTree::open_nodes(RayBatch& batch) const {
    constexpr std::size_t most_at_once = 512;
    const std::size_t count = std::min(batch.nodes.size, most_at_once);
    batch.nodes.size -= count;
    Crossing* end = batch.found.end_with_room_for(4 * count);
    const RaySlabs* const rays = batch.rays.data();
    const Node* const nodes = nodes_.data();
    for (const Crossing waiting : std::span(batch.nodes.room).subspan(batch.nodes.size, count)) {
        const Node& node = nodes[waiting.item];
        const Entries entries = node.entries(rays[waiting.ray]);
        for (std::size_t i = 0; i < 4; ++i) {
            *end = {waiting.ray, node.children[i], entries.distances[i]};
            end += entries.hits[i];
        }
    }
    batch.found.size = static_cast<std::size_t>(end - batch.found.room.data());
}

void BoxTree::sort_found(RayBatch& batch, float horizon) const {
    const std::span found = batch.found.take();
    Crossing* nodes = batch.nodes.end_with_room_for(found.size());
    Crossing* items = batch.items.end_with_room_for(found.size());
    Crossing* distant = batch.distant.end_with_room_for(found.size());
    const Node* const all = nodes_.data();
    for (const Crossing each : found) {
        const auto is_near = static_cast<std::uint32_t>(each.distance <= horizon);
        const std::uint32_t is_item = is_near & each.item / item_flag;
        const std::uint32_t is_node = is_near ^ is_item;
        prefetch(std::as_bytes(std::span(&all[std::size_t{each.item} * is_node], 1)));
        *nodes = *distant = each;
        *items = {each.ray, each.item - item_flag, each.distance};
        nodes += is_node;
        items += is_item;
        distant += 1 - is_near;
    }
    batch.nodes.size = static_cast<std::size_t>(nodes - batch.nodes.room.data());
    batch.items.size = static_cast<std::size_t>(items - batch.items.room.data());
    batch.distant.size = static_cast<std::size_t>(distant - batch.distant.room.data());
}

// All rays go down a level together. What lies beyond a horizon waits until nearer hits have had their chance to hide
// it.
void BoxTree::for_each_along(RayBatch& batch, const CrossingVisitor& visit) const {
    constexpr float first_horizon = 16; // m
    constexpr std::size_t most_items = 1024;
    Crossing* const roots = batch.found.end_with_room_for(batch.rays.size());
    for (std::uint32_t ray = 0; ray < batch.rays.size(); ++ray) {
        roots[ray] = {ray, 0, 0};
    }
    batch.found.size = nodes_.empty() ? 0 : batch.rays.size();
    for (float horizon = first_horizon; batch.found.size > 0;) {
        sort_found(batch, horizon);
        while (batch.nodes.size > 0 || batch.items.size > 0) {
            if (batch.nodes.size == 0 || batch.items.size > most_items) {
                visit(batch.items.take());
            }
            open_nodes(batch);
            sort_found(batch, horizon);
        }
        Crossing* const kept = batch.found.end_with_room_for(batch.distant.size);
        for (const Crossing each : batch.distant.take()) {
            kept[batch.found.size] = each;
            batch.found.size += static_cast<std::size_t>(batch.rays[each.ray].reaches(each.distance));
        }
        horizon *= 3;
    }
}

void BoxTree::freeze() {
    nodes_.shrink_to_fit();
    item_slots_ = std::vector<std::uint32_t>();
    order_ = MortonOrder();
}

} // namespace crumple::collision
