#include "play/player.hpp"
#include "play/sound.hpp"

#include <complex>

namespace crumple::test {
namespace {

using namespace play;
using Samples = std::vector<float>;

/// The next quarter of a second.
Samples listen(Synthesizer& synthesizer) {
    Samples samples(Synthesizer::sample_rate / 4);
    synthesizer.render(samples);
    return samples;
}

Samples steady(const SoundParams& sound) {
    Synthesizer synthesizer;
    synthesizer.aim(sound);
    listen(synthesizer);
    listen(synthesizer);
    return listen(synthesizer);
}

float level_of(const Samples& samples) {
    float sum = 0;
    for (const float sample : samples) {
        sum += sample * sample;
    }
    return std::sqrt(sum / static_cast<float>(samples.size()));
}

/// To 4 Hz, below 1.5 kHz.
int strongest_note(const Samples& samples) {
    std::pair<double, int> best;
    for (int hertz = 20; hertz < 1500; hertz += 4) {
        const std::complex turn = std::polar(1.0, 2.0 * pi * hertz / Synthesizer::sample_rate);
        std::complex<double> sum;
        for (const float sample : samples) {
            sum = sum * turn + static_cast<double>(sample);
        }
        best = std::max(best, {std::abs(sum), hertz});
    }
    return best.second;
}

TEST(PlaySound, a_four_cylinder_engine_fires_twice_in_each_turn) {
    EXPECT_EQ(strongest_note(steady({.rpm = 3000, .engine = 1})), 100);
    EXPECT_EQ(strongest_note(steady({.rpm = 6000, .engine = 1, .load = 1})), 200);
    EXPECT_EQ(strongest_note(steady({.rpm = 6000, .pitch = 0.5f, .engine = 1})), 100);
}

TEST(PlaySound, an_engine_that_pulls_is_louder) {
    EXPECT_GT(level_of(steady({.rpm = 3000, .engine = 1, .load = 1})),
              1.4f * level_of(steady({.rpm = 3000, .engine = 1})));
}

TEST(PlaySound, tyres_squeal_near_a_kilohertz) {
    const Samples squeal = steady({.squeal = 1});
    EXPECT_NEAR(strongest_note(squeal), 1000, 200);
    EXPECT_GT(level_of(squeal), 0.03f);
}

TEST(PlaySound, a_harder_blow_is_louder_and_dies_away_to_silence) {
    const auto level_after = [](float loudness, int quarters) {
        Synthesizer synthesizer;
        synthesizer.strike(loudness);
        for (int i = 0; i < quarters; ++i) {
            listen(synthesizer);
        }
        return level_of(listen(synthesizer));
    };
    EXPECT_GT(level_after(1, 0), 0.1f);
    EXPECT_GT(level_after(1, 0), 3 * level_after(0.2f, 0));
    EXPECT_EQ(level_after(1, 12), 0);
    EXPECT_NEAR(loudness_of({{0, 0, 20}, 5}, {}), 2 * loudness_of({{0, 0, 40}, 5}, {}), 1e-6f);
}

TEST(PlaySound, everything_at_once_stays_in_range) {
    for (const float rpm : {0.0f, 20'000.0f, 1e6f}) {
        const Samples samples = steady({rpm, 1, 1, 1, 1, 1, 1, 1});
        EXPECT_TRUE(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 1; })) << rpm;
    }
}

TEST(PlaySound, follows_the_telemetry_and_stops_with_the_world) {
    Player player(sample("car-crash"));
    player.hold({.forward = 1}, 3);
    const SoundParams pulling = sound_params_of(player->readings(), false, 1);
    EXPECT_EQ(pulling.rpm, player->readings().car->rpm);
    EXPECT_LT(pulling.squeal, 0.1f);
    player.hold({.handbrake = 1}, 0.6f);
    EXPECT_GT(sound_params_of(player->readings(), false, 1).squeal, 0.3f);
    EXPECT_EQ(level_of(steady(sound_params_of(player->readings(), false, 0))), 0);
}

} // namespace
} // namespace crumple::test
