#include "control/command.hpp"

#include "control/outputs.hpp"
#include "core/vector.hpp"
#include "io/file.hpp"
#include "io/path_text.hpp"
#include "io/plot/plot.hpp"

#include <fmt/format.h>

namespace crumple::control {
namespace {

template <auto Member> Field vessel_row() { return field<Member>("vessel", "Its name or id.").required(); }
template <auto Member> Field plot_row() { return field<Member>("path", "An SVG file to plot it in.").file(); }

/// The world's calls take the vessel as an argument, so their errors have no path for it.
template <class T> Result<T> about_vessel(Result<T> result) {
    return !result && result.error().path.empty() ? within("vessel", result.error()) : std::move(result);
}

struct VesselParams {
    Entity vessel;

    static Type table() { return record<VesselParams>("", vessel_row<&VesselParams::vessel>()); }
};

Result<VesselInfo> vessel_info(Session& session, const VesselParams& params) {
    return about_vessel(session.world->vessel_info(params.vessel));
}

template <class Order> struct OrderParams {
    Entity vessel;
    Patch<Order> order;

    static Type table() {
        return record<OrderParams>("", vessel_row<&OrderParams::vessel>(), fields_of<&OrderParams::order>());
    }
};

template <class Order> Status order(Session& session, const OrderParams<Order>& params) {
    CRUMPLE_TRY_ASSIGN(const Order given, decoded<Order>({}, params.order.json));
    return about_vessel(session.world->order(params.vessel, given));
}

std::vector<float> in_radians(int first, int last, int step) {
    std::vector<float> angles;
    for (int angle = first; angle <= last; angle += step) {
        angles.push_back(radians(static_cast<float>(angle)));
    }
    return angles;
}

struct CurveParams {
    Entity vessel;
    std::optional<std::vector<float>> heels;
    std::string path;
    bool force = false;

    static Type table() {
        using T = CurveParams;
        return record<T>("", vessel_row<&T::vessel>(),
                         field<&T::heels>("heels", "rad", {-6.28, 6.28}, "Unset, every 5° from 0 to 180°."),
                         plot_row<&T::path>(), force_row<&T::force>());
    }
};

struct CurveResult {
    std::vector<float> heels, arms;

    static Type table() {
        using T = CurveResult;
        return record<T>("", field<&T::heels>("heels", "rad", unbounded, "With starboard down."),
                         field<&T::arms>("arms", "m", unbounded, "GZ at each heel. Positive turns it back to port."));
    }
};

Result<CurveResult> righting_curve(Session& session, const CurveParams& params) {
    const World& world = *session.world;
    CurveResult curve{params.heels.value_or(in_radians(0, 180, 5))};
    CRUMPLE_TRY_ASSIGN(curve.arms, about_vessel(world.righting_arms(params.vessel, curve.heels)));
    if (!params.path.empty()) {
        plot::Series arms;
        for (std::size_t i = 0; i < curve.heels.size(); ++i) {
            arms.points.push_back({degrees(curve.heels[i]), curve.arms[i]});
        }
        const VesselInfo loading = *world.vessel_info(params.vessel);
        const plot::Figure figure{fmt::format("Righting arm of {}", *world.name(params.vessel)),
                                  fmt::format("{:.1f} t, GM {:.2f} m", loading.mass / 1000, loading.stability.gm),
                                  {{{"Heel", "°"}, {"GZ", "m"}, {arms}, true}}};
        const OutputGuard guard(output_rules(session, "righting_curve", params.force));
        CRUMPLE_TRY(within("path", write_file(to_path(params.path), to_svg(figure))));
    }
    return curve;
}

struct PolarParams {
    Entity vessel;
    float wind_speed = 5;
    std::optional<std::vector<float>> angles;
    std::string path;
    bool force = false;

    static Type table() {
        using T = PolarParams;
        return record<T>("", vessel_row<&T::vessel>(),
                         field<&T::wind_speed>("wind_speed", "m/s", {0.1, 100}, "Of the true wind."),
                         field<&T::angles>("angles", "rad", {0, 3.15}, "Off the wind. Unset, every 10° from 20°."),
                         plot_row<&T::path>(), force_row<&T::force>());
    }
};

struct PolarResult {
    std::vector<PolarPoint> points;

    static Type table() { return record<PolarResult>("", field<&PolarResult::points>("points", "For each angle.")); }
};

Result<PolarResult> sail_polar(Session& session, const PolarParams& params) {
    const std::vector<float> angles = params.angles.value_or(in_radians(20, 180, 10));
    PolarResult polar;
    CRUMPLE_TRY_ASSIGN(polar.points, about_vessel(session.world->sail_polar(params.vessel, params.wind_speed, angles)));
    if (!params.path.empty()) {
        plot::Series speeds{"Speed"};
        plot::Series made_good{"Made good to windward", {}, plot::Mark::dashes};
        for (const PolarPoint& point : polar.points) {
            speeds.points.push_back({degrees(point.angle), point.speed});
            made_good.points.push_back({degrees(point.angle), point.vmg});
        }
        const plot::Figure figure{fmt::format("Sail polar of {}", *session.world->name(params.vessel)),
                                  fmt::format("In a wind of {:.1f} m/s", params.wind_speed),
                                  {{{"Angle off the true wind", "°"}, {"Speed", "m/s"}, {speeds, made_good}, true}}};
        const OutputGuard guard(output_rules(session, "sail_polar", params.force));
        CRUMPLE_TRY(within("path", write_file(to_path(params.path), to_svg(figure))));
    }
    return polar;
}

template <class Order> Command order_command(std::string_view name, std::string_view help) {
    return command<order<Order>>(name, Effect::changes_world, help);
}

} // namespace

CommandGroup vessel_commands() {
    return {
        "Vessels",
        {command<vessel_info>("vessel.info", Effect::reads, "Gives a vessel's attitude, loading, parts and stability."),
         order_command<FillTank>("vessel.fill", "Fills or pumps out a ballast tank, at its rate."),
         order_command<BlowTank>("vessel.blow", "Empties a ballast tank with air."),
         order_command<SetThrust>("vessel.thrust", "Sets a thruster, until it is set again."),
         order_command<SetSurface>("vessel.surface", "Turns a rudder, a diving plane or a sail."),
         order_command<SetBurner>("vessel.burner", "Lights or puts out a hot-air envelope's burner."),
         order_command<SetVent>("vessel.vent", "Opens or shuts an envelope's vent."),
         order_command<SetDoor>("vessel.door", "Opens or shuts a door."),
         order_command<Breach>("vessel.breach", "Opens a hole from the sea into a compartment."),
         order_command<Salvage>("vessel.salvage", "Closes the breaches, pumps out and undoes a crushing."),
         order_command<ApplyForce>("vessel.force", "Holds a force and a torque for the next step."),
         command<righting_curve>("vessel.righting_curve", Effect::writes_file,
                                 "Gives the righting arm at each heel, as it is loaded now and with level trim."),
         command<sail_polar>("vessel.sail_polar", Effect::writes_file,
                             "Gives the steady speed on each course, in flat water and with the sails trimmed.")}};
}

} // namespace crumple::control
