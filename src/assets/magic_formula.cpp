#include "assets/magic_formula.hpp"

#include "platform/float_mode.hpp"

#define HWY_COMPILE_ONLY_SCALAR
#include "assets/magic_formula-inl.hpp"

#include <bit>

namespace crumple {

void set_lane(MagicFormulaOf<Lanes>& tires, std::size_t lane, const MagicFormula& tire) {
    const auto values = std::bit_cast<std::array<float, magic_formula_size>>(tire);
    auto fields = std::bit_cast<std::array<Lanes, magic_formula_size>>(tires);
    for (std::size_t i = 0; i < magic_formula_size; ++i) {
        fields[i][lane] = values[i];
    }
    tires = std::bit_cast<MagicFormulaOf<Lanes>>(fields);
}

TireForces tire_forces(const MagicFormula& tire, const TireConditions& conditions) {
    namespace lanes = HWY_NAMESPACE;
    constexpr float steepest = 1.5707f; // Rounding must not carry a right angle over to the tangent's other branch.
    const FloatMode mode;
    const lanes::TireContact contact{.fz = conditions.fz,
                                     .kappa = conditions.kappa,
                                     .tan_alpha = lanes::tan(std::clamp(conditions.alpha, -steepest, steepest)),
                                     .gamma = conditions.gamma,
                                     .direction = conditions.vx < 0 ? -1.0f : 1.0f,
                                     .pressure = conditions.pressure.value_or(tire.pressure),
                                     .friction = 1};
    const lanes::TireResponse response = magic_formula(std::bit_cast<MagicFormulaOf<lanes::Real>>(tire), contact);
    return {first_lane(response.fx), first_lane(response.fy), first_lane(response.mz)};
}

} // namespace crumple
