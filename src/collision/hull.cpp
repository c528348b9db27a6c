#include "collision/hull.hpp"

#include "collision/quickhull.hpp"
#include "core/error.hpp"
#include "platform/compiler.hpp"

#include <limits>
#include <utility>

namespace crumple::collision {
namespace {

// How far a face may be from flat, and a point that is left out from the hull.
constexpr float max_hull_tolerance = 1e-3f;      // m
constexpr float relative_hull_tolerance = 1e-3f; // of half the diagonal

constexpr std::size_t max_hull_triangles = 2 * max_hull_vertices - 4;

// Joins triangles into faces. The largest triangle that is left gives a face its plane, and takes in those around it
// that lie in that plane, as long as their outline is one convex polygon.
class FaceMerger {
public:
    FaceMerger(const TriangleHull& source, float tolerance)
        : source_(source), tolerance_(std::min(tolerance, 0.1f * source.inner_radius)) {
        const std::size_t count = source.triangles.size();
        hull_.planes.reserve(count);
        hull_.face_starts.reserve(count + 1);
        hull_.face_starts.push_back(0);
        hull_.face_vertices.reserve(3 * count);
        std::fill_n(face_of_.begin(), count, none);
        std::fill_n(outline_next_.begin(), source.vertices.size(), none);
        std::fill_n(valence_.begin(), source.vertices.size(), 0);

        // Most triangles of an uneven hull have nothing to join, and need no sorting.
        std::array<std::uint16_t, max_hull_triangles> seeds;
        std::size_t seed_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (has_flat_edge(source.triangles[i])) {
                seeds[seed_count++] = static_cast<std::uint16_t>(i);
            }
        }
        std::ranges::sort(std::span(seeds).first(seed_count), {},
                          [&](std::uint16_t i) { return std::pair(-source.triangles[i].area, i); });
        for (const std::uint16_t seed : std::span(seeds).first(seed_count)) {
            // On a gently curved surface, a smaller patch may be convex where a larger is not.
            for (const float share : {1.0f, 1.0f / 4, 1.0f / 16, 1.0f / 64}) {
                if (face_of_[seed] == none) {
                    try_face(seed, share);
                }
            }
            add_alone(seed);
        }
        for (std::size_t i = 0; i < count; ++i) {
            add_alone(static_cast<std::uint16_t>(i));
        }
    }

    // A vertex at which only two faces meet breaks a straight edge in two. If there is one, this gives the others.
    std::vector<Vec3> fewer_vertices() const {
        std::vector<Vec3> kept;
        if (const auto valences = std::span(valence_).first(source_.vertices.size());
            std::ranges::count(valences, 2) > 0) {
            for (std::size_t i = 0; i < valences.size(); ++i) {
                if (valences[i] > 2) {
                    kept.push_back(source_.vertices[i]);
                }
            }
        }
        return kept;
    }

    Hull finish() {
        std::array<std::uint16_t, max_hull_vertices> numbers;
        std::fill_n(numbers.begin(), source_.vertices.size(), none);
        hull_.vertices.reserve(source_.vertices.size());
        for (std::uint16_t& vertex : hull_.face_vertices) {
            if (numbers[vertex] == none) {
                numbers[vertex] = static_cast<std::uint16_t>(hull_.vertices.size());
                hull_.vertices.push_back(source_.vertices[vertex]);
            }
            vertex = numbers[vertex];
        }
        hull_.edges.reserve(hull_.face_vertices.size() / 2);
        for (std::size_t i = 0; i < source_.triangles.size(); ++i) {
            const HullTriangle& triangle = source_.triangles[i];
            for (std::size_t side = 0; side < 3; ++side) {
                if (const std::uint16_t right = face_of_[triangle.neighbours[side]]; face_of_[i] < right) {
                    hull_.edges.push_back({numbers[triangle.corners[side]], numbers[triangle.corners[(side + 1) % 3]],
                                           face_of_[i], right});
                }
            }
        }
        translate(hull_, {});
        return std::move(hull_);
    }

private:
    static constexpr std::uint16_t none = 0xffff;

    // It allows for the snapping, unless the hull is itself about that thin.
    float tolerance_along(Vec3 normal, float share = 1) const {
        return std::max(share * tolerance_, std::min(2 * dot(abs(normal), source_.cell), 0.1f * source_.inner_radius));
    }

    bool lies_in_plane(const HullTriangle& triangle, const HullTriangle& seed, float tolerance) const {
        const Vec3 origin = source_.vertices[seed.corners[0]];
        const auto depth = [&](std::size_t i) {
            return dot(seed.normal, origin - source_.vertices[triangle.corners[i]]);
        };
        // Near a sharp edge or tip, triangles that face another way are as close.
        return std::max({depth(0), depth(1), depth(2)}) <= tolerance && dot(triangle.normal, seed.normal) > 0.5f;
    }

    bool has_flat_edge(const HullTriangle& triangle) const {
        const float tolerance = tolerance_along(triangle.normal);
        return std::ranges::any_of(triangle.neighbours, [&](std::uint16_t other) {
            return lies_in_plane(source_.triangles[other], triangle, tolerance);
        });
    }

    void close_face(Vec3 normal) {
        for (const std::uint16_t vertex : std::span(hull_.face_vertices).subspan(hull_.face_starts.back())) {
            ++valence_[vertex];
        }
        hull_.planes.push_back({normal});
        hull_.face_starts.push_back(static_cast<std::uint16_t>(hull_.face_vertices.size()));
    }

    void add_alone(std::uint16_t triangle) {
        if (face_of_[triangle] == none) {
            face_of_[triangle] = static_cast<std::uint16_t>(hull_.planes.size());
            for (const std::uint16_t corner : source_.triangles[triangle].corners) {
                hull_.face_vertices.push_back(corner);
            }
            close_face(source_.triangles[triangle].normal);
        }
    }

    void try_face(std::uint16_t seed, float share) {
        const HullTriangle& plane = source_.triangles[seed];
        const float tolerance = tolerance_along(plane.normal, share);
        const auto face = static_cast<std::uint16_t>(hull_.planes.size());
        std::array<std::uint16_t, max_hull_triangles> members;
        std::size_t count = 0;
        members[count++] = seed;
        face_of_[seed] = face;
        for (std::size_t i = 0; i < count; ++i) {
            for (const std::uint16_t other : source_.triangles[members[i]].neighbours) {
                if (face_of_[other] == none && lies_in_plane(source_.triangles[other], plane, tolerance)) {
                    face_of_[other] = face;
                    members[count++] = other;
                }
            }
        }
        if (keeps_sharp_edges(std::span(members).first(count), plane) &&
            trace_outline(std::span(members).first(count)) &&
            is_convex(std::span(hull_.face_vertices).subspan(hull_.face_starts.back()), plane.normal)) {
            close_face(plane.normal);
            return;
        }
        hull_.face_vertices.resize(hull_.face_starts.back());
        for (const std::uint16_t member : std::span(members).first(count)) {
            face_of_[member] = none;
        }
    }

    // Where two planes meet at a sharp angle, a small step of one moves their edge a long way.
    bool keeps_sharp_edges(std::span<const std::uint16_t> members, const HullTriangle& seed) const {
        for (const std::uint16_t member : members.subspan(1)) {
            const HullTriangle& triangle = source_.triangles[member];
            for (const std::uint16_t other : triangle.neighbours) {
                const Vec3 beyond = source_.triangles[other].normal;
                if (dot(beyond, seed.normal) < -0.5f &&
                    !lies_in_plane(triangle, seed,
                                   2 * length(cross(beyond, seed.normal)) * tolerance_along(seed.normal))) {
                    return false;
                }
            }
        }
        return true;
    }

    // Appends the vertices around some triangles to the faces. Returns whether they make one simple loop.
    bool trace_outline(std::span<const std::uint16_t> members) {
        std::array<std::uint16_t, 3 * max_hull_triangles> tails;
        std::size_t count = 0;
        for (const std::uint16_t member : members) {
            const HullTriangle& triangle = source_.triangles[member];
            for (std::size_t side = 0; side < 3; ++side) {
                if (face_of_[triangle.neighbours[side]] != face_of_[member]) {
                    tails[count++] = triangle.corners[side];
                    outline_next_[triangle.corners[side]] = triangle.corners[(side + 1) % 3];
                }
            }
        }
        for (std::uint16_t vertex = count > 0 ? tails[0] : none; vertex != none && outline_next_[vertex] != none;) {
            hull_.face_vertices.push_back(vertex);
            vertex = std::exchange(outline_next_[vertex], none);
        }
        for (const std::uint16_t tail : std::span(tails).first(count)) {
            outline_next_[tail] = none;
        }
        return count > 0 && hull_.face_vertices.size() - hull_.face_starts.back() == count;
    }

    // Whether the line of each edge has the whole outline on its inner side, as clipping needs.
    bool is_convex(std::span<const std::uint16_t> outline, Vec3 normal) const {
        Vec3 tail = source_.vertices[outline.back()];
        for (const std::uint16_t head : outline) {
            const Vec3 outwards = normalized(cross(source_.vertices[head] - tail, normal), normal);
            const float tolerance = tolerance_along(outwards);
            for (const std::uint16_t vertex : outline) {
                if (dot(outwards, source_.vertices[vertex] - tail) > tolerance) {
                    return false;
                }
            }
            tail = source_.vertices[head];
        }
        return true;
    }

    const TriangleHull& source_;
    float tolerance_;
    Hull hull_;
    std::array<std::uint16_t, max_hull_triangles> face_of_;
    std::array<std::uint16_t, max_hull_vertices> outline_next_;
    std::array<std::uint16_t, max_hull_vertices> valence_; // How many faces meet at each vertex.
};

} // namespace

Result<Hull> build_hull(std::span<const Vec3> points) {
    Bounds box;
    for (const Vec3 point : points) {
        if (!is_finite(point)) {
            return fail(ErrorCode::shape, "points", "must all be finite");
        }
        box = merged(box, point);
    }
    const float tolerance = std::min(max_hull_tolerance, relative_hull_tolerance * length(half_extents(box)));
    std::optional<TriangleHull> triangles = quickhull(points, box, tolerance, max_hull_vertices);
    if (!triangles) {
        return fail(ErrorCode::shape, "points", "make a flat hull; they must not all lie in one plane or line");
    }
    while (true) {
        FaceMerger faces(*triangles, tolerance);
        std::optional<TriangleHull> simpler = quickhull(faces.fewer_vertices(), box, tolerance, max_hull_vertices);
        if (!simpler) {
            return faces.finish();
        }
        triangles = std::move(simpler);
    }
}

void translate(Hull& hull, Vec3 offset) {
    for (Vec3& vertex : hull.vertices) {
        vertex += offset;
    }
    // Eight planes at a time, laid out so that the compiler vectorises the loop.
    constexpr std::size_t width = 8;
    for (std::size_t first = 0; first < hull.planes.size(); first += width) {
        const std::span<Plane> planes =
            std::span(hull.planes).subspan(first, std::min(width, hull.planes.size() - first));
        std::array<std::array<float, width>, 3> normals{};
        for (std::size_t i = 0; i < planes.size(); ++i) {
            normals[0][i] = planes[i].normal.x;
            normals[1][i] = planes[i].normal.y;
            normals[2][i] = planes[i].normal.z;
        }
        std::array<float, width> offsets;
        offsets.fill(std::numeric_limits<float>::lowest());
        for (const Vec3 vertex : hull.vertices) {
            CRUMPLE_UNROLL(1)
            for (std::size_t i = 0; i < width; ++i) {
                const float along = dot({normals[0][i], normals[1][i], normals[2][i]}, vertex);
                offsets[i] = std::max(along, offsets[i]);
            }
        }
        for (std::size_t i = 0; i < planes.size(); ++i) {
            planes[i].offset = offsets[i];
        }
    }
}

Hull box_hull(Vec3 half_extents) {
    const auto [x, y, z] = half_extents;
    return {{{-x, -y, -z}, {x, -y, -z}, {-x, y, -z}, {x, y, -z}, {-x, -y, z}, {x, -y, z}, {-x, y, z}, {x, y, z}},
            {{{1, 0, 0}, x}, {{-1, 0, 0}, x}, {{0, 1, 0}, y}, {{0, -1, 0}, y}, {{0, 0, 1}, z}, {{0, 0, -1}, z}},
            {0, 4, 8, 12, 16, 20, 24},
            {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1},
            {{0, 1, 3, 5},
             {2, 3, 5, 2},
             {4, 5, 4, 3},
             {6, 7, 2, 4},
             {0, 2, 5, 1},
             {1, 3, 0, 5},
             {4, 6, 1, 4},
             {5, 7, 4, 0},
             {0, 4, 1, 3},
             {1, 5, 3, 0},
             {2, 6, 2, 1},
             {3, 7, 0, 2}}};
}

} // namespace crumple::collision
