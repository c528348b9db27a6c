#include "program.hpp"

#include <cstdio>

namespace crumple::app {

Exit failure(const Error& error) {
    std::fprintf(stderr, "crumple: %s\n", to_string(error).c_str());
    return Exit::failed;
}

Exit wrong_call(const Error& error) {
    failure(error);
    return Exit::wrong_call;
}

Exit print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        return failure({ErrorCode::file, "", "cannot write to standard output"});
    }
    return Exit::success;
}

} // namespace crumple::app
