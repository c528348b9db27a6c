#include "models/vehicle/compile.hpp"

#include <algorithm>

namespace crumple::vehicle {
namespace {

/// Two parabolas that meet at the peak, from 60% of it at idle to 80% at the red line.
std::vector<Vec2> combustion_curve(const EngineDesc& engine) {
    const float peak_rpm = std::clamp(engine.peak_rpm, mix(engine.idle_rpm, engine.redline_rpm, 0.02f),
                                      mix(engine.idle_rpm, engine.redline_rpm, 0.98f));
    std::vector<Vec2> curve;
    for (const float away : {1.0f, 0.75f, 0.5f, 0.25f, 0.0f}) {
        curve.push_back({mix(peak_rpm, engine.idle_rpm, away), engine.peak_torque * (1 - 0.4f * square(away))});
    }
    for (const float away : {1.0f / 3, 2.0f / 3, 1.0f}) {
        curve.push_back({mix(peak_rpm, engine.redline_rpm, away), engine.peak_torque * (1 - 0.2f * square(away))});
    }
    return curve;
}

/// Constant torque, and then constant power.
std::vector<Vec2> electric_curve(const EngineDesc& engine) {
    constexpr int segments = 10;
    const float base_rpm = std::clamp(engine.peak_rpm, engine.redline_rpm * 0.02f, engine.redline_rpm * 0.98f);
    std::vector<Vec2> curve;
    for (int i = 0; i <= segments; ++i) {
        const float rpm = mix(base_rpm, engine.redline_rpm, square(static_cast<float>(i) / segments));
        curve.push_back({rpm, engine.peak_torque * base_rpm / rpm});
    }
    return curve;
}

/// A dynamometer gives more points than the kernel holds. Those that add least to the shape go first.
std::vector<Vec2> thinned(std::vector<Vec2> curve) {
    const auto area_at = [&](std::size_t i) {
        const Vec2 before = curve[i - 1];
        const Vec2 after = curve[i + 1];
        return std::abs((curve[i].x - before.x) * (after.y - before.y) -
                        (curve[i].y - before.y) * (after.x - before.x));
    };
    while (curve.size() > max_torque_points) {
        std::size_t least = 1;
        for (std::size_t i = 2; i + 1 < curve.size(); ++i) {
            least = area_at(i) < area_at(least) ? i : least;
        }
        curve.erase(curve.begin() + static_cast<std::ptrdiff_t>(least));
    }
    return curve;
}

std::vector<Vec2> torque_curve(const EngineDesc& engine) {
    if (!engine.torque_curve.empty()) {
        return thinned(engine.torque_curve);
    }
    return engine.kind == EngineKind::electric ? electric_curve(engine) : combustion_curve(engine);
}

/// Engine speed over wheel speed in each forward gear.
std::vector<float> overall_ratios(const VehicleDesc& desc) {
    std::vector<float> ratios;
    const auto driven = std::ranges::find_if(desc.axles, &AxleDesc::driven);
    const float radius =
        driven == desc.axles.end() ? desc.wheel_radius : driven->wheel_radius.value_or(desc.wheel_radius);
    for (const auto& [rpm, speed] : desc.gearbox.ranges) {
        // A real gear is a line through the origin. This is the one nearest to both ends of the range.
        const float rpm_per_speed = (rpm.x * speed.x + rpm.y * speed.y) / (square(speed.x) + square(speed.y));
        ratios.push_back(rpm_per_speed * radians_per_rpm * radius);
    }
    if (ratios.empty()) {
        for (const float ratio : desc.gearbox.ratios) {
            ratios.push_back(ratio * desc.gearbox.final_drive);
        }
    }
    return ratios;
}

void compile_torque_curve(const std::vector<Vec2>& curve, Constants& constants, std::size_t lane) {
    constants.car.engine.base_torque[lane] = curve.front().y;
    constants.torque_segments = std::max(constants.torque_segments, curve.size() - 1);
    for (std::size_t i = 0; i < constants.car.torque_curve.size(); ++i) {
        const Vec2 from = curve[std::min(i, curve.size() - 1)];
        const Vec2 to = curve[std::min(i + 1, curve.size() - 1)];
        TorqueSegment& segment = constants.car.torque_curve[i];
        segment.start[lane] = from.x * radians_per_rpm;
        segment.length[lane] = std::max((to.x - from.x) * radians_per_rpm, 1e-6f);
        segment.slope[lane] = (to.y - from.y) / segment.length[lane];
    }
}

} // namespace

void compile_engine(const VehicleDesc& desc, Constants& constants, std::size_t lane) {
    const EngineDesc& engine = desc.engine;
    const bool electric = engine.kind == EngineKind::electric;
    const std::vector<Vec2> curve = torque_curve(engine);
    compile_torque_curve(curve, constants, lane);

    EngineConstants& out = constants.car.engine;
    out.electric[lane] = flag(electric);
    out.auto_clutch[lane] = flag(engine.auto_clutch || electric);
    out.idle[lane] = electric ? 0 : engine.idle_rpm * radians_per_rpm;
    out.redline[lane] = engine.redline_rpm * radians_per_rpm;
    out.inertia[lane] = engine.inertia;
    out.drag[lane] = engine.engine_brake / out.redline[lane];
    out.regeneration[lane] = electric ? engine.regeneration : 0;
    out.clutch_capacity[lane] = std::ranges::max(curve, {}, &Vec2::y).y * (electric ? 1000 : engine.clutch_capacity);

    const std::vector<float> ratios = overall_ratios(desc);
    constants.gears = std::max(constants.gears, ratios.size());
    for (std::size_t i = 0; i < max_gears; ++i) {
        constants.car.ratios[i][lane] = i < ratios.size() ? ratios[i] : 0;
    }
    out.automatic[lane] = flag(desc.gearbox.automatic);
    out.gear_count[lane] = is_powered(desc) ? static_cast<float>(ratios.size()) : 0;
    out.reverse_ratio[lane] = desc.gearbox.reverse_ratio * desc.gearbox.final_drive;
    out.efficiency[lane] = desc.gearbox.efficiency;
    out.shift_time[lane] = desc.gearbox.shift_time;
}

} // namespace crumple::vehicle
