// The coefficients of Pacejka's Magic Formula, under the names that tyre property files give them. The file's scaling
// factors are already multiplied in, and one set of equations (magic_formula-inl.hpp) serves every version.
#pragma once

#include "core/lanes.hpp"

#include <crumple/tire.hpp>

#include <cstddef>

namespace crumple {

/// Every member is a `T`, so that it can be treated as an array: a float for one tyre, or Lanes for one in each lane.
template <class T> struct MagicFormulaOf {
    T unloaded_radius;  ///< R0, m.
    T nominal_load;     ///< Fz0, N, as scaled by LFZO.
    T nominal_pressure; ///< Pa. Zero if the file gives none.
    T pressure;         ///< What the file inflates the tyre to, Pa.
    T max_load;         ///< N. The fit holds up to this, and can turn unphysical beyond.
    T max_camber;       ///< Likewise, rad, to either side.
    T side;             ///< 1 if measured as a left tyre, −1 as a right one, 0 if symmetric.
    T version_6;        ///< 1 from MF 6.0 on, where camber has its own stiffness and the trail ignores its force.

    // Longitudinal force: shape C, peak D, curvature E, stiffness K, shifts H and V, and inflation pressure P.
    T pcx1, pdx1, pdx2, pdx3, pex1, pex2, pex3, pex4, pkx1, pkx2, pkx3, phx1, phx2, pvx1, pvx2;
    T ppx1, ppx2, ppx3, ppx4;

    // Lateral force.
    T pcy1, pdy1, pdy2, pdy3, pey1, pey2, pey3, pey4, pey5, pky1, pky2, pky3, pky4, pky5, pky6, pky7;
    T phy1, phy2, phy3, pvy1, pvy2, pvy3, pvy4, ppy1, ppy2, ppy3, ppy4, ppy5;

    // Combined slip. With `rbx1` and `rby1` at zero, neither force limits the other.
    T rbx1, rbx2, rbx3, rcx1, rex1, rex2, rhx1;
    T rby1, rby2, rby3, rby4, rcy1, rey1, rey2, rhy1, rhy2, rvy1, rvy2, rvy3, rvy4, rvy5, rvy6;

    // Aligning moment: the pneumatic trail, the residual moment, and the arm of the longitudinal force.
    T qbz1, qbz2, qbz3, qbz4, qbz5, qcz1, qdz1, qdz2, qdz3, qdz4, qez1, qez2, qez3, qez4, qez5;
    T qhz1, qhz2, qhz3, qhz4, ppz1;
    T qbz9, qbz10, qdz6, qdz7, qdz8, qdz9, qdz10, qdz11, ppz2;
    T ssz1, ssz2, ssz3, ssz4;
};

using MagicFormula = MagicFormulaOf<float>;

inline constexpr std::size_t magic_formula_size = sizeof(MagicFormula) / sizeof(float);

void set_lane(MagicFormulaOf<Lanes>& tires, std::size_t lane, const MagicFormula& tire);

/// The one-lane form of magic_formula-inl.hpp.
TireForces tire_forces(const MagicFormula& tire, const TireConditions& conditions);

} // namespace crumple
