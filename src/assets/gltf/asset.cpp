#include "assets/gltf/asset.hpp"

#include "assets/gltf/meshopt.hpp"
#include "assets/limits.hpp"

#include <algorithm>

namespace crumple::assets::gltf {

Asset::Asset(Json root, std::string_view binary_chunk, Folders folders)
    : root_(std::move(root)), binary_chunk_(binary_chunk), folders_(std::move(folders)) {}

std::string_view Asset::view(const Json& reference) {
    const Json view = reference.item_of(root_["bufferViews"]);
    const Json ratified = view.extension("KHR_meshopt_compression");
    const Json compression = ratified ? ratified : view.extension("EXT_meshopt_compression");
    if (!compression) {
        return slice(view);
    }
    const auto [entry, is_new] = decompressed_views_.try_emplace(reference.whole());
    if (is_new) {
        spend(std::uint64_t{compression["count"].whole()} * compression["byteStride"].whole(), compression["count"]);
        entry->second = decode_meshopt(compression, slice(compression));
    }
    return entry->second;
}

Result<std::string> Asset::linked(const Json& uri) {
    Result<std::string> bytes = read_link(uri.text(), folders_);
    if (bytes) {
        spend(bytes->size(), uri);
    }
    return bytes;
}

void Asset::spend(std::uint64_t bytes, const Json& spender) {
    spender.limit(spent_ + bytes, max_decoded_bytes, "bytes of decoded data");
    spent_ += bytes;
}

void Asset::warn(const Json& where, std::string_view message) {
    constexpr std::size_t most_warnings = 100;
    std::string line = where.path() + ": " + std::string(message);
    if (warnings_.size() < most_warnings && std::ranges::find(warnings_, line) == warnings_.end()) {
        warnings_.push_back(std::move(line));
    }
}

std::string_view Asset::buffer(const Json& reference) {
    const Json buffer = reference.item_of(root_["buffers"]);
    std::string_view bytes = binary_chunk_;
    if (const Json uri = buffer["uri"]) {
        const auto [entry, is_new] = linked_buffers_.try_emplace(reference.whole());
        if (is_new) {
            entry->second = value_or_refuse(within(uri.path(), linked(uri)));
        }
        bytes = entry->second;
    } else if (reference.whole() != 0 || binary_chunk_.empty()) {
        buffer.refuse("has no data: it has no uri, and is not the binary chunk of a GLB");
    }
    const std::uint32_t length = buffer["byteLength"].whole();
    if (length > bytes.size()) {
        buffer.refuse("is truncated: it has {} of its {} bytes", bytes.size(), length);
    }
    return bytes.substr(0, length);
}

std::string_view Asset::slice(const Json& range) {
    const std::string_view bytes = buffer(range["buffer"]);
    const std::size_t offset = range["byteOffset"].whole(0);
    const std::size_t length = range["byteLength"].whole();
    if (offset + length > bytes.size()) {
        range.refuse("ends at byte {}, but its buffer has {}", offset + length, bytes.size());
    }
    return bytes.substr(offset, length);
}

} // namespace crumple::assets::gltf
