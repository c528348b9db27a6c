#include "world/systems/flotation.hpp"

#include "world/state_table.hpp"

namespace crumple::world {

StateTable FlotationStore::table() {
    return state_table<FlotationStore>(per_entity<&FlotationStore::velocities>("afloat"));
}

const vessel::Displacer* Displacers::of(Index index, const Registry& entities, const PartStore& parts) {
    entries_.resize(std::max<std::size_t>(entries_.size(), index + 1));
    Entry& entry = entries_[index];
    const DefPtr& def = entities.shared_def(index);
    if (entry.def == def && parts.carried[index].empty()) {
        return entry.shape.get();
    }
    if (def->is_car() || def->design || def->body->kind != BodyKind::dynamic || def->name.starts_with(proxy_prefix)) {
        entry = {def};
        return nullptr;
    }
    std::vector<physics::Collider> colliders;
    Hasher key;
    const auto add = [&](const EntityDef& piece, const Pose& pose) {
        colliders.push_back({piece.body->colliders[0].solid, pose * piece.body->colliders[0].pose});
        key.add(piece.geometry);
        key.add(colliders.back().pose);
    };
    add(*def, {});
    for (const Index part : parts.carried[index]) {
        if (parts.is_in(PartPhase::attached, part)) {
            add(entities.def(part), parts.mounts[part]->rest);
        }
    }
    if (shapes_.size() > trim_at_) {
        std::erase_if(shapes_, [](const auto& known) { return known.second.use_count() == 1; });
        trim_at_ = 2 * shapes_.size();
    }
    std::shared_ptr<const vessel::Displacer>& shape = shapes_[key.value()];
    shape = shape ? shape : std::make_shared<const vessel::Displacer>(vessel::displacer_of(colliders));
    entry = {colliders.size() == 1 ? def : nullptr, shape};
    return shape.get();
}

void Flotation::find_near_water(const vessel::Sea& sea) {
    const float crest = sea.level + sea.reach();
    const float still_below = sea.still_below();
    scene.find_below(crest, low);
    for (const Index index : low) {
        const Bounds box = scene.bounds(index);
        if (const vessel::Displacer* shape = box.min.y < crest ? displacers.of(index, entities, parts) : nullptr) {
            near_water.push_back(index);
            shapes.push_back(shape);
            if (box.max.y > still_below) {
                scene.wake(index);
            }
        }
    }
}

// A body wakes when the water comes to it, or leaves it.
void Flotation::relist() {
    SparseMap<vessel::Twist> listed;
    for (const Index index : near_water) {
        const vessel::Twist* known = store.velocities.find(index);
        if (known == nullptr) {
            scene.wake(index);
        }
        const physics::Motion motion = scene.motion(index);
        listed.put(index, known != nullptr ? *known : vessel::Twist{motion.linear_velocity, motion.angular_velocity});
    }
    for (const Index index : store.velocities.indices()) {
        if (!listed.contains(index) && scene.has_body(index)) {
            scene.wake(index);
        }
    }
    store.velocities = std::move(listed);
}

void Flotation::add_floater(Index index, const vessel::Displacer* shape, vessel::Twist& velocity) {
    awake.push_back(index);
    vessel::Floater& floater = floaters.emplace_back();
    floater.shape = shape;
    floater.mass = &scene.def(index).mass;
    floater.motion = scene.motion_before_forces(index);
    floater.velocity = &velocity;
}

void Flotation::push_floaters(const vessel::Surroundings& around) {
    constexpr std::size_t floaters_per_task = 128;
    // The scene is about to add gravity itself.
    const Vec3 fall = around.gravity * globals.dt();
    jobs.for_each_run(floaters.size(), floaters_per_task, [&](std::size_t first, std::size_t end) {
        advance(std::span(floaters).subspan(first, end - first), around, globals.dt());
        for (std::size_t i = first; i < end; ++i) {
            scene.add_velocity(awake[i], floaters[i].change.linear - fall, floaters[i].change.angular);
        }
    });
    for (std::size_t i = 0; i < floaters.size(); ++i) {
        if (floaters[i].is_restless) {
            scene.wake(awake[i]);
        }
    }
    awake.clear();
    floaters.clear();
}

void Flotation::step() {
    near_water.clear();
    shapes.clear();
    sleepers.clear();
    if (vessels.has_water()) {
        find_near_water(vessels.water.surroundings().sea);
    }
    if (near_water != store.velocities.indices()) {
        relist();
    }
    for (std::size_t i = 0; i < near_water.size(); ++i) {
        if (scene.is_awake(near_water[i])) {
            add_floater(near_water[i], shapes[i], store.velocities.values()[i]);
        } else {
            sleepers.push_back(near_water[i]);
        }
    }
    if (!floaters.empty()) {
        push_floaters(vessels.water.surroundings());
    }
}

void Flotation::catch_up() {
    for (const Index index : sleepers) {
        if (vessel::Twist* velocity = scene.is_awake(index) ? store.velocities.find(index) : nullptr) {
            add_floater(index, displacers.of(index, entities, parts), *velocity);
        }
    }
    if (!floaters.empty()) {
        push_floaters(vessels.water.surroundings());
    }
}

} // namespace crumple::world
