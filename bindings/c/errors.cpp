#include "errors.hpp"

#include <array>
#include <cstdio>
#include <exception>

namespace crumple::c {
namespace {

struct LastError {
    const char* path = "";
    const char* message = "";
    Error error;
    std::array<char, 256> abandoned{}; ///< A message that needs no allocation, since memory may have run out.
};

LastError& last_error() {
    thread_local LastError last;
    return last;
}

CrumpleStatus report_abandoned(const char* cause) {
    LastError& last = last_error();
    std::snprintf(last.abandoned.data(), last.abandoned.size(), "the call was abandoned part of the way: %s", cause);
    last.path = "";
    last.message = last.abandoned.data();
    return CRUMPLE_E_ABANDONED;
}

} // namespace

CrumpleStatus report(const Error& error) {
    LastError& last = last_error();
    last.error = error;
    last.path = last.error.path.c_str();
    last.message = last.error.message.c_str();
    return static_cast<CrumpleStatus>(error.code) + 1;
}

CrumpleStatus report_exception() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return report_abandoned("memory ran out");
    } catch (const std::exception& exception) {
        return report_abandoned(exception.what());
    } catch (...) {
        return report_abandoned("a callback threw");
    }
}

Error null_argument(std::string_view argument) { return fail(code_of(CRUMPLE_E_ARGUMENT), argument, "cannot be null"); }

} // namespace crumple::c

using namespace crumple;

const char* crumple_status_name(CrumpleStatus status) {
    switch (status) {
    case CRUMPLE_OK: return "OK";
    case CRUMPLE_E_HANDLE: return "E_HANDLE";
    case CRUMPLE_E_ARGUMENT: return "E_ARGUMENT";
    case CRUMPLE_E_BUSY: return "E_BUSY";
    case CRUMPLE_E_ABANDONED: return "E_ABANDONED";
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals
    default: return to_string(status > 0 ? c::code_of(status) : ErrorCode::unsupported).data();
    }
}

const char* crumple_error_path() { return c::last_error().path; }
const char* crumple_error_message() { return c::last_error().message; }
const char* crumple_version() { return CRUMPLE_VERSION; }
