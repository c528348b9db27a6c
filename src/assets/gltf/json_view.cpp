#include "assets/gltf/json_view.hpp"

#include "assets/limits.hpp"
#include "core/names.hpp"
#include "io/json_syntax.hpp"
#include "io/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace crumple::assets::gltf {
namespace {

using Value = Json;

/// Longer objects are sorted by key, so that no file can make each look-up slow.
constexpr std::size_t longest_unsorted = 32;

void sort_long_objects(Value& value) {
    if (value.is_object() && value.items.size() > longest_unsorted) {
        std::ranges::stable_sort(value.items, {}, &Value::key);
    }
    std::ranges::for_each(value.items, sort_long_objects);
}

/// A number, which may stand in quotes. NaN for anything else.
double number_in(const Value* value) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const std::string_view digits = value != nullptr ? std::string_view(value->text) : "";
    double number = value != nullptr && value->kind == Value::Kind::number ? 0 : none; // If it is too small to hold.
    return read_number(digits, number).ptr == digits.data() + digits.size() ? number : none;
}

} // namespace

JsonView::JsonView(const Value* value, std::string path)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), path_(std::move(path)) {}

JsonView JsonView::operator[](std::string_view key) const {
    if (!value_) {
        return {nullptr, join_path(path_, key)};
    }
    if (!is_object()) {
        expected("an object");
    }
    const std::vector<Value>& members = value_->items;
    const auto last = members.size() > longest_unsorted
                          ? std::reverse_iterator(std::ranges::upper_bound(members, key, std::less<>(), &Value::key))
                          : std::ranges::find(members.rbegin(), members.rend(), key, &Value::key);
    return {last != members.rend() && last->key == key ? &*last : nullptr, join_path(path_, key)};
}

std::size_t JsonView::size() const {
    if (value_ && value_->kind != Value::Kind::list) {
        expected("a list");
    }
    return value_ ? value_->items.size() : 0;
}

JsonView JsonView::at(std::size_t index) const {
    return {index < size() ? &value_->items[index] : nullptr, path_ + '[' + std::to_string(index) + ']'};
}

std::uint32_t JsonView::index_into(const JsonView& list) const {
    const std::uint32_t index = integer();
    if (index >= list.size()) {
        refuse("is {}, but '{}' has {} items", index, list.path(), list.size());
    }
    return index;
}

std::uint32_t JsonView::integer() const {
    const double number = number_in(value_);
    if (number < 0 || number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number)) {
        expected("a whole number from 0 to 4294967295");
    }
    return static_cast<std::uint32_t>(number);
}

float JsonView::number() const {
    const double number = number_in(value_);
    if (std::isnan(number) || std::abs(number) > max_magnitude) {
        expected("a number within ±1e12");
    }
    return static_cast<float>(number);
}

std::string_view JsonView::text() const {
    if (!value_ || value_->kind != Value::Kind::text) {
        expected("text");
    }
    return value_->text;
}

bool JsonView::flag(bool fallback) const {
    if (value_ && value_->kind != Value::Kind::boolean) {
        expected("true or false");
    }
    return value_ ? value_->text == "true" : fallback;
}

std::size_t JsonView::choice(std::span<const std::string_view> choices) const {
    const auto found = std::ranges::find(choices, text());
    if (found == choices.end()) {
        refuse("cannot be '{:.60}' ({})", text(), suggest(text().substr(0, 60), choices));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

void JsonView::limit(std::uint64_t count, std::uint64_t limit, std::string_view things) const {
    if (count > limit) {
        throw ParseError(within(path_, too_many(count, limit, things)));
    }
}

void JsonView::read_numbers(std::span<float> numbers) const {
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

void JsonView::expected(std::string_view what) const {
    if (!value_) {
        refuse("is missing, and must be {}", what);
    }
    refuse("must be {}, not {}", what, summary(*value_));
}

Document::Document(std::string text) {
    text.erase(text.find_last_not_of('\0') + 1); // Some writers pad a GLB's chunk so.
    Result<Value> parsed = parse_json(std::move(text), {.repeated_key = &repeated_key_});
    if (!parsed) {
        const bool is_over_limit = parsed.error().code == ErrorCode::capacity;
        throw ParseError(fail(is_over_limit ? ErrorCode::capacity : ErrorCode::model, "", "its JSON is {}: {}",
                              is_over_limit ? "too large" : "broken or cut short", parsed.error().message));
    }
    root_ = *std::move(parsed);
    sort_long_objects(root_);
}

} // namespace crumple::assets::gltf
