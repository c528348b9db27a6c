#include "map.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "road_plan.hpp"

#include <fmt/format.h>

#include <cctype>

namespace crumple::play {
namespace {

/// Whether a word of the name starts with one of `words`, as in `cloud.001` and `BigClouds`.
bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == b; };
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool starts = i == 0 || std::isalpha(static_cast<unsigned char>(name[i - 1])) == 0 ||
                            std::isupper(static_cast<unsigned char>(name[i])) != 0;
        if (starts && std::ranges::any_of(words, [&](std::string_view word) {
                return std::ranges::equal(name.substr(i, word.size()), word, alike);
            })) {
            return true;
        }
    }
    return false;
}

/// In linear light, at the middle of the triangle whose first index is at `first`.
Vec3 color_of(const Mesh& mesh, const Material& material, std::size_t first) {
    Vec3 color{material.base_color.r, material.base_color.g, material.base_color.b};
    if (!mesh.colors.empty()) {
        const Color own = mesh.colors[mesh.indices[first]];
        color = scaled(color, {own.r, own.g, own.b});
    }
    if (const Image* image = material.base_color_texture.image.get(); image != nullptr && !mesh.uvs.empty()) {
        const auto texel = [&](float Vec2::* axis, std::uint32_t size) {
            float place = 0;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                place += mesh.uvs[mesh.indices[first + corner]].*axis / 3;
            }
            return std::min<std::size_t>(
                std::lround(std::floor((place - std::floor(place)) * static_cast<float>(size))), size - 1);
        };
        const std::size_t at = 4 * (texel(&Vec2::y, image->height) * image->width + texel(&Vec2::x, image->width));
        const auto light = [&](std::size_t channel) {
            return std::pow(static_cast<float>(image->pixels[at + channel]) / 255, 2.2f);
        };
        color = scaled(color, {light(0), light(1), light(2)});
    }
    return color;
}

float brightest(Vec3 color) { return std::max({color.x, color.y, color.z}); }
bool is_grey(Vec3 color) { return std::min({color.x, color.y, color.z}) >= 0.55f * brightest(color); }

/// The level faces of the model, and what each node is like to drive on.
struct MapAnalysis {
    std::vector<Face> road, level;
    std::vector<Surface> surfaces;
};

void analyze_node(const Model& model, const Node& node, MapAnalysis& analysis) {
    const std::size_t road_before = analysis.road.size();
    Vec3 mean;
    for (const std::uint32_t index : node.meshes) {
        const Mesh& mesh = model.meshes[index];
        const Material& material = model.materials[mesh.material];
        const bool is_named = mentions(node.name + " " + material.name, {"road", "asphalt", "tarmac", "street"});
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return mesh.positions[mesh.indices[i + k]]; };
            const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
            const float level = material.double_sided ? std::abs(area.y) : area.y;
            if (level <= 0.97f * length(area)) {
                continue;
            }
            const Vec3 color = color_of(mesh, material, i);
            mean += color * level;
            const std::size_t second = area.y > 0 ? 1 : 2;
            analysis.level.push_back({corner(0), corner(second), corner(3 - second)});
            if (is_named || (is_grey(color) && brightest(color) < 0.25f)) {
                analysis.road.push_back(analysis.level.back());
            }
        }
    }
    const Surface bare = mean.y > mean.x ? Surface::grass : Surface::dirt;
    analysis.surfaces.push_back(analysis.road.size() > road_before || is_grey(mean) ? Surface::asphalt : bare);
}

std::optional<RayHit> topmost_at(const World& world, Vec3 place) {
    return first_fixed(world, {place + Vec3{0, 26, 0}});
}

/// Nothing stands on the straight's first stretch, or hangs over its start.
bool is_open(const World& world, const Straight& straight) {
    const Vec3 eye = straight.start + Vec3{0, 1, 0};
    const std::optional<RayHit> ground = topmost_at(world, straight.start);
    return ground && std::abs(ground->point.y - straight.start.y) < 0.5f &&
           !first_fixed(world,
                        {eye, straight.end - straight.start, std::min(40.0f, length(straight.end - straight.start))});
}

} // namespace

Result<Pose> add_map(World& world, const std::string& path) {
    CRUMPLE_TRY_ASSIGN(const Model source, load_model(path));
    std::vector<bool> solid;
    solid.reserve(source.nodes.size());
    for (const Node& node : source.nodes) {
        solid.push_back((!node.parent || solid[*node.parent]) &&
                        !mentions(node.name, {"cloud", "bird", "skybox", "skydome", "water"}));
    }
    const Model model = assets::baked(source, solid);
    CRUMPLE_TRY(world.spawn("Map", {.mesh_renderer = MeshRenderer{path}}));

    MapAnalysis analysis;
    std::vector<bool> covered; // A Model shape takes a node with its descendants.
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        analyze_node(model, node, analysis);
        covered.push_back(node.parent && covered[*node.parent]);
        if (!covered[i] && !node.meshes.empty()) {
            const Body body{.kind = BodyKind::fixed,
                            .shape = ModelShape{path, fmt::format("#{}", i)},
                            .surface = analysis.surfaces[i]};
            const Result<Entity> made = world.spawn(fmt::format("Map.{}#{}", node.name, i), {.body = body});
            if (!made && made.error().code != ErrorCode::shape) { // A node with no area needs no collider.
                return made.error();
            }
            covered[i] = static_cast<bool>(made);
        }
    }
    for (const std::vector<Face>* faces : {&analysis.road, &analysis.level}) {
        const auto accept = [&](const Straight& straight) { return is_open(world, straight); };
        if (const std::optional<Straight> best = longest_straight(*faces, accept)) {
            const Vec3 way = best->end - best->start;
            return Pose{topmost_at(world, best->start)->point, rotation_about({0, 1, 0}, std::atan2(way.x, way.z))};
        }
    }
    return fail(ErrorCode::model, "--map",
                "'{}' has no open, level ground with room for a car; give a model in metres that is upright along +Y",
                path);
}

} // namespace crumple::play
