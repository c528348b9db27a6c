// Drives a car into a wall, and reads its dented vertices.
#include <crumple/world.hpp>

#include <cstdio>

// NOLINTNEXTLINE(bugprone-exception-escape): each Result is tested or cannot fail
int main() {
    using namespace crumple;
    Result<World> world = World::create();
    if (!world) {
        return std::puts(to_string(world.error()).c_str()), 1;
    }
    const auto block = [](Vec3 center, Vec3 half) {
        return Components{.transform = Transform3D{center}, .body = Body{BodyKind::fixed, BoxShape{half}}};
    };
    const auto road = world->spawn("Road", block({0, -0.5f, 0}, {100, 0.5f, 100}));
    const auto wall = world->spawn("Wall", block({0, 1, 40}, {4, 1, 0.5f}));
    const auto car = world->spawn("Car", {.transform = Transform3D{{0, 0.8f, 0}},
                                          .mesh_renderer = MeshRenderer{"builtin:car_body"},
                                          .vehicle = Vehicle{VehiclePreset::sedan},
                                          .damage = VehicleDamage{},
                                          .deformable_mesh = DeformableMesh{}});
    if (!road || !wall || !car || !world->set_input(*car, {.throttle = 1}) || !world->step(360)) {
        return 1;
    }
    int moved = 0;
    for (const Drawable& drawable : world->drawables()) {
        for (const DeformedMesh& dented : drawable.deformed) {
            for (std::size_t i = 0; i < dented.positions.size(); ++i) {
                moved += dented.positions[i] == drawable.model->meshes[dented.mesh].positions[i] ? 0 : 1;
            }
        }
    }
    std::printf("dented by %.2f m, which moved %d vertices\n", world->damage(*car)->deepest_dent, moved);
}
