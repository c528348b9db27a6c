#include "io/file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <fstream>
#include <thread>

namespace crumple {
namespace {

using namespace std::string_literals;
using test::must;
using test::refused;

TEST(File, writing_makes_folders_and_leaves_no_temporary) {
    const test::TempFolder folder;
    must(write_file(folder / "a/b.txt", "old"));
    must(write_file(folder / "a/b.txt", "new"));
    EXPECT_EQ(must(read_file(folder / "a/b.txt")), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "a"), {}), 1);
}

TEST(File, one_that_another_has_open_for_a_moment_is_still_replaced) {
    REQUIRE_THREADS();
    const test::TempFolder folder;
    const auto path = folder.write("ancien é.txt", "old");
    std::ifstream reader(path);
    std::thread closer([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        reader.close();
    });
    EXPECT_TRUE(write_file(path, "new"));
    closer.join();
    EXPECT_EQ(must(read_file(path)), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, writing_follows_a_link_keeps_permissions_and_spares_a_read_only_file) {
    REQUIRE_LINKS();
    using std::filesystem::perms;
    const test::TempFolder folder;
    const auto real = folder.write("real.txt", "old");
    permissions(real, perms::owner_read | perms::owner_write);
    create_symlink("real.txt", folder / "link.txt");
    must(write_file(folder / "link.txt", "new"));
    EXPECT_TRUE(is_symlink(folder / "link.txt"));
    EXPECT_EQ(status(real).permissions(), perms::owner_read | perms::owner_write);

    permissions(real, perms::owner_read);
    EXPECT_TRUE(refused(write_file(real, "newer"), ErrorCode::file, "read-only"));
    EXPECT_EQ(must(read_file(real)), "new");
}

TEST(File, failures_name_the_file_and_the_cause) {
    const test::TempFolder folder;
    EXPECT_TRUE(refused(read_file(folder / "gone.txt"), ErrorCode::file, "gone.txt': No such file"));
    EXPECT_TRUE(refused(read_file(folder.path()), ErrorCode::file, "directory"));
    EXPECT_TRUE(refused(write_file(folder.write("plain", "") / "x", ""), ErrorCode::file, "plain/x"));
}

TEST(File, text_loses_its_byte_order_mark_and_becomes_utf8) {
    EXPECT_EQ(to_plain_utf8("\xef\xbb\xbfx"), "x");
    EXPECT_EQ(to_plain_utf8("\xff\xfex\0\xe9\0\xac\x20\x3d\xd8\x97\xde"s), "xé€🚗");
    EXPECT_EQ(to_plain_utf8("\xfe\xff\0x\0\xe9"s), "xé");
}

} // namespace
} // namespace crumple
