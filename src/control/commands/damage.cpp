#include "control/command.hpp"

namespace crumple::control {
namespace {

struct HitParams {
    Entity entity;
    Patch<Hit> hit;
    Entity detach_part;

    static Type table() {
        using T = HitParams;
        return record<T>("", entity_row<&T::entity>(), fields_of<&T::hit>(),
                         field<&T::detach_part>("detach_part", "A part of it to tear off, in place of a hit."));
    }
};

Status detach(World& world, Entity carrier, Entity part) {
    CRUMPLE_TRY_ASSIGN(const Components components, world.components(part));
    if (!components.part || components.part->vehicle != carrier) {
        return fail(ErrorCode::component, "detach_part", "'{}' is not a part of '{}'", *world.name(part),
                    *world.name(carrier));
    }
    const Status status = world.detach(part);
    return status ? status : Error{status.error().code, "detach_part", status.error().message};
}

Result<DamageState> hit(Session& session, const HitParams& params) {
    World& world = *session.world;
    const Json& given = params.hit.json;
    if (params.detach_part) {
        if (!given.items.empty()) {
            return fail(ErrorCode::range, given.items.front().key, "cannot go with detach_part; give two commands");
        }
        CRUMPLE_TRY(detach(world, params.entity, params.detach_part));
    } else {
        if (given.find("speed") == nullptr) {
            return fail(ErrorCode::missing_field, "speed", "is missing: give speed for a hit, or detach_part");
        }
        CRUMPLE_TRY_ASSIGN(const Hit blow, decoded<Hit>({}, given));
        CRUMPLE_TRY(world.hit(params.entity, blow));
    }
    return world.damage(params.entity);
}

Result<DamageState> repair(Session& session, const EntityParams& params) {
    CRUMPLE_TRY(session.world->repair(params.entity));
    return session.world->damage(params.entity);
}

struct DamageReply {
    DamageState state;
    std::vector<Pane> panes;

    static Type table() {
        using T = DamageReply;
        return record<T>("", fields_of<&T::state>(),
                         field<&T::panes>("panes", "Its windows and lamps, and its parts'."));
    }
};

Result<DamageReply> state(Session& session, const EntityParams& params) {
    CRUMPLE_TRY_ASSIGN(DamageState damage, session.world->damage(params.entity));
    return DamageReply{std::move(damage), *session.world->panes(params.entity)};
}

} // namespace

CommandGroup damage_commands() {
    return {"Damage",
            {command<hit>("space3d.damage.hit", Effect::changes_world,
                          "Damages a body without pushing it, or tears a part off."),
             command<repair>("space3d.damage.repair", Effect::changes_world,
                             "Restores health, takes out the dents and puts the parts back."),
             command<state>("space3d.damage.state", Effect::reads,
                            "Gives a body's health, its record of impacts and its panes."),
             command<hit>("space3d.vehicle.damage", Effect::changes_world, "The same as space3d.damage.hit."),
             command<repair>("space3d.vehicle.repair", Effect::changes_world, "The same as space3d.damage.repair.")}};
}

} // namespace crumple::control
