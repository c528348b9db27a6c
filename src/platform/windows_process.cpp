#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdlib>
#include <initializer_list>

namespace crumple {
namespace {

void (*handle_request)(int) = nullptr;

// This has a thread of its own. When a window is closed, the process ends as soon as it returns.
BOOL WINAPI on_console_event(DWORD /*event*/) {
    handle_request(static_cast<int>(STATUS_CONTROL_C_EXIT));
    Sleep(INFINITE);
    return TRUE;
}

} // namespace

void use_plain_streams() {
    for (std::FILE* const stream : {stdin, stdout, stderr}) {
        static_cast<void>(_setmode(_fileno(stream), _O_BINARY));
    }
    // The console outlives the program.
    static const UINT earlier = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(earlier);
    });
}

std::FILE* take_standard_output() {
    std::FILE* const own = _fdopen(_dup(_fileno(stdout)), "wb");
    static_cast<void>(_dup2(_fileno(stderr), _fileno(stdout)));
    return own;
}

std::optional<unsigned> terminal_columns() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) == 0) {
        return std::nullopt;
    }
    return screen.dwSize.X;
}

void catch_requests_to_end(void (*handler)(int request)) {
    handle_request = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void end_as_requested(int request) { std::_Exit(request); }

} // namespace crumple
