#include "deform/models.hpp"
#include "deform/probe.hpp"
#include "models/deform/fields.hpp"
#include "models/deform/grid.hpp"
#include "models/deform/lattice.hpp"

#include <limits>

namespace crumple::test {
namespace {

using deform::Lattice;
using deform::LatticeImpact;

constexpr Vec3 lattice_nose{0, 0, 2.2f};

Lattice new_car(const Deformation& desc = {}) { return {must(deform::cut_into_pieces(BoxShape{car_box.max})), desc}; }

/// A wall that touches at `point`, turned about Y from facing the nose.
Lattice after_wall(const Lattice& lattice, float speed, Vec3 point = lattice_nose, float turn = 0) {
    const Quat rotation = rotation_about({0, 1, 0}, turn);
    const Vec3 direction = rotation * Vec3{0, 0, -1};
    const Probe wall(must(physics::make_solid(BoxShape{{9, 9, 1}})), {point - direction, rotation});
    return lattice.after_impact({speed, point, direction}, wall).value();
}

/// 10 cm thick.
Lattice after_post(const Lattice& lattice, float speed, Vec3 point = lattice_nose, Vec3 direction = {0, 0, -1}) {
    const Probe post(must(physics::make_solid(CylinderShape{0.05f, 2})), {point - direction * 0.05f});
    return lattice.after_impact({speed, point, direction}, post).value();
}

/// How far the collider's nose has gone in.
float crush_at(const Lattice& lattice, float x, float y = 0.1f) {
    return Probe(lattice.solid())({{x, y, 3.2f}, {0, 0, -1}}).value() - 1;
}

std::uint64_t hash_of(const Lattice& lattice) {
    Hasher hasher;
    hash_fields(hasher, lattice);
    return hasher.value();
}

Model picture_of(const Lattice& lattice, const deform::SkinPtr& skin = car_skin()) {
    deform::DeformedModel model(skin);
    show(model, lattice);
    return shown(model);
}

TEST(Lattice, wall_flattens_the_nose_by_compliance_times_the_excess_speed) {
    const Lattice lattice = after_wall(new_car(), 6);
    for (const float x : {-0.85f, -0.3f, 0.01f, 0.5f, 0.85f}) {
        EXPECT_NEAR(crush_at(lattice, x), 0.045f * (6 - 2), 2e-3f);
    }
    EXPECT_EQ(lattice.displacement_at({0, 0, 1.5f}), Vec3{});
}

TEST(Lattice, wall_acts_only_within_the_radius) {
    const Lattice lattice = after_wall(new_car({.radius = 0.4f}), 6);
    EXPECT_NEAR(crush_at(lattice, 0.2f), 0.18f, 0.01f);
    EXPECT_NEAR(crush_at(lattice, 0.8f), 0, 0.01f);
}

TEST(Lattice, wall_flattens_a_corner_at_any_rotation) {
    for (const float turn : {0.15f, 0.5f, pi / 4, 1.2f}) {
        const Vec3 corner{0.88f, 0, 2.2f};
        const Vec3 inwards = rotation_about({0, 1, 0}, turn) * Vec3{0, 0, -1};
        const Lattice lattice = after_wall(new_car(), 6, corner, turn);
        float nearest = 1;
        for (const Vec3 vertex : physics::triangles(*lattice.solid()).vertices) {
            nearest = std::min(nearest, dot(vertex - corner, inwards));
        }
        EXPECT_NEAR(nearest, 0.18f, 2e-3f) << turn;
        EXPECT_EQ(lattice.displacement_at({-0.88f, 0, 1}), Vec3{});
    }
}

TEST(Lattice, post_leaves_a_notch_wherever_it_falls_between_the_nodes) {
    for (const float x : {0.01f, 0.055f, 0.11f, 0.3f}) {
        const Lattice lattice = after_post(new_car(), 6, {x, 0, 2.2f});
        EXPECT_NEAR(crush_at(lattice, x), 0.18f, 0.03f) << x;
        EXPECT_NEAR(crush_at(lattice, x - 0.45f), 0, 0.02f) << x;
        EXPECT_NEAR(crush_at(lattice, x + 0.45f), 0, 0.02f) << x;
    }
}

TEST(Lattice, obstacle_that_has_rebounded_or_sunk_in_leaves_the_same_print) {
    for (const float gap : {-0.1f, 0.2f}) {
        const Probe wall(must(physics::make_solid(BoxShape{{9, 9, 1}})), {{0, 0, 3.2f + gap}});
        EXPECT_NEAR(crush_at(*new_car().after_impact({6, lattice_nose}, wall), 0.7f), 0.18f, 2e-3f);
    }
}

TEST(Lattice, patch_stands_in_for_an_obstacle_that_is_gone) {
    const Lattice lattice =
        *new_car().after_impact({6, {0.5f, 0, 2.2f}, {0, 0, -1}, {{0.2f, -0.35f, 2.2f}, car_box.max}});
    EXPECT_NEAR(crush_at(lattice, 0.7f), 0.18f, 2e-3f);
    EXPECT_NEAR(crush_at(lattice, -0.4f), 0, 2e-3f);
}

TEST(Lattice, gentle_and_meaningless_blows_change_nothing) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const LatticeImpact& impact : {LatticeImpact{2, lattice_nose},
                                        {nan, lattice_nose},
                                        {9, {nan, 0, 0}},
                                        {9, lattice_nose, {}},
                                        {9, {50, 0, 0}}}) {
        EXPECT_FALSE(new_car().after_impact(impact));
    }
}

TEST(Lattice, repeated_blows_go_as_deep_as_the_limit) {
    Lattice lattice = new_car();
    for (const float expected : {0.22f, 0.44f, 0.55f}) {
        lattice = after_wall(lattice, 30, {0, 0, 2.2f - lattice.max_offset()});
        EXPECT_NEAR(crush_at(lattice, 0.3f), expected, 2e-3f);
    }
}

/// The least ratio of a small volume after to before, anywhere in the grid.
float tightest_packing(const Lattice& lattice) {
    const deform::Grid& grid = lattice.grid();
    float least = 1;
    grid.all_cells().for_each([&](deform::Index3 cell) {
        for (std::uint64_t i = 0; i < 4; ++i) {
            const std::uint64_t seed = 12 * std::uint64_t{grid.number(cell)} + 3 * i;
            const Vec3 share = abs({noise(seed), noise(seed + 1), noise(seed + 2)});
            const deform::Weights weights = grid.weights_at(grid.position(cell) + scaled(share, grid.cell_size()));
            least = std::min(least, determinant(diagonal(splat(1)) + grid.gradient(weights, lattice.offsets())));
        }
    });
    return least;
}

TEST(Lattice, hundred_blows_keep_every_limit_and_turn_no_cell_inside_out) {
    Lattice lattice = new_car();
    for (std::uint64_t i = 0; i < 100; ++i) {
        const Vec3 direction = normalized(Vec3{noise(i), noise(i + 100), noise(i + 200) - 0.5f});
        const Vec3 rest = clamp(Vec3{noise(i + 300), 0, 1.5f} - direction * 2, car_box.min, car_box.max);
        const Vec3 point = rest + lattice.displacement_at(rest);
        const Lattice next =
            lattice.after_impact({40, point, direction, box_around(point, splat(0.3f))}).value_or(lattice);
        for (std::size_t node = 0; node < next.offsets().size(); ++node) {
            ASSERT_LE(length(next.offsets()[node] - lattice.offsets()[node]), 0.22f + 1e-6f);
            ASSERT_LE(length(next.offsets()[node]), 0.55f);
        }
        lattice = next;
    }
    EXPECT_GT(lattice.max_offset(), 0.54f);
    EXPECT_GT(tightest_packing(lattice), 0);
    EXPECT_LE(lattice.hulls().size(), deform::max_pieces);
}

TEST(Lattice, blow_rebuilds_only_the_pieces_that_changed) {
    const Lattice before = new_car();
    const Lattice after = after_post(before, 9, {0.5f, 0, 2.2f});
    const std::vector<physics::SolidPtr> now = after.hulls();
    for (const physics::SolidPtr& hull : before.hulls()) {
        const bool was_hit = distance(physics::bounds(*hull), {0.5f, 0, 2.2f}) < 0.1f;
        EXPECT_EQ(std::ranges::count(now, hull), was_hit ? 0 : 1);
    }
    EXPECT_EQ(before.max_offset(), 0);
}

TEST(Lattice, hash_follows_the_shape) {
    EXPECT_EQ(hash_of(after_post(new_car(), 5)), hash_of(after_post(new_car(), 5)));
    EXPECT_NE(hash_of(after_post(new_car(), 5)), hash_of(after_post(new_car(), 5.01f)));
    EXPECT_NE(hash_of(after_post(new_car(), 5)), hash_of(new_car()));
}

TEST(Lattice, ray_finds_a_dent_where_the_mesh_shows_it) {
    const Lattice notched = after_post(new_car(), 9, {0.3f, 0, 2.2f});
    for (const Lattice& lattice : {after_wall(new_car(), 9), notched, after_post(notched, 9, {0.3f, 0, 2}),
                                   after_wall(notched, 9, {-0.88f, 0, 2.2f}, -0.6f)}) {
        const Model picture = picture_of(lattice, car_skin({.lattice = lattice.grid()}));
        const Probe collider(lattice.solid());
        for (int step = -9; step <= 9; ++step) {
            const Ray ray{{0.083f * static_cast<float>(step), 0.3f * noise(step), 4}, {0, 0, -1}};
            EXPECT_NEAR(collider(ray).value(), distance_along(ray, picture).value(), 0.04f) << ray.origin;
        }
    }
}

TEST(Lattice, mesh_depends_only_on_what_was_shown_last) {
    const Lattice first = after_post(new_car(), 9);
    const Lattice second = after_post(first, 9, {0.88f, 0, -1.4f}, {-1, 0, 0});
    deform::DeformedModel model(car_skin());
    EXPECT_TRUE(show(model, new_car()).empty());
    EXPECT_EQ(show(model, first).size(), 1);
    EXPECT_EQ(show(model, first)[0].version, 1);
    EXPECT_EQ(show(model, second)[0].version, 1);
    EXPECT_TRUE(same_bits(shown(model), picture_of(second)));
    EXPECT_EQ(open_edges(shown(model)), 0);
    for (const Lattice& lattice : {first, after_wall(new_car({.resolution = {3, 2, 4}}), 9), second}) {
        show(model, lattice);
        EXPECT_TRUE(same_bits(shown(model), picture_of(lattice)));
    }
    show(model, {{&side_hit, 1}, {}, car_box, long_after});
    show(model, new_car());
    EXPECT_TRUE(same_bits(shown(model), *car_skin()->model));
}

TEST(Lattice, normals_turn_with_the_sides_of_a_notch) {
    const Lattice lattice = after_post(new_car(), 6);
    const float slope = (lattice.displacement_at({0.22f, 0, 2.2f}).z - lattice.displacement_at(lattice_nose).z) / 0.22f;
    const deform::SkinPtr smooth = car_skin({.lattice = lattice.grid(), .is_creased = false});
    const Mesh& rest = smooth->model->meshes[0];
    const Mesh mesh = picture_of(lattice, smooth).meshes[0];
    int seen = 0;
    for (std::size_t i = 0; i < rest.positions.size(); ++i) {
        if (rest.normals[i].z == 1 && rest.positions[i].x > 0.01f && rest.positions[i].x < 0.21f) {
            ASSERT_TRUE(near(mesh.normals[i], normalized(Vec3{-slope, 0, 1}), 1e-3f));
            ASSERT_NEAR(mesh.tangents[i].z / mesh.tangents[i].x, slope, 1e-3f);
            ++seen;
        }
    }
    EXPECT_GT(seen, 0);
}

TEST(Lattice, description_is_checked) {
    EXPECT_TRUE(validate(Deformation{}));
    EXPECT_TRUE(validate(Deformation{.resolution = {16, 8, 16}}));
    EXPECT_TRUE(refused(validate(Deformation{.yield_speed = 0.4f}), ErrorCode::range, "yield_speed"));
    EXPECT_TRUE(refused(validate(Deformation{.max_step = 0.6f}), ErrorCode::range, "max_step"));
    EXPECT_TRUE(refused(validate(Deformation{.resolution = {9, 5}}), ErrorCode::range, "three"));
    EXPECT_TRUE(refused(validate(Deformation{.resolution = {9, 1, 9}}), ErrorCode::range, "resolution[1]"));
    EXPECT_TRUE(refused(validate(Deformation{.resolution = {13, 13, 13}}), ErrorCode::range, "2048"));
}

} // namespace
} // namespace crumple::test
