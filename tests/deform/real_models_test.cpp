#include "assets/baking.hpp"
#include "deform/models.hpp"
#include "deform/probe.hpp"
#include "models/deform/lattice.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

Model baked_from(std::string_view file) {
    const Model model = must(load_model(data_path("models") / file));
    return assets::baked(model, std::vector(model.nodes.size(), true));
}

TEST(DeformRealData, coarse_truck_is_subdivided_and_dented_without_a_new_crack) {
    REQUIRE_REAL_DATA();
    const Model truck = baked_from("kenney-racing/vehicle-truck-red.glb");
    const ModelInfo info = model_info(truck);
    deform::DeformedModel model(must(deform::Skin::make(truck)));
    const Impact hit{{0, 0.4f, info.max.z}, {0, 0, -1}, 0.3f, 0.6f};
    EXPECT_FALSE(show(model, {{&hit, 1}, {}, {info.min, info.max}, long_after}).empty());
    EXPECT_GT(model_info(shown(model)).vertices, 4 * info.vertices);
    EXPECT_EQ(open_edges(shown(model)), open_edges(*model.skin().model));
}

TEST(DeformRealData, concept_car_less_than_doubles_with_its_creases_and_copies_only_its_front) {
    REQUIRE_REAL_DATA();
    const Model car = baked_from("car-concept-quantized.glb");
    const ModelInfo info = model_info(car);
    deform::DeformedModel model(must(deform::Skin::make(car)));
    EXPECT_LT(model_info(*model.skin().model).vertices, 2 * info.vertices);
    Impact hit = wall_hit;
    hit.point = {0, 0.5f, info.max.z};
    ASSERT_FALSE(show(model, {{&hit, 1}, {}, {info.min, info.max}, long_after}).empty());
    for (const DeformedMesh& mesh : model.meshes()) {
        EXPECT_GT(car.meshes[mesh.mesh].bounds.max.z, info.max.z - 1.7f);
    }
}

TEST(DeformRealData, collider_of_the_concept_car_follows_its_nose_into_a_notch) {
    REQUIRE_REAL_DATA();
    const Model car = baked_from("car-concept-quantized.glb");
    const deform::PiecesPtr pieces = must(deform::cut_into_pieces(car));
    const Vec3 nose{0, 0.4f, pieces->bounds.max.z};
    const Probe post(must(physics::make_solid(CylinderShape{0.15f, 2})), {nose + Vec3{0, 0, 0.15f}});
    const deform::Lattice lattice = deform::Lattice(pieces, {}).after_impact({9, nose}, post).value();
    EXPECT_LE(lattice.hulls().size(), deform::max_pieces);
    EXPECT_NEAR(lattice.max_offset(), 0.22f, 1e-3f);

    deform::DeformedModel model(must(deform::Skin::make(car, {}, {.lattice = lattice.grid()})));
    show(model, lattice);
    const Model picture = shown(model);
    const Probe collider(lattice.solid());
    for (const float x : {-0.6f, -0.25f, 0.01f, 0.15f, 0.4f}) {
        const Ray ray{{x, 0.45f, 4}, {0, 0, -1}};
        EXPECT_NEAR(collider(ray).value(), distance_along(ray, picture).value(), 0.1f) << x;
    }
}

} // namespace
} // namespace crumple::test
