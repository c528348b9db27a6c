// The severe double lane change of ISO 3888-1.
#include "core/error.hpp"
#include "driver/route.hpp"
#include "maneuver/procedures.hpp"
#include "maneuver/signal.hpp"
#include "vehicle/compile.hpp"

#include <fmt/format.h>

namespace crumple::maneuver {
namespace {

constexpr float course_length = 125; // m
constexpr float run_out = 15;        // m, recorded before and after the course

/// The car from above, around its centre of mass.
struct Outline {
    float front, rear, half_width;
};

Outline outline_of(const VehicleDesc& car) {
    const float center = vehicle::mass_properties(car).center.z;
    Outline outline{car.chassis_half_extents.z - center, car.chassis_half_extents.z + center, car.chassis_half_extents.x};
    for (const AxleDesc& axle : car.axles) {
        outline.half_width = std::max(outline.half_width, (axle.track + axle.wheel_width.value_or(car.wheel_width)) / 2);
    }
    return outline;
}

/// Between two rows of cones. Places on the course are how far along it, and how far to the left.
struct Lane {
    float start, end, right, width;
    int cones; ///< On each side.
};

using Lanes = std::array<Lane, 3>;

Lanes lanes_for(const Outline& car) {
    constexpr float offset = 3.5f; // m
    const auto width = [&](float factor) { return factor * 2 * car.half_width + 0.25f; };
    const float right = -width(1.1f) / 2;
    return {{{0, 15, right, width(1.1f), 3},
             {45, 70, right + offset, width(1.2f), 3},
             {95, course_length, right, width(1.3f), 5}}};
}

std::vector<Vec2> cones_of(const Lanes& lanes) {
    std::vector<Vec2> cones;
    for (const Lane& lane : lanes) {
        for (int i = 0; i < lane.cones; ++i) {
            const float along = mix(lane.start, lane.end, static_cast<float>(i) / static_cast<float>(lane.cones - 1));
            cones.insert(cones.end(), {{along, lane.right}, {along, lane.right + lane.width}});
        }
    }
    return cones;
}

/// The line that bends least, as a thin batten does between pins, while it uses only some of the room in each lane.
/// The rest is for the car's yaw and the driver's error.
std::vector<Vec2> driving_line(const Lanes& lanes, const Outline& car) {
    constexpr float spacing = 2.5f; // m
    constexpr float used_room = 0.3f;
    constexpr int sweeps = 4000;
    const auto count = static_cast<std::size_t>((course_length + run_out) / spacing);
    std::vector<Vec2> line(count);
    std::vector<Vec2> limits(count, {-10, 10});
    for (std::size_t i = 0; i < count; ++i) {
        line[i].x = spacing * static_cast<float>(i);
        for (const Lane& lane : lanes) {
            const float room = used_room * (lane.width / 2 - car.half_width);
            if (line[i].x >= lane.start && line[i].x <= lane.end) {
                limits[i] = {lane.right + lane.width / 2 - room, lane.right + lane.width / 2 + room};
            }
        }
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (std::size_t i = 2; i + 2 < count; ++i) {
            const float relaxed = (4 * (line[i - 1].y + line[i + 1].y) - line[i - 2].y - line[i + 2].y) / 6;
            line[i].y = std::clamp(mix(line[i].y, relaxed, 1.8f), limits[i].x, limits[i].y);
        }
        line[count - 1].y = line[count - 2].y = line[count - 3].y;
    }
    return line;
}

/// A point of the car, on the course.
Vec2 point_of(const Sample& sample, float ahead, float left) {
    const Vec3 nose = driver::direction_of(-sample.heading);
    return {sample.forward + nose.z * ahead - nose.x * left, nose.x * ahead + nose.z * left - sample.sideways};
}

/// How far a cone's centre is outside the car. Negative is inside.
float clearance(const Sample& sample, const Outline& car, Vec2 cone) {
    const Vec3 nose = driver::direction_of(-sample.heading);
    const Vec3 offset{cone.y + sample.sideways, 0, cone.x - sample.forward};
    const float ahead = dot(offset, nose);
    return std::max({ahead - car.front, -ahead - car.rear, std::abs(cross(nose, offset).y) - car.half_width});
}

plot::Chart plan_view(std::span<const Sample> run, const Outline& car, const std::vector<Vec2>& cones,
                      const std::vector<Vec2>& hit) {
    plot::Series center{"Centre of mass"};
    plot::Series sides{"Sides of the car", {}, plot::Mark::dashes};
    for (const Sample& sample : run) {
        center.points.push_back(point_of(sample, 0, 0));
    }
    for (const float left : {car.half_width, -car.half_width}) {
        for (const Sample& sample : run) {
            sides.points.push_back(point_of(sample, 0, left));
        }
        sides.points.push_back({NAN, NAN});
    }
    return {{"Along the course", "m"},
            {"To the left", "m"},
            {center, {"Cones hit", hit, plot::Mark::dots}, {"Cones missed", cones, plot::Mark::dots}, sides},
            true};
}

} // namespace

Result<Report> change_lanes(Rig& rig, const Setup& setup) {
    const float speed = *setup.speed;
    const float run_up = run_out + 8 * speed;
    const Outline car = outline_of(setup.car);
    const Lanes lanes = lanes_for(car);

    // The driver is told of no limit, so that it keeps its speed.
    PathDriver path{.points{{}, {0, 0, run_up - 5}}, .speed = speed, .lateral_acceleration = 100, .braking = 100};
    for (const Vec2 point : driving_line(lanes, car)) {
        path.points.push_back({point.y, 0, run_up + point.x});
    }
    path.points.push_back(path.points.back() + Vec3{0, 0, 1000});
    CRUMPLE_TRY(rig.launch(speed));
    CRUMPLE_TRY(rig.follow(path));
    const float end = run_up + course_length + run_out;
    while (rig.now().forward < end && rig.now().time < 3 * end / speed && !rig.is_out_of_control()) {
        CRUMPLE_TRY(rig.step_driven());
        if (rig.now().forward < run_up - run_out && rig.now().speed > speed / 2) {
            rig.restart_record();
        }
    }
    std::vector<Sample> run = rig.samples();
    for (Sample& sample : run) {
        sample.forward -= run_up;
    }
    const std::optional<Sample> entry = crossing(run, &Sample::forward, 0);
    if (!entry) {
        return fail(ErrorCode::range, "speed", "the vehicle cannot reach the course at {:.4g} km/h", speed * kmh);
    }

    // A car that passes a cone on the wrong side has missed the lane as surely as one that hits it.
    std::vector<Vec2> hit;
    std::vector<Vec2> missed;
    const std::vector<Vec2> cones = cones_of(lanes);
    float least_clearance = course_length;
    for (std::size_t i = 0; i < cones.size(); ++i) {
        float least = course_length;
        for (const Sample& sample : run) {
            least = std::min(least, clearance(sample, car, cones[i]));
        }
        const std::optional<Sample> abreast = crossing(run, &Sample::forward, cones[i].x);
        const bool wrong_side = abreast && (-abreast->sideways < cones[i].y) == (i % 2 == 0);
        (least < 0 || wrong_side ? hit : missed).push_back(cones[i]);
        least_clearance = std::min(least_clearance, least);
    }

    const bool finished = rig.now().forward >= end;
    const auto peak_of = [&](float Sample::* channel) { return std::abs(peak(run, channel).*channel); };
    Report report{
        .metrics{{"cones_hit", "Cones hit", "", 0, static_cast<float>(hit.size())},
                 {"clearance_m", "Least clearance", "m", 2,
                  hit.empty() && finished ? std::optional(least_clearance) : std::nullopt},
                 {"entry_speed_kmh", "Entry speed", "km/h", 1, entry->speed * kmh},
                 {"peak_yaw_rate_deg_s", "Peak yaw rate", "°/s", 1, degrees(peak_of(&Sample::yaw_rate))},
                 {"peak_lateral_g", "Peak lateral acceleration", "g", 2,
                  peak_of(&Sample::lateral_acceleration) / standard_gravity},
                 {"peak_roll_deg", "Peak roll", "°", 2, degrees(peak_of(&Sample::roll))},
                 {"peak_sideslip_deg", "Peak sideslip", "°", 2, degrees(peak_of(&Sample::sideslip))}},
        .samples = run};
    if (!finished) {
        report.notes.push_back(fmt::format("It lost control {:.0f} m into the course.", run.back().forward));
    }
    report.figure.charts = {plan_view(run, car, missed, hit)};
    for (const auto channel : {&Sample::steer_angle, &Sample::yaw_rate, &Sample::lateral_acceleration, &Sample::roll}) {
        report.figure.charts.push_back(chart(run, &Sample::forward, channel));
    }
    return report;
}

} // namespace crumple::maneuver
