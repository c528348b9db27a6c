#include "world/track/surfacing.hpp"

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/vector.hpp"
#include "core/words.hpp"

namespace crumple::world {
namespace {

bool has_word_starting(std::string_view name, Words starts) {
    return std::ranges::any_of(words_of(name), [&](const std::string& word) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
    });
}

/// The last word says what a thing is: `BigClouds` and `water_plane.001` are backdrop, and `WaterTower` is not.
bool names_backdrop(std::string_view name) {
    std::string last;
    for (const std::string& word : words_of(name)) {
        if (word.size() > 1 && word[0] > '9' &&
            !has_word(word, {"plane", "mesh", "surface", "material", "lod", "low"})) {
            last = last == "sky" && has_word(word, {"box", "dome"}) ? "skybox" : word;
        }
    }
    return has_word(last, {"cloud", "clouds", "bird", "birds", "skybox", "skydome", "water"});
}

std::optional<Surface> named_surface(std::string_view name) {
    using enum Surface;
    for (const auto& [word, surface] :
         std::initializer_list<std::pair<std::string_view, Surface>>{{"concrete", concrete},
                                                                     {"grass", grass},
                                                                     {"dirt", dirt},
                                                                     {"mud", dirt},
                                                                     {"sand", sand},
                                                                     {"gravel", gravel},
                                                                     {"snow", snow},
                                                                     {"ice", ice}}) {
        if (has_word_starting(name, {word})) {
            return surface;
        }
    }
    return has_word_starting(name, {"road", "asphalt", "tarmac", "street"}) ? std::optional(asphalt) : std::nullopt;
}

std::optional<Surface> given_surface(const Material& material, std::span<const MaterialSurface> surfaces) {
    const auto found = std::ranges::find(surfaces, material.name, &MaterialSurface::material);
    return found != surfaces.end() ? std::optional(found->surface) : std::nullopt;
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
            return math::pow(std::max(static_cast<float>(image->pixels[at + channel]), 0.1f) / 255, 2.2f);
        };
        color = scaled(color, {light(0), light(1), light(2)});
    }
    return color;
}

float brightest(Vec3 color) { return std::max({color.x, color.y, color.z}); }
/// What is nearly black may have any tint.
bool is_grey(Vec3 color) { return std::min({color.x, color.y, color.z}) + 0.01f >= 0.55f * brightest(color); }

/// What one triangle seems to be.
struct Guess {
    Surface surface = Surface::asphalt;
    bool is_named = false, is_road = false;
    float level_area = 0; ///< Twice that, or zero where it is not level.
};

Face face_at(const Mesh& mesh, std::size_t first) {
    return {mesh.positions[mesh.indices[first]], mesh.positions[mesh.indices[first + 1]],
            mesh.positions[mesh.indices[first + 2]]};
}

std::vector<Guess> guess_mesh(const Mesh& mesh, const Material& material, std::optional<Surface> named) {
    std::vector<Guess> guesses;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto [a, b, c] = face_at(mesh, i);
        const Vec3 area = cross(b - a, c - a);
        const float level = material.double_sided ? std::abs(area.y) : area.y;
        const Vec3 color = color_of(mesh, material, i);
        const Surface bare = color.y > color.x ? Surface::grass : Surface::dirt;
        guesses.push_back({named.value_or(is_grey(color) ? Surface::asphalt : bare), named.has_value(),
                           named ? named == Surface::asphalt : is_grey(color) && brightest(color) < 0.25f,
                           level > 0.97f * length(area) ? level : 0});
    }
    return guesses;
}

// In a node that is mostly road, the other colours are its markings and kerbs.
void pave(const Node& node, std::vector<std::vector<Guess>>& guesses) {
    double road_over_rest = 0;
    for (const std::uint32_t mesh : node.meshes) {
        for (const Guess& guess : guesses[mesh]) {
            road_over_rest += guess.is_road ? guess.level_area : -guess.level_area;
        }
    }
    for (const std::uint32_t mesh : road_over_rest > 0 ? std::span(node.meshes) : std::span<const std::uint32_t>()) {
        for (Guess& guess : guesses[mesh]) {
            if (!guess.is_named && guess.surface != Surface::grass) {
                guess = {Surface::asphalt, false, true, guess.level_area};
            }
        }
    }
}

/// For each mesh, one for each triangle.
std::vector<std::vector<Guess>> guess_all(const Model& model, std::span<const MaterialSurface> surfaces) {
    std::vector<std::vector<Guess>> guesses(model.meshes.size());
    for (const Node& node : model.nodes) {
        for (const std::uint32_t mesh : node.meshes) {
            const Material& material = model.materials[model.meshes[mesh].material];
            std::optional<Surface> named = given_surface(material, surfaces);
            for (const std::string& name : {std::cref(material.name), std::cref(node.name)}) {
                named = named ? named : named_surface(name);
            }
            guesses[mesh] = guess_mesh(model.meshes[mesh], material, named);
        }
        pave(node, guesses);
    }
    return guesses;
}

} // namespace

Status check_materials(const Model& model, std::span<const MaterialSurface> surfaces) {
    std::vector<std::string_view> names(model.materials.size());
    std::ranges::transform(model.materials, names.begin(),
                           [](const Material& material) { return std::string_view(material.name); });
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const std::string& name = surfaces[i].material;
        const std::string path = fmt::format("surfaces[{}].material", i);
        if (std::ranges::find(names, name) == names.end()) {
            return fail(ErrorCode::unknown_name, path, "the model has no material '{}'; {}", name,
                        suggest(name, names));
        }
        if (std::ranges::count(surfaces.first(i), name, &MaterialSurface::material) > 0) {
            return fail(ErrorCode::duplicate_name, path, "'{}' is listed twice", name);
        }
    }
    return {};
}

void leave_out_backdrop(const Model& model, std::vector<bool>& shown) {
    std::vector<bool> is_backdrop;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        is_backdrop.push_back((node.parent && is_backdrop[*node.parent]) || names_backdrop(node.name));
        shown[i] = shown[i] && !is_backdrop[i];
    }
}

std::vector<Surface> surfaces_of(const Model& model, const ModelShape& shape, Surface plain) {
    std::vector<Surface> surfaces;
    if (shape.track) {
        for (const std::vector<Guess>& guesses : guess_all(model, shape.surfaces)) {
            std::ranges::transform(guesses, std::back_inserter(surfaces), &Guess::surface);
        }
    } else if (!shape.surfaces.empty()) {
        for (const Mesh& mesh : model.meshes) {
            surfaces.insert(surfaces.end(), mesh.indices.size() / 3,
                            given_surface(model.materials[mesh.material], shape.surfaces).value_or(plain));
        }
    }
    return surfaces;
}

LevelFaces level_faces(const Model& model, std::span<const MaterialSurface> surfaces) {
    LevelFaces faces;
    const std::vector<std::vector<Guess>> guesses = guess_all(model, surfaces);
    for (std::size_t mesh = 0; mesh < guesses.size(); ++mesh) {
        for (std::size_t i = 0; i < guesses[mesh].size(); ++i) {
            if (guesses[mesh][i].level_area > 0) {
                faces.all.push_back(face_at(model.meshes[mesh], 3 * i));
                if (guesses[mesh][i].is_road) {
                    faces.road.push_back(faces.all.back());
                }
            }
        }
    }
    return faces;
}

} // namespace crumple::world
