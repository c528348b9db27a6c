// Drives a car into a wall from C, and reads its events and its dented meshes.
#include <crumple/crumple.h>

#include <stdio.h>

#define TRY(call)                                                                                                      \
    if ((call) != CRUMPLE_OK)                                                                                          \
    return 1

static const char* const scene =
    "{\"command\": \"space3d.spawn\", \"params\": {\"name\": \"Road\", \"components\": {"
    "  \"Body\": {\"kind\": \"Fixed\", \"shape\": {\"Box\": {\"half_extents\": [100, 0.5, 100]}}}}}}"
    "{\"command\": \"space3d.spawn\", \"params\": {\"name\": \"Wall\", \"components\": {"
    "  \"Transform3D\": {\"position\": [0, 1.5, 40]},"
    "  \"Body\": {\"kind\": \"Fixed\", \"shape\": {\"Box\": {\"half_extents\": [4, 1, 0.5]}}}}}}"
    "{\"command\": \"space3d.spawn\", \"params\": {\"name\": \"Car\", \"components\": {"
    "  \"Transform3D\": {\"position\": [0, 1.3, 0]}, \"MeshRenderer\": {\"model\": \"builtin:car_body\"},"
    "  \"Vehicle\": {}, \"VehicleDamage\": {}, \"DeformableMesh\": {}}}}";

static int crash(CrumpleWorld world) {
    CrumpleEntity car = 0;
    TRY(crumple_command(world, scene, NULL));
    TRY(crumple_find_entity(world, "Car", &car));

    const CrumpleInput input = {.size = sizeof input, .throttle = 1};
    CrumpleEvent events[64] = {{.size = sizeof(CrumpleEvent)}};
    uint32_t count = 0;
    for (int frame = 0; frame < 360; ++frame) {
        TRY(crumple_set_inputs(world, &car, 1, &input));
        TRY(crumple_step(world, 1));
        TRY(crumple_get_events(world, events, 64, &count));
        for (uint32_t i = 0; i < count; ++i) {
            if (events[i].kind == CRUMPLE_EVENT_VEHICLE_IMPACT) {
                printf("dented by %.2f m\n", events[i].depth);
            }
        }
    }

    CrumpleMeshUpdate updates[64] = {{.size = sizeof(CrumpleMeshUpdate)}};
    TRY(crumple_get_mesh_updates(world, updates, 64, &count));
    printf("%u meshes have new vertices\n", count);
    return 0;
}

int main(void) {
    CrumpleWorld world = 0;
    const int failed = crumple_create_world(NULL, &world) != CRUMPLE_OK || crash(world);
    if (failed) {
        fprintf(stderr, "%s: %s\n", crumple_error_path(), crumple_error_message());
    }
    crumple_destroy_world(world);
    return failed;
}
