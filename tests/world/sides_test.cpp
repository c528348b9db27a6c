// From which sides triangles are solid.
#include "assets/baking.hpp"
#include "support/files.hpp"
#include "support/track.hpp"

namespace crumple::test {
namespace {

/// A square of 20 m at y = 0 that faces down.
MeshShape inside_out_square(float x = 0) {
    return {{{x - 10, 0, -10}, {x + 10, 0, -10}, {x + 10, 0, 10}, {x - 10, 0, 10}}, {0, 1, 2, 0, 2, 3}};
}

World world_with(const Shape& ground) {
    World world = must(World::create());
    must(world.spawn("Ground", {.body = Body{.kind = BodyKind::fixed, .shape = ground}}));
    return world;
}

bool is_solid_from_above(const World& world, float x) { return must(world.raycast({{x, 1, 1}})).hit; }
bool is_solid_from_below(const World& world, float x) { return must(world.raycast({{x, -1, 1}, {0, 1, 0}})).hit; }

TEST(Sides, mesh_that_asks_for_both_carries_bodies_wheels_arcade_cars_and_structures_on_its_back) {
    for (const bool double_sided : {true, false}) {
        MeshShape square = inside_out_square();
        square.double_sided = double_sided;
        World world = world_with(square);
        const auto at = [](float x) { return Transform3D{{x, 1, 0}}; };
        const SoftBody jelly{.material = SoftMaterial::jelly, .resolution = {{3, 3, 3}}};
        for (const Components& built : std::initializer_list<Components>{
                 {.transform = at(-8), .body = Body{}},
                 {.transform = at(-4), .vehicle = Vehicle{}},
                 {.transform = at(0),
                  .vehicle = Vehicle{.overrides = VehicleDesc{.wheel_shape = WheelShape::cylinder}}},
                 {.transform = at(4), .body = Body{.mass = 50}, .soft_body = jelly}}) {
            must(world.spawn("", built));
        }
        const Entity arcade = must(world.spawn("", {.transform = Transform3D{{8, 3, 0}}, .car_drive = CarDrive{}}));
        must(world.step(60));
        for (const Entity entity : world.entities()) {
            const EntityState state = must(world.state(entity));
            if (entity == arcade) {
                EXPECT_EQ(state.position.y < 1, double_sided) << "with no ground, it keeps its height";
            } else if (state.mass > 0) {
                EXPECT_EQ(state.position.y > 0.3f, double_sided) << must(world.name(entity));
            }
        }
    }
}

TEST(Sides, model_is_solid_where_it_is_drawn_whatever_mirrors_it) {
    const TempFolder folder;
    Model model{.materials{{}, {.double_sided = true}}};
    for (const std::uint32_t material : {0U, 1U}) {
        const MeshShape square = inside_out_square(material == 0 ? 20 : 50);
        model.meshes.push_back({.positions = square.vertices,
                                .normals = std::vector(4, Vec3{0, -1, 0}),
                                .indices = square.indices,
                                .material = material});
    }
    model.nodes = {{.meshes{0, 1}}, {.transform = to_affine({}, {-1, 1, 1}), .meshes{0, 1}}};
    must(save_glb(model, folder / "road.glb"));
    const World world = world_with(ModelShape{to_utf8(folder / "road.glb")});
    for (const float side : {1.0f, -1.0f}) {
        EXPECT_FALSE(is_solid_from_above(world, 20 * side));
        EXPECT_TRUE(is_solid_from_below(world, 20 * side));
        EXPECT_TRUE(is_solid_from_above(world, 50 * side));
        EXPECT_TRUE(is_solid_from_below(world, 50 * side));
    }
}

TEST(Sides, obj_and_stl_are_solid_from_both) {
    const TempFolder folder;
    for (const std::filesystem::path& path :
         {folder.write("a.obj", "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 2 3\n"),
          folder.write("a.stl",
                       "solid a\nfacet normal 0 -1 0\nouter loop\nvertex -9 0 -9\nvertex 9 0 -9\nvertex 0 0 9\n"
                       "endloop\nendfacet\nendsolid a\n")}) {
        const World world = world_with(ModelShape{to_utf8(path)});
        EXPECT_TRUE(is_solid_from_above(world, 0)) << path;
        EXPECT_TRUE(is_solid_from_below(world, 0)) << path;
    }
}

TEST(SidesRealData, a_ray_from_above_meets_each_level_face_of_a_track_that_is_drawn_from_above) {
    REQUIRE_REAL_DATA();
    for (const char* name : {"models/desert-track-draco.glb", "models/kenney-racing/track-corner.glb"}) {
        const World world = world_with(ModelShape{to_utf8(data_path(name))});
        const Model source = must(load_model(data_path(name)));
        const Model model = assets::baked(source, std::vector(source.nodes.size(), true));
        int tried = 0;
        int missed = 0;
        for (const Mesh& mesh : model.meshes) {
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
                const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
                const float drawn = model.materials[mesh.material].double_sided ? std::abs(area.y) : area.y;
                if (drawn > 0.1f && drawn > 0.9f * length(area)) {
                    const Vec3 above = (corner(0) + corner(1) + corner(2)) / 3 + Vec3{0, 0.01f, 0};
                    ++tried;
                    missed += must(world.raycast({above, {0, -1, 0}, 0.02f})).hit ? 0 : 1;
                }
            }
        }
        EXPECT_GT(tried, 10) << name;
        EXPECT_EQ(missed, 0) << name;
    }
}

} // namespace
} // namespace crumple::test
