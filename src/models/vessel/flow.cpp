// Airy's waves in deep water: under a surface a sin θ, the water goes round in circles of radius a exp(k y).
#include "models/vessel/flow.hpp"

#include "core/simd.hpp"
#include "models/vessel/rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/vessel/flow.cpp"
#include <hwy/foreach_target.h>

#include "core/elementary-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {
namespace {

/// Smaller exponents would only lead to denormals.
constexpr float least_exponent = -12;

/// One wave at the probes.
struct Phase {
    Real sine, cosine;
    Real mean, tilt; ///< The shares of its height and of its slope that are left over a probe's extent.
};

struct FlowLanes {
    Lanes3 surface; ///< The slope along X, the height, and the slope along Z.
    Lanes3 velocity, acceleration, spin, spin_rate;
    Lanes amplitude_squared, steepness_squared;
};

/// Over a length 2q / k the two shares are sin q / q and 3 (sin q − q cos q) / q³. These are the first terms of their
/// logarithms, which leaves out the side lobes that depend on the body's exact shape.
HWY_INLINE Phase phase_of(const vessel::Sinusoid& wave, const Real3& position, const Real3& covariance) {
    const Real turns = (wave.kx * position.x + wave.kz * position.z + wave.phase) * (1 / (2 * pi));
    const Real angle = (turns - round(turns)) * (2 * pi);
    const Real spread =
        wave.kx * wave.kx * covariance.x + 2 * wave.kx * wave.kz * covariance.y + wave.kz * wave.kz * covariance.z;
    return {sin(angle), cos(angle), exp(max(spread * (-0.5f - spread * (1.0f / 20)), least_exponent)),
            exp(max(spread * (-0.3f - spread * (1.0f / 155)), least_exponent))};
}

HWY_INLINE void sum_waves(const vessel::Sea& sea, const Real3& position, const Real3& covariance, Slice at,
                          FlowLanes& out) {
    constexpr float steepest = 0.44f; // k a, at which a wave breaks
    std::array<Phase, vessel::max_waves> phases;
    Real3 surface{0, sea.level, 0};
    for (std::size_t i = 0; i < sea.sinusoids.size(); ++i) {
        const vessel::Sinusoid& wave = sea.sinusoids[i];
        const Phase& phase = phases[i] = phase_of(wave, position, covariance);
        const Real slope = wave.amplitude * phase.tilt * phase.cosine;
        surface += {slope * wave.kx, wave.amplitude * phase.mean * phase.sine, slope * wave.kz};
    }
    const Real depth = max(surface.y - position.y, 0);
    Real3 velocity{0, 0, 0};
    Real3 acceleration{0, 0, 0};
    Real3 spin{0, 0, 0};
    Real3 spin_rate{0, 0, 0};
    Real amplitude_squared = 0;
    Real steepness_squared = 0;
    for (std::size_t i = 0; i < sea.sinusoids.size(); ++i) {
        const vessel::Sinusoid& wave = sea.sinusoids[i];
        const auto& [sine, cosine, mean, tilt] = phases[i];
        // A wave rides on the others, so its Y is measured from where they alone would put the surface.
        const float amplitude = std::min(wave.amplitude, steepest / wave.number);
        const Real radius = amplitude * exp(max(wave.number * (amplitude * mean * sine - depth), least_exponent));
        const Real speed = radius * wave.frequency * mean;
        // Following an orbit gives a body its share of Stokes's drift. It gets the rest as a current.
        const Real ahead = speed * sine + square(radius) * (wave.frequency * wave.number) * (1 - square(mean));
        const float x = wave.kx / wave.number;
        const float z = wave.kz / wave.number;
        velocity += {ahead * x, -speed * cosine, ahead * z};
        acceleration += Real3{cosine * x, sine, cosine * z} * (speed * -wave.frequency);
        acceleration.y += wave.number * square(speed);
        const Real3 rocking = broadcast({-wave.kz, 0, wave.kx}) * (radius * wave.frequency * tilt);
        spin += rocking * sine;
        spin_rate += rocking * (cosine * -wave.frequency);
        amplitude_squared += square(radius);
        steepness_squared += square(radius * wave.number);
    }
    at.set(out.surface, surface);
    at.set(out.velocity, velocity);
    at.set(out.acceleration, acceleration);
    at.set(out.spin, spin);
    at.set(out.spin_rate, spin_rate);
    at.set(out.amplitude_squared, amplitude_squared);
    at.set(out.steepness_squared, steepness_squared);
}

void flows_in_waves(std::span<const vessel::Probe> probes, const vessel::Sea& sea, std::span<vessel::Flow> flows) {
    Lanes3 positions;
    Lanes3 covariances;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        positions.set(i, probes[i].position);
        covariances.set(i, {probes[i].xx, probes[i].xz, probes[i].zz});
    }
    FlowLanes found;
    for (Slice at; at.first < probes.size(); at.first += width) {
        sum_waves(sea, at(positions), at(covariances), at, found);
    }
    for (std::size_t i = 0; i < probes.size(); ++i) {
        flows[i] = {found.surface.y[i],
                    found.surface.x[i],
                    found.surface.z[i],
                    {found.velocity[i] + sea.current, found.spin[i]},
                    {found.acceleration[i], found.spin_rate[i]},
                    found.amplitude_squared[i],
                    found.steepness_squared[i]};
    }
}

} // namespace
} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace crumple::vessel {
namespace {

/// s, between the moments at which the host is asked. It is long enough for differences of floats.
constexpr float host_interval = 0.05f;

struct Particle {
    Vec3 velocity, acceleration;
};

Vec3 host_velocity(const Sea& sea, Vec3 position, float later) {
    constexpr float fastest = 100; // m/s
    const Vec3 given = (*sea.velocity)(position, sea.time + later);
    return is_finite(given) ? clamp(given, splat(-fastest), splat(fastest)) : Vec3{};
}

Particle host_particle(const Sea& sea, Vec3 position) {
    const Vec3 velocity = host_velocity(sea, position, 0);
    const auto after = [&](float time) { return host_velocity(sea, position + velocity * time, time); };
    return {velocity, (after(host_interval) - after(-host_interval)) / (2 * host_interval)};
}

/// Whatever flow the host gives, the water near its surface rises and falls with it. `reach` is how far down.
void follow_surface(Sea sea, Vec3 position, float height, float reach, Particle& particle) {
    const Vec3 travel = (particle.velocity + sea.current) * host_interval;
    const double now = sea.time;
    sea.time = now + host_interval;
    const float after = sea.height(position.x + travel.x, position.z + travel.z) - height;
    sea.time = now - host_interval;
    const float before = sea.height(position.x - travel.x, position.z - travel.z) - height;
    const float share = std::clamp(1 - (height - position.y) / reach, 0.0f, 1.0f);
    // A surface that is moved at a stroke throws nothing into the air.
    constexpr float fastest = 10; // m/s
    const float jolt = (after + before) / square(host_interval);
    if (std::abs(jolt) < 2 * standard_gravity) {
        particle.velocity.y =
            mix(particle.velocity.y, std::clamp((after - before) / (2 * host_interval), -fastest, fastest), share);
        particle.acceleration.y = mix(particle.acceleration.y, jolt, share);
    }
}

/// It asks at four points, which have the probe's variances.
void add_hosts_flow(const Probe& probe, const Sea& sea, Flow& flow) {
    constexpr float least_variance = 0.01f; // m²
    const float dx = std::sqrt(2 * std::max(probe.xx, least_variance));
    const float dz = std::sqrt(2 * std::max(probe.zz, least_variance));
    const float reach = 3 + dx + dz; // m
    const std::array<Vec3, 4> offsets{{{dx, 0, 0}, {-dx, 0, 0}, {0, 0, dz}, {0, 0, -dz}}};
    std::array<float, 4> heights{};
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const Vec3 position = probe.position + offsets[i];
        Particle particle = sea.velocity != nullptr ? host_particle(sea, position) : Particle{};
        if (sea.surface != nullptr) {
            heights[i] = sea.height(position.x, position.z);
            follow_surface(sea, position, heights[i], reach, particle);
        }
        particle.acceleration = clamp(particle.acceleration, splat(-standard_gravity), splat(standard_gravity));
        const Vec3 lever = cross(offsets[i], {0, 1, 0}) / (2 * length_squared(offsets[i]));
        flow.velocity = flow.velocity + Twist{particle.velocity / 4, lever * particle.velocity.y};
        flow.acceleration = flow.acceleration + Twist{particle.acceleration / 4, lever * particle.acceleration.y};
    }
    if (sea.surface == nullptr) {
        return;
    }
    flow.height = (heights[0] + heights[1] + heights[2] + heights[3]) / 4;
    flow.slope_x = std::clamp((heights[0] - heights[1]) / (2 * dx), -1.0f, 1.0f);
    flow.slope_z = std::clamp((heights[2] - heights[3]) / (2 * dz), -1.0f, 1.0f);
    if (sea.velocity == nullptr) {
        const float share = std::clamp(1 - (flow.height - probe.position.y) / reach, 0.0f, 1.0f);
        flow.acceleration.linear -= Vec3{flow.slope_x, 0, flow.slope_z} * (sea.gravity * share);
    }
}

} // namespace

void find_flows(std::span<const Probe> probes, const Surroundings& surroundings, std::span<Flow> flows) {
    const Sea& sea = surroundings.sea;
    if (sea.surface == nullptr && !sea.sinusoids.empty()) {
        CRUMPLE_KERNEL(surroundings.simd, flows_in_waves)(probes, sea, flows);
    } else {
        std::ranges::fill(flows.first(probes.size()), Flow{.height = sea.level, .velocity{sea.current}});
    }
    if (sea.surface != nullptr || sea.velocity != nullptr) {
        for (std::size_t i = 0; i < probes.size(); ++i) {
            add_hosts_flow(probes[i], sea, flows[i]);
        }
    }
}

} // namespace crumple::vessel
#endif
