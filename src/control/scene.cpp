#include "control/scene.hpp"

#include "assets/held_models.hpp"
#include "control/components.hpp"
#include "control/document.hpp"
#include "control/scalars.hpp"
#include "control/session.hpp"
#include "core/elementary.hpp"
#include "io/file.hpp"
#include "io/file_writing.hpp"
#include "io/interruption.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "platform/float_mode.hpp"
#include "world/defs/joint_def.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::control {
namespace {

constexpr Format scene_format{"crumple.scene", 1};

struct SceneFile {
    Header header;
    Patch<WorldConfig> config;
    Borrowed<Json> entities;
    std::optional<DVec3> origin;

    static Type table() {
        using T = SceneFile;
        return record<T>(
            "Scene", fields_of<&T::header>(), field<&T::config>("config", "The world's settings."),
            field<&T::entities>("entities", "Each under its name.").required(),
            field<&T::origin>("origin", "m", origin_range, "The x, y and z that its positions are measured from."));
    }
};

struct SceneEntity {
    Borrowed<Patch<Components>> components;
    std::optional<Vec3> linear_velocity, angular_velocity;
    std::optional<VehicleInput> input;
    std::optional<std::vector<std::string>> tags;
    std::optional<std::int64_t> user_data;

    static Type table() {
        using T = SceneEntity;
        return record<T>("", field<&T::components>("components", "What it is made of.").required(),
                         field<&T::linear_velocity>("linear_velocity", "m/s", unbounded, "Of the centre of mass."),
                         field<&T::angular_velocity>("angular_velocity", "rad/s", unbounded, "In the world's axes."),
                         field<&T::input>("input", "The controls that a vehicle holds."),
                         field<&T::tags>("tags", "Words by which the game can find it."),
                         field<&T::user_data>("user_data", "The host's own number."));
    }
};

// Nothing but entities, each under its name.
bool is_bare(const Json& scene) {
    const auto is_of_a_header = [&](std::string_view key) {
        const Json* const member = scene.find(key);
        return member != nullptr && member->find("components") == nullptr;
    };
    return scene.is_object() && !scene.items.empty() && !is_of_a_header("format") && !is_of_a_header("version") &&
           !is_of_a_header("entities");
}

// Every entity exists before any component is read, so a name may come before or after its use.
class Loader {
public:
    Loader(World& world, const std::filesystem::path& folder) : world_(&world), context_(context_of(world)) {
        context_.folder = folder;
    }

    Status load(const Json& entities, bool is_whole_file) {
        if (!entities.is_object()) {
            return wrong_type("an object with each entity under its name", entities);
        }
        CRUMPLE_TRY(check_entity_count(entities.items.size()));
        entries_.reserve(entities.items.size());
        for (const Json& json : entities.items) {
            if (is_whole_file && json.key == "$schema" && !json.is_object()) {
                continue;
            }
            CRUMPLE_TRY_ASSIGN(SceneEntity given, within(json.key, decoded<SceneEntity>(context_, json)));
            CRUMPLE_TRY_ASSIGN(const Entity entity, within(json.key, world_->spawn(json.key, {})));
            CRUMPLE_TRY(given.tags ? within(json.key, world_->set_tags(entity, *given.tags)) : Status());
            CRUMPLE_TRY(given.user_data ? world_->set_user_data(entity, *given.user_data) : Status());
            entries_.push_back({json.key, entity, std::move(given)});
        }
        for (const auto stage : {&Loader::add_body, &Loader::add_part, &Loader::add_joints, &Loader::set_in_motion}) {
            for (Entry& entry : entries_) {
                CRUMPLE_TRY(within(entry.name, (this->*stage)(entry)));
            }
        }
        return {};
    }

private:
    struct Entry {
        std::string name;
        Entity entity;
        SceneEntity given;
        std::optional<Joint> joint;
        std::optional<JointList> joints;
    };

    static bool is_part(const Entry& entry) {
        const Json* const part = entry.given.components.json->find("DetachablePart");
        return part != nullptr && !part->is_null();
    }

    Status add_all_but_joints(Entry& entry) const {
        CRUMPLE_TRY_ASSIGN(ComponentChanges changes,
                           within("components", decode_components(context_, *entry.given.components.json, *world_)));
        entry.joint = std::exchange(changes.changed.joint, {});
        entry.joints = std::exchange(changes.changed.joints, {});
        return within("components", world_->set(entry.entity, changes.changed));
    }

    Status add_body(Entry& entry) const { return is_part(entry) ? Status() : add_all_but_joints(entry); }
    Status add_part(Entry& entry) const { return is_part(entry) ? add_all_but_joints(entry) : Status(); }

    Status add_joints(Entry& entry) const {
        if (!entry.joint && !entry.joints) {
            return {};
        }
        return within("components", world_->set(entry.entity, {.joint = entry.joint, .joints = entry.joints}));
    }

    Status set_in_motion(Entry& entry) const {
        const SceneEntity& given = entry.given;
        if (given.linear_velocity || given.angular_velocity) {
            const Status status = world_->set_velocity(entry.entity, given.linear_velocity.value_or(Vec3{}),
                                                       given.angular_velocity.value_or(Vec3{}));
            if (!status) {
                const bool is_spin = status.error().path == "angular" || !given.linear_velocity;
                return Error{status.error().code, is_spin ? "angular_velocity" : "linear_velocity",
                             status.error().message};
            }
        }
        return given.input ? within("input", world_->set_input(entry.entity, *given.input)) : Status();
    }

    World* world_;
    Context context_;
    std::vector<Entry> entries_;
};

template <class Vector> std::optional<Vector> unless_zero(Vector v) {
    return v == Vector{} ? std::nullopt : std::optional(v);
}

// A joint is made again at an angle of zero, so its limits are measured from where it stands now.
void measure_limits_from_here(const World& world, Entity entity, Components& components) {
    for (const std::int32_t index : world::joint_indices(components)) {
        Joint& joint = *world::joint_at(components, index);
        if (const float angle = world.joint_state(entity, index)->angle; joint.limits && std::abs(angle) > 1e-5f) {
            joint.limits = {std::clamp(joint.limits->x - angle, -pi, pi), std::clamp(joint.limits->y - angle, -pi, pi)};
        }
    }
}

Result<Json> entities_of(const World& world, const Context& context) {
    Json entities = Json::object();
    for (const Entity entity : scene_entities(world)) {
        CRUMPLE_TRY_ASSIGN(Components components, world.components(entity));
        measure_limits_from_here(world, entity, components);
        CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(entity));
        const Json described = encode_components(context, components);
        SceneEntity saved{.components = {&described}};
        if (components.body || components.vehicle || components.vessel || components.car_drive) {
            // A vessel at rest says so, or it would set off again with the velocity in its description.
            saved.linear_velocity = components.vessel ? state.linear_velocity : unless_zero(state.linear_velocity);
            saved.angular_velocity = unless_zero(state.angular_velocity);
        }
        if (const Result<VehicleInput> input = world.input(entity)) {
            saved.input = *input;
        }
        if (std::vector<std::string> tags = *world.tags(entity); !tags.empty()) {
            saved.tags = std::move(tags);
        }
        saved.user_data = unless_zero(state.user_data);
        entities.add(*world.name(entity), encoded(context, saved));
    }
    return entities;
}

Status check_loadable(const Json& scene, const std::filesystem::path& folder) {
    CRUMPLE_TRY(check_readable(scene));
    CRUMPLE_TRY_ASSIGN(World trial, World::create());
    CRUMPLE_TRY(load_scene(trial, scene, folder));
    if (const std::size_t size = to_page(scene).size(); size > max_file_size) {
        return fail(ErrorCode::capacity, "", "has {} bytes, and the limit is {}", size, max_file_size);
    }
    return {};
}

/// Gives each model that is only in memory the name of a file beside the scene.
void name_held_models(Json& json, const std::filesystem::path& scene, std::vector<assets::ModelPtr>& models) {
    for (Json& item : json.items) {
        name_held_models(item, scene, models);
    }
    if (json.kind != Json::Kind::text || !json.text.starts_with(held_prefix)) {
        return;
    }
    if (const Result<assets::ModelPtr> model = assets::held_model(json.text)) {
        const auto index = static_cast<std::size_t>(std::ranges::find(models, *model) - models.begin());
        models.resize(std::max(models.size(), index + 1), *model);
        json.text = to_utf8(model_beside(scene, index).filename());
    }
}

} // namespace

Status load_scene(World& world, const Json& scene, const std::filesystem::path& folder) {
    return load_scene(world, scene, folder, world.config());
}

Status load_scene(World& world, const Json& scene, const std::filesystem::path& folder, const WorldConfig& base) {
    const bool bare = is_bare(scene);
    SceneFile file;
    if (bare) {
        file.entities = {&scene};
    } else {
        CRUMPLE_TRY_ASSIGN(file, decoded_document<SceneFile>({}, scene, scene_format));
    }
    CRUMPLE_TRY_ASSIGN(const WorldConfig config, within("config", patched({}, file.config.json, base)));
    return all_or_nothing(world, [&]() -> Status {
        world.clear();
        CRUMPLE_TRY(within("config", world.configure(config)));
        CRUMPLE_TRY(world.move_origin(file.origin.value_or(DVec3{})));
        return within(bare ? "" : "entities", Loader(world, folder).load(*file.entities.json, bare));
    });
}

std::vector<Entity> scene_entities(const World& world) {
    std::vector<Entity> entities = world.entities();
    std::erase_if(entities,
                  [&](Entity entity) { return world.state(entity)->debris && !world.components(entity)->part; });
    return entities;
}

Result<Json> scene_of(const World& world, const std::filesystem::path& folder) {
    Context context = context_of(world);
    context.folder = folder;
    CRUMPLE_TRY_ASSIGN(const Json entities, entities_of(world, context));
    return encoded(
        context,
        SceneFile{header_of(scene_format), {encoded({}, world.config())}, {&entities}, unless_zero(world.origin())});
}

Status write_scene(Json scene, const std::filesystem::path& path) {
    std::vector<assets::ModelPtr> models;
    name_held_models(scene, path, models);
    CRUMPLE_TRY(check_writable(path));
    for (std::size_t i = 0; i < models.size(); ++i) {
        CRUMPLE_TRY(check_writable(model_beside(path, i)));
    }
    const Uninterrupted until_all_are_written;
    for (std::size_t i = 0; i < models.size(); ++i) {
        CRUMPLE_TRY(save_glb(*models[i], model_beside(path, i)));
    }
    return write_file(path, to_page(scene));
}

const Type& scene_type() { return type_of<SceneFile>(); }
const Type& scene_entity_type() { return type_of<SceneEntity>(); }

} // namespace crumple::control

namespace crumple {

Status load_scene(World& world, const std::filesystem::path& path) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Json scene, control::read_document(path));
    const Status loaded = control::load_scene(world, scene, path.parent_path());
    return loaded ? loaded : in_file(path, loaded.error());
}

Status save_scene(const World& world, const std::filesystem::path& path, Entity first) {
    CRUMPLE_TRY(check_writable(path));
    CRUMPLE_TRY_ASSIGN(Json scene, control::scene_of(world, path.parent_path()));
    if (first) {
        CRUMPLE_TRY_ASSIGN(const std::string name, within("first", world.name(first)));
        std::ranges::stable_partition(scene.find("entities")->items,
                                      [&](const Json& each) { return each.key == name; });
    }
    if (const Status loads = control::check_loadable(scene, path.parent_path()); !loads) {
        const auto& [code, field, cause] = loads.error();
        return fail(code, "", "nothing was saved, since the scene would not load: {} {}",
                    field.empty() ? "it" : field + ":", cause);
    }
    return control::write_scene(std::move(scene), path);
}

std::filesystem::path model_beside(const std::filesystem::path& scene, std::size_t index) {
    std::filesystem::path stem = std::filesystem::path(scene).replace_extension();
    stem = stem.extension() == ".scene" ? stem.replace_extension() : stem;
    return stem += to_path(index == 0 ? ".rig.glb" : ".rig" + std::to_string(index + 1) + ".glb");
}

} // namespace crumple
