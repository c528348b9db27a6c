#include "sound.hpp"

#include "core/hash.hpp"
#include "core/vector.hpp"

namespace crumple::play {
namespace {

constexpr float sample_time = 1.0f / Synthesizer::sample_rate;

bool squeals(Surface surface) {
    return surface == Surface::asphalt || surface == Surface::concrete || surface == Surface::metal;
}

void add_car(SoundParams& sound, const Telemetry& car, bool electric) {
    sound.rpm = car.rpm;
    (electric ? sound.whine : sound.engine) = electric ? std::min(car.speed / 5, 1.0f) : 1;
    sound.load = car.shifting || car.rev_limiter ? 0 : std::abs(car.throttle);
    for (const WheelTelemetry& wheel : car.wheels) {
        const float share = wheel.in_contact ? 1 / static_cast<float>(car.wheels.size()) : 0;
        if (squeals(wheel.surface)) {
            sound.squeal += 2 * share * wheel.skid;
        } else if (wheel.surface != Surface::ice) {
            sound.rumble += share * (car.speed / 30 + wheel.skid / 2);
        }
    }
}

void add_vessel(SoundParams& sound, const VesselInfo& vessel, float speed) {
    constexpr float idle_rpm = 600;
    for (const ThrusterInfo& thruster : vessel.thrusters) {
        sound.engine = vessel.crushed ? 0 : 1;
        sound.load = thruster.thrust == 0 ? 0 : 0.7f;
        sound.rpm = std::max(sound.rpm, idle_rpm + std::abs(thruster.shaft_speed) * 60 / (2 * pi) + 60 * speed);
    }
    sound.rumble = vessel.wet_share > 0 ? speed / 20 : 0;
}

} // namespace

SoundParams sound_params_of(const Readings& readings, bool electric, float speed) {
    if (speed <= 0) {
        return {};
    }
    const float airspeed = length(readings.state.linear_velocity);
    SoundParams sound{.pitch = std::max(std::sqrt(speed), 0.4f), .wind = std::min(square(airspeed / 55), 1.0f)};
    if (readings.car) {
        add_car(sound, *readings.car, electric);
    } else if (readings.vessel) {
        add_vessel(sound, *readings.vessel, airspeed);
    }
    constexpr float loudest_scrape = 100e3f; // W
    sound.scrape = std::min(std::sqrt(readings.scraping / loudest_scrape), 1.0f);
    sound.squeal = std::min(sound.squeal, 1.0f);
    sound.rumble = std::min(sound.rumble, 1.0f);
    return sound;
}

float loudness_of(const ImpactCue& impact, Vec3 ear) {
    constexpr float worst = 15;  // m/s
    constexpr float nearby = 10; // m
    return std::min(impact.speed / worst, 1.0f) * nearby / std::max(length(impact.point - ear), nearby);
}

float Synthesizer::Resonator::pass(float input, float hertz, float damping) {
    constexpr float highest = 4000; // Hz. Far above it, this filter runs away.
    const float turn = 2 * pi * std::min(hertz, highest) * sample_time;
    low += turn * band;
    band += turn * (damping * (input - band) - low);
    return band;
}

float Synthesizer::noise() { return crumple::noise(sample_++); }

void Synthesizer::strike(float loudness) {
    if (loudness > blow_) {
        thud_ = blow_ < 0.05f ? 0 : thud_;
        blow_ = loudness;
    }
    rattle_ = std::max(rattle_, loudness);
}

float Synthesizer::engine() {
    // A four-cylinder engine fires four times in a cycle. The other orders come from cylinders that are not quite
    // alike.
    struct Order {
        float times, idling, pulling;
    };
    constexpr std::array<Order, 9> orders{{{2, 0.16f, 0.2f},
                                           {3, 0.08f, 0.16f},
                                           {4, 0.5f, 0.8f},
                                           {5, 0.05f, 0.14f},
                                           {6, 0.07f, 0.2f},
                                           {8, 0.25f, 0.5f},
                                           {12, 0.08f, 0.32f},
                                           {16, 0.03f, 0.2f},
                                           {24, 0.01f, 0.1f}}};
    cycle_ += now_.rpm / 120 * now_.pitch * sample_time;
    cycle_ -= std::floor(cycle_);
    const auto wave = [&](float times) { return std::sin(2 * pi * times * cycle_); };
    float firing = 0;
    for (const Order& order : orders) {
        firing += mix(order.idling, order.pulling, now_.load) * wave(order.times);
    }
    const float breath = exhaust_.pass(noise(), (500 + now_.rpm / 6) * now_.pitch, 1.2f) * (1 + wave(4)) * now_.load;
    return 0.15f * now_.engine * (firing + breath) +
           0.04f * now_.whine * (0.4f + now_.load) * (wave(16) + wave(48) / 3);
}

float Synthesizer::tires() {
    waver_ += (40 * noise() - waver_) * 12 * sample_time;
    const float note = (860 + 160 * now_.squeal + 90 * waver_) * now_.pitch;
    const float squeal = squeal_.pass(noise(), note, 0.02f) + 0.5f * overtone_.pass(noise(), 2.03f * note, 0.02f);
    return 5 * now_.squeal * squeal + 1.1f * now_.rumble * rumble_.pass(noise(), 260 * now_.pitch, 1.6f) +
           0.45f * now_.wind * wind_.pass(noise(), 520 * now_.pitch, 1.8f);
}

float Synthesizer::scraping() {
    if (now_.scrape == 0) {
        return 0;
    }
    return now_.scrape * (0.9f * grind_.pass(noise(), 700 * now_.pitch, 0.9f) +
                          2.5f * screech_.pass(noise(), (2600 + 300 * waver_) * now_.pitch, 0.05f));
}

float Synthesizer::crash() {
    if (rattle_ < 1e-4f) {
        return 0;
    }
    constexpr std::array<float, 4> panel_notes{173, 431, 967, 2210}; // Hz. No two are in tune.
    blow_ -= blow_ * now_.pitch * sample_time / 0.09f;
    rattle_ -= rattle_ * now_.pitch * sample_time / 0.28f;
    thud_ += (45 + 50 * blow_) * now_.pitch * sample_time;
    // Sheet metal folds in many small snaps, each of which rings the panels.
    const float snap = noise() > 0.994f ? 14 * rattle_ * noise() : 0;
    const float crunch = blow_ * noise() + snap;
    float ringing = 0;
    for (std::size_t i = 0; i < panels_.size(); ++i) {
        ringing += panels_[i].pass(crunch, panel_notes[i] * now_.pitch, 0.09f);
    }
    return 0.9f * blow_ * std::sin(2 * pi * thud_) + 0.12f * crunch + 3 * ringing;
}

void Synthesizer::render(std::span<float> samples) {
    constexpr float glide = sample_time / 0.04f;
    for (float& sample : samples) {
        for (const auto level :
             {&SoundParams::rpm, &SoundParams::pitch, &SoundParams::engine, &SoundParams::whine, &SoundParams::load,
              &SoundParams::squeal, &SoundParams::rumble, &SoundParams::wind, &SoundParams::scrape}) {
            // Arriving exactly keeps a level that dies away out of the slow, subnormal numbers.
            const float gap = target_.*level - now_.*level;
            now_.*level = std::abs(gap) < 1e-5f ? target_.*level : now_.*level + gap * glide;
        }
        sample = std::tanh(engine() + tires() + scraping() + crash());
    }
}

} // namespace crumple::play
