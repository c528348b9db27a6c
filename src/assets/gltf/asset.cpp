#include "assets/gltf/asset.hpp"

#include "assets/gltf/meshopt.hpp"
#include "assets/limits.hpp"

#include <algorithm>

namespace crumple::assets::gltf {

Asset::Asset(JsonView root, std::string_view binary_chunk, Folders folders)
    : root_(std::move(root)), binary_chunk_(binary_chunk), folders_(std::move(folders)) {
    // Buffers say how long they are, so too much in all is refused before the first is read.
    const JsonView buffers = root_["buffers"];
    std::uint64_t declared = 0;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        declared += buffers.at(i)["uri"] ? buffers.at(i)["byteLength"].integer(0) : 0;
    }
    buffers.limit(declared, max_decoded_bytes, "bytes of decoded data");
}

std::string_view Asset::view(const JsonView& reference) {
    const JsonView view = reference.item_of(root_["bufferViews"]);
    const JsonView ratified = view.extension("KHR_meshopt_compression");
    const JsonView compression = ratified ? ratified : view.extension("EXT_meshopt_compression");
    if (!compression) {
        return slice(view);
    }
    const auto [entry, is_new] = decompressed_views_.try_emplace(reference.integer());
    if (is_new) {
        charge_memory(std::uint64_t{compression["count"].integer()} * compression["byteStride"].integer(),
                      compression["count"]);
        entry->second = decode_meshopt(compression, slice(compression));
    }
    return entry->second;
}

Result<std::string> Asset::linked(const JsonView& uri) {
    Result<std::string> bytes = read_link(uri.text(), folders_);
    if (bytes) {
        charge_memory(bytes->size(), uri);
    }
    return bytes;
}

void Asset::charge_memory(std::uint64_t bytes, const JsonView& source) {
    source.limit(charged_bytes_ + bytes, max_decoded_bytes, "bytes of decoded data");
    charged_bytes_ += bytes;
}

void Asset::warn(const JsonView& where, std::string_view message) {
    constexpr std::size_t max_warnings = 100;
    std::string line = where.path() + ": " + std::string(message);
    if (warnings_.size() < max_warnings && std::ranges::find(warnings_, line) == warnings_.end()) {
        warnings_.push_back(std::move(line));
    }
}

std::string_view Asset::buffer(const JsonView& reference) {
    const JsonView buffer = reference.item_of(root_["buffers"]);
    std::string_view bytes = binary_chunk_;
    if (const JsonView uri = buffer["uri"]) {
        const auto [entry, is_new] = linked_buffers_.try_emplace(reference.integer());
        if (is_new) {
            entry->second = value_or_refuse(within(uri.path(), linked(uri)));
        }
        bytes = entry->second;
    } else if (reference.integer() != 0 || binary_chunk_.empty()) {
        buffer.refuse("has no data: it has no uri, and is not the binary chunk of a GLB");
    }
    const std::uint32_t length = buffer["byteLength"].integer();
    if (length > bytes.size()) {
        buffer.refuse("is truncated: it has {} of its {} bytes", bytes.size(), length);
    }
    return bytes.substr(0, length);
}

std::string_view Asset::slice(const JsonView& range) {
    const std::string_view bytes = buffer(range["buffer"]);
    const std::uint64_t offset = range["byteOffset"].integer(0);
    const std::size_t length = range["byteLength"].integer();
    if (offset + length > bytes.size()) {
        range.refuse("ends at byte {}, but its buffer has {}", offset + length, bytes.size());
    }
    return bytes.substr(offset, length);
}

} // namespace crumple::assets::gltf
