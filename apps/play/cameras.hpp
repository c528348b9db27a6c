// The three camera modes.
#pragma once

#include <crumple/view.hpp>

#include <functional>

namespace crumple::play {

enum class CameraMode { chase, orbit, free };

struct CameraTarget {
    Pose pose;
    Vec3 velocity;
    Bounds bounds; ///< In its own frame.
};

/// The camera input since the last frame.
struct CameraInput {
    Vec2 turn;      ///< rad, to the right and downwards.
    float zoom = 0; ///< Notches of a mouse's wheel, inwards.
    Vec3 fly;       ///< From −1 to 1: to the left, upwards and ahead.
};

/// How much of the line between two points is free of walls, from 0 to 1, seen from the first.
using Clearance = std::function<float(Vec3 from, Vec3 to)>;

class Cameras {
public:
    CameraMode mode() const { return mode_; }
    /// The new camera starts from where the old one is.
    void set_mode(CameraMode mode);
    /// Moves the chase camera to the car's side until `move_behind`, since from behind a car hides its own crash.
    void move_to_side();
    void move_behind();
    /// Goes straight to its place behind the subject, which has jumped or is another one.
    void cut() { settled_ = false; }

    /// `seconds` are real ones, so the camera still moves while the world stands. Turning the chase camera makes it the
    /// orbit one.
    const Camera& update(const CameraTarget& subject, const CameraInput& camera_input, float seconds,
                         const Clearance& clearance);
    const Camera& camera() const { return camera_; }

private:
    void follow(const CameraTarget& subject, float seconds);
    void circle(const CameraTarget& subject, float seconds, const Clearance& clearance);
    void fly(Vec3 way, float seconds);
    Vec3 view_direction() const;

    CameraMode mode_ = CameraMode::chase;
    Camera camera_;
    bool settled_ = false, is_aside_ = false;
    float yaw_ = 0, pitch_ = 0; ///< Of the view direction: about +Y from +Z, and downwards.
    float zoom_ = 1;
    float height_ = 0; ///< Of what it looks at, without the subject's bounces.
    float reach_ = 1;  ///< The share of its distance that walls leave it.
};

} // namespace crumple::play
