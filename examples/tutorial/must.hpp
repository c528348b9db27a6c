#pragma once

#include <crumple/error.hpp>

#include <cstdio>
#include <cstdlib>

/// Prints the error of a failed call, and ends the program.
inline void must(const crumple::Status& status) {
    if (!status) {
        std::fprintf(stderr, "%s\n", to_string(status.error()).c_str());
        std::exit(1);
    }
}

/// The same for a call that returns a value.
template <class T> T must(crumple::Result<T> result) {
    if (!result) {
        must(result.error());
    }
    return *std::move(result);
}
