#include "run.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr float viewing_gap = 2.2f;                   // m between the nose and the obstacle, in both pictures
constexpr float recorded_time = 0.3f;                 // s
constexpr std::size_t lead_in = 64;                   // Samples before the hit, in which the filter settles.
constexpr std::uint32_t rigid_substeps = 32;          // Samples in a step of a car that has no structure.
constexpr float kept_before = 0.25f, kept_in_all = 4; // s

class Driver {
public:
    Driver(Course& course, const CrashPlan& plan) : course_(course), world_(course.world), plan_(plan) {}

    Result<CrashRun> run() && {
        CRUMPLE_TRY(drive_up());
        CRUMPLE_TRY(coast_through_impact());
        CRUMPLE_TRY(come_to_a_stop());
        keeps_moments_ = false;
        CRUMPLE_TRY(draw_back());
        CRUMPLE_TRY(settle());
        return std::move(run_);
    }

private:
    Entity car() const { return course_.car.body; }
    Vec3 forward() const { return state_.rotation * Vec3{0, 0, 1}; }
    float speed() const { return dot(state_.linear_velocity, forward()); }
    int frames_in(float seconds) const { return static_cast<int>(seconds * world_.config().tick_rate); }

    Status step(const VehicleInput& input) {
        CRUMPLE_TRY(world_.set_input(car(), input));
        CRUMPLE_TRY(world_.step());
        run_.events.insert(run_.events.end(), world_.events().begin(), world_.events().end());
        CRUMPLE_TRY_ASSIGN(state_, world_.state(car()));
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
        const auto count = static_cast<float>(structure.substeps);
        for (std::size_t i = structure.pulse.size(); i < structure.substeps; ++i) {
            structure.pulse.push_back({mix(velocity_before, state_.linear_velocity, static_cast<float>(i + 1) / count),
                                       {0, 0, -impulse_from_obstacle() * rate}});
        }
        recording_.interval = 1 / (rate * count);
        recording_.samples.insert(recording_.samples.end(), structure.pulse.begin(), structure.pulse.end());
        run_.max_crush = std::max(run_.max_crush, structure.crush);
        return {};
    }

    /// The pedals hold the speed. As in a test hall, a cable makes up whatever they cannot, such as the drag beyond the
    /// car's top speed.
    Status drive_up() {
        constexpr float pedal_per_speed = 8; // s/m
        constexpr float cable_slack = 0.005f;
        CRUMPLE_TRY(world_.set_velocity(car(), {0, 0, plan_.speed}));
        CRUMPLE_TRY_ASSIGN(state_, world_.state(car()));
        for (int frame = 0; frame < frames_in(60); ++frame) {
            if (frame == 0 || (state_.position.z + plan_.car.bounds.max.z) < -viewing_gap) {
                world_.save(run_.before);
            }
            const float shortfall = plan_.speed - speed();
            const float slack = cable_slack * plan_.speed;
            if (const float pull = shortfall - std::clamp(shortfall, -slack, slack); pull != 0) {
                CRUMPLE_TRY(world_.apply_impulse(car(), forward() * (pull * state_.mass)));
                CRUMPLE_TRY_ASSIGN(state_, world_.state(car()));
            }
            const Vec3 velocity = state_.linear_velocity;
            run_.impact_speed = velocity.z;
            CRUMPLE_TRY(step({.throttle = std::clamp(pedal_per_speed * shortfall, 0.0f, 1.0f),
                              .brake = std::clamp(-0.1f * pedal_per_speed * shortfall, 0.0f, 1.0f),
                              .analog = true}));
            if (impulse_from_obstacle() > 0) {
                run_.hit = run_.snapshots.size() - 1;
                recording_.samples.assign(lead_in, {velocity});
                return record(velocity);
            }
            if (std::ssize(run_.snapshots) > frames_in(kept_before)) {
                run_.snapshots.erase(run_.snapshots.begin());
            }
        }
        return fail(ErrorCode::model, "", "the car did not reach the obstacle: its wheels or its hull do not fit it");
    }

    /// The wheels roll free while the instruments run.
    Status coast_through_impact() {
        for (int frame = 0; frame < frames_in(recorded_time); ++frame) {
            const Vec3 velocity = state_.linear_velocity;
            CRUMPLE_TRY(step({.gear = 0, .analog = true}));
            CRUMPLE_TRY(record(velocity));
        }
        run_.pulse = pulse_of(recording_);
        return {};
    }

    Status come_to_a_stop() {
        constexpr float stopped = 1;      // m/s
        constexpr float falling_time = 1; // s, for parts to reach the ground
        for (int frame = 0; frame < frames_in(15); ++frame) {
            CRUMPLE_TRY(step({.brake = 1, .gear = 0, .analog = true}));
            if (frame >= frames_in(falling_time) && speed() < stopped && length(state_.angular_velocity) < stopped) {
                break;
            }
        }
        return {};
    }

    /// By the cable, since a wreck may not drive, and too slowly to add to the damage. It turns as it goes, so that one
    /// picture can show both its nose and the face of the obstacle.
    Status draw_back() {
        constexpr float towing_speed = 1.8f; // m/s
        constexpr float max_pull = 0.3f;     // m/s in one step
        const Vec3 start = state_.position;
        for (int frame = 0; frame < frames_in(5) && length(state_.position - start) < viewing_gap; ++frame) {
            const Vec3 backwards = -normalized({forward().x, 0, forward().z}, {0, 0, 1});
            const float pull = std::clamp(towing_speed - dot(state_.linear_velocity, backwards), 0.0f, max_pull);
            CRUMPLE_TRY(world_.apply_impulse(car(), backwards * (pull * state_.mass)));
            CRUMPLE_TRY(step({.steer = 1, .gear = 0, .analog = true}));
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
    EntityState state_;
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
