#include "models/vessel/surroundings.hpp"

#include "core/elementary.hpp"

#include <limits>

namespace crumple::vessel {
namespace {

struct Layer {
    float top;   ///< m, geopotential
    float lapse; ///< K/m
};

constexpr std::array<Layer, 7> layers{{{11000, -0.0065f},
                                       {20000, 0},
                                       {32000, 0.001f},
                                       {47000, 0.0028f},
                                       {51000, 0},
                                       {71000, -0.0028f},
                                       {84852, -0.002f}}};

float within_a_turn(double angle) {
    constexpr double turn = 2 * std::numbers::pi;
    return static_cast<float>(angle - turn * std::floor(angle / turn + 0.5));
}

} // namespace

Air standard_atmosphere(float altitude) {
    constexpr float earth_radius = 6356766;                                      // m
    constexpr float thinning = standard_gravity * air_molar_mass / gas_constant; // K/m
    altitude = std::clamp(altitude, -5000.0f, 86000.0f);
    const float height = earth_radius * altitude / (earth_radius + altitude);

    Air air{288.15f, sea_level_pressure};
    float base = 0;
    for (const auto& [top, lapse] : layers) {
        const float rise = std::min(height, top) - base;
        const float below = air.temperature;
        air.temperature += lapse * rise;
        air.pressure *=
            lapse == 0 ? math::exp(-thinning * rise / below) : math::pow(below / air.temperature, thinning / lapse);
        if (height <= top) {
            break;
        }
        base = top;
    }
    air.density = air.pressure * air_molar_mass / (gas_constant * air.temperature);
    return air;
}

float Sea::reach() const {
    float sum = 0;
    for (const Sinusoid& sinusoid : sinusoids) {
        sum += sinusoid.amplitude;
    }
    return surface != nullptr ? std::numeric_limits<float>::infinity() : sum;
}

float Sea::still_below() const {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    constexpr float least_speed = 1e-3f; // m/s
    if (surface != nullptr || velocity != nullptr || current != Vec3{}) {
        return -infinity;
    }
    float below = infinity;
    for (const Sinusoid& sinusoid : sinusoids) {
        if (const float speed = sinusoid.amplitude * sinusoid.frequency; speed > least_speed) {
            below = std::min(below, level - math::log(speed / least_speed) / sinusoid.number);
        }
    }
    return below;
}

float Sea::height(float x, float z) const {
    if (surface != nullptr) {
        constexpr float highest = 1e6f; // m
        const float given = (*surface)(x, z, time);
        return std::abs(given) <= highest ? given : level;
    }
    float sum = level;
    for (const Sinusoid& sinusoid : sinusoids) {
        sum += sinusoid.amplitude * math::sin(phase_at(sinusoid, x, z));
    }
    return sum;
}

void evaluate_waves(std::span<const Wave> waves, float gravity, double time, std::vector<Sinusoid>& sinusoids,
                    DVec3 travel, DVec3 origin) {
    sinusoids.clear();
    for (const Wave& wave : waves) {
        const float number = 2 * pi / wave.wavelength;
        const float frequency = std::sqrt(gravity * number);
        const float kx = number * math::sin(wave.direction);
        const float kz = number * math::cos(wave.direction);
        const double shift = kx * (origin.x - travel.x) + kz * (origin.z - travel.z);
        sinusoids.push_back(
            {wave.amplitude, kx, kz, within_a_turn(wave.phase - frequency * time + shift), number, frequency});
    }
}

float phase_at(const Sinusoid& sinusoid, float x, float z) {
    return within_a_turn(double{sinusoid.kx} * x + double{sinusoid.kz} * z + sinusoid.phase);
}

} // namespace crumple::vessel
