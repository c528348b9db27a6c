#include "inputs.hpp"

#include "control/input_log.hpp"
#include "control/scalars.hpp"
#include "readings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace crumple::python {
namespace {

Result<const Field*> find_control(std::string_view name) {
    const std::vector<Field>& rows = type_of<VehicleInput>().fields;
    std::vector<std::string_view> names(rows.size());
    std::ranges::transform(rows, names.begin(), &Field::name);
    CRUMPLE_TRY_ASSIGN(const std::size_t found, control::to_index(name, names, ErrorCode::unknown_field, "control"));
    return &rows[found];
}

/// False for a value that the type cannot hold. Ranges are left to the world.
bool assign(const Type& type, void* member, double value) {
    switch (type.kind) {
    case Kind::number: *static_cast<float*>(member) = static_cast<float>(value); return true;
    case Kind::boolean: *static_cast<bool*>(member) = value != 0; return value == 0 || value == 1;
    case Kind::optional: type.set(member, 1); return assign(type.element_type(), type.element(member, 0), value);
    default:
        if (value != std::floor(value) || value < type.limits.min || value > type.limits.max) {
            return false;
        }
        type.set(member, static_cast<std::int64_t>(value));
        return true;
    }
}

Status set_control(const Control& given, std::span<VehicleInput> inputs) {
    CRUMPLE_TRY_ASSIGN(const Field* const row, find_control(given.name));
    const bool is_shared = given.values.size() == 1;
    if (!is_shared && given.values.size() != inputs.size()) {
        return fail(ErrorCode::range, "", "has {} values for {} vehicles", given.values.size(), inputs.size());
    }
    const Type& type = row->type();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const double value = given.values[is_shared ? 0 : i];
        if (!assign(type, row->member(&inputs[i]), value)) {
            return fail(ErrorCode::type, fmt::format("[{}]", i), "must be {}, not {}",
                        type.kind == Kind::boolean ? "true or false" : "a small whole number", value);
        }
    }
    return {};
}

/// The world's `[3].steer` is `steer[3]` to a caller who gave one array for each control.
Error by_control(Error error) {
    if (const std::size_t dot = error.path.find('.'); dot != std::string::npos) {
        error.path = error.path.substr(dot + 1) + error.path.substr(0, dot);
    }
    return error;
}

} // namespace

Status set_inputs(control::Session& session, std::span<const Entity> vehicles, std::span<const Control> controls) {
    std::vector<VehicleInput> inputs(vehicles.size());
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        const Result<VehicleInput> held = session.world->input(vehicles[i]);
        if (!held) {
            return about_entity(i, held.error());
        }
        inputs[i] = *held;
    }
    for (const Control& given : controls) {
        CRUMPLE_TRY(within(given.name, set_control(given, inputs)));
    }
    if (const Status status = session.world->set_inputs(vehicles, inputs); !status) {
        return by_control(status.error());
    }
    control::log_inputs(session, vehicles, inputs);
    return {};
}

} // namespace crumple::python
