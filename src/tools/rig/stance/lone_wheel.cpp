#include "tools/rig/stance/lone_wheel.hpp"

#include "core/error.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "tools/rig/measures.hpp"
#include "tools/rig/proxies.hpp"
#include "tools/rig/renderers.hpp"
#include "tools/rig/words.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

namespace fs = std::filesystem;

/// The face of a wheel is the side that has more triangles, since nobody models a back that is never seen. Where both
/// have alike, it is the side that the spokes and the hub are nearer to.
Disc facing_out(const ModelGeometry& geometry, const Pieces& pieces, Disc disc) {
    float lean = 0;
    float detail = 0;
    float all_detail = 0;
    for (const std::uint32_t piece : pieces) {
        for (const Face& face : geometry[piece].faces) {
            const auto [a, b, c] = geometry[piece].corners(face);
            if (const Vec3 middle = (a + b + c) / 3; disc.holds(middle, -0.35f, 1)) {
                const Vec3 area = cross(b - a, c - a);
                const float outlook = dot(normalized(area, {}), disc.axis);
                lean += std::abs(dot(area, disc.axis)) * dot(middle - disc.center, disc.axis);
                detail += outlook;
                all_detail += std::abs(outlook);
            }
        }
    }
    const float side = std::abs(detail) > 0.2f * all_detail ? detail : lean;
    disc.axis = side < 0 ? -disc.axis : disc.axis;
    return disc;
}

Error not_a_wheel(std::string_view name) {
    return fail(ErrorCode::model, "", "'{}' is not round like a wheel; name one wheel alone", name);
}

Result<LoneWheel> from_file(const std::string& path, float scale) {
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(to_path(path)));
    const ModelGeometry geometry = geometry_without_proxies(model);
    const std::optional<Disc> disc = as_disc(geometry, geometry.all(), true);
    if (!disc) {
        return not_a_wheel(path);
    }
    MeshRenderer renderer = select(geometry, geometry.all(), geometry.proxy_labels().empty()).value_or(MeshRenderer{});
    renderer.model = path;
    return LoneWheel{WheelVisual{{}, path, facing_out(geometry, geometry.all(), *disc), renderer}, path,
                     disc->radius * scale};
}

Result<LoneWheel> from_node(const ModelGeometry& geometry, const std::string& name) {
    CRUMPLE_TRY_ASSIGN(const Pieces pieces, geometry.named(std::span(&name, 1)));
    const std::optional<Disc> disc = as_disc(geometry, pieces, true);
    if (!disc) {
        return not_a_wheel(name);
    }
    return LoneWheel{WheelVisual{pieces, {}, facing_out(geometry, pieces, *disc)}, name, disc->radius, pieces};
}

bool is_at_a_corner(const Disc& disc, const Bounds& body) {
    return std::abs(disc.axis.x) > 0.7f && std::abs(disc.center.x) > 0.5f * body.max.x &&
           std::abs(disc.center.x) < body.max.x + disc.radius && disc.center.y - disc.radius < body.min.y + 0.01f &&
           disc.center.y + disc.radius > body.min.y && disc.center.z > body.min.z && disc.center.z < body.max.z;
}

/// A steering wheel is thin and faces the driver, and a spare lies flat or hangs on the tail.
bool is_for_the_road(const ModelGeometry& geometry, std::uint32_t node, const Disc& disc, const Bounds& body,
                     bool is_apart) {
    const float share = disc.radius / size_of(body).z;
    if (share < 0.03f || share > 0.25f || disc.width < 0.3f * disc.radius ||
        mentions(geometry.name(node), {"steer", "spare"})) {
        return false;
    }
    const bool is_named = names_a_wheel(geometry.name(node));
    const bool is_across = std::abs(disc.axis.x) > 0.9f;
    // The car's own origin may not be the file's, but is on its centre line.
    const bool hangs_out = disc.center.y - 0.7f * disc.radius < body.min.y;
    const bool is_at_origin = length(disc.center - geometry.frame().position) < 1.1f * disc.radius ||
                              (is_across && std::abs(disc.center.x) < 0.6f * disc.width && (is_named || hangs_out));
    return is_at_a_corner(disc, body) || (is_named && (is_apart || is_at_origin)) ||
           (is_across && (is_apart || is_at_origin) && share > 0.05f);
}

void add_wheel(LoneWheel& lone, const ModelGeometry& geometry, std::uint32_t node, Disc disc, const Bounds& body) {
    const Pieces pieces = geometry.under(node);
    lone.pieces = joined(lone.pieces, pieces);
    disc = facing_out(geometry, pieces, disc);
    if (is_at_a_corner(disc, body)) {
        disc.axis = disc.axis.x * disc.center.x < 0 ? -disc.axis : disc.axis;
        lone.placed.push_back(disc);
    }
    if (lone.look && length(disc.center - lone.look->disc.center) < 0.3f * disc.radius &&
        std::abs(disc.radius / lone.radius - 1) > 0.15f) {
        // A tyre and its rim, as nodes side by side.
        lone.look->pieces = joined(lone.look->pieces, pieces);
        lone.look->disc = disc.radius > lone.radius ? disc : lone.look->disc;
        lone.radius = lone.look->disc.radius;
    } else if (!lone.look) {
        lone.look = {pieces, {}, disc};
        lone.name = geometry.label(node);
        lone.radius = disc.radius;
    }
}

/// Whether a file's name is the car's with `wheel` added, or has nothing else but words such as `front` or `draco`.
bool is_wheel_of(const fs::path& file, const fs::path& car) {
    const std::vector<std::string> own = words_of(to_utf8(car.stem()));
    const auto fits = [&](const std::string& word) {
        return names_a_wheel(word) || has_word(word, {"front", "default", "fl", "left"}) ||
               std::ranges::count(own, word) > 0;
    };
    return has_word(to_utf8(file.extension()), {"glb", "gltf", "obj"}) && names_a_wheel(to_utf8(file.stem())) &&
           std::ranges::all_of(words_of(to_utf8(file.stem())), fits);
}

} // namespace

Result<LoneWheel> find_lone_wheel(const ModelGeometry& geometry, const Selection& selection, bool has_wheels,
                                  const Options& options) {
    if (const std::string& name = options.wheel_model; !name.empty()) {
        const bool is_file = !geometry.named(std::span(&name, 1)) && name.find_first_of("./:") != std::string::npos;
        CRUMPLE_TRY_ASSIGN(LoneWheel lone, within("--wheel-model", is_file ? from_file(name, geometry.frame().scale.x)
                                                                           : from_node(geometry, name)));
        // The model's own lone wheel still has to leave the body.
        CRUMPLE_TRY_ASSIGN(const LoneWheel own,
                           find_lone_wheel(geometry, selection, has_wheels, {.wheels = options.wheels}));
        lone.pieces = joined(lone.pieces, own.pieces);
        lone.placed = own.placed;
        return lone;
    }
    LoneWheel lone;
    if (has_wheels || (options.wheels && options.wheels->empty())) {
        return lone;
    }
    const Pieces& vehicle = selection.vehicle.pieces;
    CRUMPLE_TRY_ASSIGN(const Pieces pool,
                       options.wheels ? geometry.named(*options.wheels) : joined(vehicle, selection.beside));
    for (const std::uint32_t node : geometry.nodes()) {
        const Pieces pieces = geometry.under(node);
        const bool is_free = std::ranges::includes(pool, pieces) && common(pieces, lone.pieces).empty();
        const std::optional<Disc> disc = is_free ? as_disc(geometry, pieces, options.wheels.has_value()) : std::nullopt;
        const Bounds body = disc ? geometry.bounds(without(vehicle, pieces)) : Bounds();
        if (disc && (options.wheels || is_for_the_road(geometry, node, *disc, body, common(pieces, vehicle).empty()))) {
            add_wheel(lone, geometry, node, *disc, body);
        }
    }
    if (options.wheels && !lone.look) {
        return within("--wheels", not_a_wheel(options.wheels->front()));
    }
    return lone;
}

LoneWheel wheel_beside(const std::string& path, float scale) {
    const fs::path car = to_path(path);
    std::vector<std::string> files;
    std::error_code problem;
    for (fs::directory_iterator entry(car.has_parent_path() ? car.parent_path() : ".", problem);
         entry != fs::directory_iterator() && names_a_file(path); entry.increment(problem)) {
        if (entry->path().filename() != car.filename() && is_wheel_of(entry->path(), car)) {
            files.push_back(to_utf8(car.parent_path() / entry->path().filename()));
        }
    }
    // The longest name has the most in common with the car's.
    std::ranges::sort(files);
    std::ranges::stable_sort(files, std::greater(), &std::string::size);
    for (const std::string& file : files) {
        if (Result<LoneWheel> lone = from_file(file, scale)) {
            return *std::move(lone);
        }
    }
    return {};
}

} // namespace crumple::rig
