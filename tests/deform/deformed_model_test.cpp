#include "assets/baking.hpp"
#include "deform/models.hpp"

namespace crumple::test {
namespace {

using deform::DeformedModel;

Impact at_frame(Impact impact, std::uint64_t frame) {
    impact.frame = frame;
    return impact;
}

Model built_once(const deform::Dents& dents, Simd simd = Simd::best) {
    DeformedModel model(car_skin(), simd);
    show(model, dents, simd);
    return shown(model);
}

TEST(DeformedModel, nothing_is_copied_until_it_is_hit) {
    DeformedModel model(car_skin());
    EXPECT_TRUE(show(model, {{}, {}, car_box, 5}).empty());
    const std::span<const DeformedMesh> meshes = show(model, {{&wall_hit, 1}, {}, car_box, 0});
    ASSERT_EQ(meshes.size(), 1);
    EXPECT_EQ(meshes[0].mesh, 0);
    EXPECT_EQ(meshes[0].version, 1);
    EXPECT_LT(meshes[0].changed_count, meshes[0].positions.size());
}

TEST(DeformedModel, mesh_built_late_equals_one_updated_every_step) {
    const std::vector record{at_frame(post_hit, 2), at_frame(side_hit, 9), at_frame(wall_hit, 50)};
    const DeformDesc desc = car_desc();
    DeformedModel early(car_skin());
    for (std::uint64_t frame = 0; frame < 90; ++frame) {
        const auto known = std::ranges::count_if(record, [&](const Impact& hit) { return hit.frame <= frame; });
        const deform::Dents dents{std::span(record).first(known), desc, car_box, frame};
        show(early, dents);
        ASSERT_TRUE(same_bits(shown(early), built_once(dents))) << frame;
    }
}

TEST(DeformedModel, rollback_merging_and_tuning_leave_no_trace) {
    const std::vector record{post_hit, side_hit};
    const std::vector merged{Impact{wall_hit.point + Vec3{0.7f, 0, 0}, normalized(Vec3{-1, 0, -1}), 0.4f}};
    const DeformDesc car = car_desc();
    const DeformDesc plain;
    const Bounds larger = grown(car_box, 0.1f);
    DeformedModel model(car_skin());
    for (const deform::Dents& dents : {deform::Dents{record, car, car_box, 100},
                                       {record, car, car_box, 20},
                                       {record, car, car_box, 100},
                                       {record, car, car_box, 100, 0.001f},
                                       {std::span(record).last(1), car, car_box, 100},
                                       {merged, car, car_box, 100},
                                       {merged, plain, car_box, 100},
                                       {merged, plain, larger, 100}}) {
        const Model before = shown(model);
        show(model, dents);
        EXPECT_FALSE(same_bits(shown(model), before));
        EXPECT_TRUE(same_bits(shown(model), built_once(dents)));
    }
}

TEST(DeformedModel, repair_gives_back_the_original_arrays) {
    DeformedModel model(car_skin());
    show(model, {{&side_hit, 1}, {}, car_box, 10});
    ASSERT_EQ(show(model, {{}, {}, car_box, 11}).size(), 2);
    EXPECT_EQ(model.meshes()[1].version, 2);
    EXPECT_TRUE(same_bits(shown(model), *car_skin()->model));
}

TEST(DeformedModel, changed_range_keeps_a_copy_current_and_versions_stop_when_settled) {
    DeformedModel model(car_skin());
    std::vector<Vec3> copy = car_skin()->model->meshes[0].positions;
    for (std::uint64_t frame = 0; frame < 50; ++frame) {
        const DeformedMesh& mesh = show(model, {{&post_hit, 1}, {}, car_box, frame})[0];
        ASSERT_EQ(mesh.version, std::min<std::uint64_t>(frame + 1, 35));
        std::ranges::copy(mesh.positions.subspan(mesh.first_changed, mesh.changed_count), &copy[mesh.first_changed]);
        ASSERT_TRUE(std::ranges::equal(copy, mesh.positions));
        ASSERT_EQ(mesh.bounds, assets::bounds_of(copy));
    }
}

TEST(DeformedModel, every_target_gives_the_same_bits) {
    const std::vector record{post_hit, at_frame(side_hit, 30), at_frame(wall_hit, 38)};
    const DeformDesc desc = car_desc();
    const deform::Dents dents{record, desc, car_box, 40};
    for (const Simd simd : {Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        if (is_supported(simd)) {
            EXPECT_TRUE(same_bits(built_once(dents, simd), built_once(dents, Simd::scalar)));
        }
    }
}

TEST(DeformedModel, vertices_that_do_not_move_keep_their_bits) {
    const Mesh& rest = car_skin()->model->meshes[0];
    const Mesh after = built_once({{&post_hit, 1}, car_desc(), car_box, 12}).meshes[0];
    std::size_t still = 0;
    for (std::size_t i = 0; i < rest.positions.size(); ++i) {
        if (after.positions[i] == rest.positions[i]) {
            ASSERT_EQ(after.normals[i], rest.normals[i]);
            ASSERT_EQ(after.tangents[i], rest.tangents[i]);
            ++still;
        }
    }
    EXPECT_GT(still, rest.positions.size() / 10);
}

TEST(DeformedModel, normals_and_tangents_follow_the_deformed_triangles) {
    const Mesh mesh = built_once({{&post_hit, 1}, {.crinkle_scale = 0.6f}, car_box, long_after}).meshes[0];
    const Mesh& rest = car_skin()->model->meshes[0];
    float error = 0;
    float error_if_unturned = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::uint32_t a = mesh.indices[i];
        const Vec3 face = normalized(cross(mesh.positions[mesh.indices[i + 1]] - mesh.positions[a],
                                           mesh.positions[mesh.indices[i + 2]] - mesh.positions[a]));
        error += 1 - dot(face, mesh.normals[a]);
        error_if_unturned += 1 - dot(face, rest.normals[a]);
        const Vec3 tangent{mesh.tangents[a].x, mesh.tangents[a].y, mesh.tangents[a].z};
        ASSERT_NEAR(length(mesh.normals[a]), 1, 1e-5f);
        ASSERT_NEAR(length(tangent), 1, 1e-5f);
        ASSERT_NEAR(dot(tangent, mesh.normals[a]), 0, 1e-5f);
        ASSERT_EQ(mesh.tangents[a].w, -1);
    }
    EXPECT_LT(error, error_if_unturned / 5);
}

} // namespace
} // namespace crumple::test
