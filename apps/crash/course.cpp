#include "course.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "rigs.hpp"
#include "scenes/scenes.hpp"

#include <crumple/drawing.hpp>

namespace crumple::app {
namespace {

constexpr Color other_paint{0.03f, 0.12f, 0.5f, 1};
constexpr Vec3 up{0, 1, 0};

/// Sets up one test in a world that has its floor.
class Builder {
public:
    Builder(Course& course, const CrashPlan& plan)
        : course_(course), world_(course.world), plan_(plan), car_(prepared(plan.car, plan.deform)), box_(car_.bounds) {
        for (const rig::PlacedWheel& wheel : rig::placed_wheels(car_)) {
            wheels_ = merged(wheels_, box_around(wheel.center, {wheel.width / 2, wheel.radius, wheel.radius}));
        }
    }

    Status build() {
        constexpr float offset_overlap = 0.4f; // Of the car's width, as in UN Regulation 94.
        const float height = box_.max.y - car_.ground + 0.2f;
        const float edge = box_.max.x + 0.6f;
        switch (plan_.obstacle) {
        case Obstacle::wall: return drive_into(rigs::wall(-edge, edge, height));
        case Obstacle::offset: return drive_into(rigs::wall(from_left(offset_overlap), edge, height));
        case Obstacle::pole: return drive_into(rigs::pole({0, 0, rigs::pole_radius}, 2 * height));
        case Obstacle::car: return drive_into_twin();
        case Obstacle::small_overlap: return small_overlap();
        case Obstacle::side_pole: return side_pole(2 * height);
        case Obstacle::side_barrier: return side_barrier();
        case Obstacle::rear: return rear();
        case Obstacle::roof: return roof();
        case Obstacle::rollover: break;
        }
        return rollover();
    }

private:
    float from_left(float share) const { return mix(box_.max.x, box_.min.x, share); }

    /// `place` is on the ground.
    Status place_car(const Pose& place) {
        CRUMPLE_TRY_ASSIGN(course_.car, rig::spawn(world_, "Car", car_, place * Pose{{0, -car_.ground, 0}}));
        return {};
    }

    Status place_obstacle(const Components& obstacle) {
        CRUMPLE_TRY_ASSIGN(course_.obstacle, world_.spawn("Obstacle", obstacle));
        return {};
    }

    /// The point `first` of the car will reach the origin.
    Status send_car(Vec3 first) {
        CRUMPLE_TRY(place_car({-first - course_.heading * course_.run_up}));
        course_.mover = course_.car.body;
        course_.direction = course_.heading;
        return {};
    }

    Status drive_into(const Components& obstacle) {
        CRUMPLE_TRY(send_car({0, 0, box_.max.z}));
        return place_obstacle(obstacle);
    }

    /// The same car, parked nose to nose with it.
    Status drive_into_twin() {
        CRUMPLE_TRY(send_car({0, 0, box_.max.z}));
        rig::Assembly twin = car_;
        const auto repaint = [](Components& piece) {
            if (piece.mesh_renderer->base_color) {
                piece.mesh_renderer->base_color = other_paint;
            }
        };
        repaint(twin.body);
        for (rig::Part& part : twin.parts) {
            repaint(part.components);
        }
        const Pose facing_back{{0, -twin.ground, box_.max.z}, {0, 1, 0, 0}};
        CRUMPLE_TRY_ASSIGN(const rig::Spawned parked, rig::spawn(world_, "Obstacle", twin, facing_back));
        course_.obstacle = parked.body;
        return world_.set_input(parked.body, {.brake = 1, .handbrake = 1});
    }

    Status small_overlap() {
        const auto [barrier, rounded_end] = rigs::small_overlap_barrier(from_left(0.25f));
        CRUMPLE_TRY(drive_into(barrier));
        CRUMPLE_TRY(world_.spawn("Obstacle.End", rounded_end));
        return {};
    }

    /// The car moves at 75° to its heading, with its driver's head in line with the pole.
    Status side_pole(float height) {
        constexpr float head_behind_middle = 0.1f; // m, from the middle of the wheelbase
        course_.heading = rotation_about(up, radians(75)) * Vec3{0, 0, 1};
        course_.slide = course_.floor;
        const float to_door = box_.max.x / 2 / course_.heading.x;
        CRUMPLE_TRY(
            send_car(Vec3{box_.max.x / 2, 0, center(wheels_).z - head_behind_middle} + course_.heading * to_door));
        return place_obstacle(rigs::pole(course_.heading * rigs::pole_radius, height));
    }

    /// The car stands with its point `first` at the origin, where the middle of the barrier's bumper will be. The
    /// barrier faces `yaw` from +Z, and moves at `crab` from that.
    Status send_barrier(Vec3 first, float yaw, float crab) {
        CRUMPLE_TRY(place_car({-first}));
        const Quat facing = rotation_about(up, yaw);
        course_.direction = facing * Vec3{0, 0, -1};
        course_.heading = rotation_about(up, yaw + crab) * Vec3{0, 0, 1};
        CRUMPLE_TRY_ASSIGN(course_.slide, world_.spawn("Track", rigs::barrier_track()));
        CRUMPLE_TRY_ASSIGN(const rig::Spawned barrier, rig::spawn(world_, "Obstacle", rigs::moving_barrier(),
                                                                  {course_.heading * -course_.run_up, facing}));
        course_.obstacle = course_.mover = barrier.body;
        return {};
    }

    /// The barrier's wheels are crabbed, which stands for a car that was moving forwards at half its speed.
    Status side_barrier() {
        constexpr float edge_ahead_of_middle = 0.94f; // m, from the middle of the wheelbase
        return send_barrier({box_.max.x, 0, center(wheels_).z + edge_ahead_of_middle - rigs::barrier_width / 2},
                            radians(-90), radians(-27));
    }

    Status rear() { return send_barrier({from_left(0.7f) + rigs::barrier_width / 2, 0, box_.min.z}, 0, 0); }

    /// Where a plane that comes down along `course_.heading` first meets the roof over the seats, on their left.
    Result<Vec3> top_of_roof() const {
        constexpr int rays = 24;
        CRUMPLE_TRY_ASSIGN(const EntityState state, world_.state(course_.car.body));
        std::optional<Vec3> top;
        for (int i = 0; i < rays * rays; ++i) {
            const int row = i / rays;
            const Vec3 above{from_left(mix(0.1f, 0.5f, static_cast<float>(i % rays) / (rays - 1))), box_.max.y + 1,
                             mix(box_.min.z, box_.max.z, mix(0.4f, 0.6f, static_cast<float>(row) / (rays - 1)))};
            CRUMPLE_TRY_ASSIGN(const RayHit hit, world_.raycast({Pose{state.position, state.rotation} * above}));
            if (hit.entity == course_.car.body && (!top || dot(hit.point - *top, course_.heading) < 0)) {
                top = hit.point;
            }
        }
        if (!top) {
            return fail(ErrorCode::model, "", "the car has no roof over its middle for the plate to press on");
        }
        return *top;
    }

    /// The car lies with its sills on a bed that grips them, and its wheels hang free.
    Status roof() {
        constexpr float lift = 0.3f; // m
        constexpr std::uint32_t frames_to_lie = 45;
        const float bed_height = box_.min.y - car_.ground + lift;
        const float half_length = std::max(half_extents(wheels_).z - 2.2f * half_extents(wheels_).y, 0.1f);
        Components bed =
            scenes::block({0, bed_height / 2, center(wheels_).z}, {box_.max.x + 0.1f, bed_height / 2, half_length});
        bed.body->friction = 10;
        CRUMPLE_TRY(world_.spawn("Bed", bed));
        car_.body.soft_body->mode = SoftMode::always; // So slow a push would crush it as a rigid body, with no pulse.
        CRUMPLE_TRY(place_car({{0, lift + 0.01f, 0}}));
        CRUMPLE_TRY(world_.step(frames_to_lie));

        course_.direction = rigs::roof_plate_rotation() * up;
        course_.heading = -course_.direction;
        course_.run_up = plan_.speed * 0.3f + 0.1f;
        CRUMPLE_TRY_ASSIGN(const Vec3 touch, top_of_roof());
        CRUMPLE_TRY(place_obstacle(rigs::roof_plate(touch - course_.heading * course_.run_up)));
        course_.mover = course_.obstacle;
        return {};
    }

    /// The car rides sideways on a deck that leans by 23°, with its lower tyres 229 mm above the ground.
    Status rollover() {
        const Quat lean = rotation_about({0, 0, 1}, radians(-23));
        const float half_track = wheels_.max.x + 0.01f;
        course_.direction = course_.heading = {1, 0, 0};
        const Pose deck{Vec3{-course_.run_up, 0.229f, 0} - lean * Vec3{half_track, 0, 0}, lean};
        CRUMPLE_TRY(place_car(deck * Pose{{0, 0, -center(wheels_).z}}));
        CRUMPLE_TRY(place_obstacle(rigs::dolly(deck, half_track, half_extents(wheels_).z)));
        course_.mover = course_.obstacle;
        return world_.set_velocity(course_.car.body, course_.heading * plan_.speed);
    }

    Course& course_;
    World& world_;
    const CrashPlan& plan_;
    rig::Assembly car_;
    Bounds box_, wheels_; ///< Around the bodywork and around all the wheels, in the chassis frame.
};

} // namespace

rig::Assembly sedan_with_roof() {
    ConvexShape cabin;
    for (const Vec3 corner : {Vec3{0.8f, 0.1f, 1.17f},
                              {0.6f, 0.55f, 0.3f},
                              {0.3f, 0.63f, 0},
                              {0.3f, 0.63f, -0.6f},
                              {0.6f, 0.55f, -0.9f},
                              {0.8f, 0.1f, -1.75f}}) {
        cabin.points.insert(cabin.points.end(), {corner, {-corner.x, corner.y, corner.z}});
    }
    rig::Assembly car = scenes::sedan_with_parts();
    car.body.vehicle->overrides->extra_colliders.push_back({cabin});
    return car;
}

rig::Assembly prepared(rig::Assembly car, DeformKind deform) {
    DamageDesc& damage = car.body.damage->overrides;
    damage.debris_lifetime = 1e6f;
    car.body.soft_body.reset();
    if (deform == DeformKind::lattice) {
        // A rigid stop is one impact, so that one has to be allowed the whole depth.
        const float depth = damage.deform.max_deform;
        car.body.deformation = Deformation{.max_displacement = depth, .max_step = depth};
    } else if (deform == DeformKind::structure) {
        car.body.soft_body = structure_for(car);
    }
    return car;
}

Result<std::vector<Vec3>> outline_of(World& world, Entity car) {
    CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(car));
    const Affine to_car = to_affine(inverse(Pose{state.position, state.rotation}));
    std::vector<Vec3> points;
    for (const Drawable& drawable : world.drawables({.gpu_lattices = true})) {
        const Result<Components> has = world.components(drawable.entity);
        if (drawable.entity != car && !(has && has->part && has->part->vehicle == car)) {
            continue;
        }
        const std::vector<Vec3> own = model_vertices(*drawable.model, to_car * drawable.transform);
        points.insert(points.end(), own.begin(), own.end());
    }
    return points;
}

Result<Course> set_up_course(const CrashPlan& plan, const Execution& execution) {
    constexpr float run_up_time = 1.5f; // s
    constexpr float min_run_up = 4;     // m
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, execution));
    Course course{.world = std::move(world), .run_up = std::max(plan.speed * run_up_time, min_run_up)};
    Components floor = scenes::floor();
    floor.body->layer = rigs::floor_layer;
    CRUMPLE_TRY_ASSIGN(course.floor, course.world.spawn("Floor", floor));
    CRUMPLE_TRY(Builder(course, plan).build());
    CRUMPLE_TRY_ASSIGN(course.outline, outline_of(course.world, course.car.body));
    return course;
}

} // namespace crumple::app
