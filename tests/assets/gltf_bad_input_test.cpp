#include "assets/gltf/reader.hpp"
#include "assets/gltf_file.hpp"
#include "assets/model_check.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <cmath>

namespace crumple::test {
namespace {

struct Fault {
    std::string pointer;
    std::string_view value;
    ErrorCode code;
    std::string_view message;
};

TEST(GltfBadInput, each_fault_is_named_by_its_json_path) {
    const std::vector<Fault> faults{
        {"/asset", "null", ErrorCode::model, "JSON, but not glTF"},
        {"/asset/version", R"("1.0")", ErrorCode::version, "asset.version: is '1.0'; convert"},
        {"/extensionsRequired", R"(["KHR_accessor_float64"])", ErrorCode::unsupported,
         "extensionsRequired[0]: the extension KHR_accessor_float64 is not supported; export the model without it"},
        {"/scene", "1", ErrorCode::model, "scene: is 1, but 'scenes' has 1 items"},
        {"/nodes", "{}", ErrorCode::model, "nodes: must be a list"},
        {"/nodes/0", "3", ErrorCode::model, "nodes[0]: must be an object, not 3"},
        {"/nodes/0/mesh", "-1", ErrorCode::model, "nodes[0].mesh: must be a whole number"},
        {"/nodes/0/name", "5", ErrorCode::model, "nodes[0].name: must be text"},
        {"/nodes/0/children", "[0]", ErrorCode::model, "nodes[0]: is its own ancestor"},
        {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [0]}])", ErrorCode::model, "cycle"},
        {"/nodes", R"([{"children": [2]}, {"children": [2]}, {}])", ErrorCode::model, "nodes[1].children[0]: makes"},
        {"/nodes/0/scale", "[1, 1]", ErrorCode::model, "nodes[0].scale: must have 3 numbers, not 2"},
        {"/nodes/0/scale", "[1, 1e39, 1]", ErrorCode::model, "nodes[0].scale[1]: must be a number within"},
        {"/nodes", R"([{"children": [1], "scale": [1e9, 1, 1]}, {"scale": [1e9, 1, 1]}])", ErrorCode::model,
         "nodes[1]: together with its parents"},
        {primitive + "/mode", "7", ErrorCode::model, "primitives[0].mode: must be from 0 to 6"},
        {primitive + "/material", "0", ErrorCode::model, "material: is 0, but 'materials' has 0 items"},
        {primitive + "/indices", "0", ErrorCode::model, "accessors[0].type: must be SCALAR"},
        {"/materials/0/alphaMode", R"("BLENDED")", ErrorCode::model, "did you mean 'BLEND'?"},
        {"/accessors/0/type", R"("VEC2")", ErrorCode::model, "POSITION: must be VEC3, not VEC2"},
        {"/accessors/0/componentType", "5124", ErrorCode::model, "accessors[0].componentType: is 5124"},
        {"/accessors/0/count", "null", ErrorCode::model, "accessors[0].count: is missing"},
        {"/accessors/0/count", "2", ErrorCode::model, "not a whole number of triangles"},
        {"/accessors/0/count", "6", ErrorCode::model, "accessors[0]: ends at byte 72, but its buffer view has 36"},
        {"/accessors/0/count", "4000000000", ErrorCode::capacity, "the limit is 16777216; simplify"},
        {"/accessors/0/byteOffset", "4294967295", ErrorCode::model, "accessors[0]: ends at byte 4294967331"},
        {"/bufferViews/0/byteStride", "4", ErrorCode::model, "bufferViews[0].byteStride: is 4"},
        {"/bufferViews/0/byteOffset", "4", ErrorCode::model, "bufferViews[0]: ends at byte 40"},
    };
    for (const Fault& fault : faults) {
        const Result<Model> result = GltfFile().set(fault.pointer, fault.value).load();
        EXPECT_TRUE(refused(result, fault.code, fault.message)) << fault.pointer;
        EXPECT_TRUE(refused(result, fault.code, "model.glb"));
    }
}

TEST(GltfBadInput, faults_in_the_binary_data_are_named) {
    EXPECT_TRUE(refused(GltfFile({{}, {NAN, 0, 0}, {}}).load(), ErrorCode::model, "accessors[0]: element 1 holds nan"));
    EXPECT_TRUE(refused(GltfFile({{}, {1e30f, 0, 0}, {}}).load(), ErrorCode::model, "POSITION: holds a number beyond"));
    GltfFile file;
    file.set(primitive + "/attributes/NORMAL", file.accessor("", float32, "VEC3", 2));
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "NORMAL: has 2 elements, but the other attributes have 3"));
    file.set(primitive + "/indices", file.accessor(bytes_of<std::uint8_t>({0, 1, 3}), uint8, "SCALAR", 3));
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "indices: holds the index 3, but there are 3 vertices"));
}

TEST(GltfBadInput, a_file_that_is_no_model_says_what_it_is) {
    EXPECT_TRUE(refused(load_model("no/such/car.glb"), ErrorCode::file, "no/such/car.glb"));
    EXPECT_TRUE(refused(load_model(TempFolder().path()), ErrorCode::file, "directory"));
    EXPECT_TRUE(refused(load_bytes(""), ErrorCode::model, "it is empty"));
    EXPECT_TRUE(refused(load_bytes("v 0 0 0\n"), ErrorCode::model, "not a glTF or GLB file"));
    EXPECT_TRUE(refused(load_bytes("version https://git-lfs"), ErrorCode::file, "git lfs pull"));
    EXPECT_TRUE(refused(load_bytes("{\n\"asset\": ?"), ErrorCode::model, "line 2"));
    EXPECT_TRUE(
        refused(load_bytes(R"({"asset": 1e999})"), ErrorCode::model, "line 1, column 16: the number is too large"));
    EXPECT_TRUE(refused(load_bytes(GltfFile().glb().replace(4, 1, "\1")), ErrorCode::version, "GLB version 1"));
}

TEST(GltfBadInput, every_truncation_is_refused) {
    const std::string whole = GltfFile().glb();
    for (std::size_t size = 4; size < whole.size(); ++size) {
        EXPECT_TRUE(refused(assets::gltf::read_model(whole.substr(0, size), {}), ErrorCode::model, "truncated"));
    }
}

TEST(GltfBadInput, any_changed_byte_gives_an_error_or_a_sound_model) {
    GltfFile file;
    file.set(primitive + "/indices", file.accessor(bytes_of<std::uint8_t>({0, 1, 2}), uint8, "SCALAR", 3));
    const std::string whole = file.glb();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        for (const char byte : std::string_view("19-e\x7f\xff")) {
            const Result<Model> model = assets::gltf::read_model(std::string(whole).replace(at, 1, 1, byte), {});
            EXPECT_TRUE(!model || assets::check_model(*model)) << at;
        }
    }
}

TEST(GltfBadInput, a_small_file_cannot_show_a_huge_model) {
    GltfFile file;
    file.set("/accessors/0/bufferView", "null").set("/accessors/0/count", "30000");
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", file.accessor("", float32, "VEC3", 1000));
    EXPECT_TRUE(refused(file.load(), ErrorCode::capacity, "vertices, and the limit is 16777216"));
    std::string many = R"({"extras": [)";
    for (std::size_t i = 0; i < 1U << 24U; ++i) {
        many += "0,";
    }
    EXPECT_TRUE(refused(load_bytes(many + "0]}"), ErrorCode::capacity, "more than 16777216 values"));
}

TEST(GltfBadInput, a_key_is_found_among_many_and_the_later_of_two_counts) {
    std::string text = R"({"asset": {"version": "1.0"}, )";
    for (int i = 0; i < 100; ++i) {
        text += '"' + std::to_string(i) + R"(z": 0, "z)" + std::to_string(i) + R"(": 0, )";
    }
    EXPECT_TRUE(refused(load_bytes(text + "}"), ErrorCode::version, "1.0"));
    EXPECT_TRUE(load_bytes(text + R"("asset": {"version": "2.0"}})" + std::string(3, '\0')));
}

TEST(GltfBadInput, json_nests_no_deeper_than_its_limit) {
    const auto nested = [](std::size_t depth) {
        const std::string lists = std::string(depth, '[') + std::string(depth, ']');
        return load_bytes(R"({"asset": {"version": "2.0"}, "extras": )" + lists + "}");
    };
    EXPECT_TRUE(nested(127));
    EXPECT_TRUE(refused(nested(200'000), ErrorCode::capacity, "nested more than 128 deep"));
}

} // namespace
} // namespace crumple::test
