#include "collision/box_forest.hpp"

#include <iterator>
#include <utility>

namespace crumple::collision {
namespace {

constexpr std::size_t most_loose = 16;
constexpr std::size_t growth = 4;

} // namespace

void BoxForest::set(std::uint32_t id, const Bounds& box) {
    if (id >= places_.size()) {
        places_.resize(id + 1);
        boxes_.resize(id + 1);
    }
    boxes_[id] = box;
    ++changes_;
    Place& place = places_[id];
    if (place.tree == nowhere) {
        place.tree = in_list;
        loose_.push_back(id);
        ++count_;
    } else if (place.tree != in_list) {
        trees_[place.tree].boxes.update(place.item, box);
    }
    if (loose_.size() > most_loose) {
        std::size_t first = trees_.size();
        for (std::size_t size = loose_.size(); first > 0 && trees_[first - 1].ids.size() < growth * size; --first) {
            size += trees_[first - 1].ids.size();
        }
        merge(first);
    }
}

void BoxForest::remove(std::uint32_t id) {
    const Place place = std::exchange(places_[id], {});
    if (place.tree == in_list) {
        std::erase(loose_, id);
    } else {
        trees_[place.tree].boxes.update(place.item, {});
        trees_[place.tree].ids[place.item] = nowhere;
    }
    --count_;
    ++changes_;
}

void BoxForest::tidy() {
    if (changes_ > count_ * 3 / 4 && count_ > most_loose / 2) {
        merge(0);
    }
}

void BoxForest::for_each_along(RayBatch& batch, const CrossingVisitor& visit) const {
    thread_local Tree listed;
    thread_local std::vector<Bounds> boxes;
    const auto search = [&](const Tree& tree) {
        tree.boxes.for_each_along(batch, [&](std::span<Crossing> crossings) {
            for (Crossing& crossing : crossings) {
                crossing.item = tree.ids[crossing.item];
            }
            visit(crossings);
        });
    };
    std::ranges::for_each(trees_, search);
    if (!loose_.empty()) {
        boxes.resize(loose_.size());
        std::ranges::transform(loose_, boxes.begin(), [&](std::uint32_t id) { return boxes_[id]; });
        listed.ids = loose_;
        listed.boxes.build(boxes);
        search(listed);
    }
}

void BoxForest::merge(std::size_t first) {
    for (const Tree& tree : std::span(trees_).subspan(first)) {
        std::ranges::copy_if(tree.ids, std::back_inserter(loose_), [](std::uint32_t id) { return id != nowhere; });
    }
    trees_.resize(first + 1);
    Tree& tree = trees_.back();
    tree.ids.swap(loose_);
    loose_.clear();
    gathered_.clear();
    for (std::uint32_t item = 0; item < tree.ids.size(); ++item) {
        places_[tree.ids[item]] = {static_cast<std::uint32_t>(first), item};
        gathered_.push_back(boxes_[tree.ids[item]]);
    }
    tree.boxes.build(gathered_);
    changes_ = first == 0 && changes_ > count_ / 2 ? 0 : changes_;
}

} // namespace crumple::collision
