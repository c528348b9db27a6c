// Seeded crashes of two cars at every angle, in which no energy may appear.
#include "core/hash.hpp"
#include "models/vehicle/axle.hpp"
#include "structure/lab.hpp"
#include "support/files.hpp"
#include "tools/rig/options.hpp"

#include <crumple/rig.hpp>

namespace crumple::test {
namespace {

/// With a structure, and with no mesh to load for each crash.
rig::Assembly unseen(rig::Assembly car) {
    car.body.soft_body = SoftBody{};
    car.body.mesh_renderer.reset();
    car.body.deformable_mesh.reset();
    car.body.vehicle->wheel_meshes.clear();
    for (rig::Part& part : car.parts) {
        part.components.mesh_renderer.reset();
        part.components.deformable_mesh.reset();
    }
    return car;
}

/// J, in a car's motion, spin, beams, height, springs and turning wheels. A part that leaves takes its share along.
float mechanical_energy(const Lab& lab, Entity car, const VehicleDesc& desc) {
    const StructureEnergy body = lab.structure(car).energy;
    const EntityState state = lab.state(car);
    float energy = body.kinetic + body.elastic + state.mass * standard_gravity * state.center_of_mass.y;
    for (std::size_t i = 0; const WheelTelemetry& wheel : lab.telemetry(car).wheels) {
        const vehicle::Axle axle = vehicle::axle_of(desc, i++ / 2);
        energy += (axle.spring * square(std::max(wheel.compression, 0.0f)) +
                   desc.bump_stop_stiffness * square(std::max(wheel.compression - axle.travel, 0.0f)) +
                   axle.inertia * square(wheel.rpm * pi / 30)) /
                  2;
    }
    return energy;
}

void expect_no_gain(std::span<const rig::Assembly> models, std::uint32_t crashes, bool has_nodes) {
    constexpr float meeting_time = 0.5f; // s
    std::uint64_t seed = 0;
    const auto between = [&](float low, float high) { return mix(low, high, (noise(++seed) + 1) / 2); };
    for (std::uint32_t crash = 0; crash < crashes; ++crash) {
        Lab lab({.sleeping = false, .max_awake_structures = has_nodes ? 32U : 0U});
        const float angle = 2 * pi * (static_cast<float>(crash) + between(0, 1)) / static_cast<float>(crashes);
        const std::array pair{&models[crash % models.size()], &models[(crash + crash / models.size()) % models.size()]};
        std::array<Entity, 2> cars;
        for (std::size_t i = 0; i < 2; ++i) {
            const Quat heading = rotation_about({0, 1, 0}, i == 0 ? 0 : angle);
            // The second is slow enough to start clear of the first, whichever way it goes.
            const Vec3 velocity = heading * Vec3{0, 0, i == 0 ? between(22, 32) : between(0, 10)};
            const Vec3 meeting{between(-0.5f, 0.5f), -pair[i]->ground, 0};
            cars[i] =
                must(rig::spawn(lab.world, i == 0 ? "A" : "B", *pair[i], {meeting - velocity * meeting_time, heading}))
                    .body;
            must(lab.world.set_velocity(cars[i], velocity));
            must(lab.world.set_input(cars[i], {.gear = 0}));
        }
        const auto energy = [&] {
            return mechanical_energy(lab, cars[0], *pair[0]->body.vehicle->overrides) +
                   mechanical_energy(lab, cars[1], *pair[1]->body.vehicle->overrides);
        };
        lab.step();
        const float start = energy();
        float least = start;
        for (int step = 0; step < 75; ++step) {
            lab.step();
            const float now = energy();
            ASSERT_LT(now - least, 0.015f * start) << "crash " << crash << ", step " << step;
            least = std::min(least, now);
        }
        EXPECT_THAT(lab.events_of(has_nodes ? EventKind::structure_woke : EventKind::body_deformed),
                    testing::Not(testing::IsEmpty()))
            << crash;
    }
}

TEST(CrashEnergy, never_rises_between_light_and_heavy_sedans) {
    const rig::Assembly sedan = unseen(scenes::sedan_with_three_parts());
    for (const bool has_nodes : {true, false}) {
        expect_no_gain(std::array{sedan, with_mass(sedan, 2500)}, 4, has_nodes);
    }
}

TEST(CrashEnergyRealData, never_rises_between_any_two_rigged_models) {
    REQUIRE_REAL_DATA();
    std::vector<rig::Assembly> models;
    const auto add = [&](std::string_view name, const rig::Options& options = {}) {
        const std::string path = to_utf8(data_path(name));
        models.push_back(unseen(must(rig::rig_model(must(load_model(path)), path, options)).vehicle));
    };
    add("models/car-concept-meshopt.glb");
    add("models/muscle-car-draco.glb");
    add("models/kenney-racing/vehicle-truck-red.glb");
    for (const char* vehicle : {"TruckCab", "TowTruck", "Minivan"}) {
        add("models/truck-town-vehicles.glb", {.vehicle{vehicle}});
    }
    for (const bool has_nodes : {true, false}) {
        expect_no_gain(models, 36, has_nodes);
    }
}

} // namespace
} // namespace crumple::test
