// Estimates the host memory that a script's commands use, from sizes that were measured once. Measuring the heap would
// vary with the run and the thread count.
#pragma once

#include "control/command.hpp"

#include <map>
#include <memory>

namespace crumple::lua {

class HostMemory {
public:
    explicit HostMemory(control::Session& session) : session_(&session) {}

    /// It includes entities that are gone, until `collect`.
    std::size_t bytes() const { return *total_ + contacts_ + recording_ + pictures_; }
    void collect();

    /// `session` is another one while a log is replayed.
    void count_command(control::Session& session, const control::Call& call, const Result<Json>& result);
    void count_step();
    /// Ends the script's recording, which would go on growing without it.
    void stop_recording();

private:
    /// Counts for as long as anything holds it: an entity, or a snapshot that has that entity.
    struct Charge;
    using ChargePtr = std::shared_ptr<const Charge>;
    using Entities = std::map<std::string, ChargePtr>; ///< By name.

    struct KeptSnapshot {
        ChargePtr charge;
        Entities entities;
    };
    using Snapshots = std::map<std::string, KeptSnapshot>;
    struct File {
        ChargePtr charge;
        std::size_t triangles = 0;
        std::filesystem::file_time_type written;
    };

    ChargePtr charge(std::size_t bytes, std::vector<ChargePtr> shared = {});
    ChargePtr shared_charge(std::uint64_t key, std::size_t bytes);
    bool is_own(Entity entity) const;
    void end_replay(bool is_accepted);
    void count_pictures();
    void count_prefab(control::Session& session, std::string_view command, const Json& params, const Json& result);
    ChargePtr count_prepared_model(Entity entity);
    void count_entity(Entity entity);
    void count_snapshot(const std::string& name);
    void count_named_files(const control::Session& session, const Json& params);
    const File& count_file(const std::string& path);
    ChargePtr count_shape(const Shape& shape, const Components& owner);
    std::size_t measure(const Type& type, const void* object, const Components& owner, std::vector<ChargePtr>& shared);

    control::Session* session_;
    std::shared_ptr<std::size_t> total_ = std::make_shared<std::size_t>();
    Entities entities_;
    Snapshots snapshots_;
    std::optional<std::pair<Entities, Snapshots>> before_replay_; ///< They come back if the log is refused.
    std::map<std::string, File> files_;                           ///< A world keeps every file that it has read.
    std::map<std::uint64_t, std::weak_ptr<const Charge>> shapes_;
    std::size_t contacts_ = 0, recording_ = 0, pictures_ = 0;
    bool is_recording_ = false;
    std::map<std::pair<std::string, std::string>, ChargePtr> prefabs_; ///< By their files and their options.
};

} // namespace crumple::lua
