#include "models/vehicle/tire_files.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "platform/float_mode.hpp"

#include <algorithm>

namespace crumple::vehicle {
namespace {

bool has_file(const VehicleDesc& desc, const AxleDesc& axle) {
    return !(axle.tires ? axle.tires->file : desc.tires.file).empty();
}

bool has_file(const VehicleDesc& desc) {
    return std::ranges::any_of(desc.axles, [&](const AxleDesc& axle) { return has_file(desc, axle); });
}

} // namespace

Status check_drivable(const MagicFormula& tire, std::string_view path) {
    struct Rule {
        bool holds;
        std::string_view fault;
    };
    constexpr float least = 1e-3f;
    const FloatMode mode;
    // The cornering stiffness at the nominal load, over that load, is PKY1 times this.
    const float at_nominal_load =
        math::sin(tire.pky4 * math::atan(1 / std::copysign(std::max(std::abs(tire.pky2), 1e-6f), tire.pky2)));
    const bool corners = tire.pky1 * at_nominal_load < -least;
    for (const auto& [holds, fault] :
         {Rule{tire.pdx1 > least, "it has no longitudinal force, since PDX1 is 0"},
          Rule{std::abs(tire.pcx1) > least, "it has no longitudinal force, since PCX1 (times LCX) is 0"},
          Rule{tire.pkx1 > least, "its longitudinal force must oppose its slip, so PKX1 (times LKX) must be above 0"},
          Rule{tire.pdy1 > least, "it has no side force, since PDY1 is 0"},
          Rule{std::abs(tire.pcy1) > least, "it has no side force, since PCY1 (times LCY) is 0"},
          Rule{corners || tire.pky1 < -least,
               "its side force must oppose its slip, so in ISO-W axes PKY1 (times LKY) must be below 0"},
          Rule{corners, "PKY2 and PKY4 leave it no side force against its slip at FNOMIN; both are usually near 2"}}) {
        if (!holds) {
            return fail(ErrorCode::tire_file, "", "a vehicle cannot run on '{}': {}", path, fault);
        }
    }
    return {};
}

float default_tire_friction(const VehicleDesc& desc, VehiclePreset preset) {
    return has_file(desc) ? 1 : vehicle_preset(preset).tire_friction;
}

void keep_default_tire_friction(const VehicleDesc& before, VehicleDesc& after, VehiclePreset preset) {
    const FloatMode mode;
    const float old_friction = default_tire_friction(before, preset);
    if (after.tire_friction != old_friction) {
        return;
    }
    after.tire_friction = default_tire_friction(after, preset);
    for (std::size_t i = 0; i < after.axles.size(); ++i) {
        AxleDesc& axle = after.axles[i];
        const bool holds_old_friction =
            i < before.axles.size() && !has_file(before, before.axles[i]) && before.axles[i].grip == axle.grip;
        if (!has_file(after, axle)) {
            axle.grip *=
                (holds_old_friction ? old_friction : vehicle_preset(preset).tire_friction) / after.tire_friction;
        }
    }
}

} // namespace crumple::vehicle
