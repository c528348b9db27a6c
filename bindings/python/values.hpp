// Between Python's values and those of commands. All of it needs the GIL.
#pragma once

#include "io/json.hpp"

#include <nanobind/nanobind.h>

namespace crumple::python {

/// Takes what JSON has, and tuples, any mapping, NumPy's arrays and numbers, and paths.
Result<Json> from_python(nanobind::handle value);

nanobind::object to_python(const Json& json);

/// Raises `crumple.Error`.
[[noreturn]] void raise(const Error& error);

inline void or_raise(const Status& status) {
    if (!status) {
        raise(status.error());
    }
}

template <class T> T or_raise(Result<T> result) {
    if (!result) {
        raise(result.error());
    }
    return *std::move(result);
}

} // namespace crumple::python
