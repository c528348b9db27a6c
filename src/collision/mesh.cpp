// A triangle mesh: a tree over small groups of triangles, and a grid over the same triangles.
#include "collision/plan_grid.hpp"
#include "collision/rays/sieve.hpp"
#include "collision/triangle_ray.hpp"
#include "core/error.hpp"
#include "platform/processor.hpp"

#include <utility>

namespace crumple::collision {
namespace {

class TriangleMesh final : public Triangles {
public:
    explicit TriangleMesh(const MeshShape& mesh)
        : Triangles(mesh.surfaces, 1), vertices_(mesh.vertices), double_sided_(mesh.double_sided) {
        vertices_.emplace_back(); // The sieve reads past the last.
        Ungrouped source;
        source.faces.reserve(mesh.indices.size() / 3);
        source.boxes.reserve(mesh.indices.size() / 3);
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const Face face{{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]},
                            static_cast<std::uint32_t>(i / 3)};
            const std::array<Vec3, 3> corners = corners_of(face);
            if (length_squared(area_normal(corners[0], corners[1], corners[2])) > 0) {
                source.faces.push_back(face);
                source.boxes.push_back(bounds_of(corners));
            }
        }
        groups_.reserve(source.faces.size() / 3);
        std::vector<Bounds> group_boxes;
        add_groups(source, source.order.reset(source.faces.size()), group_boxes);
        source = {};
        groups_.shrink_to_fit();
        tree_.build(group_boxes);
        tree_.freeze();
        if (!groups_.empty()) {
            const auto read = [&](std::uint32_t slot, std::array<Vec3, 3>& corners) {
                corners = corners_of(face_at(slot));
                return face_at(slot).index != Face::none;
            };
            grid_ = PlanGrid(static_cast<std::uint32_t>(groups_.size()) * group_size, read, bounds_);
        }
    }

    Bounds bounds() const override { return bounds_; }

    bool collect(const Bounds& box, std::size_t most, std::vector<Triangle>& found) const override {
        return found.size() <= most && tree_.for_each_near_in_order(box, [&](std::uint32_t group) {
            return collect_from(group, box, {}, most, found);
        });
    }

    bool collect(const Bounds& box, const HalfSpace& space, std::size_t most,
                 std::vector<Triangle>& found) const override {
        // A large mesh is seldom in the processor's cache, so groups are asked for long before they are read.
        std::array<std::uint32_t, 32> waiting;
        std::size_t count = 0;
        const auto flush = [&] {
            const std::span groups = std::span(waiting).first(std::exchange(count, 0));
            for (const std::uint32_t group : groups) {
                for (const std::uint32_t corner : groups_[group].faces[0].corners) {
                    prefetch(std::as_bytes(std::span(&vertices_[corner], 1)));
                }
            }
            return std::ranges::all_of(groups,
                                       [&](auto group) { return collect_from(group, box, space, most, found); });
        };
        const auto enqueue = [&](std::uint32_t group) {
            prefetch(std::as_bytes(std::span(&groups_[group], 1)));
            waiting[count++] = group;
            return count < waiting.size() || flush();
        };
        const Bounds part = grid_.narrowed(box, space);
        return found.size() <= most && (is_empty(part) || (tree_.for_each_near(part, space, enqueue) && flush()));
    }

    void collect_each(std::span<const Bounds> boxes, std::vector<Candidate>& found) const override {
        thread_local std::vector<PlanGrid::Pair> pairs;
        thread_local std::vector<std::uint32_t> declined;
        pairs.clear();
        declined.clear();
        grid_.find(boxes, pairs, declined);
        for (const PlanGrid::Pair& pair : pairs) {
            prefetch(std::as_bytes(std::span(&face_at(pair.triangle), 1)));
        }
        std::size_t next = found.size();
        found.resize(next + pairs.size());
        for (const PlanGrid::Pair& pair : pairs) {
            Candidate& candidate = found[next++];
            for (std::size_t i = 0; i < 3; ++i) {
                candidate.corners[i] = vertices_[face_at(pair.triangle).corners[i]];
            }
            candidate.box = pair.box;
            candidate.index = face_at(pair.triangle).index;
            candidate.double_sided = double_sided_;
        }
        for (const std::uint32_t box : declined) {
            collect_one(boxes, box, found);
        }
    }

    Bounds normals_in(const Bounds& box) const override { return grid_.normals_in(box); }

    std::optional<TriangleHit> cast_ray(const Ray& ray) const override {
        TriangleRay nearest(ray, double_sided_);
        tree_.for_each_along(ray, [&](std::uint32_t group) {
            for (const auto& [corners, index] : faces_in(group)) {
                nearest.test(vertices_[corners[0]], vertices_[corners[1]], vertices_[corners[2]], index);
            }
            return nearest.reach();
        });
        return nearest.hit();
    }

    void cast_rays(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits, Simd simd) const override {
        thread_local RayBatch kept_batch;
        thread_local std::vector<RaySight> kept_sights;
        RayBatch& batch = kept_batch;
        std::vector<RaySight>& sights = kept_sights;
        batch.reset(rays, simd);
        sights.clear();
        for (const Ray& ray : rays) {
            sights.emplace_back(ray, bounds_);
        }
        std::ranges::fill(hits, std::nullopt);
        tree_.for_each_along(batch, [&](std::span<Crossing> crossings) {
            for (const auto [ray, slot] : sieve(crossings, sights, groups_, vertices_, simd)) {
                const auto& [corners, index] = face_at(slot);
                float& reach = batch.rays[ray].reach;
                TriangleRay exact({rays[ray].origin, rays[ray].direction, reach}, double_sided_);
                exact.test(vertices_[corners[0]], vertices_[corners[1]], vertices_[corners[2]], index);
                if (const std::optional<TriangleHit> hit = exact.hit();
                    hit && (!hits[ray] || hit->distance < reach || index < hits[ray]->index)) {
                    hits[ray] = hit;
                    reach = hit->distance;
                }
            }
        });
    }

private:
    static constexpr std::uint32_t group_size = 4;

    struct Ungrouped {
        std::vector<Face> faces;
        std::vector<Bounds> boxes;
        MortonOrder order;
    };

    void add_groups(Ungrouped& source, MortonOrder::Range range, std::vector<Bounds>& group_boxes) {
        // A few neighbours are cut into full groups, which makes the tree smaller.
        if (range.size() > 4 * group_size) {
            for (const MortonOrder::Range half : source.order.split(source.boxes, range)) {
                add_groups(source, half, group_boxes);
            }
            return;
        }
        for (std::uint32_t first = range.begin; first < range.end; first += group_size) {
            FaceGroup& group = groups_.emplace_back();
            Bounds box;
            for (std::uint32_t i = 0; i < std::min(group_size, range.end - first); ++i) {
                group.faces[i] = source.faces[source.order[first + i]];
                box = merged(box, source.boxes[source.order[first + i]]);
            }
            group_boxes.push_back(box);
            bounds_ = merged(bounds_, box);
        }
    }

    bool collect_from(std::uint32_t group, const Bounds& box, const HalfSpace& space, std::size_t most,
                      std::vector<Triangle>& found) const {
        for (const Face& face : faces_in(group)) {
            const std::array<Vec3, 3> corners = corners_of(face);
            if (overlap(bounds_of(corners), box) && space.meets(corners[0], corners[1], corners[2])) {
                found.push_back({corners, face.index, double_sided_});
                if (found.size() > most) {
                    return false;
                }
            }
        }
        return true;
    }

    std::array<Vec3, 3> corners_of(const Face& face) const {
        return {vertices_[face.corners[0]], vertices_[face.corners[1]], vertices_[face.corners[2]]};
    }

    const Face& face_at(std::uint32_t slot) const { return groups_[slot / group_size].faces[slot % group_size]; }

    std::span<const Face> faces_in(std::uint32_t group) const {
        const auto& faces = groups_[group].faces;
        return {faces.begin(), std::ranges::find(faces, Face::none, &Face::index)};
    }

    std::vector<Vec3> vertices_;
    std::vector<FaceGroup> groups_;
    BoxTree tree_;
    PlanGrid grid_;
    Bounds bounds_;
    bool double_sided_;
};

} // namespace

Result<std::shared_ptr<const Triangles>> make_mesh(const MeshShape& mesh) {
    std::shared_ptr<const Triangles> made = std::make_shared<const TriangleMesh>(mesh);
    if (is_empty(made->bounds())) {
        return fail(ErrorCode::shape, "indices", "make no triangle that has an area");
    }
    return made;
}

} // namespace crumple::collision
