#include "models/vehicle/rest.hpp"

namespace crumple::vehicle {
namespace {

using LaneFlags = std::array<std::int32_t, lane_count>;

template <class Block> void copy_lanes(const Block& from, Block& to, const LaneFlags& chosen) {
    for (std::size_t i = 0; i < fields_of(from).size(); ++i) {
        const Lanes wanted = fields_of(from)[i];
        Lanes& field = fields_of(to)[i];
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            field[lane] = chosen[lane] != 0 ? wanted[lane] : field[lane];
        }
    }
}

} // namespace

void StateBackup::take(const Batch& batch) {
    car_ = batch.state;
    wheels_ = batch.wheels;
}

bool StateBackup::is_steady(const Batch& batch, std::size_t lane) const {
    constexpr float steady_speed = 1e-4f; // rad/s or m/s
    const CarState& car = batch.state;
    const auto is_same = [&](Lanes CarState::* field) { return (car.*field)[lane] == (car_.*field)[lane]; };
    const auto is_same_wheel = [&](const WheelState& now, const WheelState& before) {
        return now.ground.body[lane] == before.ground.body[lane] &&
               now.ground.friction[lane] == before.ground.friction[lane] &&
               std::abs(now.spin[lane]) < 100 * steady_speed &&
               std::abs(now.suspension_velocity[lane]) < steady_speed &&
               std::abs(now.load[lane] - before.load[lane]) <= 1e-4f * before.load[lane] &&
               std::abs(now.steer_sin[lane] - before.steer_sin[lane]) < 1e-6f &&
               length_squared(now.contact_point[lane] - before.contact_point[lane]) < 1e-10f;
    };
    return std::abs(car.engine_speed[lane] - car_.engine_speed[lane]) < steady_speed &&
           car_.input.has_gear_request[lane] == 0 &&
           std::ranges::all_of(std::array{&CarState::throttle, &CarState::brake, &CarState::filtered_throttle,
                                          &CarState::since_shift, &CarState::rev_limiter, &CarState::steer,
                                          &CarState::is_settled},
                               is_same) &&
           std::ranges::equal(batch.wheels, wheels_, is_same_wheel);
}

void StateBackup::restore(Batch& batch, LaneSet lanes) const {
    LaneFlags chosen{};
    for_each_lane(lanes, [&](std::size_t lane) { chosen[lane] = 1; });
    copy_lanes(car_, batch.state, chosen);
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        copy_lanes(wheels_[i], batch.wheels[i], chosen);
    }
}

} // namespace crumple::vehicle
