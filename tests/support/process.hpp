#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::test {

struct Launch {
    std::vector<std::string> arguments;   ///< The program's path, then its arguments.
    std::filesystem::path folder;         ///< Empty for this process's.
    std::vector<std::string> environment; ///< `NAME=value`, on top of this process's.
};

struct Finished {
    int status = -1; ///< Negative when a signal ended it.
    std::string out, err;
};

/// A child process, with pipes to its standard input and output. One that stays silent for minutes throws.
class Process {
public:
    explicit Process(const Launch& launch);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// At most what a pipe holds, unless the child reads it without answering.
    void write(std::string_view text) const;
    std::string read_line();

    /// Closes its input and waits for its end.
    Finished finish();

private:
    bool read_more();

    int id_ = -1, input_ = -1, output_ = -1, errors_ = -1;
    std::string unread_;
};

Finished run_process(const Launch& launch, std::string_view input = {});

} // namespace crumple::test
