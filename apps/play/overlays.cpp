#include "overlays.hpp"

#include "core/vector.hpp"

#include <crumple/drawing.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace crumple::play {
namespace {

constexpr float reach = 30; // m
constexpr Color water_color{0.25f, 0.65f, 1, 1};

void add_arrow(DebugDraw& debug_draw, Vec3 from, Vec3 span, Color color) {
    if (const float size = length(span); size > 0.03f) {
        const Vec3 neck = from + span * (1 - std::min(0.14f / size, 0.5f));
        const Vec3 barb = perpendicular(span) * 0.05f;
        for (const Vec3 start :
             {from, neck + barb, neck - barb, neck + cross(span / size, barb), neck - cross(span / size, barb)}) {
            debug_draw.strokes.push_back({start, from + span, color, 2.5f});
        }
    }
}

void add_star(DebugDraw& debug_draw, Vec3 place, float size, Color color) {
    for (const Vec3 arm : {Vec3{size, 0, 0}, Vec3{0, size, 0}, Vec3{0, 0, size}}) {
        debug_draw.strokes.push_back({place - arm, place + arm, color, 2});
    }
}

/// An arrow is 0.4 m longer for each tenfold of force, from 100 N on, so that a resting crate and a crash both show.
void draw_contacts(const OverlayContext& context, DebugDraw& debug_draw) {
    const Vec3 focus = context.pose_of(context.subject).position;
    for (const Contact& contact : context.contacts) {
        if (length(contact.point - focus) < reach) {
            const float force = contact.impulse * context.world->config().tick_rate;
            const float decades = std::log10(std::max(force / 100, 1.0f));
            const bool pushes_a =
                contact.a == context.subject || (contact.b != context.subject && contact.normal.y < 0);
            add_star(debug_draw, contact.point, 0.07f, heat(decades / 3.5f));
            add_arrow(debug_draw, contact.point, contact.normal * (pushes_a ? -0.4f : 0.4f) * decades,
                      heat(decades / 3.5f));
            if (force > 1000 && (contact.a == context.subject || contact.b == context.subject)) {
                debug_draw.labels.push_back({contact.point, fmt::format("{:.0f} kN", force / 1000)});
            }
        }
    }
}

void draw_lines(const OverlayContext& context, DebugOptions options, float width, DebugDraw& debug_draw) {
    options.center = context.pose_of(context.subject).position;
    options.radius = reach;
    options.lag = context.lag;
    const auto on_screen = [](float linear) { return std::pow(linear, 1 / 2.2f); };
    if (const Result<std::span<const DebugLine>> lines = context.world->debug_lines(options)) {
        for (const auto& [from, to, color] : *lines) {
            debug_draw.strokes.push_back(
                {from, to, {on_screen(color.r), on_screen(color.g), on_screen(color.b), 0.8f}, width});
        }
    }
}

void draw_beam_strain(const OverlayContext& context, DebugDraw& debug_draw) {
    draw_lines(context, {.beams = true}, 1, debug_draw);
    if (!context.world->node_grid(context.subject)) {
        debug_draw.labels.push_back({context.pose_of(context.subject).position, "no beams: it has no SoftBody"});
    }
}

/// Where the level plane at `height` meets the four upright edges of a box.
void add_waterline(DebugDraw& debug_draw, const Pose& pose, const Bounds& box, float height, Color color, float width) {
    const auto corner = [&](unsigned i) {
        const float x = ((i + 1) & 2U) != 0 ? box.max.x : box.min.x;
        const float z = (i & 2U) != 0 ? box.max.z : box.min.z;
        const Vec3 foot = pose * Vec3{x, box.min.y, z};
        const Vec3 head = pose * Vec3{x, box.max.y, z};
        const float rise = head.y - foot.y;
        return mix(foot, head, rise == 0 ? 0 : std::clamp((height - foot.y) / rise, 0.0f, 1.0f));
    };
    for (unsigned i = 0; i < 4; ++i) {
        debug_draw.strokes.push_back({corner(i), corner(i + 1), color, width});
    }
}

void draw_compartment(DebugDraw& debug_draw, const Pose& pose, const CompartmentDesc& compartment, float fill) {
    const Bounds box = box_around(compartment.at, compartment.size / 2);
    for (unsigned i = 0; i < 8; ++i) {
        const auto corner = [&](unsigned bits) {
            return pose * Vec3{(bits & 1U) != 0 ? box.max.x : box.min.x, (bits & 2U) != 0 ? box.max.y : box.min.y,
                               (bits & 4U) != 0 ? box.max.z : box.min.z};
        };
        for (const unsigned step : {1U, 2U, 4U}) {
            if ((i & step) == 0) {
                debug_draw.strokes.push_back({corner(i), corner(i | step), {1, 1, 1, 0.55f}});
            }
        }
    }
    if (fill > 0.001f) {
        constexpr int layers = 5;
        const float floor = (pose * compartment.at).y - compartment.size.y / 2;
        for (int layer = 1; layer <= layers; ++layer) {
            const float height = floor + compartment.size.y * fill * static_cast<float>(layer) / layers;
            add_waterline(debug_draw, pose, box, height, water_color, layer == layers ? 3 : 1);
        }
        debug_draw.labels.push_back({pose * compartment.at, fmt::format("{} {:.1f}%", compartment.name, 100 * fill)});
    }
}

void draw_flooding(const OverlayContext& context, Entity entity, DebugDraw& debug_draw) {
    const Pose pose = context.pose_of(entity);
    if (const Result<Flooding> car = flooding_of(*context.world, entity); car && car->share > 0) {
        draw_compartment(debug_draw, pose, {"flooded", half_extents(car->hull) * 2, center(car->hull)}, car->share);
    }
    const Result<VesselInfo> info = context.world->vessel_info(entity);
    if (!info) {
        return;
    }
    const VesselInfo& now = *info;
    const std::optional<Vessel> vessel = context.world->components(entity)->vessel;
    for (std::size_t i = 0; i < now.compartments.size(); ++i) {
        draw_compartment(debug_draw, pose, vessel->compartments[i], now.compartments[i].fill);
    }
    for (std::size_t i = 0; i < now.tanks.size(); ++i) {
        const TankDesc& tank = vessel->tanks[i];
        draw_compartment(debug_draw, pose, {tank.name, splat(std::cbrt(tank.volume)), tank.at}, now.tanks[i].fill);
    }
    for (const Breach& breach : now.breaches) {
        add_star(debug_draw, pose * breach.at, std::max(std::sqrt(breach.area), 0.2f), heat(1));
    }
}

} // namespace

Color heat(float share) {
    const float t = std::clamp(share, 0.0f, 1.0f);
    return t < 0.5f ? Color{mix(0.3f, 1, 2 * t), 0.88f, mix(0.5f, 0.2f, 2 * t), 1}
                    : Color{1, mix(0.88f, 0.24f, 2 * t - 1), 0.2f, 1};
}

Pose OverlayContext::pose_of(Entity entity) const {
    Pose pose;
    return world->poses({&entity, 1}, {&pose, 1}, lag) ? pose : Pose{};
}

void draw_overlay(Overlay overlay, const OverlayContext& context, DebugDraw& debug_draw) {
    switch (overlay) {
    case Overlay::colliders: draw_lines(context, {.colliders = true}, 1, debug_draw); break;
    case Overlay::contacts: draw_contacts(context, debug_draw); break;
    case Overlay::tire_forces: draw_lines(context, {.tires = true}, 2.5f, debug_draw); break;
    case Overlay::beam_strain: draw_beam_strain(context, debug_draw); break;
    case Overlay::flooding:
        for (const Entity entity : context.world->entities()) {
            draw_flooding(context, entity, debug_draw);
        }
        break;
    }
}

} // namespace crumple::play
