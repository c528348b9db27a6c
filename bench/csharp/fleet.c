// The C side of Fleet.cs: the same frame, for a world of its own.
#include <crumple/crumple.h>

#include <stdio.h>
#include <stdlib.h>

enum { most_cars = 10000, most_events = 4096 };

static CrumpleWorld world;
static uint32_t count;
static CrumpleEntity cars[most_cars];
static CrumplePose poses[most_cars];
static CrumpleTelemetry telemetry[most_cars] = {{.size = sizeof(CrumpleTelemetry)}};
static CrumpleInput inputs[most_cars];
static CrumpleEvent events[most_events] = {{.size = sizeof(CrumpleEvent)}};

static void must(CrumpleStatus status) {
    if (status != CRUMPLE_OK) {
        fprintf(stderr, "%s: %s\n", crumple_error_path(), crumple_error_message());
        abort();
    }
}

void fleet_start(const char* scene) {
    must(crumple_create_world(NULL, &world));
    must(crumple_command(world, scene, NULL));
    must(crumple_get_tagged(world, "car", cars, most_cars, &count));
}

void fleet_frame(void) {
    uint32_t event_count = 0;
    must(crumple_get_poses(world, cars, count, poses));
    must(crumple_get_telemetry(world, cars, count, telemetry));
    for (uint32_t i = 0; i < count; ++i) {
        inputs[i] = (CrumpleInput){.size = sizeof(CrumpleInput),
                                   .throttle = telemetry[i].forward_speed < 10 ? 0.5F : 0,
                                   .steer = poses[i].rotation.y > 0 ? 0.05F : -0.05F,
                                   .analog = 1};
    }
    must(crumple_set_inputs(world, cars, count, inputs));
    must(crumple_step(world, 1));
    must(crumple_get_events(world, events, most_events, &event_count));
}

uint64_t fleet_finish(void) {
    uint64_t hash = 0;
    must(crumple_get_hash(world, &hash));
    must(crumple_destroy_world(world));
    return hash;
}
