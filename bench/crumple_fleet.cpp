#include "core/error.hpp"
#include "core/vector.hpp"
#include "fleet.hpp"
#include "scenes/scenes.hpp"

namespace crumple::bench {
namespace {

struct CrumpleFleet final : Contender {
    World world;
    std::vector<Entity> cars;
    std::vector<VehicleInput> inputs;
    std::array<Snapshot, slots> snapshots;

    explicit CrumpleFleet(World empty) : world(std::move(empty)) {}

    bool step() override {
        inputs.assign(cars.size(), {.throttle = FleetScene::throttle, .steer = FleetScene::steer, .analog = true});
        return world.set_inputs(cars, inputs) && world.step();
    }

    void save(std::size_t slot) override { world.save(snapshots[slot]); }
    bool restore(std::size_t slot) override { return static_cast<bool>(world.restore(snapshots[slot])); }

    CarStatus status(std::size_t car) const override {
        const EntityState state = *world.state(cars[car]);
        return {{state.position, state.rotation}, state.linear_velocity};
    }
};

} // namespace

Result<std::unique_ptr<Contender>> crumple_fleet(const FleetScene& scene, const Execution& execution) {
    CRUMPLE_TRY_ASSIGN(World world, World::create({.tick_rate = 1 / FleetScene::dt, .sleeping = false}, execution));
    auto fleet = std::make_unique<CrumpleFleet>(std::move(world));
    CRUMPLE_TRY(fleet->world.spawn("Hills", {.body = Body{.kind = BodyKind::fixed, .shape = scene.ground}}));
    for (const Pose& pose : scene.poses) {
        Components sedan = scenes::sedan(pose);
        sedan.vehicle->overrides = scene.car;
        sedan.soft_body = scene.soft_body;
        CRUMPLE_TRY_ASSIGN(const Entity car, fleet->world.spawn("", sedan));
        CRUMPLE_TRY(fleet->world.set_velocity(car, pose.rotation * Vec3{0, 0, FleetScene::start_speed}));
        fleet->cars.push_back(car);
    }
    return std::unique_ptr<Contender>(std::move(fleet));
}

} // namespace crumple::bench
