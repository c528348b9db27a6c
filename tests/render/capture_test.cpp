#include "core/vector.hpp"
#include "render/pictures.hpp"

#include <list>

namespace crumple::test {
namespace {

class Capture : public testing::Test {
public:
    Image capture(const std::vector<Drawable>& drawables, std::optional<Camera> camera = head_on, Entity subject = {}) {
        return must(renderer.capture(drawables, {side, side, camera, subject}));
    }

    /// Moves one vertex, as the next version.
    void dent(std::uint32_t vertex, Vec3 to) {
        positions[vertex] = to;
        deformed = {
            .positions = positions, .version = deformed.version + 1, .first_changed = vertex, .changed_count = 1};
    }

    Drawable dented(std::uint64_t id = 1) const {
        return {.model = square, .deformed = {&deformed, 1}, .deformed_id = id};
    }

    Renderer renderer = software_renderer();
    std::shared_ptr<Model> square = square_of(unlit({1, 0, 0}));
    std::shared_ptr<Model> cube = builtin("cube", unlit({}));
    std::vector<Vec3> positions = square->meshes[0].positions;
    DeformedMesh deformed;
};

TEST_F(Capture, shared_model_is_uploaded_once_and_let_go_when_nothing_shows_it) {
    const std::vector<Drawable> crowd(20, {.model = square});
    capture(crowd);
    capture(crowd);
    EXPECT_EQ(renderer.stats().vertices_written, 4U);
    EXPECT_EQ(renderer.stats().meshes_drawn, 20U);
    capture({});
    EXPECT_EQ(renderer.stats().models, 0U);
    EXPECT_EQ(square.use_count(), 21);
}

TEST_F(Capture, sends_only_the_vertices_that_changed) {
    capture({{.model = square}});
    dent(2, {1.8f, 1.8f, 0});
    EXPECT_EQ(pixel_at(capture({dented()}), {1.4f, 1.4f, 0}), red);
    EXPECT_EQ(renderer.stats().vertices_written, 4U + 4U) << "the first dent makes a private copy";
    capture({dented()});
    EXPECT_EQ(renderer.stats().vertices_written, 8U);
    dent(0, {-1.8f, -1.8f, 0});
    EXPECT_EQ(pixel_at(capture({dented()}), {-1.4f, -1.4f, 0}), red);
    EXPECT_EQ(renderer.stats().vertices_written, 9U);
}

TEST_F(Capture, catches_up_on_versions_that_it_missed) {
    dent(1, {1, -1, 0});
    capture({dented()});
    dent(2, {1.8f, 1.8f, 0});
    dent(0, {-1.8f, -1.8f, 0});
    const Image image = capture({dented()});
    EXPECT_EQ(pixel_at(image, {1.4f, 1.4f, 0}), red);
    EXPECT_EQ(pixel_at(image, {-1.4f, -1.4f, 0}), red);
}

TEST_F(Capture, another_set_of_dents_at_the_same_version_is_not_mistaken_for_the_first) {
    const Image whole = capture({{.model = square}});
    dent(2, {1.8f, 1.8f, 0});
    EXPECT_NE(capture({dented(1)}), whole);
    positions[2] = square->meshes[0].positions[2];
    EXPECT_EQ(capture({dented(2)}), whole);
    EXPECT_EQ(renderer.stats().models, 1U);
}

TEST_F(Capture, frames_the_subject_or_what_moves_or_else_everything) {
    const Drawable first{{1, 1}, cube, placed({0, 0, 0}), Color{1, 0, 0}};
    const Drawable second{{2, 1}, cube, placed({0, 0, 6}), Color{0, 1, 0}};
    const Drawable scenery{{3, 1}, cube, placed({0, -20, 0}, splat(4)), Color{0, 0, 1}, true};
    const auto fills = [](Bounds seen) {
        return contains({{0.04f, 0.04f, 0}, {0.96f, 0.96f, 0}}, seen) &&
               2 * std::max(half_extents(seen).x, half_extents(seen).y) > 0.8f;
    };
    const Image moving = capture({first, second, scenery}, {});
    EXPECT_TRUE(fills(merged(extent_of(moving, red), extent_of(moving, green))));
    EXPECT_LT(center(extent_of(moving, green)).x, center(extent_of(moving, red)).x) << "the front is to the left";
    EXPECT_TRUE(fills(extent_of(capture({first, second, scenery}, {}, second.entity), green)));
    EXPECT_EQ(pixel(capture({scenery}, {}), side / 2, side / 2), blue);
}

TEST_F(Capture, subject_is_seen_from_its_own_front) {
    Drawable sign{.entity = {1, 1}, .model = square, .transform = placed({}, {-1, 1, -1})};
    EXPECT_EQ(pixel(capture({sign}, {}, sign.entity), side / 2, side / 2), red);
    EXPECT_NE(pixel(capture({sign}, {}), side / 2, side / 2), red);
}

TEST_F(Capture, world_shows_its_dents_until_they_are_repaired_and_is_not_changed_by_pictures) {
    World world = must(World::create({.gravity = {}}));
    const Entity car = must(world.spawn("car", {.mesh_renderer = MeshRenderer{.model = "builtin:car_body"},
                                                .vehicle = Vehicle{},
                                                .damage = VehicleDamage{},
                                                .deformable_mesh = DeformableMesh{}}));
    const auto look = [&] { return must(renderer.capture(world, {side, side, Camera{.position = {3, 1, 5}}})); };
    must(world.step(120));
    const Image whole = look();
    must(world.hit(car, {.speed = 15}));
    must(world.step(60));
    const std::uint64_t hash = world.hash();
    const Image dented = look();
    EXPECT_NE(dented, whole);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(must(software_renderer().capture(world, {side, side, Camera{.position = {3, 1, 5}}})), dented);
    must(world.repair(car));
    EXPECT_EQ(look(), whole);
}

/// The share of the pixels' channels that differ visibly.
float share_that_differs(const Image& a, const Image& b) {
    float count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        count += std::abs(a.pixels[i] - b.pixels[i]) > 3 ? 1 : 0;
    }
    return count / static_cast<float>(a.pixels.size());
}

TEST_F(Capture, lattice_bent_on_the_adapter_looks_like_the_bent_vertices_and_sends_none) {
    World world = must(World::create({.gravity = {}}));
    must(world.spawn("floor", {.transform = Transform3D{.position{0, -1.3f, 0}, .scale{20, 1, 20}},
                               .mesh_renderer = MeshRenderer{.model = "builtin:cube"}}));
    const Entity car = must(world.spawn("car", {.mesh_renderer = MeshRenderer{.model = "builtin:car_body"},
                                                .vehicle = Vehicle{},
                                                .deformation = Deformation{.max_displacement = 1, .max_step = 1},
                                                .deformable_mesh = DeformableMesh{}}));
    const CaptureOptions view{side, side, Camera{.position = {-3, 3, 5}, .target = {0, 0, 1}}};
    const Image whole = must(renderer.capture(world, view));
    const std::uint64_t written = renderer.stats().vertices_written;
    must(world.hit(car, {.speed = 20, .direction = Vec3{0.5f, -0.2f, -1}}));
    const Image bent = must(renderer.capture(world, view));
    const Image framed = must(renderer.capture(world, {side, side, {}, car}));
    EXPECT_LT(renderer.stats().vertices_written - written, written / 20) << "but what is left of its glass";
    EXPECT_GT(share_that_differs(bent, whole), 0.03f);

    // A mesh that is not bent may be drawn with less detail, so the reference has all that the adapter bends as bent.
    std::vector<Drawable> reference;
    std::ranges::copy(world.drawables(), std::back_inserter(reference));
    std::list<std::vector<DeformedMesh>> meshes;
    for (Drawable& each : reference) {
        std::vector<DeformedMesh>& all = meshes.emplace_back(each.deformed.begin(), each.deformed.end());
        for (std::uint32_t i = 0; i < each.model->meshes.size() && !each.deformed.empty(); ++i) {
            if (const Mesh& mesh = each.model->meshes[i]; std::ranges::count(all, i, &DeformedMesh::mesh) == 0) {
                all.push_back({i, mesh.positions, mesh.normals, mesh.tangents, mesh.bounds, 1});
            }
        }
        std::ranges::sort(all, {}, &DeformedMesh::mesh);
        each.deformed = all;
    }
    EXPECT_LT(share_that_differs(bent, must(renderer.capture(reference, view))), 0.001f);
    EXPECT_LT(share_that_differs(framed, must(renderer.capture(reference, {side, side, {}, car}))), 0.001f);
}

TEST_F(Capture, lattice_carries_a_mesh_into_view_and_one_that_does_not_fit_is_refused) {
    std::vector<Vec3> offsets(8, {-50, 0, 0});
    const std::uint32_t mesh = 0;
    const std::vector<Vec3> rest{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                 {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    Model placed_square = *square;
    placed_square.meshes[0].lattice_places.assign(square->meshes[0].positions.size(), splat(0.5f));
    const Drawable far{.model = std::make_shared<const Model>(placed_square),
                       .transform = placed({50, 0, 0}),
                       .lattice{{2, 2, 2}, rest, offsets, {}, {&mesh, 1}}};
    EXPECT_EQ(pixel_at(capture({far}), {}), red);
    const auto is_refused = [&](const char* path, auto change) {
        Drawable bad = far;
        change(bad.lattice);
        return refused(renderer.capture({&bad, 1}, {side, side}), ErrorCode::invalid_mesh, path);
    };
    const std::uint32_t missing = 1;
    EXPECT_TRUE(is_refused("lattice.resolution", [](LatticeView& bad) { bad.resolution = {2, 2, 3}; }));
    EXPECT_TRUE(is_refused("lattice.resolution", [](LatticeView& bad) { bad.resolution = {1, 2, 4}; }));
    EXPECT_TRUE(is_refused("lattice.rest", [](LatticeView& bad) { bad.rest = {}; }));
    EXPECT_TRUE(is_refused("lattice.meshes", [&](LatticeView& bad) { bad.meshes = {&missing, 1}; }));
    offsets[3].y = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(is_refused("lattice.offsets", [](LatticeView&) {}));
}

TEST_F(Capture, scraped_paint_shows_bare_metal) {
    Model scraped = *square;
    scraped.materials[0] = {.base_color{0.5f, 0, 0, 1}, .metallic = 0};
    const auto grey_pixels = [&] {
        const Image image = capture({{.model = std::make_shared<const Model>(scraped)}});
        int count = 0;
        for (int i = -8; i < 8; ++i) {
            const auto pixel = pixel_at(image, {0.02f, 0.05f * static_cast<float>(i), 0});
            count += 2 * pixel.g > pixel.r ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(grey_pixels(), 0);
    scraped.meshes[0].wear.assign(scraped.meshes[0].positions.size(), {0, 1});
    EXPECT_GT(grey_pixels(), 4);
}

TEST_F(Capture, bad_drawables_and_subjects_are_refused) {
    const auto attempt = [&](const Drawable& drawable, Entity subject = {}) {
        return renderer.capture({&drawable, 1}, {side, side, {}, subject});
    };
    EXPECT_TRUE(refused(attempt({.model = square}, {9, 1}), ErrorCode::unknown_entity, "subject"));
    EXPECT_TRUE(refused(attempt({}), ErrorCode::model, "drawables[0].model"));
    deformed.positions = std::span(positions).first(3);
    EXPECT_TRUE(refused(attempt(dented()), ErrorCode::invalid_mesh, "3 vertices"));
    EXPECT_TRUE(refused(attempt(dented(0)), ErrorCode::invalid_mesh, "deformed_id"));
    EXPECT_EQ(pixel_at(capture({{.model = square}}), {}), red);
}

} // namespace
} // namespace crumple::test
