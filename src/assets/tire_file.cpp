#include "assets/tire_file.hpp"

#include "assets/fields.hpp"
#include "assets/tire_coefficients.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "core/vector.hpp"
#include "io/confinement.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"
#include "platform/float_mode.hpp"

namespace crumple::assets {
namespace {

constexpr std::uintmax_t max_tire_file_size = 1U << 22U;

constexpr double inch = 0.0254;                 // m
constexpr double pound_force = 4.4482216152605; // N
constexpr double degree = std::numbers::pi / 180;

constexpr auto lengths = std::to_array<Choice>({{"meter", 1},
                                                {"metre", 1},
                                                {"m", 1},
                                                {"centimeter", 0.01},
                                                {"centimetre", 0.01},
                                                {"cm", 0.01},
                                                {"millimeter", 1e-3},
                                                {"millimetre", 1e-3},
                                                {"mm", 1e-3},
                                                {"inch", inch},
                                                {"inches", inch},
                                                {"in", inch},
                                                {"foot", 12 * inch},
                                                {"feet", 12 * inch},
                                                {"ft", 12 * inch}});
constexpr auto forces = std::to_array<Choice>({{"newton", 1},
                                               {"n", 1},
                                               {"kilonewton", 1e3},
                                               {"knewton", 1e3},
                                               {"kn", 1e3},
                                               {"kg_force", 9.80665},
                                               {"kilogram_force", 9.80665},
                                               {"pound_force", pound_force},
                                               {"lbf", pound_force},
                                               {"kpound_force", 1e3 * pound_force}});
constexpr auto angles = std::to_array<Choice>({{"radian", 1}, {"rad", 1}, {"degree", degree}, {"deg", degree}});
constexpr auto pressures = std::to_array<Choice>({{"pascal", 1},
                                                  {"pa", 1},
                                                  {"kilopascal", 1e3},
                                                  {"kpascal", 1e3},
                                                  {"kpa", 1e3},
                                                  {"mpa", 1e6},
                                                  {"bar", 1e5},
                                                  {"psi", pound_force / (inch * inch)}});
constexpr auto tire_sides = std::to_array<Choice>({{"left", 1}, {"right", -1}, {"symmetric", 0}, {"unknown", 1}});

/// FITTYP decides. Files from Adams often have only the name of the format.
bool is_version_6(PropertyReader& file) {
    constexpr std::string_view unsupported = "is not supported; export the tyre as PAC2002 or as MF 5.0 to 6.2";
    const Property* format = file.find("PROPERTY_FILE_FORMAT");
    const auto format_is = [&](std::initializer_list<std::string_view> names) {
        return format != nullptr &&
               std::ranges::any_of(names, [&](auto name) { return same_name(format->text, name); });
    };
    const bool old_format = format_is({"PAC2002", "MF_05", "MF_52"});
    const bool new_format = format_is({"MF_61", "MF_62"});
    if (format != nullptr && !old_format && !new_format && !format_is({"USER", "MF-TYRE", "MF-SWIFT", "SWIFT-TYRE"})) {
        file.refuse(format->refusal(unsupported));
    }
    if (file.coefficient("PCY2") != 0) {
        file.refuse(file.find("PCY2")->refusal("belongs to the motorcycle formula, which " + std::string(unsupported)));
    }
    if (const Property* fit = file.find("FITTYP")) {
        const double type = fit->number.value_or(0);
        const bool version_6 = type == 60 || type == 61 || type == 62;
        if (!version_6 && type != 5 && type != 6 && type != 21 && type != 52) {
            file.refuse(fit->refusal(unsupported));
        }
        return version_6;
    }
    if (!old_format && !new_format) {
        file.refuse(fail(ErrorCode::tire_file, "",
                         "it does not say which formula it is for; add FITTYP = 6 for MF 5.2, or 61 for MF 6.1"));
    }
    return new_format;
}

void read_dimensions(PropertyReader& file, MagicFormula& t) {
    constexpr Range any_angle{-1e6, 1e6};
    constexpr Range any_pressure{0, 1e8};
    const double length = file.choice("UNITS.LENGTH", lengths, 1);
    const double force = file.choice("UNITS.FORCE", forces, 1);
    const double angle = file.choice("UNITS.ANGLE", angles, 1);
    const double pressure = file.choice("UNITS.PRESSURE", pressures, force / (length * length));
    const auto pressure_of = [&](std::string_view name, std::string_view name_in_adams) {
        return file.number(name, any_pressure, file.number(name_in_adams, any_pressure, 0, pressure), pressure);
    };
    t.unloaded_radius = file.number("UNLOADED_RADIUS", {0.01, 10}, 0, length);
    t.nominal_load = file.number("FNOMIN", {1, 1e7}, 0, force) * file.positive_factor("LFZO");
    const float inflation = pressure_of("INFLPRES", "IP");
    const float nominal = pressure_of("NOMPRES", "IP_NOM") * file.positive_factor("LIP");
    t.nominal_pressure = nominal > 0 ? nominal : inflation;
    t.pressure = inflation > 0 ? inflation : nominal;

    // Ranges are often left out or set to zero. Measurements typically reach these.
    const float max_load = file.number("FZMAX", {0, 1e12}, 0, force);
    const float max_camber =
        std::max(file.number("CAMMAX", any_angle, 0, angle), -file.number("CAMMIN", any_angle, 0, angle));
    t.max_load = max_load > 0 ? max_load : 2.5f * t.nominal_load;
    t.max_camber = max_camber > 0 ? std::min(max_camber, pi / 2) : radians(10);
    t.side = static_cast<float>(file.choice("TYRESIDE", tire_sides, 1));
}

} // namespace

Result<MagicFormula> parse_tire_file(std::string_view text) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(Properties properties, parse_properties(text));
    if (properties.empty()) {
        return fail(ErrorCode::tire_file, "", "it is empty");
    }
    PropertyReader file(std::move(properties));
    MagicFormula tire{};
    tire.version_6 = is_version_6(file) ? 1 : 0;
    for (const char* name : {"UNLOADED_RADIUS", "FNOMIN", "PCX1", "PDX1", "PKX1", "PCY1", "PDY1", "PKY1", "PKY2"}) {
        if (file.find(name) == nullptr) {
            file.refuse(fail(ErrorCode::tire_file, "",
                             "it has no {}, so it is cut short or is not a Magic Formula tyre", name));
        }
    }
    read_dimensions(file, tire);
    read_coefficients(file, tire);
    CRUMPLE_TRY(file.status());
    return tire;
}

Result<MagicFormula> read_tire_file(const std::filesystem::path& path) {
    CRUMPLE_TRY(check_confinement(path));
    std::error_code problem;
    if (const std::uintmax_t size = std::filesystem::file_size(path, problem); !problem && size > max_tire_file_size) {
        return fail(ErrorCode::capacity, "", "'{}' has {} bytes, and the limit for a tyre file is {}", to_utf8(path),
                    size, max_tire_file_size);
    }
    CRUMPLE_TRY_ASSIGN(const std::string text, read_text_file(path));
    Result<MagicFormula> tire = parse_tire_file(text);
    if (!tire) {
        return fail(tire.error().code, "", "cannot load '{}': {}", to_utf8(path), tire.error().message);
    }
    return tire;
}

} // namespace crumple::assets

crumple::Result<crumple::TireForces> crumple::evaluate_tire(const std::filesystem::path& path,
                                                            const TireConditions& conditions) {
    CRUMPLE_TRY(validate(conditions));
    CRUMPLE_TRY_ASSIGN(const MagicFormula tire, assets::read_tire_file(path));
    const TireForces forces = tire_forces(tire, conditions);
    if (!is_finite({forces.fx, forces.fy, forces.mz})) {
        return fail(ErrorCode::tire_file, "", "the coefficients of '{}' overflow under these conditions",
                    to_utf8(path));
    }
    return forces;
}
