#include "assets/tire_file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <bit>

namespace crumple::test {
namespace {

using assets::parse_tire_file;

/// The least that a file can say, in 14 lines.
const std::string minimal = "[UNITS]\nLENGTH = 'meter'\n[MODEL]\nFITTYP = 6\nUNLOADED_RADIUS = 0.3\nFNOMIN = 4000\n"
                            "[LONGITUDINAL_COEFFICIENTS]\nPCX1 = 1.5\nPDX1 = 1.25\nPKX1 = 20\n"
                            "PCY1 = 1.5\nPDY1 = 1\nPKY1 = -16\nPKY2 = 2\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

auto numbers_of(Result<MagicFormula> tire) {
    return std::bit_cast<std::array<float, magic_formula_size>>(must(std::move(tire)));
}

TEST(TireFile, the_sample_gives_its_dimensions) {
    const MagicFormula tire = must(assets::read_tire_file(source_path("samples/tires/touring.tir")));
    EXPECT_EQ(tire.unloaded_radius, 0.32f);
    EXPECT_EQ(tire.nominal_load, 4000);
    EXPECT_EQ(tire.nominal_pressure, 230'000);
    EXPECT_EQ(tire.max_load, 10'000);
    EXPECT_EQ(tire.max_camber, 0.15f);
    EXPECT_EQ(tire.side, 1);
    EXPECT_EQ(tire.version_6, 1);
}

TEST(TireFile, absent_and_blank_coefficients_take_their_defaults) {
    const MagicFormula tire = must(parse_tire_file(minimal + "PDX2 =   $ not fitted\nLMUX =\n"));
    EXPECT_EQ(tire.pdx1, 1.25f);
    EXPECT_EQ(tire.pdx2, 0);
    EXPECT_EQ(tire.pky4, 2);
    EXPECT_EQ(tire.version_6, 0);
}

TEST(TireFile, spelling_does_not_change_the_tyre) {
    const auto expected = numbers_of(parse_tire_file(minimal));
    for (const auto& [from, to] : std::vector<std::pair<std::string_view, std::string_view>>{
             {"\n", "\r\n"},
             {"\n", "\r"},
             {"\n", " $ 20 \xb0, it's PDX1 = 9\n! PDY1 = 9\n\n"},
             {" = ", "\t=\xc2\xa0"},
             {"[UNITS]\nLENGTH = 'meter'", "[ units ]\nlength=\"Meters\""},
             {"PDX1 = 1.25", "  pdx1=+0.125d+001"},
             {"PKY2 = 2\n", "PKY2 = 2.\nPKY2 = 2\x1a"},
             {"FITTYP = 6", "PROPERTY_FILE_FORMAT = 'pac2002'"},
             {"[MODEL]", "[SHAPE]\n1.0 0.0\n(COMMENTS)\n{text}\n'a $5 tyre'\n[MAKER]\nLENGTH = 5\n[MODEL]"}}) {
        EXPECT_EQ(numbers_of(parse_tire_file(replaced(minimal, from, to))), expected) << to;
    }
    std::string utf16 = "\xff\xfe";
    for (const char c : minimal) {
        utf16 += {c, '\0'};
    }
    const TempFolder folder;
    EXPECT_EQ(numbers_of(assets::read_tire_file(folder.write("a.TIR", utf16))), expected);
    EXPECT_EQ(numbers_of(assets::read_tire_file(folder.write("b.tir", "\xef\xbb\xbf" + minimal))), expected);
}

TEST(TireFile, a_key_that_is_not_used_may_hold_anything) {
    for (const char* line : {"CONTACT_MODEL = '3D_ENVELOPING'", "QSX1 = not fitted", "NOTE = 'x = 1'",
                             "[VERTICAL]\nMODEL = LINEAR", "[SLIP_ANGLE_RANGE]\nALPMAX = auto"}) {
        EXPECT_EQ(numbers_of(parse_tire_file(minimal + line)), numbers_of(parse_tire_file(minimal))) << line;
    }
    EXPECT_TRUE(refused(parse_tire_file(minimal + "PDX2 = none"), ErrorCode::tire_file,
                        "line 15: PDX2 = NONE must be one number"));
    EXPECT_TRUE(refused(parse_tire_file(minimal + "QSX1 = 0 PDX2 = -0.1"), ErrorCode::tire_file, "line 15"));
}

TEST(TireFile, units_are_converted) {
    const std::string text = replaced(replaced(minimal, "0.3", "300"), "4000", "4\nNOMPRES = 0.0002\nCAMMAX = 6");
    for (const char* units :
         {"LENGTH = 'mm'\nFORCE = 'kN'\nANGLE = 'degrees'", "{length force angle}\n'mm' 'kN' 'deg'"}) {
        const MagicFormula tire = must(parse_tire_file(replaced(text, "LENGTH = 'meter'", units)));
        EXPECT_FLOAT_EQ(tire.unloaded_radius, 0.3f);
        EXPECT_FLOAT_EQ(tire.nominal_load, 4000);
        EXPECT_FLOAT_EQ(tire.pressure, 200'000);
        EXPECT_FLOAT_EQ(tire.max_camber, radians(6));
        EXPECT_EQ(tire.pky1, -16);
    }
    const MagicFormula tire = must(parse_tire_file(minimal + "IP = 2\nIP_NOM = 2.5\n[UNITS]\nPRESSURE = 'bar'"));
    EXPECT_EQ(tire.pressure, 200'000);
    EXPECT_EQ(tire.nominal_pressure, 250'000);
}

TEST(TireFile, scaling_factors_scale_what_they_name) {
    const auto forces = [](const std::string& extra, const TireConditions& conditions) {
        const std::string more = "PHY3 = 0.03\nPVY3 = -0.3\nPDY3 = 4\nPKY3 = 1\nQDZ1 = 0.1\nQDZ8 = -0.1\n";
        return tire_forces(must(parse_tire_file(minimal + more + extra)), conditions);
    };
    // With C = 1.5 the peak is where B κ = tan 60°, and B = K / (C D).
    EXPECT_NEAR(forces("LMUX = 0.5", {4000, std::numbers::sqrt3_v<float> * 1.5f * 0.625f / 20}).fx, 2500, 0.01f);
    EXPECT_NEAR(forces("LKX = 2", {4000, 1e-4f}).fx, 2 * 20 * 4000 * 1e-4f, 0.001f);
    const TireConditions steered{.fz = 4000, .alpha = 1e-4f};
    EXPECT_NEAR(forces("LKY = 2", steered).fy / forces("", steered).fy, 2, 1e-4f);
    EXPECT_NEAR(forces("LTR = 3", steered).mz / forces("", steered).mz, 3, 1e-4f);
    const TireForces halved = forces("LGAY = 0.5\nLGAZ = 0.5", {4000, 0, 0.05f, 0.04f});
    EXPECT_NEAR(halved.fy, forces("", {4000, 0, 0.05f, 0.02f}).fy, 0.1f);
    EXPECT_NEAR(halved.mz, forces("", {4000, 0, 0.05f, 0.02f}).mz, 0.01f);
}

TEST(TireFile, a_fit_with_negative_friction_is_the_same_tyre) {
    const std::string negative = replaced(replaced(minimal, "PDX1 = ", "PDX1 = -"), "PDY1 = ", "PDY1 = -");
    EXPECT_EQ(numbers_of(parse_tire_file(negative + "PDY2 = 0.1\nRVY1 = 0.2")),
              numbers_of(parse_tire_file(minimal + "PDY2 = -0.1\nRVY1 = -0.2")));
}

TEST(TireFile, a_fault_is_refused_with_its_line) {
    const auto refused_after = [](std::string_view from, std::string_view to, std::string_view message) {
        return refused(parse_tire_file(replaced(minimal, from, to)), ErrorCode::tire_file, message);
    };
    EXPECT_TRUE(refused_after("= 1.25", "= 1,25", "line 9: PDX1 = 1,25 must be one number"));
    EXPECT_TRUE(refused_after("= 1.25", "= nan", "line 9: PDX1 = NAN"));
    EXPECT_TRUE(refused_after("= 1.25", "= 1e30", "line 9: PDX1 = 1E30 must be a number from"));
    EXPECT_TRUE(refused_after("PDX1 = 1.25", "PDX1 1.25", "line 9: \"PDX1 1.25\" is not"));
    EXPECT_TRUE(refused_after("PDX1 = 1.25", "1.25", "line 9"));
    EXPECT_TRUE(refused_after("PKY2 = 2", "PKY2 = 2\r\nPDX1 = 1", "line 15: PDX1 = 1 contradicts line 9"));
    EXPECT_TRUE(refused_after("4000", "0", "line 6: FNOMIN = 0 must be a number from 1"));
    EXPECT_TRUE(refused_after("'meter'", "'meeter'", "line 2: LENGTH = MEETER is unknown: did you mean 'meter'?"));
    EXPECT_TRUE(refused_after("FITTYP = 6", "FITTYP = 70", "line 4: FITTYP = 70 is not supported"));
    EXPECT_TRUE(refused_after("FITTYP = 6", "PROPERTY_FILE_FORMAT = 'PAC89'", "line 4: PROPERTY_FILE_FORMAT = PAC89"));
    EXPECT_TRUE(refused_after("FITTYP = 6", "FITTYP = 52\nPCY2 = 0.9", "motorcycle"));
    EXPECT_TRUE(refused_after("FITTYP = 6", "", "add FITTYP"));
    EXPECT_TRUE(refused_after("PKY2 = 2", "", "it has no PKY2"));
    EXPECT_TRUE(refused_after(minimal, "$ nothing", "it is empty"));
}

TEST(TireFile, evaluation_names_the_file_or_the_field_at_fault) {
    const TempFolder folder;
    EXPECT_TRUE(refused(evaluate_tire(folder / "none.tir", {}), ErrorCode::file, "none.tir"));
    EXPECT_TRUE(refused(evaluate_tire(folder.write("a.tir", "\x89PNG"), {}), ErrorCode::tire_file, "a.tir': line 1"));
    const auto huge = folder.write("huge.tir", std::string(5'000'000, '\n'));
    EXPECT_TRUE(refused(evaluate_tire(huge, {}), ErrorCode::capacity, "limit for a tyre file"));
    const auto good = folder.write("good.tir", minimal);
    EXPECT_TRUE(refused(evaluate_tire(good, {.fz = -1}), ErrorCode::range, "fz"));
    EXPECT_TRUE(refused(evaluate_tire(good, {.alpha = 5}), ErrorCode::range, "alpha"));
    EXPECT_TRUE(refused(evaluate_tire(good, {.kappa = NAN}), ErrorCode::range, "kappa"));
}

} // namespace
} // namespace crumple::test
