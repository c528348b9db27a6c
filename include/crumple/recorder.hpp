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

struct RecorderOptions {
    bool animation = true;
    bool telemetry = true;
    std::uint32_t every = 1;          ///< Steps from one sample to the next.
    std::vector<Entity> hidden;       ///< Left out of the animation, as a floor that reaches the horizon might be.
    std::vector<Entity> telemetry_of; ///< Empty for every vehicle and vessel.
};

/// It only looks at a world, so recording changes no hash.
class CRUMPLE_API Recorder {
public:
    static Result<Recorder> create(const RecorderOptions& options = {});
    Recorder(const Recorder& other);
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder other) noexcept;
    ~Recorder();

    /// Call it at the start and after each step. It takes a sample when one is due, the first once there is an entity.
    /// A world that has gone back in time is recorded as going on from the last sample, like a cut in a film. Once
    /// 512 MiB are kept, the error is `capacity`, and what there is can still be saved.
    Status add(World& world);

    std::uint64_t samples() const;
    /// In seconds, from the first sample to the last.
    double duration() const;
    /// The memory that the samples take.
    std::size_t bytes() const;

    /// These two replace the file whole, or leave it as it was. Recording can go on afterwards.
    Status save_glb(const std::filesystem::path& path) const;
    Status save_csv(const std::filesystem::path& path) const;

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple
