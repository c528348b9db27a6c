#include "io/path_text.hpp"
#include "support/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace crumple::test {
namespace {

std::wstring widened(const std::string& text) { return to_path(text).native(); }

/// Backslashes are special only before a quote.
std::wstring as_one_word(const std::wstring& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        text.append(letter == L'"' ? backslashes + 1 : 0, L'\\') += letter;
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L"\" ";
}

std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{};
    if (_pipe(ends.data(), 1U << 16U, _O_BINARY | _O_NOINHERIT) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    return ends;
}

HANDLE inherited(int file) {
    auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(file)); // NOLINT(performance-no-int-to-ptr): it is one
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

/// The first of two values of one name counts.
std::wstring environment_with(const std::vector<std::string>& added) {
    std::wstring block;
    for (const std::string& variable : added) {
        block += widened(variable) + L'\0';
    }
    wchar_t* const own = GetEnvironmentStringsW();
    for (const wchar_t* variable = own; *variable != L'\0'; variable += wcslen(variable) + 1) {
        block.append(variable) += L'\0';
    }
    FreeEnvironmentStringsW(own);
    return block;
}

bool append_some(int file, std::string& text) {
    std::array<char, 4096> chunk{};
    const int count = _read(file, chunk.data(), chunk.size());
    text.append(chunk.data(), std::max(count, 0));
    return count > 0;
}

} // namespace

Process::Process(const Launch& launch) {
    std::FILE* const errors = std::tmpfile();
    errors_ = _dup(_fileno(errors));
    std::fclose(errors);
    const auto [child_input, input] = open_pipe();
    const auto [output, child_output] = open_pipe();
    input_ = input;
    output_ = output;

    std::wstring line;
    for (const std::string& argument : launch.arguments) {
        line += as_one_word(widened(argument));
    }
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = inherited(child_input),
                       .hStdOutput = inherited(child_output),
                       .hStdError = inherited(errors_)};
    PROCESS_INFORMATION child{};
    const bool started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                                        environment_with(launch.environment).data(),
                                        launch.folder.empty() ? nullptr : launch.folder.c_str(), &start, &child) != 0;
    _close(child_input);
    _close(child_output);
    if (!started) {
        throw std::runtime_error("cannot start " + launch.arguments.front());
    }
    CloseHandle(child.hThread);
    id_ = HandleToLong(child.hProcess);
}

Process::~Process() {
    if (id_ > 0) {
        TerminateProcess(LongToHandle(id_), 1);
        WaitForSingleObject(LongToHandle(id_), INFINITE);
    }
    for (const int file : {input_, output_, errors_}) {
        if (file >= 0) {
            _close(file);
        }
    }
}

void Process::write(std::string_view text) const {
    if (std::cmp_not_equal(_write(input_, text.data(), static_cast<unsigned>(text.size())), text.size())) {
        throw std::runtime_error("the child does not take its input");
    }
}

bool Process::read_more() { return append_some(output_, unread_); }

Finished Process::finish() {
    _close(std::exchange(input_, -1));
    while (read_more()) {
    }
    HANDLE child = LongToHandle(std::exchange(id_, -1));
    DWORD status = 0;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    Finished finished{static_cast<int>(status), std::move(unread_)};
    _lseek(errors_, 0, SEEK_SET);
    while (append_some(errors_, finished.err)) {
    }
    return finished;
}

} // namespace crumple::test
