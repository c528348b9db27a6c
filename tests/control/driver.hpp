// A world behind a controller, as the tests of commands use it.
#pragma once

#include "io/json.hpp"
#include "support/expect.hpp"

#include <crumple/control.hpp>

namespace crumple::test {

/// The value at a path such as `wheels.0.load`. Throws where there is none.
Json at(const Json& json, std::string_view path);
double number(const Json& json, std::string_view path);
std::string text(const Json& json, std::string_view path);
/// The value at a path, as a line of JSON.
std::string line(const Json& json, std::string_view path = {});

/// `{"path": "…"}`
std::string path_param(const std::filesystem::path& path);

class Driver {
public:
    explicit Driver(ControlOptions options = {});

    /// One for each line of the answer.
    std::vector<Json> replies(std::string_view commands);

    /// The result of a `space3d` command that has to succeed.
    Json operator()(std::string_view command, std::string_view params = "{}");

    /// Passes when the command is refused like this, and leaves the hash as it was.
    testing::AssertionResult refuses(std::string_view command, std::string_view params, std::string_view code,
                                     std::string_view path, std::string_view message = {});

    /// Floor, Wall 12 m ahead, and Car with the part Bumper.
    void spawn_crash_scene();
    /// Sends the car into the wall at 16 m/s.
    void crash();

    World world;

private:
    Json reply(std::string_view command, std::string_view params);

    Controller controller_;
};

} // namespace crumple::test
