#include "assets/plain_meshes.hpp"

#include "assets/baking.hpp"
#include "assets/limits.hpp"
#include "assets/normals.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "core/vector.hpp"
#include "io/file.hpp"
#include "io/numbers.hpp"

#include <fmt/ranges.h>

#include <cstring>
#include <map>
#include <numeric>

namespace crumple::assets {
namespace {

using Words = std::span<const std::string_view>;

constexpr std::size_t max_words = 1U << 20U; // On one line.

/// Those before a comment, or one more than a line may have.
void add_words(std::string_view line, std::vector<std::string_view>& words) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    line = line.substr(0, line.find('#'));
    for (auto start = std::ranges::find_if_not(line, is_blank); start != line.end() && words.size() <= max_words;) {
        const auto end = std::find_if(start, line.end(), is_blank);
        words.emplace_back(start, end);
        start = std::find_if_not(end, line.end(), is_blank);
    }
}

/// Calls `read` with the words of each line that has any. An error gets the line's number.
template <class Read> Status for_each_line(std::string_view text, const Read& read) {
    std::vector<std::string_view> words;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line(text.begin(),
                                    std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
        add_words(line, words);
        if (words.size() > max_words) {
            return fail(ErrorCode::capacity, "", "line {} has more than {} words", number, max_words);
        }
        if (!words.empty() && words.back() == "\\") {
            words.pop_back();
            continue;
        }
        if (const Status status = words.empty() ? Status() : read(Words(words)); !status) {
            return fail(status.error().code, "", "line {}: {}", number, status.error().message);
        }
        words.clear();
    }
    return {};
}

template <class Number> Result<Number> to_number(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
    Number value{};
    const auto [end, problem] = read_number(digits, value);
    if (problem != std::errc() || end != digits.data() + digits.size()) {
        return fail(ErrorCode::model, "", "'{}' is not a number that can stand here", word.substr(0, 40));
    }
    return value;
}

/// False for NaN too.
bool is_coordinate(double coordinate) { return std::abs(coordinate) <= max_magnitude; }

Error immoderate() { return fail(ErrorCode::model, "", "a vertex is not finite, or is beyond ±{}", max_magnitude); }

struct Totals {
    std::uint64_t nodes = 0, vertices = 0, triangles = 0;

    Status check() const {
        if (nodes > max_nodes) {
            return too_many(nodes, max_nodes, "nodes");
        }
        if (vertices > max_vertices) {
            return too_many(vertices, max_vertices, "vertices");
        }
        return triangles > max_triangles ? too_many(triangles, max_triangles, "triangles") : Status();
    }
};

/// Counts an OBJ or STL text, so that one past a limit is refused before its numbers are kept.
Status check_size(std::string_view text) {
    Totals totals;
    return for_each_line(text, [&](Words words) {
        const std::string_view kind = words[0];
        totals.nodes += kind == "o" || kind == "g" ? 1 : 0;
        totals.vertices += kind == "v" || same_name(kind, "vertex") ? 1 : 0;
        totals.triangles += kind == "f" && words.size() > 3 ? words.size() - 3 : 0;
        return totals.check();
    });
}

Result<Vec3> to_point(Words words) {
    if (words.size() < 4) {
        return fail(ErrorCode::model, "", "a vertex needs three numbers");
    }
    std::array<float, 3> point{};
    for (std::size_t i = 0; i < point.size(); ++i) {
        CRUMPLE_TRY_ASSIGN(const double value, to_number<double>(words[i + 1]));
        if (!is_coordinate(value)) {
            return immoderate();
        }
        point[i] = static_cast<float>(value);
    }
    return Vec3{point[0], point[1], point[2]};
}

void add_node(Model& model, std::string name, Mesh mesh) {
    if (mesh.indices.empty()) {
        return;
    }
    mesh.bounds = bounds_of(mesh.positions);
    mesh.normals = unit_normals(mesh);
    mesh.faceted = true;
    model.nodes.push_back({.name = std::move(name), .meshes{static_cast<std::uint32_t>(model.meshes.size())}});
    model.meshes.push_back(std::move(mesh));
}

Result<Model> finished(Model model) {
    if (model.meshes.empty()) {
        return fail(ErrorCode::model, "", "it has no faces");
    }
    // Neither format says which side of a face is its front, and files are wound either way.
    model.materials = {
        {.name = "Plain", .base_color{0.6f, 0.6f, 0.6f}, .metallic = 0, .roughness = 0.7f, .double_sided = true}};
    return model;
}

class ObjReader {
public:
    Status read(Words words) {
        if (words[0] == "v") {
            CRUMPLE_TRY_ASSIGN(vertices_.emplace_back(), to_point(words));
        } else if (words[0] == "f") {
            return read_face(words.subspan(1));
        } else if (words[0] == "o" || words[0] == "g") {
            end_node();
            name_ = fmt::to_string(fmt::join(words.subspan(1), " "));
        }
        return {};
    }

    Result<Model> finish() {
        end_node();
        return finished(std::move(model_));
    }

private:
    Result<std::uint32_t> read_corner(std::string_view word) {
        CRUMPLE_TRY_ASSIGN(const std::int64_t given, to_number<std::int64_t>(word.substr(0, word.find('/'))));
        const std::int64_t index = given < 0 ? std::ssize(vertices_) + given : given - 1;
        if (index < 0 || index >= std::ssize(vertices_)) {
            return fail(ErrorCode::model, "", "a face uses vertex {}, and there are {}", given, vertices_.size());
        }
        const auto [place, is_new] = used_.try_emplace(index, static_cast<std::uint32_t>(used_.size()));
        if (is_new) {
            CRUMPLE_TRY(Totals{.vertices = ++copies_}.check());
            mesh_.positions.push_back(vertices_[index]);
        }
        return place->second;
    }

    Status read_face(Words corners) {
        if (corners.size() < 3) {
            return fail(ErrorCode::model, "", "a face needs three vertices");
        }
        for (std::size_t i = 2; i < corners.size(); ++i) {
            for (const std::string_view corner : {corners[0], corners[i - 1], corners[i]}) {
                CRUMPLE_TRY_ASSIGN(mesh_.indices.emplace_back(), read_corner(corner));
            }
        }
        return {};
    }

    void end_node() {
        add_node(model_, name_, std::exchange(mesh_, {}));
        used_.clear();
    }

    std::vector<Vec3> vertices_;
    Model model_;
    std::string name_;
    Mesh mesh_;
    std::map<std::int64_t, std::uint32_t> used_; ///< From the file's vertices to the mesh's.
    std::uint64_t copies_ = 0;                   ///< Each node has its own of the vertices that it uses.
};

constexpr std::size_t stl_header = 84;
constexpr std::size_t stl_facet = 50;

/// A binary file may start with "solid" as a text file does, so it is known by its length. Some programs pad it.
std::optional<std::size_t> binary_facet_count(std::string_view bytes) {
    constexpr std::size_t max_padding = 512;
    std::uint32_t count = 0;
    if (bytes.size() >= stl_header) {
        std::memcpy(&count, &bytes[stl_header - sizeof(count)], sizeof(count));
    }
    const std::uint64_t size = stl_header + stl_facet * std::uint64_t{count};
    return bytes.size() >= size && bytes.size() <= size + max_padding ? std::optional(count) : std::nullopt;
}

Result<std::vector<Vec3>> binary_corners(std::string_view bytes, std::size_t count) {
    CRUMPLE_TRY(Totals{.vertices = 3 * count}.check());
    std::vector<Vec3> corners(3 * count);
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&corners[3 * i], &bytes[stl_header + stl_facet * i + sizeof(Vec3)], 3 * sizeof(Vec3));
    }
    if (!std::ranges::all_of(corners,
                             [](Vec3 p) { return is_coordinate(p.x) && is_coordinate(p.y) && is_coordinate(p.z); })) {
        return immoderate();
    }
    return corners;
}

Result<std::vector<Vec3>> text_corners(std::string_view bytes) {
    const std::string text = to_plain_utf8(std::string(bytes));
    CRUMPLE_TRY(check_size(text));
    std::vector<Vec3> corners;
    bool is_whole = false;
    CRUMPLE_TRY(for_each_line(text, [&](Words words) -> Status {
        if (same_name(words[0], "vertex")) {
            CRUMPLE_TRY_ASSIGN(corners.emplace_back(), to_point(words));
            is_whole = false;
        } else if (same_name(words[0], "endloop") && corners.size() % 3 != 0) {
            return fail(ErrorCode::model, "", "a facet needs three vertices");
        }
        is_whole = is_whole || same_name(words[0], "endsolid");
        return {};
    }));
    if (!is_whole || corners.size() % 3 != 0) {
        return fail(ErrorCode::model, "", "it is cut short, or is not an STL file");
    }
    return corners;
}

} // namespace

Result<Model> read_obj(std::string_view bytes) {
    const std::string text = to_plain_utf8(std::string(bytes));
    CRUMPLE_TRY(check_size(text));
    ObjReader reader;
    CRUMPLE_TRY(for_each_line(text, [&](Words words) { return reader.read(words); }));
    return reader.finish();
}

Result<Model> read_stl(std::string_view bytes) {
    Mesh mesh;
    const std::optional<std::size_t> count = binary_facet_count(bytes);
    CRUMPLE_TRY_ASSIGN(mesh.positions, count ? binary_corners(bytes, *count) : text_corners(bytes));
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    Model model;
    add_node(model, "Solid", std::move(mesh));
    return finished(std::move(model));
}

} // namespace crumple::assets
