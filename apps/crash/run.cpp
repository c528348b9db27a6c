#include "run.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "photograph.hpp"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr float viewing_gap = 2.2f;                   // m between the car and the obstacle, in the first picture
constexpr std::size_t lead_in = 64;                   // Samples before the hit, in which the filter settles.
constexpr std::uint32_t rigid_substeps = 32;          // Samples in a step of a car that has no structure.
constexpr float kept_before = 0.25f, kept_in_all = 4; // s
constexpr float plate_return_speed = 0.7f;            // m/s
constexpr VehicleInput coasting{.gear = 0, .analog = true};

class Driver {
public:
    Driver(Course& course, const CrashPlan& plan) : course_(course), world_(course.world), plan_(plan) {}

    Result<CrashRun> run() && {
        CRUMPLE_TRY(set_slide_friction(0));
        CRUMPLE_TRY(run_up());
        CRUMPLE_TRY(measure());
        CRUMPLE_TRY(set_slide_friction(1));
        CRUMPLE_TRY(come_to_a_stop());
        keeps_moments_ = false;
        CRUMPLE_TRY(draw_back());
        CRUMPLE_TRY(settle());
        return std::move(run_);
    }

private:
    Entity car() const { return course_.car.body; }
    Vec3 forward() const { return state_.rotation * Vec3{0, 0, 1}; }
    int frames_in(float seconds) const { return static_cast<int>(seconds * world_.config().tick_rate); }
    bool is(Obstacle obstacle) const { return plan_.obstacle == obstacle; }
    bool is_driven() const { return course_.mover == car() && !course_.slide; }
    /// A machine moves it, whatever resists.
    bool is_kinematic() const { return is(Obstacle::roof) || is(Obstacle::rollover); }

    Status set_slide_friction(float friction) {
        if (!course_.slide) {
            return {};
        }
        CRUMPLE_TRY_ASSIGN(Components slide, world_.components(*course_.slide));
        slide.body->friction = friction;
        return world_.set(*course_.slide, {.body = slide.body});
    }

    Status read_states() {
        CRUMPLE_TRY_ASSIGN(state_, world_.state(car()));
        CRUMPLE_TRY_ASSIGN(mover_, world_.state(course_.mover));
        return {};
    }

    Status step(const VehicleInput& input) {
        CRUMPLE_TRY(world_.set_input(car(), input));
        CRUMPLE_TRY(world_.step());
        run_.events.insert(run_.events.end(), world_.events().begin(), world_.events().end());
        run_.particles.add_step(world_, time_of(world_), world_.events(), world_.contacts());
        CRUMPLE_TRY(read_states());
        run_.roll += keeps_moments_ ? dot(state_.angular_velocity, forward()) / world_.config().tick_rate : 0;
        if (keeps_moments_ && std::ssize(run_.snapshots) < frames_in(kept_in_all)) {
            world_.save(run_.snapshots.emplace_back());
        }
        return {};
    }

    /// N s, in the last step.
    float impulse_from_obstacle() {
        float impulse = 0;
        for (const Contact& contact : world_.contacts()) {
            const std::pair pair(contact.a, contact.b);
            const bool counts =
                pair == std::pair(car(), course_.obstacle) || pair == std::pair(course_.obstacle, car());
            impulse += counts ? contact.impulse : 0;
        }
        return impulse;
    }

    /// Adds the last step to the recording. One that the car took as a rigid body has no finer detail.
    Status record(Vec3 velocity_before) {
        StructureState structure{.substeps = rigid_substeps};
        if (plan_.deform == DeformKind::structure) {
            CRUMPLE_TRY_ASSIGN(structure, world_.structure(car()));
        }
        const float rate = world_.config().tick_rate;
        const Vec3 force = course_.direction * (-impulse_from_obstacle() * rate);
        if (is(Obstacle::roof)) {
            // The instruments are on the plate. The car's own would also feel the bed push back.
            velocity_before = -mover_.linear_velocity;
            structure.pulse = {{velocity_before, force}};
        } else if (structure.pulse.empty()) {
            structure.pulse = {{state_.linear_velocity, force}};
        }
        recording_.interval = 1 / (rate * static_cast<float>(structure.substeps));
        if (recording_.samples.empty()) {
            recording_.samples.assign(lead_in, {velocity_before});
        }
        add_step(recording_, structure.pulse, structure.substeps);
        run_.max_crush = std::max(run_.max_crush, structure.crush);
        return {};
    }

    /// The pedals hold a driven car's speed. As in a test hall, a cable makes up whatever they cannot, such as the drag
    /// beyond the car's top speed.
    Result<VehicleInput> hold_speed() {
        constexpr float pedal_per_speed = 8; // s/m
        const float slack = is_driven() ? 0.005f * plan_.speed : 0;
        const float shortfall = plan_.speed - dot(mover_.linear_velocity, course_.heading);
        if (const float pull = shortfall - std::clamp(shortfall, -slack, slack); pull != 0 && !is_kinematic()) {
            CRUMPLE_TRY(world_.apply_impulse(course_.mover, course_.heading * (pull * mover_.mass)));
            CRUMPLE_TRY(read_states());
        }
        return is_driven() ? VehicleInput{.throttle = std::clamp(pedal_per_speed * shortfall, 0.0f, 1.0f),
                                          .brake = std::clamp(-0.1f * pedal_per_speed * shortfall, 0.0f, 1.0f),
                                          .analog = true}
                           : coasting;
    }

    /// Until the first touch, or until the dolly stops dead.
    Status run_up() {
        CRUMPLE_TRY(world_.set_velocity(course_.mover, course_.heading * plan_.speed));
        CRUMPLE_TRY(read_states());
        const Vec3 goal = mover_.position + course_.heading * course_.run_up;
        for (int frame = 0; frame < frames_in(60); ++frame) {
            const float gap = dot(goal - mover_.position, course_.heading);
            if (frame == 0 || gap > viewing_gap) {
                world_.save(run_.before);
            }
            CRUMPLE_TRY_ASSIGN(const VehicleInput input, hold_speed());
            run_.impact_speed = dot(mover_.linear_velocity, course_.heading);
            const bool is_released = is(Obstacle::rollover) && gap <= 0;
            CRUMPLE_TRY(is_released ? world_.set_velocity(course_.mover, {}) : Status());
            const EntityState before = state_;
            CRUMPLE_TRY(step(input));
            if (is(Obstacle::rollover) ? is_released : impulse_from_obstacle() > 0) {
                run_.hit = run_.snapshots.size() - 1;
                to_car_at_touch_ = inverse(before.rotation);
                return record(before.linear_velocity);
            }
            if (std::ssize(run_.snapshots) > frames_in(kept_before)) {
                run_.snapshots.erase(run_.snapshots.begin());
            }
        }
        return fail(ErrorCode::model, "", "the car did not meet the obstacle: its wheels or its hull do not fit it");
    }

    /// The wheels roll free while the instruments run.
    Status measure() {
        constexpr float crash_time = 0.3f;         // s
        constexpr float rolling_time = 3;          // s
        constexpr float speed_change_time = 0.15f; // s
        const float time = is(Obstacle::roof) ? roof_travel / plan_.speed : crash_time;
        for (int frame = 0; frame < frames_in(is(Obstacle::rollover) ? rolling_time : time); ++frame) {
            const Vec3 velocity = state_.linear_velocity;
            CRUMPLE_TRY(step(coasting));
            CRUMPLE_TRY(record(velocity));
        }
        const std::size_t first =
            is(Obstacle::rollover) ? lead_in - 1 : last_before_touch(recording_, course_.direction);
        run_.pulse = pulse_of(recording_, first, course_.direction);
        run_.speed_change = to_car_at_touch_ * velocity_change(recording_, first, speed_change_time);
        return is(Obstacle::roof) ? world_.set_velocity(course_.mover, course_.direction * plate_return_speed)
                                  : Status();
    }

    Status come_to_a_stop() {
        constexpr float stopped = 1;      // m/s
        constexpr float falling_time = 1; // s, for parts to reach the ground
        for (int frame = 0; frame < frames_in(15); ++frame) {
            CRUMPLE_TRY(step({.brake = 1, .gear = 0, .analog = true}));
            const float fastest = std::max(length(state_.linear_velocity), length(mover_.linear_velocity));
            if (frame >= frames_in(falling_time) && fastest < stopped && length(state_.angular_velocity) < stopped) {
                break;
            }
        }
        return {};
    }

    /// By the cable, since a wreck may not drive, and too slowly to add to the damage. It stays among its debris.
    Status draw_back() {
        constexpr float towing_speed = 1.8f; // m/s
        constexpr float distance = 0.4f;     // m
        constexpr float max_pull = 0.3f;     // m/s in one step
        if (is_kinematic()) {
            return world_.set_velocity(course_.mover, {});
        }
        const Vec3 start = mover_.position;
        for (int frame = 0; frame < frames_in(5) && length(mover_.position - start) < distance; ++frame) {
            const Vec3 backwards =
                is_driven() ? -normalized({forward().x, 0, forward().z}, {0, 0, 1}) : -course_.heading;
            const float pull = std::clamp(towing_speed - dot(mover_.linear_velocity, backwards), 0.0f, max_pull);
            CRUMPLE_TRY(world_.apply_impulse(course_.mover, backwards * (pull * mover_.mass)));
            CRUMPLE_TRY(step(coasting));
        }
        return {};
    }

    bool is_all_still() const {
        constexpr float still = 0.01f; // m/s and rad/s
        return std::ranges::all_of(world_.entities(), [&](Entity entity) {
            const Result<EntityState> state = world_.state(entity);
            return !state || (length(state->linear_velocity) < still && length(state->angular_velocity) < still);
        });
    }

    Status settle() {
        int still_for = 0;
        for (int frame = 0; frame < frames_in(20) && still_for < frames_in(0.5f); ++frame) {
            CRUMPLE_TRY(step({.brake = 1, .handbrake = 1, .analog = true}));
            still_for = is_all_still() ? still_for + 1 : 0;
        }
        return {};
    }

    Course& course_;
    World& world_;
    const CrashPlan& plan_;
    EntityState state_, mover_; ///< Of the car and of the mover, which may be the same.
    Quat to_car_at_touch_;
    Recording recording_;
    CrashRun run_;
    bool keeps_moments_ = true;
};

} // namespace

std::vector<Entity> CrashRun::involving(EventKind kind, Entity carrier) const {
    std::vector<Entity> entities;
    for (const Event& event : events) {
        if (event.kind == kind && event.other == carrier) {
            entities.push_back(event.entity);
        }
    }
    return entities;
}

Result<CrashRun> run_course(Course& course, const CrashPlan& plan) { return Driver(course, plan).run(); }

Result<Recorder> record_crash(Course& course, const CrashRun& run, bool animation) {
    // A viewer frames all that a file holds, and beside the floor the car would be a dot.
    CRUMPLE_TRY_ASSIGN(Recorder recorder, Recorder::create({.animation = animation, .hidden = {course.floor}}));
    for (const Snapshot& moment : run.snapshots) {
        CRUMPLE_TRY(course.world.restore(moment));
        if (!recorder.add(course.world)) {
            break;
        }
    }
    return recorder;
}

} // namespace crumple::app
