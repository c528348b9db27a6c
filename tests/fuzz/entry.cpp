// Joins one harness, CRUMPLE_HARNESS, to libFuzzer. run.py starts it in the folder where findings are kept.
#include "fuzz/mutation.hpp"

#include <sys/time.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <new>
#include <set>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,readability-non-const-parameter): not ours
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace {

namespace fs = std::filesystem;
using namespace crumple::fuzz;

Harness harness() { return CRUMPLE_HARNESS(); }

std::optional<std::string_view> running;
bool is_at_fault = false;

/// For faults that leave the process sound, so that it need not start again.
void keep_finding() {
    is_at_fault = true;
    if (running) {
        const std::string name = "fault-" + std::to_string(std::hash<std::string_view>()(*running));
        std::fprintf(stderr, "Test unit written to %s\n", put(name, *running).c_str());
    }
}

/// An input asked for memory that the limits allow, but that would take seconds to fill.
struct TooHeavy {};

/// libFuzzer's own limits are on the wall's clock, and on a busy machine they report hangs that are none.
void abort_after(long processor_seconds) {
    const itimerval once{.it_value{.tv_sec = processor_seconds}};
    setitimer(ITIMER_VIRTUAL, &once, nullptr);
}

void run(std::string_view input) {
    static std::set<std::string> seen;
    try {
        static_cast<void>(run_confined(harness(), input));
    } catch (const TooHeavy&) { // NOLINT(bugprone-empty-catch): it is no fault
    } catch (const std::exception& problem) {
        if (seen.insert(problem.what()).second) {
            std::fprintf(stderr, "SUMMARY: %s\n", problem.what());
            keep_finding();
        }
        is_at_fault = true;
    }
}

std::string scramble(std::string_view bytes) {
    std::string changed(bytes);
    changed.resize(bytes.size() + 256);
    changed.resize(LLVMFuzzerMutate(changed.data(), bytes.size(), changed.size()));
    return changed;
}

} // namespace

// What is past every limit goes through, for libFuzzer to report.
void* operator new(std::size_t size) {
    if (running && size > std::size_t{16} << 20U && size <= (std::size_t{1} << 31U) + 1) {
        throw TooHeavy(); // NOLINT(bugprone-std-exception-baseclass): the readers answer those that have it
    }
    return std::malloc(size);
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

extern "C" void __ubsan_on_report() { keep_finding(); }

extern "C" int LLVMFuzzerInitialize(int*, char***) {
    std::signal(SIGVTALRM, [](int) { std::abort(); });
    std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); }); // Ends the run in good order.
    if (fs::is_directory("corpus") && fs::is_empty("corpus")) {
        for (int number = 0; const std::string& seed : harness().seeds()) {
            put("corpus/seed-" + std::to_string(++number), seed);
        }
    }
    return 0;
}

/// Inputs that are slow or at fault stay out of the corpus.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::clock_t start = std::clock();
    is_at_fault = false;
    running = {data, size};
    abort_after(10);
    run(*running);
    abort_after(0);
    running.reset();
    return is_at_fault || std::clock() - start > CLOCKS_PER_SEC / 2 ? -1 : 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    return mutated({data, size}, harness().syntax, scramble, random).copy(data, most);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const char* data, std::size_t size, const char* donor,
                                                 std::size_t donor_size, char* out, std::size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    return crossed({data, size}, {donor, donor_size}, harness().syntax, random).copy(out, most);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,readability-non-const-parameter)
