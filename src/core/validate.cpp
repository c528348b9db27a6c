#include "core/error.hpp"
#include "core/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace crumple {
namespace {

template <class Number> bool is_in_range(Number value, Range range) {
    return value >= static_cast<Number>(range.min) && value <= static_cast<Number>(range.max) && std::isfinite(value);
}

template <class Number> Status check_range(Number value, Range range) {
    if (is_in_range(value, range)) {
        return {};
    }
    if (!std::isfinite(value)) {
        return fail(ErrorCode::range, "", "must be a finite number, not {}", value);
    }
    if (std::isinf(range.max)) {
        return fail(ErrorCode::range, "", "must be at least {}, not {}", range.min, value);
    }
    return fail(ErrorCode::range, "", "must be from {} to {}, not {}", range.min, range.max, value);
}

Status check_numbers(const Type& type, const void* object, Range range) {
    std::array<float, 4> numbers{};
    std::memcpy(numbers.data(), object, type.size * sizeof(float));
    float size_squared = 0;
    for (std::size_t i = 0; i < type.size; ++i) {
        CRUMPLE_TRY(check_range(numbers[i], range));
        size_squared += numbers[i] * numbers[i];
    }
    if (type.kind == Kind::rotation && (size_squared < 1e-12f || size_squared > 1e12f)) {
        return fail(ErrorCode::range, "", "must be a rotation [x, y, z, w] of length near 1; no turn is [0, 0, 0, 1]");
    }
    return {};
}

Status check_record(const Type& type, const void* object) {
    for (const Field& field : type.fields) {
        CRUMPLE_TRY(within(field.name, validate(field.type(), field.in(object), field.range)));
    }
    return type.check != nullptr ? type.check(object) : Status();
}

/// A quick pass for the millions of numbers of a mesh. False if it cannot tell.
bool are_numbers_in_range(const Type& list, const void* object, std::size_t count, Range range) {
    const Type& element = list.element_type();
    if (element.kind == Kind::integer) {
        return std::isinf(range.min) && std::isinf(range.max);
    }
    if ((element.kind != Kind::number && element.kind != Kind::tuple) || list.size != element.plain_bytes) {
        return false;
    }
    return std::ranges::all_of(std::span(static_cast<const float*>(list.element_of(object, 0)), count * element.size),
                               [&](float number) { return is_in_range(number, range); });
}

Status check_list(const Type& type, const void* object, Range range) {
    const auto count = static_cast<std::size_t>(type.get(object));
    if (count > 1 && are_numbers_in_range(type, object, count, range)) {
        return {};
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (const Status status = validate(type.element_type(), type.element_of(object, i), range); !status) {
            return within(type.kind == Kind::list ? fmt::format("[{}]", i) : "", status.error());
        }
    }
    return {};
}

} // namespace

Status validate(const Type& type, const void* object, Range range) {
    if (type.conversion != nullptr) {
        return validate(type.element_type(), type.saved_form(object).get(), range);
    }
    switch (type.kind) {
    case Kind::boolean:
    case Kind::text:
    case Kind::entity: break;
    case Kind::integer: return check_range(static_cast<double>(type.get(object)), range);
    case Kind::precise: return check_range(*static_cast<const double*>(object), range);
    case Kind::enumeration:
        return check_range(static_cast<double>(type.get(object)), {0, static_cast<double>(type.names.size() - 1)});
    case Kind::number:
    case Kind::tuple:
    case Kind::rotation: return check_numbers(type, object, range);
    case Kind::optional:
    case Kind::list: return check_list(type, object, range);
    case Kind::choice: {
        const Type& held = type.alternatives[type.get(object)]();
        return within(held.name, validate(held, type.element_of(object, 0)));
    }
    case Kind::record: {
        Status status = check_record(type, object);
        if (!status && status.error().code == ErrorCode::range && type.range_error) {
            return Error{*type.range_error, status.error().path, status.error().message};
        }
        return status;
    }
    }
    return {};
}

} // namespace crumple
