#include "control/events.hpp"

#include "world/fields.hpp"

#include <algorithm>
#include <utility>

namespace crumple::control {
namespace {

constexpr char end_of_name = '\xff', no_name = '\xfe';
bool ends_a_name(char byte) { return byte == end_of_name || byte == no_name; }

std::optional<std::string> name_in(const World& world, Entity entity) {
    Result<std::string> name = world.name(entity);
    return name ? std::optional(*std::move(name)) : std::nullopt;
}

/// The name of the compartment or the pane that it is about.
std::optional<std::string> piece_of(const World& world, const Event& event) {
    if (event.kind == EventKind::glass_broken || event.kind == EventKind::lamp_broken) {
        const Result<std::vector<Pane>> panes = world.panes(event.entity);
        return panes && event.pane < panes->size() ? std::optional((*panes)[event.pane].name) : std::nullopt;
    }
    if (event.kind != EventKind::vessel_breach && event.kind != EventKind::vessel_flooded) {
        return std::nullopt;
    }
    const Result<Components> has = world.components(event.entity);
    const bool is_there = has && has->vessel && event.compartment < has->vessel->compartments.size();
    return is_there ? std::optional(has->vessel->compartments[event.compartment].name) : std::nullopt;
}

EventRing::Names names_in(const World& world, const Event& event) {
    return {name_in(world, event.entity), event.other ? name_in(world, event.other) : std::nullopt,
            piece_of(world, event), event.part ? name_in(world, event.part) : std::nullopt};
}

void add_sliding(EventReport& report, const Event& event) {
    report.body_health = event.body_health;
    report.sliding_speed = event.sliding_speed;
    report.power = event.power;
    report.surface = event.surface;
    report.other_surface = event.other ? std::optional(event.other_surface) : std::nullopt;
}

EventReport report_of(const Event& event, const EventRing::Names& names) {
    const auto& [entity, other, piece, part] = names;
    EventReport report{.event = event.kind, .frame = event.frame, .entity = entity.value_or("")};
    report.repeated = event.repeated ? std::optional(true) : std::nullopt;
    report.part = part;
    switch (event.kind) {
    case EventKind::vehicle_impact:
    case EventKind::body_impact: add_sliding(report, event); [[fallthrough]];
    case EventKind::body_deformed:
        report.other = other;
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
        report.vehicle = other;
        break;
    case EventKind::bumped:
    case EventKind::first_touched:
        report.a = report.entity;
        report.b = report.other = other;
        report.penetration = event.depth;
        report.speed = event.speed;
        report.point = event.point;
        break;
    case EventKind::joint_broken:
        report.joint = event.joint == single_joint ? std::nullopt : std::optional(event.joint);
        [[fallthrough]];
    case EventKind::sensor_entered:
    case EventKind::sensor_left:
    case EventKind::became_vehicle: report.other = other; break;
    case EventKind::body_scraped: add_sliding(report, event); [[fallthrough]];
    case EventKind::body_torn: report.other = other; [[fallthrough]];
    case EventKind::body_left_world:
    case EventKind::body_unstable: report.point = event.point; break;
    case EventKind::structure_settled: report.depth = event.depth; break;
    case EventKind::vessel_breach:
        report.other = other;
        report.point = event.point;
        [[fallthrough]];
    case EventKind::vessel_flooded: report.compartment = piece; break;
    case EventKind::glass_broken:
    case EventKind::lamp_broken:
        report.other = other;
        report.pane = piece;
        report.point = event.point;
        break;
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
        field<&T::entity>("entity",
                          "The body that was hit or repaired, the part, the owner of the joint, or the sensor."),
        field<&T::other>("other", "What the body hit, the far end of the joint, or what entered or left the sensor."),
        field<&T::part>("part",
                        "The part or wheel that came loose or expired, or the attached part where it happened."),
        field<&T::vehicle>("vehicle", "What carried that part."),
        field<&T::speed>("speed", "m/s", unbounded,
                         "An impact's change of speed, less the threshold, or a bump's closing speed."),
        field<&T::depth>("depth", "m", unbounded, "Of an impact's dent."),
        field<&T::force>("force", "N", unbounded, "Of an impact, or of the hit that tore a part off."),
        field<&T::point>("point", "m", unbounded, "Of an impact or a bump, in the world."),
        field<&T::body_health>("body_health", "After an impact or a scrape, from 1 down to 0."),
        field<&T::compartment>("compartment", "The one that was breached or has flooded."),
        field<&T::a>("a", "In a bump, the same as entity."), field<&T::b>("b", "In a bump, the same as other."),
        field<&T::penetration>("penetration", "m", unbounded, "How far the two sides of a bump overlap."),
        field<&T::repeated>("repeated", "True if it was reported before a restore, within three frames of this one."),
        field<&T::joint>("joint", "The index of the one that broke, if it was in the Joints."),
        field<&T::pane>("pane", "The name of the window or the lamp that broke."),
        field<&T::sliding_speed>("sliding_speed", "m/s", unbounded, "Of the two surfaces in an impact or a scrape."),
        field<&T::power>("power", "W", unbounded, "Of their friction."),
        field<&T::surface>("surface", "The entity's there."),
        field<&T::other_surface>("other_surface", "The other's."));
}

bool EventRing::add(const Event& event, const Names& names) {
    entries_.push_back(event);
    for (const std::optional<std::string>& name : names) {
        std::ranges::replace_copy_if(name.value_or(""), std::back_inserter(text_), ends_a_name, '?');
        text_.push_back(name ? end_of_name : no_name);
    }
    if (entries_.size() <= capacity) {
        return true;
    }
    drop_oldest(1);
    return false;
}

void EventRing::shift_origin(const OriginShift& shift) {
    for (Event& event : entries_) {
        shift.apply(event);
    }
}

EventRing::Text::const_iterator EventRing::after(std::size_t count) const {
    auto end = text_.begin();
    for (std::size_t left = count * Names().size(); left > 0; --left) {
        end = std::find_if(end, text_.end(), ends_a_name) + 1;
    }
    return end;
}

void EventRing::drop_oldest(std::size_t count) {
    text_.erase(text_.begin(), after(count));
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
}

void EventRing::keep_oldest(std::size_t count) {
    if (count < entries_.size()) {
        text_.erase(after(count), text_.end());
        entries_.resize(count);
    }
}

std::vector<EventReport> EventRing::reports() const {
    std::vector<EventReport> all;
    all.reserve(entries_.size());
    auto next = text_.begin();
    for (const Event& event : entries_) {
        Names names;
        for (std::optional<std::string>& name : names) {
            const auto end = std::find_if(next, text_.end(), ends_a_name);
            name = *end == no_name ? std::nullopt : std::optional(std::string(next, end));
            next = end + 1;
        }
        all.push_back(report_of(event, names));
    }
    return all;
}

EventRing::Names EventQueue::names_of(const World& world, const Event& event) {
    EventRing::Names names = names_in(world, event);
    if (const auto wheel = loose_wheels.extract(event.entity); wheel && !names[0]) {
        names[0] = wheel.mapped();
    }
    if (event.kind == EventKind::wheel_detached) {
        if (loose_wheels.size() > prune_wheels_at) { // A repair takes a wheel away with no event of its own.
            std::erase_if(loose_wheels, [&](const auto& each) { return !world.name(each.first); });
            prune_wheels_at = 2 * loose_wheels.size() + 64;
        }
        loose_wheels[event.entity] = names[0].value_or("");
    } else if (event.kind == EventKind::sensor_entered) {
        sensed[{event.entity, event.other}] = names[1].value_or("");
        if (sensed.size() > prune_at) {
            std::erase_if(sensed, [&](const auto& each) { return !world.name(each.first.first); });
            prune_at = 2 * sensed.size();
        }
    } else if (event.kind == EventKind::sensor_left) {
        if (const auto visitor = sensed.extract({event.entity, event.other}); visitor && !names[1]) {
            names[1] = visitor.mapped();
        }
    }
    return names;
}

void EventQueue::take_from(World& world, std::vector<EventReport>* copies) {
    if (const OriginShift shift{std::exchange(origin, world.origin()), world.origin()}) {
        standing.shift_origin(shift);
        withdrawn.shift_origin(shift);
    }
    for (const Event& event : world.events()) {
        const EventRing::Names names = names_of(world, event);
        dropped += standing.add(event, names) ? 0 : 1;
        if (copies != nullptr) {
            copies->push_back(report_of(event, names));
        }
    }
    for (const Event& event : world.withdrawn_events()) {
        dropped += withdrawn.add(event, names_in(world, event)) ? 0 : 1;
    }
    world.clear_events();
}

} // namespace crumple::control
