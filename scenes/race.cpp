#include "scenes/race.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/vector.hpp"
#include "io/path_text.hpp"

#include <fmt/format.h>

#include <numeric>

namespace crumple::scenes {
namespace {

bool is_taken(const World& world, const Pose& place, Entity car) {
    return !world
                .overlap({BoxShape{{1.3f, 0.5f, 2.6f}}, place.position + Vec3{0, 0.9f, 0}, place.rotation},
                         {.ignore{car}})
                ->empty();
}

} // namespace

Pose Race::place(std::size_t point, float left) const {
    const Vec3 way = lap_[(point + 1) % lap_.size()] - lap_[point % lap_.size()];
    const Quat heading = rotation_about({0, 1, 0}, math::atan2(way.x, way.z));
    return {lap_[point % lap_.size()] + heading * Vec3{left, 0, 0}, heading};
}

Result<Race> Race::spawn(World& world, const std::filesystem::path& track, std::span<const rig::Assembly> models,
                         const RaceSetup& setup) {
    Race race;
    CRUMPLE_TRY_ASSIGN(SpawnedTrack spawned, world.spawn_track("Track", to_utf8(track)));
    race.lap_ = std::move(spawned.lap);
    if (race.lap_.empty()) {
        return fail(ErrorCode::model, "track",
                    "its road neither leads back to its start nor is wide enough to turn in");
    }
    const auto stand = [&](const std::string& name, std::size_t number, Pose pose) {
        const rig::Assembly& model = models[number % models.size()];
        pose.position.y += 0.05f - model.ground;
        return rig::spawn(world, name, model, pose);
    };
    for (std::size_t i = 0; i < setup.cars; ++i) {
        const std::size_t point = 2 * (i / 2);
        CRUMPLE_TRY_ASSIGN(const rig::Spawned car,
                           stand(fmt::format("Car{}", i), i, race.place(point, i % 2 == 0 ? 2.0f : -2.0f)));
        const float pace = noise(setup.seed * setup.cars + i);
        CRUMPLE_TRY(world.set(car.body, {.path_driver = PathDriver{
                                             .points = race.lap_,
                                             .speed = 27 + 6 * pace,
                                             .loop = true,
                                             .lateral_acceleration = 7.3f + 0.5f * pace,
                                             .acceleration = 6,
                                             .braking = 7,
                                             .avoid = setup.avoid,
                                         }}));
        race.entrants_.push_back({car.body, point});
    }
    for (std::size_t i = 0; i < setup.wrecks; ++i) {
        Pose pose = race.place((i + 1) * race.lap_.size() / (setup.wrecks + 1), noise(i));
        pose.rotation = pose.rotation * rotation_about({0, 1, 0}, 0.7f * static_cast<float>(i));
        CRUMPLE_TRY_ASSIGN(const rig::Spawned wreck, stand(fmt::format("Wreck{}", i), i, pose));
        CRUMPLE_TRY(world.set_input(wreck.body, {.brake = 1}));
    }
    return race;
}

void Race::follow(Entrant& entrant, Vec3 position) const {
    for (const int way : {1, -1}) {
        const auto next = [&] { return (entrant.point + lap_.size() + way) % lap_.size(); };
        while (length(lap_[next()] - position) < length(lap_[entrant.point] - position)) {
            entrant.point = next();
            entrant.passed += way;
        }
    }
    if (entrant.passed > entrant.best) {
        entrant.best = entrant.passed;
        entrant.since_best = 0;
    }
}

Status Race::watch(World& world) {
    const float dt = 1 / world.config().tick_rate;
    for (Entrant& entrant : entrants_) {
        CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(entrant.car));
        entrant.since_best += dt;
        entrant.on_its_roof = (state.rotation * Vec3{0, 1, 0}).y < 0.3f ? entrant.on_its_roof + dt : 0;
        follow(entrant, state.position);
        if (!entrant.can_drive || (entrant.since_best < 10 && entrant.on_its_roof < 2)) {
            continue;
        }
        const Result<DamageState> damage = world.damage(entrant.car);
        entrant.can_drive =
            !damage || (damage->power >= 0.2f && std::ranges::all_of(damage->wheels, &WheelHealth::attached));
        if (entrant.can_drive) {
            Pose pose = place(entrant.point, 0);
            for (std::size_t back = 1; back < lap_.size() && is_taken(world, pose, entrant.car); ++back) {
                pose = place(entrant.point + lap_.size() - back, 0);
            }
            CRUMPLE_TRY(world.reset(entrant.car, {pose.position + Vec3{0, 1.2f, 0}, pose.rotation}));
            entrant.since_best = entrant.on_its_roof = 0;
            ++entrant.resets;
        }
    }
    return {};
}

std::uint32_t Race::resets() const {
    return std::transform_reduce(entrants_.begin(), entrants_.end(), 0U, std::plus(),
                                 [](const Entrant& each) { return each.resets; });
}

} // namespace crumple::scenes
