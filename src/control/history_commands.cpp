#include "control/command.hpp"
#include "control/log.hpp"
#include "control/paths.hpp"
#include "control/scene.hpp"
#include "core/file.hpp"

namespace crumple::control {
namespace {

struct Moment {
    std::string hash;
    std::uint64_t frame = 0;

    static Type table() {
        return record<Moment>("", field<&Moment::hash>("hash", "Of the whole state, as 16 hexadecimal digits."),
                              field<&Moment::frame>("frame", "The steps so far."));
    }
};

Moment moment_of(const World& world) { return {to_hex(world.hash()), world.frame()}; }

Result<Moment> hash(Session& session, const Nothing&) { return moment_of(*session.world); }

struct SnapshotParams {
    std::optional<std::string> name, path;

    static Type table() {
        using T = SnapshotParams;
        return record<T>("", field<&T::name>("name", "Of a snapshot in memory."),
                         field<&T::path>("path", "Of a saved world. This release refuses it."));
    }
};

Result<std::string> snapshot_name(const SnapshotParams& params) {
    if (params.path) {
        return fail(ErrorCode::unsupported, "path",
                    "this release has no saved worlds: give a name, or write a log with space3d.log");
    }
    if (!params.name) {
        return fail(ErrorCode::missing_field, "name", "is missing");
    }
    return *params.name;
}

Result<Moment> snapshot(Session& session, const SnapshotParams& params) {
    CRUMPLE_TRY_ASSIGN(const std::string name, snapshot_name(params));
    NamedSnapshot& kept = session.snapshots[name];
    session.world->save(kept.snapshot);
    kept.hash = session.world->hash();
    return Moment{to_hex(kept.hash), session.world->frame()};
}

Result<Moment> restore(Session& session, const SnapshotParams& params) {
    CRUMPLE_TRY_ASSIGN(const std::string name, snapshot_name(params));
    CRUMPLE_TRY_ASSIGN(const NamedSnapshot* const kept, within("name", session.snapshot(name)));
    CRUMPLE_TRY(session.world->restore(kept->snapshot));
    return moment_of(*session.world);
}

struct FileParams {
    std::string path;

    static Type table() { return record<FileParams>("", path_row<&FileParams::path>("The file.")); }
};

struct LogResult {
    Moment moment;
    std::uint64_t commands = 0;

    static Type table() {
        return record<LogResult>("", fields_of<&LogResult::moment>(),
                                 field<&LogResult::commands>("commands", "How many the log holds."));
    }
};

Result<LogResult> log_to_file(Session& session, const FileParams& params) {
    if (!session.options.keep_log) {
        return fail(ErrorCode::unsupported, "", "no log is kept, since the host turned keep_log off");
    }
    CRUMPLE_TRY(write_log(session, params.path));
    return LogResult{moment_of(*session.world), session.log.entries.size()};
}

struct ReplayResult {
    LogResult reached;
    bool matches = false;

    static Type table() {
        using T = ReplayResult;
        return record<T>("", fields_of<&T::reached>(),
                         field<&T::matches>("matches", "Whether the hash is the one that the log was written with."));
    }
};

Result<ReplayResult> replay_file(Session& session, const FileParams& params) {
    CRUMPLE_TRY_ASSIGN(const Recording recording, read_log(params.path));
    if (const Status status = replay(session, recording.log); !status) {
        return in_file(params.path, status.error());
    }
    const Moment moment = moment_of(*session.world);
    return ReplayResult{{moment, recording.log.entries.size()}, moment.hash == recording.hash};
}

struct LoadParams {
    std::optional<std::string> path;
    Json scene;

    static Type table() {
        using T = LoadParams;
        return record<T>("", field<&T::path>("path", "A scene file.").file(),
                         field<&T::scene>("scene", "What such a file holds, in place of path."));
    }
};

struct SceneResult {
    std::uint64_t entities = 0;

    static Type table() { return record<SceneResult>("", field<&SceneResult::entities>("entities", "How many.")); }
};

Status load_file(Session& session, const std::filesystem::path& path) {
    CRUMPLE_TRY_ASSIGN(Json scene, read_json_file(path));
    const std::filesystem::path folder = plain_folder(path.parent_path());
    if (const Status status = load_scene(*session.world, scene, folder); !status) {
        return in_file(path, status.error());
    }
    // The log holds the scene itself, since the file may be saved over.
    session.running->params = to_line(Json::object().add("scene", std::move(scene)));
    session.running->folder = folder;
    return {};
}

Result<SceneResult> load(Session& session, const LoadParams& params) {
    if (params.path.has_value() == !params.scene.is_null()) {
        return fail(params.path ? ErrorCode::range : ErrorCode::missing_field, "path", "give either path or scene");
    }
    CRUMPLE_TRY(params.path ? load_file(session, *params.path)
                            : within("scene", load_scene(*session.world, params.scene, session.folder)));
    return SceneResult{session.world->entities().size()};
}

Result<SceneResult> save(Session& session, const FileParams& params) {
    const std::filesystem::path path = params.path;
    CRUMPLE_TRY_ASSIGN(const Json scene, scene_of(*session.world, path.parent_path()));
    CRUMPLE_TRY(within("path", write_file(path, to_page(scene))));
    return SceneResult{session.world->entities().size()};
}

} // namespace

CommandGroup history_commands() {
    return {
        "Scenes, snapshots and the log",
        {command<load>("space3d.load", Effect::changes_world,
                       "Replaces all that is in the world with a scene, at frame 0."),
         command<save>("space3d.save", Effect::writes_file, "Writes the world as a scene, without its damage."),
         command<hash>("space3d.hash", Effect::reads, "Gives a hash that is equal wherever the state is."),
         command<snapshot>("space3d.snapshot", Effect::changes_world, "Keeps this moment under a name."),
         command<restore>("space3d.restore", Effect::changes_world, "Goes back to a moment that was kept."),
         command<log_to_file>("space3d.log", Effect::writes_file, "Writes every command that has changed the world."),
         command<replay_file>("space3d.replay", Effect::changes_world,
                              "Runs a log from a new world, in place of this world and its snapshots.")}};
}

} // namespace crumple::control
