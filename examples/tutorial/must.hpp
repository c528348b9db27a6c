#pragma once

#include <crumple/error.hpp>

#include <cstdio>
#include <cstdlib>
#include <type_traits>

/// Gives the value of a result, or prints its error and ends the program.
template <class T> T must(crumple::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", to_string(result.error()).c_str());
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) {
        return *std::move(result);
    }
}
