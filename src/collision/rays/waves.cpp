// A batch of rays goes down a box tree together, a level at a time.
#include "collision/box_tree.hpp"
#include "core/simd.hpp"
#include "platform/processor.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/rays/waves.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using collision::BoxTree;
using collision::RayBatch;

/// Takes `count` of the nodes that wait, and finds the children that their rays meet. Nodes within the horizon go to
/// `opened`, and all else to `others`.
[[maybe_unused]] void open_nodes(const BoxTree::Node* nodes, std::size_t count, float horizon, RayBatch& batch) {
    constexpr std::size_t ahead = 8;
    const hn::CappedTag<float, 4> real;
    const hn::RebindToUnsigned<decltype(real)> whole;
    const collision::RaySlabs* const rays = batch.rays.data();
    const RayBatch::Columns waiting = batch.waiting.take(count);
    const RayBatch::Columns opened = batch.opened.end_with_room_for(4 * count);
    const RayBatch::Columns others = batch.others.end_with_room_for(4 * count);
    std::size_t opened_count = 0;
    std::size_t other_count = 0;
    for (std::size_t i = 0; i < count; ++i) {
        prefetch(std::as_bytes(std::span(&nodes[waiting.children[std::min(i + ahead, count - 1)]], 1)));
        const BoxTree::Node& node = nodes[waiting.children[i]];
        const collision::RaySlabs& ray = rays[waiting.rays[i]];
        const auto number = hn::Set(whole, waiting.rays[i]);
        for (std::size_t first = 0; first < 4; first += hn::Lanes(real)) {
            auto enter = hn::Zero(real);
            auto leave = hn::Set(real, ray.reach);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto origin = hn::Set(real, ray.origin[axis]);
                const auto pace = hn::Set(real, ray.pace[axis]);
                // As in RaySlabs. These pass over a NaN that comes first.
                enter = hn::Max((hn::LoadU(real, &node.sides[ray.front[axis]][first]) - origin) * pace, enter);
                leave = hn::Min((hn::LoadU(real, &node.sides[ray.back[axis]][first]) - origin) * pace, leave);
            }
            const auto children = hn::LoadU(whole, &node.children[first]);
            const auto meets = hn::RebindMask(whole, enter <= leave * hn::Set(real, collision::RaySlabs::slack));
            const auto is_next = hn::AndNot(hn::TestBit(children, hn::Set(whole, BoxTree::item_flag)),
                                            hn::RebindMask(whole, enter <= hn::Set(real, horizon)));
            const auto is_other = hn::AndNot(is_next, meets);
            hn::StoreU(number, whole, opened.rays + opened_count);
            opened_count += hn::CompressStore(children, hn::And(meets, is_next), whole, opened.children + opened_count);
            hn::StoreU(number, whole, others.rays + other_count);
            hn::CompressStore(enter, hn::RebindMask(real, is_other), real, others.distances + other_count);
            other_count += hn::CompressStore(children, is_other, whole, others.children + other_count);
        }
    }
    batch.opened.size += opened_count;
    batch.others.size += other_count;
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::collision {
namespace {

/// Of the others that their rays still reach, it opens the nodes and lists the items that are within the horizon.
void sort_others(RayBatch& batch, RayBatch::Queue& from, float horizon) {
    const std::size_t count = from.size;
    const RayBatch::Columns each = from.take(count);
    const RayBatch::Columns waiting = batch.waiting.end_with_room_for(count);
    const RayBatch::Columns distant = batch.distant.end_with_room_for(count);
    batch.items.resize(std::max(batch.items.size(), count + 1));
    Crossing* const items = batch.items.data();
    std::size_t waiting_count = 0;
    std::size_t distant_count = 0;
    std::size_t item_count = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Crossing next{each.rays[i], each.children[i], each.distances[i]};
        const auto is_reached = static_cast<std::size_t>(batch.rays[next.ray].reaches(next.distance));
        const std::size_t is_near = is_reached & static_cast<std::size_t>(next.distance <= horizon);
        const std::size_t is_item = is_near & next.item / BoxTree::item_flag;
        waiting.rays[waiting_count] = distant.rays[distant_count] = next.ray;
        waiting.children[waiting_count] = distant.children[distant_count] = next.item;
        distant.distances[distant_count] = next.distance;
        items[item_count] = {next.ray, next.item - BoxTree::item_flag, next.distance};
        waiting_count += is_near ^ is_item;
        distant_count += is_reached ^ is_near;
        item_count += is_item;
    }
    batch.waiting.size += waiting_count;
    batch.distant.size += distant_count;
    batch.item_count = item_count;
}

} // namespace

// What lies beyond a horizon waits until nearer hits have had their chance to hide it.
void BoxTree::for_each_along(RayBatch& batch, const CrossingVisitor& visit) const {
    constexpr float first_horizon = 24; // m
    constexpr std::size_t most_at_once = 1024;
    auto* const open = CRUMPLE_NARROW_KERNEL(batch.simd, open_nodes);
    const auto sort_and_visit = [&](RayBatch::Queue& from, float horizon) {
        sort_others(batch, from, horizon);
        visit(std::span(batch.items).first(batch.item_count));
    };
    const RayBatch::Columns roots = batch.waiting.end_with_room_for(batch.rays.size());
    for (std::uint32_t ray = 0; ray < batch.rays.size(); ++ray) {
        roots.rays[ray] = ray;
        roots.children[ray] = 0;
    }
    batch.waiting.size = nodes_.empty() ? 0 : batch.rays.size();
    for (float horizon = first_horizon; batch.waiting.size + batch.distant.size > 0;) {
        while (batch.waiting.size > 0) {
            open(nodes_.data(), std::min(batch.waiting.size, most_at_once), horizon, batch);
            batch.waiting.take_from(batch.opened);
            if (batch.waiting.size == 0 || batch.others.size > most_at_once) {
                sort_and_visit(batch.others, horizon);
            }
        }
        horizon *= 3;
        std::swap(batch.others, batch.distant);
        sort_and_visit(batch.others, horizon);
    }
}

} // namespace crumple::collision
#endif
