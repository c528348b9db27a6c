#include "tools/rig/wheels.hpp"

#include "core/error.hpp"
#include "models/vehicle/rules.hpp"
#include "tools/rig/arches.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/stance/lone_wheel.hpp"
#include "tools/rig/stance/tires.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace crumple::rig {
namespace {

float lowest(const ModelGeometry& geometry, const Pieces& pieces) { return geometry.bounds(pieces).min.y; }

WheelVisual take_visual(ModelGeometry& geometry, Pieces& body, Disc disc, bool is_exposed, std::string place) {
    const Pieces pool = is_exposed && !disc.welded ? turning_with(geometry, body, disc) : body;
    disc = with_tread(geometry, pool, disc);
    const float outwards = std::abs(disc.center.x) > disc.width / 2 ? disc.center.x : 1;
    disc.axis = snapped(disc.axis * (disc.axis.x * outwards < 0 ? -1.0f : 1.0f), radians(0.5f));
    Pieces pieces = take_wheel(geometry, pool, disc);
    body = without(body, pieces);
    // A polygon stands on a corner or on a side, and either is not at its mean radius.
    if (const float standing = disc.center.y - lowest(geometry, pieces); std::abs(standing / disc.radius - 1) < 0.25f) {
        disc.radius = standing;
    }
    return {std::move(pieces), {}, disc, {}, std::move(place)};
}

/// Nothing if one of them has no faces of its own.
std::optional<Wheels> take_own(ModelGeometry& geometry, const Pieces& vehicle, std::vector<WheelPair> pairs) {
    Wheels wheels{.body = vehicle};
    const bool is_exposed = std::ranges::any_of(pairs, is_single);
    for (WheelPair& pair : pairs) {
        std::ranges::sort(pair, std::greater(), [](const Disc& disc) { return disc.center.x; });
        const std::size_t first = wheels.looks.size();
        const std::string number = std::to_string(wheels.axles.size() + 1);
        wheels.looks.push_back(
            take_visual(geometry, wheels.body, pair[0], is_exposed, number + (is_single(pair) ? "" : "Left")));
        if (!is_single(pair)) {
            wheels.looks.push_back(take_visual(geometry, wheels.body, pair[1], is_exposed, number + "Right"));
        }
        const Disc& left = wheels.looks[first].disc;
        const Disc& right = wheels.looks.back().disc;
        const Vec3 hub = mix(left.center, right.center, 0.5f);
        const float radius = (left.radius + right.radius) / 2;
        wheels.axles.push_back({hub.z,
                                left.center.x - right.center.x,
                                radius,
                                left.width,
                                {first, wheels.looks.size() - 1},
                                has_twin_tires(geometry, wheels.looks[first].pieces, left)});
        wheels.ground += (hub.y - radius) / static_cast<float>(pairs.size());
    }
    const bool complete =
        std::ranges::none_of(wheels.looks, [](const WheelVisual& look) { return look.pieces.empty(); });
    return complete && !pairs.empty() ? std::optional(wheels) : std::nullopt;
}

/// A wheel that is modelled in its place tells more than an arch does.
void follow_placed(Wheels& wheels, std::span<const Disc> placed) {
    for (const Disc& wheel : placed) {
        const auto gap = [&](const Axle& axle) { return std::abs(axle.position - wheel.center.z); };
        std::ranges::min_element(wheels.axles, {}, gap)->position = wheel.center.z;
        wheels.ground = wheel.center.y - wheel.radius;
        for (Axle& axle : wheels.axles) {
            axle.track = axle.track > 0 ? 2 * std::abs(wheel.center.x) : 0;
        }
    }
}

/// A body whose wheels are elsewhere may still have its brakes.
bool is_a_brake(const WheelPair& pair) {
    return pair[0].width < 0.35f * pair[0].radius && pair[0].radius < 0.14f * length(pair[0].center - pair[1].center);
}

void follow_brakes(Wheels& wheels, std::span<const WheelPair> brakes) {
    const Axle like = wheels.axles.front();
    wheels.axles.clear();
    for (const WheelPair& pair : brakes) {
        wheels.axles.emplace_back(like).position = pair[0].center.z;
        wheels.ground = pair[0].center.y - like.radius;
    }
}

void apply_options(Wheels& wheels, const Bounds& body, const Options& options) {
    if (options.axles.size() == wheels.axles.size()) {
        for (std::size_t i = 0; i < wheels.axles.size(); ++i) {
            wheels.axles[i].position = options.axles[i];
        }
    } else if (!options.axles.empty()) {
        const std::vector<Axle> found = std::exchange(wheels.axles, {});
        for (const float position : options.axles) {
            const auto gap = [&](const Axle& axle) { return std::abs(axle.position - position); };
            wheels.axles.emplace_back(std::ranges::min(found, {}, gap)).position = position;
        }
    }
    // The hubs stay where they are.
    wheels.ground -= options.wheel_radius.value_or(wheels.axles.back().radius) - wheels.axles.back().radius;
    wheels.ground = options.clearance ? body.min.y - *options.clearance : wheels.ground;
    for (Axle& axle : wheels.axles) {
        axle.track = axle.track > 0 ? options.track.value_or(axle.track) : 0;
        axle.width *= options.wheel_radius.value_or(axle.radius) / axle.radius;
        axle.radius = options.wheel_radius.value_or(axle.radius);
    }
}

void repeat(Wheels& wheels, const WheelVisual& look) {
    wheels.looks = {look};
    for (Axle& axle : wheels.axles) {
        axle.looks = {};
        axle.dual = false;
        axle.width = look.disc.width * axle.radius / look.disc.radius;
    }
}

void report_wheel_places(const Wheels& wheels, const Bounds& body, Basis basis, const Options& options,
                         Findings& findings) {
    const auto each = [&](float Axle::* member) {
        std::vector<std::string> values(wheels.axles.size());
        std::ranges::transform(wheels.axles, values.begin(),
                               [&](const Axle& axle) { return fmt::format("{:.2f}", axle.*member); });
        values.resize(std::ranges::count(values, values.front()) == std::ssize(values) ? 1 : values.size());
        return fmt::format("{} m", fmt::join(values, ", "));
    };
    const float wheelbase = wheels.axles.front().position - wheels.axles.back().position;
    findings.push_back({"Axles", given_or(!options.axles.empty(), basis),
                        fmt::format("at z = {}; wheelbase {:.2f} m", each(&Axle::position), wheelbase), "--axles"});
    if (std::ranges::max(wheels.axles, {}, &Axle::track).track > 0) {
        findings.push_back({"Track", given_or(options.track.has_value(), basis), each(&Axle::track), "--track"});
    }
    findings.push_back(
        {"Radius", given_or(options.wheel_radius.has_value(), basis), each(&Axle::radius), "--wheel-radius"});
    findings.push_back({"Ground", given_or(options.clearance.has_value(), basis),
                        fmt::format("{:.2f} m under the body", body.min.y - wheels.ground), "--clearance"});
}

std::string report_own_wheels(const Wheels& wheels) {
    float steer = 0;
    for (const WheelVisual& look : wheels.looks) {
        steer = std::max(steer, std::abs(look.disc.axis.z));
    }
    return fmt::format("{} of its own{}", wheels.looks.size(), steer > 0.05f ? ", some modelled steered" : "");
}

std::vector<WheelPair> from_the_front(std::vector<WheelPair> pairs, const Transform3D& frame = {}) {
    for (WheelPair& pair : pairs) {
        pair = {moved(pair[0], frame), moved(pair[1], frame)};
    }
    std::ranges::stable_sort(pairs, std::greater(), [](const WheelPair& pair) { return pair[0].center.z; });
    pairs.resize(std::min(pairs.size(), vehicle::max_axles));
    return pairs;
}

Error no_body(const std::string& path) { return no_vehicle(path, "it has wheels and no body"); }

} // namespace

Result<Wheels> fit_wheels(ModelGeometry& geometry, const Selection& selection, Craft craft, const std::string& path,
                          const Options& options, Findings& findings) {
    const Pieces& vehicle = selection.vehicle.pieces;
    const std::vector<WheelPair> pairs = from_the_front(selection.vehicle.axles, geometry.frame());
    const bool on_brakes = !options.wheels && !pairs.empty() && std::ranges::all_of(pairs, is_a_brake);
    std::optional<Wheels> wheels = on_brakes ? std::nullopt : take_own(geometry, vehicle, pairs);
    CRUMPLE_TRY_ASSIGN(LoneWheel lone, find_lone_wheel(geometry, selection, wheels.has_value(), options));
    if (!wheels && lone.pieces.empty() && !options.wheels && !on_brakes) {
        wheels = take_own(geometry, vehicle, from_the_front(moulded_wheels(geometry, vehicle, craft)));
    }
    const bool has_own = wheels.has_value();
    const Pieces body = without(has_own ? wheels->body : vehicle, lone.pieces);
    if (body.empty()) {
        return no_body(path);
    }
    std::string text = has_own ? report_own_wheels(*wheels) : "";
    if (!has_own) {
        lone = lone.look || options.wheels ? lone : wheel_beside(path, geometry.frame().scale.x);
        const Arches arches = guess_wheels(geometry.triangles(body), craft, lone.look ? lone.radius : 0);
        wheels = Wheels{arches.axles, {}, arches.ground};
        if (on_brakes) {
            follow_brakes(*wheels, pairs);
        }
        follow_placed(*wheels, lone.placed);
        text = fmt::format("built-in ones{}", arches.found ? ", in its arches" : "");
    }
    wheels->body = body;
    if (lone.look) {
        repeat(*wheels, *lone.look);
        text = fmt::format("'{}' in every place", lone.name);
    }
    const Bounds box = geometry.bounds(body);
    apply_options(*wheels, box, options);

    const Basis basis = has_own ? Basis::found : Basis::guessed;
    findings.push_back(
        {"Wheels", given_or(options.wheels || !options.wheel_model.empty(), basis), text, "--wheels --wheel-model"});
    report_wheel_places(*wheels, box, basis, options, findings);
    return *wheels;
}

} // namespace crumple::rig
