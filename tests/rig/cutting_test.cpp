// Panels that are cut out of a body, and what lies behind them.
#include "checks.hpp"
#include "collision/triangles.hpp"
#include "control/scene.hpp"
#include "core/hash.hpp"
#include "garage.hpp"
#include "io/json.hpp"

#include <map>

namespace crumple::test {
namespace {

using testing::ElementsAre;

rig::Assembly cut_saloon() { return must(rig::rig_model(model_of(whole(saloon())), "car.glb")).vehicle; }

rig::Assembly cut_file(const std::string& name, const rig::Options& options = {}) {
    return must(rig::rig_model(must(load_model(data_path(name))), to_utf8(data_path(name)), options)).vehicle;
}

template <class Visit> void for_each_triangle(const std::vector<Mesh>& meshes, Visit visit) {
    for (const Mesh& mesh : meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            visit(mesh, std::array{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
        }
    }
}

std::vector<Mesh> all_meshes(const Model& model) {
    return assets::baked(model, std::vector<bool>(model.nodes.size(), true)).meshes;
}

/// Of each material, by its name.
std::map<std::string, float> areas_of(const Model& model) {
    std::map<std::string, float> areas;
    for_each_triangle(all_meshes(model), [&](const Mesh& mesh, std::array<std::uint32_t, 3> at) {
        const Vec3 first = mesh.positions[at[0]];
        areas[model.materials[mesh.material].name] +=
            length(cross(mesh.positions[at[1]] - first, mesh.positions[at[2]] - first)) / 2;
    });
    return areas;
}

/// Casts rays at the copy without some of its nodes, as they are drawn.
struct Sight {
    std::shared_ptr<const collision::Triangles> surface;
    std::vector<std::string> materials;

    explicit Sight(const rig::Assembly& car, const std::vector<std::string>& hidden = {}) {
        std::vector<bool> shown = must(assets::select_nodes(*car.split, hidden));
        shown.flip();
        MeshShape all;
        for_each_triangle(assets::baked(*car.split, shown).meshes, [&](const Mesh& mesh, auto at) {
            const Material& material = car.split->materials[mesh.material];
            for (int side = 0; side < (material.double_sided ? 2 : 1); ++side, std::swap(at[0], at[1])) {
                for (const std::uint32_t vertex : at) {
                    all.indices.push_back(static_cast<std::uint32_t>(all.vertices.size()));
                    all.vertices.push_back(mesh.positions[vertex]);
                }
                materials.push_back(material.name);
            }
        });
        surface = must(collision::make_mesh(all));
    }

    /// Empty if it meets nothing.
    std::string seen(Vec3 target, Vec3 from) const {
        const auto hit = surface->cast_ray({target + normalized(from) * 10, -normalized(from), 20});
        return hit ? materials.at(hit->index) : "";
    }

    bool sees_dark(Vec3 target, Vec3 from) const {
        const std::string name = seen(target, from);
        return name == "Lining" || name == "Framework" || name == "Machinery" || name == "Upholstery";
    }
};

/// From all round and above, only the shut lines are new.
void expect_to_look_whole(const rig::Assembly& car) {
    const Sight sight(car);
    constexpr int rays = 2000;
    int dark = 0;
    for (std::uint64_t i = 0; i < rays; ++i) {
        const auto random = [&](std::uint64_t k) {
            return Vec3{noise(6 * i + k), noise(6 * i + k + 1), noise(6 * i + k + 2)};
        };
        const Vec3 target = center(car.bounds) + scaled(random(0), half_extents(car.bounds));
        const Vec3 from{random(3).x, std::abs(random(3).y), random(3).z};
        dark += sight.sees_dark(target, from) ? 1 : 0;
        EXPECT_NE(sight.seen(target, from), "Machinery");
    }
    EXPECT_LT(dark, rays / 100);
}

/// With each part taken off in turn.
void expect_dark_behind(const rig::Assembly& car, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const auto part = std::ranges::find(car.parts, name, &rig::Part::name);
        ASSERT_NE(part, car.parts.end()) << name;
        const Vec3 middle = part->components.transform->position;
        const Vec3 end_or_top = name.starts_with("Bumper") ? Vec3{0.01f, 0, middle.z} : Vec3{0.01f, 1, 0.01f};
        const Vec3 from = name.starts_with("Door") ? Vec3{middle.x, 0.3f, 0.01f} : end_or_top;
        EXPECT_FALSE(Sight(car).sees_dark(middle, from)) << name;
        EXPECT_TRUE(Sight(car, {name}).sees_dark(middle, from)) << name;
    }
}

TEST(Cutting, each_shape_gets_the_panels_that_it_has) {
    const auto names = [](const Items& items) {
        return part_names(must(rig::rig_model(model_of(items), "a.glb")).vehicle);
    };
    EXPECT_THAT(names(whole(saloon())),
                ElementsAre("Hood", "DoorLeft", "DoorRight", "BootLid", "BumperFront", "BumperRear"));
    for (const std::size_t bootless : {1, 2}) {
        EXPECT_THAT(names(whole(blueprints()[bootless])),
                    ElementsAre("Hood", "DoorLeft", "DoorRight", "BumperFront", "BumperRear"));
    }
    EXPECT_THAT(names(unnamed({block({0, 1.2f, 0}, {0.9f, 0.9f, 2.2f})}) + unnamed(wheels_of(saloon()))),
                ElementsAre());
}

TEST(Cutting, it_can_be_turned_off_and_the_model_is_then_used_as_it_is) {
    const rig::Assembly car = must(rig::rig_model(model_of(whole(saloon())), "car.glb", {.cut = false})).vehicle;
    EXPECT_TRUE(car.parts.empty());
    EXPECT_FALSE(car.split);
    EXPECT_EQ(car.body.mesh_renderer->model, "car.glb");
}

TEST(Cutting, the_hood_lies_ahead_of_the_windscreen_and_the_doors_between_the_wheels_in_every_export) {
    for (const Export& way : exports()) {
        const rig::Assembly car = must(rig::rig_model(model_of(whole(saloon()), way.transform), "a.glb")).vehicle;
        ASSERT_EQ(car.parts.size(), 6U) << way.name;
        const auto box = [&](std::size_t i) {
            return box_around(car.parts[i].components.transform->position, car.parts[i].components.part->half_extents);
        };
        // The drawing has the foot of the windscreen 1.15 m behind the nose, on a length of 4.45 m.
        const float scale = 2 * half_extents(car.bounds).z / saloon().length();
        EXPECT_NEAR(car.bounds.max.z - box(0).min.z, 1.1f * scale, 0.06f * scale) << way.name;
        const std::vector<rig::PlacedWheel> wheels = placed_wheels(car);
        EXPECT_LT(box(1).max.z, wheels[0].center.z - wheels[0].radius);
        EXPECT_GT(box(1).min.z, wheels[2].center.z + wheels[2].radius);
        EXPECT_GT(box(1).min.x, 0);
    }
}

TEST(Cutting, a_cut_car_looks_whole_and_is_dark_behind_each_panel) {
    const rig::Assembly car = cut_saloon();
    expect_to_look_whole(car);
    expect_dark_behind(car, part_names(car));
}

TEST(Cutting, new_vertices_take_the_attributes_of_their_place) {
    Model model = model_of(whole(saloon()));
    for (Mesh& mesh : model.meshes) {
        mesh.uvs.clear();
        for (const Vec3 point : mesh.positions) {
            mesh.uvs.push_back({point.z, point.x + point.y});
            mesh.colors.push_back({point.y / 2, 0, 0, 1});
        }
    }
    const rig::Assembly car = must(rig::rig_model(model, "car.glb")).vehicle;
    const Mesh door = meshes_under(car, "DoorLeft").at(0);
    ASSERT_EQ(door.uvs.size(), door.positions.size());
    for (std::size_t i = 0; i < door.positions.size(); ++i) {
        EXPECT_NEAR(door.uvs[i].x, door.positions[i].z, 1e-5f);
        EXPECT_NEAR(door.uvs[i].y, door.positions[i].x + door.positions[i].y, 1e-5f);
        EXPECT_NEAR(door.colors.at(i).r, door.positions[i].y / 2, 1e-5f);
    }
}

TEST(Cutting, a_saved_world_and_a_saved_scene_open_when_the_copy_is_gone_from_memory) {
    const TempFolder folder;
    std::string name;
    std::uint64_t later = 0;
    {
        Track track;
        const Entity car = spawn_on_road(track, cut_saloon());
        name = must(track.world.components(car)).mesh_renderer->model;
        track.spawn(scenes::block({0.5f, 1, 5}, {1, 1, 1}));
        must(track.world.set_velocity(car, {0, 0, 16}));
        track.run(0.5f);
        ASSERT_FALSE(track.events_of(EventKind::part_unlatched).empty());
        must(track.world.save_file(folder / "saved.world"));
        must(save_scene(track.world, folder / "saved.scene.json"));
        track.run(0.5f);
        later = track.world.hash();
    }
    EXPECT_TRUE(refused(load_model(name), ErrorCode::file, "rig the model first"));

    World scene = must(World::create());
    must(control::load_scene(scene, must(read_json_file(folder / "saved.scene.json")), folder.path()));
    EXPECT_EQ(must(scene.components(must(scene.find("Car")))).mesh_renderer->model, folder / "saved.rig.glb");

    World world = must(World::create());
    EXPECT_TRUE(must(world.restore_file(folder / "saved.world")).exact);
    must(world.step(30));
    EXPECT_EQ(world.hash(), later);
    EXPECT_TRUE(world.save_bytes());
}

TEST(CuttingRealData, the_muscle_car_keeps_its_glass_and_lamps_whole_and_its_doors_take_their_windows) {
    REQUIRE_REAL_DATA();
    const rig::Assembly car = cut_file("models/muscle-car-draco.glb");
    ASSERT_THAT(part_names(car), ElementsAre("Hood", "DoorLeft", "DoorRight", "BootLid", "BumperFront", "BumperRear"));
    const std::map<std::string, float> after = areas_of(*car.split);
    for (const auto& [material, area] : areas_of(must(load_model(data_path("models/muscle-car-draco.glb"))))) {
        const bool is_pane = material == "Glass" || material.find("Light") != std::string::npos;
        EXPECT_NEAR(after.at(material), area, (is_pane ? 1e-4f : 0.02f) * area) << material;
    }
    EXPECT_EQ(Sight(car, {"Body"}).seen({0, 0.55f, 0.2f}, {1, 0, 0}), "Glass");
    expect_to_look_whole(car);
    expect_dark_behind(car, {"Hood", "BootLid"});
}

TEST(CuttingRealData, a_pickup_has_no_boot_lid_and_a_trailer_no_panels) {
    REQUIRE_REAL_DATA();
    const rig::Assembly truck = cut_file("models/kenney-racing/vehicle-truck-red.glb");
    EXPECT_THAT(part_names(truck), ElementsAre("Hood", "DoorLeft", "DoorRight", "BumperFront", "BumperRear"));
    expect_to_look_whole(truck);
    expect_dark_behind(truck, {"Hood", "DoorLeft", "DoorRight"});
    EXPECT_THAT(part_names(cut_file("models/truck-town-vehicles.glb", {.vehicle{"TruckTrailer"}})), ElementsAre());
}

} // namespace
} // namespace crumple::test
