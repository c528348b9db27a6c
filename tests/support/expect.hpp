#pragma once

#include "core/vector.hpp"
#include "support/platform.hpp"

#include <crumple/error.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <stdexcept>
#include <utility>

namespace crumple {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << '[' << v.x << ", " << v.y << ", " << v.z << ']';
}

namespace test {

/// The value of a call that has to succeed. A refusal fails the test with its message.
template <class T>
    requires(!std::is_void_v<T>)
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(to_string(result.error()));
    }
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) {
        throw std::runtime_error(to_string(status.error()));
    }
}

/// Passes when the call was refused with `code`, and its path or message holds `text`.
template <class T> testing::AssertionResult refused(const Result<T>& result, ErrorCode code, std::string_view text) {
    if (result) {
        return testing::AssertionFailure() << "the call succeeded";
    }
    const std::string said = to_string(result.error());
    const bool matches = result.error().code == code && said.find(text) != std::string::npos;
    return testing::AssertionResult(matches) << said;
}

inline testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    const float error = length(actual - expected);
    return testing::AssertionResult(error <= tolerance) << actual << " is " << error << " from " << expected;
}

} // namespace test
} // namespace crumple
