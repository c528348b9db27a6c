#include "models/driver/corridor.hpp"

#include <utility>

namespace crumple::driver {

Corridor::Corridor(const Route& route, double progress, Bookmark near, float length)
    : spacing_(length / chords), route_(&route), progress_(progress), near_(near) {
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const double distance = route.on_route(progress + spacing_ * static_cast<float>(i));
        near = route.bookmark(distance, near);
        const RoutePoint place = route.place(distance, near);
        points_[i] = place.position;
        direction_ = i == 0 ? place.direction : direction_;
    }
}

Corridor::Corridor(Vec3 from, Vec3 direction, float length) : direction_(direction), spacing_(length / chords) {
    for (std::size_t i = 0; i < points_.size(); ++i) {
        points_[i] = from + direction * (spacing_ * static_cast<float>(i));
    }
}

Bounds Corridor::bounds(float margin) const {
    Bounds box;
    for (const Vec3 point : points_) {
        box = merged(box, box_around(point, {margin, 1e7f, margin}));
    }
    return box;
}

RoadPlace Corridor::from_start(Vec3 point) const {
    return {dot(point - points_[0], direction_), dot(point - points_[0], left_of(direction_)), direction_};
}

RoutePoint Corridor::place(float along) const {
    return route_ != nullptr ? route_->place(progress_ + along, near_)
                             : RoutePoint{.position = points_[0] + direction_ * along, .direction = direction_};
}

std::optional<RoadPlace> Corridor::locate(Vec3 point, float margin) const {
    RoadPlace place = from_start(point);
    if (route_ != nullptr && std::abs(place.along) + std::abs(place.across) > 4) {
        // The chords give a first guess, and the route itself the rest.
        float least = square(margin + spacing_ / 4);
        std::optional<float> along;
        for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
            const Vec3 chord = points_[i + 1] - points_[i];
            const float share = std::clamp(dot(point - points_[i], chord) / std::max(length_squared(chord), 1e-6f),
                                           i == 0 ? -1.0f : 0.0f, 1.0f);
            if (const float away = length_squared(level(point) - points_[i] - chord * share); away < least) {
                least = away;
                along = (static_cast<float>(i) + share) * spacing_;
            }
        }
        if (!along) {
            return {};
        }
        for (int pass = 0; pass < 2; ++pass) {
            const RoutePoint near = this->place(*along);
            const Vec3 rest = point - near.position;
            const float start =
                route_->is_loop() ? *along : static_cast<float>(route_->on_route(progress_ + *along) - progress_);
            place = {start + dot(rest, near.direction), dot(rest, left_of(near.direction)), near.direction};
            if (std::abs(place.along - std::exchange(*along, place.along)) < 1) {
                break;
            }
        }
    }
    return std::abs(place.across) < margin && place.along < length() + margin ? std::optional(place) : std::nullopt;
}

} // namespace crumple::driver
