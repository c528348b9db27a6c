// The building of hulls and meshes. An input is a list of coordinates, and for a mesh a second list of indices.
#include "collision/dice.hpp"
#include "collision/triangle_ray.hpp"
#include "fuzz/harness.hpp"
#include "io/numbers.hpp"
#include "physics/piece.hpp"
#include "physics/solid.hpp"
#include "platform/float_mode.hpp"

#include <fmt/format.h>

namespace crumple::fuzz {
namespace {

using collision::Dice;

/// Whatever is no number divides them.
template <class Number> std::vector<Number> numbers_in(std::string_view text) {
    std::vector<Number> numbers;
    while (!text.empty()) {
        Number number{};
        const std::from_chars_result read = read_number(text, number);
        if (read.ec == std::errc()) {
            numbers.push_back(number);
        }
        text.remove_prefix(std::max<std::size_t>(1, read.ptr - text.data()));
    }
    return numbers;
}

std::vector<Vec3> points_in(std::string_view text) {
    const std::vector<float> numbers = numbers_in<float>(text);
    std::vector<Vec3> points;
    for (std::size_t i = 0; i + 2 < numbers.size(); i += 3) {
        points.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    return points;
}

std::string as_text(std::span<const Vec3> points) {
    std::string text;
    for (const Vec3 p : points) {
        text += fmt::format("[{}, {}, {}],", p.x, p.y, p.z);
    }
    return text;
}

std::vector<MeshShape> seed_meshes() {
    std::vector<MeshShape> meshes;
    for (const Shape& shape : {Shape(BoxShape{{1, 0.002f, 3}}), Shape(CylinderShape{}),
                               Shape(HeightFieldShape{3, 2, {0, 1, 0, 2, 0, 1, 0, 0, 3}})}) {
        meshes.push_back(physics::triangles(*required(physics::make_solid(shape))));
    }
    return meshes;
}

std::vector<std::string> hull_seeds() {
    std::vector<std::string> seeds;
    for (const MeshShape& mesh : seed_meshes()) {
        seeds.push_back(as_text(mesh.vertices));
    }
    Dice dice(1);
    std::vector<Vec3> ball(300);
    std::ranges::generate(ball, [&] { return dice.direction(); });
    seeds.push_back(as_text(ball));
    return seeds;
}

float farthest(std::span<const Vec3> points, Vec3 direction) {
    return dot(direction, std::ranges::max(points, {}, [&](Vec3 point) { return dot(direction, point); }));
}

Status run_hull(std::string_view input, const std::filesystem::path&) {
    const std::vector<Vec3> points = points_in(input);
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, physics::make_solid(ConvexShape{points}));
    const MassProperties mass = physics::unit_mass(*solid);
    require(mass.mass > 0 && std::isfinite(mass.mass) && is_finite(mass.center), "it has a volume and a centroid");

    const FloatMode mode;
    const collision::Hull hull = required(collision::build_hull(points));
    require(hull.vertices.size() + hull.planes.size() == hull.edges.size() + 2, "Euler's formula holds");
    require(hull.face_vertices.size() == 2 * hull.edges.size(), "each edge has two faces");
    for (const collision::Plane& plane : hull.planes) {
        require(std::abs(length(plane.normal) - 1) < 1e-5f, "each normal has length 1");
        require(farthest(hull.vertices, plane.normal) <= plane.offset, "each vertex is behind each plane");
    }
    if (points.size() <= collision::max_hull_vertices) {
        const Bounds box = physics::bounds(*solid);
        const float tolerance = 3e-3f + 3e-5f * length(half_extents(box)) + 1e-6f * length(center(box));
        Dice dice(points.size());
        for (int i = 0; i < 12; ++i) {
            const Vec3 direction = dice.direction();
            require(farthest(points, direction) <= farthest(hull.vertices, direction) + tolerance,
                    "it holds every point");
        }
    }
    return {};
}

std::vector<std::string> mesh_seeds() {
    std::vector<std::string> seeds;
    for (const MeshShape& mesh : seed_meshes()) {
        std::string& seed = seeds.emplace_back(as_text(mesh.vertices) + separator);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            seed += fmt::format("[{}, {}, {}],", mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]);
        }
    }
    return seeds;
}

/// The tree and the grid may only save work: they have to find what a loop over every triangle finds.
void require_same_answers(const collision::Triangles& mesh, std::span<const collision::Triangle> all, Vec3 aim,
                          Dice& dice) {
    const Vec3 direction = dice.direction();
    const Ray ray{aim - direction * 10, direction, 20};
    collision::TriangleRay plain(ray, true);
    for (const collision::Triangle& each : all) {
        plain.test(each.corners[0], each.corners[1], each.corners[2], each.index);
    }
    std::optional<collision::TriangleHit> batched;
    mesh.cast_rays({&ray, 1}, {&batched, 1}, Simd::best);
    for (const std::optional<collision::TriangleHit>& hit : {mesh.cast_ray(ray), batched}) {
        require(hit.has_value() == plain.hit().has_value(), "a ray hits what it meets");
        require(!hit || (std::abs(hit->distance - plain.reach()) < 1e-3f && is_finite(hit->normal)),
                "a ray stops at the nearest triangle");
    }

    const Bounds box = box_around(aim, abs(dice.within(1)));
    std::vector<collision::Candidate> found;
    mesh.collect_each({&box, 1}, found);
    for (const collision::Triangle& each : all) {
        require(!overlap(collision::bounds_of(each.corners), box) ||
                    std::ranges::count(found, each.index, &collision::Candidate::index) > 0,
                "a box finds each triangle in it");
    }
}

Status run_mesh(std::string_view input, const std::filesystem::path&) {
    const Files lists = split(input);
    const MeshShape shape{points_in(lists.first), numbers_in<std::uint32_t>(lists.second), true};
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, physics::make_solid(shape));
    const FloatMode mode;
    const collision::Triangles& mesh = *solid->pieces[0].triangles;
    std::vector<collision::Triangle> all;
    require(mesh.collect(mesh.bounds(), shape.indices.size(), all) && !all.empty(), "its bounds hold its triangles");
    Dice dice(all.size());
    for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / 8) {
        const std::array<Vec3, 3>& corners = all[i].corners;
        require_same_answers(mesh, all, (corners[0] + corners[1] + corners[2]) / 3, dice);
    }
    return {};
}

} // namespace

Harness hull_harness() { return {Syntax::text, hull_seeds, run_hull}; }

Harness mesh_harness() { return {Syntax::text, mesh_seeds, run_mesh}; }

} // namespace crumple::fuzz
