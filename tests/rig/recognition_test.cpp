// Each hazard of real files, on every blueprint and in every export.
#include "checks.hpp"
#include "garage.hpp"

#include <functional>

namespace crumple::test {
namespace {

using testing::HasSubstr;

/// `tolerance` is a share of the wheels' radius. A toy may come out at any size that suits a road.
void expect_as_drawn(const rig::Assembly& car, const Blueprint& drawn, bool has_unit, float tolerance) {
    const float scale = (car.bounds.max.z - car.bounds.min.z) / drawn.length();
    if (has_unit) {
        EXPECT_NEAR(scale, 1, 0.005f);
    }
    EXPECT_THAT(car.bounds.max.x - car.bounds.min.x, testing::AllOf(testing::Gt(1.6f), testing::Lt(2.61f)));
    const std::vector<AxleDesc>& axles = desc_of(car).axles;
    ASSERT_EQ(axles.size(), drawn.axles.size());
    const float slack = tolerance * drawn.radius;
    for (std::size_t i = 0; i < axles.size(); ++i) {
        // The overhangs differ, so this also fails for a car that faces backwards.
        EXPECT_NEAR((car.bounds.max.z - axles[i].position) / scale, drawn.outline.back().x - drawn.axles[i], slack);
        EXPECT_NEAR(axles[i].track / scale, drawn.track, 2 * slack);
        EXPECT_NEAR(*axles[i].wheel_radius / scale, drawn.radius, slack);
    }
    EXPECT_NEAR((car.bounds.max.y - car.ground) / scale, std::ranges::max(drawn.outline, {}, &Vec2::y).y, 2 * slack);
}

struct Trial {
    std::function<Items(const Blueprint&)> items;
    float tolerance = 0.02f;
    rig::Options options;
    std::function<void(const rig::Rig&, const Blueprint&)> also;
};

void try_all(const Trial& trial) {
    for (const Blueprint& car : blueprints()) {
        Model model = model_of(trial.items(car));
        for (const Export& way : exports()) {
            SCOPED_TRACE(car.name + ", " + way.name);
            model.nodes[0].transform = way.transform;
            const Result<rig::Rig> rig = rig::rig_model(model, "model.glb", trial.options);
            if (!rig) {
                ADD_FAILURE() << to_string(rig.error());
                continue;
            }
            ASSERT_TRUE(rig->vehicle.body.vehicle);
            expect_as_drawn(rig->vehicle, car, way.has_unit, trial.tolerance);
            if (trial.also) {
                trial.also(*rig, car);
            }
        }
    }
}

const std::vector<MeshRenderer>& wheel_meshes(const rig::Rig& rig) { return rig.vehicle.body.vehicle->wheel_meshes; }

void expect_own_wheels_from_the_file(const rig::Rig& rig, const Blueprint& car) {
    EXPECT_EQ(wheel_meshes(rig).size(), 2 * car.axles.size());
    EXPECT_NEAR(*desc_of(rig.vehicle).axles[0].wheel_width / *desc_of(rig.vehicle).axles[0].wheel_radius, 0.65f, 0.02f);
}

/// Each wheel has a node of the copy, which is as large as a wheel.
void expect_wheels_cut_out(const rig::Rig& rig, const Blueprint& car) {
    ASSERT_TRUE(rig.vehicle.split);
    ASSERT_EQ(wheel_meshes(rig).size(), 2 * car.axles.size());
    const float radius = *desc_of(rig.vehicle).axles[0].wheel_radius;
    for (const MeshRenderer& wheel : wheel_meshes(rig)) {
        const Vec3 half = half_extents(meshes_under(rig.vehicle, wheel.nodes.at(0)).at(0).bounds);
        EXPECT_NEAR(half.z, radius, 0.15f * radius);
        EXPECT_LT(half.x, 0.5f * radius);
    }
}

Surface steering_wheel() {
    const Quat rake = rotation_about({1, 0, 0}, 0.4f) * rotation_about({0, 1, 0}, pi / 2);
    return to_affine({{0.4f, 0.85f, 0.5f}, rake}) * drum(0.19f, 0.04f);
}

TEST(Recognition, tyres_need_no_names) {
    try_all({.items = [](const Blueprint& car) { return whole(car); }, .also = expect_own_wheels_from_the_file});
}

TEST(Recognition, a_steering_wheel_and_a_spare_are_no_road_wheels_whatever_they_are_called) {
    try_all({.items = [](const Blueprint& car) {
        const Pose flat{{0, car.sill + 0.3f, car.outline.front().x + 0.6f}, rotation_about({0, 0, 1}, pi / 2)};
        return whole(car) +
               Items{{"Wheel", steering_wheel()}, {"Wheel.001", to_affine(flat) * wheel(car.radius, car.tire_width())}};
    }});
}

TEST(Recognition, wheels_that_are_modelled_steered_are_straightened) {
    try_all({.items = [](const Blueprint& car) { return unnamed({body_of(car)}) + unnamed(wheels_of(car, 0.5f)); },
             .also = expect_own_wheels_from_the_file});
}

TEST(Recognition, a_hexagon_is_round_enough) {
    try_all({.items = [](const Blueprint& car) { return unnamed({body_of(car)}) + unnamed(wheels_of(car, 0, 6)); }});
}

TEST(Recognition, both_wheels_of_an_axle_may_be_one_mesh) {
    const auto items = [](const Blueprint& car) {
        const std::vector<Surface> wheels = wheels_of(car);
        Items all{{"", body_of(car)}};
        for (std::size_t i = 0; i < car.axles.size(); ++i) {
            const Surface shaft = shifted(drum(0.04f, car.track, 8), {0, car.radius, car.axles[i]});
            all.push_back({"Wheels", wheels[2 * i] + shaft + wheels[2 * i + 1]});
        }
        return all;
    };
    try_all({.items = items, .also = expect_wheels_cut_out});
}

TEST(Recognition, wheels_may_be_in_one_mesh_with_the_body) {
    try_all(
        {.items = [](const Blueprint& car) { return unnamed({all_of(whole(car))}); }, .also = expect_wheels_cut_out});
}

TEST(Recognition, wheels_may_be_one_surface_with_the_body) {
    try_all({.items = [](const Blueprint& car) { return unnamed({body_of(car, Underside::moulded_wheels)}); },
             .tolerance = 0.25f});
}

TEST(Recognition, one_wheel_at_the_origin_is_repeated_in_the_arches) {
    const auto items = [](const Blueprint& car) {
        return Items{{"", body_of(car)}, {"Tire", wheel(car.radius, car.tire_width())}};
    };
    const auto repeats = [](const rig::Rig& rig, const Blueprint& car) {
        ASSERT_EQ(wheel_meshes(rig).size(), 2 * car.axles.size());
        EXPECT_THAT(wheel_meshes(rig),
                    testing::Each(testing::Field(&MeshRenderer::nodes, testing::ElementsAre("Tire"))));
        EXPECT_THAT(rig.vehicle.body.mesh_renderer->hidden_nodes, testing::ElementsAre("Tire"));
    };
    try_all({.items = items, .tolerance = 0.2f});
    try_all({.items = items, .tolerance = 0.2f, .options{.cut = false}, .also = repeats});
}

TEST(Recognition, one_wheel_in_its_place_is_repeated_too) {
    try_all({.items = [](const Blueprint& car) { return unnamed({body_of(car), wheels_of(car)[1]}); },
             .tolerance = 0.2f,
             .also = expect_own_wheels_from_the_file});
}

TEST(Recognition, a_body_without_wheels_gets_built_in_ones_in_its_arches) {
    try_all({.items = [](const Blueprint& car) { return Items{{"", body_of(car)}, {"Wheel", steering_wheel()}}; },
             .tolerance = 0.2f,
             .also = [](const rig::Rig& rig, const Blueprint&) { EXPECT_TRUE(wheel_meshes(rig).empty()); }});
}

TEST(Recognition, brakes_in_empty_arches_are_no_wheels_but_show_where_those_go) {
    const auto items = [](const Blueprint& car) {
        Items all{{"", body_of(car)}};
        for (const float z : car.axles) {
            for (const float side : {0.5f, -0.5f}) {
                all.push_back({"", shifted(drum(0.5f * car.radius, 0.03f), {side * car.track, car.radius, z})});
            }
        }
        return all;
    };
    try_all({.items = items, .tolerance = 0.2f});
}

TEST(Recognition, a_display_stand_and_a_backdrop_are_left_out) {
    const auto items = [](const Blueprint& car) {
        const Pose turntable{{0, -0.1f, 0}, rotation_about({0, 0, 1}, pi / 2)};
        return whole(car) + Items{{"a", to_affine(turntable) * drum(0.65f * car.length(), 0.2f)},
                                  {"b", block({0, -0.21f, 0}, {15, 0.01f, 15})},
                                  {"c", block({0, 3, -9}, {15, 3.2f, 0.05f})}};
    };
    const auto hides = [](const rig::Rig& rig, const Blueprint&) {
        EXPECT_THAT(rig.vehicle.body.mesh_renderer->hidden_nodes, testing::IsSupersetOf({"a", "b", "c"}));
    };
    try_all({.items = items});
    try_all({.items = items, .options{.cut = false}, .also = hides});
}

TEST(Recognition, a_stand_is_left_out_from_under_a_body_without_wheels) {
    const auto items = [](const Blueprint& car) {
        return unnamed({body_of(car), block({0, -0.1f, 0}, {0.6f * car.length(), 0.1f, 0.6f * car.length()})});
    };
    try_all({.items = items, .tolerance = 0.2f});
}

Items car_park(const Blueprint& car) {
    return whole(car, "Mine") + Items{{"Theirs", shifted(all_of(whole(saloon())), {3, 0, 0})}};
}

TEST(Recognition, of_vehicles_side_by_side_it_asks_which_and_takes_the_one_named) {
    for (const Export& way : exports()) {
        EXPECT_TRUE(refused(rig::rig_model(model_of(car_park(saloon()), way.transform), "park.glb"),
                            ErrorCode::missing_field, "2 vehicles; say which with --vehicle and one of: Mine, Theirs"))
            << way.name;
    }
    try_all({.items = car_park, .options{.vehicle{"Mine"}}});
}

TEST(Recognition, of_vehicles_in_one_mesh_a_number_says_which) {
    const Model model = model_of(unnamed({all_of(car_park(blueprints()[2]))}));
    EXPECT_TRUE(refused(rig::rig_model(model, "park.glb"), ErrorCode::missing_field, "--vehicle and one of: 1 (at"));
    expect_as_drawn(must(rig::rig_model(model, "park.glb", {.vehicle{"1"}})).vehicle, blueprints()[2], true, 0.02f);
    expect_as_drawn(must(rig::rig_model(model, "park.glb", {.vehicle{"2"}})).vehicle, saloon(), true, 0.02f);
    EXPECT_TRUE(refused(rig::rig_model(model, "park.glb", {.vehicle{"3"}}), ErrorCode::range, "--vehicle"));
}

TEST(Recognition, of_vehicles_in_one_place_it_asks_which) {
    const Blueprint pickup = blueprints()[2];
    const Model model = model_of({{"Saloon", all_of(whole(saloon()))}, {"Pickup", all_of(whole(pickup))}});
    EXPECT_TRUE(refused(rig::rig_model(model, "pack.glb"), ErrorCode::missing_field, "Saloon, Pickup"));
    expect_as_drawn(must(rig::rig_model(model, "pack.glb", {.vehicle{"Pickup"}})).vehicle, pickup, true, 0.02f);
}

TEST(Recognition, collision_shapes_and_coarser_copies_are_no_second_vehicle) {
    const Items copies{{"Body_LOD1", body_of(saloon(), Underside::flat)},
                       {"UCX_Body", block({0, 0.8f, 0}, {1, 0.7f, 2.4f})}};
    const rig::Rig rig = must(rig::rig_model(model_of(whole(saloon(), "Body_LOD0") + copies), "car.glb"));
    expect_as_drawn(rig.vehicle, saloon(), true, 0.02f);
    EXPECT_EQ(finding(rig, "Apart from").text, "Body_LOD1");
    EXPECT_EQ(finding(rig, "Hidden").text, "collision proxies: UCX_Body");
}

TEST(Recognition, a_wheel_in_a_file_beside_the_car_is_used) {
    const TempFolder folder;
    must(save_glb(model_of(unnamed({wheel(0.32f, 0.2f)})), folder / "model_wheel.glb"));
    must(save_glb(model_of(unnamed({wheel(0.5f, 0.2f)})), folder / "tractor_front_wheel.glb"));
    const rig::Rig rig = rig_saved(model_of(unnamed({body_of(saloon())})), folder);
    ASSERT_EQ(wheel_meshes(rig).size(), 4U);
    EXPECT_THAT(wheel_meshes(rig)[0].model, HasSubstr("model_wheel.glb"));
    EXPECT_NEAR(*desc_of(rig.vehicle).axles[0].wheel_radius, 0.32f, 0.005f);
    expect_roadworthy(rig.vehicle);
}

TEST(Recognition, any_one_sign_tells_the_nose_of_a_body_that_is_alike_at_both_ends) {
    Blueprint van = saloon();
    van.outline = {{-2.3f, 1.4f}, {2.3f, 1.4f}};
    van.axles = {1.6f, -1.2f};
    const Surface mirror = block({1, 1, 1}, {0.1f, 0.06f, 0.03f});
    const Items lamp{{"Headlight", block({0.6f, 0.6f, 2.25f}, {0.1f, 0.05f, 0.05f})}};
    for (const auto& [sign, items] : {std::pair{"steering wheel", whole(van) + unnamed({steering_wheel()})},
                                      {"mirrors", whole(van) + unnamed({mirror, shifted(mirror, {-2, 0, 0})})},
                                      {"names", whole(van) + lamp},
                                      {"steered wheels", unnamed({body_of(van)}) + unnamed(wheels_of(van, 0.3f))}}) {
        const rig::Rig rig = must(rig::rig_model(model_of(items, exports()[1].transform), "van.glb"));
        EXPECT_THAT(finding(rig, "Forward").text, testing::AllOf(testing::StartsWith("-z"), HasSubstr(sign)));
    }
}

TEST(Recognition, what_is_nothing_like_a_vehicle_is_refused) {
    const Surface tile = {{0, 0, 0}, {0, 0, 4}, {2, 0, 4}};
    for (const Surface& thing : {block({}, {1, 1, 1}), block({}, {0.5f, 0.5f, 8}), block({}, {2, 0.05f, 4}), tile,
                                 wheel(0.3f, 0.2f), all_of(unnamed(wheels_of(saloon())))}) {
        EXPECT_TRUE(refused(rig::rig_model(model_of(unnamed({thing})), "thing.glb"), ErrorCode::model,
                            "'thing.glb' has nothing like a car"));
    }
    EXPECT_TRUE(refused(rig::rig_model(Model(), "thing.glb"), ErrorCode::model, "it has no triangles"));
}

} // namespace
} // namespace crumple::test
