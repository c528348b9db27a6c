#include "net/revision.hpp"

#include "core/packing.hpp"
#include "core/paths.hpp"
#include "net/messages.hpp"
#include "world/bodies.hpp"
#include "world/stored_rows.hpp"

namespace crumple {

const Type& describe(Tag<net::PartDefinition>) {
    using T = net::PartDefinition;
    static const Type type =
        record<T>("", row<&T::name>("name"), row<&T::components>("components"), row<&T::rest>("rest"));
    return type;
}

const Type& describe(Tag<net::Definition>) {
    using T = net::Definition;
    static const Type type =
        record<T>("", row<&T::name>("name"), row<&T::components>("components"), row<&T::parts>("parts"));
    return type;
}

const Type& describe(Tag<net::PartDamage>) {
    using T = net::PartDamage;
    static const Type type = record<T>("", row<&T::phase>("phase"), row<&T::load>("load"), row<&T::scars>("scars"),
                                       row<&T::torn_at>("torn_at"));
    return type;
}

const Type& describe(Tag<net::LooseWheel>) {
    using T = net::LooseWheel;
    static const Type type = record<T>("", row<&T::wheel>("wheel"), row<&T::torn_at>("torn_at"));
    return type;
}

const Type& describe(Tag<net::Revision>) {
    using T = net::Revision;
    static const Type type =
        record<T>("", row<&T::definition>("definition"), row<&T::scars>("scars"), row<&T::parts>("parts"),
                  row<&T::wheels>("wheels"), row<&T::frame>("frame"), row<&T::time>("time"), row<&T::pose>("pose"));
    return type;
}

namespace net {
namespace {

namespace fs = std::filesystem;
using world::Index;

constexpr std::size_t most_parts = 4096;

/// Without what would move or harm a replica of its own accord, or means nothing in another world.
Components passive(Components components) {
    components.transform = Transform3D{.scale = components.transform.value_or(Transform3D{}).scale};
    components.joint.reset();
    components.path_driver.reset();
    if (components.car_drive) {
        components.car_drive->keyboard_controlled = false;
    }
    if (components.stand_in) {
        components.stand_in->on_impact = false;
    }
    if (components.part) {
        components.part->vehicle = {};
    }
    return components;
}

double torn_at(const world::Simulation& sim, Index index) {
    const auto debris = std::ranges::find(sim.state.debris, index, &world::Debris::index);
    return debris != sim.state.debris.end() ? debris->born : 0;
}

Revision revision_of(const world::Simulation& sim, Index body) {
    const world::Object& object = sim.object(body);
    Revision revision{.definition{object.record->name, passive(object.record->components)},
                      .scars = stored(object.scars),
                      .frame = sim.state.frame,
                      .time = sim.state.time,
                      .pose = motion_of(sim, body).pose};
    for (const Index index : object.parts) {
        const world::Object& part = sim.object(index);
        revision.definition.parts.push_back({part.record->name, passive(part.record->components), part.mount->rest});
        revision.parts.push_back({part.mount->phase, part.mount->load, stored(part.scars), torn_at(sim, index)});
    }
    for (const Entity wheel : object.lost_wheels) {
        if (sim.exists(wheel)) {
            revision.wheels.push_back({sim.record(wheel.index).lost_wheel.value_or(0), torn_at(sim, wheel.index)});
        }
    }
    return revision;
}

Status check_inside(const fs::path& folder, const std::string& name) {
    const fs::path path = fs::path(name).lexically_normal();
    if (path.has_root_path() || *path.begin() == "..") {
        return fail(ErrorCode::file, "folder", "'{}' is outside '{}', where the files of shared bodies have to be",
                    name, folder.empty() ? "." : folder.string());
    }
    return {};
}

Status check_count(const Revision& revision) {
    if (revision.parts.size() > most_parts) {
        return fail(ErrorCode::capacity, "parts", "a shared body can have {}, not {}", most_parts,
                    revision.parts.size());
    }
    return {};
}

} // namespace

Fingerprint fingerprint_of(const world::Simulation& sim, Index body) {
    const world::Object& object = sim.object(body);
    Fingerprint print{{object.record}};
    Hasher hasher;
    hash(object.scars, hasher);
    for (const Index part : object.parts) {
        print.records.push_back(sim.object(part).record);
        hasher.add(*sim.object(part).mount);
    }
    for (const Entity wheel : object.lost_wheels) {
        hasher.add(sim.exists(wheel) ? wheel : Entity{});
    }
    print.damage = hasher.value();
    return print;
}

Result<std::string> write_revision(const world::Simulation& sim, Index body, const fs::path& folder, std::size_t most) {
    Revision revision = revision_of(sim, body);
    CRUMPLE_TRY(check_count(revision));
    for (std::string* name : file_names(revision.definition)) {
        *name = name_in_folder(folder, *name);
        CRUMPLE_TRY(check_inside(folder, *name));
    }
    std::string bytes = packed(revision);
    if (bytes.size() > most) {
        return fail(
            ErrorCode::capacity, "max_revision",
            "'{}' takes {} bytes, and the limit is {}: raise it on every peer, or give the body a simpler shape",
            revision.definition.name, bytes.size(), most);
    }
    return bytes;
}

Result<ReadRevision> read_revision(std::string_view bytes, const fs::path& folder) {
    CRUMPLE_TRY_ASSIGN(const cbor::Item item, cbor::Item::parse(bytes));
    CRUMPLE_TRY_ASSIGN(Revision revision, unpacked<Revision>(item));
    CRUMPLE_TRY(check_count(revision));
    // The owner has done this, unless it is up to something.
    Definition& definition = revision.definition;
    definition.components = passive(std::move(definition.components));
    for (PartDefinition& part : definition.parts) {
        part.components = passive(std::move(part.components));
    }
    for (std::string* name : file_names(definition)) {
        CRUMPLE_TRY(check_inside(folder, *name));
        *name = name_in_world(folder, *name);
    }
    Hasher hasher;
    hasher.add_all(item["definition"].encoded());
    return ReadRevision{std::move(revision), hasher.value()};
}

} // namespace net
} // namespace crumple
