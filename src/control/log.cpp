#include "control/log.hpp"

#include "control/command.hpp"
#include "control/document.hpp"
#include "core/file.hpp"
#include "core/paths.hpp"

#include <fmt/format.h>

namespace crumple::control {
namespace {

namespace fs = std::filesystem;

constexpr Format log_format{"crumple.log", 1};

struct LoggedCall {
    Call call;
    std::optional<std::string> folder;

    static Type table() {
        using T = LoggedCall;
        return record<T>("", fields_of<&T::call>(),
                         field<&T::folder>("folder", "From the log to where files are named from, from here on."));
    }
};

struct LogFile {
    Header header;
    WorldConfig config;
    std::uint64_t frame = 0;
    std::string hash;
    std::vector<LoggedCall> commands;

    static Type table() {
        using T = LogFile;
        return record<T>("Log", fields_of<&T::header>(), field<&T::config>("config", "What the world started with."),
                         field<&T::frame>("frame", "At the end."), field<&T::hash>("hash", "At the end."),
                         field<&T::commands>("commands", "Those that changed the world.").required());
    }
};

std::string path_of(std::size_t entry) { return fmt::format("commands[{}]", entry); }

// A log from elsewhere must not be able to write files, or to run itself.
Result<const Command*> find_logged_command(std::string_view name) {
    CRUMPLE_TRY_ASSIGN(const Command* const found, find_command(name));
    if (found->effect != Effect::changes_world || found->name == "space3d.replay") {
        return fail(ErrorCode::unsupported, "", "a log cannot hold {}", found->name);
    }
    return found;
}

} // namespace

Status run_entry(Session& session, const LogEntry& entry) {
    session.folder = entry.folder;
    session.is_replay = true;
    CRUMPLE_TRY_ASSIGN(Json params, parse_json(entry.params));
    CRUMPLE_TRY(run(session, {std::string(entry.command), std::move(params)}));
    return {};
}

Status write_log(const Session& session, const fs::path& path) {
    const World& world = *session.world;
    LogFile file{header_of(log_format), session.log.config, world.frame(), to_hex(world.hash())};
    const fs::path* folder = nullptr;
    for (const LogEntry& entry : session.log.entries) {
        CRUMPLE_TRY_ASSIGN(Json params, parse_json(entry.params));
        file.commands.push_back({{std::string(entry.command), std::move(params)}});
        if (folder == nullptr || *folder != entry.folder) {
            folder = &entry.folder;
            file.commands.back().folder = folder_from(path.parent_path(), entry.folder).generic_string();
        }
    }
    return within("path", write_file(path, to_page(encoded({}, file))));
}

Result<Recording> read_log(const fs::path& path) {
    CRUMPLE_TRY_ASSIGN(const Json json, read_json_file(path));
    const Result<LogFile> file = decoded_document<LogFile>({}, json, log_format);
    if (!file) {
        return in_file(path, file.error());
    }
    Recording recording{{file->config}, file->frame, file->hash};
    fs::path folder = plain_folder(path.parent_path());
    for (const LoggedCall& logged : file->commands) {
        const Result<const Command*> found = find_logged_command(logged.call.command);
        if (!found) {
            return in_file(path, within(path_of(recording.log.entries.size()), found.error()));
        }
        folder = logged.folder ? plain_folder(path.parent_path() / *logged.folder) : folder;
        recording.log.entries.push_back({(*found)->name, to_line(logged.call.params), folder});
    }
    return recording;
}

Status replay(Session& session, const Log& log) {
    CRUMPLE_TRY(session.check_can_step());
    return all_or_nothing(*session.world, [&]() -> Status {
        session.world->clear();
        CRUMPLE_TRY(within("config", session.world->configure(log.config)));
        Session replayed(*session.world, session.options);
        replayed.hooks = session.hooks;
        replayed.take = session.take; // A copy, since the log may yet be refused.
        for (std::size_t i = 0; i < log.entries.size(); ++i) {
            CRUMPLE_TRY(within(path_of(i), run_entry(replayed, log.entries[i])));
        }
        replayed.folder = session.folder;
        replayed.is_replay = false;
        replayed.listeners = std::move(session.listeners);
        session = std::move(replayed);
        return {};
    });
}

} // namespace crumple::control
