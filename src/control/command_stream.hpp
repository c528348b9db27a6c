// Cuts a stream into commands. Text that is malformed gives one error, and reading goes on at the next command.
#pragma once

#include "io/json.hpp"
#include "io/json_source.hpp"

#include <optional>

namespace crumple::control {

class CommandStream {
public:
    explicit CommandStream(JsonSource source) : source_(std::move(source)) {}

    /// Returns as soon as a value is complete or cannot be. Nothing at the end of the stream.
    std::optional<Result<Json>> next();

private:
    std::optional<Result<Json>> read();
    std::size_t end_of_broken_command(std::size_t fault);

    JsonSource source_;
    std::size_t offset_ = 0;
    bool has_given_up_ = false;
    std::optional<std::size_t> fault_; ///< Set while `offset_` is at the start of a broken command.
};

} // namespace crumple::control
