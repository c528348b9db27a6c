// Models as games have them: with collision proxies, and with skins.
#include "assets/baking.hpp"
#include "assets/skinning.hpp"
#include "checks.hpp"
#include "garage.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;

Model with_box(const std::string& name, Vec3 half = {1, 0.7f, 2.4f}) {
    return model_of(whole(saloon(), "Body") + Items{{name, block({0, 0.8f, 0}, half)}});
}

bool hides(const Model& model, const std::string& name, rig::Options options = {}) {
    options.cut = false;
    const rig::Rig rig = must(rig::rig_model(model, "car.glb", options));
    const bool is_hidden = std::ranges::count(rig.vehicle.body.mesh_renderer->hidden_nodes, name) == 1;
    return is_hidden && finding(rig, "Hidden").text == "collision proxies: " + name &&
           std::abs(rig.vehicle.bounds.max.x - saloon().half_width) < 1e-3f;
}

TEST(Proxies, those_that_names_mark_are_hidden_and_reported) {
    for (const char* name : {"UCX_Body_01", "UBX_Body", "USP_Body", "UCP_Body", "Shape-colonly", "Shape-convcolonly",
                             "CarCollider", "colliders", "COLLISION_hull", "Body_COL", "phys_body", "hitbox.001",
                             "Body_Col.001", "chassis_col", "ColMesh", "physics_hull"}) {
        EXPECT_TRUE(hides(with_box(name), name)) << name;
    }
    EXPECT_TRUE(hides(with_box("UBX_Body", {3, 3, 6}), "UBX_Body"));
    EXPECT_TRUE(hides(with_box("Collider", {1.3f, 0.9f, 2.8f}), "Collider"));
}

TEST(Proxies, those_that_extras_or_materials_mark_are_hidden) {
    Model tagged = with_box("Cube");
    tagged.nodes.back().tags = {"collider"};
    EXPECT_TRUE(hides(tagged, "Cube"));
    Model painted = with_box("Cube");
    painted.materials.push_back({.name = "Collision"});
    painted.meshes.back().material = 1;
    EXPECT_TRUE(hides(painted, "Cube"));
}

TEST(Proxies, they_stay_hidden_when_flags_name_them_or_their_vehicle) {
    Model model = with_box("UBX_Body");
    model.nodes[0].name = "Car";
    EXPECT_TRUE(hides(model, "UBX_Body", {.vehicle{"Car"}}));
    EXPECT_TRUE(hides(model, "UBX_Body", {.ignore{"UBX_Body"}}));
}

TEST(Proxies, what_is_visible_and_also_collides_stays) {
    const auto hidden_in = [](const Model& model) {
        return finding(must(rig::rig_model(model, "car.glb")), "Hidden").text;
    };
    for (const char* name : {"Body-col", "Body-convcol", "Rack_col", "SteeringColumn"}) {
        EXPECT_EQ(hidden_in(with_box(name, {0.3f, 0.7f, 0.3f})), "") << name;
    }
    Model model = model_of(whole(saloon(), "Body"));
    model.nodes[0].name = "CarCollider";
    model.nodes[1].tags = {"collider"};
    EXPECT_EQ(hidden_in(model), "");
    model = with_box("Rack", {0.3f, 0.7f, 0.3f});
    for (Node& node : model.nodes) {
        node.tags = {"collider"};
    }
    EXPECT_EQ(hidden_in(model), "");
    model.nodes[1].tags = model.nodes.back().tags = {};
    EXPECT_EQ(hidden_in(model), "");
}

TEST(Proxies, a_round_one_over_a_wheel_is_hidden) {
    const Vec3 hub = center(assets::bounds_of(wheels_of(saloon())[0]));
    const Item proxy{"WheelCollider", shifted(drum(saloon().radius, saloon().tire_width(), 12), hub)};
    EXPECT_TRUE(hides(model_of(whole(saloon(), "Body") + Items{proxy}), "WheelCollider"));
}

TEST(Proxies, a_wheel_file_is_drawn_without_its_own) {
    const TempFolder folder;
    must(save_glb(model_of({{"Tyre", wheel(0.3f, 0.2f)}, {"UBX_Tyre", block({}, splat(0.3f))}}), folder / "wheel.glb"));
    const rig::Rig rig = rig_saved(model_of({{"Body", body_of(saloon())}}), folder);
    EXPECT_THAT(rig.vehicle.body.vehicle->wheel_meshes.at(0).nodes, ElementsAre("Tyre"));
}

TEST(SkinnedCars, wheels_are_found_where_their_joints_put_them) {
    // Every wheel is modelled at the origin, in the body's own mesh, and a joint carries it to its arch.
    const Blueprint drawn = saloon();
    Surface all = body_of(drawn);
    assets::Skinning skin{.bound_at{{}},
                          .now_at{{}},
                          .joints{std::vector<assets::Joints>(model_of({{"", all}}).meshes[0].positions.size())}};
    for (const Surface& placed : wheels_of(drawn)) {
        const Vec3 hub = center(assets::bounds_of(placed));
        all = all + shifted(placed, -hub);
        skin.joints[0].resize(model_of({{"", all}}).meshes[0].positions.size(),
                              {{static_cast<std::uint16_t>(skin.now_at.size())}});
        skin.bound_at.emplace_back();
        skin.now_at.push_back(hub);
    }
    skin.weights = {std::vector<Vec4>(skin.joints[0].size(), {1, 0, 0, 0})};
    const TempFolder folder;
    must(assets::save_skinned_glb(model_of({{"Car", all}}, to_affine({}, splat(0.01f))), skin, folder / "skinned.glb"));

    const rig::Rig rig = rig_saved(must(load_model(folder / "skinned.glb")), folder);
    const std::vector<AxleDesc>& axles = desc_of(rig.vehicle).axles;
    ASSERT_EQ(axles.size(), 2U);
    EXPECT_EQ(finding(rig, "Wheels").basis, rig::Basis::found);
    EXPECT_NEAR(axles[0].position - axles[1].position, drawn.axles[0] - drawn.axles[1], 0.005f);
    EXPECT_NEAR(*axles[0].wheel_radius, drawn.radius, 0.005f);
    expect_roadworthy(rig.vehicle);
}

} // namespace
} // namespace crumple::test
