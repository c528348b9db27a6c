// Meshes without creases that are bent cell by cell, against the grid's own interpolation of one point at a time.
#include "assets/baking.hpp"
#include "core/hash.hpp"
#include "deform/models.hpp"
#include "models/deform/lattice.hpp"

namespace crumple::test {
namespace {

struct LatticeMesh : testing::Test {
    /// It moves `count` nodes by chance.
    static deform::Lattice shaken(const deform::Lattice& from, std::uint64_t seed, std::size_t count) {
        std::vector<Vec3> offsets(from.offsets().begin(), from.offsets().end());
        for (std::uint64_t i = 4 * seed * offsets.size(); count > 0; --count, i += 4) {
            offsets[static_cast<std::size_t>(5000 * (1 + noise(i))) % offsets.size()] =
                Vec3{noise(i + 1), noise(i + 2), noise(i + 3)} * 0.05f;
        }
        return from.with_offsets(offsets);
    }

    Model bent_once(const deform::Lattice& lattice, Simd simd = Simd::best) const {
        deform::DeformedModel model(skin, simd);
        show(model, lattice);
        return shown(model);
    }

    const deform::Lattice straight{must(deform::cut_into_pieces(BoxShape{{0.5f, 0.3f, 0.8f}})),
                                   {.resolution = {4, 3, 6}}};
    /// The second mesh sticks out of the grid on four sides, and the third stays rigid.
    const deform::SkinPtr skin = must(deform::Skin::make(
        model_of({box_mesh(straight.grid().box), box_mesh({{-0.63f, 0.07f, -0.91f}, {0.21f, 0.43f, 0.87f}}),
                  box_mesh(straight.grid().box)}),
        {true, true, false}, {.lattice = straight.grid(), .is_creased = false}));
};

TEST_F(LatticeMesh, vertices_normals_and_tangents_follow_the_trilinear_field) {
    const deform::Lattice lattice = shaken(straight, 1, 200);
    const deform::Grid& grid = lattice.grid();
    const Model bent = bent_once(lattice);
    for (const std::size_t index : {0, 1}) {
        const Mesh& rest = skin->model->meshes[index];
        const Mesh& mesh = bent.meshes[index];
        EXPECT_EQ(mesh.bounds, assets::bounds_of(mesh.positions));
        for (std::size_t i = 0; i < rest.positions.size(); ++i) {
            ASSERT_TRUE(near(mesh.positions[i], rest.positions[i] + lattice.displacement_at(rest.positions[i]), 1e-6f));
            // On the side of a cell, a normal is that of either cell.
            const Vec3 place = grid.coordinates(rest.positions[i]);
            const auto is_within = [](float at) { return std::abs(at - std::round(at)) > 0.002f; };
            if (mesh.positions[i] != rest.positions[i] && is_within(place.x) && is_within(place.y) &&
                is_within(place.z)) {
                const Mat3 stretch =
                    diagonal(splat(1)) + grid.gradient(grid.weights_at(rest.positions[i]), lattice.offsets());
                const auto along = [](Vec4 tangent) { return Vec3{tangent.x, tangent.y, tangent.z}; };
                ASSERT_TRUE(near(mesh.normals[i], normalized(cofactors(stretch) * rest.normals[i]), 1e-4f));
                ASSERT_TRUE(near(along(mesh.tangents[i]), normalized(stretch * along(rest.tangents[i])), 1e-4f));
                ASSERT_EQ(mesh.tangents[i].w, -1);
            }
        }
    }
    EXPECT_EQ(bent.meshes[2].positions, skin->model->meshes[2].positions);
}

TEST_F(LatticeMesh, changes_cell_by_cell_give_the_bits_of_one_change_on_every_target) {
    for (const Simd simd : {Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm, Simd::scalar}) {
        if (!is_supported(simd)) {
            continue;
        }
        deform::DeformedModel model(skin, simd);
        EXPECT_EQ(model.reserve(1), skin->model->meshes[0].positions.size());
        Model sent = *skin->model;
        deform::Lattice lattice = straight;
        for (std::uint64_t round = 0; round < 6; ++round) {
            lattice = shaken(lattice, round, 2);
            for (const DeformedMesh& mesh : show(model, lattice)) {
                std::ranges::copy(mesh.positions.subspan(mesh.first_changed, mesh.changed_count),
                                  &sent.meshes[mesh.mesh].positions[mesh.first_changed]);
                ASSERT_TRUE(std::ranges::equal(sent.meshes[mesh.mesh].positions, mesh.positions));
            }
        }
        EXPECT_TRUE(same_bits(shown(model), bent_once(lattice, Simd::scalar)));
        show(model, straight);
        EXPECT_TRUE(same_bits(shown(model), *skin->model));
    }
}

TEST_F(LatticeMesh, one_node_changes_only_the_vertices_of_its_cells) {
    std::vector<Vec3> offsets(straight.offsets().size());
    offsets.back().z = -0.1f;
    deform::DeformedModel model(skin);
    const DeformedMesh mesh = show(model, straight.with_offsets(offsets))[0];
    ASSERT_GT(mesh.changed_count, 0U);
    const Vec3 corner = straight.grid().box.max;
    const Bounds cell = grown({corner - straight.grid().cell_size(), corner}, 1e-5f);
    const std::vector<Vec3>& rest = skin->model->meshes[0].positions;
    EXPECT_LT(mesh.changed_count, rest.size() / 2);
    for (std::size_t i = 0; i < rest.size(); ++i) {
        ASSERT_TRUE(distance(cell, rest[i]) == 0 || mesh.positions[i] == rest[i]);
    }
}

} // namespace
} // namespace crumple::test
