#include "control/assertions.hpp"

#include "control/command.hpp"
#include "control/golden.hpp"
#include "control/log.hpp"
#include "control/scalars.hpp"
#include "core/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::control {
namespace {

struct Limits {
    std::optional<float> min, max;

    static Type table() {
        return record<Limits>("", field<&Limits::min>("min", "The least that passes."),
                              field<&Limits::max>("max", "The most that passes."));
    }

    bool hold(float value) const { return (!min || value >= *min) && (!max || value <= *max); }

    std::string wanted() const {
        if (min && max) {
            return *min == *max ? fmt::to_string(*min) : fmt::format("{} to {}", *min, *max);
        }
        return min ? fmt::format("at least {}", *min) : fmt::format("at most {}", *max);
    }
};

struct Feature {
    Entity entity;
    std::string path;
    Limits limits;
    Json equals;

    static Type table() {
        using T = Feature;
        return record<T>("", entity_row<&T::entity>(), field<&T::path>("field", "Such as Vehicle.speed.").required(),
                         fields_of<&T::limits>(), field<&T::equals>("equals", "The one value that passes."));
    }
};

template <class T> Result<Json> as_json(const World& world, const Result<T>& value) {
    CRUMPLE_TRY(value);
    return encoded(context_of(world), *value);
}

// What a component measures, as opposed to what it was given.
Result<Json> measurements(const World& world, Entity entity, std::string_view component) {
    static constexpr std::array<std::string_view, 6> names{"Vehicle", "CarDrive", "VehicleDamage",
                                                           "Vessel",  "Body",     "Transform3D"};
    CRUMPLE_TRY_ASSIGN(const std::size_t index,
                       to_index(component, names, ErrorCode::unknown_component, "component with features"));
    switch (index) {
    case 0:
    case 1: return as_json(world, world.telemetry(entity));
    case 2: return as_json(world, world.damage(entity));
    case 3: return as_json(world, world.vessel_info(entity));
    default: return as_json(world, world.state(entity));
    }
}

Result<Json> part_of(const Json& whole, std::string_view name) {
    constexpr std::string_view axes = "xyzw";
    if (whole.kind == Json::Kind::list && !whole.items.empty()) {
        const bool is_axis = name.size() == 1 && axes.find(name) != std::string_view::npos;
        const Json place = is_axis ? Json::number(static_cast<double>(axes.find(name))) : Json::string(name);
        CRUMPLE_TRY_ASSIGN(const std::int64_t index,
                           to_integer(place, {0, static_cast<double>(whole.items.size() - 1)}));
        return whole.items[index];
    }
    std::vector<std::string_view> keys(whole.items.size());
    std::ranges::transform(whole.items, keys.begin(), &Json::key);
    CRUMPLE_TRY_ASSIGN(const std::size_t index, to_index(name, keys, ErrorCode::unknown_field, "feature"));
    return whole.items[index];
}

// `Vehicle.wheels[0].position.y`
Result<Json> feature_of(const World& world, Entity entity, std::string_view path) {
    const auto next_name = [&path] {
        constexpr std::string_view separators = ".[]";
        const std::string_view name = path.substr(0, path.find_first_of(separators));
        path.remove_prefix(std::min(path.find_first_not_of(separators, name.size()), path.size()));
        return name;
    };
    CRUMPLE_TRY_ASSIGN(Json value, measurements(world, entity, next_name()));
    while (!path.empty()) {
        CRUMPLE_TRY_ASSIGN(value, part_of(value, next_name()));
    }
    return value;
}

bool same_value(const Json& found, const Json& wanted) {
    if (found.kind == Json::Kind::number) {
        const Result<float> number = to_float(wanted);
        return number && *number == *to_float(found);
    }
    return found.items.empty() ? same_name(found.text, wanted.text) : to_line(found) == to_line(wanted);
}

Result<CheckResult> evaluate_feature(ScenarioRun& scenario_run, const Feature& feature) {
    const World& world = *scenario_run.session.world;
    const bool has_limits = feature.limits.min || feature.limits.max;
    if (has_limits == !feature.equals.is_null()) {
        return fail(ErrorCode::missing_field, "", "a feature needs min, max or both, or else equals");
    }
    CRUMPLE_TRY_ASSIGN(const Json found, within("field", feature_of(world, feature.entity, feature.path)));
    if (has_limits && found.kind != Json::Kind::number) {
        return fail(ErrorCode::type, "field", "is {}, and min and max need a number", summary(found));
    }
    return CheckResult{has_limits ? feature.limits.hold(*to_float(found)) : same_value(found, feature.equals),
                       fmt::format("{}: {} is {}; wanted {}", *world.name(feature.entity), feature.path, to_line(found),
                                   has_limits ? feature.limits.wanted() : to_line(feature.equals))};
}

struct Events {
    EventKind event = EventKind::body_impact;
    std::optional<std::string> entity;
    Limits count;

    static Type table() {
        using T = Events;
        return record<T>("", field<&T::event>("event", "Its kind.").required(),
                         field<&T::entity>("entity", "Only those of this entity."), fields_of<&T::count>());
    }
};

Result<CheckResult> evaluate_events(ScenarioRun& scenario_run, const Events& wanted) {
    const std::vector<EventReport> reports = scenario_run.session.events.standing.reports();
    const auto is_of_entity = [&](const EventReport& report) {
        return !wanted.entity || report.entity == wanted.entity || report.b == wanted.entity;
    };
    // A misspelt name would pass for "never". The entity may also be gone by now, but then some event has named it.
    if (wanted.entity && std::ranges::none_of(reports, is_of_entity)) {
        CRUMPLE_TRY(within("entity", scenario_run.session.context().find_entity(Json::string(*wanted.entity))));
    }
    const auto count = std::ranges::count_if(
        reports, [&](const EventReport& report) { return report.event == wanted.event && is_of_entity(report); });
    const Limits limits = wanted.count.min || wanted.count.max ? wanted.count : Limits{.min = 1};
    return CheckResult{limits.hold(static_cast<float>(count)),
                       fmt::format("{}{} events: {}; wanted {}", wanted.entity ? *wanted.entity + ": " : "",
                                   name_of(wanted.event), count, limits.wanted())};
}

struct SameState {
    std::string snapshot;

    static Type table() {
        return record<SameState>("", field<&SameState::snapshot>("snapshot", "The name of one.").required());
    }
};

Result<CheckResult> evaluate_state(ScenarioRun& scenario_run, const SameState& wanted) {
    CRUMPLE_TRY_ASSIGN(const NamedSnapshot* const kept,
                       within("snapshot", scenario_run.session.snapshot(wanted.snapshot)));
    const std::uint64_t hash = scenario_run.session.world->hash();
    return CheckResult{hash == kept->hash, fmt::format("the hash is {}; at '{}' it was {}", to_hex(hash),
                                                       wanted.snapshot, to_hex(kept->hash))};
}

Result<CheckResult> evaluate_determinism(ScenarioRun& scenario_run, const Empty&) {
    const Execution& used = scenario_run.options->execution;
    const Execution other{.threads = used.threads == 1 ? 3U : 1U,
                          .simd = used.simd == Simd::scalar ? Simd::best : Simd::scalar};
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, other));
    Session again(world, {.keep_log = false});
    CRUMPLE_TRY(replay(again, scenario_run.session.log.source()));
    const std::uint64_t hash = scenario_run.session.world->hash();
    return CheckResult{world.hash() == hash, fmt::format("the hash is {}; with other threads and SIMD it is {}",
                                                         to_hex(hash), to_hex(world.hash()))};
}

template <auto Judge> AssertionKind assertion_kind(std::string_view name) {
    return [&]<class Assertion>(Result<CheckResult> (*)(ScenarioRun&, const Assertion&)) {
        const auto evaluate = [](ScenarioRun& scenario_run, const Json& json) -> Result<CheckResult> {
            CRUMPLE_TRY_ASSIGN(const Assertion assertion, decoded<Assertion>(scenario_run.session.context(), json));
            return Judge(scenario_run, assertion);
        };
        return AssertionKind{name, &type_of<Assertion>, evaluate};
    }(Judge);
}

} // namespace

std::span<const AssertionKind> assertion_kinds() {
    static const std::array kinds{assertion_kind<evaluate_feature>("feature"), assertion_kind<evaluate_events>("event"),
                                  assertion_kind<check_golden>("golden"), assertion_kind<evaluate_state>("same_state"),
                                  assertion_kind<evaluate_determinism>("determinism")};
    return kinds;
}

Result<CheckResult> evaluate(ScenarioRun& scenario_run, const Json& assertion) {
    std::vector<std::string_view> names(assertion_kinds().size());
    std::ranges::transform(assertion_kinds(), names.begin(), &AssertionKind::name);
    const Json& kind = *assertion.find("kind");
    CRUMPLE_TRY_ASSIGN(const std::size_t index, within("kind", to_index(kind.text, names, ErrorCode::range, "kind")));
    Json rest = assertion;
    std::erase_if(rest.items, [&](const Json& member) { return member.key == kind.key; });
    return assertion_kinds()[index].evaluate(scenario_run, rest);
}

} // namespace crumple::control
