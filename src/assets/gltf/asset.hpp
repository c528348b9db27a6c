// A file that is being read: its JSON, its bytes, and what it may still ask for.
#pragma once

#include "assets/gltf/json_view.hpp"
#include "assets/gltf/links.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::assets::gltf {

class Asset {
public:
    Asset(JsonView root, std::string_view binary_chunk, Folders folders);

    JsonView operator[](std::string_view key) const { return root_[key]; }

    /// The bytes of the buffer view that `reference` names, decompressed. They last as long as this object.
    std::string_view view(const JsonView& reference);

    /// The bytes that a `uri` member leads to.
    Result<std::string> linked(const JsonView& uri);

    /// Comes before taking memory whose size the file chose.
    void charge_memory(std::uint64_t bytes, const JsonView& source);

    void warn(const JsonView& where, std::string_view message);
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    std::string_view buffer(const JsonView& reference);
    std::string_view slice(const JsonView& range);

    JsonView root_;
    std::string_view binary_chunk_;
    Folders folders_;
    std::map<std::uint32_t, std::string> linked_buffers_, decompressed_views_;
    std::uint64_t charged_bytes_ = 0;
    std::vector<std::string> warnings_;
};

} // namespace crumple::assets::gltf
