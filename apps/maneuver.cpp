#include "maneuver.hpp"

#include "control/codec.hpp"
#include "core/names.hpp"
#include "io/file.hpp"
#include "io/interruption.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "tools/maneuver/maneuver.hpp"
#include "world/fields.hpp"

#include <fmt/format.h>

namespace crumple::app {
namespace {

using maneuver::Maneuver;

/// A condition that would be ignored is refused, so that nobody reads a result as if it had applied.
Result<std::span<const Maneuver>> choose_maneuvers(const ManeuverOptions& options) {
    if (same_name(options.name, "all")) {
        return maneuver::maneuvers();
    }
    CRUMPLE_TRY_ASSIGN(const Maneuver* const one, maneuver::find(options.name));
    if ((options.speed || options.kmh) && !one->speed) {
        return fail(ErrorCode::unknown_field, options.kmh ? "--kmh" : "--speed", "does not apply to {}", one->name);
    }
    if (options.radius && !one->radius) {
        return fail(ErrorCode::unknown_field, "--radius", "does not apply to {}", one->name);
    }
    return std::span(one, 1);
}

Result<maneuver::Setup> conditions_of(const ManeuverOptions& options, const CommonOptions& common) {
    CRUMPLE_TRY_ASSIGN(const Surface surface,
                       within("--surface", control::decoded<Surface>({}, Json::string(options.surface))));
    maneuver::Setup setup{.surface = surface,
                          .speed = options.kmh ? *options.kmh / maneuver::kmh : options.speed,
                          .radius = options.radius,
                          .execution = common.execution};
    CRUMPLE_TRY(within(options.kmh ? "--kmh" : "--speed", maneuver::check_speed(setup.speed)));
    CRUMPLE_TRY(within("--radius", maneuver::check_radius(setup.radius)));
    CRUMPLE_TRY(validate(WorldConfig{.tick_rate = options.tick_rate.value_or(setup.tick_rate)}));
    return setup;
}

Status check_results(std::span<const Maneuver> chosen, const std::filesystem::path& folder) {
    for (const Maneuver& one : chosen) {
        CRUMPLE_TRY(check_writable((folder / one.name).concat(".csv")));
        CRUMPLE_TRY(check_writable((folder / one.name).concat(".svg")));
    }
    return {};
}

struct Written {
    maneuver::Report report;
    std::string csv, plot;
};

Result<Written> drive_and_write(const Maneuver& one, const maneuver::Setup& setup, const std::string& car,
                                const std::filesystem::path& folder) {
    CRUMPLE_TRY_ASSIGN(maneuver::Report report, run(one, setup));
    report.figure.title += ": " + car;
    const std::string stem = (folder / one.name).string();
    Written written{std::move(report), stem + ".csv", stem + ".svg"};
    const Uninterrupted until_both_are_written;
    CRUMPLE_TRY(write_file(written.csv, maneuver::to_csv(written.report.samples)));
    CRUMPLE_TRY(write_file(written.plot, to_svg(written.report.figure)));
    return written;
}

std::string as_text(const Written& written) {
    const plot::Figure& figure = written.report.figure;
    return fmt::format("{} ({})\n{}  Wrote {} and {}\n", figure.title, figure.subtitle, to_text(written.report),
                       written.csv, written.plot);
}

Json as_json(const Maneuver& one, const std::string& car, const Written& written) {
    Json metrics = Json::object();
    for (const maneuver::Metric& metric : written.report.metrics) {
        metrics.add(metric.key, metric.value ? Json::number(*metric.value) : Json{});
    }
    return Json::object()
        .add("maneuver", Json::string(one.name))
        .add("car", Json::string(car))
        .add("metrics", std::move(metrics))
        .add("notes", control::encoded({}, written.report.notes))
        .add("csv", Json::string(written.csv))
        .add("plot", Json::string(written.plot));
}

Exit wrong_call(const Error& error) {
    failure(error);
    return Exit::wrong_call;
}

} // namespace

Exit run_maneuver(const ManeuverOptions& options, const CommonOptions& common) {
    const Result<std::span<const Maneuver>> chosen = choose_maneuvers(options);
    Result<maneuver::Setup> setup = conditions_of(options, common);
    if (!chosen || !setup) {
        return wrong_call(chosen ? setup.error() : chosen.error());
    }
    const Outputs outputs("maneuver", options.force);
    const Result<ChosenCar> car = choose_car(options.car);
    if (!car) {
        return car.error().path == "--preset" ? wrong_call(car.error()) : failure(car.error());
    }
    setup->car = car->desc;
    setup->trailer = car->trailer;
    setup->tick_rate = options.tick_rate.value_or(car->tick_rate);
    if (const Status drivable = check_vehicles(*setup); !drivable) {
        return failure(drivable.error());
    }
    if (const Status writable = check_results(*chosen, options.out); !writable) {
        return failure(writable.error());
    }

    // One manoeuvre that the car cannot do does not keep the others from running.
    Exit exit = Exit::success;
    Json reports = Json::list();
    for (std::size_t done = 0; const Maneuver& one : *chosen) {
        const Result<Written> written = [&] {
            const Progress progress(fmt::format("Driving {}", one.name), chosen->size(), done++);
            return drive_and_write(one, *setup, car->name, options.out);
        }();
        if (!written) {
            exit = failure(within(one.name, written.error()));
        } else if (common.json) {
            reports.add(as_json(one, car->name, *written));
        } else if (print(as_text(*written)) != Exit::success) {
            return Exit::failed;
        }
    }
    if (reports.items.empty()) {
        return exit;
    }
    const Json whole = chosen->size() == 1 ? reports.items[0] : Json::object().add("maneuvers", reports);
    return print(to_line(whole) + '\n') == Exit::success ? exit : Exit::failed;
}

} // namespace crumple::app
