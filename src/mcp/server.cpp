// A Model Context Protocol server for one world: JSON-RPC 2.0, one message on each line.
#include "control/document.hpp"
#include "mcp/inbox.hpp"
#include "mcp/tool_call.hpp"

#include <crumple/control.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <istream>
#include <thread>

namespace crumple::mcp {
namespace {

/// The same JSON with no spaces between its values, which are a fifteenth of the list of tools.
std::string without_spaces(std::string_view line) {
    std::string kept;
    bool is_in_text = false;
    bool is_escaped = false;
    for (const char c : line) {
        is_in_text = is_in_text != (c == '"' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        kept.append(is_in_text || c != ' ' ? 1 : 0, c);
    }
    return kept;
}

using Clock = std::chrono::steady_clock;
using Send = std::function<bool(std::string_view line)>;

constexpr std::size_t longest_message = std::size_t{64} << 20U;
constexpr std::array<std::string_view, 4> revisions{"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"};

constexpr std::string_view instructions =
    "Crumple simulates vehicles that drive, float, fly and crash. Its one world starts empty, with no ground: load a "
    "scene, or spawn a Fixed Body and then a Vehicle with VehicleDamage above it. Time passes only in space3d_step, "
    "60 frames to a second. Units are SI and radians; +Y is up, +Z is forward and +X is left. "
    "space3d_component_schema gives every field of a component, and space3d_capture shows the world. Files are named "
    "from the server's root folder, and none outside it can be used.";

enum class Fault {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
};

// The protocol's keys are exact, unlike those of commands.
const Json* member(const Json& object, std::string_view key) {
    const auto found = std::ranges::find(object.items, key, &Json::key);
    return object.is_object() && found != object.items.end() ? &*found : nullptr;
}

const Json* member(const Json& object, std::string_view key, Json::Kind kind) {
    const Json* const found = member(object, key);
    return found != nullptr && found->kind == kind ? found : nullptr;
}

// The two things that a response can hold beside its id.

Json success(Json result) {
    result.key = "result";
    return result;
}

Json failure(Fault fault, std::string_view message) {
    Json error{.kind = Json::Kind::object, .key = "error"};
    error.add("code", Json::number(static_cast<double>(fault))).add("message", Json::string(clipped(message)));
    return error;
}

Json response(const Json& id, Json outcome) {
    Json reply = Json::object();
    reply.add("jsonrpc", Json::string("2.0")).add("id", id).items.push_back(std::move(outcome));
    return reply;
}

class Server {
public:
    Server(control::Session& session, Inbox& inbox, const Send& send)
        : session_(&session), inbox_(&inbox), send_(&send) {}

    /// False once a reply could not be sent.
    bool answer_all() {
        session_->hooks.is_cancelled = [this] { return should_stop(); };
        for (std::optional<Message> message; can_send_ && (message = inbox_->pop());) {
            reply_to(*message);
        }
        session_->hooks.is_cancelled = nullptr;
        return can_send_;
    }

private:
    void reply_to(const Message& message) {
        std::optional<Json> reply;
        if (!message.json) {
            const Fault fault = message.bytes > longest_message ? Fault::invalid_request : Fault::parse_error;
            reply = response({}, failure(fault, message.json.error().message));
        } else {
            reply = message.json->kind == Json::Kind::list ? answer_batch(*message.json, message.excess)
                                                           : answer(*message.json, message.excess);
        }
        can_send_ = can_send_ && (!reply || (*send_)(without_spaces(to_line(*reply)) + '\n'));
    }

    // Between the frames of a step. A client whose pings went unanswered for long would take the server for dead.
    bool should_stop() {
        if (Clock::now() - call_start_ > std::chrono::seconds(1)) {
            while (const std::optional<Message> ping = inbox_->pop_ping()) {
                reply_to(*ping);
            }
        }
        return !can_send_ || inbox_->cancels(call_id_);
    }

    std::optional<Json> answer_batch(const Json& batch, const std::optional<Error>& excess) {
        if (revision_ != Revision::v2025_03_26) {
            return response({}, failure(Fault::invalid_request, "only revision 2025-03-26 has batches"));
        }
        if (batch.items.empty()) {
            return response({}, failure(Fault::invalid_request, "the batch is empty"));
        }
        Json replies = Json::list();
        for (const Json& message : batch.items) {
            if (std::optional<Json> reply = answer(message, excess, true)) {
                replies.add(*std::move(reply));
            }
        }
        return replies.items.empty() ? std::nullopt : std::optional(std::move(replies));
    }

    std::optional<Json> answer(const Json& message, const std::optional<Error>& excess, bool is_in_batch = false) {
        const Json* const id = member(message, "id");
        const bool is_id_usable = id != nullptr && (id->kind == Json::Kind::text || id->kind == Json::Kind::number);
        const Json* const version = member(message, "jsonrpc", Json::Kind::text);
        const Json* const method = member(message, "method", Json::Kind::text);
        const bool is_response = member(message, "result") != nullptr || member(message, "error") != nullptr;
        if (method == nullptr && is_response) {
            return std::nullopt;
        }
        if (version == nullptr || version->text != "2.0" || method == nullptr || (id != nullptr && !is_id_usable)) {
            return response(is_id_usable ? *id : Json{},
                            failure(Fault::invalid_request, R"(a request is an object with "jsonrpc": "2.0", a )"
                                                            "method, and an id that is a string or a number"));
        }
        if (id == nullptr) {
            return std::nullopt;
        }
        if (excess) {
            return response(*id, method->text == "tools/call" ? success(refusal(*excess))
                                                              : failure(Fault::invalid_params, excess->message));
        }
        if (is_in_batch && method->text == "initialize") {
            return response(*id, failure(Fault::invalid_request, "initialize cannot be part of a batch"));
        }
        try {
            if (method->text != "tools/call") {
                return response(*id, outcome_of(method->text, member(message, "params")));
            }
            return answer_call(*id, member(message, "params"));
        } catch (const std::exception& problem) {
            return response(*id, failure(Fault::internal_error, problem.what()));
        }
    }

    // A call that is cancelled gets no response.
    std::optional<Json> answer_call(const Json& id, const Json* params) {
        call_id_ = to_line(id);
        call_start_ = Clock::now();
        if (inbox_->cancels(call_id_)) {
            return std::nullopt;
        }
        Json outcome = outcome_of("tools/call", params);
        return inbox_->cancels(call_id_) ? std::nullopt : std::optional(response(id, std::move(outcome)));
    }

    Json outcome_of(std::string_view method, const Json* given) {
        if (method != "ping" && method != "initialize" && method != "tools/list" && method != "tools/call") {
            return failure(Fault::method_not_found, "there is no method " + summary(Json::string(method)));
        }
        const Json none = Json::object();
        const Json& params = given == nullptr || given->is_null() ? none : *given;
        if (!params.is_object()) {
            return failure(Fault::invalid_params, "params must be an object");
        }
        if (method == "ping") {
            return success(none);
        }
        if (method == "initialize") {
            return initialize(params);
        }
        if (!revision_) {
            return failure(Fault::invalid_request, "initialize has to come first");
        }
        return method == "tools/list" ? list(params) : call(params);
    }

    // A client that asks for an unknown revision is offered the newest, and decides whether to go on.
    Json initialize(const Json& params) {
        const Json* const wanted = member(params, "protocolVersion", Json::Kind::text);
        if (wanted == nullptr) {
            return failure(Fault::invalid_params,
                           fmt::format("protocolVersion must be a string, such as {}", revisions.back()));
        }
        const auto agreed = std::find(revisions.begin(), revisions.end() - 1, wanted->text);
        revision_ = static_cast<Revision>(agreed - revisions.begin());
        const Json server =
            Json::object().add("name", Json::string("crumple")).add("version", Json::string(CRUMPLE_VERSION));
        return success(Json::object()
                           .add("protocolVersion", Json::string(*agreed))
                           .add("capabilities", Json::object().add("tools", Json::object()))
                           .add("serverInfo", server)
                           .add("instructions", Json::string(instructions)));
    }

    Json list(const Json& params) const {
        if (const Json* const cursor = member(params, "cursor"); cursor != nullptr && !cursor->is_null()) {
            return failure(Fault::invalid_params, "there is no such cursor: the tools come in one page");
        }
        return success(Json::object().add("tools", list_tools(*revision_)));
    }

    Json call(const Json& params) {
        const Json* const name = member(params, "name", Json::Kind::text);
        const Json* const given = member(params, "arguments");
        const Json none = Json::object();
        const Json& arguments = given == nullptr || given->is_null() ? none : *given;
        if (name == nullptr || !arguments.is_object()) {
            return failure(Fault::invalid_params, "a call has a tool's name, and its arguments in an object");
        }
        const Result<const control::Command*> command = find_tool(name->text);
        if (!command) {
            return failure(Fault::invalid_params, command.error().message);
        }
        return success(call_tool(*session_, **command, arguments, *revision_));
    }

    control::Session* session_;
    Inbox* inbox_;
    const Send* send_;
    bool can_send_ = true;
    std::optional<Revision> revision_;
    std::string call_id_; // Of the tool that is running.
    Clock::time_point call_start_;
};

// Keeps only enough of an overlong line to show that it is too long.
std::optional<std::string> next_line(std::streambuf& messages) {
    constexpr int end = std::char_traits<char>::eof();
    if (messages.sgetc() == end) {
        return std::nullopt;
    }
    std::string line;
    for (int byte = messages.sbumpc(); byte != end && byte != '\n'; byte = messages.sbumpc()) {
        if (line.size() <= longest_message) {
            line += static_cast<char>(byte);
        }
    }
    return line;
}

bool has_method(const Json& message, std::string_view name) {
    const Json* const method = member(message, "method", Json::Kind::text);
    return method != nullptr && method->text == name;
}

// A client waits for a reply with its own id, so a message that is past a limit is read again, without its params.
Message parsed(std::string line) {
    const std::size_t bytes = line.size();
    Result<Json> whole = parse_json(line, {.check_length = control::check_length});
    if (whole || whole.error().code != ErrorCode::capacity) {
        return {std::move(whole), bytes};
    }
    Error excess = whole.error();
    if (constexpr std::string_view around = "params.arguments."; excess.path.starts_with(around)) {
        excess.path.erase(0, around.size());
    }
    const bool is_batch = line[line.find_first_of("[{")] == '[';
    return {parse_json(std::move(line), {.empty_at_depth = is_batch ? 3U : 2U}), bytes, {}, false, std::move(excess)};
}

Message message_of(std::string line) {
    const std::size_t bytes = line.size();
    if (bytes > longest_message) {
        return {fail(ErrorCode::capacity, "", "a message can have up to {} bytes", longest_message), bytes};
    }
    Message message = parsed(std::move(line));
    if (!message.json) {
        return message;
    }
    const Json& json = *message.json;
    message.is_ping = has_method(json, "ping");
    for (const Json& each : json.kind == Json::Kind::list ? std::span(json.items) : std::span(&json, 1)) {
        const Json* const params = has_method(each, "notifications/cancelled") ? member(each, "params") : nullptr;
        if (const Json* const id = params != nullptr ? member(*params, "requestId") : nullptr) {
            message.cancels.push_back(to_line(*id));
        }
    }
    return message;
}

bool serve(Controller& controller, std::istream& messages, const Send& send) {
    Inbox inbox;
    bool has_sent_all = false;
    std::thread answerer([&] {
        has_sent_all = Server(control::Access::of(controller), inbox, send).answer_all();
        inbox.close();
    });
    while (std::optional<std::string> line = next_line(*messages.rdbuf())) {
        const bool is_blank = line->size() <= longest_message && line->find_first_not_of(" \t\r") == std::string::npos;
        if (!is_blank && !inbox.push(message_of(*std::move(line)))) {
            break;
        }
    }
    inbox.close();
    answerer.join();
    return has_sent_all;
}

} // namespace
} // namespace crumple::mcp

bool crumple::serve_mcp(Controller& controller, std::istream& messages,
                        const std::function<bool(std::string_view line)>& send) {
    return mcp::serve(controller, messages, send);
}
