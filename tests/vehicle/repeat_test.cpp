#include "models/vehicle/fields.hpp"
#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

/// Between them, these use every branch of the model.
std::vector<VehicleDesc> mixed_fleet() {
    std::vector<VehicleDesc> cars = all_cars();
    cars.push_back(on_file_tires({}));
    cars.push_back(car_with_axles(8));
    for (const VehiclePreset preset : {VehiclePreset::offroad, VehiclePreset::motorcycle, VehiclePreset::tank}) {
        cars.push_back(vehicle_preset(preset));
    }
    cars.push_back({.wheel_shape = WheelShape::cylinder, .tires{.model = TireModel::grip_curve}});
    cars.push_back({.tires{.lateral{9, 1.3f, 1, -0.8f}}, .differential{DifferentialKind::locked}});
    cars.push_back({.engine{.auto_clutch = false}, .gearbox{.automatic = false}, .aids{.abs = false, .tcs = false}});
    cars.push_back({.aids{.reverse_on_brake = true, .drift_assist = 0.7f}});
    cars.push_back({.axles{{.position = 1.3f, .track = 0, .steer = 1}, {.position = -0.7f, .driven = true}}});
    return cars;
}

/// Cars on hills, too far apart to meet, each with a driver who does everything.
struct Outing {
    World world;
    std::vector<std::pair<std::size_t, Entity>> cars;

    Outing(const std::vector<std::size_t>& numbers, const Execution& execution = {})
        : world(must(World::create({}, execution))) {
        const std::vector<VehicleDesc> fleet = mixed_fleet();
        must(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = scenes::hills(120)}}));
        for (const std::size_t number : numbers) {
            const auto [row, column] = std::div(static_cast<int>(number), 6);
            const float x = 70 * static_cast<float>(column) - 175;
            const float z = 70 * static_cast<float>(row) - 175;
            const Transform3D place{{x, scenes::hill_height(x, z) + 1.3f, z}};
            const Vehicle vehicle{.overrides = fleet[number % fleet.size()]};
            cars.emplace_back(number, must(world.spawn("", {.transform = place, .vehicle = vehicle})));
        }
    }

    void drive(int half_seconds) {
        const std::array<VehicleInput, 10> plan{{{.throttle = 1},
                                                 {.throttle = 1, .steer = 0.4f, .analog = true},
                                                 {.throttle = 1, .steer = 1, .clutch = 0.5f},
                                                 {.throttle = 1, .steer = 1, .shift = 1},
                                                 {.throttle = 0.6f, .steer = -1, .handbrake = 1},
                                                 {.steer = -0.2f},
                                                 {.brake = 1},
                                                 {.brake = 1, .steer = 1},
                                                 {.throttle = -1},
                                                 {.throttle = 0.5f, .gear = 1}}};
        for (int i = 0; i < half_seconds; ++i) {
            for (const auto& [number, car] : cars) {
                must(world.set_input(car, plan[(world.frame() / 30 + number) % plan.size()]));
            }
            must(world.step(30));
        }
    }
};

std::vector<std::size_t> everyone() {
    std::vector<std::size_t> numbers(36);
    std::ranges::generate(numbers, [next = std::size_t{0}]() mutable { return next++; });
    return numbers;
}

std::uint64_t hash_after_a_drive(const Execution& execution) {
    Outing outing(everyone(), execution);
    const Entity truck = outing.cars[6].second;
    const Vec3 hitch = must(outing.world.state(truck)).position + Vec3{0, 0, -1.4f};
    must(outing.world.spawn("", {.transform = Transform3D{hitch - Vec3{0, 0, 5.3f}},
                                 .joint = Joint{JointKind::ball, truck, {0, 0, 5.3f}},
                                 .vehicle = Vehicle{VehiclePreset::semi_trailer}}));
    outing.drive(20);
    return outing.world.hash();
}

TEST(DrivingRepeats, on_any_threads_and_vector_width) {
    const std::uint64_t expected = hash_after_a_drive({.simd = Simd::scalar});
    for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        if (is_supported(simd)) {
            EXPECT_EQ(hash_after_a_drive({.threads = 3, .simd = simd}), expected);
        }
    }
}

TEST(DrivingRepeats, whatever_shares_a_cars_batch) {
    Outing crowd(everyone());
    crowd.drive(12);
    for (std::size_t number = 0; number < mixed_fleet().size(); ++number) {
        Outing alone({number});
        alone.drive(12);
        EXPECT_EQ(hash_of(must(alone.world.telemetry(alone.cars[0].second))),
                  hash_of(must(crowd.world.telemetry(crowd.cars[number].second))))
            << number;
    }
}

TEST(DrivingRepeats, from_a_snapshot_in_the_same_world_and_a_new_one) {
    Outing outing(everyone());
    outing.drive(7);
    Snapshot snapshot;
    outing.world.save(snapshot);
    outing.drive(6);
    const std::uint64_t expected = outing.world.hash();
    must(outing.world.tune(outing.cars[1].second, on_file_tires({.drag = 2})));

    must(outing.world.restore(snapshot));
    outing.drive(6);
    EXPECT_EQ(outing.world.hash(), expected);
    outing.world = must(World::create());
    must(outing.world.restore(snapshot));
    outing.drive(6);
    EXPECT_EQ(outing.world.hash(), expected);
}

TEST(DrivingRepeats, after_a_reset_as_in_a_new_car) {
    Rig used;
    used.hold({.throttle = 1, .steer = 0.3f}, 6);
    Rig fresh;
    for (Rig* rig : {&used, &fresh}) {
        must(rig->world.reset(rig->car, {.position = Vec3{0, 0.9f, 0}, .yaw = 1}));
        rig->hold({.throttle = 0.8f, .steer = -0.2f}, 4);
    }
    EXPECT_EQ(hash_of(used.now()), hash_of(fresh.now()));
}

} // namespace
} // namespace crumple::test
