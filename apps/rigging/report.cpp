#include "report.hpp"

#include "io/rounding.hpp"
#include "picture.hpp"

#include <crumple/catalog.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

namespace crumple::app {
namespace {

constexpr std::array<std::string_view, 3> bases{"found", "guessed", "given"};

std::string_view basis_of(const rig::Finding& finding) { return bases[static_cast<std::size_t>(finding.basis)]; }

Json triple(Vec3 v) { return Json::list().add(rounded_json(v.x)).add(rounded_json(v.y)).add(rounded_json(v.z)); }

Json wheels_of(const rig::Assembly& vehicle) {
    Json wheels = Json::list();
    for (const auto& [center, radius, width] : placed_wheels(vehicle)) {
        wheels.add(Json::object()
                       .add("center", triple(center))
                       .add("radius", rounded_json(radius))
                       .add("width", rounded_json(width)));
    }
    return wheels;
}

std::string key_of(std::string_view label) {
    std::string key(label);
    std::ranges::transform(key, key.begin(), [](unsigned char c) { return c == ' ' ? '_' : std::tolower(c); });
    return key;
}

Json words_of(std::string_view text) {
    Json words = Json::list();
    for (const auto word : std::views::split(text, ' ')) {
        words.add(Json::string(std::string_view(word.begin(), word.end())));
    }
    return words;
}

Json path_or_null(const std::string& path) { return path.empty() ? Json() : Json::string(path); }

} // namespace

std::string as_text(const rig::Rig& rig, const RigFiles& files) {
    std::string text;
    for (const rig::Finding& finding : rig.findings) {
        text += fmt::format("{:<11} {:<8} {:<60}  {}\n", finding.topic, basis_of(finding), finding.text, finding.flags);
    }
    text += fmt::format("\nScene       {}\n", files.scene);
    if (!files.split.empty()) {
        text += fmt::format("Model       {} (a copy, cut into the nodes that the scene needs)\n", files.split);
    }
    if (!files.picture.empty()) {
        text += fmt::format("Picture     {} ({})\n", files.picture, picture_legend);
    }
    const bool needs_quotes = files.scene.find(' ') != std::string::npos;
    return text + fmt::format("\nThe flags on the right overrule it. To try it: crumple play {0}{1}{0}\n",
                              needs_quotes ? "\"" : "", files.scene);
}

std::string as_json(const rig::Rig& rig, const RigFiles& files) {
    const rig::Assembly& vehicle = rig.vehicle;
    const auto axles =
        vehicle.body.vehicle ? std::span(vehicle.body.vehicle->overrides->axles) : std::span<const AxleDesc>();
    Json parts = Json::list();
    for (const rig::Part& part : vehicle.parts) {
        parts.add(Json::string(part.name));
    }
    Json findings = Json::list();
    for (const rig::Finding& finding : rig.findings) {
        findings.add(Json::object()
                         .add("topic", Json::string(key_of(finding.topic)))
                         .add("basis", Json::string(basis_of(finding)))
                         .add("text", Json::string(finding.text))
                         .add("flags", words_of(finding.flags)));
    }
    return to_page(
        Json::object()
            .add("kind", Json::string(enum_name(rig.craft)))
            .add("wheels", wheels_of(vehicle))
            .add("wheelbase", rounded_json(axles.empty() ? 0 : axles.front().position - axles.back().position))
            .add("mass", rounded_json(mass_of(vehicle)))
            .add("parts", std::move(parts))
            .add("bounds_min", triple(vehicle.bounds.min))
            .add("bounds_max", triple(vehicle.bounds.max))
            .add("ground", rounded_json(vehicle.ground))
            .add("findings", std::move(findings))
            .add("scene", path_or_null(files.scene))
            .add("picture", path_or_null(files.picture))
            .add("split_model", path_or_null(files.split)));
}

} // namespace crumple::app
