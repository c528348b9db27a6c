#include "page.hpp"

#include "core/vector.hpp"
#include "film.hpp"
#include "io/base64.hpp"
#include "io/plot/markup.hpp"
#include "io/plot/plot.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace crumple::app {
namespace {

using plot::escaped;

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --page: #f4f4f2; --card: #fff; --ink: #1c1d1f; --faint: #62666d; --line: #dededa; }
@media (prefers-color-scheme: dark) {
  :root { --page: #17181a; --card: #222427; --ink: #ececec; --faint: #a2a6ad; --line: #34373b; }
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1040px; margin: auto; padding: 40px 20px; display: grid; gap: 20px;
  grid-template-columns: minmax(0, 1fr); }
h1 { font-size: clamp(24px, 4vw, 36px); line-height: 1.2; letter-spacing: -0.01em; }
h2 { font-size: 20px; margin-top: 16px; }
header p, figcaption, dt, small, footer { color: var(--faint); }
figcaption, dt, footer { font-size: 14px; }
small { display: block; font-size: 13px; font-weight: 400; }
figure, .figures div, .plots, table { background: var(--card); border: 1px solid var(--line); border-radius: 10px;
  overflow: hidden; break-inside: avoid; }
img { display: block; width: 100%; }
figcaption { padding: 8px 14px; }
.pair, .figures { display: grid; gap: 12px; }
.pair { grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); }
.figures { grid-template-columns: repeat(auto-fit, minmax(max(150px, 22%), 1fr)); }
.figures div { padding: 12px 14px; }
dd { font-size: 26px; font-weight: 600; font-variant-numeric: tabular-nums; }
.plots { overflow-x: auto; }
.plots svg { display: block; width: 100%; min-width: 700px; height: auto; }
table { width: 100%; border-spacing: 0; }
th, td { padding: 9px 14px; text-align: left; vertical-align: top; }
th { width: 9em; font-weight: 600; }
tr + tr > * { border-top: 1px solid var(--line); }
)";

// In the order of its enumeration.
constexpr std::array bodies{"a rigid body that dents", "a rigid body whose collider bends",
                            "a structure that crumples"};

std::string picture(std::string_view type, std::string_view bytes, std::string_view caption) {
    if (bytes.empty()) {
        return {};
    }
    return fmt::format("<figure><img alt='{0}' src='data:image/{1};base64,{2}'><figcaption>{0}</figcaption></figure>\n",
                       caption, type, to_base64(bytes));
}

std::string tile(std::string_view label, std::string_view value, std::string_view remark) {
    return fmt::format("<div><dt>{}</dt><dd>{}<small>{}</small></dd></div>\n", label, value, remark);
}

std::string figures(const CrashReport& report) {
    std::string tiles = tile(
        "Impact speed", fmt::format("{:.1f} km/h", 3.6f * report.impact_speed),
        fmt::format("{:.0f} kJ of kinetic energy", report.mass * report.impact_speed * report.impact_speed / 2000));
    if (report.roof_strength) {
        tiles = tile("Roof strength", fmt::format("{:.1f}", *report.roof_strength), "times its weight, within 127 mm");
    } else {
        tiles += tile("Speed change", fmt::format("{:.1f} m/s", length(report.speed_change)), "in the first 150 ms");
    }
    if (report.turns) {
        tiles += tile("Turns", fmt::format("{:.2f}", *report.turns), "about the car's length");
    }
    if (report.peak_g) {
        tiles += tile("Peak deceleration", fmt::format("{:.1f} g", *report.peak_g), "of the cabin, CFC 60");
    }
    if (report.restitution) {
        tiles += tile("Time to stop",
                      report.time_to_zero_speed ? fmt::format("{:.0f} ms", 1000 * *report.time_to_zero_speed) : "none",
                      report.time_to_zero_speed ? "from the first touch" : "the cabin kept moving");
        tiles += tile("Restitution", fmt::format("{:.2f}", *report.restitution), "rebound over impact speed");
    }
    if (report.residual_crush) {
        tiles += tile("Dynamic crush", fmt::format("{:.2f} m", *report.dynamic_crush), "at its greatest");
        tiles += tile("Residual crush", fmt::format("{:.2f} m", *report.residual_crush), "that lasts");
    } else {
        tiles += tile("Deepest dent", fmt::format("{:.2f} m", report.deepest_dent),
                      fmt::format("the mesh moved {:.2f} m", report.max_movement));
    }
    tiles += tile("Body health", fmt::format("{:.0f}%", 100 * report.body_health),
                  fmt::format("{} vertices moved", report.vertices_moved));
    tiles += tile("Engine health", fmt::format("{:.0f}%", 100 * report.engine_health), "100% when new");
    return fmt::format("<dl class='figures'>\n{}</dl>\n", tiles);
}

std::string plots(const CrashPlan& plan, const std::vector<PulseRow>& pulse) {
    const bool is_slow = plan.obstacle == Obstacle::roof || plan.obstacle == Obstacle::rollover;
    const float shown_time = is_slow ? pulse.back().time : 0.2f; // s
    struct Channel {
        float PulseRow::* member;
        float scale;
        plot::Axis axis;
    };
    const Channel time{&PulseRow::time, 1000, {"Time", "ms"}};
    const Channel deceleration{&PulseRow::deceleration, 1, {"Deceleration", "g"}};
    const Channel speed{&PulseRow::speed, 3.6f, {"Speed", "km/h"}};
    const Channel travel{&PulseRow::travel, 1, {"Travel", "m"}};
    const Channel force{&PulseRow::force, 0.001f, {"Force", "kN"}};
    const auto chart = [&](std::string name, const Channel& x, const Channel& y) {
        plot::Series series{std::move(name)};
        for (const PulseRow& row : pulse) {
            if (row.time < shown_time) {
                series.points.push_back({row.*x.member * x.scale, row.*y.member * y.scale});
            }
        }
        return plot::Chart{x.axis, y.axis, {std::move(series)}};
    };
    if (plan.obstacle == Obstacle::roof) {
        return fmt::format("<div class='plots'>\n{}</div>\n",
                           to_svg(plot::Figure{"From the first touch",
                                               "Measured at the plate.",
                                               {chart("Force over travel", travel, force)}}));
    }
    const plot::Figure figure{
        "From the first touch",
        plan.deform == DeformKind::structure
            ? "Measured at the cabin. Deceleration and force are filtered to CFC 60 of SAE J211."
            : "A rigid body stops within one step, so these peaks are not those of a real car. For those, use --deform "
              "structure.",
        {chart("Crash pulse", time, deceleration), chart("Speed", time, speed), chart("Contact force", time, force),
         chart("Force over travel", travel, force)}};
    return fmt::format("<div class='plots'>\n{}</div>\n", to_svg(figure));
}

std::string parts(const CrashReport& report) {
    std::vector<std::string> held = report.parts;
    std::erase_if(held, [&](const std::string& name) {
        return std::ranges::count(report.parts_detached, name) + std::ranges::count(report.parts_unlatched, name) > 0;
    });
    const auto row = [](std::string_view label, const std::vector<std::string>& names) {
        return fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", label,
                           names.empty() ? "none" : escaped(fmt::to_string(fmt::join(names, ", "))));
    };
    const auto count_row = [&](std::string_view label, std::uint32_t count) {
        return row(label, {count > 0 ? std::to_string(count) : "none"});
    };
    return fmt::format("<table>\n{}{}{}{}{}{}</table>\n", row("Torn off", report.parts_detached),
                       row("Unlatched", report.parts_unlatched), row("Still on", held),
                       count_row("Wheels lost", report.wheels_lost), count_row("Windows broken", report.glass_broken),
                       count_row("Lamps broken", report.lamps_broken));
}

} // namespace

std::string as_html(const ModelCredits& subject, const CrashPlan& plan, const CrashRun& run, const CrashReport& report,
                    const CrashPictures& pictures) {
    const std::string title = escaped(
        fmt::format("{} {} at {:.4g} km/h", subject.name, procedure_of(plan.obstacle).phrase, 3.6f * plan.speed));
    const std::string stills =
        picture("png", pictures.before, "Before") + picture("png", pictures.after, "After, clear of the obstacle");
    const float slowdown = film_slowdown / static_cast<float>(procedure_of(plan.obstacle).cameras.half_steps);
    // The policy is a second guard, after escaping: whatever got into the page could neither run nor load anything.
    return fmt::format(
        R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<main>
<header><h1>{title}</h1><p>{mass:.0f} kg, simulated as {body}.</p></header>
{film}{figures}{stills}<h2>Pulse, speed and force</h2>
{plots}<h2>Parts</h2>
{parts}<footer>{credit}<p>Simulated by Crumple. The hash of the world at rest is <code>{hash}</code>.</p></footer>
</main>
</html>
)",
        fmt::arg("title", title), fmt::arg("style", style), fmt::arg("mass", report.mass),
        fmt::arg("body", bodies.at(static_cast<std::size_t>(plan.deform))),
        fmt::arg("film", picture("webp", pictures.film,
                                 slowdown > 1 ? fmt::format("The crash, slowed {} times", slowdown) : "The crash")),
        fmt::arg("figures", figures(report)),
        fmt::arg("stills", stills.empty() ? "" : "<div class='pair'>\n" + stills + "</div>\n"),
        fmt::arg("plots", plots(plan, run.pulse)), fmt::arg("parts", parts(report)),
        fmt::arg("credit", subject.copyright.empty() ? "" : "<p>Model: " + escaped(subject.copyright) + "</p>"),
        fmt::arg("hash", report.hash));
}

} // namespace crumple::app
