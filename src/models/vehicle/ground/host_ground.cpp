#include "models/vehicle/ground/host_ground.hpp"

#include "core/error.hpp"
#include "models/vehicle/ground/wheel_ground.hpp"
#include "models/vehicle/surfaces.hpp"

#include <fmt/format.h>

namespace crumple::vehicle {
namespace {

constexpr float max_friction = 100;
constexpr float fastest_ground = 1e4f; // m/s

Status check_hit(const GroundHit& hit) {
    if (!std::isfinite(hit.distance) || hit.distance < 0) {
        return fail(ErrorCode::range, "distance", "must be finite and not negative, not {}", hit.distance);
    }
    if (const float size = length(hit.normal); std::isnan(size) || size < 0.5f || size > 2) {
        return fail(ErrorCode::range, "normal", "must have length 1, not {}", size);
    }
    if (std::isnan(hit.friction) || hit.friction < 0 || hit.friction > max_friction) {
        return fail(ErrorCode::range, "friction", "must be from 0 to {}, not {}", max_friction, hit.friction);
    }
    if (hit.surface > last_surface) {
        return fail(ErrorCode::range, "surface", "there is no surface number {}", static_cast<int>(hit.surface));
    }
    if (const float speed = length(hit.velocity); !(speed <= fastest_ground)) {
        return fail(ErrorCode::range, "velocity", "must be at most {} m/s, not {}", fastest_ground, speed);
    }
    if (!std::isfinite(hit.inverse_mass) || hit.inverse_mass < 0) {
        return fail(ErrorCode::range, "inverse_mass", "must be finite and not negative, not {}", hit.inverse_mass);
    }
    return {};
}

} // namespace

void HostGround::clear() {
    queries_.clear();
    hits_.clear();
    sources_.clear();
}

void HostGround::add_queries(Entity vehicle, const Fleet& fleet, Slot slot, const Pose& chassis) {
    const Batch& batch = fleet[slot];
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < batch.wheels.size(); ++i) {
        if (const WheelState& wheel = batch.wheels[i]; wheel.present[slot.lane] > 0) {
            Probe probe{};
            set_probe(probe, batch, slot.lane, i);
            const Ray ray{chassis * probe.anchor, chassis.rotation * Vec3{0, -1, 0}, probe.reach + probe.radius};
            const Vec3 axle = chassis.rotation * Vec3{wheel.steer_cos[slot.lane], 0, wheel.steer_sin[slot.lane]};
            const float half_width = batch.setup->constants.axles[i / 2].half_width[slot.lane];
            queries_.push_back({vehicle, number, ray, probe.radius, half_width, axle});
            hits_.emplace_back();
            sources_.push_back({vehicle.index, slot, i});
        }
        number += is_wheel(batch, slot.lane, i) ? 1 : 0;
    }
}

Status HostGround::check(const Fleet& fleet) const {
    for (std::size_t i = 0; i < hits_.size(); ++i) {
        const auto& [vehicle, slot, wheel, share] = sources_[i];
        if (slot.batch >= fleet.batches().size() || fleet.lane_body(slot).body != vehicle ||
            wheel >= fleet[slot].wheels.size()) {
            return fail(ErrorCode::unsupported, "find_ground", "removed a vehicle; it may only read the world");
        }
        if (const Status valid = hits_[i].hit ? check_hit(hits_[i]) : Status(); !valid) {
            return within(fmt::format("hits[{}]", i), valid);
        }
    }
    return {};
}

std::pair<std::size_t, std::size_t> HostGround::range_of(physics::BodyId vehicle) const {
    const auto found = std::ranges::equal_range(sources_, vehicle, {}, &QuerySource::vehicle);
    return {found.begin() - sources_.begin(), found.end() - sources_.begin()};
}

void HostGround::merge_hits(physics::BodyId vehicle, Vec3 chassis_up, std::span<WheelHit> wheel_hits) const {
    for (auto [i, end] = range_of(vehicle); i < end; ++i) {
        const GroundHit& hit = hits_[i];
        if (!hit.hit || hit.distance == 0 || hit.distance > queries_[i].ray.max_distance) {
            continue;
        }
        const ProbeHit probe_hit = ray_hit(hit.distance - queries_[i].radius, normalized(hit.normal));
        WheelHit& wheel_hit = wheel_hits[sources_[i].wheel];
        if (dot(probe_hit.normal, chassis_up) >= min_up_cosine && probe_hit.rank < wheel_hit.probe_hit.rank) {
            wheel_hit = {body, probe_hit, hit.friction, hit.surface, hit.inverse_mass > 0 || hit.velocity != Vec3{}};
        }
    }
}

void HostGround::set_ground_motion(Batch& batch, std::size_t lane, std::size_t wheel, Quat chassis, Vec3 before) {
    const auto [first, end] = range_of(batch.setup->lane_bodies[lane].body);
    const std::span source = std::span(sources_).subspan(first, end - first);
    const std::span hits = std::span(hits_).subspan(first, end - first);
    const auto own = static_cast<std::size_t>(std::ranges::find(source, wheel, &QuerySource::wheel) - source.begin());
    const GroundHit& hit = hits[own];
    batch.wheels[wheel].ground.velocity.set(lane, hit.velocity);
    if (hit.inverse_mass == 0) {
        add_expected_slip(batch.wheels[wheel], lane, chassis, hit.velocity - before);
        return;
    }
    const auto sharing = std::ranges::count_if(
        hits, [&](const GroundHit& each) { return each.hit && each.inverse_mass > 0 && each.body == hit.body; });
    source[own].share = set_ground_mobility(batch, lane, wheel, hit.inverse_mass * static_cast<float>(sharing));
}

void HostGround::add_reactions(const Fleet& fleet, std::vector<HostImpulse>& impulses) const {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        const auto& [vehicle, slot, index, share] = sources_[i];
        const WheelState& wheel = fleet[slot].wheels[index];
        if (share > 0 && wheel.ground_impulse[slot.lane] != Vec3{}) {
            impulses.push_back(
                {hits_[i].body, wheel.contact_point[slot.lane], wheel.ground_impulse[slot.lane] * share});
        }
    }
}

} // namespace crumple::vehicle
