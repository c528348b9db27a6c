// Keeps a run, to be saved as an animated glTF and as a table of telemetry. See docs/recording.md.
#pragma once

#include <crumple/error.hpp>
#include <crumple/export.hpp>
#include <crumple/world.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

namespace crumple {

/// What a Recorder keeps.
struct RecorderOptions {
    bool animation = true;            ///< Whether to keep poses and deformation, for `save_glb`.
    bool telemetry = true;            ///< Whether to keep telemetry, for `save_csv`.
    std::uint32_t every = 1;          ///< Steps from one sample to the next.
    std::vector<Entity> hidden;       ///< Left out of the animation, as a floor that reaches the horizon might be.
    std::vector<Entity> telemetry_of; ///< Whose telemetry to keep. Empty for every vehicle and vessel.
};

/// Records a world as it runs. It only reads the world, so recording changes no hash.
class CRUMPLE_API Recorder {
public:
    /// Makes an empty recorder.
    static Result<Recorder> create(const RecorderOptions& options = {});
    Recorder(const Recorder& other);
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder other) noexcept;
    ~Recorder();

    /// Call it at the start and after each step. It takes a sample when one is due, the first once there is an entity.
    /// A world that has gone back in time is recorded as going on from the last sample, like a cut in a film. Once
    /// 512 MiB are kept, the error is `capacity`, and what there is can still be saved.
    Status add(World& world);

    /// The number of samples so far.
    std::uint64_t samples() const;
    /// The time from the first sample to the last, in s.
    double duration() const;
    /// The memory that the samples take.
    std::size_t bytes() const;

    /// Writes the animation. The file is replaced whole, or left as it was. Recording can go on afterwards.
    Status save_glb(const std::filesystem::path& path) const;
    /// Writes the telemetry in the same way.
    Status save_csv(const std::filesystem::path& path) const;

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple
