#pragma once

#include "collision/box_tree.hpp"
#include "models/arcade/traffic.hpp"

namespace crumple::world {

/// Finds arcade cars by their place. It is built when it is first asked after a step. It is not state, and a copy of it
/// is empty.
class CarIndex {
public:
    CarIndex() = default;
    CarIndex(const CarIndex&) noexcept {}
    CarIndex& operator=(const CarIndex&) noexcept { // NOLINT(cert-oop54-cpp): forgetting is always safe
        forget();
        return *this;
    }

    void forget() { is_built_ = false; }
    void note_moved(const arcade::Traffic& traffic, arcade::Id id) {
        if (is_built_) {
            tree_.update(traffic.slot(id), box_of(traffic, traffic.slot(id)));
        }
    }

    /// Its items are the slots of `traffic`. Only the first call after `forget` writes to it.
    const collision::BoxTree& tree(const arcade::Traffic& traffic) {
        if (!is_built_) {
            boxes_.resize(traffic.cars().size());
            for (std::size_t slot = 0; slot < boxes_.size(); ++slot) {
                boxes_[slot] = box_of(traffic, slot);
            }
            tree_.build(boxes_);
            is_built_ = true;
        }
        return tree_;
    }

private:
    static Bounds box_of(const arcade::Traffic& traffic, std::size_t slot) {
        const arcade::Car& car = traffic.cars()[slot];
        const arcade::Handling& handling = traffic.arrays().handlings[slot];
        return box_around(with_y(car.position, car.height), splat(handling.reach + handling.ride_height));
    }

    collision::BoxTree tree_;
    std::vector<Bounds> boxes_;
    bool is_built_ = false;
};

} // namespace crumple::world
