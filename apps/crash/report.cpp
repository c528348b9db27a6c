#include "report.hpp"

#include "io/json.hpp"
#include "rigs.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace crumple::app {
namespace {

Json list_of(std::span<const std::string> names) {
    Json list = Json::list();
    std::ranges::for_each(names, [&](const std::string& name) { list.add(Json::string(name)); });
    return list;
}

std::string list_line(std::string_view label, std::span<const std::string> names) {
    return names.empty() ? "" : fmt::format("{:<14}{}\n", label, fmt::join(names, ", "));
}

std::string pulse_line(const CrashReport& report) {
    if (report.roof_strength) {
        return fmt::format("Roof          bore {:.1f} times the car's weight, and stays {:.2f} m lower\n",
                           *report.roof_strength, *report.residual_crush);
    }
    if (!report.peak_g) {
        return {};
    }
    const std::string stop =
        report.time_to_zero_speed ? fmt::format(", stopped in {:.0f} ms", 1000 * *report.time_to_zero_speed) : "";
    return fmt::format("Cabin         {:.1f} g at most{}\n"
                       "Crush         {:.2f} m in the crash, {:.2f} m after it\n",
                       *report.peak_g, stop, *report.dynamic_crush, *report.residual_crush);
}

/// The speed along the course's direction that the car and the obstacle would share if they stuck together.
float common_speed(const Course& course, const CrashPlan& plan, const CrashRun& run) {
    if (course.mover == course.car.body) {
        return plan.obstacle == Obstacle::car ? run.impact_speed / 2 : 0;
    }
    const float share = rigs::barrier_mass / (rigs::barrier_mass + mass_of(plan.car));
    return run.impact_speed * dot(course.heading, course.direction) * share;
}

void add_pulse_figures(CrashReport& report, const Course& course, const CrashPlan& plan, const CrashRun& run) {
    report.dynamic_crush = run.max_crush;
    if (plan.obstacle == Obstacle::roof) {
        float greatest = 0;
        for (const PulseRow& row : run.pulse) {
            greatest = row.travel <= roof_travel ? std::max(greatest, row.force) : greatest;
        }
        report.roof_strength = greatest / (report.mass * standard_gravity);
        return;
    }
    const PulseFigures figures = figures_of(run.pulse, common_speed(course, plan, run));
    report.peak_g = figures.peak_g;
    if (plan.obstacle != Obstacle::rollover) {
        report.time_to_zero_speed = figures.time_to_zero_speed;
        report.restitution = figures.restitution;
    }
    // The cabin's travel is its crush only against what stands still and stops it squarely.
    if (plan.obstacle == Obstacle::wall || plan.obstacle == Obstacle::pole) {
        report.dynamic_crush = figures.travel_to_zero_speed.value_or(run.max_crush);
    }
}

} // namespace

Result<CrashReport> make_report(const Course& course, const CrashPlan& plan, const CrashRun& run, const Wreck& wreck) {
    const Entity car = course.car.body;
    CRUMPLE_TRY_ASSIGN(const DamageState damage, course.world.damage(car));
    CrashReport report{.impact_speed = run.impact_speed,
                       .mass = mass_of(plan.car),
                       .body_health = damage.body,
                       .engine_health = damage.engine,
                       .deepest_dent = damage.deepest_dent,
                       .max_movement = wreck.max_movement,
                       .vertices_moved = wreck.vertices_moved,
                       .wheels_lost = static_cast<std::uint32_t>(run.involving(EventKind::wheel_detached, car).size()),
                       .speed_change = run.speed_change,
                       .hash = fmt::format("{:016x}", course.world.hash())};
    if (plan.deform == DeformKind::structure) {
        CRUMPLE_TRY_ASSIGN(const StructureState structure, course.world.structure(car));
        report.residual_crush = structure.crush;
        add_pulse_figures(report, course, plan, run);
    }
    if (plan.obstacle == Obstacle::rollover) {
        report.turns = std::abs(run.roll) / (2 * pi);
    }
    CRUMPLE_TRY_ASSIGN(const std::vector<Pane> panes, course.world.panes(car));
    for (const BrokenPane& broken : damage.broken_panes) {
        ++(panes[broken.pane].kind == PaneKind::lamp ? report.lamps_broken : report.glass_broken);
    }
    const std::vector<Entity> detached = run.involving(EventKind::part_detached, car);
    const std::vector<Entity> unlatched = run.involving(EventKind::part_unlatched, car);
    for (std::size_t i = 0; i < course.car.parts.size(); ++i) {
        const std::string& name = report.parts.emplace_back(plan.car.parts[i].name);
        if (std::ranges::count(detached, course.car.parts[i]) > 0) {
            report.parts_detached.push_back(name);
        } else if (std::ranges::count(unlatched, course.car.parts[i]) > 0) {
            report.parts_unlatched.push_back(name);
        }
    }
    return report;
}

std::string as_json(const CrashReport& report) {
    Json json = Json::object();
    const auto add = [&](std::string_view key, std::optional<float> value) {
        if (value) {
            json.add(key, Json::number(*value));
        }
    };
    const auto add_count = [&](std::string_view key, std::uint64_t count) {
        json.add(key, {Json::Kind::number, std::to_string(count)});
    };
    add("impact_speed", report.impact_speed);
    add("mass", report.mass);
    add("body_health", report.body_health);
    add("engine_health", report.engine_health);
    add("deepest_dent", report.deepest_dent);
    add("greatest_movement", report.max_movement);
    add_count("vertices_moved", report.vertices_moved);
    json.add("parts", list_of(report.parts));
    json.add("parts_unlatched", list_of(report.parts_unlatched));
    json.add("parts_detached", list_of(report.parts_detached));
    add_count("wheels_lost", report.wheels_lost);
    add_count("glass_broken", report.glass_broken);
    add_count("lamps_broken", report.lamps_broken);
    add("peak_g", report.peak_g);
    add("dynamic_crush", report.dynamic_crush);
    add("residual_crush", report.residual_crush);
    add("time_to_zero_speed", report.time_to_zero_speed);
    add("restitution", report.restitution);
    const auto [x, y, z] = report.speed_change;
    json.add("speed_change", Json::list().add(Json::number(x)).add(Json::number(y)).add(Json::number(z)));
    add("roof_strength", report.roof_strength);
    add("turns", report.turns);
    return to_page(json.add("hash", Json::string(report.hash)));
}

std::string as_text(const CrashReport& report) {
    return fmt::format("Impact        {:.1f} km/h, {:.0f} kg\n"
                       "Health        body {:.0f}%, engine {:.0f}%\n"
                       "Mesh          {} vertices moved, by up to {:.2f} m\n",
                       3.6f * report.impact_speed, report.mass, 100 * report.body_health, 100 * report.engine_health,
                       report.vertices_moved, report.max_movement) +
           fmt::format("Speed change  {:.1f} m/s in 150 ms\n", length(report.speed_change)) +
           (report.turns ? fmt::format("Rolled        {:.2f} turns\n", *report.turns) : "") + pulse_line(report) +
           list_line("Unlatched", report.parts_unlatched) + list_line("Torn off", report.parts_detached) +
           (report.wheels_lost > 0 ? fmt::format("Wheels lost   {}\n", report.wheels_lost) : "") +
           fmt::format("Broken        {} of its windows, {} of its lamps\n", report.glass_broken, report.lamps_broken);
}

} // namespace crumple::app
