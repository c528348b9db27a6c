#include "assets/gltf_file.hpp"
#include "support/expect.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace crumple::test {
namespace {

using testing::UnorderedElementsAre;

unsigned char* unsigned_data(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

/// Adds a view of three compressed elements, and returns the JSON pointer to its extension.
std::string add_meshopt_view(GltfFile& file, const std::string& encoded, const std::string& mode, std::size_t stride) {
    const std::string offset = std::to_string(file.binary().size());
    const std::string view = "/bufferViews/" + file.view(encoded, R"({"buffer": 1, "byteOffset": 0})");
    std::string extension = view + "/extensions/EXT_meshopt_compression";
    file.set("/buffers/1", R"({"byteLength": 64, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})")
        .set(view + "/byteLength", std::to_string(3 * stride))
        .set(extension, R"({"buffer": 0, "count": 3})")
        .set(extension + "/byteOffset", offset)
        .set(extension + "/byteLength", std::to_string(encoded.size()))
        .set(extension + "/byteStride", std::to_string(stride))
        .set(extension + "/mode", '"' + mode + '"');
    return extension;
}

std::string add_meshopt_vertices(GltfFile& file, const void* vertices, std::size_t stride) {
    std::string encoded(meshopt_encodeVertexBufferBound(3, stride), '\0');
    encoded.resize(meshopt_encodeVertexBuffer(unsigned_data(encoded), encoded.size(), vertices, 3, stride));
    return add_meshopt_view(file, encoded, "ATTRIBUTES", stride);
}

TEST(GltfMeshopt, filtered_positions_and_normals_are_restored) {
    GltfFile file;
    const std::array<float, 9> positions{0, 0, 0, 1.5f, 0, 0, 0, -250, 0};
    std::array<std::uint32_t, 9> exponents{};
    meshopt_encodeFilterExp(exponents.data(), 3, 12, 16, positions.data(), meshopt_EncodeExpSeparate);
    file.set(add_meshopt_vertices(file, exponents.data(), 12) + "/filter", R"("EXPONENTIAL")");
    file.set("/accessors/0/bufferView", "1");

    const std::array<float, 12> normals{0.6f, 0, -0.8f, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    std::array<std::int16_t, 12> octahedral{};
    meshopt_encodeFilterOct(octahedral.data(), 3, 8, 12, normals.data());
    file.set(add_meshopt_vertices(file, octahedral.data(), 8) + "/filter", R"("OCTAHEDRAL")");
    file.set("/bufferViews/2/byteStride", "8");
    file.set(primitive + "/attributes/NORMAL",
             file.accessor("", int16, "VEC3", 3, R"({"bufferView": 2, "normalized": true})"));

    const Mesh mesh = must(file.load()).meshes.at(0);
    EXPECT_EQ(mesh.positions, (std::vector<Vec3>{{0, 0, 0}, {1.5f, 0, 0}, {0, -250, 0}}));
    EXPECT_TRUE(near(mesh.normals[0], {0.6f, 0, -0.8f}, 1e-3f));
}

TEST(GltfMeshopt, an_index_sequence_is_restored) {
    GltfFile file;
    const std::vector<std::uint32_t> indices{2, 1, 0};
    std::string encoded(meshopt_encodeIndexSequenceBound(3, 3), '\0');
    encoded.resize(meshopt_encodeIndexSequence(unsigned_data(encoded), encoded.size(), indices.data(), 3));
    add_meshopt_view(file, encoded, "INDICES", 2);
    file.set(primitive + "/indices", file.accessor("", uint16, "SCALAR", 3, R"({"bufferView": 1})"));
    EXPECT_EQ(must(file.load()).meshes.at(0).indices, indices);
}

TEST(GltfMeshopt, what_the_decoder_cannot_take_is_refused) {
    const auto load_with = [](const std::string& member, std::string_view value) {
        GltfFile file;
        file.set(add_meshopt_vertices(file, triangle.data(), 12) + member, value);
        return file.set("/accessors/0/bufferView", "1").load();
    };
    EXPECT_TRUE(load_with("/filter", R"("NONE")"));
    EXPECT_TRUE(refused(load_with("/byteStride", "13"), ErrorCode::model, "do not suit its mode"));
    EXPECT_TRUE(refused(load_with("/filter", R"("QUATERNION")"), ErrorCode::model, "do not suit its mode"));
    EXPECT_TRUE(refused(load_with("/byteLength", "5"), ErrorCode::model, "compressed data is broken"));
    EXPECT_TRUE(refused(load_with("/count", "4000000000"), ErrorCode::capacity, "EXT_meshopt_compression.count"));
}

std::string draco_triangle(draco::MeshEncoderMethod method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), triangle.data(), &triangle[1], &triangle[2]);
    const std::array<std::uint8_t, 3> red{255, 0, 51};
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    builder.SetPerFaceAttributeValueForFace(colors, draco::FaceIndex(0), red.data());
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer encoded;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    return {encoded.data(), encoded.size()};
}

GltfFile draco_file(std::string_view stream) {
    GltfFile file;
    file.view(stream);
    file.set("/accessors/0/bufferView", "null");
    file.set(primitive + "/attributes/COLOR_0", file.accessor("", uint8, "VEC3", 3, R"({"normalized": true})"));
    return file.set(primitive + "/extensions/KHR_draco_mesh_compression",
                    R"({"bufferView": 1, "attributes": {"POSITION": 0, "COLOR_0": 1}})");
}

TEST(GltfDraco, both_encodings_are_read) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const Mesh mesh = must(draco_file(draco_triangle(method)).load()).meshes.at(0);
        EXPECT_THAT(mesh.positions, UnorderedElementsAre(triangle[0], triangle[1], triangle[2]));
        EXPECT_EQ(mesh.normals[0], (Vec3{0, 0, 1}));
        EXPECT_EQ(mesh.colors[0], (Color{1, 0, 0.2f, 1}));
    }
}

TEST(GltfDraco, a_broken_or_huge_stream_is_refused) {
    std::string stream = draco_triangle(draco::MESH_EDGEBREAKER_ENCODING);
    EXPECT_TRUE(refused(draco_file("not Draco").load(), ErrorCode::model, "not a Draco mesh"));
    EXPECT_TRUE(refused(draco_file(stream.substr(0, 20)).load(), ErrorCode::model, "compressed data is broken"));
    const std::string id = primitive + "/extensions/KHR_draco_mesh_compression/attributes/POSITION";
    EXPECT_TRUE(refused(draco_file(stream).set(id, "9").load(), ErrorCode::model, "no such attribute"));
    constexpr std::size_t face_count_offset = 13;
    stream.replace(face_count_offset, 1, "\xff\xff\xff\x7f");
    EXPECT_TRUE(refused(draco_file(stream).load(), ErrorCode::capacity, "268435455 triangles"));
}

} // namespace
} // namespace crumple::test
