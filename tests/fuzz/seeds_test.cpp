// A fuzzer whose seeds are refused would try nothing but the refusal.
#include "fuzz/mutation.hpp"
#include "support/expect.hpp"

namespace crumple::fuzz {
namespace {

std::string reversed(std::string_view bytes) { return {bytes.rbegin(), bytes.rend()}; }

void replay(const Harness& harness) {
    const std::vector<std::string> seeds = harness.seeds();
    ASSERT_FALSE(seeds.empty());
    std::minstd_rand random(1); // NOLINT(bugprone-random-generator-seed): the test has to repeat
    for (const std::string& seed : seeds) {
        const Status status = run_confined(harness, seed);
        EXPECT_TRUE(status) << "seed " << &seed - seeds.data() << ": " << to_string(status.error());
        EXPECT_NO_THROW(static_cast<void>(run_confined(harness, mutated(seed, harness.syntax, reversed, random))));
    }
}

TEST(FuzzSeeds, of_gltf_are_accepted) { replay(gltf_harness()); }
TEST(FuzzSeeds, of_obj_are_accepted) { replay(obj_harness()); }
TEST(FuzzSeeds, of_stl_are_accepted) { replay(stl_harness()); }
TEST(FuzzSeeds, of_tire_files_are_accepted) { replay(tire_harness()); }
TEST(FuzzSeeds, of_hulls_are_accepted) { replay(hull_harness()); }
TEST(FuzzSeeds, of_meshes_are_accepted) { replay(mesh_harness()); }
TEST(FuzzSeeds, of_commands_are_accepted) { replay(commands_harness()); }
TEST(FuzzSeeds, of_logs_are_accepted) { replay(log_harness()); }
TEST(FuzzSeeds, of_mcp_are_accepted) { replay(mcp_harness()); }
TEST(FuzzSeeds, of_saved_worlds_are_accepted) { replay(world_harness()); }
TEST(FuzzSeeds, of_network_messages_are_accepted) { replay(net_harness()); }

} // namespace
} // namespace crumple::fuzz
