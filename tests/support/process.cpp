#include "support/process.hpp"

#include <stdexcept>

namespace crumple::test {

std::string Process::read_line() {
    while (unread_.find('\n') == std::string::npos) {
        if (!read_more()) {
            throw std::runtime_error("the child ended without answering");
        }
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

Finished run_process(const Launch& launch, std::string_view input) {
    Process process(launch);
    process.write(input);
    return process.finish();
}

} // namespace crumple::test
