#pragma once

#include <crumple/prefab.hpp>

namespace crumple::control {

/// The prefabs that commands have used last, by their files.
class PrefabCache {
public:
    /// Loads it, unless it is here and its file has not changed.
    Result<Prefab> of(const std::string& path, const rig::Options& options);
    /// Without a path, all.
    void unload(const std::optional<std::string>& path);

private:
    struct Entry {
        std::string path;
        std::uint64_t rigging = 0; ///< A hash of the options.
        std::filesystem::file_time_type written;
        Prefab prefab;
    };
    std::vector<Entry> entries_; ///< The one that was used last is at the end.
};

} // namespace crumple::control
