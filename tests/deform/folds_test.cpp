// How pushed metal folds.
#include "deform/models.hpp"
#include "deform/probe.hpp"
#include "models/deform/creasing.hpp"
#include "models/deform/lattice.hpp"

namespace crumple::test {
namespace {

/// The car's box, with the front quarter of its length packed to `share` of itself.
deform::Lattice shortened(float share) {
    const deform::Lattice straight(must(deform::cut_into_pieces(BoxShape{car_box.max})), {});
    std::vector<Vec3> offsets;
    straight.grid().all_nodes().for_each([&](deform::Index3 node) {
        offsets.push_back({0, 0, (share - 1) * std::max(straight.grid().position(node).z - 1.1f, 0.0f)});
    });
    return straight.with_offsets(offsets);
}

Model folded(const deform::SkinPtr& skin, const deform::BodyShape& shape) {
    deform::DeformedModel model(skin);
    model.show(fold(*skin, shape));
    return shown(model);
}

deform::SkinPtr skin_of(const std::vector<Bounds>& boxes, bool is_part) {
    std::vector<Mesh> meshes;
    std::ranges::transform(boxes, std::back_inserter(meshes), box_mesh);
    return must(deform::Skin::make(model_of(meshes), {}, {.body = car_box, .is_part = is_part}));
}

constexpr Bounds hood_box{{-0.7f, 0.33f, 1.15f}, {0.7f, 0.34f, 2.15f}};

TEST(Folds, hood_tents_as_high_as_two_stiff_halves_would_and_keeps_its_area) {
    const deform::SkinPtr hood = skin_of({hood_box}, true);
    for (const float share : {0.9f, 0.75f, 0.6f, 0.4f}) {
        const deform::Lattice lattice = shortened(share);
        const Model tent = folded(hood, {.lattice = &lattice});
        EXPECT_NEAR(area_of(tent) / area_of(*hood->model), 1, 0.05f) << share;
        EXPECT_NEAR(tent.meshes[0].bounds.max.y - hood_box.max.y, std::sqrt(1 - square(share)) / 2, 0.08f) << share;
        EXPECT_NEAR(half_extents(tent.meshes[0].bounds).z, share / 2, 0.03f) << share;
    }
}

TEST(Folds, tent_has_one_sharp_crease_between_flat_halves) {
    const deform::Lattice lattice = shortened(0.7f);
    const deform::SkinPtr hood = skin_of({hood_box}, true);
    const Mesh tent = folded(hood, {.lattice = &lattice}).meshes[0];
    const Mesh& rest = hood->model->meshes[0];
    std::size_t on_top = 0;
    std::size_t sloping = 0;
    for (std::size_t i = 0; i < tent.normals.size(); ++i) {
        on_top += rest.normals[i].y == 1 ? 1 : 0;
        // Each half leans by 45°. A rounded hump would have every slope up to that.
        sloping += rest.normals[i].y == 1 && std::abs(std::abs(tent.normals[i].z) - 0.71f) < 0.2f ? 1 : 0;
    }
    EXPECT_GT(sloping, on_top * 8 / 10);
}

TEST(Folds, body_of_one_piece_keeps_its_area_by_tenting_and_bulging_and_its_floor_stays_off_the_road) {
    const deform::SkinPtr front = skin_of({{{-0.88f, -0.35f, 1.1f}, car_box.max}}, false);
    const float ends = 2 * 1.76f * 0.7f;
    const float floor = 1.76f * 1.1f;
    for (const float share : {0.8f, 0.5f}) {
        const deform::Lattice lattice = shortened(share);
        const Model wreck = folded(front, {.lattice = &lattice});
        const float sheet = area_of(*front->model) - ends - floor;
        EXPECT_NEAR((area_of(wreck) - ends - share * floor) / sheet, 1, 0.1f) << share;
        const Bounds& box = wreck.meshes[0].bounds;
        EXPECT_GT(box.max.y, car_box.max.y + 0.2f);
        EXPECT_GT(std::min(box.max.x, -box.min.x), car_box.max.x + 0.05f);
        EXPECT_GT(box.min.y, car_box.min.y - 0.03f);
        EXPECT_EQ(open_edges(wreck), 0U);
    }
}

TEST(Folds, dents_tent_the_top_as_a_lattice_does_and_stay_within_their_limit) {
    const DeformDesc desc = car_desc();
    const deform::Dents dents{{&wall_hit, 1}, desc, car_box, long_after};
    const Mesh wreck = folded(car_skin(), {.dents = &dents}).meshes[0];
    EXPECT_GT(wreck.bounds.max.y, car_box.max.y + 0.2f);
    for (std::size_t i = 0; i < wreck.positions.size(); ++i) {
        ASSERT_LE(length(wreck.positions[i] - car_skin()->model->meshes[0].positions[i]), desc.max_deform);
    }
}

TEST(Folds, each_triangle_lies_in_one_cell) {
    for (const Mesh& mesh : car_skin()->model->meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            ASSERT_EQ(deform::in_cell(mesh.lattice_places[mesh.indices[i]]).cell,
                      deform::in_cell(mesh.lattice_places[mesh.indices[i - i % 3]]).cell);
        }
    }
}

TEST(Folds, layer_two_centimetres_under_the_skin_stays_under_it) {
    // Their sizes differ, and so do their triangles.
    const deform::SkinPtr layers = skin_of({car_box, {{-0.86f, -0.3f, 0.37f}, {0.86f, 0.33f, 2.13f}}}, false);
    const deform::Lattice lattice = shortened(0.6f);
    const Model wreck = folded(layers, {.lattice = &lattice});
    const Model outer = model_of({wreck.meshes[0]});
    const Model inner = model_of({wreck.meshes[1]});
    int showing = 0;
    constexpr std::uint64_t rays = 150;
    for (std::uint64_t i = 0; i < rays; ++i) {
        const float z = 1.4f + 0.25f * noise(2 * i);
        const Ray ray =
            i % 2 == 0 ? Ray{{0.7f * noise(2 * i + 1), 2, z}} : Ray{{2, 0.2f * noise(2 * i + 1), z}, {-1, 0, 0}};
        showing += distance_along(ray, inner).value_or(9) < distance_along(ray, outer).value() ? 1 : 0;
    }
    EXPECT_LE(showing, 1);
}

TEST(Folds, what_lies_under_a_hood_does_not_tent_with_it) {
    const deform::SkinPtr engine = skin_of({{{-0.4f, 0, 1.25f}, {0.4f, 0.25f, 2.0f}}}, false);
    const deform::Lattice lattice = shortened(0.6f);
    EXPECT_GT(folded(engine, {.lattice = &lattice}).meshes[0].bounds.max.y, 0.42f);
    EXPECT_LT(folded(engine, {.lattice = &lattice, .parts = {&hood_box, 1}}).meshes[0].bounds.max.y, 0.35f);
}

TEST(Folds, paint_is_crumpled_only_where_metal_has_folded_and_scraped_only_where_it_slid) {
    const deform::Lattice lattice = shortened(0.5f);
    const Scrape flank{{{0.88f, -0.1f, 0.1f}, {0.88f, 0.1f, 0.6f}}, 0.75f};
    const Mesh wreck = folded(car_skin(), {.lattice = &lattice, .scrapes = {&flank, 1}}).meshes[0];
    const Mesh& rest = car_skin()->model->meshes[0];
    for (std::size_t i = 0; i < rest.positions.size(); ++i) {
        const Vec3 at = rest.positions[i];
        ASSERT_TRUE(at.z > 0.3f || wreck.wear[i].x == 0) << at;
        ASSERT_TRUE(at.z < 1.4f || at.x < 0.87f || wreck.wear[i].x > 0.1f) << at;
        ASSERT_TRUE(distance(flank.patch, at) > 0 || std::abs(wreck.wear[i].y - 0.75f) < 0.15f) << at;
        ASSERT_TRUE(distance(flank.patch, at) < 0.6f || wreck.wear[i].y == 0) << at;
    }
}

} // namespace
} // namespace crumple::test
