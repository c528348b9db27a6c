#include "calls.hpp"

#include "core/error.hpp"
#include "interfaces.hpp"
#include "topics.hpp"

#include <random>

namespace crumple::bench {
namespace {

constexpr std::size_t larger = 10;

constexpr auto all_topics = std::to_array<Topic>({
    {"crates", 1000, prepare_crates},
    {"chains", 500, prepare_chains},
    {"track", 200'000, prepare_track},
    {"terrain", 40'000, prepare_terrain},
    {"cars", 100, prepare_cars},
    {"apart", 100, [](World& world, Job& job) { return prepare_traffic(world, job, 10); }},
    {"jam", 100, [](World& world, Job& job) { return prepare_traffic(world, job, 0.1f); }},
    {"trucks", 100, [](World& world, Job& job) { return prepare_trailers(world, job, false); }},
    {"trailers", 100, [](World& world, Job& job) { return prepare_trailers(world, job, true); }},
    {"drivers", 100, prepare_drivers},
    {"arcade", 1000, prepare_arcade},
    {"structures", 3, prepare_structures},
    {"boats", 50, prepare_boats},
});

class TemporaryFolder {
public:
    TemporaryFolder() { std::filesystem::create_directory(path_); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("crumple-calls-{:08x}", std::random_device()());
};

Result<Job> make_job(const Topic& topic, std::size_t size, std::string_view prefix,
                     const std::filesystem::path& folder) {
    Job job{size, folder};
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(topic.prepare(world, job));
    CRUMPLE_TRY(world.save_file(job.saved_world()));
    for (Workload& workload : job.workloads) {
        workload.name = fmt::format("{}-{}", topic.name, workload.name);
    }
    std::erase_if(job.workloads, [&](const Workload& workload) { return !workload.name.starts_with(prefix); });
    return job;
}

/// The times mean nothing unless every interface has done the same.
Status run_job(const Job& job, const Setup& setup, std::vector<Row>& rows) {
    std::map<std::string, std::uint64_t> hashes;
    for (const Interface& interface : interfaces()) {
        if (!setup.runs(interface.name, 1)) {
            continue;
        }
        CRUMPLE_TRY_ASSIGN(const Outcomes outcomes, within(interface.name, interface.run(job)));
        for (const Workload& workload : job.workloads) {
            const auto found = outcomes.find(workload.name);
            if (found == outcomes.end()) {
                continue;
            }
            if (hashes.emplace(workload.name, found->second.hash).first->second != found->second.hash) {
                return fail(ErrorCode::range, interface.name, "{} has left another world than in C++", workload.name);
            }
            rows.push_back({"calls", std::string(interface.name), 1, workload.unit,
                            found->second.ns / static_cast<double>(workload.units), workload.name, job.size});
        }
    }
    return {};
}

/// Caches alone can double the time for each unit.
void note_growth(std::span<const Row> usual, std::span<const Row> large, Report& report) {
    constexpr double most_growth = 2.5;
    for (std::size_t i = 0; i < usual.size(); ++i) {
        if (const double growth = large[i].ns / usual[i].ns; growth > most_growth) {
            report.notes.push_back(fmt::format("calls: {} through {} takes {:.1f} times as long for each {} at the "
                                               "larger size.",
                                               usual[i].call, usual[i].system, growth, usual[i].unit));
        }
    }
}

} // namespace

Status calls(std::string_view prefix, const Setup& setup, Report& report) {
    for (const Topic& topic : all_topics) {
        if (!topic.name.starts_with(prefix) && !prefix.starts_with(topic.name)) {
            continue;
        }
        std::array<std::vector<Row>, 2> rows;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const TemporaryFolder folder;
            const std::size_t size = topic.usual_size * (i == 0 ? 1 : larger);
            CRUMPLE_TRY_ASSIGN(const Job job, within(topic.name, make_job(topic, size, prefix, folder.path())));
            CRUMPLE_TRY(run_job(job, setup, rows[i]));
            report.rows.insert(report.rows.end(), rows[i].begin(), rows[i].end());
        }
        note_growth(rows[0], rows[1], report);
    }
    return {};
}

void print_calls(std::span<const Row> rows) {
    std::map<std::pair<std::string, std::size_t>, std::map<std::string_view, const Row*>> lines;
    for (const Row& row : rows) {
        lines[{row.call, row.size}][row.system] = &row;
    }
    fmt::print("{:24}{:>9}", "call", "size");
    for (const Interface& interface : interfaces()) {
        fmt::print("{:>11}", interface.name);
    }
    fmt::print("  ns for each\n");
    for (const auto& [key, cells] : lines) {
        fmt::print("{:24}{:9}", key.first, key.second);
        for (const Interface& interface : interfaces()) {
            const auto cell = cells.find(interface.name);
            fmt::print("{:>11}", cell == cells.end() ? "" : fmt::format("{:.1f}", cell->second->ns));
        }
        fmt::print("  {}\n", cells.begin()->second->unit);
    }
}

} // namespace crumple::bench
