#include "io/output_guard.hpp"

#include "core/hash.hpp"

#include "platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

namespace crumple {
namespace {

namespace fs = std::filesystem;

thread_local const OutputGuard* current_guard = nullptr;

std::uint64_t hash_of_name(const fs::path& file) {
    const std::u8string name = file.filename().u8string();
    return hash_bytes(std::as_bytes(std::span(name)));
}

std::uint64_t hash_of_result(std::string_view writer, const fs::path& path) {
    std::uint64_t hash = hash_bytes(std::as_bytes(std::span(writer)));
    const File file = open_file(path, Access::read);
    std::vector<std::byte> block(std::size_t{1} << 16U);
    while (const std::size_t size = file ? std::fread(block.data(), 1, block.size(), file.get()) : 0) {
        hash = hash_bytes(std::span(block).first(size), hash);
    }
    return hash;
}

/// A line for each result in a folder: the hash of its name, and that of its writer and its content. It is locked
/// while this lives. A record that is lost or cannot be written only makes the next run ask for force.
class Record {
public:
    enum class Use { read, update };

    Record(const fs::path& folder, Use use) : path_(folder / ".crumple-results") {
        std::error_code absent;
        // It is written in place, so a link could lead anywhere.
        if (!is_link(path_) && (!fs::exists(path_, absent) || fs::is_regular_file(path_, absent))) {
            if (use == Use::update) {
                open_file(path_, Access::touch);
            }
            file_ = open_file(path_, Access::update);
        }
        if (file_) {
            lock(file_);
            for (std::array<char, 64> line{}; std::fgets(line.data(), line.size(), file_.get()) != nullptr;) {
                char* result = nullptr;
                const std::uint64_t name = std::strtoull(line.data(), &result, 16);
                results_[name] = std::strtoull(result, nullptr, 16);
            }
        }
    }

    bool has(const fs::path& file, std::string_view writer) const {
        const auto found = results_.find(hash_of_name(file));
        return found != results_.end() && found->second == hash_of_result(writer, file);
    }

    /// Also forgets the files that are gone.
    void enter(const fs::path& file, std::uint64_t result) {
        results_[hash_of_name(file)] = result;
        std::string text;
        std::error_code ignored;
        for (fs::directory_iterator it(path_.parent_path(), ignored), end; it != end; it.increment(ignored)) {
            if (const auto found = results_.find(hash_of_name(it->path())); found != results_.end()) {
                text += fmt::format("{:016x} {:016x}\n", found->first, found->second);
            }
        }
        if (file_ && std::fseek(file_.get(), 0, SEEK_SET) == 0 && std::fputs(text.c_str(), file_.get()) >= 0 &&
            std::fflush(file_.get()) == 0) {
            fs::resize_file(path_, text.size(), ignored);
        }
    }

private:
    fs::path path_;
    File file_;
    std::map<std::uint64_t, std::uint64_t> results_;
};

} // namespace

OutputGuard::OutputGuard(OutputRules rules) : rules_(std::move(rules)), outer_(std::exchange(current_guard, this)) {}
OutputGuard::~OutputGuard() { current_guard = outer_; }

std::string OutputGuard::reason_to_keep(const fs::path& target) {
    std::error_code ignored;
    // Scripts make an empty file to reserve a name.
    if (current_guard == nullptr || current_guard->rules_.force || fs::is_empty(target, ignored)) {
        return {};
    }
    const OutputRules& rules = current_guard->rules_;
    const auto with_remedy = [&](std::string_view cause) {
        return fmt::format("{}; choose another name, or replace it with {}", cause, rules.force_option);
    };
    const auto is_target = [&](const fs::path& input) { return fs::equivalent(input, target, ignored); };
    if (std::ranges::any_of(rules.inputs(), is_target)) {
        return with_remedy("it is in use as an input");
    }
    const InputWatch::Pause only_looking;
    const bool is_own =
        rules.is_own ? rules.is_own(target) : Record(target.parent_path(), Record::Use::read).has(target, rules.writer);
    return is_own ? "" : with_remedy("it has been edited, or is not this command's result");
}

std::error_code OutputGuard::put_in_place(const fs::path& written, const fs::path& target) {
    if (current_guard == nullptr || current_guard->rules_.is_own) {
        return replace_file(written, target);
    }
    const std::uint64_t result = hash_of_result(current_guard->rules_.writer, written);
    // Done under the lock, so that no other process sees the file and the record disagree.
    Record record(target.parent_path(), Record::Use::update);
    const std::error_code problem = replace_file(written, target);
    if (!problem) {
        record.enter(target, result);
    }
    return problem;
}

} // namespace crumple
