#include "assets/gltf/json.hpp"

#include "assets/limits.hpp"
#include "core/names.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace crumple::assets::gltf {
namespace {

/// The parser's message without its error number, and without its quotation of the input, which can be any bytes.
std::string_view plain_cause(std::string_view message) {
    if (const std::size_t end_of_number = message.find("] "); end_of_number != std::string_view::npos) {
        message.remove_prefix(end_of_number + 2);
    }
    return message.substr(0, message.find("; last read"));
}

/// A number, which may stand in quotes. NaN for anything else.
double number_in(const nlohmann::json* value) {
    double number = std::numeric_limits<double>::quiet_NaN();
    if (value != nullptr && value->is_string()) {
        const auto& digits = value->get_ref<const std::string&>();
        const char* const end = digits.data() + digits.size();
        double read = number;
        return std::from_chars(digits.data(), end, read).ptr == end ? read : number;
    }
    return value != nullptr && value->is_number() ? value->get<double>() : number;
}

} // namespace

Json::Json(const nlohmann::json* value, std::string path)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), path_(std::move(path)) {}

bool Json::is_object() const { return value_ != nullptr && value_->is_object(); }

Json Json::operator[](std::string_view key) const {
    if (!value_) {
        return {nullptr, join_path(path_, key)};
    }
    if (!is_object()) {
        expected("an object");
    }
    const auto found = value_->find(key);
    return {found != value_->end() ? &*found : nullptr, join_path(path_, key)};
}

std::size_t Json::size() const {
    if (value_ && !value_->is_array()) {
        expected("a list");
    }
    return value_ ? value_->size() : 0;
}

Json Json::at(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, path_ + '[' + std::to_string(index) + ']'};
}

std::uint32_t Json::index_into(const Json& list) const {
    const std::uint32_t index = whole();
    if (index >= list.size()) {
        refuse("is {}, but '{}' has {} items", index, list.path(), list.size());
    }
    return index;
}

std::uint32_t Json::whole() const {
    const double number = number_in(value_);
    if (number < 0 || number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number)) {
        expected("a whole number from 0 to 4294967295");
    }
    return static_cast<std::uint32_t>(number);
}

float Json::number() const {
    const double number = number_in(value_);
    if (std::isnan(number) || std::abs(number) > max_magnitude) {
        expected("a number within ±1e12");
    }
    return static_cast<float>(number);
}

std::string_view Json::text() const {
    if (!value_ || !value_->is_string()) {
        expected("text");
    }
    return value_->get_ref<const std::string&>();
}

bool Json::flag(bool fallback) const {
    if (value_ && !value_->is_boolean()) {
        expected("true or false");
    }
    return value_ ? value_->get<bool>() : fallback;
}

std::size_t Json::choice(std::span<const std::string_view> choices) const {
    const auto found = std::ranges::find(choices, text());
    if (found == choices.end()) {
        refuse("cannot be '{:.60}' ({})", text(), suggest(text().substr(0, 60), choices));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

void Json::limit(std::uint64_t count, std::uint64_t limit, std::string_view things) const {
    if (count > limit) {
        throw Refusal(within(path_, too_many(count, limit, things)));
    }
}

void Json::read_numbers(std::span<float> numbers) const {
    if (!value_) {
        return;
    }
    if (size() != numbers.size()) {
        refuse("must have {} numbers, not {}", numbers.size(), size());
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = at(i).number();
    }
}

void Json::expected(std::string_view what) const {
    if (!value_) {
        refuse("is missing, and must be {}", what);
    }
    if (value_->is_number()) {
        refuse("must be {}, not {}", what, value_->get<double>());
    }
    refuse("must be {}, not a JSON {}", what, value_->type_name());
}

Document::Document(std::string_view text) {
    try {
        const bool ignore_comments = true;
        root_ = std::make_shared<nlohmann::json>(nlohmann::json::parse(text, nullptr, true, ignore_comments));
    } catch (const nlohmann::json::exception& problem) {
        root().refuse("its JSON is broken or cut short: {:.200}", plain_cause(problem.what()));
    }
}

} // namespace crumple::assets::gltf
