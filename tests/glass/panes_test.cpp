// What breaks is what the crash tests of NHTSA and IIHS leave of real cars, as docs/damage.md lists it.
#include "core/vector.hpp"
#include "damage/yard.hpp"
#include "deform/probe.hpp"
#include "models/glass/hints.hpp"
#include "models/glass/remains.hpp"
#include "support/files.hpp"

#include <crumple/control.hpp>

#include <set>

namespace crumple::test {
namespace {

enum class Bending { dents, lattice, structure, structure_alone };

Components glazed_sedan(Bending bending = Bending::dents) {
    Components car = sedan();
    if (bending == Bending::lattice) {
        car.deformation = Deformation{};
    } else if (bending != Bending::dents) {
        car.soft_body = SoftBody{};
    }
    if (bending == Bending::structure_alone) {
        car.damage.reset();
    }
    return car;
}

/// The number of panes in each place.
struct Tally {
    int head_lamps = 0, tail_lamps = 0, windscreens = 0, left = 0, right = 0, rear_windows = 0;
    bool operator==(const Tally&) const = default;

    void add(const Pane& pane) {
        const Vec3 at = center(pane.bounds);
        if (pane.kind == PaneKind::lamp) {
            (at.z > 0 ? head_lamps : tail_lamps) += std::abs(at.x) > 0.2f ? 1 : 0;
        } else if (std::abs(at.x) > 0.2f) {
            ++(at.x > 0 ? left : right);
        } else {
            ++(pane.kind == PaneKind::windscreen ? windscreens : rear_windows);
        }
    }
    int glass() const { return windscreens + left + right + rear_windows; }

    friend std::ostream& operator<<(std::ostream& out, const Tally& t) {
        return out << t.head_lamps << ' ' << t.tail_lamps << ' ' << t.windscreens << ' ' << t.left << ' ' << t.right
                   << ' ' << t.rear_windows;
    }
};

struct GlassYard : Yard {
    std::vector<Pane> panes(Entity body) const { return must(world.panes(body)); }

    Tally tally(Entity body, bool only_broken = true) const {
        Tally sum;
        for (const Pane& pane : panes(body)) {
            if (pane.broken || !only_broken) {
                sum.add(pane);
            }
        }
        return sum;
    }

    Entity throw_at_wall(Bending bending, Vec3 velocity, float seconds = 0.4f) {
        const Entity car = spawn(glazed_sedan(bending));
        const Vec3 way = normalized(velocity);
        spawn(scenes::block(scaled(way, {1.6f, 0, 2.9f}) + Vec3{0, 1, 0}, splat(5) - abs(way) * 4.5f));
        must(world.set_velocity(car, velocity));
        run(seconds);
        return car;
    }

    /// The models of an entity's panes, as they are drawn.
    std::vector<std::shared_ptr<const Model>> pane_models(Entity entity) {
        std::vector<std::shared_ptr<const Model>> models;
        for (const Drawable& drawable : drawables_of(entity)) {
            models.insert(models.end(), glass::shows_panes(*drawable.model) ? 1 : 0, drawable.model);
        }
        return models;
    }
};

// NOLINTNEXTLINE(misc-multiple-inheritance): a fixture has to be a Test.
struct Panes : testing::Test, GlassYard {};

constexpr Tally all_of_a_sedan{2, 2, 1, 3, 3, 1};

float area_of(const Model& model) {
    float area = 0;
    for (const Mesh& mesh : model.meshes) {
        for (std::uint32_t triangle = 0; triangle < glass::triangle_count(mesh); ++triangle) {
            area += length(glass::area_of(mesh, triangle));
        }
    }
    return area;
}

TEST(PaneHints, come_from_names_and_from_what_can_be_seen_through) {
    const auto kind_of = [](const std::string& node, const Material& material) {
        const Model model{.nodes{{.name = node, .meshes{0}}}, .meshes{{}}, .materials{material}};
        return glass::hints_of(model, {})[0][0].kind;
    };
    for (const char* name : {"HeadLight", "tail_lights", "Light.Front", "FOGLAMP", "TurnSignal"}) {
        EXPECT_EQ(kind_of("Body", {name}), PaneKind::lamp) << name;
    }
    for (const char* name : {"Light grey", "Highlights", "Clamp", "Fiberglass", "window_trim", "MirrorGlass", ""}) {
        EXPECT_EQ(kind_of("Body", {name}), PaneKind::none) << name;
    }
    EXPECT_EQ(kind_of("Body", {.transmission = 1}), PaneKind::window);
    EXPECT_EQ(kind_of("Body", {.base_color{1, 1, 1, 0.4f}, .roughness = 0, .alpha_mode = AlphaMode::blend}),
              PaneKind::window);
    EXPECT_EQ(kind_of("Windshield", {"Atlas"}), PaneKind::windscreen);
    EXPECT_EQ(kind_of("Headlight_L", {"Glass"}), PaneKind::lamp);
    EXPECT_EQ(kind_of("WindshieldGasket", {"Black"}), PaneKind::none);
    EXPECT_EQ(kind_of("Mirror_L", {"Glass"}), PaneKind::none);
}

TEST_F(Panes, sedan_has_each_once_under_a_name_of_its_own) {
    const Entity car = spawn(glazed_sedan());
    EXPECT_EQ(tally(car, false), all_of_a_sedan);
    std::set<std::string> names;
    for (const Pane& pane : panes(car)) {
        EXPECT_TRUE(names.insert(pane.name).second) << pane.name;
        EXPECT_EQ(pane.entity, car);
    }
    EXPECT_EQ(tally(must(rig::spawn(world, "Parts", scenes::sedan_with_parts(), {{9, 1, 0}})).body, false),
              (Tally{2, 4, 1, 3, 3, 1}))
        << "the boot lid takes half of each tail lamp";
    EXPECT_TRUE(panes(spawn(crate({-9, 1, 0}))).empty());
    EXPECT_FALSE(world.panes(floor));
}

TEST_F(Panes, rules_overrule_and_the_last_one_wins) {
    const Entity armoured = spawn(sedan({.panes{{"Glass", PaneKind::windscreen}, {"Glass", PaneKind::none}}}));
    EXPECT_EQ(tally(armoured, false), (Tally{2, 2}));
    const Entity box = spawn(crate({9, 0.6f, 0}, {.panes{{"#0", PaneKind::window}}}));
    EXPECT_EQ(panes(box).size(), 6U);
}

TEST_F(Panes, a_rule_that_names_nothing_in_the_model_is_refused) {
    const VehicleDamage misspelt{{.panes{{"Glass", PaneKind::window}, {"Headlmap", PaneKind::none}}}};
    const Entity car = spawn(glazed_sedan());
    const Status changed = world.set(car, {.damage = misspelt});
    ASSERT_TRUE(refused(changed, ErrorCode::unknown_name, "did you mean 'Headlamp'?"));
    EXPECT_EQ(changed.error().path, "VehicleDamage.overrides.panes[1].name");
    EXPECT_TRUE(refused(world.spawn("", sedan(misspelt.overrides)), ErrorCode::unknown_name, "'Headlmap'"));
}

TEST(PanesRealData, are_found_in_models_of_every_make) {
    REQUIRE_REAL_DATA();
    const auto found_in = [](std::string_view file, const std::vector<std::string>& nodes = {}) {
        MeshRenderer look{.model = (data_path("models") / file).string(), .nodes = nodes};
        GlassYard yard;
        Components car{.mesh_renderer = look, .vehicle = Vehicle{}, .damage = VehicleDamage{}};
        const Entity plain = yard.spawn({.mesh_renderer = look});
        const Bounds box = bounds_of(yard.picture(plain));
        car.mesh_renderer->placement.position = -center(box);
        car.vehicle->overrides.emplace().chassis_half_extents = half_extents(box);
        return yard.tally(yard.spawn(car), false);
    };
    constexpr Tally all_of_a_coupe{2, 2, 1, 2, 2, 1};
    EXPECT_EQ(found_in("car-concept-meshopt.glb"), all_of_a_coupe);
    // All its glass is one mesh, and its dials are of the head lamps' material.
    EXPECT_EQ(found_in("muscle-car-draco.glb"), all_of_a_coupe);
    EXPECT_EQ(found_in("truck-town-vehicles.glb", {"Minivan"}), (Tally{2, 0, 1, 1, 1, 1}));
    EXPECT_EQ(found_in("kenney-racing/vehicle-truck-red.glb"), Tally{});
}

struct PanesOf : testing::TestWithParam<Bending> {
    static Tally broken_at(Vec3 kmh) {
        GlassYard yard;
        return yard.tally(yard.throw_at_wall(GetParam(), kmh / 3.6f));
    }
};
INSTANTIATE_TEST_SUITE_P(EachKind, PanesOf,
                         testing::Values(Bending::dents, Bending::lattice, Bending::structure,
                                         Bending::structure_alone));

TEST_P(PanesOf, a_parking_bump_takes_nothing_and_30_kmh_only_the_lamps) {
    EXPECT_EQ(broken_at({0, 0, 8}), Tally{});
    EXPECT_EQ(broken_at({0, 0, 30}), (Tally{2}));
}

TEST_P(PanesOf, the_wall_test_cracks_the_windscreen_from_its_base) {
    GlassYard yard;
    const Entity car = yard.throw_at_wall(GetParam(), {0, 0, 56 / 3.6f});
    EXPECT_EQ(yard.tally(car), (Tally{2, 0, 1}));
    for (const auto& [number, origin] : yard.damage(car).broken_panes) {
        if (const Pane pane = yard.panes(car)[number]; pane.kind == PaneKind::windscreen) {
            EXPECT_LT(origin.y, center(pane.bounds).y);
        }
    }
}

TEST_P(PanesOf, more_speed_takes_more_glass) {
    const int at_80 = broken_at({0, 0, 80}).glass();
    EXPECT_GT(at_80, 1);
    EXPECT_GT(broken_at({0, 0, 120}).glass(), at_80);
}

TEST_P(PanesOf, a_hit_takes_only_the_side_or_the_end_that_it_lands_on) {
    const Tally side = broken_at({32, 0, 0});
    EXPECT_EQ(std::pair(side.left, side.right), std::pair(3, 0));
    const Tally rear = broken_at({0, 0, -45});
    EXPECT_EQ(std::tuple(rear.tail_lamps, rear.rear_windows, rear.head_lamps, rear.windscreens),
              std::tuple(2, 1, 0, 0));
}

TEST_P(PanesOf, landing_on_the_roof_takes_the_glass_though_the_collider_ends_below_it) {
    GlassYard yard;
    Components falling = glazed_sedan(GetParam());
    falling.transform = {{0, 1.5f, 0}, rotation_about({0, 0, 1}, radians(160))};
    const Entity car = yard.spawn(falling);
    yard.run(0.8f);
    const Tally broken = yard.tally(car);
    EXPECT_GE(broken.left + broken.right, 3);
    EXPECT_EQ(broken.windscreens, 1);
}

TEST_F(Panes, hold_when_the_car_lands_on_its_wheels) {
    Components falling = glazed_sedan();
    falling.transform->position.y += 2;
    const Entity car = spawn(falling);
    run(1.5f);
    EXPECT_EQ(tally(car), Tally{});
}

TEST_F(Panes, small_dents_add_up) {
    const Entity car = spawn(glazed_sedan());
    const Hit bump{3, Vec3{0.6f, 0.7f, nose}, Vec3{0, 0, -1}};
    must(world.hit(car, bump));
    EXPECT_EQ(tally(car), Tally{});
    must(world.hit(car, bump));
    must(world.hit(car, bump));
    EXPECT_EQ(tally(car), (Tally{1}));
}

TEST_F(Panes, a_brick_cracks_the_windscreen_where_it_lands_and_a_ball_does_not) {
    Components hulled = glazed_sedan();
    hulled.vehicle->overrides.emplace().chassis_shape = ModelShape{"builtin:car_body"};
    const Entity car = spawn(hulled);
    const std::vector<Pane> all = panes(car);
    const Bounds box = std::ranges::find(all, PaneKind::windscreen, &Pane::kind)->bounds;
    const Vec3 target = state(car).position + center(box) + Vec3{0.4f, 0, 0};
    const auto drop = [&](float mass) {
        const Entity thing = spawn({.transform = Transform3D{target + Vec3{0, 0.5f, 0}},
                                    .body = Body{.shape = SphereShape{0.06f}, .mass = mass}});
        must(world.set_velocity(thing, {0, -12, 0}));
        run(0.2f);
        must(world.despawn(thing));
    };
    drop(0.4f);
    EXPECT_EQ(tally(car), Tally{});
    drop(3);
    ASSERT_EQ(tally(car), (Tally{0, 0, 1}));
    EXPECT_GT(damage(car).broken_panes[0].origin.x, 0.2f);
    EXPECT_EQ(damage(car).body, 1);
}

TEST_F(Panes, each_has_one_event_with_its_place_and_lamps_go_before_the_hit_is_over) {
    const Entity car = throw_at_wall(Bending::structure, {0, 0, 56 / 3.6f});
    const std::vector<Event> lamps = events_of(EventKind::lamp_broken);
    ASSERT_EQ(lamps.size(), 2U);
    ASSERT_EQ(count(EventKind::glass_broken), 1U);
    EXPECT_NE(lamps[0].pane, lamps[1].pane);
    for (const Event& lamp : lamps) {
        EXPECT_EQ(lamp.entity, car);
        EXPECT_NEAR(lamp.point.z, 2.4f, 0.35f);
        EXPECT_NEAR(lamp.point.x, center(panes(car)[lamp.pane].bounds).x, 0.3f);
        EXPECT_LT(lamp.frame, events_of(EventKind::vehicle_impact)[0].frame);
    }
}

TEST_F(Panes, those_of_a_part_with_its_own_model_break_when_it_tears_off) {
    const Entity car = spawn(glazed_sedan());
    const std::size_t count_before = panes(car).size();
    const Entity rack = spawn({.transform = Transform3D{{0, 1.6f, 0}, {}, {1, 0.02f, 1}},
                               .mesh_renderer = MeshRenderer{"builtin:cube"},
                               .part = DetachablePart{.vehicle = car}});
    const PaneRule of_glass{"part:" + must(load_model("builtin:cube")).nodes[0].name, PaneKind::window};
    must(world.set(car, {.damage = VehicleDamage{{.panes{of_glass}}}}));
    ASSERT_EQ(panes(car).size(), count_before + 1);
    EXPECT_EQ(panes(car).back().entity, rack);
    must(world.detach(rack));
    EXPECT_TRUE(panes(car).back().broken);
    ASSERT_EQ(count(EventKind::glass_broken), 1U);
    EXPECT_EQ(events_of(EventKind::glass_broken)[0].part, rack);
    EXPECT_LT(area_of(*pane_models(rack).at(0)), 0.5f);
}

TEST_F(Panes, stay_broken_while_parts_come_and_go_and_not_on_another_model) {
    const Entity car = spawn(glazed_sedan());
    hit(car, 16);
    const Tally broken = tally(car);
    ASSERT_EQ(broken, (Tally{2, 0, 1}));
    const Entity shell = spawn({.part = DetachablePart{.vehicle = car, .nodes{"Body"}}});
    EXPECT_EQ(tally(car), broken);
    EXPECT_EQ(panes(car)[damage(car).broken_panes[0].pane].entity, shell);
    must(world.despawn(shell));
    must(world.set(car, {.mesh_renderer = MeshRenderer{"builtin:car_body", Color{0, 0, 1}}}));
    EXPECT_EQ(tally(car), broken);
    must(world.set(car, {.mesh_renderer = MeshRenderer{"builtin:tank"}}));
    EXPECT_TRUE(damage(car).broken_panes.empty());
}

TEST_F(Panes, are_hashed_saved_rolled_back_and_repaired) {
    const Entity car = spawn(glazed_sedan());
    Snapshot whole;
    world.save(whole);
    hit(car, 16);
    const std::vector<BrokenPane> broken = damage(car).broken_panes;
    ASSERT_FALSE(broken.empty());

    // The same hit on a car that shows no glass differs in nothing else.
    GlassYard bare;
    Components plain = glazed_sedan();
    plain.mesh_renderer.reset();
    bare.hit(bare.spawn(plain), 16);
    EXPECT_NE(bare.world.hash(), world.hash());

    const TempFolder folder;
    must(world.save_file(folder / "wreck"));
    EXPECT_TRUE(must(bare.world.restore_file(folder / "wreck")).exact);
    EXPECT_EQ(bare.damage(car).broken_panes, broken);

    must(bare.world.repair(car));
    EXPECT_EQ(bare.tally(car), Tally{});
    must(world.restore(whole));
    EXPECT_EQ(tally(car), Tally{});
    EXPECT_EQ(pane_models(car).size(), 1U);
    hit(car, 16);
    EXPECT_EQ(damage(car).broken_panes, broken);
}

TEST_F(Panes, are_shared_between_the_pieces_of_a_car_that_tears) {
    const Entity car = spawn(glazed_sedan(Bending::structure));
    spawn({.transform = Transform3D{{1.3f, 1, 0}},
           .body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{0.127f, 2}}});
    must(world.set_velocity(car, {45, 0, 0}));
    run(0.25f);
    ASSERT_EQ(count(EventKind::body_torn), 1U);
    const Entity offcut = events_of(EventKind::body_torn)[0].entity;
    EXPECT_EQ(tally(car, false), all_of_a_sedan);
    EXPECT_EQ(tally(car).left, 3);
    EXPECT_EQ(damage(offcut).broken_panes, damage(car).broken_panes);
    EXPECT_EQ(count(EventKind::glass_broken) + count(EventKind::lamp_broken), damage(car).broken_panes.size());
    EXPECT_GT(std::ranges::count(panes(car), offcut, &Pane::entity), 1);
    EXPECT_GT(pane_models(offcut).size(), 1U);
    must(world.repair(car));
    EXPECT_EQ(tally(car), Tally{});
}

TEST_F(Panes, are_one_drawable_until_one_breaks_and_the_very_same_after_a_repair) {
    const Entity car = spawn(glazed_sedan());
    const std::vector<Drawable> before = drawables_of(car);
    ASSERT_EQ(before.size(), 6U);
    ASSERT_TRUE(glass::shows_panes(*before[5].model));
    const float whole = area_of(must(load_model("builtin:car_body")));
    EXPECT_NEAR(area_of(*before[0].model) + area_of(*before[5].model), whole, 0.002f * whole);
    hit(car, 16);
    EXPECT_EQ(pane_models(car).size(), panes(car).size());
    EXPECT_EQ(drawables_of(car)[0].model, before[0].model);
    must(world.repair(car));
    EXPECT_EQ(pane_models(car), std::vector{before[5].model});
}

TEST_F(Panes, a_window_leaves_a_fringe_a_lamp_goes_out_and_a_windscreen_sags) {
    const Entity car = spawn(glazed_sedan());
    const auto intact = pane_models(car)[0];
    hit(car, 200);
    const auto broken = pane_models(car);
    const std::vector<Pane> all = panes(car);
    ASSERT_EQ(broken.size(), all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        Model whole;
        std::ranges::transform(intact->nodes[i].meshes, std::back_inserter(whole.meshes),
                               [&](std::uint32_t mesh) { return intact->meshes[mesh]; });
        EXPECT_TRUE(contains(grown(all[i].bounds, 0.06f), bounds_of(*broken[i]))) << all[i].name;
        EXPECT_EQ(std::ranges::count(broken[i]->materials, Vec3{}, &Material::emissive), broken[i]->materials.size());
        if (all[i].kind == PaneKind::window) {
            EXPECT_LT(area_of(*broken[i]), 0.5f * area_of(whole)) << all[i].name;
        } else if (all[i].kind == PaneKind::windscreen) {
            const Ray down{center(all[i].bounds) + Vec3{0.01f, 1, 0}};
            whole.nodes = {{.meshes{0}}};
            EXPECT_GT(*distance_along(down, *broken[i]), *distance_along(down, whole) + 0.02f);
        }
    }
}

TEST_F(Panes, commands_name_them_in_events_and_in_the_state) {
    Controller controller(world);
    const auto reply = [&](std::string_view command) { return controller.run(command); };
    reply(R"({"command": "space3d.spawn", "params": {"name": "Car", "components": {
              "MeshRenderer": {"model": "builtin:car_body"}, "Vehicle": {}, "VehicleDamage": {}}}})");
    reply(R"({"command": "space3d.damage.hit", "params": {"entity": "Car", "speed": 16}})");
    EXPECT_NE(reply(R"({"command": "space3d.events"})").find(R"("pane": "Glass.front")"), std::string::npos);
    EXPECT_NE(reply(R"({"command": "space3d.damage.state", "params": {"entity": "Car"}})")
                  .find(R"({"name": "Glass.front", "kind": "windscreen", "entity": "Car")"),
              std::string::npos);
}

} // namespace
} // namespace crumple::test
