// A checked view of a JSON document. Whatever it returns has the kind and range that was asked for. Anything else
// throws a ParseError that names the JSON path, and `read_model` turns that into its result: nearly every line of the
// reader can fail, and none of them can forget to.
#pragma once

#include "core/error.hpp"
#include "io/json.hpp"

#include <array>
#include <cstdint>
#include <exception>
#include <span>
#include <utility>

namespace crumple::assets::gltf {

struct ParseError : std::exception {
    explicit ParseError(Error cause) : error(std::move(cause)) {}
    Error error;
};

template <class T> T value_or_refuse(Result<T> result) {
    if (!result) {
        throw ParseError(result.error());
    }
    return *std::move(result);
}

/// A value that may be absent. `null` counts as absent, and so does every member of an absent object.
class JsonView {
public:
    JsonView(const Json* value, std::string path);

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& path() const { return path_; }

    bool is_object() const { return value_ != nullptr && value_->is_object(); }
    JsonView operator[](std::string_view key) const;
    JsonView extension(std::string_view name) const { return (*this)["extensions"][name]; }

    /// These treat an absent list as an empty one.
    std::size_t size() const;
    JsonView at(std::size_t index) const;

    /// This value, as an index into `list`.
    std::uint32_t index_into(const JsonView& list) const;
    JsonView item_of(const JsonView& list) const { return list.at(index_into(list)); }

    /// Without a fallback, the value is required.
    std::uint32_t integer() const;
    std::uint32_t integer(std::uint32_t fallback) const { return *this ? integer() : fallback; }
    float number() const;
    float number(float fallback) const { return *this ? number() : fallback; }
    std::string_view text() const;
    std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
    bool flag(bool fallback) const;

    template <std::size_t Count> std::array<float, Count> numbers(std::array<float, Count> fallback) const {
        read_numbers(fallback);
        return fallback;
    }

    /// The position of this text among `choices`.
    std::size_t choice(std::span<const std::string_view> choices) const;

    template <class... Args> [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... arguments) const {
        throw ParseError(fail(ErrorCode::model, path_, format, std::forward<Args>(arguments)...));
    }

    /// Refuses a `count` of `things` that is over `limit`.
    void limit(std::uint64_t count, std::uint64_t limit, std::string_view things) const;

private:
    void read_numbers(std::span<float> numbers) const;
    [[noreturn]] void expected(std::string_view what) const;

    const Json* value_;
    std::string path_;
};

class Document {
public:
    explicit Document(std::string text);
    JsonView root() const { return {&root_, ""}; }
    /// Describes the first key that an object has twice, if there is one. glTF says that the later one counts.
    const std::string& repeated_key() const { return repeated_key_; }

private:
    Json root_;
    std::string repeated_key_;
};

} // namespace crumple::assets::gltf
