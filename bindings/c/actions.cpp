// What a game does to one entity.
#include "worlds.hpp"

#include "control/session.hpp"

using namespace crumple;
using namespace crumple::c;

namespace {

/// Calls `act(world, entity)`, and logs `command` with the parameters that `describe(json)` adds.
template <class Act, class Describe>
CrumpleStatus act_on(CrumpleWorld world, CrumpleEntity handle, const char* command, const Act& act,
                     const Describe& describe) {
    return with_world(world, [&](WorldObject& self) -> Status {
        control::Session& session = control::Access::of(self.controller);
        const Entity entity = entity_of(handle);
        CRUMPLE_TRY_ASSIGN(const std::string name, within("entity", self.world.name(entity)));
        CRUMPLE_TRY(act(self.world, entity));
        // The next step would discard the events of a repair.
        session.take_events();
        if (session.options.keep_log) {
            Json params = Json::object().add("entity", Json::string(name));
            describe(params);
            session.log.add(command, params, session.folder);
            session.open_steps = 0;
        }
        return {};
    });
}

std::optional<Vec3> if_given(const CrumpleVec3* vector) {
    return vector ? std::optional(from_c(*vector)) : std::nullopt;
}

void add_vector(Json& params, std::string_view name, const CrumpleVec3* vector) {
    if (vector) {
        params.add(name, control::encoded({}, from_c(*vector)));
    }
}

CrumpleStatus push(CrumpleWorld world, CrumpleEntity entity, const char* command,
                   Status (World::*apply)(Entity, Vec3, std::optional<Vec3>), std::string_view name,
                   const CrumpleVec3* vector, const CrumpleVec3* point) {
    return act_on(
        world, entity, command,
        [&](World& in, Entity body) -> Status {
            CRUMPLE_TRY(check_pointer(vector, name));
            return (in.*apply)(body, from_c(*vector), if_given(point));
        },
        [&](Json& params) {
            add_vector(params, name, vector);
            add_vector(params, "point", point);
        });
}

std::int64_t user_data_of(const World& world, Entity entity) { return world.state(entity)->user_data; }

} // namespace

CrumpleStatus crumple_despawn(CrumpleWorld world, CrumpleEntity entity) {
    return act_on(world, entity, "space3d.despawn", std::mem_fn(&World::despawn), [](Json&) {});
}

CrumpleStatus crumple_set_velocity(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* linear,
                                   const CrumpleVec3* angular) {
    return act_on(
        world, entity, "space3d.set_velocity",
        [&](World& in, Entity body) {
            return in.set_velocity(body, if_given(linear).value_or(Vec3{}), if_given(angular).value_or(Vec3{}));
        },
        [&](Json& params) {
            add_vector(params, "linear", linear);
            add_vector(params, "angular", angular);
        });
}

CrumpleStatus crumple_apply_impulse(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* impulse,
                                    const CrumpleVec3* point) {
    return push(world, entity, "space3d.apply_impulse", &World::apply_impulse, "impulse", impulse, point);
}

CrumpleStatus crumple_apply_force(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* force,
                                  const CrumpleVec3* point) {
    return push(world, entity, "space3d.apply_force", &World::apply_force, "force", force, point);
}

CrumpleStatus crumple_apply_torque(CrumpleWorld world, CrumpleEntity entity, const CrumpleVec3* torque) {
    return act_on(
        world, entity, "space3d.apply_torque",
        [&](World& in, Entity body) -> Status {
            CRUMPLE_TRY(check_pointer(torque, "torque"));
            return in.apply_torque(body, from_c(*torque));
        },
        [&](Json& params) { add_vector(params, "torque", torque); });
}

CrumpleStatus crumple_nudge(CrumpleWorld world, CrumpleEntity car, const CrumpleVec3* shift,
                            const CrumpleVec3* velocity) {
    const Vec3 by = if_given(shift).value_or(Vec3{});
    const Vec3 added = if_given(velocity).value_or(Vec3{});
    return act_on(
        world, car, "carDrive.nudge", [&](World& in, Entity entity) { return in.nudge(entity, by, added); },
        [&](Json& params) {
            params.add("dx", Json::number(by.x)).add("dz", Json::number(by.z));
            params.add("dvx", Json::number(added.x)).add("dvz", Json::number(added.z));
        });
}

CrumpleStatus crumple_reset_vehicle(CrumpleWorld world, CrumpleEntity vehicle, const CrumplePose* pose,
                                    uint32_t repair) {
    VehicleReset reset{.repair = repair != 0};
    if (pose) {
        reset.position = from_c(pose->position);
        reset.rotation = as<Quat>(pose->rotation);
    }
    return act_on(
        world, vehicle, "space3d.vehicle.reset", [&](World& in, Entity car) { return in.reset(car, reset); },
        [&](Json& params) { std::ranges::copy(control::encoded({}, reset).items, std::back_inserter(params.items)); });
}

CrumpleStatus crumple_set_layers(CrumpleWorld world, CrumpleEntity entity, uint32_t layer, uint32_t collides_with) {
    return act_on(
        world, entity, "space3d.set_layers",
        [&](World& in, Entity body) { return in.set_layers(body, layer, collides_with); },
        [&](Json& params) {
            params.add("layer", control::encoded({}, layer)).add("collides_with", control::encoded({}, collides_with));
        });
}

CrumpleStatus crumple_set_user_data(CrumpleWorld world, CrumpleEntity entity, int64_t user_data) {
    return act_on(
        world, entity, "space3d.set_user_data",
        [&](World& in, Entity each) { return in.set_user_data(each, user_data); },
        [&](Json& params) { params.add("user_data", control::encoded({}, user_data)); });
}

CrumpleStatus crumple_get_user_data(CrumpleWorld world, const CrumpleEntity* entities, uint32_t count,
                                    int64_t* user_data) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(read_entities(entities, count, "entities", self.entities));
        self.poses.resize(count);
        CRUMPLE_TRY(self.world.poses(self.entities, self.poses)); // It names a stale one before any is written.
        return write_all(self.entities, user_data, "user_data",
                         [&](Entity entity) { return user_data_of(self.world, entity); });
    });
}

CrumpleStatus crumple_get_tagged(CrumpleWorld world, const char* tag, CrumpleEntity* entities, uint32_t capacity,
                                 uint32_t* count) {
    const List list{entities, capacity, count, "entities"};
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(check_pointer(tag, "tag"));
        return list.write(self.world.tagged(tag), [](Entity entity) { return to_c(entity); });
    });
}
