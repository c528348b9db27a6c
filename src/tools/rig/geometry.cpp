#include "tools/rig/geometry.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace crumple::rig {
namespace {

constexpr std::uint32_t no_index = ~0U;

/// Deeper nodes count only as part of their ancestors, which bounds the work on a long chain.
constexpr std::uint32_t max_node_depth = 64;

/// For each point, one representative of the points at its position. Exporters repeat a vertex at every crease and
/// seam.
std::vector<std::uint32_t> welded(const std::vector<Vec3>& points) {
    std::vector<std::uint32_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(points[a].x, points[a].y, points[a].z, a) < std::tie(points[b].x, points[b].y, points[b].z, b);
    });
    std::vector<std::uint32_t> same(points.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        same[order[i]] = i > 0 && points[order[i]] == points[order[i - 1]] ? same[order[i - 1]] : order[i];
    }
    return same;
}

void measure(Piece& piece) {
    piece.bounds = assets::bounds_of(piece.points);
    piece.area = 0;
    for (const Face& face : piece.faces) {
        const auto [a, b, c] = piece.corners(face);
        piece.area += length(cross(b - a, c - a)) / 2;
    }
}

/// `face` indexes `points`. `places` maps those indices to the piece's own.
void add_face(Piece& piece, Face face, const std::vector<Vec3>& points, std::vector<std::uint32_t>& places) {
    for (std::uint32_t& corner : face.corners) {
        if (places[corner] == no_index) {
            places[corner] = static_cast<std::uint32_t>(piece.points.size());
            piece.points.push_back(points[corner]);
        }
        corner = places[corner];
    }
    piece.faces.push_back(face);
}

} // namespace

Pieces joined(const Pieces& a, const Pieces& b) {
    Pieces result;
    std::ranges::set_union(a, b, std::back_inserter(result));
    return result;
}

Pieces without(const Pieces& a, const Pieces& b) {
    Pieces result;
    std::ranges::set_difference(a, b, std::back_inserter(result));
    return result;
}

Pieces common(const Pieces& a, const Pieces& b) { return without(a, without(a, b)); }

ModelGeometry::ModelGeometry(const Model& model, std::vector<bool> proxies)
    : baked_(assets::baked(model, std::vector<bool>(model.nodes.size(), true))), proxies_(std::move(proxies)),
      children_(model.nodes.size()), own_(model.nodes.size()) {
    const auto count = static_cast<std::uint32_t>(model.nodes.size());
    proxies_.resize(count);
    std::vector<std::uint32_t> depths(count);
    for (std::uint32_t node = 0; node < count; ++node) {
        if (!proxies_[node]) {
            add_pieces(node);
        }
        depths[node] = model.nodes[node].parent ? depths[*model.nodes[node].parent] + 1 : 0;
    }
    for (std::uint32_t node = count; node-- > 0;) {
        if (own_[node].empty() && children_[node].empty()) {
            continue;
        }
        std::ranges::reverse(children_[node]);
        if (const std::optional<std::uint32_t> parent = model.nodes[node].parent) {
            children_[*parent].push_back(node);
        }
        if (depths[node] < max_node_depth) {
            nodes_.push_back(node);
        }
    }
    std::ranges::reverse(nodes_);
}

void ModelGeometry::add_pieces(std::uint32_t node) {
    std::vector<Vec3> points;
    std::vector<Face> faces;
    for (const std::uint32_t index : baked_.nodes[node].meshes) {
        const Mesh& mesh = baked_.meshes[index];
        const auto base = static_cast<std::uint32_t>(points.size());
        points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
        for (std::uint32_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            faces.push_back(
                {index, i, {base + mesh.indices[i], base + mesh.indices[i + 1], base + mesh.indices[i + 2]}});
        }
    }
    const std::vector<std::uint32_t> same = welded(points);
    std::vector<std::uint32_t> leaders = same;
    const auto leader = [&](std::uint32_t point) {
        while (leaders[point] != point) {
            point = leaders[point] = leaders[leaders[point]];
        }
        return point;
    };
    for (Face& face : faces) {
        for (std::uint32_t& corner : face.corners) {
            corner = same[corner];
            const std::uint32_t first = leader(face.corners[0]);
            leaders[leader(corner)] = first;
        }
    }

    std::vector<Piece> found;
    std::vector<std::uint32_t> piece_of(points.size(), no_index);
    std::vector<std::uint32_t> places(points.size(), no_index);
    for (const Face& face : faces) {
        std::uint32_t& piece = piece_of[leader(face.corners[0])];
        if (piece == no_index) {
            piece = static_cast<std::uint32_t>(found.size());
            found.push_back({node});
        }
        add_face(found[piece], face, points, places);
    }
    for (Piece& piece : found) {
        add(std::move(piece));
    }
}

std::uint32_t ModelGeometry::add(Piece piece) {
    measure(piece);
    const auto index = static_cast<std::uint32_t>(pieces_.size());
    own_[piece.node].push_back(index);
    pieces_.push_back(std::move(piece));
    return index;
}

void ModelGeometry::move(const Pose& pose, float scale) {
    const Affine map = to_affine(pose, splat(scale));
    if (map == Affine{}) {
        return;
    }
    for (Piece& piece : pieces_) {
        for (Vec3& point : piece.points) {
            point = map * point;
        }
        piece.bounds = assets::bounds_of(piece.points);
        piece.area *= square(scale);
    }
    frame_ = {map * frame_.position, normalized(pose.rotation * frame_.rotation), frame_.scale * scale};
}

Pieces ModelGeometry::all() const {
    Pieces pieces(pieces_.size());
    std::iota(pieces.begin(), pieces.end(), 0);
    return pieces;
}

Pieces ModelGeometry::where(const Pieces& pieces, const std::function<bool(const Piece&)>& holds) const {
    Pieces found;
    std::ranges::copy_if(pieces, std::back_inserter(found), [&](std::uint32_t piece) { return holds(pieces_[piece]); });
    return found;
}

Bounds ModelGeometry::bounds(const Pieces& pieces) const {
    Bounds box;
    for (const std::uint32_t piece : pieces) {
        box = merged(box, pieces_[piece].bounds);
    }
    return box;
}

float ModelGeometry::area(const Pieces& pieces) const {
    float sum = 0;
    for (const std::uint32_t piece : pieces) {
        sum += pieces_[piece].area;
    }
    return sum;
}

std::size_t ModelGeometry::face_count(const Pieces& pieces) const {
    std::size_t sum = 0;
    for (const std::uint32_t piece : pieces) {
        sum += pieces_[piece].faces.size();
    }
    return sum;
}

std::vector<Vec3> ModelGeometry::points(const Pieces& pieces) const {
    std::vector<Vec3> points;
    for (const std::uint32_t piece : pieces) {
        points.insert(points.end(), pieces_[piece].points.begin(), pieces_[piece].points.end());
    }
    return points;
}

MeshShape ModelGeometry::triangles(const Pieces& pieces) const {
    MeshShape mesh{points(pieces)};
    std::uint32_t base = 0;
    for (const std::uint32_t piece : pieces) {
        for (const Face& face : pieces_[piece].faces) {
            for (const std::uint32_t corner : face.corners) {
                mesh.indices.push_back(base + corner);
            }
        }
        base += static_cast<std::uint32_t>(pieces_[piece].points.size());
    }
    return mesh;
}

Pieces ModelGeometry::cut(const Pieces& pieces, const std::function<bool(Vec3)>& inside) {
    Pieces taken;
    for (const std::uint32_t index : pieces) {
        const Piece& whole = pieces_[index];
        std::array<Piece, 2> halves{Piece{whole.node}, Piece{whole.node}};
        const std::vector<std::uint32_t> unplaced(whole.points.size(), no_index);
        std::array places{unplaced, unplaced};
        for (const Face& face : whole.faces) {
            const std::size_t half = std::ranges::all_of(whole.corners(face), std::cref(inside)) ? 1 : 0;
            add_face(halves[half], face, whole.points, places[half]);
        }
        if (halves[0].faces.empty()) {
            taken.push_back(index);
        } else if (!halves[1].faces.empty()) {
            measure(pieces_[index] = std::move(halves[0]));
            taken.push_back(add(std::move(halves[1])));
        }
    }
    std::ranges::sort(taken);
    return taken;
}

Pieces ModelGeometry::under(std::uint32_t node) const {
    Pieces pieces;
    for (Nodes waiting{node}; !waiting.empty();) {
        const std::uint32_t next = waiting.back();
        waiting.pop_back();
        pieces.insert(pieces.end(), own_[next].begin(), own_[next].end());
        waiting.insert(waiting.end(), children_[next].begin(), children_[next].end());
    }
    std::ranges::sort(pieces);
    return pieces;
}

Result<Pieces> ModelGeometry::named(std::span<const std::string> names) const {
    CRUMPLE_TRY_ASSIGN(const std::vector<bool> selected, assets::select_nodes(baked_, names));
    Pieces pieces = where(all(), [&](const Piece& piece) { return selected[piece.node]; });
    bool names_a_proxy = false;
    for (std::size_t node = 0; node < selected.size(); ++node) {
        names_a_proxy = names_a_proxy || (selected[node] && proxies_[node]);
    }
    if (pieces.empty() && !names.empty() && !names_a_proxy) {
        return fail(ErrorCode::unknown_name, "", "the node '{}' has no triangles in or under it", names.front());
    }
    return pieces;
}

std::string ModelGeometry::label(std::uint32_t node) const {
    constexpr std::size_t longest = 128; // A label also goes into the name of an entity.
    const std::string& text = name(node);
    const auto is_awkward = [](unsigned char letter) { return letter < ' ' || letter == 0x7f || letter == ','; };
    const bool usable = !text.empty() && text.size() <= longest && text.front() != '#' &&
                        std::ranges::none_of(text, is_awkward) &&
                        std::ranges::count(baked_.nodes, text, &Node::name) == 1;
    return usable ? text : '#' + std::to_string(node);
}

std::vector<std::string> ModelGeometry::proxy_labels() const {
    std::vector<std::string> labels;
    for (std::uint32_t node = 0; node < proxies_.size(); ++node) {
        if (proxies_[node]) {
            labels.push_back(label(node));
        }
    }
    return labels;
}

} // namespace crumple::rig
