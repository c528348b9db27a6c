#include "control/command_stream.hpp"
#include "control/replies.hpp"
#include "core/float_mode.hpp"

#include <crumple/control.hpp>

#include <ostream>

namespace crumple {
namespace {

Result<Json> outcome_of(control::Session& session, const Result<Json>& parsed, const control::Runner& runner) {
    CRUMPLE_TRY(parsed);
    if (!parsed->is_object()) {
        return fail(ErrorCode::type, "", "commands are objects that follow each other, with no list around them");
    }
    CRUMPLE_TRY_ASSIGN(const auto call, control::decoded<control::Call>({}, *parsed));
    return runner(session, call);
}

std::string reply_line(Result<Json> outcome) {
    Json reply = Json::object();
    reply.add("ok", Json::boolean(static_cast<bool>(outcome)));
    if (outcome) {
        reply.add("result", *std::move(outcome));
    } else {
        reply.add("error", control::to_json(outcome.error()));
    }
    return to_line(reply) + '\n';
}

} // namespace

Controller::Controller(World& world, ControlOptions options)
    : session_(std::make_unique<control::Session>(world, std::move(options))) {}

Controller::Controller(Controller&& other) noexcept = default;
Controller& Controller::operator=(Controller&& other) noexcept = default;
Controller::~Controller() = default;

std::string Controller::run(std::string_view commands) {
    const FloatMode mode;
    control::CommandStream stream{JsonSource(std::string(commands))};
    std::string replies;
    while (const std::optional<Result<Json>> parsed = stream.next()) {
        replies += reply_line(outcome_of(*session_, *parsed, control::run));
    }
    return replies;
}

bool Controller::run(std::istream& commands, std::ostream& replies) {
    return answer_all(*session_, commands, replies, control::run);
}

bool control::answer_all(Session& session, std::istream& commands, std::ostream& replies, const Runner& runner) {
    const FloatMode mode;
    CommandStream stream{JsonSource(commands)};
    bool all_accepted = true;
    while (const std::optional<Result<Json>> parsed = stream.next()) {
        Result<Json> outcome = outcome_of(session, *parsed, runner);
        all_accepted = all_accepted && outcome;
        if (!(replies << reply_line(std::move(outcome)) << std::flush)) {
            return false;
        }
    }
    return all_accepted;
}

} // namespace crumple
