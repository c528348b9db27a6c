// Plays the synthesiser on the sound device's own thread, so that a slow picture leaves no gap.
#pragma once

#include "../sound.hpp"

struct SDL_AudioStream;

namespace crumple::play {

class Speaker {
public:
    /// With no device it stays silent, and `problem` says why.
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    const std::string& problem() const { return problem_; }
    void play(const SoundParams& sound, float impact_loudness);

private:
    Synthesizer synthesizer_; ///< Under the stream's lock.
    SDL_AudioStream* stream_ = nullptr;
    std::string problem_;
};

} // namespace crumple::play
