#include "control/session.hpp"

#include "control/scalars.hpp"
#include "core/names.hpp"
#include "io/paths.hpp"

#include <fmt/format.h>

#include <utility>

namespace crumple::control {
namespace {

constexpr unsigned index_bits = 32;

Result<Entity> find_entity(const World& world, const Json& name_or_id) {
    if (name_or_id.kind == Json::Kind::text) {
        const Result<Entity> found = world.find(name_or_id.text);
        return found ? found : Error{found.error().code, "", found.error().message};
    }
    CRUMPLE_TRY_ASSIGN(const std::uint64_t id, to_integer(name_or_id, type_of<std::uint64_t>().limits));
    const Entity entity{static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> index_bits) + 1};
    if (!world.name(entity)) {
        return fail(ErrorCode::unknown_entity, "", "no entity has the id {}", id);
    }
    return entity;
}

// Steps are logged one by one, since listeners run commands between them. Those with nothing between share an entry.
void log_step(Session& session) {
    session.open_steps = session.open_steps % max_frames + 1;
    session.log.add_step(session.open_steps);
}

} // namespace

Session::Session(World& controlled, ControlOptions given)
    : world(&controlled), options(std::move(given)), log(controlled.config()) {
    if (!options.root.empty()) {
        folder = plain_folder(options.root);
    }
}

Context Session::context() const {
    Context names = context_of(*world);
    names.folder = folder;
    return names;
}

Context Session::result_context() const { return folder.empty() ? context_of(*world) : context(); }

void Session::take_events() {
    std::erase_if(listeners, [](const auto& listener) { return listener.expired(); });
    events.take_from(*world, listeners.empty() ? nullptr : &pending_events);
}

void Session::after_step() {
    if (options.keep_log) {
        log_step(*this);
    }
    if (recording && !recording->is_stopped && !recording->is_full) {
        recording->is_full = !recording->recorder.add(*world);
    }
    take_events();
    if (watcher.after_step) {
        watcher.after_step();
    }
    const std::vector<EventReport> heard = std::exchange(pending_events, {});
    is_calling_listeners = true;
    for (const auto& each : std::vector(listeners)) {
        if (const std::shared_ptr<const Listener> listener = each.lock()) {
            (*listener)(heard);
        }
    }
    is_calling_listeners = false;
}

Status Session::check_can_step() const {
    if (is_calling_listeners) {
        return fail(ErrorCode::unsupported, "", "a callback cannot take steps, since it runs inside one");
    }
    return {};
}

Result<const NamedSnapshot*> Session::snapshot(std::string_view name) const {
    if (const auto found = snapshots.find(name); found != snapshots.end()) {
        return &found->second;
    }
    std::vector<std::string_view> names;
    names.reserve(snapshots.size());
    for (const auto& each : snapshots) {
        names.push_back(each.first);
    }
    return fail(ErrorCode::unknown_name, "", "there is no snapshot '{}'; {}", name, suggest(name, names));
}

Result<Image> Session::capture(const CaptureOptions& picture) const {
    if (!options.capture) {
        return fail(ErrorCode::unsupported, "", "there is no renderer: the host gave no capture function");
    }
    return options.capture(*world, picture);
}

Context context_of(const World& world) {
    return {.find_entity = [&world](const Json& name_or_id) { return find_entity(world, name_or_id); },
            .name_entity =
                [&world](Entity entity) {
                    const Result<std::string> name = world.name(entity);
                    return name ? Json::string(*name) : Json{};
                }};
}

// Generations count from one, so the first entity to use an index has that index as its id.
std::uint64_t id_of(Entity entity) { return (std::uint64_t{entity.generation - 1} << index_bits) | entity.index; }

std::string to_hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

Error about(std::string_view parameter, const Error& error) {
    const bool says_more = !error.path.empty() && error.path != parameter;
    return fail(error.code, parameter, "{}{}", says_more ? error.path + ": " : "", error.message);
}

Status all_or_nothing(World& world, const std::function<Status()>& change) {
    Snapshot before;
    world.save(before);
    Status status = change();
    if (!status) {
        CRUMPLE_TRY(world.restore(before));
        world.clear_events();
    }
    return status;
}

} // namespace crumple::control
