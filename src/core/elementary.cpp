#include "core/elementary.hpp"

#define HWY_COMPILE_ONLY_SCALAR
#include "core/elementary-inl.hpp"

namespace crumple::math {

namespace lanes = HWY_NAMESPACE;

float sin(float x) { return first_lane(lanes::sin(x)); }
float cos(float x) { return first_lane(lanes::cos(x)); }
float tan(float x) { return first_lane(lanes::tan(x)); }
float atan(float x) { return first_lane(lanes::atan(x)); }
float atan2(float y, float x) { return first_lane(lanes::atan2(y, x)); }
float asin(float x) { return first_lane(lanes::asin(x)); }
float acos(float x) { return first_lane(lanes::acos(x)); }
float exp(float x) { return first_lane(lanes::exp(x)); }
float log(float x) { return first_lane(lanes::log(x)); }
float pow(float base, float exponent) { return first_lane(lanes::pow(base, exponent)); }
float tanh(float x) { return first_lane(lanes::tanh(x)); }

} // namespace crumple::math
