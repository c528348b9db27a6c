#include "control/log.hpp"

#include "control/command.hpp"
#include "control/document.hpp"
#include "control/list_reader.hpp"
#include "io/file_writing.hpp"
#include "io/json_syntax.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"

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

/// The file, with its list of commands left empty.
struct Outline {
    Header header;
    WorldConfig config;
    std::uint64_t frame = 0;
    std::string hash;
    std::vector<LoggedCall> commands;

    static Type table() {
        using T = Outline;
        return record<T>("Log", fields_of<&T::header>(), field<&T::config>("config", "What the world started with."),
                         field<&T::frame>("frame", "At the end."), field<&T::hash>("hash", "At the end."),
                         field<&T::commands>("commands", "Those that changed the world.").required());
    }
};

std::string path_of(std::uint64_t entry) { return fmt::format("commands[{}]", entry); }

// A log from elsewhere must not be able to write files, or to run itself.
Result<const Command*> find_logged_command(std::string_view name) {
    CRUMPLE_TRY_ASSIGN(const Command* const found, find_command(name));
    if (found->effect != Effect::changes_world || found->name == "space3d.replay") {
        return fail(ErrorCode::unsupported, "", "a log cannot hold {}", found->name);
    }
    return found;
}

class LogReader {
public:
    explicit LogReader(const fs::path& path) : path_(path), folder_(plain_folder(path.parent_path())) {}

    Outline outline;

    Status open() {
        CRUMPLE_TRY(list_.emplace(path_, "commands").open());
        const auto has = [&](std::string_view key) { return list_->outline().find(key) != nullptr; };
        if (has("format") && has("version") && has("config")) {
            return read_outline();
        }
        // They may follow the commands, as they do once a tool has sorted the keys.
        CRUMPLE_TRY(list_->skip());
        CRUMPLE_TRY(read_outline());
        return list_.emplace(path_, "commands").open();
    }

    Result<std::optional<LogEntry>> next() {
        CRUMPLE_TRY_ASSIGN(const std::optional<Json> json, list_->next());
        if (!json) {
            CRUMPLE_TRY(read_outline());
            return {std::nullopt};
        }
        Result<LogEntry> entry = entry_of(*json);
        if (!entry) {
            return within(path_of(count_), entry.error());
        }
        ++count_;
        return {*std::move(entry)};
    }

private:
    Status read_outline() {
        CRUMPLE_TRY_ASSIGN(outline, decoded_document<Outline>({}, list_->outline(), log_format));
        return {};
    }

    Result<LogEntry> entry_of(const Json& json) {
        CRUMPLE_TRY_ASSIGN(LoggedCall logged, decoded<LoggedCall>({}, json));
        CRUMPLE_TRY_ASSIGN(const Command* const found, find_logged_command(logged.call.command));
        if (logged.folder) {
            folder_ = plain_folder(path_.parent_path() / to_path(*logged.folder));
        }
        return LogEntry{std::string(found->name), std::move(logged.call.params), folder_};
    }

    fs::path path_, folder_;
    std::optional<ListReader> list_;
    std::uint64_t count_ = 0;
};

} // namespace

Status write_log(const Session& session, const fs::path& path) {
    const World& world = *session.world;
    const Outline outline{header_of(log_format), session.log.config(), world.frame(), to_hex(world.hash())};
    const std::string page = to_page(encoded({}, outline));
    return write_file_in_pieces(path, [&](const Append& append) {
        append(std::string_view(page).substr(0, page.rfind(']')));
        std::string_view separator = "\n";
        std::optional<std::string> last_folder;
        Status status = session.log.for_each([&](auto command, auto params, auto folder) {
            append(fmt::format(R"({}    {{"command": "{}", "params": {})", std::exchange(separator, ",\n"), command,
                               params));
            if (folder && folder != last_folder) {
                last_folder = *folder;
                append(R"(, "folder": )" + quote(to_utf8(folder_from(path.parent_path(), to_path(*folder)))));
            }
            append("}");
        });
        append("\n  ]\n}\n");
        return status;
    });
}

Result<LogFile> open_log(const fs::path& path) {
    const auto reader = std::make_shared<LogReader>(path);
    if (const Status opened = reader->open(); !opened) {
        return opened.error().path == "path" ? opened.error() : in_file(path, opened.error());
    }
    return LogFile{{reader->outline.config, [reader] { return reader->next(); }}, {reader, &reader->outline.hash}};
}

Status run_entry(Session& session, LogEntry entry) {
    session.folder = std::move(entry.folder);
    session.is_replay = true;
    CRUMPLE_TRY(run(session, {std::move(entry.command), std::move(entry.params)}));
    return {};
}

Result<std::uint64_t> replay(Session& session, const LogSource& log) {
    CRUMPLE_TRY(session.check_can_step());
    std::uint64_t count = 0;
    const Status outcome = all_or_nothing(*session.world, [&]() -> Status {
        session.world->clear();
        CRUMPLE_TRY(within("config", session.world->configure(log.config)));
        Session replayed(*session.world, session.options);
        replayed.hooks = session.hooks;
        replayed.recording = session.recording; // A copy, since the log may yet be refused.
        for (;; ++count) {
            CRUMPLE_TRY_ASSIGN(std::optional<LogEntry> entry, log.next());
            if (!entry) {
                break;
            }
            if (const Status status = run_entry(replayed, *std::move(entry)); !status) {
                return within(path_of(count), status.error());
            }
        }
        replayed.folder = session.folder;
        replayed.force = session.force;
        replayed.is_replay = false;
        replayed.watcher = std::move(session.watcher);
        replayed.listeners = std::move(session.listeners);
        session = std::move(replayed);
        return {};
    });
    return outcome ? Result(count) : outcome.error();
}

} // namespace crumple::control
