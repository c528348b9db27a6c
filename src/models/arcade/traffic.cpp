#include "models/arcade/traffic.hpp"

namespace crumple::arcade {
namespace {

void set_listed(std::vector<Id>& sorted, Id id, bool wanted) {
    const auto place = std::ranges::lower_bound(sorted, id);
    const bool listed = place != sorted.end() && *place == id;
    if (wanted && !listed) {
        sorted.insert(place, id);
    } else if (listed && !wanted) {
        sorted.erase(place);
    }
}

template <class T> void fill_from_back(std::vector<T>& items, std::size_t slot) {
    items[slot] = items.back();
    items.pop_back();
}

} // namespace

void Traffic::put(Entity entity, const CarDef& build) {
    const Id id = entity.index;
    Arrays& arrays = arrays_.edit();
    Index& index = index_.edit();
    if (!has(id)) {
        index.slots.resize(std::max<std::size_t>(index.slots.size(), id + 1), no_slot);
        index.slots[id] = static_cast<std::uint32_t>(cars_.size());
        index.generations.resize(index.slots.size());
        index.generations[id] = entity.generation;
        cars_.emplace_back();
        arrays.ids.push_back(id);
        arrays.handlings.emplace_back();
        arrays.contact_shapes.emplace_back();
        arrays.colliders.emplace_back();
    }
    arrays.handlings[index.slots[id]] = build.handling;
    arrays.contact_shapes[index.slots[id]] = build.contact_shape;
    arrays.colliders[index.slots[id]] = build.collider;
    set_listed(index.stand_ins, id, build.stands_in);
    set_listed(index.keyboard_cars, id, build.keyboard_controlled);
}

void Traffic::remove(Id id) {
    Arrays& arrays = arrays_.edit();
    Index& index = index_.edit();
    const std::uint32_t slot = index.slots[id];
    index.slots[arrays.ids.back()] = slot;
    index.slots[id] = no_slot;
    fill_from_back(cars_, slot);
    fill_from_back(arrays.ids, slot);
    fill_from_back(arrays.handlings, slot);
    fill_from_back(arrays.contact_shapes, slot);
    fill_from_back(arrays.colliders, slot);
    set_listed(index.stand_ins, id, false);
    set_listed(index.keyboard_cars, id, false);
}

void Traffic::set_obstacle(Id id, bool present) {
    if (std::ranges::binary_search(index_->obstacles, id) != present) {
        set_listed(index_.edit().obstacles, id, present);
    }
}

} // namespace crumple::arcade
