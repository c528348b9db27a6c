#include "speaker.hpp"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

namespace crumple::play {
namespace {

void feed(void* synthesizer, SDL_AudioStream* stream, int bytes_wanted, int) {
    std::array<float, 256> samples{};
    constexpr int bytes = sizeof(samples);
    for (; bytes_wanted > 0; bytes_wanted -= bytes) {
        static_cast<Synthesizer*>(synthesizer)->render(samples);
        SDL_PutAudioStreamData(stream, samples.data(), bytes);
    }
}

} // namespace

Speaker::Speaker() {
    const SDL_AudioSpec format{SDL_AUDIO_F32, 1, Synthesizer::sample_rate};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO)) {
        stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, &synthesizer_);
    }
    if (stream_ == nullptr || !SDL_ResumeAudioStreamDevice(stream_)) {
        problem_ = SDL_GetError();
    }
}

Speaker::~Speaker() { SDL_DestroyAudioStream(stream_); }

void Speaker::play(const SoundParams& sound, float impact_loudness) {
    if (stream_ != nullptr && SDL_LockAudioStream(stream_)) {
        synthesizer_.aim(sound);
        synthesizer_.strike(impact_loudness);
        SDL_UnlockAudioStream(stream_);
    }
}

} // namespace crumple::play
