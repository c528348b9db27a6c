#include "control/command.hpp"

namespace crumple::control {
namespace {

struct ConfigureParams {
    Patch<WorldConfig> config;

    static Type table() { return record<ConfigureParams>("", fields_of<&ConfigureParams::config>()); }
};

Result<WorldConfig> configure(Session& session, const ConfigureParams& params) {
    CRUMPLE_TRY_ASSIGN(const WorldConfig config,
                       patched(session.context(), params.config.json, session.world->config()));
    CRUMPLE_TRY(session.world->configure(config));
    session.scene_settings.release(params.config.json);
    return config;
}

struct Origin {
    DVec3 origin;

    static Type table() {
        return record<Origin>(
            "", field<&Origin::origin>("origin", "m", origin_range, "Its x, y and z in the world's fixed frame.")
                    .required());
    }
};

Result<Origin> origin(Session& session, const Empty&) { return Origin{session.world->origin()}; }
Status move_origin(Session& session, const Origin& params) { return session.world->move_origin(params.origin); }

struct StepResult {
    std::uint64_t frame = 0;

    static Type table() { return record<StepResult>("", field<&StepResult::frame>("frame", "The steps so far.")); }
};

Result<StepResult> step(Session& session, const StepParams& params) {
    CRUMPLE_TRY(session.check_can_step());
    session.running.reset();
    session.open_steps = 0;
    // Frame by frame, so that events get their names while their entities exist.
    for (std::uint32_t i = 0; i < params.frames; ++i) {
        if (session.hooks.is_cancelled && session.hooks.is_cancelled()) {
            return fail(ErrorCode::rejected, "", "it was cancelled after {} of {} frames", i, params.frames);
        }
        CRUMPLE_TRY(session.world->step());
        session.after_step();
    }
    return StepResult{session.world->frame()};
}

struct EventsResult {
    std::vector<EventReport> events;
    std::optional<std::vector<EventReport>> withdrawn;
    std::optional<std::uint64_t> dropped;

    static Type table() {
        using T = EventsResult;
        return record<T>("", field<&T::events>("events", "Oldest first."),
                         field<&T::withdrawn>("withdrawn", "Those from before a restore that have not happened again."),
                         field<&T::dropped>("dropped", "How many older ones were lost, past the limit of 100,000."));
    }
};

Result<EventsResult> events(Session& session, const Empty&) {
    session.take_events();
    std::vector<EventReport> withdrawn = std::exchange(session.events.withdrawn, {}).reports();
    const std::uint64_t dropped = std::exchange(session.events.dropped, 0);
    return EventsResult{std::exchange(session.events.standing, {}).reports(),
                        withdrawn.empty() ? std::nullopt : std::optional(std::move(withdrawn)),
                        dropped > 0 ? std::optional(dropped) : std::nullopt};
}

struct ContactsResult {
    std::vector<Contact> contacts;

    static Type table() {
        return record<ContactsResult>("", field<&ContactsResult::contacts>("contacts", "Sorted by entity."));
    }
};

Result<ContactsResult> contacts(Session& session, const Empty&) {
    const std::span<const Contact> found = session.world->contacts();
    return ContactsResult{{found.begin(), found.end()}};
}

struct ProfilingParams {
    bool enabled = true;

    static Type table() {
        return record<ProfilingParams>("", field<&ProfilingParams::enabled>("enabled", "Whether to time each step."));
    }
};

Status set_profiling(Session& session, const ProfilingParams& params) {
    session.world->set_profiling(params.enabled);
    return {};
}

struct ProfileResult {
    std::vector<Stage> stages;

    static Type table() {
        return record<ProfileResult>("", field<&ProfileResult::stages>("stages", "In their order."));
    }
};

Result<ProfileResult> profile(Session& session, const Empty&) { return ProfileResult{session.world->profile()}; }

struct LinesResult {
    std::vector<DebugLine> lines;

    static Type table() { return record<LinesResult>("", field<&LinesResult::lines>("lines", "In the world.")); }
};

Result<LinesResult> debug_lines(Session& session, const DebugOptions& options) {
    CRUMPLE_TRY_ASSIGN(const std::span<const DebugLine> lines, session.world->debug_lines(options));
    return LinesResult{{lines.begin(), lines.end()}};
}

} // namespace

Type StepParams::table() {
    return record<StepParams>("", field<&StepParams::frames>("frames", "", {0, max_frames}, "How many steps to take."));
}

CommandGroup world_commands() {
    return {"The world",
            {command<configure>("space3d.configure", Effect::changes_world,
                                "Changes the settings that are given, and keeps the rest."),
             command<origin>("space3d.origin", Effect::reads, "Gives the point that positions are measured from."),
             command<move_origin>("space3d.move_origin", Effect::changes_world,
                                  "Measures positions from another point. Everything stays where it is."),
             command<step>("space3d.step", Effect::changes_world, "Moves time on."),
             command<events>("space3d.events", Effect::changes_session, "Gives the events since the last call."),
             command<contacts>("space3d.contacts", Effect::reads, "Gives the bodies that touched in the last step."),
             command<set_profiling>("space3d.set_profiling", Effect::changes_session,
                                    "Starts or stops timing the stages of each step."),
             command<profile>("space3d.profile", Effect::reads,
                              "Gives the time and the count of each stage of the last step."),
             command<debug_lines>("space3d.debug_lines", Effect::reads,
                                  "Gives lines that show what the simulation sees.")}};
}

} // namespace crumple::control
