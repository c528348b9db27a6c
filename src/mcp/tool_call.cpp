#include "mcp/tool_call.hpp"

#include "assets/image.hpp"
#include "control/scalars.hpp"
#include "io/base64.hpp"
#include "io/file.hpp"
#include "io/json_syntax.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace crumple::mcp {
namespace {

/// Bytes. It leaves 2 kB of the 40 for what is around a result.
constexpr std::size_t largest_result = 38'000;

// It is sent twice: as text, and as structured content.
std::size_t size_in_reply(const Json& json) {
    const std::string line = to_line(json);
    return quote(line).size() + line.size() + 2;
}

// Keeps the first `most` items of each list, and says in `cuts` what it left out.
Json shortened(const Json& json, std::size_t most, const std::string& path, std::vector<std::string>& cuts) {
    constexpr std::size_t max_cuts_named = 4;
    const std::size_t count = json.items.size();
    const bool is_vector = count > 0 && count <= 4 && json.items[0].kind == Json::Kind::number;
    const std::size_t kept = json.is_object() || is_vector ? count : std::min(count, most);
    Json copy{json.kind, clipped(json.text), {}, json.key};
    if ((kept < count || copy.text != json.text) && cuts.size() < max_cuts_named) {
        cuts.push_back(kept < count ? fmt::format("{} has the first {} of {}", path, kept, count)
                                    : path + " is clipped");
    }
    for (std::size_t i = 0; i < kept; ++i) {
        const Json& item = json.items[i];
        const std::string step = json.is_object() ? item.key : fmt::format("[{}]", i);
        copy.items.push_back(shortened(item, most, join_path(path, step), cuts));
    }
    return copy;
}

Json within_limit(Json result) {
    if (size_in_reply(result) <= largest_result) {
        return result;
    }
    const auto with_lists_of = [&](std::size_t most) {
        std::vector<std::string> cuts;
        Json copy = shortened(result, most, "", cuts);
        const std::string note = fmt::format("{}; {} gives all", fmt::join(cuts, ", "), whole_reply);
        return std::move(copy.add("shortened", Json::string(note)));
    };
    std::size_t most = 0;
    for (std::size_t more = 1U << 12U; more > 0; more /= 2) {
        most += size_in_reply(with_lists_of(most + more)) <= largest_result ? more : 0;
    }
    return with_lists_of(most);
}

// Reading an event dequeues it, so those that would not fit are hidden from the command.
Result<Json> first_events(control::Session& session, const control::Call& call) {
    session.take_events();
    control::EventQueue& queue = session.events;
    const std::array rings{&queue.standing, &queue.withdrawn};
    std::array waiting{queue.standing, queue.withdrawn};
    std::array<std::size_t, 2> shown{};
    for (std::size_t i = 0, size = 0; i < rings.size(); ++i) {
        for (const control::EventReport& report : rings[i]->reports()) {
            size += size <= largest_result ? size_in_reply(control::encoded({}, report)) : 0;
            shown[i] += size <= largest_result ? 1 : 0;
        }
        rings[i]->keep_oldest(shown[i]);
    }
    Result<Json> result = control::run(session, call);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        waiting[i].drop_oldest(result ? shown[i] : 0); // A refused command has taken none.
        *rings[i] = std::move(waiting[i]);
    }
    if (const std::size_t left = queue.standing.size() + queue.withdrawn.size(); result && left > 0) {
        result->add("shortened", Json::string(fmt::format("{} more events wait for the next call", left)));
    }
    return result;
}

Json without_schemas(Json listed) {
    for (Json& command : listed.find("commands")->items) {
        erase(command, "params");
        erase(command, "result");
    }
    return std::move(listed.add("shortened", Json::string("the schemas are left out; name gives a command's")));
}

bool is_given(const Json* argument) { return argument != nullptr && !argument->is_null(); }

// A schema that is requested by name is sent whole.
Result<Json> result_of(control::Session& session, const control::Call& call, bool is_whole) {
    const bool lists_commands = call.command == "space3d.commands";
    if (is_whole || call.command == "space3d.component_schema" ||
        (lists_commands && is_given(call.params.find("name")))) {
        return control::run(session, call);
    }
    if (call.command == "space3d.events") {
        return first_events(session, call);
    }
    CRUMPLE_TRY_ASSIGN(Json result, control::run(session, call));
    return within_limit(lists_commands ? without_schemas(std::move(result)) : std::move(result));
}

Json reply_with_text(const Json& json, bool is_error = false) {
    const Json text = Json::object().add("type", Json::string("text")).add("text", Json::string(to_line(json)));
    return Json::object().add("content", Json::list().add(text)).add("isError", Json::boolean(is_error));
}

// It has no structured content, since some clients would show that in place of the image.
Json reply_with_image(const Json& result, std::string_view png) {
    Json reply = reply_with_text(result);
    reply.find("content")->add(Json::object()
                                   .add("type", Json::string("image"))
                                   .add("mimeType", Json::string("image/png"))
                                   .add("data", Json::string(to_base64(png))));
    return reply;
}

Result<Json> capture(control::Session& session, control::Call call) {
    if (is_given(call.params.find("path"))) {
        CRUMPLE_TRY_ASSIGN(const Json result, control::run(session, call));
        CRUMPLE_TRY_ASSIGN(const std::string png,
                           read_file(to_path(name_in_world(session.folder, result.find("path")->text))));
        return reply_with_image(result, png);
    }
    erase(call.params, "path");
    erase(call.params, "force");
    CRUMPLE_TRY_ASSIGN(const auto options, control::decoded<CaptureOptions>(session.context(), call.params));
    CRUMPLE_TRY_ASSIGN(const Image image, session.capture(options));
    CRUMPLE_TRY_ASSIGN(const std::string png, assets::encode_png(image));
    return reply_with_image(Json::object()
                                .add("width", control::encoded({}, image.width))
                                .add("height", control::encoded({}, image.height)),
                            png);
}

Result<Json> reply_to(control::Session& session, control::Call call, Revision revision) {
    bool is_whole = false;
    if (const Json* const asked = call.params.find(whole_reply); is_given(asked)) {
        CRUMPLE_TRY_ASSIGN(is_whole, within(whole_reply, control::to_boolean(*asked)));
    }
    erase(call.params, whole_reply);
    if (call.command == "space3d.capture") {
        return capture(session, std::move(call));
    }
    CRUMPLE_TRY_ASSIGN(Json result, result_of(session, call, is_whole));
    Json reply = reply_with_text(result);
    if (revision >= Revision::v2025_06_18) {
        reply.add("structuredContent", std::move(result));
    }
    return reply;
}

} // namespace

std::string clipped(std::string_view text) {
    constexpr std::size_t kept = 1000; // Bytes at each end. Escapes can make them seven times as many.
    return text.size() <= 2 * kept ? std::string(text)
                                   : fmt::format("{}…{}", text.substr(0, kept), text.substr(text.size() - kept));
}

Json call_tool(control::Session& session, const control::Command& command, Json arguments, Revision revision) {
    Result<Json> reply = reply_to(session, {std::string(command.name), std::move(arguments)}, revision);
    return reply ? *std::move(reply) : refusal(reply.error());
}

Json refusal(const Error& error) {
    return reply_with_text(control::to_json({error.code, clipped(error.path), clipped(error.message)}), true);
}

} // namespace crumple::mcp
