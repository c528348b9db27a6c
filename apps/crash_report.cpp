#include "crash_report.hpp"

#include "control/codec.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::app {
namespace {

const Type& report_type() {
    using T = CrashReport;
    static const Type type = record<T>(
        "CrashReport", field<&T::impact_speed>("impact_speed", "m/s", unbounded, "As measured just before the hit."),
        field<&T::mass>("mass", "kg", unbounded, "With all parts on."),
        field<&T::body_health>("body_health", "", fraction, "From 1 down to 0."),
        field<&T::engine_health>("engine_health", "", fraction, "From 1 down to 0."),
        field<&T::deepest_dent>("deepest_dent", "m", unbounded, "The recorded depth, before the mesh's clamp."),
        field<&T::greatest_movement>("greatest_movement", "m", unbounded, "The farthest that a vertex has moved."),
        field<&T::vertices_moved>("vertices_moved", "Of the body and its parts."),
        field<&T::parts>("parts", "All that can come off."),
        field<&T::parts_unlatched>("parts_unlatched", "Those that only their hinges still hold."),
        field<&T::parts_detached>("parts_detached", "Those that have torn off."),
        field<&T::wheels_lost>("wheels_lost", "How many have torn off."),
        field<&T::hash>("hash", "Of the world once it is at rest."));
    return type;
}

std::string list_line(std::string_view label, std::span<const std::string> names) {
    std::string list;
    for (const std::string& name : names) {
        list.append(list.empty() ? "" : ", ").append(name);
    }
    return list.empty() ? list : fmt::format("{:<14}{}\n", label, list);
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
                       .greatest_movement = wreck.greatest_movement,
                       .vertices_moved = wreck.vertices_moved,
                       .wheels_lost = static_cast<std::uint32_t>(run.involving(EventKind::wheel_detached, car).size()),
                       .hash = fmt::format("{:016x}", course.world.hash())};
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
    return to_page(control::encode({}, report_type(), &report, control::Unset::left_out));
}

std::string as_text(const CrashReport& report) {
    return fmt::format("Impact        {:.1f} km/h, {:.0f} kg\n"
                       "Health        body {:.0f}%, engine {:.0f}%\n"
                       "Crushed by    {:.2f} m, in {} vertices\n",
                       3.6f * report.impact_speed, report.mass, 100 * report.body_health, 100 * report.engine_health,
                       report.greatest_movement, report.vertices_moved) +
           list_line("Unlatched", report.parts_unlatched) + list_line("Torn off", report.parts_detached) +
           (report.wheels_lost > 0 ? fmt::format("Wheels lost   {}\n", report.wheels_lost) : "");
}

} // namespace crumple::app
