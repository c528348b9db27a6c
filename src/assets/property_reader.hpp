#pragma once

#include "assets/property_file.hpp"
#include "core/fields.hpp"

#include <span>
#include <utility>

namespace crumple::assets {

struct Choice {
    std::string_view name;
    double value;
};

/// Looks up the values of a tyre file. It keeps the first fault and goes on with the fallback, so that a hundred
/// look-ups need one check.
class PropertyReader {
public:
    explicit PropertyReader(Properties properties) : properties_(std::move(properties)) {}

    const Status& status() const { return status_; }
    void refuse(const Error& error);

    /// Null if absent. A name that has two different values is a fault.
    const Property* find(std::string_view name);

    /// The value times `unit`. `range` and `fallback` are in SI units.
    float number(std::string_view name, Range range, float fallback, double unit = 1);

    float coefficient(std::string_view name, float fallback = 0) { return number(name, {-1e6, 1e6}, fallback); }
    float factor(std::string_view name) { return number(name, {-100, 100}, 1); }
    float positive_factor(std::string_view name) { return number(name, {1e-3, 100}, 1); }

    /// A choice may be written in any case, and in the plural.
    double choice(std::string_view name, std::span<const Choice> choices, double fallback);

private:
    Properties properties_;
    Status status_;
};

} // namespace crumple::assets
