// Elementary functions that give the same bits everywhere, which the C library's do not. They are the one-lane form
// of elementary-inl.hpp. std::sqrt, std::abs, std::floor and std::round are exact and need no replacement.
#pragma once

#include <numbers>

namespace crumple {
inline constexpr float pi = std::numbers::pi_v<float>;
} // namespace crumple

namespace crumple::math {

/// These three keep their accuracy up to ±8,000 rad.
float sin(float x);
float cos(float x);
float tan(float x);

float atan(float x);
float atan2(float y, float x);
float asin(float x);
float acos(float x);

/// Arguments are clamped to ±87.
float exp(float x);

/// Of a positive, normal number.
float log(float x);

/// Of a positive base.
float pow(float base, float exponent);

float tanh(float x);

} // namespace crumple::math
