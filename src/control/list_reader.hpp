// Reads a JSON file of any length: an object in which one member is a list, whose elements come one at a time.
#pragma once

#include "io/json.hpp"
#include "io/json_source.hpp"

#include <fstream>
#include <optional>

namespace crumple::control {

class ListReader {
public:
    ListReader(std::filesystem::path path, std::string_view key) : path_(std::move(path)), key_(key) {}
    ListReader(const ListReader&) = delete;
    ListReader& operator=(const ListReader&) = delete;
    ~ListReader() = default;

    /// Reads up to the first element.
    Status open();
    /// After the last element it reads the rest of the file, and gives nothing.
    Result<std::optional<Json>> next();
    /// Reads the rest of the file, and keeps no element.
    Status skip();

    /// The members that have been read so far, with the list empty.
    const Json& outline() const { return outline_; }

private:
    int peek();
    bool take(char byte);
    Error expected(std::string_view what) const;
    Result<Json> value();
    /// False once the list or the object has been closed.
    Result<bool> has_item(bool is_first, char closer);
    Status read_members();

    std::filesystem::path path_;
    std::string_view key_;
    std::ifstream file_;
    std::optional<JsonSource> source_;
    std::size_t offset_ = 0;
    Json outline_ = Json::object();
    bool is_in_list_ = false;
    std::uint64_t count_ = 0;
};

} // namespace crumple::control
