#include "io/file_writing.hpp"

#include "core/error.hpp"
#include "io/confinement.hpp"
#include "io/file.hpp"
#include "io/interruption.hpp"
#include "io/output_guard.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "platform/files.hpp"

#include <fmt/format.h>

#include <random>

namespace crumple {
namespace {

namespace fs = std::filesystem;

/// `NAME.1a2b3c4d.part`, which becomes `NAME` once it is whole, or else is removed. Its writer keeps it locked.
class Part {
public:
    explicit Part(fs::path target) : target_(std::move(target)) {
        remove_abandoned();
        // Another writer can mistake it for abandoned just before it is locked.
        for (std::error_code unseen; !problem_ && !fs::exists(path_, unseen);) {
            path_ = target_;
            path_ += to_path(fmt::format(".{:08x}.part", std::random_device()()));
            file_ = open_file(path_, Access::create);
            if (expect(file_ != nullptr)) {
                lock(file_);
            }
        }
        if (std::error_code ignored; fs::exists(target_, ignored)) { // Some file systems have no permissions.
            fs::permissions(path_, fs::status(target_, ignored).permissions() & fs::perms::all, ignored);
        }
    }

    ~Part() {
        std::error_code renamed;
        fs::remove(path_, renamed);
    }

    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;

    void append(std::string_view bytes) {
        if (!problem_ && !bytes.empty()) {
            expect(std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
        }
    }

    std::error_code commit() {
        // Without the sync, a power cut could leave the new name on an empty file.
        if (!problem_ && expect(flush_to_disk(file_))) {
            problem_ = OutputGuard::put_in_place(path_, target_);
        }
        return problem_;
    }

private:
    bool expect(bool success) {
        problem_ = success ? problem_ : last_error();
        return success;
    }

    bool is_part(const fs::path& file) const {
        const std::string digits = to_utf8(file.stem().extension());
        return file.extension() == ".part" && file.stem().stem() == target_.filename() && digits.size() == 9 &&
               digits.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    }

    void remove_abandoned() const {
        std::error_code ignored;
        for (fs::directory_iterator it(target_.parent_path(), ignored), end; it != end; it.increment(ignored)) {
            if (is_part(it->path()) && fs::is_regular_file(it->symlink_status(ignored))) {
                if (const File file = open_file(it->path(), Access::update); file && try_lock(file)) {
                    fs::remove(it->path(), ignored);
                }
            }
        }
    }

    fs::path target_, path_;
    File file_;
    std::error_code problem_;
};

Error cannot_write(const fs::path& path, std::string_view cause) {
    return fail(ErrorCode::file, "", "cannot write '{}': {}", to_utf8(path), cause);
}

} // namespace

Status check_writable(const fs::path& path) {
    CRUMPLE_TRY(check_confinement(path));
    const fs::path target = real_path(path);
    std::error_code absent;
    const fs::file_status replaced = fs::status(target, absent);
    // Renaming would put a plain file in the place of a device or a read-only file.
    if (!path.has_filename() || (fs::exists(replaced) && !fs::is_regular_file(replaced))) {
        return cannot_write(path, "it is not a regular file");
    }
    if (!fs::exists(replaced)) {
        return {};
    }
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((replaced.permissions() & writable) == fs::perms::none) {
        return cannot_write(path, "it is read-only");
    }
    const std::string reason = OutputGuard::reason_to_keep(target);
    return reason.empty() ? Status() : cannot_write(path, reason);
}

Status write_file_in_pieces(const fs::path& path, const std::function<Status(const Append&)>& fill) {
    CRUMPLE_TRY(check_writable(path));
    const Uninterrupted until_renamed;
    std::error_code problem;
    if (path.has_parent_path()) {
        fs::create_directories(path.parent_path(), problem);
    }
    if (!problem) {
        Part part(real_path(path));
        CRUMPLE_TRY(fill([&](std::string_view bytes) { part.append(bytes); }));
        problem = part.commit();
    }
    return problem ? cannot_write(path, problem.message()) : Status();
}

Status write_file(const fs::path& path, std::string_view bytes) {
    return write_file_in_pieces(path, [&](const Append& append) {
        append(bytes);
        return Status();
    });
}

} // namespace crumple
