#include "world/systems/tearing.hpp"

#include "core/error.hpp"
#include "models/crush/skin_collider.hpp"
#include "world/defs/torn_def.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

// A cross-section parts when it is crushed to `neck_width` of its width while the car is still `shoulder_width` wide at
// both sides of it, or when it is drawn out to `parting_stretch` times its length. A wall leaves no shoulders.
constexpr float neck_width = 0.4f;
constexpr float shoulder_width = 0.75f;
constexpr float parting_stretch = 2;

/// What has become of the metal around one plane of the grid, as multiples of its size at rest.
struct CrossSection {
    float width = 1;
    float stretch = 1; ///< Of the cells ahead of it.
};

std::vector<CrossSection> cross_sections(const structure::Layout& layout, std::span<const Vec3> offsets) {
    struct Sum {
        Vec3 across;
        float along = 0, edges_across = 0, edges_along = 0;
    };
    const float per_width = 1 / layout.grid.cell_size().x;
    const float per_length = 1 / layout.grid.cell_size().z;
    std::vector<Sum> sums(layout.grid.nodes[2]);
    for (const structure::Cell& cell : layout.cells) {
        const auto change = [&](std::uint32_t from, std::uint32_t step) {
            return offsets[cell.nodes[from + step]] - offsets[cell.nodes[from]];
        };
        // Edges across add up as vectors, so that metal which has folded counts as narrow.
        for (const std::uint32_t corner : {0U, 2U, 4U, 6U}) {
            Sum& sum = sums[cell.index[2] + corner / 4];
            sum.across += (Vec3{1, 0, 0} + change(corner, 1) * per_width) * cell.fill;
            sum.edges_across += cell.fill;
        }
        for (const std::uint32_t corner : {0U, 1U, 2U, 3U}) {
            Sum& sum = sums[cell.index[2]];
            sum.along += length(Vec3{0, 0, 1} + change(corner, 4) * per_length) * cell.fill;
            sum.edges_along += cell.fill;
        }
    }
    std::vector<CrossSection> sections(sums.size());
    std::ranges::transform(sums, sections.begin(), [](const Sum& sum) {
        return CrossSection{sum.edges_across > 0 ? length(sum.across) / sum.edges_across : 1,
                            sum.edges_along > 0 ? sum.along / sum.edges_along : 1};
    });
    return sections;
}

/// The place that is furthest past what it can take, if any is, in half cells from the tail.
std::optional<std::uint32_t> parting_section(const structure::Layout& layout, std::span<const Vec3> offsets) {
    const std::vector<CrossSection> all = cross_sections(layout, offsets);
    const auto has_shoulder = [](std::span<const CrossSection> side) {
        return std::ranges::max(side, {}, &CrossSection::width).width > shoulder_width;
    };
    std::optional<std::uint32_t> found;
    float worst = 1;
    const auto consider = [&](std::uint32_t section, float load) {
        if (load > worst && can_tear_at(layout.grid, section)) {
            worst = load;
            found = section;
        }
    };
    for (std::uint32_t plane = 1; plane + 1 < all.size(); ++plane) {
        consider(2 * plane + 1, all[plane].stretch / parting_stretch);
        const float behind = all[plane - 1].width;
        const float own = all[plane].width;
        const float ahead = all[plane + 1].width;
        if (has_shoulder(std::span(all).first(plane)) && has_shoulder(std::span(all).subspan(plane))) {
            // Two planes that are about as narrow have the pole between them. A tear beside it would leave a hook.
            const bool is_between = std::min(behind, ahead) < (own + std::max(behind, ahead)) / 2;
            const std::uint32_t beside = behind < ahead ? 2 * plane - 1 : 2 * plane + 1;
            consider(is_between ? beside : 2 * plane, (1 - own) / (1 - neck_width));
        }
    }
    return found;
}

/// Where the car's shape has carried a piece as a whole, in the car's frame. Crushed sections hardly count.
Pose frame_of(const structure::Layout& piece, std::span<const Vec3> offsets) {
    const std::vector<CrossSection> sections = cross_sections(piece, offsets);
    const auto for_each_node = [&](const auto& visit) {
        piece.grid.all_nodes().for_each([&](deform::Index3 at) {
            if (const std::uint32_t node = piece.grid.number(at); piece.nearest_node[node] == node) {
                const float soundness = std::clamp(sections[at[2]].width, 0.1f, 1.0f);
                visit(piece.grid.position(at), offsets[node], square(square(square(soundness))));
            }
        });
    };
    float total = 0;
    Vec3 middle;
    Vec3 shift;
    for_each_node([&](Vec3 rest, Vec3 offset, float weight) {
        total += weight;
        middle += (rest - middle) * (weight / total);
        shift += (offset - shift) * (weight / total);
    });
    // It turns until the springs from its nodes at rest to the present ones have no torque.
    constexpr int rounds = 16;
    Quat rotation;
    for (int round = 0; round < rounds; ++round) {
        Vec3 torque;
        float stiffness = 0;
        for_each_node([&](Vec3 rest, Vec3 offset, float weight) {
            torque += cross(rotation * (rest - middle), rest - middle + offset - shift) * weight;
            stiffness += length_squared(rest - middle) * weight;
        });
        const Vec3 turn = torque / (2 * stiffness);
        rotation = normalized(Quat{turn.x, turn.y, turn.z, 1} * rotation);
    }
    return {middle + shift - rotation * middle, rotation};
}

/// The piece's share of the car's shape, seen from `frame`.
deform::Lattice shape_in(const Pose& frame, const EntityDef& piece, std::span<const Vec3> offsets) {
    const structure::Layout& layout = *piece.structure_params->layout;
    const Pose to_frame = inverse(frame);
    std::vector<Vec3> seen(offsets.size());
    layout.grid.all_nodes().for_each([&](deform::Index3 at) {
        const Vec3 rest = layout.grid.position(at);
        seen[layout.grid.number(at)] = to_frame * (rest + offsets[layout.grid.number(at)]) - rest;
    });
    std::vector<Vec3> own(seen.size());
    std::ranges::transform(layout.nearest_node, own.begin(), [&](std::uint32_t node) { return seen[node]; });
    const structure::StructureParams& params = *piece.structure_params;
    return crush::with_fitted_skin(deform::Lattice(piece.pieces, params.lattice()).with_offsets(std::move(own)),
                                   *params.layout);
}

std::shared_ptr<const DamageState> health_of(const EntityDef& piece, const std::shared_ptr<const DamageState>& car) {
    if (!car) {
        return {};
    }
    DamageState health = *car;
    for (std::size_t i = 0; i < health.wheels.size(); ++i) {
        health.wheels[i].attached &= piece.has_wheel(i);
    }
    health.engine = piece.has_engine() ? health.engine : 0;
    health.power = piece.has_engine() ? health.power : 0;
    return std::make_shared<const DamageState>(std::move(health));
}

/// A car's motion as a whole, along the world's axes. The centre of mass is measured from the car's origin.
struct WholeMotion {
    MassProperties mass;
    Vec3 velocity, spin;
};

WholeMotion whole_motion(const physics::Scene& scene, Index car, const structure::AwakeStructure* awake) {
    const physics::Motion motion = scene.motion(car);
    const MassProperties& rigid = scene.def(car).mass;
    if (awake == nullptr) {
        return {placed(rigid, {{}, motion.pose.rotation}), motion.linear_velocity, motion.angular_velocity};
    }
    const structure::BulkMotion bulk = structure::bulk_motion(awake->body);
    return {{rigid.mass, bulk.center, bulk.inertia}, bulk.velocity, bulk.angular_velocity};
}

/// The spin at which `inertia` has the same angular momentum, unless that takes more energy.
Vec3 spin_with(const Mat3& inertia, const WholeMotion& before) {
    const Vec3 angular_momentum = before.mass.inertia * before.spin;
    const Vec3 spin = structure::scaled_inverse(inertia) * angular_momentum;
    const float had = dot(before.spin, angular_momentum);
    const float needs = dot(spin, angular_momentum);
    return needs > had && had > 0 ? spin * std::sqrt(had / needs) : spin;
}

} // namespace

Result<Tearing::Halves> Tearing::halves_of(Index car, std::uint32_t section) const {
    CRUMPLE_TRY(state.entities.check_capacity(1));
    const DefPtr& present = state.entities.shared_def(car);
    const EntityDef whole = present->tear ? *mended(*present) : *present;
    EntityDef bare = whole;
    bare.components.joint.reset();
    bare.components.joints.reset();
    bare.components.path_driver.reset();
    bare.route.reset();
    Halves halves;
    CRUMPLE_TRY_ASSIGN(halves[0], torn(whole, {section, false}));
    bare.name = fmt::format("{}.{}", whole.name, halves[0]->is_front_piece() ? "rear" : "front");
    CRUMPLE_TRY_ASSIGN(halves[1], torn(bare, {section, true, state.entities.entity(car)}));
    return halves;
}

Index Tearing::split(Index car, const Halves& halves) {
    const Pose pose = scene.motion(car).pose;
    const Vec3 place = clamp(pose.position, splat(coordinate.min), splat(coordinate.max));
    auto def = std::make_shared<EntityDef>(*halves[1]);
    def->name = state.entities.free_name(def->name);
    def->components.transform = {place, pose.rotation, def->scale()};
    def->hash = hash_def(*def);
    const Index offcut = editor.spawn(def);

    EntityDef kept = *halves[0];
    kept.tear->other = state.entities.entity(offcut);
    state.entities.redefine(car, torn_like(state.entities.shared_def(car), kept));
    state.structures.restart(car, state.entities);

    const Bounds& box = kept.pieces->bounds;
    const Vec3 neck{center(box).x, center(box).y, kept.tear_z()};
    events.emit(EventKind::body_torn, kept.tear->other, state.entities.entity(car)).point =
        pose * (neck + parts.dents.displacement(car, neck));
    return offcut;
}

// The hits that tore it are the whole car's.
void Tearing::end_hits(Index car) {
    const auto open = std::ranges::equal_range(state.damage.episodes.open(), car, {}, &damage::Episode::body);
    const std::vector<damage::Episode> episodes(open.begin(), open.end());
    state.damage.episodes.forget(car);
    std::erase_if(state.structures.crushes, [&](const Crush& crush) { return crush.a == car || crush.b == car; });
    for (const damage::Episode& episode : episodes) {
        if (episode.is_steady == 0) {
            damage.apply_damage(car, episode.to_hit(scene.def(car).mass.mass), episode.others[0]);
        }
    }
}

// Parts across the tear and open ones come off, and joints to the offcut break.
void Tearing::shed_what_spans(Index car, const EntityDef& kept) {
    for (const Index part : state.parts.carried[car]) {
        const Mount mount = *state.parts.mounts[part];
        const Bounds box = to_affine(mount.rest) * state.entities.def(part).hull;
        if (mount.phase == PartPhase::attached && kept.damage && kept.holds(box.min) != kept.holds(box.max)) {
            parts.set_loose(part, PartPhase::swinging, parts.motions.of(part));
        }
        if (state.parts.is_in(PartPhase::swinging, part)) {
            parts.tear_off(part, 0);
        }
    }
    for (const JointId id : joints.attached_to(car)) {
        const physics::JointDef& joint = scene.joint(id);
        if (!kept.holds((joint.a == car ? joint.frame_a : joint.frame_b).position)) {
            joints.report_broken(id);
        }
    }
}

void Tearing::tear(Index car, const Halves& halves) {
    end_hits(car);
    shed_what_spans(car, *halves[0]);
    const structure::AwakeStructure* awake = state.structures.awake.find(car);
    const Pose pose = scene.motion(car).pose;
    const WholeMotion before = whole_motion(scene, car, awake);
    const BodyDamage whole = state.damage.bodies[car];
    structure::PlasticState past = whole.plastic_state ? *whole.plastic_state : structure::PlasticState{};
    if (awake != nullptr) {
        past = structure::plastic_state_of(awake->body);
        events.emit(EventKind::structure_settled, state.entities.entity(car)).depth =
            structure::crush(awake->body.layout(), whole.lattice->offsets());
    }

    const std::array pieces{car, split(car, halves)};
    for (const Index part : std::vector(state.parts.carried[car])) {
        if (state.parts.is_in(PartPhase::attached, part) && halves[1]->holds(parts.dents.held_at(part))) {
            parts.hand_over(part, pieces[1]);
        }
    }
    // Each piece gets a frame of its own, so that only its dents are left in its lattice.
    std::array<Pose, 2> frames; // From the car's origin, along the world's axes.
    std::array<MassProperties, 2> masses;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const EntityDef& def = *halves[i];
        const Pose frame = frame_of(*def.structure_params->layout, whole.lattice->offsets());
        state.damage.bodies.set(pieces[i], {health_of(def, whole.health),
                                            shape_in(frame, def, whole.lattice->offsets()),
                                            {},
                                            i == 0 ? whole.fractures : nullptr});
        frames[i] = {pose.rotation * frame.position, normalized(pose.rotation * frame.rotation)};
        masses[i] = placed(bodies.assemble(pieces[i], false).mass, frames[i]);
    }

    // They set off as the one rigid body that they were, with its centre of mass.
    const MassProperties both = combined(masses[0], masses[1]);
    const Vec3 spin = spin_with(both.inertia, before);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        structure::PlasticState own = i == 0 ? past : structure::PlasticState{.broken = past.broken};
        own.mass_transform = to_affine({inverse(frames[i].rotation) * (before.mass.center - both.center)});
        std::erase_if(own.broken, [&](std::uint32_t beam) {
            const auto node = static_cast<std::uint32_t>(beam / structure::direction_count);
            return halves[i]->structure_params->layout->nearest_node[node] != node;
        });
        state.damage.bodies.edit(pieces[i]).plastic_state = std::make_shared<const structure::PlasticState>(own);
        cars.apply_damage_effects(pieces[i]);
        bodies.refit(pieces[i]);
        bodies.move(pieces[i], {{pose.position + frames[i].position, frames[i].rotation},
                                before.velocity + cross(spin, masses[i].center - both.center),
                                spin});
    }
    bodies.vehicles.match_wheels(pieces[1], scene.motion(pieces[1]));
    cars.set_input(pieces[1], {.gear = 0});
}

void Tearing::step() {
    std::vector<std::pair<Index, std::uint32_t>> parting;
    std::vector<Index> changing = state.structures.awake.indices();
    for (const Crush& crush : state.structures.crushes) {
        // Without nodes nothing is drawn apart, and only a push from the side makes a neck.
        const bool may_be_sideways = std::abs(crush.normal.x) > 0.5f || !state.structures.is_candidate(crush.b);
        if (crush.depth > 0 && crush.idle_time == 0 && may_be_sideways) {
            changing.insert(changing.end(), {crush.a, crush.b});
        }
    }
    std::ranges::sort(changing);
    changing.erase(std::ranges::unique(changing).begin(), changing.end());
    for (const Index index : changing) {
        const std::optional<deform::Lattice>& shape = state.damage.bodies[index].lattice;
        // Neither way of parting can happen before some node has moved this far.
        if (!shape || shape->max_offset() < shape->grid().cell_size().z / 2 || !state.structures.is_candidate(index)) {
            continue;
        }
        if (const EntityDef& def = state.entities.def(index); can_tear(def)) {
            if (const auto section = parting_section(*def.structure_params->layout, shape->offsets())) {
                parting.emplace_back(index, *section);
            }
        }
    }
    for (const auto& [car, section] : parting) {
        if (const Result<Halves> halves = halves_of(car, section)) {
            tear(car, *halves);
        }
    }
}

} // namespace crumple::world
