#include "models/structure/collider_builder.hpp"

#include "models/deform/axes.hpp"

#include <algorithm>

namespace crumple::structure {
namespace {

/// In cell scales. The skin between two probes is too stiff to sag far.
constexpr float probe_spacing = 0.35f;

/// m. How far a rigid body may be knocked off its course in one step.
constexpr float max_deflection = 0.3f;

auto key(const physics::Triangle& t) {
    return std::pair(t.body, std::array{t.a.x, t.a.y, t.a.z, t.b.x, t.b.y, t.b.z, t.c.x, t.c.y, t.c.z});
}

/// Points along the part of a ridge that is inside `box`.
void add_probes(std::vector<Point>& probes, const Ridge& ridge, const Bounds& box, float spacing) {
    const Vec3 along = ridge.to - ridge.from;
    float enters = 0;
    float leaves = 1;
    for (const auto axis : deform::axes) {
        const float run = std::abs(along.*axis) > 1e-9f ? along.*axis : 1e-9f;
        const float low = (box.min.*axis - ridge.from.*axis) / run;
        const float high = (box.max.*axis - ridge.from.*axis) / run;
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    if (enters > leaves) {
        return;
    }
    // Measured from the ridge's own end, so that the points do not move from step to step.
    const float count = std::ceil(length(along) / spacing);
    const auto last = static_cast<std::int64_t>(leaves * count);
    for (auto i = static_cast<std::int64_t>(std::ceil(enters * count)); i <= last; ++i) {
        probes.push_back({ridge.from + along * (static_cast<float>(i) / count), ridge.outward});
    }
}

void apply_hold(IslandCollider& collider, const Island& island, const physics::Scene& scene, float dt) {
    const physics::Motion held = scene.motion_before_forces(collider.id);
    float speed = 0;
    for (const IslandCollider& member : std::span(island.colliders).first(island.structures.size())) {
        speed = std::max(speed, length(scene.motion(member.id).linear_velocity - held.linear_velocity));
    }
    RigidProxy& rigid = collider.rigid;
    rigid.hold = find_hold(scene, collider.id, speed, dt);
    if (rigid.hold) {
        rigid.is_free = false;
        rigid.velocity = rigid.hold->start;
        // In no time, so that it uses up none of its way to a stop.
        rigid.hold->constrain(rigid.velocity, rigid.mobility, {}, 1e-6f);
    }
}

IslandCollider& add_collider(Island& island, physics::BodyId id, const physics::Scene& scene, float dt) {
    const physics::BodyDef& def = scene.def(id);
    const physics::Motion motion = scene.motion(id);
    IslandCollider& collider = island.colliders.emplace_back(IslandCollider{id, def.colliders[0].material.friction});
    const float swing = std::min(length(motion.angular_velocity) * dt, 1.0f) * length(half_extents(scene.bounds(id)));
    collider.reach = swept(grown(scene.bounds(id), swing + max_deflection), motion.linear_velocity * dt);
    RigidProxy& rigid = collider.rigid;
    rigid.kind = def.kind;
    rigid.start = {motion.pose.position - island.origin, motion.pose.rotation};
    if (def.kind != BodyKind::fixed) {
        rigid.start_center = rigid.start * def.mass.center;
        rigid.center = rigid.start_center;
        rigid.velocity = {motion.linear_velocity, motion.angular_velocity};
    }
    if (def.kind == BodyKind::dynamic) {
        rigid.mobility = mobility_of(scene, id);
        rigid.is_free = true;
        if (scene.is_jointed(id)) {
            apply_hold(collider, island, scene, dt);
            if (rigid.gives()) {
                rigid.springs = find_springs(scene, id, dt);
            }
        }
    }
    return collider;
}

void list_pairs(Island& island, const physics::Scene& scene) {
    std::size_t count = 0;
    // In this order, contacts with fixed bodies are solved last in each substep, and so take priority.
    for (std::uint32_t b = 1; b < island.colliders.size(); ++b) {
        const IslandCollider& second = island.colliders[b];
        for (std::uint32_t a = 0; a < b; ++a) {
            const IslandCollider& first = island.colliders[a];
            const bool matters = first.body != nullptr || (first.rigid.gives() && second.rigid.kind == BodyKind::fixed);
            if (matters && overlap(first.reach, second.reach) && scene.may_touch(first.id, second.id)) {
                island.pairs.resize(std::max(island.pairs.size(), count + 1));
                island.pairs[count].a = a;
                island.pairs[count++].b = b;
            }
        }
    }
    island.pairs.resize(count);
}

} // namespace

const Shell& ColliderBuilder::shell_of(physics::BodyId id, const physics::SolidPtr& solid, const SkinOf& skin_of) {
    // The cosine of 40°. A skin has vertices enough that only its sharpest folds need probes.
    constexpr float folded = 0.77f;
    ShellPtr& shell = shells_[solid];
    if (!shell) {
        const std::optional<MeshShape> skin = skin_of(id, solid);
        shell = skin ? make_shell(*skin, folded) : make_shell(physics::triangles(*solid));
    }
    return *shell;
}

void ColliderBuilder::trim() {
    std::erase_if(shells_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

/// `frictions` has one value, or one for each facet.
void ColliderBuilder::add_shell(RigidProxy& rigid, const Shell& shell, const Pose& pose, const Region& region,
                                std::span<const float> frictions) {
    const Affine place = to_affine(pose);
    for (std::size_t i = 0; i < shell.facets.size(); ++i) {
        const Vec3 a = place * shell.facets[i][0];
        const Vec3 b = place * shell.facets[i][1];
        const Vec3 c = place * shell.facets[i][2];
        if (overlap(merged(merged(Bounds{a, a}, b), c), region.bounds)) {
            rigid.faces.emplace_back(a, b, c, Vec3{}, frictions[i % frictions.size()]);
        }
    }
    for (const Ridge& ridge : shell.ridges) {
        add_probes(rigid.probes, {place * ridge.from, place * ridge.to, pose.rotation * ridge.outward}, region.bounds,
                   region.spacing);
    }
    if (rigid.kind == BodyKind::dynamic) {
        for (const Vec3 corner : shell.corners) {
            rigid.corners.push_back({place * corner, normalized(place * corner - rigid.center)});
        }
    }
}

void ColliderBuilder::add_body(Island& island, physics::BodyId id, const StepContext& context, Region region) {
    RigidProxy& rigid = add_collider(island, id, context.scene, context.dt).rigid;
    const float swing =
        std::min(length(rigid.velocity.angular) * context.dt, 1.0f) * length(half_extents(context.scene.bounds(id)));
    region.bounds = swept(grown(region.bounds, swing), -rigid.velocity.linear * context.dt);
    for (const physics::Collider& shape : context.scene.def(id).colliders) {
        add_shell(rigid, shell_of(id, shape.solid, context.skin_of), rigid.start * shape.pose, region,
                  {&shape.material.friction, 1});
    }
}

void ColliderBuilder::add_fixed(Island& island, const StepContext& context, Region region) {
    triangles_.clear();
    curved_.clear();
    for (const IslandCollider& collider : island.colliders) {
        if (collider.is_dynamic()) {
            const physics::BodyDef& def = context.scene.def(collider.id);
            region.include(collider.reach, island.origin);
            context.scene.collect_fixed(collider.reach, filter_of(def), std::numeric_limits<std::size_t>::max(),
                                        triangles_, curved_);
        }
    }
    std::ranges::sort(triangles_, {}, key);
    triangles_.erase(std::ranges::unique(triangles_, {}, key).begin(), triangles_.end());
    std::ranges::sort(curved_);
    curved_.erase(std::ranges::unique(curved_).begin(), curved_.end());

    for (auto first = triangles_.begin(); first != triangles_.end();) {
        const physics::BodyId id = first->body;
        std::vector<Facet> facets;
        std::vector<float> frictions;
        for (; first != triangles_.end() && first->body == id; ++first) {
            facets.push_back({first->a - island.origin, first->b - island.origin, first->c - island.origin});
            frictions.push_back(first->material.friction);
        }
        add_shell(add_collider(island, id, context.scene, 0).rigid, make_shell(std::move(facets)), {}, region,
                  frictions);
    }
    for (const physics::BodyId id : curved_) {
        add_body(island, id, context, region);
    }
}

void ColliderBuilder::add_to(Island& island, std::span<const physics::BodyId> moving, const StepContext& context) {
    Region region{{}, std::numeric_limits<float>::max()};
    for (const IslandCollider& member : island.colliders) {
        region.include(member.reach, island.origin);
        region.spacing = std::min(region.spacing, probe_spacing * member.body->layout().cell_scale());
    }
    for (const physics::BodyId id : moving) {
        add_body(island, id, context, region);
    }
    add_fixed(island, context, region);
    list_pairs(island, context.scene);
}

} // namespace crumple::structure
