#include "picture.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <crumple/drawing.hpp>
#include <crumple/render.hpp>

#include <algorithm>

namespace crumple::app {
namespace {

constexpr std::uint32_t view_width = 800, view_height = 450;

struct Pen {
    Vec3 colour; ///< As it is stored, from 0 to 255.
    float width = 1;
};

constexpr Pen wheel_pen{{40, 255, 80}, 2.5f}, collider_pen{{40, 190, 255}, 1}, part_pen{{255, 150, 20}, 1},
    balance_pen{{255, 240, 30}, 2.5f};

struct Stroke {
    Vec3 from, to;
    Pen pen;
    Vec3 facing; ///< It is left out where this points away from the camera.
};

using Strokes = std::vector<Stroke>;

void add_circle(Strokes& strokes, Vec3 center, Vec3 u, Vec3 v, Pen pen) {
    constexpr int segments = 32;
    const auto at = [&](int i) {
        const float angle = 2 * pi * static_cast<float>(i) / segments;
        return center + u * std::cos(angle) + v * std::sin(angle);
    };
    for (int i = 0; i < segments; ++i) {
        strokes.push_back({at(i), at(i + 1), pen});
    }
}

Status add_collider(Strokes& strokes, const Components& components, Vec3 place, Pen pen) {
    CRUMPLE_TRY_ASSIGN(const MeshShape mesh, collider_mesh(components));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return place + mesh.vertices[mesh.indices[first + i % 3]]; };
        for (std::size_t i = 0; i < 3; ++i) {
            strokes.push_back({corner(i), corner(i + 1), pen, cross(corner(1) - corner(0), corner(2) - corner(0))});
        }
    }
    return {};
}

void add_wheels(Strokes& strokes, const rig::Assembly& vehicle) {
    for (const auto& [hub, radius, width] : placed_wheels(vehicle)) {
        const Vec3 half_width{width / 2, 0, 0};
        add_circle(strokes, hub + half_width, {0, radius, 0}, {0, 0, radius}, wheel_pen);
        add_circle(strokes, hub - half_width, {0, radius, 0}, {0, 0, radius}, wheel_pen);
        for (const Vec3 spoke : {Vec3{0, radius, 0}, {0, -radius, 0}, {0, 0, radius}, {0, 0, -radius}}) {
            strokes.push_back({hub + spoke - half_width, hub + spoke + half_width, wheel_pen});
        }
    }
}

/// A ball at the centre of mass, and an arrow from it to beyond the nose.
void add_balance(Strokes& strokes, Vec3 center, const Bounds& body) {
    const float size = 0.035f * half_extents(body).z;
    add_circle(strokes, center, {size, 0, 0}, {0, size, 0}, balance_pen);
    add_circle(strokes, center, {0, size, 0}, {0, 0, size}, balance_pen);
    add_circle(strokes, center, {size, 0, 0}, {0, 0, size}, balance_pen);
    const Vec3 tip{center.x, center.y, body.max.z + 5 * size};
    strokes.push_back({center, tip, balance_pen});
    for (const Vec3 barb : {Vec3{1, 0, -3}, {-1, 0, -3}, {0, 1, -3}, {0, -1, -3}}) {
        strokes.push_back({tip, tip + barb * size, balance_pen});
    }
}

/// In the vehicle's frame.
Result<Strokes> strokes_of(const rig::Assembly& vehicle) {
    Strokes strokes;
    const Components& body = vehicle.body;
    CRUMPLE_TRY(add_collider(strokes, body, {}, collider_pen));
    for (const rig::Part& part : vehicle.parts) {
        CRUMPLE_TRY(add_collider(strokes, part.components, part.components.transform->position, part_pen));
    }
    add_wheels(strokes, vehicle);
    add_balance(strokes, body.vessel ? body.vessel->cog : *body.vehicle->overrides->center_of_mass, vehicle.bounds);
    return strokes;
}

/// Between two places in pixels, with soft edges.
void draw_line(Image& image, Vec3 from, Vec3 to, Pen pen) {
    const Vec3 last{view_width - 1, view_height - 1, 0};
    const Vec3 low = clamp(min(from, to) - splat(pen.width), {}, last);
    const Vec3 high = clamp(max(from, to) + splat(pen.width + 1), {}, last);
    for (auto y = static_cast<std::size_t>(low.y); y <= static_cast<std::size_t>(high.y); ++y) {
        for (auto x = static_cast<std::size_t>(low.x); x <= static_cast<std::size_t>(high.x); ++x) {
            const Vec3 pixel{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f, 0};
            const float along = dot(pixel - from, to - from) / std::max(length_squared(to - from), 1e-6f);
            const float away = length(pixel - mix(from, to, std::clamp(along, 0.0f, 1.0f)));
            const float cover = std::clamp(pen.width / 2 + 0.3f - away, 0.0f, 1.0f);
            std::uint8_t* channel = &image.pixels[4 * (y * view_width + x)];
            for (const float ink : {pen.colour.x, pen.colour.y, pen.colour.z}) {
                *channel = static_cast<std::uint8_t>(mix(*channel, ink, cover));
                ++channel;
            }
        }
    }
}

void draw_over(Image& image, const Strokes& strokes, const Camera& camera) {
    const Affine view = view_transform(camera);
    const auto project = [&](Vec3 point) {
        const Vec3 seen = view * point;
        const float scale = view_height / (2 * std::tan(camera.fov / 2) * -seen.z);
        return Vec3{view_width * 0.5f + seen.x * scale, view_height * 0.5f - seen.y * scale, 0};
    };
    for (const Stroke& stroke : strokes) {
        if (dot(stroke.facing, camera.position - stroke.from) >= 0) {
            draw_line(image, project(stroke.from), project(stroke.to), stroke.pen);
        }
    }
}

/// Leaves a dark line between the quarters.
void paste(Image& sheet, const Image& view, std::size_t quarter) {
    for (std::size_t y = 1; y + 1 < view_height; ++y) {
        const std::size_t start = (quarter / 2 * view_height + y) * sheet.width + quarter % 2 * view_width + 1;
        std::copy_n(&view.pixels[4 * (y * view_width + 1)], 4 * (view_width - 2), &sheet.pixels[4 * start]);
    }
}

} // namespace

Result<Image> draw_rig(World& world, const rig::Assembly& vehicle) {
    constexpr std::array<Vec3, 4> viewpoints{{{0.75f, 0.4f, 0.66f}, {1, 0.04f, 0}, {0, 0.06f, 1}, {0.01f, 1, 0}}};
    CRUMPLE_TRY_ASSIGN(Strokes strokes, strokes_of(vehicle));
    const Vec3 lift{0, -vehicle.ground, 0};
    std::vector<Vec3> subject{vehicle.bounds.min + lift, vehicle.bounds.max + lift};
    for (Stroke& stroke : strokes) {
        stroke.from += lift;
        subject.push_back(stroke.to += lift);
    }

    CRUMPLE_TRY_ASSIGN(Renderer renderer, Renderer::create());
    Image sheet{2 * view_width, 2 * view_height, std::vector<std::uint8_t>(std::size_t{16} * view_width * view_height)};
    for (std::size_t alpha = 3; alpha < sheet.pixels.size(); alpha += 4) {
        sheet.pixels[alpha] = 255;
    }
    for (std::size_t quarter = 0; quarter < viewpoints.size(); ++quarter) {
        // A long lens makes the last three nearly plans.
        const Camera camera = framing(subject, viewpoints[quarter], static_cast<float>(view_width) / view_height,
                                      quarter == 0 ? 0.5f : 0.12f);
        CRUMPLE_TRY_ASSIGN(Image view, renderer.capture(world, {view_width, view_height, camera}));
        draw_over(view, strokes, camera);
        paste(sheet, view, quarter);
    }
    return sheet;
}

} // namespace crumple::app
