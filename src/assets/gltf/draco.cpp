#include "assets/gltf/draco.hpp"

#include "assets/limits.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace crumple::assets::gltf {
namespace {

struct Counts {
    std::uint32_t vertices = 0, triangles = 0;
};

/// The counts at the start of a stream. The decoder takes memory for them without question.
std::optional<Counts> peek_counts(std::string_view bytes) {
    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2) {
        return {};
    }
    stream.set_bitstream_version(draco::kDracoMeshBitstreamVersion);
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) {
        return {};
    }
    Counts counts;
    const auto read = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &stream); };
    std::uint8_t traversal = 0;
    const bool complete = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                              ? read(counts.triangles) && read(counts.vertices)
                              : stream.Decode(&traversal) && read(counts.vertices) && read(counts.triangles);
    return complete ? std::optional(counts) : std::nullopt;
}

} // namespace

DracoMesh::DracoMesh(Asset& asset, const JsonView& compression) {
    constexpr std::uint64_t working_bytes = 48; // For each vertex and each triangle, in the decoder's tables.
    const std::string_view bytes = asset.view(compression["bufferView"]);
    const std::optional<Counts> counts = peek_counts(bytes);
    if (!counts) {
        compression.refuse("its data is not a Draco mesh of bitstream version 2.2");
    }
    compression.limit(counts->vertices, max_vertices, "vertices");
    compression.limit(counts->triangles, max_triangles, "triangles");
    asset.charge_memory(bytes.size() + working_bytes * (counts->vertices + counts->triangles), compression);

    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok()) {
        compression.refuse("its compressed data is broken ({})", decoded.status().error_msg_string());
    }
    mesh_ = std::move(decoded).value();
}

std::vector<std::uint32_t> DracoMesh::indices() const {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{3} * mesh_->num_faces());
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh_->face(face)) {
            indices.push_back(corner.value());
        }
    }
    return indices;
}

Rows DracoMesh::attribute(Asset& asset, const JsonView& id, bool normalized) {
    const int index = mesh_->GetAttributeIdByUniqueId(id.integer());
    if (index < 0) {
        id.refuse("is {}, but the compressed data has no such attribute", id.integer());
    }
    draco::PointAttribute& attribute = *mesh_->attribute(index);
    attribute.set_normalized(normalized);
    const std::uint32_t count = mesh_->num_points();
    const std::uint8_t width = attribute.num_components();
    if (width < 1 || width > 4 || (!attribute.is_mapping_identity() && attribute.indices_map_size() < count)) {
        id.refuse("its compressed data is not one vector for each vertex");
    }
    asset.charge_memory(sizeof(float) * width * count, id);
    Rows rows{width, std::vector<float>(std::size_t{width} * count)};
    for (std::size_t point = 0; point < count; ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, &rows.values[point * width])) {
            id.refuse("its compressed data is broken at vertex {}", point);
        }
    }
    rows.require_finite(id);
    return rows;
}

} // namespace crumple::assets::gltf
