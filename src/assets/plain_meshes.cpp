#include "assets/plain_meshes.hpp"

#include "assets/baking.hpp"
#include "assets/normals.hpp"
#include "core/error.hpp"
#include "core/file.hpp"
#include "core/names.hpp"
#include "core/vector.hpp"

#include <charconv>
#include <cstring>
#include <map>
#include <numeric>

namespace crumple::assets {
namespace {

using Words = std::span<const std::string_view>;

/// Calls `read` with the words of each line that has any. An error gets the line's number.
template <class Read> Status for_each_line(std::string_view bytes, const Read& read) {
    constexpr std::string_view blanks = " \t";
    const std::string whole = to_plain_utf8(std::string(bytes));
    std::string_view text = whole;
    std::vector<std::string_view> words;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
        line = line.substr(0, line.find('#'));
        while (line.find_first_not_of(blanks) != std::string_view::npos) {
            line.remove_prefix(line.find_first_not_of(blanks));
            words.push_back(line.substr(0, line.find_first_of(blanks)));
            line.remove_prefix(words.back().size());
        }
        if (!words.empty() && words.back() == "\\") {
            words.pop_back();
            continue;
        }
        if (const Status status = words.empty() ? Status() : read(Words(words)); !status) {
            return fail(ErrorCode::model, "", "line {}: {}", number, status.error().message);
        }
        words.clear();
    }
    return {};
}

template <class Number> Result<Number> to_number(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
    Number value{};
    const auto [end, problem] = std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value);
    if (problem != std::errc() || end != std::to_address(digits.end()) || !std::isfinite(static_cast<float>(value))) {
        return fail(ErrorCode::model, "", "'{}' is not a number that can stand here", word.substr(0, 40));
    }
    return value;
}

Result<Vec3> to_point(Words words) {
    if (words.size() < 4) {
        return fail(ErrorCode::model, "", "a vertex needs three numbers");
    }
    std::array<float, 3> point{};
    for (std::size_t i = 0; i < point.size(); ++i) {
        CRUMPLE_TRY_ASSIGN(const double value, to_number<double>(words[i + 1]));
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
    model.materials = {{.name = "Plain", .base_color{0.6f, 0.6f, 0.6f}, .metallic = 0, .roughness = 0.7f}};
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
            name_ = words.size() > 1 ? words[1] : "";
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
};

/// A binary file may start with "solid" as a text file does, so it is known by its length.
std::optional<std::vector<Vec3>> binary_corners(std::string_view bytes) {
    constexpr std::size_t header = 84;
    constexpr std::size_t facet = 50;
    std::uint32_t count = 0;
    if (bytes.size() >= header) {
        std::memcpy(&count, &bytes[header - sizeof(count)], sizeof(count));
    }
    if (bytes.size() != header + facet * count) {
        return {};
    }
    std::vector<Vec3> corners(std::size_t{3} * count);
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&corners[3 * i], &bytes[header + facet * i + sizeof(Vec3)], 3 * sizeof(Vec3));
    }
    return corners;
}

Result<std::vector<Vec3>> text_corners(std::string_view bytes) {
    std::vector<Vec3> corners;
    bool is_whole = false;
    CRUMPLE_TRY(for_each_line(bytes, [&](Words words) -> Status {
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
    ObjReader reader;
    CRUMPLE_TRY(for_each_line(bytes, [&](Words words) { return reader.read(words); }));
    return reader.finish();
}

Result<Model> read_stl(std::string_view bytes) {
    Mesh mesh;
    if (std::optional<std::vector<Vec3>> corners = binary_corners(bytes)) {
        mesh.positions = *std::move(corners);
    } else {
        CRUMPLE_TRY_ASSIGN(mesh.positions, text_corners(bytes));
    }
    if (!std::ranges::all_of(mesh.positions, is_finite)) {
        return fail(ErrorCode::model, "", "a vertex is not finite");
    }
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    Model model;
    add_node(model, "Solid", std::move(mesh));
    return finished(std::move(model));
}

} // namespace crumple::assets
