// Making and passing on errors.
#pragma once

#include <crumple/error.hpp>

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace crumple {

CRUMPLE_COLD Error make_error(ErrorCode code, std::string_view path, fmt::string_view format,
                              fmt::format_args arguments);

template <class... Args>
CRUMPLE_COLD Error fail(ErrorCode code, std::string_view path, fmt::format_string<Args...> format,
                        Args&&... arguments) {
    return make_error(code, path, format, fmt::make_format_args(arguments...));
}

/// `a` and `b` give `a.b`; `a` and `[2]` give `a[2]`.
std::string join_path(std::string_view parent, std::string_view child);

/// The same error, with its path starting at `parent`.
CRUMPLE_COLD Error within(std::string_view parent, const Error& error);

template <class T> Result<T> within(std::string_view parent, Result<T> result) {
    if (!result) [[unlikely]] {
        return within(parent, result.error());
    }
    return result;
}

} // namespace crumple

/// Returns the error of a call that failed.
#define CRUMPLE_TRY(...)                                                                                               \
    do {                                                                                                               \
        if (const auto& tried = (__VA_ARGS__); !tried) [[unlikely]] {                                                  \
            return tried.error();                                                                                      \
        }                                                                                                              \
    } while (false)

/// `CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));` declares `model`, or returns the error.
#define CRUMPLE_TRY_ASSIGN(target, ...) CRUMPLE_TRY_ASSIGN_VIA(CRUMPLE_JOIN(result_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations
#define CRUMPLE_TRY_ASSIGN_VIA(result, target, ...)                                                                    \
    auto result = (__VA_ARGS__);                                                                                       \
    if (!result) [[unlikely]] {                                                                                        \
        return result.error();                                                                                         \
    }                                                                                                                  \
    target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define CRUMPLE_JOIN(a, b) CRUMPLE_JOIN_EXPANDED(a, b)
#define CRUMPLE_JOIN_EXPANDED(a, b) a##b
