// Files as people save them give the same result as clean ones, whichever reader takes them.
#include "control/driver.hpp"
#include "control/scenario.hpp"
#include "io/file.hpp"
#include "support/files.hpp"

#if CRUMPLE_BUILD_PROGRAM
#include "bindings/lua/script.hpp"
#endif

#include <crumple/tire.hpp>

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

/// Of ASCII and é.
std::string utf16(const std::string& text, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : replaced(text, "é", "\xe9")) {
        bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    }
    return bytes;
}

using Spellings = std::vector<std::pair<std::string, std::string>>;

Spellings of_text(const std::string& clean) {
    const std::string windows = replaced(clean, "\n", "\r\n");
    return {{"clean", clean},
            {"byte-order mark", "\xef\xbb\xbf" + clean},
            {"CRLF", windows},
            {"CR", replaced(clean, "\n", "\r")},
            {"UTF-16", utf16(windows, false)},
            {"UTF-16, big-endian", utf16(clean, true)},
            {"blank lines and tabs", replaced(clean, "\n", " \t\n\n\t")},
            {"no last line end", clean.substr(0, clean.find_last_not_of('\n') + 1)}};
}

Spellings of_json(const std::string& clean) {
    Spellings all = of_text(clean);
    all.emplace_back("comments", "/* \"a\": { */" + replaced(clean, "\n", " // it's \"]\n"));
    all.emplace_back("trailing commas", replaced(replaced(replaced(clean, "]", ",]"), "}", ", }"), "{, }", "{}"));
    all.emplace_back("numbers in quotes", replaced(replaced(clean, " 2,", R"( "2",)"), " 3}", R"( "3"})"));
    return all;
}

/// Each spelling is read from a file whose name has spaces, accents and a capital extension.
template <class Read>
void expect_all(const Spellings& spellings, const std::string& extension, const Read& read,
                const std::string& expected) {
    const TempFolder folder;
    for (const auto& [way, bytes] : spellings) {
        EXPECT_THAT(read(folder.write("Mes données/Coupé nº 2." + extension, bytes)), HasSubstr(expected)) << way;
    }
}

const std::string car = R"("components": {"Transform3D": {"position": [1, 2, 0]},
  "Vehicle": {"preset": "SPORT", "visual": "None"}})";
const std::string spawn = R"({"command": "space3d.spawn", "params": {"name": "Coupé", )" + car + "}}\n";
const std::string step = R"({"command": "space3d.step", "params": {"frames": 3}})";

std::string hash_after_three_steps() {
    Driver driver;
    driver("spawn", R"({"name": "Coupé", )" + replaced(car, "SPORT", "sport") + '}');
    driver("step", R"({"frames": 3})");
    return std::to_string(driver.world.hash());
}

TEST(Spellings, of_commands) {
    const auto read = [](const fs::path& file) {
        World world = must(World::create());
        std::ifstream commands(file, std::ios::binary);
        std::ostringstream replies;
        return Controller(world).run(commands, replies) ? std::to_string(world.hash()) : replies.str();
    };
    expect_all(of_json(spawn + step + '\n'), "JSONC", read, hash_after_three_steps());
}

TEST(Spellings, of_a_scene) {
    const auto read = [](const fs::path& file) {
        Driver driver;
        driver("load", path_param(file));
        must(driver.world.step(3));
        return std::to_string(driver.world.hash());
    };
    expect_all(of_json("{\n\"Coupé\": {" + car + "}}\n"), "JSON", read, hash_after_three_steps());
}

TEST(Spellings, of_a_log) {
    const auto read = [](const fs::path& file) {
        Driver driver;
        driver("replay", path_param(file));
        return std::to_string(driver.world.hash());
    };
    const std::string log = R"({"format": "crumple.log", "version": 1, "commands": [)" + spawn + ',' + step + "]}\n";
    expect_all(of_json(log), "JSON", read, hash_after_three_steps());
}

TEST(Spellings, of_a_scenario) {
    const auto read = [](const fs::path& file) {
        const ScenarioReport report = run_scenario(file);
        std::string text = report.passed ? "passed" : "failed";
        for (const ScenarioCheck& check : report.checks) {
            text += "\n" + check.step + (check.passed ? " held: " : " failed: ") + check.detail;
        }
        return text;
    };
    const std::string scenario = R"({"format": "crumple.scenario", "version": 1, "steps": [)" + spawn + R"(,
        {"kind": "feature", "entity": "Coupé", "field": "Transform3D.position.y", "min": 2, "max": 3}]})";
    expect_all(of_json(scenario), "JSON", read, "passed\nsteps[1] held: ");
}

#if CRUMPLE_BUILD_PROGRAM
TEST(Spellings, of_a_script) {
    const auto read = [](const fs::path& file) {
        World world = must(World::create());
        Controller controller(world);
        const lua::Script script(controller, file);
        return script.failure() + std::to_string(world.hash());
    };
    const std::string script = R"(#!/usr/bin/env -S crumple exec
        -- A car.
        space3d.spawn { name = "Coupé", components = { Transform3D = { position = { 1, "2", 0, } },
            Vehicle = { preset = "SPORT", visual = "None" } } }
        space3d.step { frames = 3 }
)";
    expect_all(of_text(script), "LUA", read, hash_after_three_steps());
}
#endif

TEST(Spellings, of_a_tire_file) {
    const auto read = [](const fs::path& file) {
        const TireForces forces = must(evaluate_tire(file, {.fz = 4000, .kappa = 0.05f, .alpha = 0.05f}));
        return fmt::format("{} {} {}", forces.fx, forces.fy, forces.mz);
    };
    const fs::path sample = source_path("samples/tires/touring.tir");
    expect_all(of_text("$ Mesuré\n" + must(read_file(sample))), "TIR", read, read(sample));
}

std::string first_mesh(const fs::path& file) {
    const Model model = must(load_model(file));
    std::string text;
    for (const std::uint32_t index : model.meshes.at(0).indices) {
        const Vec3 p = model.nodes.at(0).transform * model.meshes[0].positions[index];
        text += fmt::format("{} {} {}, ", p.x, p.y, p.z);
    }
    return text + model.nodes[0].name;
}

const std::string corners = "0 2 0, 1 2 0, 0 3 0, ";

const std::string gltf = R"({"asset": {"version": "2.0"},
"nodes": [{"name": "Capot é, ]//", "mesh": 0, "translation": [0, 2, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
)";

TEST(Spellings, of_gltf) {
    expect_all(of_text(gltf), "GLTF", first_mesh, corners + "Capot é, ]//");
    expect_all(of_json(replaced(gltf, ", ]//", "")), "GLTF", first_mesh, corners + "Capot é");
}

TEST(Spellings, a_key_that_gltf_has_twice_is_named_and_the_later_one_counts) {
    const TempFolder folder;
    const Model model =
        must(load_model(folder.write("a.gltf", replaced(gltf, R"("mesh": 0)", R"("mesh": 7, "mesh": 0)"))));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(R"(line 2: the key "mesh" is given twice)")));
    EXPECT_TRUE(must(load_model(folder.write("a.gltf", gltf))).warnings.empty());
}

TEST(Spellings, utf16_with_no_byte_order_mark_is_refused_and_never_guessed) {
    const TempFolder folder;
    const std::string tire = must(read_file(source_path("samples/tires/touring.tir")));
    for (const bool big_endian : {false, true}) {
        const auto unmarked = [&](const std::string& name, const std::string& text) {
            return folder.write(name, utf16(text, big_endian).substr(2));
        };
        EXPECT_TRUE(
            refused(read_json_file(unmarked("a.json", step)), ErrorCode::json, "UTF-16 with a byte-order mark"));
        EXPECT_FALSE(load_model(unmarked("a.gltf", gltf)));
        EXPECT_FALSE(load_model(unmarked("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
        EXPECT_FALSE(evaluate_tire(unmarked("a.tir", tire), {.fz = 4000}));
    }
}

TEST(Spellings, of_obj) {
    const std::string obj = "# Un modèle\no Capot é\nv 0 2 0\nv 1.0 +2 0 # A corner.\nv 0 3E0 0\nf 1/1 2//1 -1\n";
    expect_all(of_text(obj), "OBJ", first_mesh, corners + "Capot é");
}

TEST(Spellings, of_stl) {
    const std::string stl = "solid é\nfacet normal 0 0 1\nouter loop\nvertex 0 2 0\nVERTEX 1 2 0\nvertex 0 3e+000 0\n"
                            "endloop\nendfacet\nendsolid é\n";
    Spellings all = of_text(stl);
    const std::array<Vec3, 4> facet{{{0, 0, 1}, {0, 2, 0}, {1, 2, 0}, {0, 3, 0}}};
    const std::string binary = fmt::format("{:80}", "solid") + "\1\0\0\0"s +
                               std::string(reinterpret_cast<const char*>(facet.data()), sizeof facet) + "\0\0"s;
    all.insert(all.end(), {{"binary", binary}, {"binary, padded", binary + "\r\n"}});
    expect_all(all, "STL", first_mesh, corners);
}

} // namespace
} // namespace crumple::test
