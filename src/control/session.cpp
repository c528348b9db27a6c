#include "control/session.hpp"

#include "control/scalars.hpp"
#include "core/names.hpp"

#include <fmt/format.h>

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

} // namespace

Session::Session(World& controlled, ControlOptions given)
    : world(&controlled), options(std::move(given)), log{controlled.config()} {}

Context Session::context() const {
    Context names = context_of(*world);
    names.folder = folder;
    return names;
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
