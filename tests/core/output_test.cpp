#include "io/csv.hpp"
#include "io/file.hpp"
#include "io/file_writing.hpp"
#include "io/output_guard.hpp"
#include "io/spool.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/patterns.hpp"

#include <algorithm>
#include <thread>

namespace crumple {
namespace {

namespace fs = std::filesystem;
using test::must;
using test::refused;

struct Output : testing::Test {
    static Status write(const fs::path& path, std::string_view bytes, std::string_view writer = "a", bool force = false,
                        const Paths& inputs = {}) {
        const OutputGuard guard({writer, force, "--force", [&] { return inputs; }});
        return write_file(path, bytes);
    }

    std::ptrdiff_t files() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

    test::TempFolder folder;
};

TEST_F(Output, only_a_writers_own_untouched_result_is_replaced_without_force) {
    const fs::path file = folder / "a.txt";
    must(write(file, "one"));
    must(write(file, "two"));
    EXPECT_TRUE(refused(write(file, "three", "another"), ErrorCode::file, "--force"));

    const auto written = fs::last_write_time(file);
    fs::last_write_time(folder.write("a.txt", "twO"), written);
    EXPECT_TRUE(refused(write(file, "three"), ErrorCode::file, "edited"));
    EXPECT_EQ(must(read_file(file)), "twO");
    must(write(file, "three", "a", true));
    must(write(file, "four"));
    must(write(folder.write("reserved", ""), "five"));
}

TEST_F(Output, an_input_is_kept_by_every_spelling) {
    REQUIRE_SYSTEM();
    REQUIRE_LINKS();
    const fs::path file = folder / "real/a.txt";
    must(write(file, "input"));
    fs::create_symlink(file, folder / "link");
    fs::create_directory_symlink(folder / "real", folder / "linked");
    fs::create_hard_link(file, folder / "twin");
    for (const char* name : {"real/./a.txt", "link", "linked/a.txt", "twin", "absent/../link"}) {
        EXPECT_TRUE(refused(write(folder / name, "x", "a", false, {file}), ErrorCode::file, "input")) << name;
        EXPECT_TRUE(refused(write(folder / name, "x", "another"), ErrorCode::file, "--force")) << name;
    }
    EXPECT_EQ(must(read_file(file)), "input");
    EXPECT_EQ(files(), 4);
}

TEST_F(Output, the_record_moves_with_its_folder_and_forgets_what_is_gone) {
    must(write(folder / "old/kept", "x"));
    for (int i = 0; i < 20; ++i) {
        const fs::path file = folder / "old" / std::to_string(i);
        must(write(file, "x"));
        fs::remove(file);
    }
    fs::rename(folder / "old", folder / "new");
    must(write(folder / "new/kept", "y"));
    EXPECT_THAT(must(read_file(folder / "new/.crumple-results")), test::matches("[0-9a-f]{16} [0-9a-f]{16}\n"));
}

TEST_F(Output, writers_that_share_a_folder_and_a_file_do_not_refuse_each_other) {
    REQUIRE_THREADS();
    std::vector<std::thread> writers;
    writers.reserve(4);
    for (int i = 0; i < 4; ++i) {
        writers.emplace_back([this, name = std::to_string(i)] {
            for (int round = 0; round < 10; ++round) {
                EXPECT_TRUE(write(folder / name, std::to_string(round)));
                EXPECT_TRUE(write(folder / "shared", name));
            }
        });
    }
    std::ranges::for_each(writers, &std::thread::join);
    EXPECT_EQ(files(), 4 + 1 + 1);
}

TEST_F(Output, a_save_removes_abandoned_parts_and_no_others) {
    REQUIRE_SYSTEM();
    const fs::path abandoned = folder.write("a.txt.0123abcd.part", "half");
    for (const char* own : {"a.txt.part", "a.txt.mybackup.part", "film.20240101.part"}) {
        folder.write(own, "mine");
    }
    must(write_file_in_pieces(folder / "a.txt", [&](const Append& append) {
        append("slow");
        return write_file(folder / "a.txt", "quick");
    }));
    EXPECT_EQ(must(read_file(folder / "a.txt")), "slow");
    EXPECT_FALSE(fs::exists(abandoned));
    EXPECT_EQ(files(), 4);
}

TEST(Spool, gives_back_the_records_that_it_had_when_the_reading_began) {
    constexpr int count = 100'000;
    Spool spool;
    for (int i = 0; i < count; ++i) {
        spool.add("draft");
        spool.replace_last(std::to_string(i));
    }
    Spool::Reader reader(spool);
    for (int i = 0; i < count; ++i) {
        spool.add("later");
        ASSERT_EQ(must(reader.next()), std::to_string(i));
    }
    EXPECT_FALSE(must(reader.next()));
}

TEST(Csv, text_is_never_a_formula_and_numbers_keep_their_sign) {
    Csv table;
    for (const char* name : {"=1+1", "+1", "-A1", "@SUM(1,2)", " =1", "\t=1", "a;=1", "a-b"}) {
        table.set("name", name);
        table.set("gear", std::int64_t{-1});
        table.set("x", -0.5f);
        table.end_row();
    }
    EXPECT_EQ(table.text(), "name,gear,x\n'=1+1,-1,-0.5\n'+1,-1,-0.5\n'-A1,-1,-0.5\n\"'@SUM(1,2)\",-1,-0.5\n"
                            "' =1,-1,-0.5\n\"'\t=1\",-1,-0.5\n\"a;=1\",-1,-0.5\na-b,-1,-0.5\n");
}

} // namespace
} // namespace crumple
