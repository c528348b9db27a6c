#include "host_memory.hpp"

#include "core/hash.hpp"
#include "core/names.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "physics/fields.hpp"

#include <algorithm>
#include <set>

namespace crumple::lua {
namespace {

// Bytes, on x86-64. The tests of this file compare the totals with the heap.
struct Sizes {
    std::size_t entity, vehicle, vessel, node, contact;
};
constexpr Sizes in_world{.entity = 6500, .vehicle = 4000, .vessel = 4000, .node = 30, .contact = 4000};
constexpr Sizes in_snapshot{.entity = 850, .vehicle = 700, .vessel = 700, .node = 30, .contact = 250};
constexpr std::size_t bytes_per_layout_node = 150, bytes_per_awake_node = 450; // Of a structure.
constexpr std::size_t bytes_per_triangle = 40, bytes_per_height = 9;           // Of a shape.
constexpr std::size_t bytes_per_hull_face = 36;     // A cell's face on the surface, or a model's triangle.
constexpr std::size_t bytes_of_pieces = 50'000;     // Of a plain shape. A model has three times as much.
constexpr std::size_t bytes_of_creases = 40'000;    // The grid by which a model folds.
constexpr std::size_t bytes_per_pane = 250'000;     // Whole and broken, ready to be drawn.
constexpr std::size_t bytes_of_prefab = 13'000'000; // Of the built-in car.
constexpr std::size_t min_bytes = 2000;             // Of a file or a snapshot.

template <class... Lists> std::size_t bytes_in(const Lists&... lists) { return (std::span(lists).size_bytes() + ...); }

std::size_t bytes_of_meshes(const Model& model) {
    std::size_t bytes = bytes_in(model.nodes, model.meshes, model.materials);
    for (const Mesh& mesh : model.meshes) {
        bytes += bytes_in(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.colors, mesh.indices,
                          mesh.lattice_places);
    }
    return bytes;
}

/// One that can fold holds its vertices again, in blocks that are half full.
std::size_t bytes_of_drawn(const Model& model) {
    std::size_t folding = 0;
    for (const Mesh& mesh : model.meshes) {
        folding += mesh.lattice_places.empty() ? 0 : bytes_in(mesh.positions, mesh.normals, mesh.tangents);
    }
    return bytes_of_meshes(model) + (folding > 0 ? 3 * folding + bytes_of_creases : 0);
}

std::size_t bytes_of_textures(const Model& model) {
    std::size_t bytes = 0;
    std::set<const Image*> images{nullptr};
    for (const Material& each : model.materials) {
        for (const Texture* const texture : {&each.base_color_texture, &each.metallic_roughness_texture,
                                             &each.normal_texture, &each.occlusion_texture, &each.emissive_texture}) {
            bytes += images.insert(texture->image.get()).second ? texture->image->pixels.size() : 0;
        }
    }
    return bytes;
}

bool is_about_a_prefab(std::string_view command) {
    return command.starts_with("space3d.prefab.") || command == "space3d.instantiate";
}

std::size_t nodes_of(const World& world, Entity entity) {
    const Result<NodeGrid> grid = world.node_grid(entity);
    return grid ? grid->offsets.size() : 0;
}

std::size_t bytes_of_state(const World& world, Entity entity, const Sizes& sizes) {
    return sizes.entity + (world.input(entity) ? sizes.vehicle : 0) + (world.vessel_info(entity) ? sizes.vessel : 0) +
           (sizes.node * nodes_of(world, entity));
}

} // namespace

struct HostMemory::Charge {
    Charge(std::shared_ptr<std::size_t> account, std::size_t size, std::vector<ChargePtr> parts)
        : total(std::move(account)), bytes(size), shared(std::move(parts)) {
        *total += bytes;
    }
    ~Charge() { *total -= bytes; }
    Charge(const Charge&) = delete;
    Charge& operator=(const Charge&) = delete;

    std::shared_ptr<std::size_t> total;
    std::size_t bytes;
    std::vector<ChargePtr> shared; ///< Its shapes and files, which count once however many entities have them.
};

HostMemory::ChargePtr HostMemory::charge(std::size_t bytes, std::vector<ChargePtr> shared) {
    return std::make_shared<const Charge>(total_, bytes, std::move(shared));
}

HostMemory::ChargePtr HostMemory::shared_charge(std::uint64_t key, std::size_t bytes) {
    ChargePtr known = shapes_[key].lock();
    if (!known) {
        shapes_[key] = known = charge(bytes);
    }
    return known;
}

void HostMemory::collect() {
    std::set<std::string> names;
    for (const Entity entity : session_->world->entities()) {
        names.insert(*session_->world->name(entity));
    }
    std::erase_if(entities_, [&](const auto& each) { return !names.contains(each.first); });
    std::erase_if(shapes_, [](const auto& each) { return each.second.expired(); });
}

void HostMemory::count_command(control::Session& session, const control::Call& call, const Result<Json>& result) {
    const World& world = *session.world;
    const std::string_view command = (*control::find_command(call.command))->name;
    const Json* const name = call.params.find("name");
    const bool is_named = name != nullptr && !name->is_null();
    const bool describes = command == "space3d.spawn" || command == "space3d.set" || command == "space3d.vehicle.tune";
    if ((session.is_replay || command == "space3d.replay") && !before_replay_) {
        before_replay_.emplace(std::exchange(entities_, {}), std::exchange(snapshots_, {}));
    }
    if (command == "space3d.replay") {
        end_replay(static_cast<bool>(result));
    } else if (!result) {
        if (describes) {
            count_named_files(session, call.params);
        }
    } else if (describes) {
        const Json& about = command == "space3d.spawn" ? *result : call.params;
        count_entity(*session.context().find_entity(*about.find("entity")));
    } else if (is_about_a_prefab(command)) {
        count_prefab(session, command, call.params, *result);
    } else if (command == "space3d.snapshot" && is_named) {
        count_snapshot(name->text);
    } else if (command == "space3d.restore" && is_named) {
        if (const auto own = snapshots_.find(name->text); own != snapshots_.end()) {
            entities_ = own->second.entities;
        }
    } else if (command == "space3d.restore" || command == "space3d.load") {
        entities_.clear();
        for (const Entity entity : world.entities()) {
            count_entity(entity);
        }
    } else if (command == "space3d.record.start") {
        is_recording_ = true;
        recording_ = session.recording->recorder.bytes();
        count_pictures();
    } else if (command == "space3d.capture") {
        count_pictures();
    }
}

// The session keeps a prefab of its own for each file and each way to rig it.
void HostMemory::count_prefab(control::Session& session, std::string_view command, const Json& params,
                              const Json& result) {
    const Json* const path = params.find("path");
    if (command == "space3d.prefab.unload") {
        std::erase_if(prefabs_, [&](const auto& each) { return path == nullptr || each.first.first == path->text; });
        return;
    }
    const Json* const rig = params.find("rig");
    prefabs_[{path != nullptr ? path->text : "", rig != nullptr ? to_line(*rig) : ""}] = charge(bytes_of_prefab);
    if (const Json* const made = result.find("entities")) {
        for (const Json& name : made->items) {
            count_entity(*session.context().find_entity(name));
        }
    }
}

void HostMemory::end_replay(bool is_accepted) {
    if (auto before = std::exchange(before_replay_, {}); before && !is_accepted) {
        std::tie(entities_, snapshots_) = *std::move(before);
    }
}

void HostMemory::count_step() {
    World& world = *session_->world;
    is_recording_ = is_recording_ && session_->recording && session_->recording->recorder.bytes() >= recording_;
    recording_ = is_recording_ ? session_->recording->recorder.bytes() : 0;
    if (is_recording_ && !session_->recording->is_stopped) {
        count_pictures();
    }

    // Counting contacts takes time, which a few entities or a few contacts are not worth.
    constexpr std::size_t few_entities = 32;
    constexpr std::size_t few_contacts = 1000;
    const std::span<const Contact> all =
        entities_.size() > few_entities ? world.contacts() : std::span<const Contact>();
    contacts_ = 0;
    for (const Contact& contact : all.first(all.size() > few_contacts ? all.size() : 0)) {
        contacts_ += is_own(contact.a) || is_own(contact.b) ? in_world.contact : 0;
    }
}

void HostMemory::stop_recording() {
    if (std::exchange(is_recording_, false) && session_->recording) {
        session_->recording->is_stopped = true;
    }
}

bool HostMemory::is_own(Entity entity) const {
    const Result<std::string> name = session_->world->name(entity);
    return name && entities_.contains(*name);
}

// A world keeps the meshes that it last drew, as they were cut, placed and dented.
void HostMemory::count_pictures() {
    std::set<const Model*> models;
    Entity last;
    pictures_ = 0;
    for (const Drawable& drawable : session_->world->drawables()) {
        if (!is_own(drawable.entity)) {
            continue;
        }
        const bool is_body = std::exchange(last, drawable.entity) != drawable.entity;
        if (models.insert(drawable.model.get()).second) {
            const Result<std::vector<Pane>> panes = session_->world->panes(drawable.entity);
            pictures_ += bytes_of_drawn(*drawable.model) + (is_body && panes ? bytes_per_pane * panes->size() : 0);
        }
        for (const DeformedMesh& mesh : drawable.deformed) {
            pictures_ += bytes_in(mesh.positions, mesh.normals, mesh.tangents, mesh.wear);
        }
    }
}

// The model of a body with a lattice is made ready before it is ever drawn.
HostMemory::ChargePtr HostMemory::count_prepared_model(Entity entity) {
    const std::span<const Drawable> drawn = *session_->world->drawables({&entity, 1}, {.max_vertices = 0});
    if (drawn.empty()) {
        return nullptr;
    }
    Hasher key;
    const std::size_t bytes = bytes_of_drawn(*drawn[0].model);
    for (const Mesh& mesh : drawn[0].model->meshes) {
        key.add(mesh.bounds);
    }
    key.add(bytes);
    return shared_charge(key.value(), bytes);
}

void HostMemory::count_entity(Entity entity) {
    const World& world = *session_->world;
    const Components components = *world.components(entity);
    std::vector<ChargePtr> shared;
    std::size_t bytes =
        bytes_of_state(world, entity, in_world) + measure(type_of<Components>(), &components, components, shared);
    if (const std::optional<SoftBody>& soft = components.soft_body) {
        const bool sleeps =
            soft->mode ? *soft->mode == SoftMode::on_impact : soft->material == SoftMaterial::sheet_metal;
        const Result<NodeGrid> grid = world.node_grid(entity);
        const std::size_t nodes = grid ? grid->offsets.size() : 0;
        Hasher layout;
        layout.add(hash_of(*soft));
        layout.add(grid ? grid->max : Vec3{});
        shared.push_back(shared_charge(layout.value(), bytes_per_layout_node * nodes));
        bytes += sleeps ? 0 : bytes_per_awake_node * nodes;
    }
    if (components.soft_body || (components.deformation && components.deformable_mesh)) {
        shared.push_back(count_prepared_model(entity));
    }
    if (components.vessel) {
        const HullDesc& hull = components.vessel->hull;
        const auto [x, y, z] = hull.cells;
        bytes += bytes_per_hull_face * (hull.model.empty() ? static_cast<std::size_t>(2 * (x * y + y * z + z * x))
                                                           : count_file(hull.model).triangles);
    }
    entities_[*world.name(entity)] = charge(bytes, std::move(shared));
}

// It has the host's entities too.
void HostMemory::count_snapshot(const std::string& name) {
    World& world = *session_->world;
    std::size_t bytes = min_bytes + (2 * name.size()) + (in_snapshot.contact * world.contacts().size());
    for (const Entity entity : world.entities()) {
        bytes += bytes_of_state(world, entity, in_snapshot);
    }
    collect();
    snapshots_[name] = {charge(bytes), entities_};
}

// A command that is refused may have read its models first.
void HostMemory::count_named_files(const control::Session& session, const Json& params) {
    for (const Json& each : params.items) {
        const auto is_key = [&](std::string_view key) { return same_name(each.key, key); };
        if (each.kind == Json::Kind::text &&
            std::ranges::any_of(std::array{"model", "path", "source", "wheel_mesh"}, is_key)) {
            count_file(name_in_world(session.folder, each.text));
        }
        count_named_files(session, each);
    }
}

const HostMemory::File& HostMemory::count_file(const std::string& path) {
    static const File none;
    std::error_code problem;
    const auto written = std::filesystem::last_write_time(to_path(path), problem);
    if (const auto known = files_.find(path); known != files_.end() && known->second.written == written) {
        return known->second;
    }
    if (const Result<Model> model = load_model(to_path(path))) {
        return files_[path] = {charge(min_bytes + bytes_of_meshes(*model) + bytes_of_textures(*model)),
                               model_info(*model).triangles, written};
    }
    return problem ? none : files_[path] = {charge(min_bytes), 0, written};
}

// Equal shapes share their triangles, and the convex pieces that they are cut into if they deform.
HostMemory::ChargePtr HostMemory::count_shape(const Shape& shape, const Components& owner) {
    const bool deforms = owner.deformation || owner.soft_body;
    Hasher key;
    key.add(hash_of(shape));
    key.add(deforms);
    std::size_t bytes = deforms ? bytes_of_pieces : 0;
    if (const auto* const field = std::get_if<HeightFieldShape>(&shape)) {
        bytes = bytes_per_height * field->heights.size();
    } else if (const auto* const mesh = std::get_if<MeshShape>(&shape)) {
        bytes = bytes_per_triangle * mesh->indices.size() / 3;
    } else if (const auto* const model = std::get_if<ModelShape>(&shape)) {
        const bool is_mesh = owner.body && owner.body->kind != BodyKind::dynamic;
        bytes = is_mesh ? bytes_per_triangle * count_file(model->path).triangles : 3 * bytes;
        key.add(is_mesh);
        key.add(owner.transform ? owner.transform->scale : Vec3{1, 1, 1});
    }
    return bytes > 0 ? shared_charge(key.value(), bytes) : nullptr;
}

// The bytes of a description's lists and text. What is built from it has the text again.
std::size_t HostMemory::measure(const Type& type, const void* object, const Components& owner,
                                std::vector<ChargePtr>& shared) {
    std::size_t bytes = type.kind == Kind::text ? 2 * static_cast<const std::string*>(object)->size() : 0;
    for (const Field& field : type.fields) {
        const void* const member = field.in(object);
        if (!field.is_file || field.type().kind != Kind::text) {
            bytes += measure(field.type(), member, owner, shared);
        } else if (const auto& path = *static_cast<const std::string*>(member); !path.empty()) {
            shared.push_back(count_file(path).charge);
        }
    }
    if (type.kind == Kind::choice) {
        if (&type == &type_of<Shape>()) {
            shared.push_back(count_shape(*static_cast<const Shape*>(object), owner));
        }
        return measure(type.alternatives[static_cast<std::size_t>(type.get(object))](), type.element_of(object, 0),
                       owner, shared);
    }
    if (type.kind == Kind::list || type.kind == Kind::optional) {
        const auto count = static_cast<std::size_t>(type.get(object));
        bytes += type.kind == Kind::list ? count * type.size : 0;
        for (std::size_t i = 0; i < count; ++i) {
            bytes += measure(type.element_type(), type.element_of(object, i), owner, shared);
        }
    }
    return bytes;
}

} // namespace crumple::lua
