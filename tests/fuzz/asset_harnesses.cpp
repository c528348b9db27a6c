// Models and tyre files.
#include "assets/gltf/container.hpp"
#include "assets/gltf/writer.hpp"
#include "assets/model_check.hpp"
#include "core/vector.hpp"
#include "fuzz/harness.hpp"
#include "io/bytes.hpp"

#include <crumple/tire.hpp>

#include <fmt/format.h>

namespace crumple::fuzz {
namespace {

namespace fs = std::filesystem;
namespace gltf = assets::gltf;

Status use_model(const fs::path& path) {
    constexpr std::uint64_t most_written = 10'000;
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
    require(assets::check_model(model));
    const ModelInfo info = model_info(model);
    require(is_finite(info.min) && is_finite(info.max), "the bounds are finite");
    if (info.vertices < most_written) {
        required(gltf::write_glb(model));
    }
    return {};
}

Mesh builtin(const std::string& name) { return required(load_model("builtin:" + name)).meshes.at(0); }

// glTF. An input is a whole file, or the two chunks of a GLB, the second of which is also there to link to.

std::vector<std::string> gltf_seeds() {
    std::vector<std::string> seeds = source_files("tests/fuzz/seeds", ".glb"); // A few triangles in each encoding.
    for (const char* const name : {"builtin:cube", "builtin:cylinder"}) {
        seeds.push_back(required(gltf::write_glb(required(load_model(name)))));
    }
    for (const std::string& file : std::vector(seeds)) {
        const gltf::Container chunks = required(gltf::unpack(file));
        seeds.push_back(chunks.json + separator + std::string(chunks.binary));
    }
    return seeds;
}

Status run_gltf(std::string_view input, const fs::path& folder) {
    const auto [json, binary] = split(input);
    if (input.starts_with("glTF") || binary.empty()) {
        return use_model(put(folder / "model.gltf", input));
    }
    put(folder / "model.bin", binary);
    return use_model(put(folder / "model.glb", required(gltf::pack_glb({std::string(json), binary}))));
}

std::string as_obj(const Mesh& mesh) {
    std::string text = "# A built-in model\nmtllib none.mtl\no Hull\nvn 0 1 0\nvt 0 0\n";
    for (const Vec3 p : mesh.positions) {
        text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        text += fmt::format("f {} {}/1 {}//1\n", mesh.indices[i] + 1, mesh.indices[i + 1] + 1, mesh.indices[i + 2] + 1);
    }
    return text + "g Deck\r\nf -1 -2 \\\r\n -3 -4\r\n";
}

std::vector<std::string> obj_seeds() { return {as_obj(builtin("cube")), as_obj(builtin("cylinder"))}; }

std::vector<std::string> stl_seeds() {
    const Mesh mesh = builtin("cube");
    std::string text = "solid cube\n";
    std::string binary(80, ' ');
    append_number(binary, static_cast<std::uint32_t>(mesh.indices.size() / 3));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        text += "facet normal 0 0 0\n outer loop\n";
        binary.append(sizeof(Vec3), '\0');
        for (const std::uint32_t corner : std::span(mesh.indices).subspan(i, 3)) {
            const Vec3 p = mesh.positions[corner];
            text += fmt::format("  vertex {} {} {}\n", p.x, p.y, p.z);
            binary += as_chars(std::as_bytes(std::span(&p, 1)));
        }
        text += " endloop\nendfacet\n";
        binary.append(2, '\0');
    }
    return {text + "endsolid cube\n", binary};
}

Status run_tire(std::string_view input, const fs::path& folder) {
    const TireConditions conditions{.fz = 4000, .kappa = -0.1f, .alpha = 0.05f, .gamma = 0.02f};
    CRUMPLE_TRY_ASSIGN(const TireForces forces, evaluate_tire(put(folder / "tire.tir", input), conditions));
    require(is_finite({forces.fx, forces.fy, forces.mz}), "the forces are finite");
    return {};
}

} // namespace

Harness gltf_harness() { return {Syntax::text, gltf_seeds, run_gltf}; }

Harness obj_harness() {
    return {Syntax::text, obj_seeds,
            [](std::string_view input, const fs::path& folder) { return use_model(put(folder / "hull.obj", input)); }};
}

Harness stl_harness() {
    return {Syntax::text, stl_seeds,
            [](std::string_view input, const fs::path& folder) { return use_model(put(folder / "hull.stl", input)); }};
}

Harness tire_harness() {
    return {Syntax::text, [] { return source_files("samples/tires", ".tir"); }, run_tire};
}

} // namespace crumple::fuzz
