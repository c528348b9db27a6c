#include "control/command.hpp"
#include "control/divergence.hpp"
#include "control/document.hpp"
#include "control/log.hpp"
#include "control/outputs.hpp"
#include "control/scene.hpp"
#include "io/base64.hpp"
#include "io/bytes.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "world/save/header.hpp"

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

Result<Moment> hash(Session& session, const Empty&) { return moment_of(*session.world); }

struct Place {
    std::optional<std::string> name;
    std::string path;

    static Type table() {
        using T = Place;
        return record<T>("", field<&T::name>("name", "Of a snapshot in memory."),
                         field<&T::path>("path", "Of a saved world, in place of name.").file());
    }
};

struct SnapshotParams {
    Place place;
    bool force = false;

    static Type table() {
        using T = SnapshotParams;
        return record<T>("", fields_of<&T::place>(), force_row<&T::force>());
    }
};

Status check_one_given(int given) {
    if (given != 1) {
        return fail(given == 0 ? ErrorCode::missing_field : ErrorCode::range, "name", "give either name or path");
    }
    return {};
}

/// Its checksum shows that nobody has edited it, whichever machine or release wrote it.
bool is_whole_saved_world(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path);
    return bytes && world::unwrap(*bytes);
}

Result<Moment> snapshot(Session& session, const SnapshotParams& params) {
    const auto& [name, path] = params.place;
    CRUMPLE_TRY(check_one_given((name ? 1 : 0) + (path.empty() ? 0 : 1)));
    if (name) {
        NamedSnapshot& kept = session.snapshots[*name];
        session.world->save(kept.snapshot);
        kept.hash = session.world->hash();
        kept.scene_settings = session.scene_settings;
        return Moment{to_hex(kept.hash), session.world->frame()};
    }
    if (session.is_replay) {
        return fail(ErrorCode::unsupported, "path", "a log cannot write a file");
    }
    OutputRules rules = output_rules(session, "snapshot", params.force);
    rules.is_own = is_whole_saved_world;
    const OutputGuard guard(std::move(rules));
    if (const Status status = session.world->save_file(to_path(path)); !status) {
        return about("path", status.error());
    }
    session.running.reset();
    return moment_of(*session.world);
}

struct RestoreParams {
    Place source;
    std::optional<std::string> data;

    static Type table() {
        using T = RestoreParams;
        return record<T>("", fields_of<&T::source>(),
                         field<&T::data>("data", "A saved world in base64, in place of path. A log holds one so."));
    }
};

struct RestoreResult {
    Moment moment;
    bool exact = true;

    static Type table() {
        using T = RestoreResult;
        return record<T>("", fields_of<&T::moment>(),
                         field<&T::exact>("exact", "False if a model or Crumple has changed since the saving."));
    }
};

// The log holds the world itself, since its file may be saved over. An older version shows its writer's folder.
void log_restore(Session& session, std::string_view bytes, const std::filesystem::path& folder) {
    using Bytes = std::vector<std::byte>;
    const Result<Bytes> saved_again = world::is_latest_version(bytes) ? Bytes() : session.world->save_bytes(folder);
    const std::string_view logged = saved_again && !saved_again->empty() ? as_chars(*saved_again) : bytes;
    session.running->params = Json::object().add("data", Json::string(to_base64(logged)));
    session.running->folder = folder;
}

Result<Restored> restore_file(Session& session, const std::filesystem::path& path) {
    CRUMPLE_TRY_ASSIGN(const std::string bytes, within("path", read_file(path)));
    const std::filesystem::path folder = plain_folder(path.parent_path());
    Result<Restored> restored = session.world->restore_bytes(std::as_bytes(std::span(bytes)), folder);
    if (!restored) {
        const Error error = about("path", restored.error());
        return fail(error.code, error.path, "cannot restore '{}': {}", to_utf8(path), error.message);
    }
    log_restore(session, bytes, folder);
    return restored;
}

Result<Restored> restore_data(Session& session, const std::string& data) {
    const std::optional<std::string> bytes = from_base64(data);
    if (!bytes) {
        return fail(ErrorCode::type, "data", "is not valid base64");
    }
    Result<Restored> restored = session.world->restore_bytes(std::as_bytes(std::span(*bytes)), session.folder);
    if (!restored) {
        return about("data", restored.error());
    }
    log_restore(session, *bytes, session.folder);
    return restored;
}

Result<RestoreResult> restore(Session& session, const RestoreParams& params) {
    const auto& [name, path] = params.source;
    CRUMPLE_TRY(check_one_given((name ? 1 : 0) + (path.empty() ? 0 : 1) + (params.data ? 1 : 0)));
    if (name) {
        CRUMPLE_TRY_ASSIGN(const NamedSnapshot* const kept, within("name", session.snapshot(*name)));
        CRUMPLE_TRY(session.world->restore(kept->snapshot));
        session.scene_settings = kept->scene_settings;
        return RestoreResult{moment_of(*session.world)};
    }
    CRUMPLE_TRY_ASSIGN(const WorldConfig own, session.scene_settings.own(session.world->config()));
    CRUMPLE_TRY_ASSIGN(const Restored restored,
                       params.data ? restore_data(session, *params.data) : restore_file(session, to_path(path)));
    session.scene_settings = {own, session.world->config()};
    return RestoreResult{moment_of(*session.world), restored.exact};
}

struct DiffParams {
    Source a, b;

    static Type table() {
        using T = DiffParams;
        return record<T>("", field<&T::a>("a", "One side.").required(),
                         field<&T::b>("b", "The other. Unset, this world, with its log."));
    }
};

struct DiffResult {
    bool same = true;
    std::optional<std::uint64_t> frame;
    std::optional<std::string> entity, field, a, b;

    static Type table() {
        using T = DiffResult;
        using crumple::field;
        return record<T>("", field<&T::same>("same", "Whether the hashes are equal. If so, the rest is left out."),
                         field<&T::frame>("frame", "The first at which they differ."),
                         field<&T::entity>("entity", "The first that differs, unless it is the world as a whole."),
                         field<&T::field>("field", "Its first that differs, as a saved world names it."),
                         field<&T::a>("a", "The value on one side."), field<&T::b>("b", "The value on the other."));
    }
};

Result<DiffResult> diff(Session& session, const DiffParams& params) {
    CRUMPLE_TRY_ASSIGN(const std::optional<Difference> found, find_divergence(session, params.a, params.b));
    if (!found) {
        return DiffResult{};
    }
    const std::optional<std::string> entity = found->entity.empty() ? std::nullopt : std::optional(found->entity);
    return DiffResult{false, found->frame, entity, found->field, found->value, found->other_value};
}

struct FileParams {
    std::string path;

    static Type table() { return record<FileParams>("", path_row<&FileParams::path>("The file.")); }
};

struct WriteParams {
    FileParams file;
    bool force = false;

    static Type table() {
        return record<WriteParams>("", fields_of<&WriteParams::file>(), force_row<&WriteParams::force>());
    }
};

struct LogResult {
    Moment moment;
    std::uint64_t commands = 0;

    static Type table() {
        return record<LogResult>("", fields_of<&LogResult::moment>(),
                                 field<&LogResult::commands>("commands", "How many the log holds."));
    }
};

Result<LogResult> log_to_file(Session& session, const WriteParams& params) {
    if (!session.options.keep_log) {
        return fail(ErrorCode::unsupported, "", "no log is kept, since the host turned keep_log off");
    }
    const OutputGuard guard(output_rules(session, "log", params.force));
    CRUMPLE_TRY(within("path", write_log(session, to_path(params.file.path))));
    return LogResult{moment_of(*session.world), session.log.size()};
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
    CRUMPLE_TRY_ASSIGN(const LogFile file, open_log(to_path(params.path)));
    const Result<std::uint64_t> commands = replay(session, file.source);
    if (!commands) {
        return in_file(to_path(params.path), commands.error());
    }
    const Moment moment = moment_of(*session.world);
    return ReplayResult{{moment, *commands}, moment.hash == *file.hash};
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

Status load_file(Session& session, const std::filesystem::path& path, const WorldConfig& own) {
    CRUMPLE_TRY_ASSIGN(Json scene, read_document(path));
    const std::filesystem::path folder = plain_folder(path.parent_path());
    if (const Status status = load_scene(*session.world, scene, folder, own); !status) {
        return in_file(path, status.error());
    }
    // The log holds the scene itself, since the file may be saved over.
    session.running->params = std::move(Json::object().add("scene", std::move(scene)));
    session.running->folder = folder;
    return {};
}

Result<SceneResult> load(Session& session, const LoadParams& params) {
    if (params.path.has_value() == !params.scene.is_null()) {
        return fail(params.path ? ErrorCode::range : ErrorCode::missing_field, "path", "give either path or scene");
    }
    CRUMPLE_TRY_ASSIGN(const WorldConfig own, session.scene_settings.own(session.world->config()));
    CRUMPLE_TRY(params.path ? load_file(session, to_path(*params.path), own)
                            : within("scene", load_scene(*session.world, params.scene, session.folder, own)));
    session.scene_settings = {own, session.world->config()};
    return SceneResult{session.world->entities().size()};
}

Result<SceneResult> save(Session& session, const WriteParams& params) {
    const OutputGuard guard(output_rules(session, "save", params.force));
    CRUMPLE_TRY(within("path", save_scene(*session.world, to_path(params.file.path))));
    return SceneResult{scene_entities(*session.world).size()};
}

} // namespace

CommandGroup history_commands() {
    return {
        "Scenes, snapshots and the log",
        {command<load>("space3d.load", Effect::changes_world,
                       "Replaces all that is in the world with a scene, at frame 0."),
         command<save>("space3d.save", Effect::writes_file, "Writes the world as a scene, without its damage."),
         command<hash>("space3d.hash", Effect::reads, "Gives a hash that is equal wherever the state is."),
         command<snapshot>("space3d.snapshot", Effect::changes_world, "Keeps this moment, in memory or in a file."),
         command<restore>("space3d.restore", Effect::changes_world, "Goes back to a moment that was kept."),
         command<diff>("space3d.diff", Effect::reads,
                       "Names the first frame, entity and field in which two logs or moments differ."),
         command<log_to_file>("space3d.log", Effect::writes_file, "Writes every command that has changed the world."),
         command<replay_file>("space3d.replay", Effect::changes_world,
                              "Runs a log from a new world, in place of this world and its snapshots.")}};
}

} // namespace crumple::control
