#include "tools/rig/cutting/outlines.hpp"

#include "tools/rig/measures.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

constexpr Vec3 upwards{0, 1, 0};
constexpr float stride = 0.015f; // m on a sedan, between samples of a profile

/// The top's height, or the body's lowest where there is none.
float top_at(const Coachwork& body, float x, float z) {
    return body.outermost({x, body.bounds.min.y, z}, upwards).value_or(body.bounds.min).y;
}

/// Of three lines, so that an aerial or a gap does not count.
float profile_at(const Coachwork& body, float z) {
    std::array<float, 3> tops{};
    std::ranges::transform(std::array{-0.35f, 0.02f, 0.3f}, tops.begin(),
                           [&](float share) { return top_at(body, share * body.half_width, z); });
    std::ranges::sort(tops);
    return tops[1];
}

/// The first place on the way at which something holds.
std::optional<float> first_where(const Coachwork& body, float from, float to, const std::function<bool(float)>& holds) {
    const int steps = std::max(static_cast<int>(std::abs(to - from) / (stride * body.size)), 1);
    for (int step = 0; step <= steps; ++step) {
        if (const float place = mix(from, to, static_cast<float>(step) / static_cast<float>(steps)); holds(place)) {
            return place;
        }
    }
    return {};
}

/// `way` is 1 for the nose and -1 for the tail.
float end_of(const Coachwork& body, float way) { return way > 0 ? body.bounds.max.z : body.bounds.min.z; }

/// Where the slope down from the roof flattens into a hood or a deck.
std::optional<float> foot_of_slope(const Coachwork& body, float roof, float edge, float way) {
    constexpr float flat = 0.3f;
    const float run = 0.1f * body.size;
    const float highest =
        std::min(roof - 0.18f * (roof - body.bounds.min.y), body.ground + 4.2f * body.axles[0].radius);
    return first_where(body, edge, end_of(body, way) - way * 3 * run, [&](float z) {
        const float here = profile_at(body, z);
        return here < highest && here > body.bounds.min.y && here - profile_at(body, z + way * run) < flat * run;
    });
}

bool is_window(const Coachwork& body, const Shell& shell) {
    return shell.is_pane && !shell.is_fitting && shell.bounds.max.y > mix(body.bounds.min.y, body.bounds.max.y, 0.7f);
}

/// The sides of a prism along `axis`, through the corners of a convex outline.
std::vector<Plane> prism_around(std::span<const Vec3> corners, Vec3 axis) {
    Vec3 middle;
    for (const Vec3 corner : corners) {
        middle += corner / static_cast<float>(corners.size());
    }
    std::vector<Plane> planes;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 across = cross(corners[(i + 1) % corners.size()] - corners[i], axis);
        if (length(across) > 1e-3f) {
            const Vec3 normal = normalized(dot(across, corners[i] - middle) > 0 ? across : -across);
            planes.push_back({normal, dot(normal, corners[i])});
        }
    }
    return planes;
}

/// Closes the prism `depth` behind the deepest of the skin in it. Empty if that skin is no panel, having holes or
/// steps.
std::optional<Outline> closed_behind(const Coachwork& body, Outline outline, std::span<const Vec3> corners, Vec3 facing,
                                     float depth) {
    constexpr int samples = 8;
    outline.planes = prism_around(corners, outline.outwards);
    Vec3 middle;
    for (const Vec3 corner : corners) {
        middle += corner / static_cast<float>(corners.size());
    }
    std::vector<float> heights;
    for (std::size_t i = 0; i < 2 * corners.size(); ++i) {
        const Vec3 rim = (corners[i / 2] + corners[(i + 1) / 2 % corners.size()]) / 2;
        for (int step = 1; step <= samples; ++step) {
            const auto skin = body.outermost(mix(middle, rim, static_cast<float>(step) / samples), outline.outwards);
            heights.push_back(skin ? dot(*skin, facing) : -1e9f);
        }
    }
    std::ranges::sort(heights);
    const float usual = heights[heights.size() / 2];
    const auto lowest = std::ranges::lower_bound(heights, usual - 0.3f * body.size);
    if (usual < -1e8f || lowest - heights.begin() > std::ssize(heights) / 8) {
        return {};
    }
    outline.planes.push_back({-facing, depth - *lowest});
    return outline;
}

/// A hood or a boot lid: the deck from the foot of the glass to where it falls away, between the wings.
std::optional<Outline> find_lid(const Coachwork& body, const Cabin& cabin, float way) {
    const float foot = way > 0 ? cabin.front : cabin.rear;
    const float level = profile_at(body, foot + way * 0.1f * body.size);
    float start = way * foot + 0.08f * body.size;
    for (const Shell& shell : body.shells) {
        const float reach = way * (way > 0 ? shell.bounds.max.z : shell.bounds.min.z) + 0.05f * body.size;
        start = is_window(body, shell) && reach < way * foot + 0.3f * body.size ? std::max(start, reach) : start;
    }
    start *= way;
    const float run = 0.15f * body.size;
    const auto end_along = [&](float x) {
        const auto edge = first_where(body, end_of(body, way), start, [&](float z) {
            const float here = top_at(body, x, z);
            return here > level - 0.1f * body.size - 0.3f * std::abs(z - start) &&
                   top_at(body, x, z - way * run) - here < 0.5f * run;
        });
        return edge.value_or(start) - way * 0.04f * body.size;
    };
    const auto half_width_at = [&](float z) {
        const float lowest = profile_at(body, z) - 0.2f * body.size;
        const auto edge = first_where(body, body.half_width, 0, [&](float x) {
            return top_at(body, x, z) > lowest && top_at(body, x - run, z) - top_at(body, x, z) < 0.6f * run;
        });
        return 0.82f * edge.value_or(0);
    };
    const float end = end_along(0.02f);
    const float inner = half_width_at(mix(start, end, 0.1f));
    const float outer = std::min(half_width_at(mix(start, end, 0.8f)), inner);
    const float length = way * (end - start);
    if (length < 0.3f * body.size || outer < 0.25f * body.half_width) {
        return {};
    }
    const float corner = way * std::clamp(way * end_along(outer), way * end - 0.3f * length, way * end);
    const std::array<Vec3, 6> corners{{{inner, level, start},
                                       {outer, level, corner},
                                       {outer / 2, level, end},
                                       {-outer / 2, level, end},
                                       {-outer, level, corner},
                                       {-inner, level, start}}};
    const Vec3 facing = normalized(Vec3{0, length, way * (level - profile_at(body, end))});
    return closed_behind(body, {way > 0 ? PartKind::hood : PartKind::boot, way > 0 ? "Hood" : "BootLid", upwards},
                         corners, facing, 0.03f * body.size);
}

/// A pickup's cab ends in a wall, and its bed is no boot.
bool has_boot(const Coachwork& body, const Cabin& cabin) {
    const float deck = profile_at(body, cabin.rear - 0.1f * body.size);
    return cabin.roof_rear - cabin.rear > 0.4f * (cabin.roof - deck) && deck > cabin.belt - 0.15f * body.size &&
           cabin.rear - body.bounds.min.z < 0.35f * size_of(body.bounds).z;
}

/// The foremost pane on one side that is about as long as a door. `side` is 1 for the left.
std::optional<std::uint32_t> find_side_window(const Coachwork& body, float side, float front, float rear) {
    std::optional<std::uint32_t> found;
    for (std::uint32_t i = 0; i < body.shells.size(); ++i) {
        const Bounds& box = body.shells[i].bounds;
        const bool fits = std::min(side * box.min.x, side * box.max.x) > 0.4f * body.half_width &&
                          box.max.z < front + 0.25f * body.size && box.min.z > rear - 0.1f * body.size &&
                          box.min.z < front - 0.65f * body.size;
        if (fits && is_window(body, body.shells[i]) && (!found || box.min.z > body.shells[*found].bounds.min.z)) {
            found = i;
        }
    }
    return found;
}

/// Between the arches, from the sill to the belt line. Where windows are painted on a short cab, it goes up round them.
std::optional<Outline> find_door(const Coachwork& body, const Cabin& cabin, float side) {
    const float margin = 0.06f * body.size;
    const float front = std::min(cabin.front - margin, body.axles[0].position - arch_radius(body.axles[0]) - margin);
    const float hindmost = std::max(
        {cabin.rear + margin, body.axles[1].position + arch_radius(body.axles[1]) + margin, front - 1.5f * body.size});
    float rear = std::max(hindmost, front - 1.1f * body.size);
    float top = cabin.belt - margin;
    Outline door{PartKind::door, side > 0 ? "DoorLeft" : "DoorRight", {side, 0, 0}};
    if (const auto window = find_side_window(body, side, front, hindmost)) {
        door.shells = {*window};
        rear = std::max(hindmost, body.shells[*window].bounds.min.z);
        top = body.shells[*window].bounds.min.y + margin;
    }
    const auto skin_at = [&](float y) {
        return side * body.outermost({0, y, (front + rear) / 2}, door.outwards).value_or(Vec3{}).x;
    };
    const auto sill =
        first_where(body, body.bounds.min.y, top, [&](float y) { return skin_at(y) > 0.6f * body.half_width; });
    const auto is_over_any_step = [&](float y) { return skin_at(y - margin / 2) < skin_at(y + 2 * margin) + margin; };
    const float bottom = first_where(body, sill.value_or(top) + 0.13f * body.size, top, is_over_any_step).value_or(top);
    if (front - rear < 0.55f * body.size || top - bottom < 0.25f * body.size) {
        return {};
    }
    std::vector<Vec3> corners{{0, bottom, rear + margin}, {0, bottom, front}, {0, top, front}};
    if (!cabin.has_windows && cabin.roof_rear > rear - 3 * margin && cabin.roof_front > rear + 4 * margin) {
        top = cabin.roof - margin;
        rear = std::max(rear, cabin.roof_rear + margin);
        corners[0].z = rear + margin;
        corners.push_back({0, top, std::min(cabin.roof_front - margin, front)});
    }
    corners.insert(corners.end(), {{0, top, rear}, {0, bottom + 2 * margin, rear}});
    return closed_behind(body, door, corners, door.outwards, 0.08f * body.size);
}

/// A bar that the model has as a piece of its own.
bool is_bumper(const Coachwork& body, const Shell& shell, float way) {
    const Vec3 size = size_of(shell.bounds);
    const float tip = way > 0 ? shell.bounds.max.z : shell.bounds.min.z;
    return !shell.is_pane && shell.group == 0 && size.x > 1.4f * body.half_width && size.y < 0.45f * body.size &&
           size.z > 0.05f * body.size && size.z < 0.7f * body.size &&
           way * (end_of(body, way) - tip) < 0.1f * body.size &&
           center(shell.bounds).y < body.ground + 2.2f * body.axles[0].radius;
}

/// Otherwise it is the lower half of the end, beyond the arches and under the lamps.
std::optional<Outline> find_bumper(const Coachwork& body, float way) {
    Outline bumper{PartKind::bumper, way > 0 ? "BumperFront" : "BumperRear", {0, 0, way}};
    const auto tip_of = [&](const Shell& shell) { return way * (way > 0 ? shell.bounds.max.z : shell.bounds.min.z); };
    for (std::uint32_t i = 0; i < body.shells.size(); ++i) {
        if (is_bumper(body, body.shells[i], way) &&
            (bumper.shells.empty() || body.shells[i].bounds.min.y < body.shells[bumper.shells[0]].bounds.min.y)) {
            bumper.shells = {i};
        }
    }
    if (!bumper.shells.empty()) {
        return bumper;
    }
    const Axle& axle = way > 0 ? body.axles.front() : body.axles.back();
    const float end = way * end_of(body, way);
    const float start = std::max(way * axle.position + axle.radius, end - 0.6f * body.size);
    const Vec3 inside{0.02f, body.bounds.min.y, way * mix(start, end, 0.3f)};
    const float bottom = body.outermost(inside, -upwards).value_or(inside).y;
    const float deck = profile_at(body, inside.z);
    const float low = deck - bottom > 0.1f * body.size ? bottom : body.bounds.min.y;
    float top = std::min(mix(low, deck, 0.5f), low + 0.36f * body.size);
    const float least = low + 0.14f * body.size;
    for (const Shell& shell : body.shells) {
        const float under = shell.bounds.min.y - 0.02f * body.size;
        top = shell.is_pane && tip_of(shell) > start && under > least ? std::min(top, under) : top;
    }
    if (end - start < 0.1f * body.size || top < least) {
        return {};
    }
    bumper.planes = {{upwards, top}, {-bumper.outwards, -start}};
    return bumper;
}

} // namespace

std::optional<Cabin> find_cabin(const Coachwork& body) {
    // A crane or a load may be higher, further back.
    const float nose = body.bounds.max.z;
    float peak = nose;
    Cabin cabin{.roof = body.bounds.min.y};
    first_where(body, nose, mix(nose, body.bounds.min.z, 0.65f), [&](float z) {
        if (const float top = profile_at(body, z); top > cabin.roof) {
            cabin.roof = top;
            peak = z;
        }
        return false;
    });
    const auto is_off_the_roof = [&](float z) {
        return profile_at(body, z) < mix(cabin.roof, body.bounds.min.y, 0.07f);
    };
    cabin.roof_front = first_where(body, peak, nose, is_off_the_roof).value_or(nose);
    cabin.roof_rear = first_where(body, peak, body.bounds.min.z, is_off_the_roof).value_or(body.bounds.min.z);
    cabin.rear = foot_of_slope(body, cabin.roof, cabin.roof_rear, -1).value_or(body.bounds.min.z);

    Bounds glass;
    for (const Shell& shell : body.shells) {
        glass = is_window(body, shell) ? merged(glass, shell.bounds) : glass;
    }
    cabin.has_windows = !is_empty(glass);
    const std::optional<float> cowl = foot_of_slope(body, cabin.roof, cabin.roof_front, 1);
    if (!cowl && !cabin.has_windows) {
        return {};
    }
    cabin.front = cowl.value_or(glass.max.z);
    cabin.belt = cowl ? profile_at(body, *cowl + 0.05f * body.size) : glass.min.y;
    return cabin;
}

std::vector<Outline> find_outlines(const Coachwork& body, const Cabin& cabin, std::span<const Panel> own) {
    std::vector<Outline> outlines;
    const auto add = [&](const std::optional<Outline>& outline) {
        const auto is_the_same = [&](const Panel& panel) {
            return panel.kind == outline->kind && dot(center(panel.bounds) - center(body.bounds), outline->outwards) >
                                                      (panel.kind == PartKind::bumper ? 0 : -1e9f);
        };
        if (outline && std::ranges::none_of(own, is_the_same)) {
            outlines.push_back(*outline);
        }
    };
    add(find_lid(body, cabin, 1));
    add(find_door(body, cabin, 1));
    add(find_door(body, cabin, -1));
    add(has_boot(body, cabin) ? find_lid(body, cabin, -1) : std::nullopt);
    add(find_bumper(body, 1));
    add(find_bumper(body, -1));
    return outlines;
}

} // namespace crumple::rig
