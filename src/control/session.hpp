// The state that commands keep beside the world.
#pragma once

#include "control/codec.hpp"
#include "control/command_log.hpp"
#include "control/events.hpp"
#include "control/prefab.hpp"
#include "control/scene_settings.hpp"
#include "io/input_watch.hpp"
#include "world/fields.hpp"

#include <crumple/control.hpp>
#include <crumple/recorder.hpp>

#include <map>

namespace crumple::control {

/// In one `space3d.step`.
inline constexpr std::uint32_t max_frames = 100'000'000;

struct NamedSnapshot {
    Snapshot snapshot;
    std::uint64_t hash = 0;
    SceneSettings scene_settings;
};

/// The recording that `space3d.record.start` began.
struct ActiveRecording {
    Recorder recorder;
    bool is_stopped = false, is_full = false;
};

/// Is called after each step, with the events since the one before. It may run any command that takes no step.
using Listener = std::function<void(std::span<const EventReport> events)>;

struct Call;

/// Callbacks that monitor a command, including the commands of a log that it replays.
struct Hooks {
    std::function<bool()> is_cancelled; ///< Is asked before each step.
    /// Follows each command. Its error takes the place of the result, and ends a replay.
    std::function<Status(Session& session, const Call& call, const Result<Json>& result)> after_command;
};

struct Session {
    Session(World& controlled, ControlOptions given);

    World* world;
    ControlOptions options;
    std::filesystem::path folder; ///< That the files in commands are relative to. Empty for the working folder.
    EventQueue events;
    std::map<std::string, NamedSnapshot, std::less<>> snapshots;
    Log log;
    std::optional<ActiveRecording> recording;
    SceneSettings scene_settings;
    PrefabCache prefabs;
    std::map<std::string, Paths> linked_files; ///< By the model or tyre file that the world has used.
    Paths inputs;                              ///< That no command may replace, beside those that the world uses now.
    bool force = false;                        ///< As if every command had that parameter.
    bool is_replay = false;                    ///< The commands come from a log, which may be from anywhere.
    /// Set while a command runs that the log gets if it succeeds. The command may give it other parameters than its
    /// own.
    std::optional<LogEntry> running;
    std::uint32_t open_steps = 0; ///< The frame count of the log's last entry, while more steps can be merged into it.

    std::vector<std::weak_ptr<const Listener>> listeners; ///< Each listens for as long as its owner keeps it.
    std::vector<EventReport> pending_events;              ///< Not yet sent to the listeners.
    bool is_calling_listeners = false;
    Hooks hooks;
    ControlWatcher watcher;

    /// For reading commands.
    Context context() const;
    /// For writing results, which name files so that a command can name them again.
    Context result_context() const;

    /// Takes the world's events, which its next step would discard.
    void take_events();
    /// Follows each step of the world, by a command or by the host: logs and records it, takes its events, calls the
    /// listeners.
    void after_step();
    /// Refuses while the listeners are being called.
    Status check_can_step() const;

    Result<const NamedSnapshot*> snapshot(std::string_view name) const;
    Result<Image> capture(const CaptureOptions& picture) const;
};

/// For the programs and bindings that work on a controller's session.
struct Access {
    static Session& of(Controller& controller) { return *controller.session_; }
};

/// Names the entities of a world, and leaves files as they are.
Context context_of(const World& world);

/// A handle as one number that JSON can hold.
std::uint64_t id_of(Entity entity);

/// Sixteen hexadecimal digits, since JSON's numbers do not hold 64 bits.
std::string to_hex(std::uint64_t hash);

/// The same error, about a parameter. A path that it had, such as a place in a file, moves into its message.
Error about(std::string_view parameter, const Error& error);

/// Takes the world back to where it was if `change` fails.
Status all_or_nothing(World& world, const std::function<Status()>& change);

} // namespace crumple::control
