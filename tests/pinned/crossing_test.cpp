// Each platform leaves its results in the folder that CRUMPLE_CROSSING names, and takes up those of the others.
// `./dev platform-check` has all four do so, and says how many to expect with CRUMPLE_CROSSING_COUNT.
#include "io/file.hpp"
#include "io/file_writing.hpp"
#include "io/path_text.hpp"
#include "pinned/pinned.hpp"
#include "scenes/derby.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;

class PinnedHashCrossing : public testing::Test {
protected:
    fs::path own_file(std::string_view extension) const {
        return folder_ / fmt::format("{}{}", CRUMPLE_PLATFORM, extension);
    }

    std::vector<fs::path> all_files(std::string_view extension) const {
        std::vector<fs::path> files;
        for (const fs::path& file : fs::directory_iterator(folder_)) {
            if (file.extension() == extension) {
                files.push_back(file);
            }
        }
        const char* const count = std::getenv("CRUMPLE_CROSSING_COUNT");
        EXPECT_GE(files.size(), count != nullptr ? std::stoul(count) : 1);
        return files;
    }

private:
    TempFolder alone_;
    const char* shared_ = std::getenv("CRUMPLE_CROSSING");
    fs::path folder_ = shared_ != nullptr ? fs::absolute(to_path(shared_)) : alone_.path();
};

TEST_F(PinnedHashCrossing, a_world_saved_in_mid_crash_on_any_platform_goes_on_to_it) {
    World world = everything();
    const auto is_crumpling = [&](Entity entity) {
        const Result<StructureState> state = world.structure(entity);
        return state && state->awake && state->crush > 0.05f && world.damage(entity);
    };
    while (std::ranges::none_of(world.entities(), is_crumpling)) {
        ASSERT_LT(world.frame(), pinned_frames / 2);
        play_until(world, world.frame() + 1);
    }
    must(world.save_file(own_file(".crumple")));

    for (const fs::path& file : all_files(".crumple")) {
        World other = must(World::create());
        EXPECT_TRUE(must(other.restore_file(file)).exact) << file;
        EXPECT_EQ(other.hash(), world.hash()) << file;
        play_until(other, pinned_frames);
        EXPECT_EQ(other.hash(), pinned) << file;
    }
}

// Rigging sorts and searches much, which is where standard libraries differ.
TEST_F(PinnedHashCrossing, rigged_cars_wreck_each_other_alike_on_every_platform) {
    World world = must(World::create());
    scenes::Derby derby = must(scenes::Derby::spawn(world, must(scenes::derby_models(data_path())), 6));
    std::string hashes;
    while (world.frame() < 360) {
        hashes += world.frame() % 30 == 0 ? fmt::format("{} {:016x}\n", world.frame(), world.hash()) : "";
        must(derby.drive(world));
        must(world.step());
    }
    ASSERT_GT(
        std::ranges::count_if(derby.cars(), [&](Entity car) { return must(world.damage(car)).deepest_dent > 0.1f; }),
        1);
    must(write_file(own_file(".txt"), hashes));

    for (const fs::path& file : all_files(".txt")) {
        EXPECT_EQ(must(read_file(file)), hashes) << file;
    }
}

} // namespace
} // namespace crumple::test
