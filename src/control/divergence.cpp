#include "control/divergence.hpp"

#include "control/command.hpp"
#include "control/log.hpp"
#include "io/file_reading.hpp"
#include "io/path_text.hpp"
#include "world/save/header.hpp"

#include <fmt/format.h>

namespace crumple::control {
namespace {

/// A world of its own, with the log that is still to be run in it, if any.
class Run {
public:
    Run(World world, std::optional<LogSource> log)
        : world_(std::move(world)), log_(std::move(log)), session_(world_, {.keep_log = false}) {}

    const World& world() const { return world_; }
    bool has_log() const { return log_.has_value(); }
    bool is_over() const { return steps_left_ == 0 && !next_; }

    Status read_ahead() {
        CRUMPLE_TRY_ASSIGN(next_, log_->next());
        return {};
    }

    /// Takes one step or runs one command, unless it is over.
    Status advance() {
        if (steps_left_ > 0) {
            --steps_left_;
            return world_.step();
        }
        if (!next_) {
            return {};
        }
        CRUMPLE_TRY(within(fmt::format("commands[{}]", done_++), next_->command == "space3d.step"
                                                                     ? count_steps(next_->params)
                                                                     : run_entry(session_, *std::move(next_))));
        return read_ahead();
    }

    /// Runs all that comes before the next step.
    Status prepare() {
        while (steps_left_ == 0 && !is_over()) {
            CRUMPLE_TRY(advance());
        }
        return {};
    }

private:
    Status count_steps(const Json& json) {
        CRUMPLE_TRY_ASSIGN(const auto params, decoded<StepParams>({}, json.is_null() ? Json::object() : json));
        steps_left_ = params.frames;
        return {};
    }

    World world_;
    std::optional<LogSource> log_;
    Session session_;
    std::optional<LogEntry> next_;
    std::uint64_t done_ = 0;
    std::uint32_t steps_left_ = 0;
};

using RunPtr = std::unique_ptr<Run>;

Result<RunPtr> run_of(LogSource log) {
    CRUMPLE_TRY_ASSIGN(World world, within("config", World::create(log.config)));
    auto run = std::make_unique<Run>(std::move(world), std::move(log));
    CRUMPLE_TRY(run->read_ahead());
    return run;
}

Result<RunPtr> run_of(const Snapshot& snapshot) {
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(world.restore(snapshot));
    return std::make_unique<Run>(std::move(world), std::nullopt);
}

Result<RunPtr> run_of_file(const std::string& path) {
    CRUMPLE_TRY_ASSIGN(std::ifstream file, open_for_reading(to_path(path)));
    std::string start(64, '\0');
    start.resize(file.read(start.data(), std::ssize(start)).gcount());
    if (!world::is_saved_world(start)) {
        CRUMPLE_TRY_ASSIGN(LogFile log, open_log(to_path(path)));
        return run_of(std::move(log.source));
    }
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(world.restore_file(to_path(path)));
    return std::make_unique<Run>(std::move(world), std::nullopt);
}

/// Null for the session's own world.
Result<RunPtr> open(const Session& session, const Source& source) {
    if (source.name && !source.path.empty()) {
        return fail(ErrorCode::range, "name", "give either name or path");
    }
    if (source.name) {
        CRUMPLE_TRY_ASSIGN(const NamedSnapshot* const kept, within("name", session.snapshot(*source.name)));
        return run_of(kept->snapshot);
    }
    Result<RunPtr> run = source.path.empty() ? RunPtr() : run_of_file(source.path);
    if (!run) {
        return about("path", run.error());
    }
    return run;
}

Result<RunPtr> own_run(const Session& session, bool by_log) {
    if (by_log && session.options.keep_log) {
        return run_of(session.log.source());
    }
    Snapshot now;
    session.world->save(now);
    return run_of(now);
}

// They are compared before each step too, so that an input that differs is named rather than all that it leads to.
Result<std::optional<Difference>> run_in_lockstep(Run& a, Run& b) {
    while (true) {
        CRUMPLE_TRY(within("a", a.prepare()));
        CRUMPLE_TRY(within("b", b.prepare()));
        std::optional<Difference> found = a.world().difference(b.world());
        if (found || (a.is_over() && b.is_over())) {
            return found;
        }
        CRUMPLE_TRY(within("a", a.advance()));
        CRUMPLE_TRY(within("b", b.advance()));
        if (found = a.world().difference(b.world()); found) {
            return found;
        }
    }
}

/// A log can pass a frame several times, and can change the world several times in each. This gives the world that
/// equals `moment`, or else the last one at its frame, or else the last of all.
Result<RunPtr> nearest_to(const World& moment, RunPtr run) {
    std::optional<Snapshot> last;
    while (true) {
        if (run->world().frame() == moment.frame()) {
            if (run->world().hash() == moment.hash()) {
                return run;
            }
            run->world().save(last.emplace());
        }
        if (run->is_over()) {
            return last ? run_of(*last) : std::move(run);
        }
        CRUMPLE_TRY(run->advance());
    }
}

} // namespace

Type Source::table() {
    return record<Source>("Source", field<&Source::path>("path", "A log or a saved world.").file().shorthand(),
                          field<&Source::name>("name", "A snapshot in memory."));
}

Result<std::optional<Difference>> find_divergence(const Session& session, const Source& a, const Source& b) {
    CRUMPLE_TRY_ASSIGN(RunPtr first, within("a", open(session, a)));
    CRUMPLE_TRY_ASSIGN(RunPtr second, within("b", open(session, b)));
    if (!first) {
        CRUMPLE_TRY_ASSIGN(first, own_run(session, second && second->has_log()));
    }
    if (!second) {
        CRUMPLE_TRY_ASSIGN(second, own_run(session, first->has_log()));
    }
    if (first->has_log() && second->has_log()) {
        CRUMPLE_TRY_ASSIGN(std::optional<Difference> found, run_in_lockstep(*first, *second));
        // The logs agree, but the host may have changed this world behind its log.
        const bool is_own = b.path.empty() && !b.name;
        return !found && is_own ? first->world().difference(*session.world) : found;
    }
    if (first->has_log()) {
        CRUMPLE_TRY_ASSIGN(first, within("a", nearest_to(second->world(), std::move(first))));
    } else {
        CRUMPLE_TRY_ASSIGN(second, within("b", nearest_to(first->world(), std::move(second))));
    }
    return first->world().difference(second->world());
}

} // namespace crumple::control
