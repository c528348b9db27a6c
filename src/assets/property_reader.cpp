#include "assets/property_reader.hpp"

#include "core/names.hpp"

#include <fmt/format.h>

namespace crumple::assets {

void PropertyReader::refuse(const Error& error) {
    if (status_) {
        status_ = error;
    }
}

const Property* PropertyReader::find(std::string_view name) {
    const auto [first, last] = properties_.equal_range(name);
    for (auto it = first; it != last; ++it) {
        const Property& again = it->second;
        if (again.number ? again.number != first->second.number : again.text != first->second.text) {
            refuse(again.refusal(fmt::format("contradicts line {}; remove one of them", first->second.line)));
        }
    }
    return first != last ? &first->second : nullptr;
}

float PropertyReader::number(std::string_view name, Range range, float fallback, double unit) {
    const Property* property = find(name);
    if (property == nullptr) {
        return fallback;
    }
    if (!property->number) {
        refuse(property->refusal("must be one number, written like -1.25 or 3e-4"));
        return fallback;
    }
    const double value = *property->number * unit;
    if (value < range.min || value > range.max) {
        refuse(
            property->refusal(fmt::format("must be a number from {:g} to {:g}", range.min / unit, range.max / unit)));
        return fallback;
    }
    return static_cast<float>(value);
}

double PropertyReader::choice(std::string_view name, std::span<const Choice> choices, double fallback) {
    const Property* property = find(name);
    if (property == nullptr) {
        return fallback;
    }
    std::vector<std::string_view> names;
    for (const Choice& choice : choices) {
        if (same_name(property->text, choice.name) || same_name(property->text, std::string(choice.name) + 's')) {
            return choice.value;
        }
        names.push_back(choice.name);
    }
    refuse(property->refusal("is unknown: " + suggest(property->text.substr(0, 60), names)));
    return fallback;
}

} // namespace crumple::assets
