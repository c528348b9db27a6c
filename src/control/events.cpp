#include "control/events.hpp"

#include "world/fields.hpp"

namespace crumple::control {
namespace {

std::optional<std::string> name_in(const World& world, Entity entity) {
    Result<std::string> name = world.name(entity);
    return name ? std::optional(*std::move(name)) : std::nullopt;
}

std::optional<std::string> compartment_of(const World& world, const Event& event) {
    const Result<Components> has = world.components(event.entity);
    const bool is_there = has && has->vessel && event.compartment < has->vessel->compartments.size();
    return is_there ? std::optional(has->vessel->compartments[event.compartment].name) : std::nullopt;
}

EventReport report_of(const World& world, const Event& event, const std::string& name) {
    EventReport report{.event = event.kind, .frame = event.frame, .entity = name};
    report.repeated = event.repeated ? std::optional(true) : std::nullopt;
    switch (event.kind) {
    case EventKind::vehicle_impact:
    case EventKind::body_impact: report.body_health = event.body_health; [[fallthrough]];
    case EventKind::body_deformed:
        report.other = name_in(world, event.other);
        report.speed = event.speed;
        report.depth = event.depth;
        report.force = event.force;
        report.point = event.point;
        break;
    case EventKind::part_detached:
    case EventKind::part_unlatched: report.force = event.force; [[fallthrough]];
    case EventKind::wheel_detached:
    case EventKind::part_expired:
        report.part = report.entity;
        report.vehicle = name_in(world, event.other);
        break;
    case EventKind::bumped:
    case EventKind::first_touched:
        report.a = report.entity;
        report.b = report.other = name_in(world, event.other);
        report.penetration = event.depth;
        report.speed = event.speed;
        report.point = event.point;
        break;
    case EventKind::became_vehicle:
    case EventKind::joint_broken: report.other = name_in(world, event.other); break;
    case EventKind::body_left_world:
    case EventKind::body_unstable: report.point = event.point; break;
    case EventKind::structure_settled: report.depth = event.depth; break;
    case EventKind::vessel_breach:
        report.other = name_in(world, event.other);
        report.point = event.point;
        [[fallthrough]];
    case EventKind::vessel_flooded: report.compartment = compartment_of(world, event); break;
    case EventKind::structure_woke:
    case EventKind::vessel_crushed:
    case EventKind::vessel_surfaced:
    case EventKind::vessel_submerged:
    case EventKind::vessel_capsized:
    case EventKind::path_finished:
    case EventKind::vehicle_repaired:
    case EventKind::body_repaired: break;
    }
    return report;
}

} // namespace

Type EventReport::table() {
    using T = EventReport;
    return record<T>(
        "Event", field<&T::event>("event", "What happened."), field<&T::frame>("frame", "When it happened."),
        field<&T::entity>("entity", "The body that was hit or repaired, the part, or the owner of the joint."),
        field<&T::other>("other", "What the body hit, or the far end of the joint."),
        field<&T::part>("part", "The part or wheel that came loose or expired."),
        field<&T::vehicle>("vehicle", "What carried that part."),
        field<&T::speed>("speed", "m/s", unbounded,
                         "An impact's change of speed, less the threshold, or a bump's closing speed."),
        field<&T::depth>("depth", "m", unbounded, "Of an impact's dent."),
        field<&T::force>("force", "N", unbounded, "Of an impact, or of the hit that tore a part off."),
        field<&T::point>("point", "m", unbounded, "Of an impact or a bump, in the world."),
        field<&T::body_health>("body_health", "After an impact, from 1 down to 0."),
        field<&T::compartment>("compartment", "The one that was breached or has flooded."),
        field<&T::a>("a", "In a bump, the same as entity."), field<&T::b>("b", "In a bump, the same as other."),
        field<&T::penetration>("penetration", "m", unbounded, "How far the two sides of a bump overlap."),
        field<&T::repeated>("repeated", "True if it was reported before a restore, within three frames of this one."));
}

void EventQueue::take_from(World& world, std::vector<EventReport>* copies) {
    for (const Event& event : world.events()) {
        if (reports.size() == capacity) {
            reports.pop_front();
            ++dropped;
        }
        const auto wheel = loose_wheels.extract(event.entity);
        const std::string name = name_in(world, event.entity).value_or(wheel ? wheel.mapped() : "");
        if (event.kind == EventKind::wheel_detached) {
            loose_wheels[event.entity] = name;
        }
        reports.push_back(report_of(world, event, name));
        if (copies != nullptr) {
            copies->push_back(reports.back());
        }
    }
    for (const Event& event : world.withdrawn_events()) {
        if (withdrawn.size() == capacity) {
            withdrawn.pop_front();
            ++dropped;
        }
        withdrawn.push_back(report_of(world, event, name_in(world, event.entity).value_or("")));
    }
    world.clear_events();
}

} // namespace crumple::control
