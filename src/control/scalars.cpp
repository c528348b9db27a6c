#include "control/scalars.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "io/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::control {
namespace {

std::string_view digits_of(const Json& json) {
    if (json.kind != Json::Kind::number && json.kind != Json::Kind::text) {
        return {};
    }
    std::string_view digits = json.text;
    digits.remove_prefix(std::min(digits.find_first_not_of(' '), digits.size()));
    digits.remove_prefix(digits.starts_with('+') && !digits.starts_with("+-") ? 1 : 0);
    return digits.substr(0, digits.find_last_not_of(' ') + 1);
}

template <class Number> Result<Number> to_number(const Json& json, std::string_view wanted) {
    const std::string_view digits = digits_of(json);
    const char* const last = digits.data() + digits.size();
    Number value = 0;
    const auto [reached, problem] = read_number(digits, value);
    if (problem == std::errc::invalid_argument || reached != last) {
        return wrong_type(wanted, json);
    }
    const bool is_tiny = std::is_floating_point_v<Number> && value == 0;
    if (problem == std::errc::result_out_of_range && !is_tiny) {
        return fail(ErrorCode::range, "", "{} is too large to be held as a finite number", summary(json));
    }
    if (!std::isfinite(value)) {
        return fail(ErrorCode::range, "", "must be a finite number, not {}", summary(json));
    }
    return value;
}

} // namespace

Error wrong_type(std::string_view wanted, const Json& json) {
    return fail(ErrorCode::type, "", "must be {}, not {}", wanted, summary(json));
}

Result<bool> to_boolean(const Json& json) {
    const bool is_true = json.text == "1" || same_name(json.text, "true");
    if (!is_true && json.text != "0" && !same_name(json.text, "false")) {
        return wrong_type("true or false", json);
    }
    return is_true;
}

Result<float> to_float(const Json& json, Range range) {
    if (json.kind == Json::Kind::boolean && range.min >= -1 && range.max == 1) {
        return json.text == "true" ? 1.0f : 0.0f;
    }
    return to_number<float>(json, "a number");
}

Result<double> to_double(const Json& json) { return to_number<double>(json, "a number"); }

Result<std::int64_t> to_integer(const Json& json, Range limits) {
    constexpr std::string_view wanted = "a whole number";
    CRUMPLE_TRY_ASSIGN(const double value, to_number<double>(json, wanted));
    if (value != std::floor(value)) {
        return wrong_type(wanted, json);
    }
    if (value < limits.min || value > limits.max) {
        return fail(ErrorCode::range, "", "must be from {} to {}, not {}", limits.min, limits.max, summary(json));
    }
    return static_cast<std::int64_t>(value);
}

Result<std::string> to_text(const Json& json) {
    if (json.kind != Json::Kind::text) {
        return wrong_type("text in quotes", json);
    }
    // The system would cut a file's name short there.
    if (json.text.find('\0') != std::string::npos) {
        return fail(ErrorCode::range, "", "must not hold the character U+0000");
    }
    return json.text;
}

Result<std::size_t> to_index(std::string_view name, std::span<const std::string_view> names, ErrorCode code,
                             std::string_view noun) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        found = std::ranges::find_if(names, [&](std::string_view known) { return same_name(known, name); });
    }
    if (found == names.end()) {
        return fail(code, "", "there is no {} {}; {}", noun, summary(Json::string(name)), suggest(name, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace crumple::control
