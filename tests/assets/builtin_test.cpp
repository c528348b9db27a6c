#include "assets/builtin.hpp"

#include "support/expect.hpp"

namespace crumple::assets {
namespace {

using test::must;

template <class Visit> void for_each_triangle(const Mesh& mesh, Visit visit) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        visit(mesh.positions[mesh.indices[i]], mesh.positions[mesh.indices[i + 1]],
              mesh.positions[mesh.indices[i + 2]]);
    }
}

Bounds extent_of(const Model& model) {
    Bounds bounds;
    for (const Mesh& mesh : model.meshes) {
        bounds = merged(bounds, mesh.bounds);
    }
    return bounds;
}

/// Positive when the triangles face outwards.
float volume_of(const Model& model) {
    float volume = 0;
    for (const Mesh& mesh : model.meshes) {
        for_each_triangle(mesh, [&](Vec3 a, Vec3 b, Vec3 c) { volume += dot(a, cross(b, c)) / 6; });
    }
    return volume;
}

struct Sighting {
    float distance = 1e9f;
    std::string node, material;
    bool from_outside = false;
};

/// The first triangle along a ray, with one node left out.
Sighting look(const Model& model, Vec3 origin, Vec3 direction, std::string_view without = {}) {
    Sighting first;
    for (const Node& node : model.nodes) {
        for (const std::uint32_t index : node.name == without ? std::vector<std::uint32_t>{} : node.meshes) {
            const Mesh& mesh = model.meshes[index];
            for_each_triangle(mesh, [&](Vec3 a, Vec3 b, Vec3 c) {
                const Vec3 weights = inverse(Mat3{b - a, c - a, -direction}) * (origin - a);
                if (weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1 && weights.z > 0 &&
                    weights.z < first.distance) {
                    first = {weights.z, node.name, model.materials[mesh.material].name,
                             dot(cross(b - a, c - a), direction) < 0};
                }
            });
        }
    }
    return first;
}

TEST(Builtin, solids_are_a_metre_across_and_hold_their_volume) {
    // A regular 32-gon has 99.4% of its circle's area, and the sphere loses that in two directions.
    for (const auto& [name, volume] : {std::pair{"cube", 1.0f}, {"cylinder", pi / 4}, {"sphere", pi / 6}}) {
        const Model model = must(builtin_model(name));
        EXPECT_TRUE(test::near(extent_of(model).min, splat(-0.5f), 1e-6f)) << name;
        EXPECT_TRUE(test::near(extent_of(model).max, splat(0.5f), 1e-6f)) << name;
        EXPECT_NEAR(volume_of(model), volume, 0.02f * volume) << name;
    }
}

TEST(Builtin, sphere_normals_point_away_from_the_middle) {
    const Mesh mesh = must(builtin_model("sphere")).meshes.at(0);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        EXPECT_TRUE(test::near(mesh.normals[i], 2 * mesh.positions[i], 0.01f));
    }
}

TEST(Builtin, wheel_has_radius_one_and_spokes_towards_minus_x) {
    const Model wheel = must(builtin_model("wheel"));
    EXPECT_TRUE(test::near(extent_of(wheel).max, {0.34f, 1, 1}, 0.01f));
    EXPECT_TRUE(test::near(extent_of(wheel).min, {-0.34f, -1, -1}, 0.01f));
    EXPECT_EQ(look(wheel, {-2, 0.01f, 0.14f}, {1, 0, 0}).material, "Alloy");
    EXPECT_EQ(look(wheel, {2, 0.01f, 0.14f}, {-1, 0, 0}).material, "Brake");
    EXPECT_TRUE(std::ranges::none_of(wheel.materials, &Material::tinted));
}

TEST(Builtin, unknown_name_is_refused_with_the_known_ones) {
    EXPECT_TRUE(test::refused(builtin_model("car"), ErrorCode::unknown_name, "car_body, cube"));
}

TEST(Builtin, all_wheels_have_one_size) {
    for (const char* name : {"motorcycle_wheel", "road_wheel", "truck_wheel"}) {
        const Bounds bounds = extent_of(must(builtin_model(name)));
        EXPECT_TRUE(test::near(bounds.max, {0.34f, 1, 1}, 0.01f)) << name;
        EXPECT_TRUE(test::near(bounds.min, {-0.34f, -1, -1}, 0.01f)) << name;
    }
}

TEST(Builtin, vehicles_show_an_outer_face_from_every_direction) {
    for (const auto& [name, inside] : {std::pair{"motorcycle", Vec3{0, 0.02f, 0.15f}},
                                       {"tank", {}},
                                       {"truck", {0, 0.4f, 2}},
                                       {"trailer", {0, 1, 0}}}) {
        const Model model = must(builtin_model(name));
        for (int step = 0; step < 12; ++step) {
            const float around = 0.01f + 1.1f * static_cast<float>(step);
            const Vec3 outwards =
                normalized(Vec3{std::sin(around), 0.3f * static_cast<float>(step) - 1.6f, std::cos(around)});
            EXPECT_TRUE(look(model, inside + 9 * outwards, -outwards).from_outside) << name << outwards;
        }
    }
}

TEST(BuiltinCar, has_about_9000_vertices_in_named_parts) {
    const Model car = must(builtin_model("car_body"));
    const ModelInfo info = model_info(car);
    EXPECT_NEAR(static_cast<double>(info.vertices), 9000, 400);
    EXPECT_THAT(info.nodes,
                testing::ElementsAre("Body", "BumperFront", "BumperRear", "Hood", "BootLid", "DoorFrontLeft",
                                     "DoorFrontRight", "DoorRearLeft", "DoorRearRight", "MirrorLeft", "MirrorRight"));
    for (const Node& node : car.nodes) {
        const Bounds bounds = car.meshes[node.meshes.at(0)].bounds;
        EXPECT_EQ(bounds.min.x > 0.5f, node.name.ends_with("Left")) << node.name;
        EXPECT_EQ(bounds.max.x < -0.5f, node.name.ends_with("Right")) << node.name;
        EXPECT_EQ(node.parent ? car.nodes[*node.parent].name : "",
                  node.name.starts_with("Mirror") ? "DoorFront" + node.name.substr(6) : "");
    }
}

TEST(BuiltinCar, seats_show_through_its_glass_and_lamps_have_dark_housings) {
    const Model car = must(builtin_model("car_body"));
    for (const auto& [origin, direction, outer, inner] :
         {std::tuple{Vec3{0.38f, 0.37f, 4}, Vec3{0, 0, -1}, "Glass", "Cloth"},
          {{4, 0.37f, -0.39f}, {-1, 0, 0}, "Glass", "Cloth"},
          {{0.38f, 0.28f, -4}, {0, 0, 1}, "Glass", "Cloth"},
          {{0.72f, -0.14f, 4}, {0, 0, -1}, "LampLens", "Underside"},
          {{0.3f, 0.08f, -4}, {0, 0, 1}, "Taillamp", "Underside"}}) {
        const Sighting pane = look(car, origin, direction);
        EXPECT_EQ(pane.material, outer) << origin;
        EXPECT_EQ(look(car, origin + direction * (pane.distance + 1e-3f), direction).material, inner) << origin;
    }
    EXPECT_GT(std::ranges::find(car.materials, "Glass", &Material::name)->transmission, 0.9f);
}

TEST(BuiltinCar, only_its_white_paint_takes_a_tint) {
    for (const Material& material : must(builtin_model("car_body")).materials) {
        EXPECT_EQ(material.tinted, material.name == "Paint") << material.name;
        EXPECT_EQ(material.base_color == Color{}, material.name == "Paint") << material.name;
    }
}

TEST(BuiltinCar, skin_follows_the_collision_box) {
    const Model car = must(builtin_model("car_body"));
    const Bounds bounds = extent_of(car);
    EXPECT_NEAR(bounds.min.y, -0.60f, 0.005f);
    EXPECT_NEAR(bounds.max.y, 0.62f, 0.01f);
    EXPECT_THAT(bounds.max.z, testing::AllOf(testing::Ge(2.10f), testing::Le(2.16f)));
    EXPECT_THAT(-bounds.min.z, testing::AllOf(testing::Ge(2.10f), testing::Le(2.16f)));
    EXPECT_NEAR(look(car, {2, -0.1f, 0.3f}, {-1, 0, 0}).distance, 2 - 0.88f, 0.02f);
}

TEST(BuiltinCar, no_vertex_is_inside_a_wheel) {
    for (const Mesh& mesh : must(builtin_model("car_body")).meshes) {
        for (const Vec3 point : mesh.positions) {
            const Vec3 from_hub = Vec3{std::abs(point.x), point.y, std::abs(point.z)} - Vec3{0.78f, -0.48f, 1.30f};
            EXPECT_TRUE(std::abs(from_hub.x) > 0.11f || length({0, from_hub.y, from_hub.z}) > 0.34f) << point;
        }
    }
}

TEST(BuiltinCar, shows_an_outer_face_from_every_direction) {
    const Model car = must(builtin_model("car_body"));
    for (int step = 0; step < 27; ++step) {
        const float around = 0.01f + 0.23f * static_cast<float>(step);
        for (const float height : {-1.5f, -0.2f, -0.05f, 0.1f, 0.5f, 2.0f}) {
            const Vec3 outwards = normalized(Vec3{std::sin(around), height, 2 * std::cos(around)});
            EXPECT_TRUE(look(car, Vec3{0, -0.25f, 0} + 5 * outwards, -outwards).from_outside) << outwards;
        }
    }
}

TEST(BuiltinCar, each_loose_panel_has_a_dark_back_and_structure_behind_it) {
    const Model car = must(builtin_model("car_body"));
    for (const auto& [part, origin, direction] : {std::tuple{"Hood", Vec3{-0.2f, 2, 1.45f}, Vec3{0, -1, 0}},
                                                  {"BootLid", {0.3f, 2, -1.8f}, {0, -1, 0}},
                                                  {"DoorFrontLeft", {2, -0.38f, 0.1f}, {-1, 0, 0}},
                                                  {"DoorRearRight", {-2, -0.36f, -0.7f}, {1, 0, 0}},
                                                  {"BumperFront", {0.3f, -0.36f, 4}, {0, 0, -1}},
                                                  {"BumperRear", {0.3f, -0.3f, -4}, {0, 0, 1}}}) {
        SCOPED_TRACE(part);
        const Sighting panel = look(car, origin, direction);
        const Sighting behind = look(car, origin, direction, part);
        const Sighting back = look(car, origin + direction * (behind.distance - 1e-3f), -direction);
        EXPECT_EQ(panel.node, part);
        EXPECT_EQ(behind.node, "Body");
        EXPECT_NE(behind.material, "Paint");
        EXPECT_TRUE(behind.from_outside && back.from_outside);
        EXPECT_LT(behind.distance - panel.distance, 0.6f);
        EXPECT_THAT(back.material, testing::AnyOf("Underside", "Trim"));
        EXPECT_GT(behind.distance - back.distance - panel.distance, 0.02f);
    }
}

TEST(BuiltinCar, painted_panels_meet_in_exactly_the_same_points) {
    const Model car = must(builtin_model("car_body"));
    std::vector<Vec3> points;
    for (const Mesh& mesh : car.meshes) {
        if (car.materials[mesh.material].tinted) {
            points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
        }
    }
    std::ranges::sort(points, {}, &Vec3::z);
    int shared = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 1; j < points.size() && points[j].z - points[i].z < 1e-4f; ++j) {
            if (length(points[i] - points[j]) < 1e-4f) {
                EXPECT_EQ(points[i], points[j]);
                ++shared;
            }
        }
    }
    EXPECT_GT(shared, 44); // The rim of the hood alone has that many.
}

} // namespace
} // namespace crumple::assets
