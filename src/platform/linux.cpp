#include "platform/linux.hpp"

#include <dlfcn.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <memory>

namespace crumple {
namespace {

std::vector<char*> as_arguments(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

} // namespace

std::filesystem::path running_program() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

bool run_program(std::vector<std::string> words) {
    pid_t child = 0;
    int status = -1;
    return posix_spawn(&child, words[0].c_str(), nullptr, nullptr, as_arguments(words).data(), environ) == 0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

void become_program(std::vector<std::string> words) { execv(words[0].c_str(), as_arguments(words).data()); }

void end_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

std::string path_of_open_file(std::FILE* file) { return "/proc/self/fd/" + std::to_string(fileno(file)); }

void* function_of_loaded(const char* library, const char* name) {
    const std::unique_ptr<void, int (*)(void*)> loaded(dlopen(library, RTLD_LAZY | RTLD_NOLOAD), dlclose);
    return loaded ? dlsym(loaded.get(), name) : nullptr;
}

std::filesystem::path library_holding(const void* address) {
    Dl_info found{};
    return dladdr(address, &found) != 0 ? found.dli_fname : "";
}

void set_environment(const char* name, const char* value) {
    if (value != nullptr) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}

} // namespace crumple
