#include "deform/models.hpp"
#include "deform/probe.hpp"
#include "models/deform/pieces.hpp"

namespace crumple::test {
namespace {

using deform::cut_into_pieces;

float volume_of(const deform::Pieces& pieces) {
    float volume = 0;
    for (const physics::SolidPtr& hull : pieces.hulls) {
        volume += physics::unit_mass(*hull).mass;
    }
    return volume;
}

TEST(Pieces, box_is_split_and_keeps_its_volume) {
    const deform::PiecesPtr pieces = must(cut_into_pieces(BoxShape{car_box.max}));
    for (const physics::SolidPtr& hull : pieces->hulls) {
        EXPECT_TRUE(near(half_extents(physics::bounds(*hull)), {0.44f, 0.35f, 0.55f}, 1e-5f));
    }
    EXPECT_NEAR(volume_of(*pieces), 1.76f * 0.7f * 4.4f, 1e-3f);
    EXPECT_TRUE(near(pieces->bounds.max, car_box.max, 1e-5f));
}

TEST(Pieces, compound_keeps_its_children_where_they_are) {
    const ConvexShape tetrahedron{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const CompoundShape inner{{{BoxShape{{1, 0.25f, 0.25f}}, {2, 0, 0}}}};
    const CompoundShape outer{{{tetrahedron}, {inner, {}, rotation_about({0, 0, 1}, pi / 2)}}};
    const deform::PiecesPtr pieces = must(cut_into_pieces(outer));
    EXPECT_NEAR(volume_of(*pieces), 1.0f / 6 + 0.5f, 1e-3f);
    EXPECT_TRUE(near(pieces->bounds.max, {1, 3, 1}, 1e-4f));
}

TEST(Pieces, closed_model_is_solid_throughout) {
    const deform::PiecesPtr pieces = must(cut_into_pieces(model_of({box_mesh({{1, 2, 3}, {2, 3, 4}})})));
    EXPECT_GE(pieces->hulls.size(), 27);
    EXPECT_NEAR(volume_of(*pieces), 1, 1e-3f);
}

TEST(Pieces, hollow_of_a_model_stays_open) {
    const Model trough =
        model_of({box_mesh({{-1.5f, 0, -0.5f}, {1.5f, 0.2f, 0.5f}}), box_mesh({{-1.5f, 0, -0.5f}, {-1.3f, 1.5f, 0.5f}}),
                  box_mesh({{1.3f, 0, -0.5f}, {1.5f, 1.5f, 0.5f}})});
    const Probe probe(must(cut_into_pieces(trough))->solid);
    EXPECT_NEAR(*probe({{0.1f, 2, 0.1f}}), 1.8f, 1e-3f);
    EXPECT_NEAR(*probe({{1.4f, 2, 0.1f}}), 0.5f, 1e-3f);
    EXPECT_NEAR(*probe({{0, 1.2f, 0.1f}, {1, 0, 0}}), 1.3f, 1e-3f);
}

TEST(Pieces, flat_and_degenerate_models_get_some_thickness) {
    Mesh sheet = box_mesh({{-1, 0, -1}, {1, 0, 1}});
    EXPECT_NEAR(*Probe(must(cut_into_pieces(model_of({sheet})))->solid)({{0.3f, 1, 0.1f}}), 1, 0.005f);
    for (const std::uint32_t other : {0, 6}) {
        sheet.indices = {0, 0, other};
        EXPECT_GT(volume_of(*must(cut_into_pieces(model_of({sheet})))), 0);
    }
}

TEST(Pieces, round_shape_stays_within_the_vertex_limit) {
    const deform::PiecesPtr pieces = must(cut_into_pieces(SphereShape{1}));
    EXPECT_NEAR(volume_of(*pieces), 4 * pi / 3, 0.1f * 4 * pi / 3);
    for (const physics::SolidPtr& hull : pieces->hulls) {
        EXPECT_LE(physics::triangles(*hull).indices.size() / 3, 2 * deform::max_piece_vertices - 4); // Euler
    }
}

TEST(Pieces, what_cannot_be_cut_is_refused) {
    EXPECT_TRUE(refused(cut_into_pieces(MeshShape{}), ErrorCode::shape, "cannot deform"));
    EXPECT_TRUE(refused(cut_into_pieces(model_of({{}})), ErrorCode::shape, "no triangles"));
    EXPECT_TRUE(refused(cut_into_pieces(model_of({{.indices = {0, 1, 2}}})), ErrorCode::model, "part0"));
    EXPECT_EQ(must(cut_into_pieces(CompoundShape{std::vector<PlacedShape>(64)}))->hulls.size(), 64);
    EXPECT_TRUE(refused(cut_into_pieces(CompoundShape{std::vector<PlacedShape>(65)}), ErrorCode::capacity, "64"));
}

} // namespace
} // namespace crumple::test
