// What report.json holds.
#pragma once

#include "wreck.hpp"

namespace crumple::app {

struct CrashReport {
    float impact_speed = 0;
    float mass = 0;
    float body_health = 1;
    float engine_health = 1;
    float deepest_dent = 0;
    float max_movement = 0;
    std::uint64_t vertices_moved = 0;
    std::vector<std::string> parts, parts_unlatched, parts_detached;
    std::uint32_t wheels_lost = 0;
    std::uint32_t glass_broken = 0, lamps_broken = 0;
    std::optional<float> peak_g, dynamic_crush, residual_crush, time_to_zero_speed, restitution;
    Vec3 speed_change;
    std::optional<float> roof_strength, turns;
    std::string hash;
};

Result<CrashReport> make_report(const Course& course, const CrashPlan& plan, const CrashRun& run, const Wreck& wreck);

std::string as_json(const CrashReport& report);
std::string as_text(const CrashReport& report);

} // namespace crumple::app
