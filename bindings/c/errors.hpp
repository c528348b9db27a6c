// How a Status, or an exception, becomes a number that C can take.
#pragma once

#include "core/error.hpp"

#include <crumple/crumple.h>

namespace crumple::c {

/// A status is its ErrorCode plus one. Those that only C has travel as codes beyond the named ones.
constexpr ErrorCode code_of(CrumpleStatus status) { return static_cast<ErrorCode>(status - 1); }

/// Keeps the error for `crumple_error_path` and `crumple_error_message`.
CrumpleStatus report(const Error& error);

/// The same for the exception that is being handled.
CrumpleStatus report_exception() noexcept;

/// The body of every function of the interface.
template <class Work> CrumpleStatus guarded(const Work& work) {
    try {
        const Status status = work();
        return status ? CRUMPLE_OK : report(status.error());
    } catch (...) {
        return report_exception();
    }
}

Error null_argument(std::string_view argument);

inline Status check_pointer(const void* pointer, std::string_view argument) {
    return pointer ? Status{} : null_argument(argument);
}

} // namespace crumple::c
