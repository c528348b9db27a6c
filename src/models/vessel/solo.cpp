#include <crumple/vessel_solo.hpp>

#include "core/error.hpp"
#include "models/vessel/fields.hpp"
#include "models/vessel/hydrostatics.hpp"
#include "models/vessel/orders.hpp"
#include "models/vessel/readouts.hpp"
#include "models/vessel/step.hpp"
#include "platform/float_mode.hpp"

namespace crumple {
namespace {

Result<vessel::HullPtr> load_hull(const HullDesc& desc) {
    if (desc.model.empty()) {
        return vessel::box_hull(desc.size, desc.cells);
    }
    CRUMPLE_TRY_ASSIGN(const Model model, within("model", load_model(desc.model)));
    return vessel::model_hull(desc, model, splat(1));
}

template <class T> Status check(std::string_view path, const T& value, Range range = unbounded) {
    return within(path, validate(type_of<T>(), &value, range));
}

} // namespace

struct SoloVessel::Content {
    vessel::DesignPtr design;
    Environment environment;
    Simd simd = Simd::best;
    vessel::FreeVessel craft;
    WaterSurface surface;
    WaterVelocity velocity;
    double time = 0;
    DVec3 travel; ///< How far the current has carried the waves.
    std::uint64_t frame = 0;
    std::vector<vessel::Sinusoid> sinusoids; ///< At `time`.
    std::vector<Event> events;

    void update_waves() {
        evaluate_waves(environment.waves, vessel::downwards(environment.gravity), time, sinusoids, travel);
    }

    vessel::Surroundings surroundings() const {
        return {{environment.water_level, sinusoids, surface ? &surface : nullptr, time, environment.current,
                 velocity ? &velocity : nullptr, vessel::downwards(environment.gravity)},
                environment.water_density,
                environment.gravity,
                environment.wind,
                simd};
    }
};

SoloVessel::SoloVessel(std::unique_ptr<Content> content) : content_(std::move(content)) {}
SoloVessel::SoloVessel(const SoloVessel& other) : content_(std::make_unique<Content>(*other.content_)) {}
SoloVessel& SoloVessel::operator=(const SoloVessel& other) { return *this = SoloVessel(other); }
SoloVessel::SoloVessel(SoloVessel&& other) noexcept = default;
SoloVessel& SoloVessel::operator=(SoloVessel&& other) noexcept = default;
SoloVessel::~SoloVessel() = default;

Result<SoloVessel> SoloVessel::create(const Vessel& vessel, const Pose& pose, const Environment& environment,
                                      Simd simd) {
    const FloatMode mode;
    CRUMPLE_TRY(validate(vessel));
    CRUMPLE_TRY(check("pose.position", pose.position, coordinate));
    CRUMPLE_TRY(check("pose.rotation", pose.rotation));
    CRUMPLE_TRY(check("environment", environment));
    if (!is_supported(simd)) {
        return fail(ErrorCode::unsupported, "simd", "this processor lacks that instruction set; 'best' always works");
    }
    CRUMPLE_TRY_ASSIGN(vessel::HullPtr hull, within("hull", load_hull(vessel.hull)));
    auto content = std::make_unique<Content>(Content{make_design(vessel, std::move(hull)), environment, simd});
    content->update_waves();

    auto& [state, body, motion] = content->craft;
    motion = {{pose.position, normalized(pose.rotation)}, vessel.velocity};
    state = initial_state(*content->design, motion.pose);
    body = loaded(*content->design, state, Vec3{0, 1, 0}, content->surroundings());
    return SoloVessel(std::move(content));
}

Status SoloVessel::set_environment(const Environment& environment) {
    const FloatMode mode;
    CRUMPLE_TRY(validate(environment));
    content_->environment = environment;
    content_->update_waves();
    return {};
}

void SoloVessel::set_water_surface(WaterSurface surface) { content_->surface = std::move(surface); }
void SoloVessel::set_water_velocity(WaterVelocity velocity) { content_->velocity = std::move(velocity); }

Status SoloVessel::order(const VesselOrder& order) {
    const FloatMode mode;
    auto& [state, body, motion] = content_->craft;
    return apply_order(*content_->design, state, order, motion.pose, body.center, {.frame = content_->frame},
                       content_->events);
}

Status SoloVessel::apply_impulse(Vec3 impulse, std::optional<Vec3> point) {
    const FloatMode mode;
    CRUMPLE_TRY(check("impulse", impulse, {-1e15, 1e15}));
    CRUMPLE_TRY(check("point", point, coordinate));
    auto& [state, body, motion] = content_->craft;
    vessel::Equations equations(motion, body.center, 1);
    equations.add_mass(body);
    equations.add_force(equations.from_world(impulse), point ? inverse(motion.pose) * *point : body.center);
    const vessel::Twist change = equations.solve();
    motion.linear_velocity += change.linear;
    motion.angular_velocity += change.angular;
    return {};
}

Status SoloVessel::set_velocity(Vec3 linear, Vec3 angular) {
    constexpr Range speeds{-1e4, 1e4};
    CRUMPLE_TRY(check("linear", linear, speeds));
    CRUMPLE_TRY(check("angular", angular, speeds));
    content_->craft.motion = {pose(), linear, angular};
    content_->craft.state.last_step = {};
    return {};
}

Status SoloVessel::step(float dt, std::uint32_t substeps) {
    const FloatMode mode;
    CRUMPLE_TRY(check("substeps", substeps, {1, 1e6}));
    CRUMPLE_TRY(check("dt", dt, {1e-6 * substeps, substeps / 20.0}));
    Content& all = *content_;
    all.events.clear();
    all.frame += 1;
    dt /= static_cast<float>(substeps);
    vessel::State& state = all.craft.state;
    const std::pair held{state.force, state.torque};
    for (std::uint32_t i = 0; i < substeps; ++i) {
        std::tie(state.force, state.torque) = held;
        report(advance(*all.design, all.craft, all.surroundings(), dt), {.frame = all.frame}, all.events);
        all.time += dt;
        all.travel = vessel::carried(all.travel, all.environment.current, dt);
        all.update_waves();
    }
    return {};
}

std::span<const Event> SoloVessel::events() const { return content_->events; }
Pose SoloVessel::pose() const { return content_->craft.motion.pose; }
Vec3 SoloVessel::linear_velocity() const { return content_->craft.motion.linear_velocity; }
Vec3 SoloVessel::angular_velocity() const { return content_->craft.motion.angular_velocity; }

VesselInfo SoloVessel::info() const {
    const FloatMode mode;
    return vessel::info(*content_->design, content_->craft.state, pose(), content_->surroundings());
}

Result<std::vector<float>> SoloVessel::righting_arms(std::span<const float> heels) const {
    const FloatMode mode;
    return vessel::righting_arms(*content_->design, content_->craft.state, content_->surroundings(), heels);
}

Result<std::vector<PolarPoint>> SoloVessel::sail_polar(float wind_speed, std::span<const float> angles) const {
    const FloatMode mode;
    return vessel::sail_polar(*content_->design, content_->craft.state, content_->surroundings(), wind_speed, angles);
}

std::uint64_t SoloVessel::hash() const {
    Hasher hasher;
    hasher.add(std::array{hash_of(content_->design->desc), content_->design->hull->hash, hash_of(content_->environment),
                          content_->frame});
    hasher.add(std::array{content_->time, content_->travel.x, content_->travel.z});
    hasher.add(content_->craft.body);
    hasher.add(content_->craft.motion);
    hash_fields(hasher, content_->craft.state);
    return hasher.value();
}

} // namespace crumple
