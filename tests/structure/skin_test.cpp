#include "structure/lab.hpp"

#include "support/files.hpp"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

namespace crumple::test {
namespace {

Entity crash_car(Lab& lab) {
    lab.add_wall(0.18f);
    const Entity car = lab.send_car(50 * kmh);
    lab.run(1.5f);
    return car;
}

Bounds drawn_bounds(World& world, Entity entity) {
    const auto body = std::ranges::find(world.drawables(), entity, &Drawable::entity);
    Bounds box;
    for (const DeformedMesh& mesh : body->deformed) {
        for (const Vec3 position : mesh.positions) {
            box = position.x > 0.4f ? merged(box, position) : box;
        }
    }
    return box;
}

/// A mesh after ordinary skinning. Each vertex has to have at most four joints, whose weights add up to one.
std::vector<Vec3> skinned(const aiScene& scene, const aiMesh& mesh) {
    std::vector<Vec3> positions(mesh.mNumVertices);
    std::vector<int> joints(mesh.mNumVertices);
    std::vector<float> sums(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const aiMatrix4x4 matrix = scene.mRootNode->FindNode(bone->mName)->mTransformation * bone->mOffsetMatrix;
        for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
            const aiVector3D moved = matrix * mesh.mVertices[share.mVertexId];
            positions[share.mVertexId] += Vec3{moved.x, moved.y, moved.z} * share.mWeight;
            joints[share.mVertexId] += share.mWeight > 0 ? 1 : 0;
            sums[share.mVertexId] += share.mWeight;
        }
    }
    EXPECT_LE(std::ranges::max(joints), 4);
    EXPECT_NEAR(std::ranges::min(sums), 1, 1e-5f);
    EXPECT_NEAR(std::ranges::max(sums), 1, 1e-5f);
    return positions;
}

TEST(StructureSkin, the_mesh_follows_the_nodes) {
    Lab lab;
    const Entity car = crash_car(lab);
    const Bounds left_side = drawn_bounds(lab.world, car);
    ASSERT_FALSE(is_empty(left_side));
    EXPECT_NEAR(left_side.max.z, half_length - lab.structure(car).crush, 0.2f);
}

TEST(StructureSkin, another_engine_draws_the_export_alike) {
    Lab lab;
    const Entity car = crash_car(lab);
    // A skin has no folds.
    must(lab.world.set(car, {.deformable_mesh = DeformableMesh{.overrides = DeformDesc{.crinkle = 0}}}));
    const TempFolder folder;
    const std::string path = (folder / "skin.glb").string();
    must(lab.world.save_skin(car, path));

    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(path, 0);
    ASSERT_NE(scene, nullptr) << importer.GetErrorString();
    Bounds left_side;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        for (const Vec3 position : skinned(*scene, *mesh)) {
            left_side = position.x > 0.4f ? merged(left_side, position) : left_side;
        }
    }
    EXPECT_TRUE(near(left_side.max, drawn_bounds(lab.world, car).max, 0.05f));
}

TEST(StructureSkin, refuses_a_body_with_no_mesh) {
    Lab lab;
    const TempFolder folder;
    const Entity bare = lab.add_soft(BoxShape{}, 10, {0, 1, 0}, {});
    EXPECT_TRUE(
        refused(lab.world.save_skin(bare, (folder / "skin.glb").string()), ErrorCode::component, "MeshRenderer"));
}

} // namespace
} // namespace crumple::test
