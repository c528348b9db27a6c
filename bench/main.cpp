#include "bin.hpp"
#include "calls/calls.hpp"
#include "core/error.hpp"
#include "dent.hpp"
#include "derby.hpp"
#include "drivers.hpp"
#include "fleet.hpp"
#include "pileup.hpp"
#include "prefabs.hpp"
#include "python.hpp"
#include "rays.hpp"
#include "replication.hpp"
#include "rollback.hpp"
#include "structure.hpp"
#include "traffic.hpp"
#include "vessel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <span>

namespace crumple::bench {
namespace {

constexpr std::string_view usage =
    R"(usage: crumple-bench [NAME...] [--json] [--simd best|scalar|avx2|avx512] [--only SYSTEM [--two-threads]]

  fleet            1,000 cars on hills, against Jolt's and Bullet's vehicles
  fleet-N          the same with N cars, up to 20,000
  fleet-cylinder   the same with cylinder wheels, against Jolt's
  fleet-dense      200 cars on triangles of 25 cm
  fleet-asleep     1,000 parked cars asleep, against the same awake
  motorcycles      1,000 motorcycles on the hills, against Jolt's
  tanks            1,000 tanks of 16 wheels, against Jolt's, with rays
  tanks-cylinder   the same with cylinder wheels
  boxes            4,000 boxes fall into a bin, against Jolt
  hulls            the same with rocks of 16 points
  pileup           200 cars steering into each other, with dents and parts, against the peers' without
  traffic          1,000 to 100,000 arcade cars at one density, against simulated ones
  prefab           cars that go into a running world, against the same piece by piece
  rays             batches of rays among cars, on the hills and on the desert track, against Jolt
  drivers          what a PathDriver adds to a car's step, on the hills and in a race
  dent             one impact and one settling step, against a scalar loop
  structure        32 awake structures at rest, against Jolt's soft body
  structure-asleep the fleet with sleeping structures, against none
  derby            24 rigged cars with structures for a minute: the worst step, against one of Jolt's fleet
  derby-100        the same for 100 sedans that drive at one spot
  vessel           1,000 barges on waves, against a scalar loop; also plain bodies, speedboats and model hulls
  rollback         saving and restoring 1,000 cars, against Jolt's; and 32 cars rolled back in a crash
  replication      the bytes of a driving car and of a crash
  python           1,000 cars with inputs and observations, from Python and from C++
  calls            every feature through C++, C, JSON, Python, Lua and JavaScript, at two sizes
  calls-PREFIX     those calls whose names start so

--only runs one row of the fleets, the bins, pileup or the derbies once, or one interface of calls, for a profile.
)";

struct Benchmark {
    std::string_view name;
    Status (*run)(const Setup& setup, Report& report);
};

template <Status (*Run)(Simd, Report&)> Status whole(const Setup& setup, Report& report) {
    return Run(setup.simd, report);
}

constexpr auto benchmarks = std::to_array<Benchmark>({
    {"fleet", [](const Setup& setup, Report& out) { return fleet("fleet", 1000, WheelShape::ray, setup, out); }},
    {"fleet-cylinder",
     [](const Setup& setup, Report& out) { return fleet("fleet-cylinder", 1000, WheelShape::cylinder, setup, out); }},
    {"fleet-dense", dense_fleet},
    {"fleet-asleep", sleeping_fleet},
    {"motorcycles", motorcycles},
    {"tanks", [](const Setup& setup, Report& out) { return tanks("tanks", WheelShape::ray, setup, out); }},
    {"tanks-cylinder",
     [](const Setup& setup, Report& out) { return tanks("tanks-cylinder", WheelShape::cylinder, setup, out); }},
    {"boxes", boxes},
    {"hulls", hulls},
    {"pileup", pileup},
    {"traffic", whole<traffic>},
    {"prefab", [](const Setup&, Report& out) { return prefabs(CRUMPLE_DATA_DIR, out); }},
    {"rays", [](const Setup& setup, Report& out) { return rays(CRUMPLE_DATA_DIR, setup, out); }},
    {"drivers", [](const Setup& setup, Report& out) { return drivers(CRUMPLE_DATA_DIR, setup, out); }},
    {"dent", [](const Setup& setup, Report& out) { return dent(CRUMPLE_DATA_DIR, setup.simd, out); }},
    {"structure", whole<structure>},
    {"structure-asleep", whole<sleeping_structures>},
    {"derby", [](const Setup& setup, Report& out) { return derby(CRUMPLE_DATA_DIR, setup, out); }},
    {"derby-100", derby_100},
    {"vessel", [](const Setup& setup, Report& out) { return vessel(CRUMPLE_DATA_DIR, setup.simd, out); }},
    {"rollback", whole<rollback>},
    {"replication", whole<replication>},
    {"python", whole<python>},
    {"calls", [](const Setup& setup, Report& out) { return calls("", setup, out); }},
});

constexpr std::size_t most_cars = 20'000;
constexpr std::string_view some_calls = "calls-";

struct Options {
    std::vector<std::string> names;
    bool json = false;
    Setup setup;
};

/// The N of `fleet-N`, or zero.
std::size_t fleet_size(std::string_view name) {
    constexpr std::string_view prefix = "fleet-";
    std::size_t cars = 0;
    const char* end = name.data() + name.size();
    const bool is_number =
        name.starts_with(prefix) && std::from_chars(name.data() + prefix.size(), end, cars).ptr == end;
    return is_number && cars <= most_cars ? cars : 0;
}

std::optional<Options> parse(std::span<char*> arguments) {
    constexpr std::array<std::string_view, 4> targets{"best", "scalar", "avx2", "avx512"};
    std::vector<std::string> all(benchmarks.size());
    std::ranges::transform(benchmarks, all.begin(), &Benchmark::name);
    Options options;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view argument = arguments[i];
        if (argument == "--json") {
            options.json = true;
        } else if (argument == "--simd" && i + 1 < arguments.size() &&
                   std::ranges::count(targets, arguments[i + 1]) > 0) {
            options.setup.simd = static_cast<Simd>(std::ranges::find(targets, arguments[++i]) - targets.begin());
        } else if (argument == "--only" && i + 1 < arguments.size()) {
            options.setup.only = arguments[++i];
        } else if (argument == "--two-threads") {
            options.setup.only_threads = 2;
        } else if (std::ranges::count(all, argument) > 0 || fleet_size(argument) > 0 ||
                   argument.starts_with(some_calls)) {
            options.names.emplace_back(argument);
        } else {
            fmt::print(stderr, "crumple-bench: cannot use '{}'\n\n{}", argument, usage);
            return {};
        }
    }
    options.names = options.names.empty() ? all : options.names;
    return options;
}

Status run(const std::string& name, const Setup& setup, Report& report) {
    fmt::print(stderr, "running {}\n", name);
    const std::size_t rows_before = report.rows.size();
    if (const std::size_t cars = fleet_size(name); cars > 0) {
        CRUMPLE_TRY(fleet(name, cars, WheelShape::ray, setup, report));
    } else if (name.starts_with(some_calls)) {
        CRUMPLE_TRY(calls(std::string_view(name).substr(some_calls.size()), setup, report));
    } else {
        CRUMPLE_TRY(std::ranges::find(benchmarks, name, &Benchmark::name)->run(setup, report));
    }
    if (report.rows.size() == rows_before) {
        return fail(ErrorCode::range, "--only", "it has no row for '{}' on {} threads", setup.only, setup.only_threads);
    }
    return {};
}

void print_json(const Report& report) {
    std::vector<std::string> rows;
    rows.reserve(report.rows.size());
    for (const Row& row : report.rows) {
        const std::string call =
            row.call.empty() ? "" : fmt::format(R"(, "call": "{}", "size": {})", row.call, row.size);
        rows.push_back(fmt::format(R"({{"bench": "{}", "system": "{}", "threads": {}, "unit": "{}", "ns": {:.2f}{}}})",
                                   row.bench, row.system, row.threads, row.unit, row.ns, call));
    }
    fmt::print("{{\"rows\": [\n  {}\n]}}\n", fmt::join(rows, ",\n  "));
}

void print_systems(std::span<const Row> rows) {
    fmt::print("{:18}{:11}{:>8}{:>14}  {:24}{:>12}\n", "bench", "system", "threads", "ns", "for each", "× crumple's");
    for (const Row& row : rows) {
        const auto ours = std::ranges::find_if(rows, [&](const Row& other) {
            return other.bench == row.bench && other.threads == row.threads && other.system == "crumple";
        });
        fmt::print("{:18}{:11}{:8}{:14.1f}  {:24}{:12.2f}\n", row.bench, row.system, row.threads, row.ns, row.unit,
                   ours == rows.end() ? 1 : row.ns / ours->ns);
    }
}

void print_table(const Report& report) {
    std::vector<Row> systems;
    std::vector<Row> of_calls;
    std::ranges::partition_copy(report.rows, std::back_inserter(systems), std::back_inserter(of_calls),
                                [](const Row& row) { return row.call.empty(); });
    if (!systems.empty()) {
        print_systems(systems);
    }
    if (!of_calls.empty()) {
        print_calls(of_calls);
    }
}

int run_all(std::span<char*> arguments) {
    const std::optional<Options> options = parse(arguments);
    if (!options) {
        return 2;
    }
    Report report;
    int exit_code = 0;
    for (const std::string& name : options->names) {
        if (const Status status = run(name, options->setup, report); !status) {
            fmt::print(stderr, "crumple-bench: {}: {}\n", name, to_string(status.error()));
            exit_code = 1;
        }
    }
    (options->json ? print_json : print_table)(report);
    for (const std::string& note : report.notes) {
        fmt::print(stderr, "{}\n", note);
    }
    return exit_code;
}

} // namespace
} // namespace crumple::bench

int main(int count, char** arguments) { return crumple::bench::run_all(std::span(arguments, count).subspan(1)); }
