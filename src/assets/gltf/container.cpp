#include "assets/gltf/container.hpp"

#include "core/error.hpp"
#include "io/bytes.hpp"
#include "io/file.hpp"

#include <cstdint>

namespace crumple::assets::gltf {
namespace {

constexpr std::string_view glb_magic = "glTF";
constexpr std::string_view json_chunk = "JSON";
constexpr std::string_view binary_chunk{"BIN\0", 4};
constexpr std::uint32_t glb_version = 2;
constexpr std::size_t file_header_size = 12; // Magic, version and length.
constexpr std::size_t chunk_header_size = 8; // Length and type.

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    return ByteReader(bytes.substr(offset)).number<std::uint32_t>();
}

void append_word(std::string& bytes, std::size_t value) { append_number(bytes, static_cast<std::uint32_t>(value)); }

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

void append_chunk(std::string& bytes, std::string_view type, std::string_view content, char padding) {
    append_word(bytes, padded(content.size()));
    bytes.append(type).append(content).resize(padded(bytes.size()), padding);
}

Result<Container> unpack_glb(std::string_view file) {
    if (file.size() < file_header_size) {
        return fail(ErrorCode::model, "", "it is truncated inside its header");
    }
    if (const std::uint32_t version = word_at(file, 4); version != glb_version) {
        return fail(ErrorCode::version, "", "it is GLB version {}", version);
    }
    const std::size_t length = word_at(file, 8);
    if (length > file.size()) {
        return fail(ErrorCode::model, "", "it is truncated: it has {} of its {} bytes", file.size(), length);
    }
    Container container;
    for (std::size_t at = file_header_size; at + chunk_header_size <= length;) {
        const std::size_t size = word_at(file, at);
        const std::string_view type = file.substr(at + 4, 4);
        at += chunk_header_size;
        if (size > length - at) {
            return fail(ErrorCode::model, "", "it is truncated: a chunk has {} of its {} bytes", length - at, size);
        }
        if (type == json_chunk && container.json.empty()) {
            container.json = file.substr(at, size);
        } else if (type == binary_chunk && container.binary.empty()) {
            container.binary = file.substr(at, size);
        }
        at += size;
    }
    if (container.json.empty()) {
        return fail(ErrorCode::model, "", "it has no JSON chunk");
    }
    return container;
}

} // namespace

Result<Container> unpack(std::string_view file) {
    if (file.starts_with(glb_magic)) {
        return unpack_glb(file);
    }
    std::string text = to_plain_utf8(std::string(file));
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start == std::string::npos) {
        return fail(ErrorCode::model, "", "it is empty");
    }
    if (text.starts_with("version https://git-lfs")) {
        return fail(ErrorCode::file, "", "it is a Git LFS pointer; fetch the model with 'git lfs pull'");
    }
    if (text[start] != '{' && text[start] != '/') {
        return fail(ErrorCode::model, "", "it is not a glTF or GLB file");
    }
    return Container{.json = std::move(text)};
}

Result<std::string> pack_glb(const Container& container) {
    const std::size_t length = file_header_size + chunk_header_size + padded(container.json.size()) +
                               (container.binary.empty() ? 0 : chunk_header_size + padded(container.binary.size()));
    if (length > max_file_size) {
        return fail(ErrorCode::capacity, "", "the file would have {} bytes, and the limit is {}", length,
                    max_file_size);
    }
    std::string bytes(glb_magic);
    bytes.reserve(length);
    append_word(bytes, glb_version);
    append_word(bytes, length);
    append_chunk(bytes, json_chunk, container.json, ' ');
    if (!container.binary.empty()) {
        append_chunk(bytes, binary_chunk, container.binary, '\0');
    }
    return bytes;
}

} // namespace crumple::assets::gltf
