#include "net/revision.hpp"

#include "io/packing.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "net/messages.hpp"
#include "world/fields.hpp"

namespace crumple::net {

Type PartDefinition::table() {
    using T = PartDefinition;
    return record<T>("", row<&T::name>("name"), row<&T::components>("components"), row<&T::rest>("rest"));
}

Type Definition::table() {
    using T = Definition;
    return record<T>("", row<&T::name>("name"), row<&T::components>("components"), row<&T::parts>("parts"));
}

Type PartDamage::table() {
    using T = PartDamage;
    return record<T>("", row<&T::mount>("").merged(), row<&T::damage>("scars"), row<&T::torn_at>("torn_at"),
                     row<&T::is_on_offcut>("is_on_offcut"));
}

Type LostWheel::table() {
    using T = LostWheel;
    return record<T>("", row<&T::wheel>("wheel"), row<&T::torn_at>("torn_at"));
}

Type TornBody::table() {
    using T = TornBody;
    return record<T>("", row<&T::section>("section"), row<&T::offcut>("offcut"));
}

Type Revision::table() {
    using T = Revision;
    return record<T>("", row<&T::definition>("definition"), row<&T::damage>("scars"), row<&T::parts>("parts"),
                     row<&T::wheels>("wheels"), row<&T::tear>("tear"), row<&T::frame>("frame"), row<&T::time>("time"),
                     row<&T::pose>("pose"), row<&T::origin>("origin", origin_range));
}

namespace {

namespace fs = std::filesystem;
using world::Index;

constexpr std::size_t max_parts = 4096;

/// Removes what would move or damage a replica locally, or has no meaning in another world.
Components passive(Components components) {
    components.transform = Transform3D{.scale = components.transform.value_or(Transform3D{}).scale};
    components.joint.reset();
    components.joints.reset();
    components.path_driver.reset();
    if (components.mesh_primitive) {
        components.mesh_primitive->position.reset();
    }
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
    const world::DebrisPiece* piece = sim.state.debris.find(index);
    return piece ? piece->born : 0;
}

Revision revision_of(const world::Simulation& sim, Index body) {
    const world::State& state = sim.state;
    Revision revision{.definition{sim.entities.def(body).name, passive(sim.entities.def(body).components)},
                      .damage = state.damage.bodies[body],
                      .frame = sim.globals.frame,
                      .time = sim.globals.time,
                      .pose = sim.motions.pose(body),
                      .origin = sim.globals.origin};
    if (const std::optional<world::Tear>& tear = sim.entities.def(body).tear) {
        const std::optional<Index> offcut = sim.entities.offcut_of(body);
        revision.tear = {tear->section, offcut ? std::optional(state.damage.bodies[*offcut]) : std::nullopt};
    }
    for (const Index part : state.parts.of_whole(body, sim.entities)) {
        const world::EntityDef& def = sim.entities.def(part);
        world::Mount mount = *state.parts.mounts[part];
        const bool is_on_offcut = std::exchange(mount.carrier, 0) != body;
        revision.definition.parts.push_back({def.name, passive(def.components), std::exchange(mount.rest, {})});
        revision.parts.push_back({mount, state.damage.bodies[part], torn_at(sim, part), is_on_offcut});
    }
    for (const Entity wheel : sim.state.debris.lost_wheels[body]) {
        if (sim.entities.exists(wheel)) {
            revision.wheels.push_back(
                {sim.entities.def(wheel.index).lost_wheel.value_or(0), torn_at(sim, wheel.index)});
        }
    }
    return revision;
}

Status check_inside(const fs::path& folder, const std::string& name) {
    const fs::path path = to_path(name).lexically_normal();
    if (path.has_root_path() || *path.begin() == "..") {
        return fail(ErrorCode::file, "folder", "'{}' is outside '{}', where the files of shared bodies have to be",
                    name, folder.empty() ? "." : to_utf8(folder));
    }
    return {};
}

Status check_count(const Revision& revision) {
    if (revision.parts.size() > max_parts) {
        return fail(ErrorCode::capacity, "parts", "a shared body can have {}, not {}", max_parts,
                    revision.parts.size());
    }
    return {};
}

} // namespace

Fingerprint fingerprint_of(const world::Simulation& sim, Index body) {
    Fingerprint fingerprint{{sim.entities.shared_def(body)}};
    Hasher hasher;
    hash_fields(hasher, sim.state.damage.bodies[body]);
    if (const std::optional<Index> offcut = sim.entities.offcut_of(body)) {
        fingerprint.defs.push_back(sim.entities.shared_def(*offcut));
        hash_fields(hasher, sim.state.damage.bodies[*offcut]);
    }
    for (const Index part : sim.state.parts.of_whole(body, sim.entities)) {
        fingerprint.defs.push_back(sim.entities.shared_def(part));
        hash_fields(hasher, sim.state.parts.mounts[part]);
    }
    for (const Entity wheel : sim.state.debris.lost_wheels[body]) {
        hasher.add(sim.entities.exists(wheel) ? wheel : Entity{});
    }
    fingerprint.damage = hasher.value();
    return fingerprint;
}

Result<std::string> write_revision(const world::Simulation& sim, Index body, const fs::path& folder,
                                   std::size_t max_size) {
    Revision revision = revision_of(sim, body);
    CRUMPLE_TRY(check_count(revision));
    for (std::string* name : file_names(revision.definition)) {
        *name = name_in_folder(folder, *name);
        CRUMPLE_TRY(check_inside(folder, *name));
    }
    std::string bytes = packed(revision);
    if (bytes.size() > max_size) {
        return fail(
            ErrorCode::capacity, "max_revision",
            "'{}' takes {} bytes, and the limit is {}: raise it on every peer, or give the body a simpler shape",
            revision.definition.name, bytes.size(), max_size);
    }
    return bytes;
}

Result<ReadRevision> read_revision(std::string_view bytes, const fs::path& folder) {
    CRUMPLE_TRY_ASSIGN(const cbor::Item item, cbor::Item::parse(bytes));
    CRUMPLE_TRY_ASSIGN(Revision revision, unpacked<Revision>(item));
    CRUMPLE_TRY(check_count(revision));
    // The sender has done this already, but is not trusted.
    Definition& definition = revision.definition;
    definition.components = passive(std::move(definition.components));
    for (PartDefinition& part : definition.parts) {
        part.components = passive(std::move(part.components));
    }
    for (std::string* name : file_names(definition)) {
        CRUMPLE_TRY(check_inside(folder, *name));
        *name = name_in_world(folder, *name);
    }
    return ReadRevision{std::move(revision), hash_bytes(std::as_bytes(std::span(item["definition"].encoded())))};
}

} // namespace crumple::net
