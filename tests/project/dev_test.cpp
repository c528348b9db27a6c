// How ./dev finds an installer. A copy of the script runs with a PATH of its own, and every installer is a mock.
#include "io/file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <algorithm>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

// Empty when this machine does not have it.
fs::path on_path(const std::string& program) {
    const std::string found = run_process({{"bash", "-c", "type -P " + program}}).out;
    return found.substr(0, found.find('\n'));
}

class Dev : public testing::Test {
protected:
    void SetUp() override {
        fs::create_directories(folder / "bin");
        fs::create_directories(folder / "checkout");
        fs::copy_file(source_path("dev"), folder / "checkout/dev");
        fs::copy(source_path("scripts"), folder / "checkout/scripts");
        folder.write("checkout/environment/build.txt", "# A comment.\nninja\nfmt=12.1\n");
        for (const char* const program :
             {"bash", "cat", "chmod", "cp", "dirname", "grep", "mkdir", "mv", "nproc", "uname"}) {
            fs::create_symlink(on_path(program), folder / "bin" / program);
        }
    }

    // wget cannot read a local file.
    bool add_curl() const {
        const fs::path curl = on_path("curl");
        if (!curl.empty()) {
            fs::create_symlink(curl, folder / "bin/curl");
        }
        return !curl.empty();
    }

    // It notes its name and arguments, and makes what an installer makes.
    fs::path add_installer(const std::string& path, int status = 0) const {
        const std::string script = "#!/bin/sh\necho \"${0##*/} $*\" >> calls\nmkdir -p \"$5/conda-meta\"\nexit ";
        fs::path file = folder.write(path, script + std::to_string(status) + '\n');
        fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
        return file;
    }

    Finished set_up() const {
        return run_process({{folder / "checkout/dev", "setup"},
                            folder.path(),
                            {"PATH=" + (folder / "bin").string(),
                             "CRUMPLE_TOOLCHAIN=", "CRUMPLE_MICROMAMBA_URL=file://" + (folder / "release").string()}});
    }

    std::string calls() const { return fs::exists(folder / "calls") ? must(read_file(folder / "calls")) : ""; }

    std::string call(const std::string& start) const {
        return start + " --yes --quiet --prefix " + (folder / "checkout/.toolchain").string() +
               " --override-channels --channel conda-forge ninja fmt=12.1\n";
    }

    TempFolder folder;
};

TEST_F(Dev, with_no_installer_it_says_so_and_downloads_micromamba_once) {
    if (!add_curl()) {
        GTEST_SKIP() << "there is no curl";
    }
    fs::permissions(add_installer("release"), fs::perms::owner_exec, fs::perm_options::remove);
    const Finished first = set_up();
    EXPECT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.err, HasSubstr("there is no micromamba, mamba or conda on PATH; downloading"));
    EXPECT_EQ(calls(), call("micromamba create"));

    fs::remove(folder / "release");
    fs::remove(folder / "checkout/.toolchain/build.installed");
    const Finished second = set_up();
    EXPECT_EQ(second.status, 0) << second.err;
    EXPECT_EQ(calls(), call("micromamba create") + call("micromamba install"));
}

TEST_F(Dev, a_failed_download_names_the_setting_and_leaves_no_installer) {
    if (!add_curl()) {
        GTEST_SKIP() << "there is no curl";
    }
    const Finished finished = set_up();
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("the download failed: install micromamba, or set CRUMPLE_MICROMAMBA_URL"));
    EXPECT_FALSE(fs::exists(folder / "checkout/.cache/micromamba"));
    EXPECT_FALSE(fs::exists(folder / "checkout/.toolchain"));
}

TEST_F(Dev, micromamba_is_preferred_to_mamba_and_mamba_to_conda) {
    for (const std::string name : {"conda", "mamba", "micromamba"}) {
        add_installer("bin/" + name);
        fs::remove_all(folder / "checkout/.toolchain");
        fs::remove(folder / "calls");
        const Finished finished = set_up();
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_THAT(finished.err, Not(HasSubstr("downloading")));
        EXPECT_EQ(calls(), call(name + " create"));
    }
}

TEST_F(Dev, packages_are_installed_again_only_when_their_list_changes) {
    add_installer("bin/conda");
    ASSERT_EQ(set_up().status, 0);
    ASSERT_EQ(set_up().status, 0);
    EXPECT_EQ(calls(), call("conda create"));
    folder.write("checkout/environment/build.txt", "ninja\nfmt=12.1\n");
    ASSERT_EQ(set_up().status, 0);
    EXPECT_EQ(calls(), call("conda create") + call("conda install"));
}

TEST_F(Dev, an_install_that_failed_is_tried_again) {
    add_installer("bin/conda", 1);
    EXPECT_EQ(set_up().status, 1);
    add_installer("bin/conda");
    EXPECT_EQ(set_up().status, 0);
    EXPECT_EQ(calls(), call("conda create") + call("conda install"));
}

} // namespace
} // namespace crumple::test
