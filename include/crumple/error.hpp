// Failure is a returned value. A call that is refused changes nothing.
#pragma once

#include <crumple/export.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace crumple {

/// The kind of a failure.
enum class ErrorCode {
    json, ///< Text that is not JSON.
    unknown_command,
    unknown_component,
    unknown_field,
    missing_field,
    type,  ///< A value of the wrong kind, such as text for a number.
    range, ///< A number outside its range or not finite, or a name that is not among the choices.
    unknown_entity,
    unknown_name, ///< A snapshot, node or other named thing that does not exist.
    duplicate_name,
    component, ///< A component that is missing, or cannot go with another.
    shape,     ///< Geometry that makes no solid.
    vehicle_desc,
    damage_desc,
    file,         ///< A file that cannot be read or written.
    model,        ///< A model or image that is broken.
    tire_file,    ///< A tyre property file that is broken or of an unsupported kind.
    invalid_mesh, ///< A vertex update that does not fit its mesh.
    no_adapter,   ///< No graphics adapter to draw with.
    render,
    capacity, ///< Past a stated limit.
    version,  ///< A file or library of a version that this build cannot use.
    unsupported,
    corrupt,  ///< A saved world or a message that is cut short, damaged or at odds with itself.
    rejected, ///< A message that is forged, repeated, too old, or about a body that its sender does not own.
};

/// Why a call was refused.
struct Error {
    ErrorCode code = ErrorCode::unsupported; ///< The kind of failure.
    std::string path;    ///< The field at fault, such as `components.Body.mass`. Empty when there is none.
    std::string message; ///< The cause and, where there is one, the remedy.
};

/// The code as commands report it, such as `E_RANGE`.
CRUMPLE_API std::string_view to_string(ErrorCode code);

/// One line for a person to read.
CRUMPLE_API std::string to_string(const Error& error);

template <class T> class Result;

/// A success, or the reason for a failure.
template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    /// A failure.
    Result(const Error& error) : error_(copy(error)) {}
    Result(const Result& other) : error_(other ? nullptr : copy(other.error())) {}
    Result(Result&& other) noexcept = default;
    Result& operator=(const Result& other) { return *this = Result(other); }
    Result& operator=(Result&& other) noexcept = default;
    ~Result() = default;

    explicit operator bool() const { return !error_; }
    /// Why it failed. Call it only on a failure.
    const Error& error() const { return *error_; }

private:
    // Failure is rare, so its code stays out of every caller's.
    struct Delete {
        CRUMPLE_COLD void operator()(const Error* error) const { delete error; }
    };
    CRUMPLE_COLD static const Error* copy(const Error& error) { return new Error(error); }

    std::unique_ptr<const Error, Delete> error_;
};

/// The result of a call that has no value to return.
using Status = Result<void>;

/// A value, or the reason why there is none. Test it before reading either.
template <class T> class [[nodiscard]] Result {
public:
    /// A success.
    Result(T value) : value_(std::in_place, std::move(value)) {}
    /// A failure.
    Result(const Error& error) : status_(error) {}

    explicit operator bool() const { return value_.has_value(); }
    /// Why it failed. Call it only on a failure.
    const Error& error() const { return status_.error(); }

    T& operator*() & { return value_.value(); }
    const T& operator*() const& { return value_.value(); }
    T&& operator*() && { return std::move(value_).value(); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

private:
    std::optional<T> value_;
    Status status_;
};

} // namespace crumple
