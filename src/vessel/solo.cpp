#include <crumple/vessel_solo.hpp>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "vessel/fields.hpp"
#include "vessel/hydrostatics.hpp"
#include "vessel/orders.hpp"
#include "vessel/readouts.hpp"
#include "vessel/step.hpp"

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
    vessel::Voyage voyage;
    WaterSurface surface;
    double time = 0;
    std::uint64_t frame = 0;
    std::vector<vessel::Ripple> ripples; ///< At `time`.
    std::vector<Event> events;

    void freeze_waves() { freeze(environment.waves, vessel::downwards(environment.gravity), time, ripples); }

    vessel::Surroundings around() const {
        return {{environment.water_level, ripples, surface ? &surface : nullptr, time},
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
    content->freeze_waves();

    auto& [state, body, motion] = content->voyage;
    motion = {{pose.position, normalized(pose.rotation)}, vessel.velocity};
    state = initial_state(*content->design, motion.pose);
    body = loaded(*content->design, state, Vec3{0, 1, 0}, content->around());
    return SoloVessel(std::move(content));
}

Status SoloVessel::set_environment(const Environment& environment) {
    const FloatMode mode;
    CRUMPLE_TRY(validate(environment));
    content_->environment = environment;
    content_->freeze_waves();
    return {};
}

void SoloVessel::set_water_surface(WaterSurface surface) { content_->surface = std::move(surface); }

Status SoloVessel::order(const VesselOrder& order) {
    const FloatMode mode;
    auto& [state, body, motion] = content_->voyage;
    return obey(*content_->design, state, order, motion.pose, body.center, {.frame = content_->frame},
                content_->events);
}

Status SoloVessel::apply_impulse(Vec3 impulse, std::optional<Vec3> point) {
    const FloatMode mode;
    CRUMPLE_TRY(check("impulse", impulse, {-1e15, 1e15}));
    CRUMPLE_TRY(check("point", point, coordinate));
    auto& [state, body, motion] = content_->voyage;
    vessel::Equations equations(motion, body.center, 1);
    equations.add_mass(body);
    equations.push(equations.from_world(impulse), point ? inverse(motion.pose) * *point : body.center);
    const vessel::Twist change = equations.solve();
    motion.linear_velocity += change.linear;
    motion.angular_velocity += change.angular;
    return {};
}

Status SoloVessel::set_velocity(Vec3 linear, Vec3 angular) {
    constexpr Range speeds{-1e4, 1e4};
    CRUMPLE_TRY(check("linear", linear, speeds));
    CRUMPLE_TRY(check("angular", angular, speeds));
    content_->voyage.motion = {pose(), linear, angular};
    content_->voyage.state.wake = {};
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
    vessel::State& state = all.voyage.state;
    const std::pair held{state.force, state.torque};
    for (std::uint32_t i = 0; i < substeps; ++i) {
        std::tie(state.force, state.torque) = held;
        report(advance(*all.design, all.voyage, all.around(), dt), {.frame = all.frame}, all.events);
        all.time += dt;
        all.freeze_waves();
    }
    return {};
}

std::span<const Event> SoloVessel::events() const { return content_->events; }
Pose SoloVessel::pose() const { return content_->voyage.motion.pose; }
Vec3 SoloVessel::linear_velocity() const { return content_->voyage.motion.linear_velocity; }
Vec3 SoloVessel::angular_velocity() const { return content_->voyage.motion.angular_velocity; }

VesselInfo SoloVessel::info() const {
    const FloatMode mode;
    return vessel::info(*content_->design, content_->voyage.state, pose(), content_->around());
}

Result<std::vector<float>> SoloVessel::righting_arms(std::span<const float> heels) const {
    const FloatMode mode;
    return vessel::righting_arms(*content_->design, content_->voyage.state, content_->around(), heels);
}

Result<std::vector<PolarPoint>> SoloVessel::sail_polar(float wind_speed, std::span<const float> angles) const {
    const FloatMode mode;
    return vessel::sail_polar(*content_->design, content_->voyage.state, content_->around(), wind_speed, angles);
}

std::uint64_t SoloVessel::hash() const {
    Hasher hasher;
    hasher.add(std::array{hash_of(content_->design->desc), content_->design->hull->hash, hash_of(content_->environment),
                          content_->frame});
    hasher.add(content_->time);
    hasher.add(content_->voyage.body);
    hasher.add(content_->voyage.motion);
    hash_fields(hasher, content_->voyage.state);
    return hasher.value();
}

} // namespace crumple
