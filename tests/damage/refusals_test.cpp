// Bad input is refused with its cause, and changes nothing.
#include "damage/yard.hpp"
#include "deform/models.hpp"
#include "support/files.hpp"

#include <limits>

namespace crumple::test {
namespace {

struct Refusals : YardTest {
    Entity car = spawn(sedan(), "Car");

    testing::AssertionResult refuses(const Components& components, ErrorCode code, std::string_view text) {
        const std::uint64_t before = world.hash();
        const Result<Entity> result = world.spawn("", components);
        EXPECT_EQ(world.hash(), before);
        return refused(result, code, text);
    }

    TempFolder folder;
};

TEST_F(Refusals, damage_needs_a_dynamic_body) {
    for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic}) {
        EXPECT_TRUE(
            refuses({.body = Body{.kind = kind}, .damage = VehicleDamage{}}, ErrorCode::damage_desc, "Dynamic"));
    }
    const Entity box = spawn(crate({5, 0.6f, 0}));
    hit(box, 7);
    EXPECT_TRUE(refused(world.set(box, {.body = Body{.kind = BodyKind::fixed}}), ErrorCode::damage_desc, "Fixed"));
    EXPECT_FLOAT_EQ(damage(box).body, 0.8f);
    EXPECT_TRUE(refused(world.hit(floor, {5}), ErrorCode::component, "'Floor' takes no damage"));
    EXPECT_TRUE(refused(world.repair(floor), ErrorCode::component, "'Floor' takes no damage"));
}

TEST_F(Refusals, field_out_of_range_is_named) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(refuses(sedan({.depth_per_speed = -1}), ErrorCode::damage_desc, "overrides.depth_per_speed"));
    EXPECT_TRUE(refuses(sedan({.deform{.max_deform = nan}}), ErrorCode::damage_desc, "deform.max_deform"));
    EXPECT_TRUE(
        refuses(sedan({.deform{.regions = {{{.strength = -1}}}}}), ErrorCode::damage_desc, "regions[0].strength"));
    EXPECT_TRUE(refuses({.part = DetachablePart{.vehicle = car, .mass = 0}}, ErrorCode::damage_desc, "mass"));
    EXPECT_TRUE(refuses({.part = DetachablePart{.vehicle = car, .hinge = PartHinge{.axis{}}}}, ErrorCode::damage_desc,
                        "hinge.axis"));
    EXPECT_TRUE(refused(world.hit(car, {nan}), ErrorCode::range, "speed"));
    EXPECT_TRUE(refused(world.hit(car, {.speed = 9, .direction = Vec3{}}), ErrorCode::range, "direction"));
    EXPECT_EQ(damage(car).body, 1);
}

TEST_F(Refusals, lattice_keeps_to_its_ranges_and_needs_a_solid_dynamic_body) {
    const std::initializer_list<std::pair<Deformation, std::string_view>> wrong{
        {{.yield_speed = 0.4f}, "yield_speed"},
        {{.compliance = 0.21f}, "compliance"},
        {{.radius = 5.1f}, "radius"},
        {{.max_displacement = 2.1f}, "max_displacement"},
        {{.max_step = 0.6f}, "max_step"},
        {{.cooldown = 0.04f}, "cooldown"},
        {{.resolution{1, 5, 17}}, "resolution"},
        {{.resolution{13, 13, 13}}, "2048"}};
    for (const auto& [desc, text] : wrong) {
        EXPECT_TRUE(refuses({.body = Body{}, .deformation = desc}, ErrorCode::range, text));
    }
    EXPECT_TRUE(refuses({.body = Body{.sensor = true}, .deformation = Deformation{}}, ErrorCode::component, "sensor"));
    EXPECT_TRUE(refuses({.body = Body{.kind = BodyKind::fixed}, .deformation = Deformation{}}, ErrorCode::component,
                        "Dynamic"));
}

TEST_F(Refusals, part_needs_a_carrier_that_exists_and_can_move) {
    const Entity gone = spawn(crate({5, 0.6f, 0}));
    must(world.despawn(gone));
    for (const std::vector<std::string>& nodes : {std::vector<std::string>(), {"Hood"}}) {
        EXPECT_TRUE(refuses({.part = DetachablePart{.vehicle = gone, .nodes = nodes}}, ErrorCode::unknown_entity,
                            "DetachablePart.vehicle"));
    }
    EXPECT_TRUE(refuses(bumper(floor), ErrorCode::damage_desc, "'Floor' has no Vehicle or Dynamic body"));
    EXPECT_TRUE(refuses(bumper(spawn(bumper(car), "Bumper")), ErrorCode::damage_desc, "'Bumper' has no"));
    EXPECT_TRUE(refuses({.body = Body{}, .part = DetachablePart{car}}, ErrorCode::component, "cannot go with Body"));
    EXPECT_TRUE(refused(world.detach(car), ErrorCode::component, "'Car' has no DetachablePart"));
}

TEST_F(Refusals, carrier_keeps_a_body_that_can_move_until_its_parts_are_removed) {
    const Entity box = spawn({.body = Body{}}, "Box");
    const Entity lid = spawn(bumper(box), "Lid");
    const std::uint64_t before = world.hash();
    for (const Status& status :
         {world.set(box, {}, {Component::body}), world.set(box, {.body = Body{.kind = BodyKind::fixed}}),
          world.set(box, bumper(car), {Component::body})}) {
        EXPECT_TRUE(refused(status, ErrorCode::damage_desc, "to carry its part 'Lid'"));
    }
    EXPECT_EQ(world.hash(), before);
    must(world.despawn(lid));
    must(world.set(box, {}, {Component::body}));
}

TEST_F(Refusals, node_that_matches_nothing_is_answered_with_those_that_exist) {
    const std::vector<std::string> nodes{"Tailgate"};
    Components deforming = sedan();
    deforming.deformable_mesh->deform_nodes = nodes;
    const Components shaped{.body = Body{.shape = ModelShape{"builtin:car_body", nodes[0]}}};
    for (const Components& built : {deforming, shaped, {.part = DetachablePart{.vehicle = car, .nodes = nodes}}}) {
        for (const std::string_view name : {"'Tailgate'", "BumperFront", "Hood", "MirrorRight"}) {
            EXPECT_TRUE(refuses(built, ErrorCode::unknown_name, name));
        }
    }
}

TEST_F(Refusals, part_takes_only_nodes_that_are_free_and_have_triangles) {
    const Entity lid = spawn({.part = DetachablePart{.vehicle = car, .nodes{"Hood"}}}, "Lid");
    EXPECT_TRUE(refuses({.part = DetachablePart{.vehicle = car, .nodes{"Hood"}}}, ErrorCode::component,
                        "node 'Hood' already belongs to the part 'Lid'"));
    EXPECT_TRUE(refuses({.part = DetachablePart{.vehicle = spawn({.body = Body{}}, "Plain"), .nodes{"Hood"}}},
                        ErrorCode::component, "'Plain' has no MeshRenderer"));

    Model model = model_of({box_mesh(car_box)});
    model.nodes.push_back({.name = "Marker"});
    must(save_glb(model, folder / "marked.glb"));
    const Components remodelled{.mesh_renderer = MeshRenderer{to_utf8(folder / "marked.glb")}};
    EXPECT_TRUE(refused(world.set(car, remodelled), ErrorCode::component, "while its part 'Lid' is nodes of it"));
    must(world.set(car, {.mesh_renderer = MeshRenderer{"builtin:car_body", Color{0, 0, 1}}}));
    must(world.despawn(lid));
    must(world.set(car, remodelled));
    EXPECT_TRUE(refuses({.part = DetachablePart{.vehicle = car, .nodes{"Marker"}}}, ErrorCode::shape, "no triangles"));
}

TEST_F(Refusals, model_with_nothing_to_collide_is_refused_by_name) {
    must(save_glb(model_of({}), folder / "empty.glb"));
    must(save_glb(model_of({box_mesh({{}, {}})}), folder / "point.glb"));
    for (const std::string_view file : {"empty.glb", "point.glb"}) {
        EXPECT_TRUE(refuses({.body = Body{.shape = ModelShape{to_utf8(folder / file)}}, .deformation = Deformation{}},
                            ErrorCode::shape, file));
    }
}

} // namespace
} // namespace crumple::test
