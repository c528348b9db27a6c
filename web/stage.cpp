// What the page takes from the programs: their levels, their crash tests, and their sparks, smoke and skid marks.
// src/stage.ts calls it, for a world of the C interface.
#include "apps/crash/course.hpp"
#include "apps/crash/photograph.hpp"
#include "apps/play/playground.hpp"
#include "apps/play/trails.hpp"
#include "bindings/c/worlds.hpp"
#include "core/vector.hpp"
#include "io/json.hpp"
#include "scenes/derby.hpp"

namespace crumple::page {
namespace {

/// A cable holds the mover at its speed until just before the hit. All goes by the frame, so the timeline can branch.
struct CrashTest {
    Entity car, mover;
    std::optional<Entity> slide;
    Vec3 velocity;
    bool stops_dead = false;
    std::uint64_t hit = 0; ///< The frame.

    Status set_slide_friction(World& world, float friction) const {
        if (!slide) {
            return {};
        }
        CRUMPLE_TRY_ASSIGN(Components has, world.components(*slide));
        has.body->friction = friction;
        return world.set(*slide, {.body = has.body});
    }

    Status drive(World& world) const {
        constexpr std::uint64_t free_frames = 4;
        constexpr std::uint64_t crash_frames = 20;
        const std::uint64_t frame = world.frame();
        if (frame + free_frames < hit) {
            CRUMPLE_TRY(world.set_velocity(mover, velocity));
            return world.set_input(car, {.gear = 0, .analog = true});
        }
        if (frame == hit && stops_dead) {
            return world.set_velocity(mover, {});
        }
        if (frame == hit + crash_frames) {
            CRUMPLE_TRY(set_slide_friction(world, 1));
            return world.set_input(car, {.brake = 1, .gear = 1, .analog = true});
        }
        return {};
    }
};

struct Stage {
    std::optional<scenes::Derby> derby;
    std::optional<CrashTest> test;
    std::vector<Entity> cars;
    play::Trails trails;
};

rig::Assembly chosen_car;
Stage stage;

rig::Assembly with_structure(rig::Assembly car) {
    car.body.soft_body = structure_for(car);
    return car;
}

Result<rig::Assembly> car_from(const std::string& path) {
    if (path.empty()) {
        return app::sedan_with_roof();
    }
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
    CRUMPLE_TRY_ASSIGN(rig::Rig rigged, rig::rig_model(model, path));
    if (!rigged.vehicle.body.vehicle) {
        return fail(ErrorCode::unsupported, "", "'{}' is a boat, and this page has only cars", path);
    }
    return std::move(rigged.vehicle);
}

Result<Entity> open_playground(World& world) {
    CRUMPLE_TRY(play::add_playground(world));
    CRUMPLE_TRY_ASSIGN(const rig::Spawned car,
                       rig::spawn(world, "Car", with_structure(chosen_car), {{0, -chosen_car.ground, 0}}));
    return car.body;
}

Result<Entity> open_derby(World& world, Stage& opened) {
    constexpr std::array<Color, 7> paints{{{0.02f, 0.1f, 0.55f},
                                           {0.85f, 0.5f, 0.01f},
                                           {0.02f, 0.3f, 0.1f},
                                           {0.75f, 0.75f, 0.72f},
                                           {0.25f, 0.03f, 0.45f},
                                           {0.85f, 0.16f, 0.01f},
                                           {0.02f, 0.42f, 0.5f}}};
    std::vector<rig::Assembly> field;
    rig::Assembly rival = with_structure(app::sedan_with_roof());
    for (const Color paint : paints) {
        rival.body.mesh_renderer->base_color = paint;
        for (rig::Part& part : rival.parts) {
            part.components.mesh_renderer->base_color = paint;
        }
        field.push_back(rival);
    }
    constexpr std::size_t place = 2; // The first has a pole in its way.
    field.insert(field.begin() + place, with_structure(chosen_car));
    CRUMPLE_TRY_ASSIGN(opened.derby, scenes::Derby::spawn(world, field, field.size()));
    return opened.derby->cars()[place];
}

Result<Entity> open_crash_test(World& world, std::string_view name, float speed, Stage& opened) {
    const auto procedure = std::ranges::find(app::procedures, name, &app::Procedure::name);
    if (procedure == app::procedures.end()) {
        return fail(ErrorCode::unknown_name, "level", "there is no level '{}'", name);
    }
    const auto obstacle = static_cast<app::Obstacle>(procedure - app::procedures.begin());
    CRUMPLE_TRY_ASSIGN(app::Course course, app::set_up_course({chosen_car, speed, obstacle}, {}));
    Snapshot start;
    course.world.save(start);
    CRUMPLE_TRY(world.restore(start));
    opened.test = {.car = course.car.body,
                   .mover = course.mover,
                   .slide = course.slide,
                   .velocity = course.heading * speed,
                   .stops_dead = obstacle == app::Obstacle::rollover,
                   .hit = static_cast<std::uint64_t>(course.run_up / speed * world.config().tick_rate)};
    CRUMPLE_TRY(opened.test->set_slide_friction(world, 0));
    return course.car.body;
}

void leave_trails(const World& world, Entity car, double time) {
    const float dt = 1 / world.config().tick_rate;
    const Result<Telemetry> telemetry = world.telemetry(car);
    if (!telemetry) {
        return;
    }
    const bool on_fixed_ground = std::ranges::all_of(telemetry->wheels, [&](const WheelTelemetry& wheel) {
        const Result<EntityState> ground = wheel.ground ? world.state(wheel.ground) : EntityState{};
        return ground && ground->mass == 0;
    });
    stage.trails.add_tires(time, dt, car, *telemetry, on_fixed_ground);
    if (const Result<DamageState> damage = world.damage(car)) {
        const EntityState state = *world.state(car);
        stage.trails.add_steam(time, dt, state.center_of_mass + state.rotation * Vec3{0, 0.35f, 1}, damage->engine);
    }
}

} // namespace
} // namespace crumple::page

using namespace crumple;
using namespace crumple::page;

extern "C" {

/// As JSON. The roof test is left out, since it has no speed to choose.
const char* stage_crash_tests() {
    static const std::string text = [] {
        Json tests = Json::list();
        for (const app::Procedure& test : app::procedures) {
            if (&test != &app::procedure_of(app::Obstacle::roof)) {
                const Vec3 view = test.cameras.film;
                tests.add(Json::object()
                              .add("name", Json::string(test.name))
                              .add("phrase", Json::string(test.phrase))
                              .add("kmh", Json::number(test.kmh))
                              .add("bearing", Json::number(std::atan2(view.x, view.z))));
            }
        }
        return to_line(tests);
    }();
    return text.c_str();
}

/// Rigs a model for the levels that are opened from now on. An empty path is the built-in sedan.
CrumpleStatus stage_choose_car(const char* path) {
    return c::guarded([&]() -> Status {
        CRUMPLE_TRY_ASSIGN(chosen_car, car_from(path));
        return {};
    });
}

/// Builds `derby`, `playground` or a crash test in an empty world, and tags the chosen car as `player`.
CrumpleStatus stage_open(CrumpleWorld handle, const char* name, float speed) {
    return c::with_world(handle, [&](c::WorldObject& self) -> Status {
        World& world = self.world;
        const std::string_view level = name;
        page::Stage opened;
        CRUMPLE_TRY_ASSIGN(const Entity player, level == "playground" ? open_playground(world)
                                                : level == "derby"    ? open_derby(world, opened)
                                                                      : open_crash_test(world, level, speed, opened));
        CRUMPLE_TRY(world.set_tags(player, {"player"}));
        opened.cars = world.entities();
        std::erase_if(opened.cars, [&](Entity entity) { return !world.input(entity); });
        stage = std::move(opened);
        return {};
    });
}

/// Before each step. It drives the player's car too, until the page sets that car's input afterwards.
CrumpleStatus stage_drive(CrumpleWorld handle) {
    return c::with_world(handle, [](c::WorldObject& self) -> Status {
        CRUMPLE_TRY(stage.derby ? stage.derby->drive(self.world) : Status());
        return stage.test ? stage.test->drive(self.world) : Status();
    });
}

/// After each step.
CrumpleStatus stage_leave_marks(CrumpleWorld handle) {
    return c::with_world(handle, [](c::WorldObject& self) -> Status {
        // What slides up to the obstacle stands for a car on castors.
        if (stage.test && self.world.frame() + 1 < stage.test->hit) {
            return {};
        }
        const double time = app::time_of(self.world);
        for (const Entity car : stage.cars) {
            leave_trails(self.world, car, time);
        }
        stage.trails.particles().add_step(self.world, time, self.events, self.world.contacts());
        return {};
    });
}

/// Discards the marks that were made after `time`.
void stage_cut_marks(double time) { stage.trails.cut(time); }

/// The corners of the marks' triangles at `time`, for a camera whose position and target are `view`.
const MarkVertex* stage_marks(double time, const Vec3* view, std::uint32_t* count) {
    const std::span<const MarkVertex> corners = stage.trails.triangles(time, {view[0], view[1]});
    *count = c::count_of(corners);
    return corners.data();
}
}
