// Hulls from models, and the files that they come in.
#include "models/vessel/immersion.hpp"
#include "support/files.hpp"
#include "vessel/boats.hpp"

#include <crumple/model.hpp>

#include <fmt/format.h>

#include <cstring>

namespace crumple::test {
namespace {

/// The barge with no deck.
constexpr std::string_view open_box = R"(# corners
v -2 -0.5 -5
v 2 -0.5 -5
v 2 -0.5 5
v -2 -0.5 5
v -2 0.5 -5
v +2 0.5 -5
v 2 0.5 5
v -2 5e-1 5
vn 0 1 0
o Planks
f 1 2 3 4
f 1//1 5//1 6//1 2//1
f 2/1/1 6/1/1 \
  7/1/1 3/1/1
f -6 -2 -1 -5
f 4 8 5 1
)";

std::vector<Vec3> corners_of(const Model& model) {
    std::vector<Vec3> corners;
    corners.reserve(model.meshes[0].indices.size());
    for (const std::uint32_t index : model.meshes[0].indices) {
        corners.push_back(model.meshes[0].positions[index]);
    }
    return corners;
}

std::string text_stl(const std::vector<Vec3>& corners) {
    std::string text = "solid box\r\n";
    for (std::size_t i = 0; i < corners.size(); ++i) {
        text += i % 3 == 0 ? "facet normal 0 0 0\r\n outer loop\r\n" : "";
        text += fmt::format("\tvertex {} {} {}\r\n", corners[i].x, corners[i].y, corners[i].z);
        text += i % 3 == 2 ? " endloop\r\nendfacet\r\n" : "";
    }
    return text + "endsolid box\r\n";
}

std::string binary_stl(const std::vector<Vec3>& corners) {
    const std::size_t count = corners.size() / 3;
    std::string bytes = "solid, and still binary";
    bytes.resize(84 + 50 * count);
    bytes[80] = static_cast<char>(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&bytes[84 + 50 * i + 12], &corners[3 * i], 36);
    }
    return bytes;
}

Vessel barge_from(const std::filesystem::path& path) { return {.mass = 12000, .hull{.model = path.string()}}; }

TEST(ModelHull, open_boat_in_any_format_floats_as_the_closed_box_does) {
    const TempFolder folder;
    const Model model = must(load_model(folder.write("box.obj", open_box)));
    EXPECT_EQ(model.nodes[0].name, "Planks");
    must(save_glb(model, folder / "box.glb"));
    std::vector<Vec3> corners = corners_of(model);
    folder.write("text.STL", text_stl(corners));
    std::ranges::reverse(corners);
    folder.write("inside-out.stl", binary_stl(corners));

    for (const std::string_view name : {"box.obj", "box.glb", "text.STL", "inside-out.stl"}) {
        for (const float heel : {0.0f, 0.7f, 3.0f}) {
            const VesselInfo found = launched(barge_from(folder / name), 0.1f, heel).info();
            const VesselInfo expected = launched(barge(), 0.1f, heel).info();
            EXPECT_NEAR(found.wet_share, expected.wet_share, 1e-5) << name;
            EXPECT_NEAR(found.stability.gm, expected.stability.gm, 1e-3) << name;
        }
    }
}

TEST(ModelHull, sphere_is_cut_as_a_cap) {
    const Vessel ball{.hull{.model = "builtin:sphere", .scale = splat(2)}};
    for (const float draft : {0.3f, 1.0f, 1.6f}) {
        EXPECT_NEAR(launched(ball, 1 - draft, 0.5f).info().wet_share, draft * draft * (3 - draft) / 4, 0.004f);
    }
}

TEST(ModelHull, box_of_triangles_feels_a_wave_as_one_of_cells_does) {
    const Environment sea{.waves{{.amplitude = 0.25f, .wavelength = 12, .phase = 1}}};
    const Vessel model{.hull{.model = "builtin:cube", .scale{4, 1, 10}}};
    const float number = 2 * pi / 12;
    const float expected = 0.5f + 0.25f * std::sin(1.0f) * std::sin(5 * number) / (5 * number);
    EXPECT_NEAR(launched(model, 0, 0, sea).info().wet_share, expected, 0.002f);
    for (const Vec3 cells : {Vec3{8, 8, 12}, Vec3{1, 1, 13}, Vec3{7, 5, 30}}) {
        Vessel box = barge();
        box.hull.cells = cells;
        EXPECT_NEAR(launched(box, 0, 0, sea).info().wet_share, expected, 0.002f) << cells;
    }
}

TEST(ModelHull, mesh_with_no_volume_is_refused_and_one_with_doubled_faces_can_be_wrapped) {
    const TempFolder folder;
    const auto flat = folder.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    EXPECT_TRUE(refused(SoloVessel::create(barge_from(flat)), ErrorCode::shape, "hull.model"));

    const std::string inner = "f 4 3 2 1\nf 2 6 5 1\nf 3 7 6 2\nf 4 8 7 3\nf 1 5 8 4\n";
    Vessel doubled = barge_from(folder.write("doubled.obj", std::string(open_box) + inner));
    EXPECT_TRUE(refused(SoloVessel::create(doubled), ErrorCode::shape, "set convex"));
    doubled.hull.convex = true;
    EXPECT_NEAR(launched(doubled, 0).info().stability.draft, 0.3f, 1e-3);
}

TEST(ModelHull, faces_that_are_listed_twice_count_once) {
    const TempFolder folder;
    const std::string once(open_box);
    const Vessel twice = barge_from(folder.write("twice.obj", once + once.substr(once.find("\nf "))));
    EXPECT_NEAR(launched(twice, 0).info().stability.draft, 0.3f, 1e-3);
}

TEST(ModelHull, broken_files_are_refused_with_the_line) {
    const TempFolder folder;
    const auto load = [&](std::string_view name, std::string_view text) {
        return load_model(folder.write(name, text));
    };
    EXPECT_TRUE(refused(load("a.obj", "v 0 0 0\nf 1 2 3\n"), ErrorCode::model, "line 2: a face uses vertex 2"));
    EXPECT_TRUE(refused(load("a.obj", "v 0 0,5 0\n"), ErrorCode::model, "line 1: '0,5'"));
    EXPECT_TRUE(refused(load("a.obj", "v 0 nan 0\n"), ErrorCode::model, "line 1: a vertex is not finite"));
    EXPECT_TRUE(refused(load("a.obj", "v 0 0\n"), ErrorCode::model, "three numbers"));
    EXPECT_TRUE(refused(load("a.obj", ""), ErrorCode::model, "no faces"));
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    EXPECT_TRUE(refused(load("a.stl", binary_stl(corners).substr(0, 120)), ErrorCode::model, "cut short"));
    EXPECT_TRUE(refused(load("a.stl", text_stl(corners).substr(0, 95)), ErrorCode::model, "cut short"));
}

TEST(DestroyerRealData, dtmb_5415_has_its_published_volume_gm_and_righting_arms) {
    REQUIRE_REAL_DATA();
    const Vessel desc{.mass = 8635000,
                      .cog{0, 7.555f, 69.95f},
                      .hull{.model = data_path("ships/dtmb5415.obj").string(), .rotation{-0.5f, -0.5f, -0.5f, 0.5f}}};
    const SoloVessel ship = launched(desc, -6.15f, 0, {.water_density = 1025});
    const float volume = ship.info().buoyancy / (1025 * g);
    fmt::print("volume {:.0f} m³, GM {:.3f} m\n", volume, ship.info().stability.gm);
    EXPECT_NEAR(volume, 8424, 84);
    EXPECT_NEAR(ship.info().stability.gm, 1.95f, 0.1f);

    float heel = 0;
    for (const float published :
         {0.171f, 0.339f, 0.505f, 0.674f, 0.848f, 0.993f, 1.069f, 1.077f, 1.025f, 0.924f, 0.789f, 0.625f}) {
        heel += radians(5);
        const float arm = must(ship.righting_arms({&heel, 1}))[0];
        fmt::print("{:.0f}° {:.3f} m\n", degrees(heel), arm);
        EXPECT_NEAR(arm, published, 0.05f);
    }
}

struct HullError {
    float volume = 0; ///< As a share of the whole hull's.
    float arm = 0;    ///< Of the buoyancy, as a share of the beam and of the length.
};

/// The most by which one hull differs from another, at heels of up to 60° and on waves that are scaled to its length.
HullError worst_error(const vessel::Hull& hull, const vessel::Hull& exact, float waterline) {
    const Vec3 size = exact.bounds.max - exact.bounds.min;
    HullError worst;
    std::vector<vessel::Sinusoid> sinusoids;
    for (int i = 0; i < 78; ++i) {
        const auto turn = static_cast<float>(i);
        const std::array waves{Wave{0.02f * size.z, 1.5f * size.z, turn, turn},
                               Wave{0.008f * size.z, 0.4f * size.z, -turn}};
        vessel::evaluate_waves(waves, g, 0, sinusoids, {});
        const Quat heel = rotation_about({0, 0, 1}, radians(5) * static_cast<float>(i % 13));
        const Affine place = to_affine({heel * Vec3{0, -waterline, 0}, heel});
        const vessel::Immersion found = immerse(hull, place, {0, sinusoids}, Simd::best);
        const vessel::Immersion right = immerse(exact, place, {0, sinusoids}, Simd::best);
        const Vec3 shift = abs(found.center - right.center);
        worst = {std::max(worst.volume, std::abs(found.volume - right.volume) / exact.volume()),
                 std::max({worst.arm, shift.x / size.x, shift.z / size.z})};
    }
    return worst;
}

TEST(DestroyerRealData, fewer_triangles_of_a_step_are_as_accurate_as_the_cells_of_a_box) {
    REQUIRE_REAL_DATA();
    const HullDesc desc{.rotation{-0.5f, -0.5f, -0.5f, 0.5f}};
    const vessel::HullPtr hull =
        must(vessel::model_hull(desc, must(load_model(data_path("ships/dtmb5415.obj").string())), splat(1)));
    const HullError model = worst_error(hull->stepped(), *hull, 6.15f);
    const Vec3 size = barge().hull.size;
    const HullError box =
        worst_error(*vessel::box_hull(size, HullDesc{}.cells), *vessel::box_hull(size, splat(64)), -barge_height);
    fmt::print("volume {:.3f}% and arm {:.3f}%; a box has {:.3f}% and {:.3f}%\n", 100 * model.volume, 100 * model.arm,
               100 * box.volume, 100 * box.arm);
    EXPECT_LT(hull->stepped().triangles.size(), hull->triangles.size() / 10);
    EXPECT_LE(model.volume, box.volume);
    EXPECT_LE(model.arm, box.arm);
}

} // namespace
} // namespace crumple::test
