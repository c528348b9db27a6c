// Components as a tree of fields with their units, ranges and help, for an inspector or a tuning panel.
#pragma once

#include <crumple/components.hpp>
#include <crumple/export.hpp>

#include <span>
#include <string_view>

namespace crumple {

struct Field;
struct Type;

/// One value within some Components, which must outlive it. An edit is checked only when a world is given the result.
/// A call that does not fit its kind gives zero or nothing, and changes nothing.
class CRUMPLE_API Property {
public:
    /// How to show it. Text, entities, rotations and shapes are `other`.
    enum class Kind { flag, whole_number, numbers, choice, record, list, optional, other };

    /// A record with an optional member for each component.
    explicit Property(Components& components);

    /// What it is.
    Kind kind() const;
    /// What an optional holds once it is set, or else `kind`.
    Kind held_kind() const;
    /// What is inside all optionals and lists.
    Kind innermost_kind() const;

    /// The name of its field. The element of a list or an optional has its owner's, and likewise for the next four.
    std::string_view name() const;
    /// Such as `m/s`, or empty.
    std::string_view unit() const;
    /// A sentence about it.
    std::string_view help() const;
    /// The lowest value that a world takes, which may be minus infinity.
    double least() const;
    /// The highest.
    double most() const;

    /// The number of a record's members or a list's elements. For an optional, 1 while it is set.
    std::size_t size() const;
    /// One of those. Past the last, it is of the kind `other`.
    Property at(std::size_t index) const;
    /// Gives an optional a value of zeros or defaults, or takes its value away.
    void set_present(bool is_present) const;

    /// A number, or those of a vector or a colour, to read and to write.
    std::span<float> numbers() const;
    /// How many those are, also for an optional that is unset.
    std::size_t number_count() const;
    /// A flag as 0 or 1, a whole number, or the index of a choice.
    std::int64_t value() const;
    /// Sets that to the nearest that it can hold.
    void set_value(std::int64_t value) const;
    /// The names of a choice's values.
    std::span<const std::string_view> choices() const;

    /// It is the same for two that hold the same values, whatever files they name.
    std::uint64_t hash() const;

private:
    const Type* type_;
    const Field* field_;
    void* object_;
};

} // namespace crumple
