// What the program shows on a terminal, and what a signal leaves behind.
#include "apps/program.hpp"
#include "io/file.hpp"
#include "io/interruption.hpp"

#include <crumple/world.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// A pseudo-terminal, as the controlling terminal and the standard error of one program.
class Terminal {
public:
    Terminal() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
        if (master_ < 0 || unlockpt(master_) != 0) {
            throw std::runtime_error("cannot make a pseudo-terminal");
        }
        // With this end held open, what the program wrote can still be read after it has gone.
        slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
    }
    ~Terminal() {
        close(slave_);
        close(master_);
    }

    Launch running(Launch launch) const {
        launch.arguments.insert(launch.arguments.begin(),
                                {"setsid", "sh", "-c", R"(exec "$@" 2<>"$0")", ptsname(master_)});
        return launch;
    }

    void type(char key) const { ASSERT_EQ(write(master_, &key, 1), 1); }

    /// All that has been written, once `text` is among it.
    const std::string& read_until(std::string_view text) {
        pollfd waited{.fd = master_, .events = POLLIN};
        while (written_.find(text) == std::string::npos && poll(&waited, 1, 120'000) > 0) {
            std::array<char, 4096> chunk{};
            written_.append(chunk.data(), std::max<ssize_t>(read(master_, chunk.data(), chunk.size()), 0));
        }
        return written_;
    }

    /// All that has been written, once the program has ended.
    std::string read_all() {
        EXPECT_EQ(write(slave_, "$", 1), 1);
        return read_until("$").substr(0, written_.find('$'));
    }

private:
    int master_, slave_ = -1;
    std::string written_;
};

/// What stays on the screen of a line that is written over.
std::string left_on_screen(std::string_view written) {
    std::string line(written.size(), ' ');
    std::size_t column = 0;
    for (const char c : written) {
        if (c == '\r') {
            column = 0;
        } else {
            line[column++] = c;
        }
    }
    return line.substr(0, line.find_last_not_of(' ') + 1);
}

std::vector<std::string> files_in(const fs::path& folder) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        names.push_back(entry.path().filename());
    }
    return names;
}

class Signals : public testing::Test {
protected:
    // A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
    Signals() { std::signal(SIGINT, SIG_DFL); }

    TempFolder folder;
};

TEST(Progress, shows_on_a_terminal_only_and_leaves_nothing_there) {
    const TempFolder folder;
    folder.write("a.json", R"({"format": "crumple.scenario", "version": 1, "steps": [{"command": "space3d.step"}]})");
    const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
        {{"crash", "--kmh", "5", "--no-pictures", "--out", "out"}, "Crashing"},
        {{"maneuver", "braking"}, "Driving braking"},
        {{"test", "a.json", "a.json"}, "a.json  [##########          ] 1/2"}};
    for (const auto& [arguments, shown] : calls) {
        const Finished piped = run_process(program(arguments, folder.path()));
        EXPECT_EQ(piped.status, 0) << piped.out;
        EXPECT_EQ(piped.err, "");

        Terminal terminal;
        EXPECT_EQ(run_process(terminal.running(program(arguments, folder.path()))).out, piped.out);
        const std::string written = terminal.read_all();
        EXPECT_THAT(written, HasSubstr(shown));
        EXPECT_EQ(left_on_screen(written), "");
    }
}

TEST_F(Signals, a_long_command_shows_its_steps_until_ctrl_c_ends_it_with_no_recording) {
    folder.write("long.json", must(read_file(source_path("samples/quick-start.jsonc"))) +
                                  R"({"command": "space3d.step", "params": {"frames": 100000000}})");
    Terminal terminal;
    Process process(terminal.running(program({"exec", "long.json", "--record", "run.csv"}, folder.path())));
    ASSERT_THAT(terminal.read_until("/100000000  "), testing::ContainsRegex("step  .[# ]+. [1-9][0-9]*/100000000"));
    terminal.type('\x03');

    EXPECT_EQ(process.finish().status, -SIGINT);
    EXPECT_THAT(files_in(folder.path()), testing::ElementsAre("long.json"));
}

TEST_F(Signals, one_that_comes_in_the_middle_of_a_write_waits_for_the_file) {
    fs::create_directory(folder / "out");
    const auto is_writing = [&] {
        return std::ranges::any_of(files_in(folder / "out"), [](const auto& name) { return name.ends_with(".part"); });
    };
    for (const int number : {SIGINT, SIGTERM}) {
        // The commands never run out.
        const char* const save = R"({"command": "space3d.snapshot", "params": {"path": "out/saved.crumple"}})";
        Launch launch = program({"exec"}, folder.path());
        launch.arguments.insert(launch.arguments.begin(),
                                {"bash", "-c", R"(echo $$; exec "$@" >/dev/null < <(yes "$0"))", save});
        Process process(launch);
        const int id = std::stoi(process.read_line());
        // Freeze it until it is caught with its temporary file on the disk.
        int status = 0;
        int tries = 0;
        do {
            ASSERT_LT(++tries, 100'000);
            kill(id, SIGCONT);
            usleep(500);
            kill(id, SIGSTOP);
            waitpid(id, &status, WUNTRACED);
            ASSERT_TRUE(WIFSTOPPED(status));
        } while (!is_writing());
        kill(id, number);
        kill(id, SIGCONT);

        EXPECT_EQ(process.finish().status, -number);
        EXPECT_THAT(files_in(folder / "out"), testing::ElementsAre("saved.crumple"));
        EXPECT_TRUE(must(World::create()).restore_file(folder / "out/saved.crumple"));
    }
}

TEST_F(Signals, ctrl_c_while_a_crash_is_drawn_leaves_the_earlier_results) {
    folder.write("out/report.json", "earlier");
    Terminal terminal;
    Process process(terminal.running(program({"crash", "--out", "out", "--force"}, folder.path())));
    ASSERT_THAT(terminal.read_until("Drawing"), HasSubstr("Drawing"));
    terminal.type('\x03');

    EXPECT_EQ(process.finish().status, -SIGINT);
    EXPECT_THAT(files_in(folder / "out"), testing::ElementsAre("report.json"));
    EXPECT_EQ(must(read_file(folder / "out/report.json")), "earlier");
}

TEST_F(Signals, ctrl_c_while_a_crash_is_saved_waits_for_all_of_its_files) {
    fs::create_directory(folder / "out");
    Terminal terminal;
    Process process(terminal.running(program({"crash", "--no-pictures", "--out", "out"}, folder.path())));
    for (int i = 0; i < 600'000 && fs::is_empty(folder / "out"); ++i) {
        usleep(200);
    }
    terminal.type('\x03');

    // On a busy machine it may have finished first.
    EXPECT_THAT(process.finish().status, testing::AnyOf(-SIGINT, 0));
    EXPECT_THAT(files_in(folder / "out"),
                testing::UnorderedElementsAre("animation.glb", "wreck.glb", "pulse.csv", "telemetry.csv", "report.json",
                                              "report.html", ".crumple-results"));
}

TEST_F(Signals, one_that_was_ignored_stays_ignored) {
    const auto hang_up = [] {
        std::signal(SIGHUP, SIG_IGN);
        end_cleanly_on_signals();
        std::raise(SIGHUP);
        std::_Exit(7);
    };
    EXPECT_EXIT(hang_up(), testing::ExitedWithCode(7), "");
}

} // namespace
} // namespace crumple::test
