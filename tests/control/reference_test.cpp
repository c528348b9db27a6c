#include "control/reference.hpp"
#include "control/schemas.hpp"
#include "io/file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <cstdlib>

namespace crumple::test {
namespace {

void expect_current(std::string_view name, const std::string& page) {
    if (std::getenv("CRUMPLE_UPDATE_DOCS") != nullptr) {
        must(write_file(source_path(name), page));
    }
    EXPECT_TRUE(must(read_file(source_path(name))) == page) << name << " is stale. To update it: " << how_to_update;
}

TEST(Reference, the_page_of_components_is_current) { expect_current("docs/components.md", components_page()); }

TEST(Reference, the_page_of_commands_is_current) { expect_current("docs/commands.md", commands_page()); }

TEST(Reference, the_schema_of_scenes_is_current) { expect_current("schemas/scene.schema.json", scene_schema()); }

TEST(Reference, the_schema_of_scenarios_is_current) {
    expect_current("schemas/scenario.schema.json", scenario_schema());
}

} // namespace
} // namespace crumple::test
