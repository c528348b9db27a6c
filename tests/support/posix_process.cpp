#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace crumple::test {
namespace {

constexpr int patience_ms = 300'000;

std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || fcntl(ends[0], F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(ends[1], F_SETFD, FD_CLOEXEC) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    return ends;
}

bool append_some(int file, std::string& text) {
    std::array<char, 4096> chunk{};
    const ssize_t count = read(file, chunk.data(), chunk.size());
    text.append(chunk.data(), std::max<ssize_t>(count, 0));
    return count > 0;
}

} // namespace

Process::Process(const Launch& launch) {
    std::FILE* const errors = std::tmpfile();
    errors_ = fcntl(fileno(errors), F_DUPFD_CLOEXEC, 0);
    std::fclose(errors);
    std::vector<std::string> words{"env"};
    words.insert(words.end(), launch.environment.begin(), launch.environment.end());
    words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        pointers[i] = words[i].data();
    }
    // A child that ends early should fail its test, and not end the test program.
    std::signal(SIGPIPE, SIG_IGN);
    const auto [child_input, input] = open_pipe();
    const auto [output, child_output] = open_pipe();
    id_ = fork();
    if (id_ == 0) {
        dup2(child_input, STDIN_FILENO);
        dup2(child_output, STDOUT_FILENO);
        dup2(errors_, STDERR_FILENO);
        if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0) {
            execvp(pointers[0], pointers.data());
        }
        _exit(127);
    }
    close(child_input);
    close(child_output);
    input_ = input;
    output_ = output;
    if (id_ < 0) {
        throw std::runtime_error("cannot start " + launch.arguments.front());
    }
}

Process::~Process() {
    if (id_ > 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
    for (const int file : {input_, output_, errors_}) {
        close(file);
    }
}

void Process::write(std::string_view text) const {
    if (!text.empty() && std::cmp_not_equal(::write(input_, text.data(), text.size()), text.size())) {
        throw std::runtime_error("the child does not take its input");
    }
}

bool Process::read_more() {
    pollfd waited{.fd = output_, .events = POLLIN};
    if (poll(&waited, 1, patience_ms) <= 0) {
        throw std::runtime_error("the child does not answer");
    }
    return append_some(output_, unread_);
}

Finished Process::finish() {
    close(std::exchange(input_, -1));
    while (read_more()) {
    }
    int status = 0;
    waitpid(std::exchange(id_, -1), &status, 0);
    Finished finished{WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), std::move(unread_)};
    lseek(errors_, 0, SEEK_SET);
    while (append_some(errors_, finished.err)) {
    }
    return finished;
}

} // namespace crumple::test
