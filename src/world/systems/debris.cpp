#include "world/systems/debris.hpp"

#include "models/vehicle/telemetry.hpp"
#include "world/defs/compile.hpp"

namespace crumple::world {
namespace {

constexpr float wheel_throw = 1.5f; // m/s
/// rad/s². A wheel on its own wobbles and scrubs, and this slows one of a car's size by 0.06 g.
constexpr float rolling_resistance = 5.5f;

Components wheel_components(const LooseWheel& wheel, const Pose& pose, std::uint32_t collides_with) {
    return {.transform = Transform3D{pose.position, pose.rotation},
            .body = Body{.shape = CompoundShape{{{wheel.shape, {}, rotation_about({0, 0, 1}, pi / 2)}}},
                         .mass = wheel.mass,
                         .restitution = 0.3f,
                         .surface = Surface::rubber,
                         .layer = debris_layer,
                         .collides_with = collides_with}};
}

} // namespace

bool Debris::has(Index index) const {
    const std::optional<Mount>& mount = parts.store.mounts[index];
    return mount ? mount->phase >= PartPhase::debris : entities.def(index).lost_wheel.has_value();
}

float Debris::shown_size(Index index) const {
    if (!has(index)) {
        return 1;
    }
    const DebrisPiece* piece = store.find(index);
    if (piece == nullptr) {
        return 0;
    }
    const double fading = globals.time - piece->born - piece->lifetime;
    return fading <= 0 ? 1 : std::max(0.0f, 1 - static_cast<float>(fading) / piece->fade);
}

DefPtr Debris::as_lost_wheel(const EntityDef& plain, Entity vehicle, std::uint32_t wheel) const {
    auto loose = std::make_shared<EntityDef>(plain);
    // It takes the vehicle's own model, so that no file is read in the middle of a step.
    if (entities.exists(vehicle) && wheel < entities.def(vehicle.index).appearance.wheels.size()) {
        loose->appearance.body = entities.def(vehicle.index).appearance.wheels[wheel];
    }
    loose->body->ignored = vehicle.index;
    loose->lost_wheel = wheel;
    return loose;
}

void Debris::lose_wheel(Index vehicle, std::uint32_t wheel) {
    const EntityDef& def = entities.def(vehicle);
    const physics::Motion chassis = scene.motion(vehicle);
    Telemetry telemetry;
    cars.read_telemetry(vehicle, telemetry);
    const WheelTelemetry& was = telemetry.wheels[wheel];

    const Pose pose = chassis.pose * vehicle::wheel_pose(was);
    const Vec3 outwards = chassis.pose.rotation * Vec3{was.local_center.x < 0 ? -1.0f : 1.0f, 0, 0};
    const physics::Motion motion{pose, motions.velocity_at(vehicle, pose.position) + outwards * wheel_throw,
                                 chassis.angular_velocity +
                                     pose.rotation * Vec3{was.rpm * vehicle::radians_per_rpm, 0, 0}};
    const std::string name = entities.free_name(fmt::format("{}.wheel{}", def.name, wheel));
    const Result<DefPtr> made =
        compile(name, wheel_components(loose_wheel(def, wheel), pose, def.body->collides_with), assets);
    if (!made) {
        return; // The vehicle has left the range of coordinates, and the wheel is simply gone.
    }
    const Index index = editor.spawn(as_lost_wheel(**made, entities.entity(vehicle), wheel));
    scene.set_motion(index, motion);
    store.lost_wheels.edit(entities.whole_of(vehicle)).push_back(entities.entity(index));
    store.add(index, vehicle, entities, globals.time);
    events.emit(EventKind::wheel_detached, entities.entity(index), entities.entity(vehicle)).point = pose.position;
}

void Debris::expire(DebrisPiece piece) {
    events.emit(EventKind::part_expired, entities.entity(piece.index), piece.source);
    parts.store.mounts[piece.index] ? parts.expire(piece.index) : editor.despawn(piece.index);
}

void Debris::resist_rolling() {
    for (const DebrisPiece& piece : store.pieces) {
        if (entities.def(piece.index).lost_wheel && scene.is_awake(piece.index)) {
            const Vec3 spin = scene.motion(piece.index).angular_velocity;
            const float loss = std::min(length(spin), rolling_resistance * globals.dt());
            scene.add_velocity(piece.index, {}, normalized(spin, {}) * -loss);
        }
    }
}

void Debris::step() {
    for (std::size_t i = 0; i < store.pieces.size();) {
        DebrisPiece& piece = store.pieces[i];
        if (globals.time - piece.born >= piece.lifetime + piece.fade && entities.owns(piece.index)) {
            expire(piece);
            continue;
        }
        // Its own car may lie on it for a long time, so the pieces take turns to look.
        constexpr std::uint64_t steps_between_looks = 4;
        if (piece.solid == 0 && (globals.frame + piece.index) % steps_between_looks == 0 &&
            scene.has_body(piece.source.index) && !scene.overlap(piece.index, piece.source.index)) {
            physics::BodyDef body = scene.def(piece.index);
            body.ignored = physics::no_body;
            scene.change_body(piece.index, body);
            piece.solid = 1;
        }
        ++i;
    }
}

} // namespace crumple::world
