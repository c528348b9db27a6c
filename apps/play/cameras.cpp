#include "cameras.hpp"

#include "core/vector.hpp"

#include <utility>

namespace crumple::play {
namespace {

constexpr float chase_pitch = 0.2f;  // rad
constexpr float resting_fov = 0.85f; // rad

/// The share of a gap that closes in `seconds`, whatever the frame rate.
float easing(float seconds, float time_constant) { return 1 - std::exp(-seconds / time_constant); }

} // namespace

Vec3 Cameras::view_direction() const {
    return {std::sin(yaw_) * std::cos(pitch_), -std::sin(pitch_), std::cos(yaw_) * std::cos(pitch_)};
}

void Cameras::set_mode(CameraMode mode) {
    mode_ = mode;
    is_aside_ = false;
}

void Cameras::move_to_side() {
    if (mode_ == CameraMode::chase) {
        mode_ = CameraMode::orbit;
        is_aside_ = true;
        yaw_ -= 1.35f;
    }
}

void Cameras::move_behind() {
    if (is_aside_) {
        set_mode(CameraMode::chase);
    }
}

const Camera& Cameras::update(const CameraTarget& subject, const CameraInput& camera_input, float seconds,
                              const Clearance& clearance) {
    if (mode_ == CameraMode::chase && camera_input.turn != Vec2{}) {
        mode_ = CameraMode::orbit;
    }
    yaw_ -= camera_input.turn.x;
    pitch_ = std::clamp(pitch_ + camera_input.turn.y, -1.5f, 1.5f);
    zoom_ = std::clamp(zoom_ * std::pow(0.88f, camera_input.zoom), 0.3f, 20.0f);
    if (mode_ == CameraMode::free && settled_) {
        fly(camera_input.fly, seconds);
        return camera_;
    }
    const float elapsed = std::exchange(settled_, true) ? seconds : 1e3f;
    if (mode_ == CameraMode::chase) {
        follow(subject, elapsed);
    }
    circle(subject, elapsed, clearance);
    return camera_;
}

void Cameras::follow(const CameraTarget& subject, float seconds) {
    // Leaning towards the way of travel shows a slide from the side, and keeps the view steady through a tumble.
    const Vec3 nose = subject.pose.rotation * Vec3{0, 0, 1};
    const float speed = length(subject.velocity);
    const bool is_reversing = dot(nose, subject.velocity) < 0 && speed < 12;
    const Vec3 ahead = nose + (is_reversing ? Vec3{} : subject.velocity / 10);
    if (std::hypot(ahead.x, ahead.z) > 0.2f) {
        yaw_ += std::remainder(std::atan2(ahead.x, ahead.z) - yaw_, 2 * pi) * easing(seconds, 0.25f);
    }
    pitch_ = mix(pitch_, chase_pitch, easing(seconds, 0.3f));
    camera_.fov = mix(camera_.fov, resting_fov + 0.2f * std::min(speed / 50, 1.0f), easing(seconds, 0.6f));
}

void Cameras::circle(const CameraTarget& subject, float seconds, const Clearance& clearance) {
    const Vec3 half = half_extents(subject.bounds);
    const Vec3 middle = subject.pose * center(subject.bounds);
    const float radius = length(half);
    height_ = std::clamp(mix(height_, middle.y, easing(seconds, 0.15f)), middle.y - radius / 3, middle.y + radius / 3);
    const float lift = mode_ == CameraMode::chase ? 0.4f * radius : 0;
    camera_.target = {middle.x, height_ + lift * std::min(1.0f, half.z / half.y), middle.z};

    // A pole hides only one of two lines of sight, and is no reason to jump forward.
    const Vec3 back = view_direction() * (-3.1f * radius * zoom_);
    const Vec3 side = Vec3{std::cos(yaw_), 0, -std::sin(yaw_)} * (half.x / 2);
    const auto clear_from = [&](Vec3 from) { return clearance(from, from + back * 1.05f); };
    const float clear = std::max({clear_from(camera_.target + side), clear_from(camera_.target - side), 0.1f});
    reach_ = std::min(clear, mix(reach_, clear, easing(seconds, 0.4f)));
    camera_.position = camera_.target + back * reach_;
}

void Cameras::fly(Vec3 way, float seconds) {
    constexpr float speed = 14; // m/s
    const Vec3 left{std::cos(yaw_), 0, -std::sin(yaw_)};
    camera_.position += (left * way.x + Vec3{0, way.y, 0} + view_direction() * way.z) * (speed * seconds / zoom_);
    // The renderer keeps its finest shadows for the target.
    camera_.target = camera_.position + view_direction() * 12;
}

} // namespace crumple::play
