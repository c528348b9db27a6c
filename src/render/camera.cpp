#include "render/camera.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"

#include <crumple/render.hpp>

namespace crumple {
namespace render {
namespace {

constexpr Vec4 plane(Vec3 normal, float offset) { return {normal.x, normal.y, normal.z, offset}; }

/// One shadow cascade. All reach `depth` each way along the light, and differ only in width.
Projection cascade(const Basis& sunlight, const View& view, Vec3 middle, float radius, float depth) {
    // Moving by whole texels keeps the edges of shadows still while the camera moves.
    const float texel = 2 * radius / static_cast<float>(shadow_map_size(view.quality));
    const auto across = [&](Vec3 axis) {
        const float snapped = std::round(dot(view.eye + middle, axis) / texel) * texel - dot(view.eye, axis);
        return plane(axis / radius, -snapped / radius);
    };
    return {across(sunlight.right), across(sunlight.up), plane(-sunlight.forward / (2 * depth), 0.5f), plane({}, 1)};
}

/// Along one axis of the picture: where the eye must be for the two edges to touch the outermost points.
struct Fit {
    float across = 0, along = 0;
};

Fit fit(std::span<const Vec3> points, Vec3 axis, Vec3 forward, float slope) {
    float high = -3e38f;
    float low = 3e38f;
    for (const Vec3 point : points) {
        high = std::max(high, dot(point, axis) - slope * dot(point, forward));
        low = std::min(low, dot(point, axis) + slope * dot(point, forward));
    }
    return {(high + low) / 2, (low - high) / (2 * slope)};
}

} // namespace

bool Projection::may_see(const Bounds& bounds) const {
    const auto reaches = [&](Vec4 row, float sign, float of_w) {
        const Vec3 normal = Vec3{row.x, row.y, row.z} * sign + Vec3{w.x, w.y, w.z} * of_w;
        return dot(normal, center(bounds)) + dot(abs(normal), half_extents(bounds)) + row.w * sign + w.w * of_w >= 0;
    };
    return reaches(x, 1, 1) && reaches(x, -1, 1) && reaches(y, 1, 1) && reaches(y, -1, 1) && reaches(z, 1, 0) &&
           reaches(z, -1, 1);
}

bool Projection::surrounds(const Bounds& bounds) const {
    const auto inside = [&](Vec4 row) {
        const Vec3 normal{row.x, row.y, row.z};
        return std::abs(dot(normal, center(bounds)) + row.w) + dot(abs(normal), half_extents(bounds)) < 0.85f;
    };
    return inside(x) && inside(y);
}

Basis look_along(Vec3 forward, Vec3 up) {
    Vec3 right = cross(forward, normalized(up));
    if (length(right) < 1e-4f) {
        right = cross(forward, std::abs(forward.z) < 0.9f ? Vec3{0, 0, 1} : Vec3{0, 1, 0});
    }
    right = normalized(right);
    return {right, cross(right, forward), forward};
}

Status check_camera(const Camera& camera) {
    for (const auto& [name, value] :
         {std::pair{"camera.position", camera.position}, {"camera.target", camera.target}, {"camera.up", camera.up}}) {
        if (!is_finite(value) || length(value) > 1e9f) {
            return fail(ErrorCode::range, name, "has to be finite, and less than 1e9 long");
        }
    }
    if (length(camera.target - camera.position) < 1e-5f) {
        return fail(ErrorCode::range, "camera.target", "is where the camera is; move one of them");
    }
    if (std::isnan(camera.fov) || camera.fov < 0.01f || camera.fov > 3) {
        return fail(ErrorCode::range, "camera.fov", "is {} rad, and has to be from 0.01 to 3", camera.fov);
    }
    return {};
}

View make_view(const Camera& camera, float aspect, Vec3 sun, Quality quality) {
    View view{.eye = camera.position,
              .focus = length(camera.target - camera.position),
              .sun = normalized(sun),
              .quality = quality};
    view.haze_distance = std::max(260.0f, 12 * view.focus);
    view.basis = look_along((camera.target - camera.position) / view.focus, camera.up);
    const float slope = math::tan(camera.fov / 2);
    view.half_size = {slope * aspect, slope};

    // There is no far plane: with reversed float depth, none is needed.
    const float near = std::min(0.05f, view.focus / 20);
    view.camera = {plane(view.basis.right / view.half_size.x, 0), plane(view.basis.up / view.half_size.y, 0),
                   plane({}, near), plane(view.basis.forward, 0)};

    // The first cascade holds the picture at the target. The others reach further, mostly ahead.
    const Basis sunlight = look_along(-view.sun, {0, 1, 0});
    const float first = 1.3f * view.focus * std::min(1.0f, length({view.half_size.x, view.half_size.y, 0}));
    const std::array<float, cascade_count> radii{first, std::max(3.5f * first, 12.0f), std::max(14 * first, 70.0f)};
    const float depth = view.focus + std::max(400.0f, 2 * radii.back());
    for (std::size_t i = 0; i < cascade_count; ++i) {
        const float ahead = std::max(view.focus, 0.6f * radii[i]);
        view.cascades[i] = cascade(sunlight, view, view.basis.forward * ahead, radii[i], depth);
    }
    return view;
}

std::array<Vec3, 8> corners(const Bounds& bounds) {
    const auto [a, b] = bounds;
    return {a, {b.x, a.y, a.z}, {a.x, b.y, a.z}, {b.x, b.y, a.z}, {a.x, a.y, b.z}, {b.x, a.y, b.z}, {a.x, b.y, b.z}, b};
}

} // namespace render

Camera framing(std::span<const Vec3> points, Vec3 direction, float aspect, float fov) {
    if (points.empty()) {
        return {.fov = fov};
    }
    constexpr float filled = 0.88f; // Of the picture's width or height.
    const render::Basis basis = render::look_along(-normalized(direction, {0, 0, 1}), {0, 1, 0});
    const float slope = filled * math::tan(fov / 2);
    const render::Fit wide = render::fit(points, basis.right, basis.forward, slope * aspect);
    const render::Fit tall = render::fit(points, basis.up, basis.forward, slope);

    float nearest = 3e38f;
    float farthest = -3e38f;
    for (const Vec3 point : points) {
        nearest = std::min(nearest, dot(point, basis.forward));
        farthest = std::max(farthest, dot(point, basis.forward));
    }
    // A point, or a rod seen from its end, would otherwise touch the eye.
    const float along = std::min({wide.along, tall.along, nearest - 0.1f});
    const Vec3 axis = basis.right * wide.across + basis.up * tall.across;
    return {axis + basis.forward * along, axis + basis.forward * ((nearest + farthest) / 2), {0, 1, 0}, fov};
}

Camera framing(const Bounds& subject, Vec3 direction, float aspect, float fov) {
    const std::array<Vec3, 8> points = render::corners(subject);
    return framing(std::span(points).first(is_empty(subject) ? 0 : 8), direction, aspect, fov);
}

Affine view_transform(const Camera& camera) {
    const render::Basis basis = render::look_along(normalized(camera.target - camera.position, {0, 0, -1}), camera.up);
    return inverse(Affine{basis.right, basis.up, -basis.forward, camera.position});
}

} // namespace crumple
