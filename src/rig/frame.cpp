#include "rig/frame.hpp"

#include "core/vector.hpp"

namespace crumple::rig {
namespace {

float guess_scale(float length) {
    constexpr float shortest = 2; // m, a bubble car
    constexpr float longest = 20; // m, an articulated lorry
    constexpr float usual = 4.4f; // m, for a toy or a model in no unit
    if (length >= shortest && length <= longest) {
        return 1;
    }
    // Centimetres, millimetres and inches. The margin keeps a long car in inches from being a short one in centimetres.
    for (const float unit : {0.01f, 0.001f, 0.0254f}) {
        if (length * unit >= 1.25f * shortest && length * unit <= longest) {
            return unit;
        }
    }
    return usual / length;
}

/// glTF asks for the positive end. Names such as `headlight` and `wheel_rear` vote on it.
bool faces_backwards(const Survey& model, Vec3 lengthwise) {
    float votes = 0;
    for (std::uint32_t node = 0; node < model.node_count(); ++node) {
        if (is_empty(model.bounds(node))) {
            continue;
        }
        const float place = dot(center(model.bounds(node)) - center(model.bounds()), lengthwise);
        votes += model.is_called(node, {"front", "headl", "hood", "bonnet"}) ? place : 0;
        votes -= model.is_called(node, {"rear", "back", "tail", "trunk", "spoiler"}) ? place : 0;
    }
    return votes < -0.25f * dot(half_extents(model.bounds()), lengthwise);
}

Quat guess_facing(const Survey& model) {
    constexpr float root_half = std::numbers::sqrt2_v<float> / 2;
    if (const Vec3 half = half_extents(model.bounds()); half.x > half.z) {
        return {0, faces_backwards(model, {1, 0, 0}) ? root_half : -root_half, 0, root_half};
    }
    return faces_backwards(model, {0, 0, 1}) ? Quat{0, 1, 0, 0} : Quat{};
}

} // namespace

Transform3D guess_frame(const Survey& model) {
    const Vec3 half = half_extents(model.bounds());
    Transform3D frame{.rotation = guess_facing(model), .scale = splat(guess_scale(2 * std::max(half.x, half.z)))};

    // The artist's origin stays if it is in or under the car, and in the middle from side to side.
    const Bounds box = to_affine({{}, frame.rotation}, frame.scale) * model.bounds();
    const Vec3 middle = center(box);
    if (distance(box, {}) > half_extents(box).y || std::abs(middle.x) > 0.005f) {
        frame.position = -Vec3{middle.x, box.min.y, middle.z};
    }
    return frame;
}

} // namespace crumple::rig
