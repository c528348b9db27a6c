// Vehicles on two wheels and on three.
#include "checks.hpp"
#include "cycle_shop.hpp"

#include <functional>
#include <sstream>

namespace crumple::test {
namespace {

using rig::Craft;

void expect_as_planned(const rig::Rig& rig, const CyclePlan& plan, bool has_unit) {
    ASSERT_EQ(name_of(rig.craft), name_of(plan.craft));
    const VehicleDesc& desc = desc_of(rig.vehicle);
    ASSERT_EQ(desc.axles.size(), 2U);
    EXPECT_EQ(desc.steering_head && desc.rider, wheel_count(plan.craft) == 2);
    EXPECT_EQ(std::ssize(rig.vehicle.body.vehicle->wheel_meshes), wheel_count(plan.craft));
    const float scale = (desc.axles[0].position - desc.axles[1].position) / plan.wheelbase;
    EXPECT_NEAR(scale, 1, has_unit ? 0.01f : 0.4f);
    for (std::size_t i = 0; i < 2; ++i) {
        EXPECT_NEAR(*desc.axles[i].wheel_radius / scale, plan.radius[i], 0.01f);
        EXPECT_NEAR(desc.axles[i].track / scale, plan.track[i], 0.01f);
    }
}

/// In the file's axes.
Vec3 forward_of(const rig::Rig& rig) {
    const std::string text = finding(rig, "Forward").text;
    if (const std::size_t axis = std::string_view("xyz").find(text[1]); axis < 3) {
        return std::array<Vec3, 3>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}[axis] * (text[0] == '+' ? 1.0f : -1.0f);
    }
    Vec3 direction;
    char comma = 0;
    std::istringstream(text) >> direction.x >> comma >> direction.y >> comma >> direction.z;
    return direction;
}

/// Every kind, each with new measurements in every export.
void try_cycles(const std::function<Items(const CyclePlan&)>& items, std::uint32_t seed,
                std::initializer_list<Craft> crafts = {Craft::motorcycle, Craft::bicycle, Craft::three_wheeler,
                                                       Craft::tricycle}) {
    for (const Craft craft : crafts) {
        for (const Export& way : exports()) {
            SCOPED_TRACE(testing::Message() << name_of(craft) << ' ' << seed << ", " << way.name);
            const CyclePlan plan = random_cycle(craft, seed++);
            const Result<rig::Rig> rig = rig::rig_model(model_of(items(plan), way.transform), "model.glb");
            ASSERT_TRUE(rig) << to_string(rig.error());
            expect_as_planned(*rig, plan, way.has_unit);
            EXPECT_GT(dot(forward_of(*rig), normalized(way.transform * Vec3{0, 0, 1} - way.transform * Vec3{})),
                      0.999f);
        }
    }
}

TEST(Cycles, wheels_need_no_names) {
    try_cycles([](const CyclePlan& plan) { return whole(parts_of(plan)); }, 0);
}

TEST(Cycles, a_rider_may_be_in_one_mesh_with_all_the_rest) {
    try_cycles(
        [](const CyclePlan& plan) {
            return unnamed({all_of(whole(parts_of(plan))) + (plan.has_cabin ? Surface() : rider_of(plan))});
        },
        100);
}

TEST(Cycles, a_steered_fork_may_hold_the_front_wheel) {
    const auto items = [](const CyclePlan& plan) {
        const CycleParts parts = parts_of(plan, 0.5f);
        return unnamed({parts.frame, parts.fork + parts.wheels[0]}) +
               unnamed({parts.wheels.begin() + 1, parts.wheels.end()});
    };
    try_cycles(items, 200);
}

TEST(Cycles, one_that_leans_on_its_stand_is_stood_up_and_the_floor_is_left_out) {
    const auto items = [](const CyclePlan& plan) {
        const Surface bike =
            all_of(whole(parts_of(plan, 0.4f))) + tube({0.05f, 0.28f, 0.5f}, {0.3f, 0.07f, 0.4f}, 0.01f);
        return unnamed(
            {to_affine({{}, rotation_about({0, 0, 1}, -0.22f)}) * bike, block({0, -0.02f, 0.6f}, {0.6f, 0.02f, 1.3f})});
    };
    try_cycles(items, 300, {Craft::motorcycle, Craft::bicycle});
    const rig::Rig rig = must(rig::rig_model(model_of(items(random_cycle(Craft::motorcycle, 1))), "model.glb"));
    EXPECT_THAT(finding(rig, "Up").text, testing::StartsWith("0.218,0.976"));
    EXPECT_EQ(finding(rig, "Apart from").text, "#2");
}

TEST(Cycles, a_spare_on_the_tail_is_no_road_wheel) {
    const auto items = [](const CyclePlan& plan) {
        const Surface spare = shifted(wheel(plan.radius[1], plan.width[1], 12), {0, 3.1f * plan.radius[1], -0.1f});
        return whole(parts_of(plan)) + Items{{"Wheel", spare}};
    };
    try_cycles(items, 400, {Craft::motorcycle, Craft::three_wheeler});
}

/// A box on drums, as a first sketch of a model is. With `welded`, struts make it all one piece.
Items sketch_of(const CyclePlan& plan, bool welded) {
    const Vec3 half{0.15f, 0.25f, plan.wheelbase / 2 - 0.38f};
    const Vec3 middle{0, 0.55f, plan.wheelbase / 2};
    Surface all = block(middle, half);
    for (std::size_t axle = 0; axle < 2; ++axle) {
        const Vec3 hub{0, plan.radius[axle], axle == 0 ? plan.wheelbase : 0};
        all = all + shifted(drum(plan.radius[axle], plan.width[axle]), hub);
        for (const float side : welded ? std::vector{1.0f, -1.0f} : std::vector<float>()) {
            const Vec3 corner = scaled(half, {side, 1, axle == 0 ? 1.0f : -1.0f});
            all = all + Surface{hub + Vec3{side * plan.width[axle] / 2, 0, 0}, middle + corner,
                                middle + scaled(corner, {1, -1, 1})};
        }
    }
    return unnamed({all});
}

TEST(Cycles, a_box_on_two_drums_is_a_motorcycle_even_as_one_surface) {
    const TempFolder folder;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const CyclePlan plan = random_cycle(Craft::motorcycle, seed);
        const rig::Rig rig = rig_saved(model_of(sketch_of(plan, seed % 2 == 1), to_affine({{3, 1, 0}})), folder,
                                       {.forward = Vec3{0, 0, 1}});
        ASSERT_EQ(rig.craft, Craft::motorcycle);
        EXPECT_EQ(finding(rig, "Wheels").text, "2 of its own");
        EXPECT_NEAR(*desc_of(rig.vehicle).axles[0].wheel_radius, plan.radius[0], 0.03f);
        expect_rideable(rig.vehicle);
    }
}

TEST(Cycles, a_spare_that_stands_beside_it_or_behind_it_is_left_out) {
    for (const Vec3 place : {Vec3{0.9f, 0, 0}, Vec3{0, 0, -1.1f}}) {
        const auto items = [&](const CyclePlan& plan) {
            return whole(parts_of(plan)) + Items{{"Wheel", shifted(parts_of(plan).wheels[1], place)}};
        };
        try_cycles(items, 500, {Craft::motorcycle});
    }
}

TEST(Cycles, spokes_and_discs_turn_with_the_wheel_and_mudguards_and_callipers_do_not) {
    for (const Craft craft : {Craft::motorcycle, Craft::bicycle}) {
        const CycleParts parts = parts_of(random_cycle(craft, 5));
        const rig::Rig rig = must(rig::rig_model(model_of(unnamed({all_of(whole(parts))})), "model.glb"));
        ASSERT_TRUE(rig.vehicle.split);
        const Model alone = model_of(unnamed({parts.wheels[0]}));
        EXPECT_EQ(meshes_under(rig.vehicle, rig.vehicle.split->nodes[1].name).at(0).indices.size(),
                  alone.meshes[0].indices.size());
    }
}

TEST(Cycles, of_several_in_a_row_it_asks_which) {
    const CyclePlan plan = random_cycle(Craft::bicycle, 1);
    const Surface bike = all_of(whole(parts_of(plan)));
    for (const Vec3 step : {Vec3{1, 0, 0}, Vec3{0, 0, 2.2f}}) {
        const Model rack = model_of({{"A", bike}, {"B", shifted(bike, step)}, {"C", shifted(bike, step * 2)}});
        EXPECT_TRUE(refused(rig::rig_model(rack, "rack.glb"), ErrorCode::missing_field, "one of: A, B, C"));
        expect_as_planned(must(rig::rig_model(rack, "rack.glb", {.vehicle{"B"}})), plan, true);
    }
}

TEST(Cycles, a_car_with_a_bicycle_on_its_roof_or_with_wheels_on_one_side_is_a_car) {
    const Items bike = unnamed({shifted(all_of(whole(parts_of(random_cycle(Craft::bicycle, 1)))), {0, 1.44f, -0.9f})});
    const std::vector<Surface> wheels = wheels_of(saloon());
    for (const Items& items : {whole(saloon()) + bike, unnamed({body_of(saloon()), wheels[0], wheels[2]})}) {
        EXPECT_EQ(must(rig::rig_model(model_of(items), "model.glb")).craft, Craft::car);
    }
}

rig::Assembly saved_cycle(Craft craft, std::uint32_t seed, const TempFolder& folder, const rig::Options& options = {}) {
    return rig_saved(model_of(whole(parts_of(random_cycle(craft, seed)))), folder, options).vehicle;
}

TEST(Cycles, motorcycles_weigh_200_to_350_kg_and_can_be_ridden) {
    const TempFolder folder;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const rig::Assembly bike = saved_cycle(Craft::motorcycle, seed, folder);
        EXPECT_NEAR(mass_of(bike), 275, 75);
        expect_rideable(bike);
    }
}

TEST(Cycles, bicycles_weigh_about_90_kg_and_can_be_ridden_at_a_persons_pace) {
    const TempFolder folder;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const rig::Assembly bike = saved_cycle(Craft::bicycle, seed, folder);
        EXPECT_NEAR(mass_of(bike), 90, 3);
        expect_rideable(bike);
    }
    // An upright rider who gives 400 W reaches about 40 km/h.
    Track track;
    const Entity body = spawn_on_road(track, saved_cycle(Craft::bicycle, 0, folder));
    track.drive(body, {.throttle = 1}, 50);
    EXPECT_NEAR(track.telemetry(body).speed_kmh, 40, 4);
}

TEST(Cycles, three_wheelers_slide_before_they_tip) {
    const TempFolder folder;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const rig::Assembly trike = saved_cycle(seed < 4 ? Craft::three_wheeler : Craft::tricycle, seed, folder);
        expect_rideable(trike);
        Track track;
        const Entity body = spawn_on_road(track, trike);
        must(track.world.set_velocity(body, {0, 0, 14}, {}));
        for (int moment = 0; moment < 40; ++moment) {
            track.drive(body, {.brake = moment < 20 ? 0.0f : 1.0f, .steer = moment < 10 ? 1.0f : -1.0f}, 0.1f);
            ASSERT_GT((track.state(body).rotation * Vec3{0, 1, 0}).y, 0.98f);
        }
    }
}

TEST(Cycles, a_flag_overrules_the_kind_and_the_mass) {
    const TempFolder folder;
    EXPECT_NEAR(mass_of(saved_cycle(Craft::motorcycle, 1, folder, {.craft = Craft::bicycle})), 95, 8);
    expect_rideable(saved_cycle(Craft::bicycle, 1, folder, {.craft = Craft::motorcycle}));
    expect_rideable(saved_cycle(Craft::motorcycle, 1, folder, {.mass = 600}));
    expect_rideable(saved_cycle(Craft::bicycle, 1, folder, {.mass = 45}));
    const rig::Assembly trike =
        rig_saved(model_of(unnamed({body_of(saloon())})), folder, {.craft = Craft::three_wheeler}).vehicle;
    EXPECT_EQ(placed_wheels(trike).size(), 3U);
    expect_rideable(trike);
    const Model bike = model_of(whole(parts_of(random_cycle(Craft::motorcycle, 1))));
    EXPECT_TRUE(refused(rig::rig_model(bike, "model.glb", {.track = 1}), ErrorCode::range, "taken for a motorcycle"));
}

TEST(Cycles, one_without_wheels_goes_by_its_name_and_gets_built_in_ones) {
    const TempFolder folder;
    const CycleParts parts = parts_of(random_cycle(Craft::motorcycle, 2));
    const rig::Rig rig = rig_saved(model_of({{"Motorbike", parts.frame + parts.fork}}), folder);
    EXPECT_EQ(rig.craft, Craft::motorcycle);
    EXPECT_EQ(finding(rig, "Wheels").text, "built-in ones");
    expect_rideable(rig.vehicle);
}

} // namespace
} // namespace crumple::test
