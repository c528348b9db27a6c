#include "control/command.hpp"
#include "control/command_stream.hpp"
#include "platform/float_mode.hpp"

#include <crumple/control.hpp>

#include <cstdlib>
#include <ostream>
#include <utility>

namespace crumple {
namespace {

Result<Json> outcome_of(control::Session& session, Result<Json> parsed) {
    CRUMPLE_TRY(parsed);
    if (!parsed->is_object()) {
        return fail(ErrorCode::type, "", "commands are objects that follow each other, with no list around them");
    }
    // The parameters may be large, so they go round the decoder, which would copy them.
    std::vector<Json> items;
    if (Json* const params = parsed->find("params")) {
        items = std::exchange(params->items, {});
    }
    CRUMPLE_TRY_ASSIGN(auto call, control::decoded<control::Call>({}, *parsed));
    call.params.items = std::move(items);
    if (session.watcher.before_command) {
        const Json* const frames = call.params.find("frames");
        session.watcher.before_command(call.command, frames ? std::strtoull(frames->text.c_str(), nullptr, 10) : 0);
    }
    Result<Json> outcome = control::run(session, call);
    if (session.watcher.after_command) {
        session.watcher.after_command();
    }
    return outcome;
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
    while (std::optional<Result<Json>> parsed = stream.next()) {
        replies += reply_line(outcome_of(*session_, *std::move(parsed)));
    }
    return replies;
}

bool Controller::run(std::istream& commands, std::ostream& replies) {
    const FloatMode mode;
    control::CommandStream stream{JsonSource(commands)};
    bool all_accepted = true;
    while (std::optional<Result<Json>> parsed = stream.next()) {
        Result<Json> outcome = outcome_of(*session_, *std::move(parsed));
        all_accepted = all_accepted && outcome;
        if (!(replies << reply_line(std::move(outcome)) << std::flush)) {
            return false;
        }
    }
    return all_accepted;
}

void Controller::after_step() { session_->after_step(); }
void Controller::watch(ControlWatcher watcher) { session_->watcher = std::move(watcher); }
void Controller::set_force(bool force) { session_->force = force; }

void Controller::record(Recorder recorder) { session_->recording = control::ActiveRecording{std::move(recorder)}; }
const Recorder* Controller::recording() const { return session_->recording ? &session_->recording->recorder : nullptr; }
bool Controller::is_recording_full() const { return session_->recording && session_->recording->is_full; }

} // namespace crumple
