// Engine, tyres, wind, scrapes and crashes, synthesised from the readings. There are no recordings.
#pragma once

#include "timeline.hpp"

#include <array>

namespace crumple::play {

/// The synthesiser's inputs. All but the first two run from 0 to 1.
struct SoundParams {
    float rpm = 0;
    float pitch = 1; ///< Slow motion lowers it.
    float engine = 0, whine = 0;
    float load = 0; ///< An engine that pulls is louder and harsher.
    float squeal = 0;
    float rumble = 0; ///< Of loose ground, or of water.
    float wind = 0;
    float scrape = 0; ///< Of metal that slides.
};

/// `speed` is that of the world's time, and zero while it stands.
SoundParams sound_params_of(const Readings& readings, bool electric, float speed);

/// From 0 to 1, for a listener at `ear`.
float loudness_of(const ImpactCue& impact, Vec3 ear);

class Synthesizer {
public:
    static constexpr int sample_rate = 48000;

    /// Parameters ramp to the target, to avoid clicks.
    void aim(const SoundParams& target) { target_ = target; }
    void strike(float loudness);
    /// One channel, from −1 to 1.
    void render(std::span<float> samples);

private:
    /// A band-pass filter with a gain of one at its frequency.
    struct Resonator {
        float low = 0, band = 0;
        float pass(float input, float hertz, float damping);
    };

    float noise();
    float engine();
    float tires();
    float scraping();
    float crash();

    SoundParams target_, now_;
    std::uint64_t sample_ = 0;
    float cycle_ = 0; ///< From 0 to 1 over two turns of the crankshaft, in which each cylinder fires once.
    float waver_ = 0;
    float blow_ = 0, rattle_ = 0, thud_ = 0;
    Resonator exhaust_, squeal_, overtone_, rumble_, wind_, grind_, screech_;
    std::array<Resonator, 4> panels_;
};

} // namespace crumple::play
