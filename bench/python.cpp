#include "python.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "fleet.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <ctime>

namespace crumple::bench {
namespace {

constexpr std::size_t fleet_size = 1000;
constexpr int warm_up_rounds = 6;
constexpr int rounds = 123;
constexpr int steps_per_round = 10;

struct Round {
    double ns = 0; ///< Of the processor's time, since the two sides are two processes.
    std::uint64_t hash = 0;
};

class NativeFleet {
public:
    explicit NativeFleet(World world) : world_(std::move(world)) {}

    /// Gives the saved world, and starts from it too: one that has been restored lies differently in memory.
    Result<std::vector<std::byte>> populate() {
        CRUMPLE_TRY(world_.spawn("Hills", {.body = Body{.kind = BodyKind::fixed, .shape = scenes::hills()}}));
        for (const Pose& pose : scenes::fleet_poses(fleet_size)) {
            CRUMPLE_TRY_ASSIGN(const Entity car, world_.spawn(fmt::format("Car{}", cars_.size()), scenes::sedan(pose)));
            CRUMPLE_TRY(world_.set_velocity(car, pose.rotation * Vec3{0, 0, FleetScene::start_speed}));
            cars_.push_back(car);
        }
        CRUMPLE_TRY_ASSIGN(std::vector<std::byte> saved, world_.save_bytes());
        CRUMPLE_TRY(world_.restore_bytes(saved));
        return saved;
    }

    Result<Round> drive() {
        const std::clock_t start = std::clock();
        for (int step = 0; step < steps_per_round; ++step) {
            CRUMPLE_TRY(world_.telemetry(cars_, telemetry_));
            CRUMPLE_TRY(world_.poses(cars_, poses_));
            for (std::size_t i = 0; i < fleet_size; ++i) {
                inputs_[i] = {.throttle = std::clamp(0.5f * (16 - telemetry_[i].forward_speed), 0.0f, 1.0f),
                              .steer = std::clamp(2 * poses_[i].rotation.y + 0.05f, -1.0f, 1.0f),
                              .analog = true};
            }
            CRUMPLE_TRY(world_.set_inputs(cars_, inputs_));
            CRUMPLE_TRY(world_.step());
        }
        const double ns = 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        return Round{ns, world_.hash()};
    }

    float least_speed() const { return std::ranges::min(telemetry_, {}, &Telemetry::forward_speed).forward_speed; }

private:
    World world_;
    std::vector<Entity> cars_;
    std::vector<Telemetry> telemetry_{fleet_size};
    std::vector<Pose> poses_{fleet_size};
    std::vector<VehicleInput> inputs_{fleet_size};
};

/// The script reads the saved world, and then answers each line of its input with a round.
class PythonFleet {
public:
    PythonFleet(Simd simd, std::span<const std::byte> saved, bool with_wheels) {
        constexpr std::array targets{"best", "scalar", "avx2", "avx512"};
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) {
            return;
        }
        const std::string command =
            fmt::format("{} {} {} {} {} >/dev/fd/{}", CRUMPLE_PYTHON_FLEET, targets.at(static_cast<std::size_t>(simd)),
                        fleet_size, saved.size(), with_wheels, ends[1]);
        requests_.reset(popen(command.c_str(), "w")); // NOLINT(bugprone-command-processor): the build gave the command
        close(ends[1]);
        replies_.reset(fdopen(ends[0], "r"));
        if (!requests_ || !read_line()) {
            requests_.reset();
            return;
        }
        std::fwrite(saved.data(), 1, saved.size(), requests_.get());
    }

    Result<Round> drive() {
        if (requests_) {
            fmt::print(requests_.get(), "{}\n", steps_per_round);
            std::fflush(requests_.get());
        }
        const std::optional<std::string> line = requests_ ? read_line() : std::nullopt;
        if (!line) {
            return fail(ErrorCode::unsupported, "python", "the script has stopped");
        }
        return Round{std::stod(*line), std::stoull(line->substr(line->find(' ')), nullptr, 16)};
    }

private:
    std::optional<std::string> read_line() {
        std::array<char, 64> line{};
        const bool is_read = replies_ && std::fgets(line.data(), line.size(), replies_.get()) != nullptr;
        return is_read ? std::optional<std::string>(line.data()) : std::nullopt;
    }

    using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    Stream replies_{nullptr, std::fclose}, requests_{nullptr, pclose};
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

Status python(Simd simd, Report& report) {
    CRUMPLE_TRY_ASSIGN(World world, World::create({.sleeping = false}, {1, simd}));
    NativeFleet native(std::move(world));
    CRUMPLE_TRY_ASSIGN(const auto saved, native.populate());
    PythonFleet whole(simd, saved, true);
    PythonFleet lean(simd, saved, false);

    constexpr std::array systems{"crumple", "python", "no-wheels"};
    std::array<std::vector<double>, systems.size()> ns;
    for (int round = -warm_up_rounds; round < rounds; ++round) {
        const std::array turns{native.drive(), whole.drive(), lean.drive()};
        for (std::size_t i = 0; i < systems.size(); ++i) {
            CRUMPLE_TRY_ASSIGN(const Round turn, turns[i]);
            if (turn.hash != turns[0]->hash) {
                return fail(ErrorCode::range, systems[i], "its world has parted from the one in C++");
            }
            if (round >= 0) {
                ns[i].push_back(turn.ns / (fleet_size * steps_per_round));
            }
        }
        if (native.least_speed() < 10) {
            return fail(ErrorCode::range, "crumple", "a car has slowed to {:.1f} m/s", native.least_speed());
        }
    }
    for (std::size_t i = 0; i < systems.size(); ++i) {
        report.rows.push_back({"python", systems[i], 1, "car and step", median(ns[i])});
    }
    report.notes.emplace_back(
        "python: no-wheels is Python without the wheels' telemetry. All had the same hash after every round.");
    return {};
}

} // namespace crumple::bench
