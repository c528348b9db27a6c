#include "project/layers.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace crumple::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The faults of one file, in a made-up tree with a header in several folders.
std::vector<std::string> faults_of(std::string_view file, std::string_view text) {
    const TempFolder tree;
    for (const char* const header :
         {"include/crumple/a.hpp", "src/core/a.hpp", "src/physics/a.hpp", "src/models/damage/a.hpp", "src/world/a.hpp",
          "src/render/a.hpp", "src/render/window.hpp", "src/io/a.hpp", "src/world/fields.hpp", "tests/support/a.hpp"}) {
        tree.write(header, "#pragma once\n");
    }
    tree.write(file, text);
    return check_layers(tree.path()).faults;
}

TEST(Layers, the_source_keeps_to_its_layers) {
    const LayerReport report = check_layers(source_path(""));
    EXPECT_THAT(report.faults, IsEmpty());
    EXPECT_GT(report.includes, 100);
}

TEST(Layers, a_folder_may_include_itself_and_lower_rows) {
    EXPECT_THAT(faults_of("src/models/damage/b.cpp",
                          "#include \"models/damage/a.hpp\"\n#include \"a.hpp\"\n"
                          "#include \"physics/a.hpp\"\n#include \"core/a.hpp\"\n"
                          "#include <crumple/a.hpp>\n#include <fmt/format.h>\n#include <vector>\n"
                          "// #include \"world/a.hpp\"\n"),
                IsEmpty());
}

TEST(Layers, a_higher_row_is_caught_however_it_is_spelt) {
    for (const char* const line : {"#include \"world/a.hpp\"", "#include <world/a.hpp>", " #  include\t\"world/a.hpp\"",
                                   "#include \"../world/a.hpp\" // why", "#include \"core/../world/a.hpp\""}) {
        EXPECT_THAT(faults_of("src/core/b.cpp", std::string("\n") + line),
                    ElementsAre("src/core/b.cpp:2: core may not include world"));
    }
}

TEST(Layers, folders_of_one_row_may_not_include_each_other) {
    EXPECT_THAT(faults_of("src/models/vehicle/b.cpp", "#include \"models/damage/a.hpp\""),
                ElementsAre("src/models/vehicle/b.cpp:1: vehicle may not include damage"));
}

TEST(Layers, a_library_is_seen_only_in_its_folders) {
    EXPECT_THAT(faults_of("bench/b.cpp", "#include <Jolt/Jolt.h>"), IsEmpty());
    EXPECT_THAT(faults_of("src/physics/b.cpp", "#include <Jolt/Jolt.h>"),
                ElementsAre("src/physics/b.cpp:1: physics may not see Jolt/Jolt.h"));
    EXPECT_THAT(faults_of("apps/b.cpp", "#include <boost/any.hpp>"),
                ElementsAre("apps/b.cpp:1: boost/any.hpp is not in the table of libraries"));
}

TEST(Layers, public_headers_show_no_library_and_nothing_private) {
    EXPECT_THAT(faults_of("include/crumple/b.hpp", "#include <fmt/base.h>\n#include \"core/a.hpp\""),
                ElementsAre("include/crumple/b.hpp:1: a public header shows fmt/base.h",
                            "include/crumple/b.hpp:2: include may not include core"));
}

TEST(Layers, apps_have_the_public_headers_the_plumbing_and_the_window_and_nothing_else) {
    EXPECT_THAT(faults_of("apps/b.cpp", "#include <crumple/a.hpp>\n#include \"core/a.hpp\"\n#include \"io/a.hpp\"\n"
                                        "#include \"render/window.hpp\"\n"),
                IsEmpty());
    EXPECT_THAT(faults_of("apps/play/b.hpp", "#include \"render/a.hpp\"\n#include \"../../src/world/a.hpp\""),
                ElementsAre("apps/play/b.hpp:1: apps may not include the private src/render/a.hpp",
                            "apps/play/b.hpp:2: apps may not include the private src/world/a.hpp"));
}

TEST(Layers, apps_reach_nothing_private_through_a_fellow_program) {
    const TempFolder tree;
    tree.write("include/crumple/a.hpp", "");
    tree.write("src/world/a.hpp", "");
    tree.write("apps/b.cpp", "#include \"scenes/a.hpp\"");
    tree.write("scenes/a.cpp", "#include \"world/a.hpp\"");
    tree.write("scenes/a.hpp", "#include \"b.hpp\"");
    tree.write("scenes/b.hpp", "#include <crumple/a.hpp>");
    EXPECT_THAT(check_layers(tree.path()).faults, IsEmpty());
    tree.write("scenes/b.hpp", "#include \"world/a.hpp\"");
    EXPECT_THAT(
        check_layers(tree.path()).faults,
        ElementsAre("apps/b.cpp:1: apps may not include the private src/world/a.hpp, which scenes/a.hpp brings"));
}

TEST(Layers, a_circle_is_caught_even_when_it_closes_through_a_source_file) {
    const TempFolder tree;
    tree.write("src/core/a.hpp", "#include \"core/b.hpp\"");
    tree.write("src/core/b.hpp", "#include \"core/c.hpp\"");
    tree.write("src/core/c.hpp", "");
    tree.write("src/core/c.cpp", "#include \"core/c.hpp\"");
    EXPECT_THAT(check_layers(tree.path()).faults, IsEmpty());
    tree.write("src/core/c.cpp", "#include \"core/a.hpp\"");
    EXPECT_THAT(check_layers(tree.path()).faults,
                ElementsAre("a circle: src/core/a -> src/core/b -> src/core/c -> src/core/a"));
}

TEST(Layers, a_folder_holds_at_most_30_modules) {
    const TempFolder tree;
    for (int i = 0; i < 30; ++i) {
        tree.write("src/core/" + std::to_string(i) + ".hpp", "");
        tree.write("src/core/" + std::to_string(i) + ".cpp", "");
    }
    EXPECT_THAT(check_layers(tree.path()).faults, IsEmpty());
    tree.write("src/core/more.cpp", "");
    EXPECT_THAT(check_layers(tree.path()).faults, ElementsAre("src/core has more than 30 modules"));
}

TEST(Layers, a_new_folder_needs_a_row) {
    EXPECT_THAT(faults_of("src/sound/b.cpp", ""), ElementsAre("src/sound/b.cpp: its folder has no row"));
}

} // namespace
} // namespace crumple::test
