#include "tools/rig/boat.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"
#include "models/vessel/hull.hpp"
#include "tools/rig/arches.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/renderers.hpp"
#include "tools/rig/waterline.hpp"
#include "tools/rig/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::rig {
namespace {

/// The piece with the largest plan, and what else is large and reaches as low: planks, or a second hull. Whole nodes
/// will do unless they also hold a mast or a cabin.
Pieces guess_hull(const ModelGeometry& geometry, const Pieces& boat) {
    const auto plan_area = [&](std::uint32_t piece) {
        return size_of(geometry[piece].bounds).x * size_of(geometry[piece].bounds).z;
    };
    const Bounds main = geometry[std::ranges::max(boat, {}, plan_area)].bounds;
    const Bounds whole = geometry.bounds(boat);
    const float low = std::min(mix(main.min.y, main.max.y, 0.35f), center(whole).y);
    Pieces hull = geometry.where(boat, [&](const Piece& piece) {
        return piece.bounds.min.y <= low && size_of(piece.bounds).z > 0.3f * size_of(whole).z;
    });
    if (hull.empty() || size_of(geometry.bounds(hull)).z < 0.6f * size_of(whole).z) {
        return boat;
    }
    Pieces nodes = hull;
    for (const std::uint32_t piece : hull) {
        nodes = joined(nodes, common(geometry.own(geometry[piece].node), boat));
    }
    const float tallest = 1.25f * size_of(geometry.bounds(hull)).y;
    if (size_of(whole).y < tallest) {
        return boat;
    }
    return size_of(geometry.bounds(nodes)).y < tallest ? nodes : hull;
}

/// A planing hull is small and has a bow. Its bottom runs aft at full breadth and depth, to end at a transom under
/// water.
bool can_plane(const vessel::Hull& hull, float waterline) {
    constexpr float longest = 25; // m
    const auto section = [&](const vessel::Station& station) {
        float area = 0;
        for (std::size_t strip = 0; strip < lane_count; ++strip) {
            area += station.cover[strip] * std::max(waterline - station.center.y[strip], 0.0f);
        }
        return area;
    };
    const std::vector<vessel::Station>& stations = hull.bottom.stations;
    const float largest = section(std::ranges::max(stations, {}, section));
    const Vec3 size = size_of(hull.bounds);
    // The last station may hold only a rail or a platform.
    return size.z < longest && size.z < 6 * size.x && section(stations[stations.size() - 2]) > 0.75f * largest &&
           section(stations[1]) < 0.5f * largest;
}

/// The drag, foils and engine of a boat of 6 m, by Froude's scaling. Its figures are for a hull that is all under
/// water.
Vessel fit_out(const vessel::Hull& hull, const Displacement& afloat, float waterline, bool planes) {
    constexpr Vec3 small_size{2.2f, 1.1f, 6}; // m
    constexpr float small_wet_share = 0.16f;  // Of its volume.
    const Vessel round_bilge{.mass = 1300,
                             .added_mass{0.6f, 1.5f, 0.08f},
                             .added_inertia{1, 0.5f, 0.3f},
                             .hull_drag{8000, 30000, 60},
                             .hull_damping{2000, 45000, 400},
                             .angular_damping{90000, 25000, 12000},
                             .wave_drag = 0.09f};
    Vessel boat = planes ? vessel_preset(VesselPreset::speedboat) : round_bilge;
    const Vec3 size = size_of(hull.bounds);
    const float mass = water_density * afloat.volume;
    const float heavier = mass / boat.mass;
    const float longer = size.z / small_size.z;
    const float as_wet = heavier * small_wet_share * hull.volume() / afloat.volume;
    const float beamier = size.x / small_size.x;
    boat.preset.reset();
    boat.mass = mass;
    boat.hull_drag = boat.hull_drag * (as_wet / longer);
    boat.hull_damping = boat.hull_damping * (as_wet / std::sqrt(longer));
    boat.hull_damping.z /= std::max(longer, 1.0f);
    boat.angular_damping =
        scaled(boat.angular_damping, {square(longer), square(longer), square(beamier)}) * (as_wet / std::sqrt(longer));

    const float keel = mix(waterline, afloat.center.y, 2.2f);
    const float stern = hull.bounds.min.z;
    // A ship has far less power for its weight than a boat, and would heel over in a turn at a boat's Froude number.
    const float thrust = mass * standard_gravity * 0.2f / std::max(longer, 1.0f);
    const float foil = heavier / longer;
    boat.thrusters = {{.name = "engine", .at{0, keel, stern}, .max_thrust = thrust, .max_speed = 16}};
    boat.surfaces = {{.name = "rudder", .at{0, keel, stern}, .area = 0.1f * foil, .stall = 0.6f},
                     {.name = "skeg", .at{0, afloat.center.y, afloat.center.z - 0.02f * size.z}, .area = 0.4f * foil}};
    if (planes) {
        // An outboard, which hangs under the keel and stays in the water as the hull rises.
        const Vec3 leg{0, std::min(hull.bounds.min.y, keel) - 0.15f * longer, stern};
        boat.thrusters = {{.name = "engine",
                           .at = leg,
                           .max_thrust = 0.42f * mass * standard_gravity,
                           .max_speed = 45 * std::sqrt(longer),
                           .steered = true}};
        boat.surfaces = {{.name = "rudder", .at = leg, .area = 0.04f * foil, .stall = 0.5f}};
    }
    boat.thrusters[0].intake = Vec3{0, hull.bounds.max.y + 0.25f * size.y, stern};
    boat.compartments = {{.name = "hull", .size = scaled(size, {0.8f, 0.85f, 0.8f}), .at = center(hull.bounds)}};
    return boat;
}

/// An open boat may have an inner skin, and then encloses only its planks. A decked one keeps its true form, unless
/// that is not closed.
Result<vessel::HullPtr> close_hull(HullDesc& desc, const Model& model, bool is_open) {
    desc.convex = true;
    CRUMPLE_TRY_ASSIGN(const vessel::HullPtr wrapped, vessel::model_hull(desc, model, splat(1)));
    desc.convex = false;
    const Result<vessel::HullPtr> sealed = vessel::model_hull(desc, model, splat(1));
    const float share = sealed ? (*sealed)->volume() / wrapped->volume() : 0;
    desc.convex = share > 1.02f || share < (is_open ? 0.75f : 0.25f);
    return desc.convex ? wrapped : *sealed;
}

/// From one side of a row of the plan to the other, as a share of the beam.
float breadth(const DepthMap& plan, int index) {
    const std::span<const DepthMap::Span> row = plan.row(index);
    const auto is_met = [](DepthMap::Span span) { return static_cast<bool>(span); };
    const auto first = std::ranges::find_if(row, is_met);
    const auto last = std::ranges::find_if(row.rbegin(), row.rend(), is_met).base();
    return static_cast<float>(std::max<std::ptrdiff_t>(last - first, 0)) / DepthMap::side;
}

/// It widens from a point, and not at once as behind a tow hook.
bool is_a_bow(const DepthMap& plan, int tip, int inwards) {
    return breadth(plan, tip + inwards) < 0.5f && breadth(plan, tip + 3 * inwards) < 0.9f;
}

Status check_for_a_boat(const Options& options, const std::string& path) {
    for (const auto& [is_given, flag] : {std::pair{options.wheels.has_value(), "--wheels"},
                                         {!options.wheel_model.empty(), "--wheel-model"},
                                         {!options.axles.empty(), "--axles"},
                                         {options.track.has_value(), "--track"},
                                         {options.wheel_radius.has_value(), "--wheel-radius"},
                                         {options.clearance.has_value(), "--clearance"},
                                         {options.ride_frequency.has_value(), "--ride-frequency"},
                                         {options.preset.has_value(), "--preset"},
                                         {options.drive.has_value(), "--drive"},
                                         {options.suspension.has_value(), "--suspension"},
                                         {options.dual.has_value(), "--dual"},
                                         {options.collider.has_value(), "--collider"},
                                         {options.parts.has_value(), "--parts"}}) {
        if (is_given) {
            return fail(ErrorCode::range, flag,
                        "is for a car, and '{}' is taken for a boat; add --as car, or leave it out", path);
        }
    }
    return {};
}

void add_findings(const Vessel& boat, float draft, float stability, const Options& options, Findings& findings) {
    const Basis loading = given_or(options.mass || options.draft, Basis::guessed);
    findings.push_back({"Hull", given_or(!options.hull.empty(), Basis::guessed),
                        fmt::format("{}, {}", boat.hull.node.empty() ? "all of it" : boat.hull.node,
                                    boat.hull.convex ? "wrapped in a convex skin" : "as it is modelled"),
                        "--hull"});
    findings.push_back({"Drive", Basis::guessed,
                        boat.thrusters[0].steered ? "an outboard, for a planing hull" : "a screw and a rudder",
                        "--hull"});
    findings.push_back({"Draft", loading, fmt::format("{:.2f} m", draft), "--draft"});
    findings.push_back({"Mass", loading, fmt::format("{:.0f} kg", boat.mass), "--mass"});
    findings.push_back({"Balance", given_or(options.center_of_mass.has_value(), Basis::guessed),
                        fmt::format("at {:.2f},{:.2f},{:.2f}; metacentric height {:.2f} m", boat.cog.x, boat.cog.y,
                                    boat.cog.z, stability),
                        "--center-of-mass"});
    findings.push_back({"Inertia", given_or(options.inertia.has_value(), Basis::guessed),
                        options.inertia ? "as given" : "that of the hull as a solid", "--inertia"});
}

} // namespace

bool looks_like_a_boat(const ModelGeometry& geometry, const Pieces& pieces, const std::string& path) {
    const DepthMap plan(geometry, guess_hull(geometry, pieces));
    const Vec3 size = size_of(plan.box());
    if (size.z < 1.5f * size.x || size.z > 14 * size.x || size.y > 0.6f * size.z ||
        DepthMap::fill(plan.spans()) < 0.4f) {
        return false;
    }
    const auto is_called = [&](Words words) {
        return has_word(to_utf8(to_path(path).stem()), words) || std::ranges::any_of(pieces, [&](std::uint32_t piece) {
                   return has_word(geometry.name(geometry[piece].node), words);
               });
    };
    const bool is_named =
        is_called({"boat", "ship", "yacht", "vessel", "ferry", "barge", "canoe", "kayak", "dinghy", "catamaran"});
    const bool has_bow = (is_a_bow(plan, 0, 1) || is_a_bow(plan, DepthMap::side - 1, -1)) &&
                         !is_called({"car", "truck", "van", "kart", "racer", "chassis"});
    // Arches are looked for on the left of x = 0.
    MeshShape body = geometry.triangles(pieces);
    for (Vec3& vertex : body.vertices) {
        vertex.x -= center(plan.box()).x;
    }
    return (is_named || has_bow) && !guess_wheels(body, Craft::car, 0).found;
}

Result<Rig> rig_boat(const ModelGeometry& geometry, const Pieces& boat, const std::string& path, const Options& options,
                     Findings findings) {
    CRUMPLE_TRY(check_for_a_boat(options, path));
    CRUMPLE_TRY_ASSIGN(const Pieces named, within("--hull", geometry.named(options.hull)));
    const Pieces hull = named.empty() ? guess_hull(geometry, boat) : named;
    const std::array groups{PieceGroup{"Topsides", without(boat, hull)}, PieceGroup{"Hull", hull}};
    const bool is_all = hull == geometry.all();
    GroupRenderers visuals;
    if (is_all) {
        visuals.renderers.push_back({.model = path, .placement = geometry.frame()});
    } else {
        visuals = make_renderers(geometry, path, groups, true);
    }
    // The hull is drawn with the rest.
    const std::array whole{PieceGroup{"Boat", joined(boat, hull)}};
    MeshRenderer picture = visuals.renderers[0];
    picture.hidden_nodes =
        visuals.split ? std::vector<std::string>() : make_renderers(geometry, path, whole).renderers[0].hidden_nodes;

    const Transform3D& place = picture.placement;
    HullDesc desc{.model = picture.model,
                  .node = is_all ? "" : visuals.renderers[1].nodes[0],
                  .position = place.position,
                  .rotation = place.rotation,
                  .scale = place.scale};
    const Midships middle = midships_of(DepthMap(geometry, hull));
    CRUMPLE_TRY_ASSIGN(
        const vessel::HullPtr closed,
        within("--hull", close_hull(desc, visuals.split ? *visuals.split : geometry.model(), middle.is_open)));
    CRUMPLE_TRY_ASSIGN(const float waterline, find_waterline(*closed, middle, options));
    const Displacement afloat = displacement_at(*closed, waterline);

    // Over the centre of buoyancy, so that it floats level, and low enough to be stiff.
    const float metacentre = afloat.center.y + afloat.metacentric_radius;
    const float height =
        std::min(mix(middle.bottom, middle.sheer, 0.5f), metacentre - 0.12f * size_of(closed->bounds).x);
    Vessel vessel = fit_out(*closed, afloat, waterline, can_plane(*closed, waterline));
    vessel.hull = desc;
    vessel.mass = options.mass.value_or(vessel.mass);
    vessel.cog = options.center_of_mass.value_or(Vec3{afloat.center.x, height, afloat.center.z});
    vessel.inertia = options.inertia;
    add_findings(vessel, waterline - closed->bounds.min.y, metacentre - vessel.cog.y, options, findings);

    Rig rig;
    rig.vehicle.body = {
        .mesh_renderer = picture, .damage = VehicleDamage{}, .deformable_mesh = DeformableMesh{}, .vessel = vessel};
    rig.vehicle.bounds = geometry.bounds(boat);
    rig.vehicle.ground = waterline;
    rig.findings = std::move(findings);
    rig.bodywork = geometry.triangles(hull);
    rig.vehicle.split = std::move(visuals.split);
    return rig;
}

} // namespace crumple::rig
