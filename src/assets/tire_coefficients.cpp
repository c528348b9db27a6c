#include "assets/tire_coefficients.hpp"

#include "core/vector.hpp"

namespace crumple::assets {
namespace {

struct Coefficient {
    std::string_view name;
    float MagicFormula::* member;
};

using T = MagicFormula;
constexpr auto coefficients = std::to_array<Coefficient>(
    {{"PCX1", &T::pcx1},   {"PDX1", &T::pdx1},   {"PDX2", &T::pdx2}, {"PDX3", &T::pdx3}, {"PEX1", &T::pex1},
     {"PEX2", &T::pex2},   {"PEX3", &T::pex3},   {"PEX4", &T::pex4}, {"PKX1", &T::pkx1}, {"PKX2", &T::pkx2},
     {"PKX3", &T::pkx3},   {"PHX1", &T::phx1},   {"PHX2", &T::phx2}, {"PVX1", &T::pvx1}, {"PVX2", &T::pvx2},
     {"PPX1", &T::ppx1},   {"PPX2", &T::ppx2},   {"PPX3", &T::ppx3}, {"PPX4", &T::ppx4}, {"PCY1", &T::pcy1},
     {"PDY1", &T::pdy1},   {"PDY2", &T::pdy2},   {"PDY3", &T::pdy3}, {"PEY1", &T::pey1}, {"PEY2", &T::pey2},
     {"PEY3", &T::pey3},   {"PEY4", &T::pey4},   {"PEY5", &T::pey5}, {"PKY1", &T::pky1}, {"PKY2", &T::pky2},
     {"PKY3", &T::pky3},   {"PKY4", &T::pky4},   {"PKY5", &T::pky5}, {"PKY6", &T::pky6}, {"PKY7", &T::pky7},
     {"PHY1", &T::phy1},   {"PHY2", &T::phy2},   {"PHY3", &T::phy3}, {"PVY1", &T::pvy1}, {"PVY2", &T::pvy2},
     {"PVY3", &T::pvy3},   {"PVY4", &T::pvy4},   {"PPY1", &T::ppy1}, {"PPY2", &T::ppy2}, {"PPY3", &T::ppy3},
     {"PPY4", &T::ppy4},   {"PPY5", &T::ppy5},   {"RBX1", &T::rbx1}, {"RBX2", &T::rbx2}, {"RBX3", &T::rbx3},
     {"RCX1", &T::rcx1},   {"REX1", &T::rex1},   {"REX2", &T::rex2}, {"RHX1", &T::rhx1}, {"RBY1", &T::rby1},
     {"RBY2", &T::rby2},   {"RBY3", &T::rby3},   {"RBY4", &T::rby4}, {"RCY1", &T::rcy1}, {"REY1", &T::rey1},
     {"REY2", &T::rey2},   {"RHY1", &T::rhy1},   {"RHY2", &T::rhy2}, {"RVY1", &T::rvy1}, {"RVY2", &T::rvy2},
     {"RVY3", &T::rvy3},   {"RVY4", &T::rvy4},   {"RVY5", &T::rvy5}, {"RVY6", &T::rvy6}, {"QBZ1", &T::qbz1},
     {"QBZ2", &T::qbz2},   {"QBZ3", &T::qbz3},   {"QBZ4", &T::qbz4}, {"QBZ5", &T::qbz5}, {"QCZ1", &T::qcz1},
     {"QDZ1", &T::qdz1},   {"QDZ2", &T::qdz2},   {"QDZ3", &T::qdz3}, {"QDZ4", &T::qdz4}, {"QEZ1", &T::qez1},
     {"QEZ2", &T::qez2},   {"QEZ3", &T::qez3},   {"QEZ4", &T::qez4}, {"QEZ5", &T::qez5}, {"QHZ1", &T::qhz1},
     {"QHZ2", &T::qhz2},   {"QHZ3", &T::qhz3},   {"QHZ4", &T::qhz4}, {"PPZ1", &T::ppz1}, {"QBZ9", &T::qbz9},
     {"QBZ10", &T::qbz10}, {"QDZ6", &T::qdz6},   {"QDZ7", &T::qdz7}, {"QDZ8", &T::qdz8}, {"QDZ9", &T::qdz9},
     {"QDZ10", &T::qdz10}, {"QDZ11", &T::qdz11}, {"PPZ2", &T::ppz2}, {"SSZ1", &T::ssz1}, {"SSZ2", &T::ssz2},
     {"SSZ3", &T::ssz3},   {"SSZ4", &T::ssz4}});
static_assert(coefficients.size() == magic_formula_size - offsetof(T, pcx1) / sizeof(float));

/// Multiplies coefficients by one of the file's scaling factors.
template <class... Floats> void scale(float factor, Floats&... values) { ((values *= factor), ...); }

void read_unscaled(PropertyReader& file, MagicFormula& t) {
    for (const auto& [name, member] : coefficients) {
        t.*member = file.coefficient(name);
    }
    t.pky4 = t.pky4 != 0 ? t.pky4 : 2;         // Before version 6 it was fixed.
    t.ppz1 = file.coefficient("QPZ1", t.ppz1); // Their names in Adams.
    t.ppz2 = file.coefficient("QPZ2", t.ppz2);
}

void apply_force_scaling(PropertyReader& file, MagicFormula& t) {
    scale(file.factor("LCX"), t.pcx1);
    scale(file.positive_factor("LMUX"), t.pdx1, t.pdx2, t.pvx1, t.pvx2);
    scale(file.factor("LEX"), t.pex1, t.pex2, t.pex3);
    scale(file.factor("LKX"), t.pkx1, t.pkx2);
    scale(file.factor("LHX"), t.phx1, t.phx2);
    scale(file.factor("LVX"), t.pvx1, t.pvx2);
    scale(file.factor("LCY"), t.pcy1);
    scale(file.positive_factor("LMUY"), t.pdy1, t.pdy2, t.pvy1, t.pvy2, t.pvy3, t.pvy4);
    scale(file.factor("LEY"), t.pey1, t.pey2);
    scale(file.factor("LKY"), t.pky1);
    scale(file.factor("LHY"), t.phy1, t.phy2);
    scale(file.factor("LVY"), t.pvy1, t.pvy2);
    scale(file.factor("LKYC") * file.factor("LKG"), t.pky6, t.pky7, t.phy3, t.pvy3, t.pvy4);
    scale(file.factor("LXAL"), t.rbx1, t.rbx3);
    scale(file.factor("LYKA"), t.rby1, t.rby4);
    scale(file.factor("LVYKA"), t.rvy1, t.rvy2, t.rvy3);
}

void apply_moment_scaling(PropertyReader& file, MagicFormula& t) {
    const float grip = file.positive_factor("LMUY");
    scale(file.factor("LKY") / grip, t.qbz1, t.qbz2, t.qbz3, t.qbz9);
    scale(grip, t.qdz6, t.qdz7, t.qdz8, t.qdz9, t.qdz10, t.qdz11);
    scale(file.factor("LTR"), t.qdz1, t.qdz2);
    scale(file.factor("LRES"), t.qdz6, t.qdz7);
    scale(file.factor("LKZC"), t.qdz8, t.qdz9, t.qdz10, t.qdz11);
    scale(file.factor("LS"), t.ssz1, t.ssz2, t.ssz3, t.ssz4);
    // These terms divide by the nominal load as it was measured, and the equations have only the scaled one.
    scale(file.positive_factor("LFZO"), t.qdz1, t.qdz2, t.ssz2);
}

/// Before version 6, camber itself is scaled: once for each of Fx, Fy and Mz.
void apply_camber_scaling(PropertyReader& file, MagicFormula& t) {
    const float y = file.factor("LGAY");
    const float z = file.factor("LGAZ");
    scale(square(file.factor("LGAX")), t.pdx3);
    scale(y, t.pey4, t.phy3, t.pvy3, t.pvy4);
    scale(std::abs(y), t.pky3);
    scale(square(y), t.pdy3);
    scale(z, t.qbz4, t.qdz3, t.qdz8, t.qdz9, t.qez5, t.qhz3, t.qhz4);
    scale(std::abs(z), t.qbz5);
    scale(square(z), t.qdz4);
}

/// The formula gives the same curve for D and −D, so some fits have negative friction. The equations need it positive,
/// to tell when an overload has used it up.
void make_friction_positive(MagicFormula& t) {
    scale(t.pdx1 < 0 ? -1 : 1, t.pdx1, t.pdx2);
    scale(t.pdy1 < 0 ? -1 : 1, t.pdy1, t.pdy2, t.rvy1, t.rvy2, t.rvy3, t.qbz10);
}

} // namespace

void read_coefficients(PropertyReader& file, MagicFormula& tire) {
    read_unscaled(file, tire);
    apply_force_scaling(file, tire);
    apply_moment_scaling(file, tire);
    if (tire.version_6 == 0) {
        apply_camber_scaling(file, tire);
    }
    make_friction_positive(tire);
}

} // namespace crumple::assets
