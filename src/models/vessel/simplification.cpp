// Lindstrom and Turk's method: an edge collapses to the point that sweeps no net volume, and the least in squares.
// Integrals over a closed surface do not mind folds or pinches, so none are looked for. The simplifiers of libraries
// shrink a hull, and do not promise the same bits on every platform.
#include "models/vessel/simplification.hpp"

#include <numeric>

namespace crumple::vessel {
namespace {

using Face = std::array<std::size_t, 3>;

struct Collapse {
    std::size_t kept, removed;
    Vec3 point;
    float cost;
};

class Simplifier {
public:
    explicit Simplifier(const std::vector<Triangle>& surface) : vertices_(corners_of(surface)) {
        Bounds box;
        for (const Triangle& triangle : surface) {
            Face& face = faces_.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                face[i] = static_cast<std::size_t>(std::ranges::lower_bound(vertices_, triangle[i], comes_before) -
                                                   vertices_.begin());
                box = merged(box, triangle[i]);
            }
        }
        span_ = length(box.max - box.min);
        drop_slivers();
    }

    std::size_t size() const { return faces_.size(); }

    /// Takes the cheapest collapses that share no face. Each removes two faces.
    void collapse(std::size_t most) {
        std::vector<Collapse> collapses = candidates();
        std::ranges::stable_sort(collapses, {}, &Collapse::cost);
        std::vector<std::size_t> renamed(vertices_.size());
        std::iota(renamed.begin(), renamed.end(), 0);
        std::vector<bool> is_taken(vertices_.size());
        for (std::size_t i = 0; i <= collapses.size() / 4 && most > 0; ++i) {
            const Collapse& edge = collapses[i];
            if (is_taken[edge.kept] || is_taken[edge.removed]) {
                continue;
            }
            for_each_face(edge.kept, edge.removed,
                          [&](const Face& face) { is_taken[face[0]] = is_taken[face[1]] = is_taken[face[2]] = true; });
            vertices_[edge.kept] = edge.point;
            renamed[edge.removed] = edge.kept;
            --most;
        }
        for (Face& face : faces_) {
            face = {renamed[face[0]], renamed[face[1]], renamed[face[2]]};
        }
        drop_slivers();
    }

    std::vector<Triangle> triangles() const {
        std::vector<Triangle> all(faces_.size());
        std::ranges::transform(faces_, all.begin(), [&](const Face& face) {
            return Triangle{vertices_[face[0]], vertices_[face[1]], vertices_[face[2]]};
        });
        return all;
    }

private:
    void drop_slivers() {
        std::erase_if(faces_,
                      [](const Face& face) { return face[0] == face[1] || face[1] == face[2] || face[2] == face[0]; });
    }

    std::vector<Collapse> candidates() {
        around_.assign(vertices_.size(), {});
        for (const Face& face : faces_) {
            for (const std::size_t vertex : face) {
                around_[vertex].push_back(face);
            }
        }
        std::vector<Collapse> found;
        for (const Face& face : faces_) {
            for (std::size_t i = 0; i < 3; ++i) {
                // Each edge also runs the other way, in another face.
                if (face[i] < face[(i + 1) % 3]) {
                    found.push_back(best_collapse(face[i], face[(i + 1) % 3]));
                }
            }
        }
        return found;
    }

    template <class Visit> void for_each_face(std::size_t a, std::size_t b, const Visit& visit) const {
        std::ranges::for_each(around_[a], visit);
        for (const Face& face : around_[b]) {
            if (std::ranges::count(face, a) == 0) {
                visit(face);
            }
        }
    }

    /// It works from the middle of the edge, in units of the farthest corner, which keeps the products within a float.
    Collapse best_collapse(std::size_t a, std::size_t b) const {
        constexpr float pull_to_middle = 1e-3f;
        constexpr float wave_curvature = 0.03f; // Per span. A long triangle misses a wave as it does a curve.
        const Vec3 middle = mix(vertices_[a], vertices_[b], 0.5f);
        float reach = square(1e-6f * span_);
        for_each_face(a, b, [&](const Face& face) {
            for (const std::size_t vertex : face) {
                reach = std::max(reach, length_squared(vertices_[vertex] - middle));
            }
        });
        reach = std::sqrt(reach);

        // A face sweeps the volume n·v − d.
        Mat3 nn;
        Vec3 nd;
        Vec3 n;
        float dd = 0;
        float d = 0;
        for_each_face(a, b, [&](const Face& face) {
            const auto corner = [&](std::size_t i) { return (vertices_[face[i]] - middle) * (1 / reach); };
            const Vec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
            const float offset = dot(normal, corner(0));
            nn = nn + Mat3{normal * normal.x, normal * normal.y, normal * normal.z};
            nd += normal * offset;
            n += normal;
            dd += square(offset);
            d += offset;
        });
        const float trace = std::max(nn.x.x + nn.y.y + nn.z.z, 1e-12f);
        const Mat3 give = inverse(nn * (1 / trace) + diagonal(splat(pull_to_middle)));
        Vec3 v = give * (nd / trace);
        if (length_squared(n) > 1e-3f * trace) {
            v += give * n * ((d - dot(n, v)) / dot(n, give * n));
        }
        v = clamp(v, splat(-1), splat(1));
        const float swept = std::max(dot(v, nn * v) - 2 * dot(v, nd) + dd, 0.0f) + square(dot(n, v) - d);
        const float share = reach / span_;
        return {a, b, middle + v * reach, share * square(share) * std::sqrt(swept + square(wave_curvature * share))};
    }

    std::vector<Vec3> vertices_;
    std::vector<Face> faces_;
    std::vector<std::vector<Face>> around_; ///< Each vertex.
    float span_ = 0;
};

} // namespace

std::vector<Triangle> simplified(const std::vector<Triangle>& surface, std::size_t most) {
    Simplifier simplifier(surface);
    while (simplifier.size() > most) {
        simplifier.collapse((simplifier.size() - most + 1) / 2);
    }
    return simplifier.triangles();
}

} // namespace crumple::vessel
