#include "maneuver.hpp"

#include "choice.hpp"
#include "io/file.hpp"
#include "io/interruption.hpp"
#include "io/json.hpp"
#include "io/path_text.hpp"
#include "outputs.hpp"
#include "progress.hpp"

#include <crumple/catalog.hpp>
#include <fmt/format.h>

namespace crumple::app {
namespace {

using Maneuvers = std::vector<maneuver::Info>;

/// A condition that would be ignored is refused, so that nobody reads a result as if it had applied.
Result<Maneuvers> choose_maneuvers(const ManeuverOptions& options) {
    CRUMPLE_TRY_ASSIGN(Maneuvers chosen, maneuver::named(options.name));
    const maneuver::Info& one = chosen.front();
    if (chosen.size() == 1 && (options.speed || options.kmh) && !one.speed) {
        return fail(ErrorCode::unknown_field, options.kmh ? "--kmh" : "--speed", "does not apply to {}", one.name);
    }
    if (chosen.size() == 1 && options.radius && !one.radius) {
        return fail(ErrorCode::unknown_field, "--radius", "does not apply to {}", one.name);
    }
    return chosen;
}

Result<maneuver::Setup> conditions_of(const ManeuverOptions& options, const CommonOptions& common) {
    CRUMPLE_TRY_ASSIGN(const Surface surface,
                       within("--surface", chosen_by<Surface>(options.surface, enum_names(Surface{}))));
    maneuver::Setup setup{.surface = surface,
                          .speed = options.kmh ? *options.kmh / 3.6f : options.speed,
                          .radius = options.radius,
                          .execution = common.execution};
    setup.tick_rate = options.tick_rate.value_or(setup.tick_rate);
    if (const Status checked = check_conditions(setup); !checked) {
        Error error = checked.error();
        if (error.path != "tick_rate") {
            error.path = error.path == "speed" && options.kmh ? "--kmh" : "--" + error.path;
        }
        return error;
    }
    return setup;
}

Status check_results(const Maneuvers& chosen, const std::filesystem::path& folder) {
    for (const maneuver::Info& one : chosen) {
        CRUMPLE_TRY(check_writable((folder / to_path(one.name)).concat(".csv")));
        CRUMPLE_TRY(check_writable((folder / to_path(one.name)).concat(".svg")));
    }
    return {};
}

struct Written {
    maneuver::Results results;
    std::string csv, plot;
};

Result<Written> drive_and_write(const maneuver::Info& one, const maneuver::Setup& setup, const std::string& car,
                                const std::filesystem::path& folder) {
    CRUMPLE_TRY_ASSIGN(maneuver::Results results, perform(one.name, setup, car));
    const std::string stem = to_utf8(folder / to_path(one.name));
    Written written{std::move(results), stem + ".csv", stem + ".svg"};
    const Uninterrupted until_both_are_written;
    CRUMPLE_TRY(write_file(to_path(written.csv), written.results.csv));
    CRUMPLE_TRY(write_file(to_path(written.plot), written.results.svg));
    return written;
}

std::string as_text(const Written& written) {
    return fmt::format("{}  Wrote {} and {}\n", written.results.text, written.csv, written.plot);
}

Json as_json(const maneuver::Info& one, const std::string& car, const Written& written) {
    Json metrics = Json::object();
    for (const maneuver::Metric& metric : written.results.metrics) {
        metrics.add(metric.key, metric.value ? Json::number(*metric.value) : Json{});
    }
    Json notes = Json::list();
    for (const std::string& note : written.results.notes) {
        notes.add(Json::string(note));
    }
    return Json::object()
        .add("maneuver", Json::string(one.name))
        .add("car", Json::string(car))
        .add("metrics", std::move(metrics))
        .add("notes", std::move(notes))
        .add("csv", Json::string(written.csv))
        .add("plot", Json::string(written.plot));
}

} // namespace

Exit run_maneuver(const ManeuverOptions& options, const CommonOptions& common) {
    const Result<Maneuvers> chosen = choose_maneuvers(options);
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
    if (const Status writable = check_results(*chosen, to_path(options.out)); !writable) {
        return failure(writable.error());
    }

    // One manoeuvre that the car cannot do does not keep the others from running.
    Exit exit = Exit::success;
    Json reports = Json::list();
    for (std::size_t done = 0; const maneuver::Info& one : *chosen) {
        const Result<Written> written = [&] {
            const Progress progress(fmt::format("Driving {}", one.name), chosen->size(), done++);
            return drive_and_write(one, *setup, car->name, to_path(options.out));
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
