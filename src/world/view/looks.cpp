#include "world/view/looks.hpp"

#include "assets/baking.hpp"
#include "models/damage/fitting.hpp"

#include <atomic>

namespace crumple::world {
namespace {

/// What a world spends on meshes before it is known whether they will ever be drawn or dented.
constexpr std::size_t max_prepared_bytes = 128U << 20U;

/// One renderer may draw several worlds, so these count for the whole process. No simulation reads them.
std::uint64_t new_deformed_id() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

/// Those of an entity's own mesh, or else of the mesh of the body whose dents it shows, fitted to that body.
std::optional<DeformDesc> mesh_overrides(const EntityDef& shown, const EntityDef& body) {
    for (const EntityDef* def : {&shown, &body}) {
        if (const auto& mesh = def->components.deformable_mesh; mesh && mesh->overrides) {
            return damage::fitted(*mesh->overrides, body.hull, !body.wheel_anchors.empty());
        }
    }
    return {};
}

bool shows_dents(const Appearance& appearance) {
    const std::optional<Visual>& visual = appearance.body ? appearance.body : appearance.proxy;
    return visual && std::ranges::count(visual->deforming, true) > 0;
}

/// Arcade cars come in thousands, of which few ever crash.
bool expects_lattice(const EntityDef& body) { return body.pieces && !body.is_arcade(); }

/// The body whose dents it shows.
const EntityDef& dented_def(const Look& look) {
    return look.def->components.part && !look.related.empty() ? *look.related[0] : *look.def;
}

/// Around what a visual shows, in the frame of the body whose dents it takes.
Bounds box_of(const Visual& visual, const Affine& placement) {
    const std::vector<Affine> transforms = assets::node_transforms(*visual.model);
    Bounds box;
    for (std::size_t node = 0; node < transforms.size(); ++node) {
        for (const std::uint32_t mesh :
             visual.shown[node] ? std::span(visual.model->nodes[node].meshes) : std::span<const std::uint32_t>()) {
            if (const Bounds& own = visual.model->meshes[mesh].bounds; !is_empty(own)) {
                box = merged(box, placement * visual.placement() * transforms[node] * own);
            }
        }
    }
    return box;
}

deform::CreasePlan creases_of(const Look& look) {
    const EntityDef& body = dented_def(look).simulated_def();
    const DeformDesc desc = look.overrides.value_or(body.damage ? body.damage->deform : DeformDesc{});
    const structure::StructureParams* structure = body.structure_params.get();
    deform::CreasePlan plan{.body = body.hull,
                            .scale = desc.crinkle_scale,
                            .is_creased = desc.crinkle > 0 && (structure == nullptr || structure->yields()),
                            .is_part = look.def->components.part.has_value()};
    // A notch in a Deformation can be one node wide, and has to be drawn where its collider has it.
    if (const std::optional<Deformation>& lattice = body.components.deformation; lattice && body.pieces) {
        plan.lattice = {body.pieces->bounds, {lattice->resolution[0], lattice->resolution[1], lattice->resolution[2]}};
    } else if (structure != nullptr && !plan.is_creased) {
        plan.lattice = structure->layout->grid;
    }
    for (const std::optional<Visual>& visual :
         {std::cref(look.def->appearance.body), std::cref(look.def->appearance.proxy)}) {
        plan.cover =
            visual ? merged(plan.cover, box_of(*visual, to_affine(look.baked_at, look.def->scale()))) : plan.cover;
    }
    return plan;
}

/// A part that is nodes of its carrier's model has its carrier's paint.
std::optional<Color> tint_of(const Look& look, const Visual& visual) {
    const std::optional<Visual>& whole = dented_def(look).appearance.body;
    return (look.def->cutout && !look.def->components.mesh_renderer && whole ? *whole : visual).renderer.base_color;
}

} // namespace

void Looks::add_rigid(Look& look, const Visual& visual, const Affine& scale, const Prop& like) {
    const MeshCache::BakedPtr baked =
        std::ranges::count(visual.shown, false) == 0 && !visual.glazing ? nullptr : meshes_.baked(visual, {});
    const auto add_at = [&](float x) {
        look.props.push_back({like.anchor, like.scenery, like.number, baked ? baked->model : visual.model,
                              scale * to_affine({{x, 0, 0}}) * visual.placement(), like.tint, baked});
    };
    add_at(visual.spacing / 2);
    if (visual.spacing > 0) {
        add_at(-visual.spacing / 2);
    }
}

void Looks::add_visual(Look& look, const Visual& visual, Prop::Anchor anchor, std::size_t number) {
    const EntityDef& def = *look.def;
    Prop prop{.anchor = anchor, .number = number, .tint = tint_of(look, visual)};
    if (visual.deforming.empty()) {
        prop.scenery = !def.body || def.body->kind == BodyKind::fixed;
        add_rigid(look, visual, to_affine({}, def.scale()), prop);
        return;
    }
    prop.baked =
        meshes_.baked(visual, to_affine(look.baked_at, def.scale()) * visual.placement(), look.creases, torn_side(def));
    prop.model = prop.baked->model;
    prop.placement = to_affine(inverse(look.baked_at));
    if (prop.baked->skin) {
        prop.deformed.emplace(prop.baked->skin, simd_);
        prop.deformed_id = new_deformed_id();
    }
    look.props.push_back(std::move(prop));
}

void Looks::add_body(Look& look, const Visual& whole) {
    const std::span<const Strut> struts =
        look.wheel_count > 0 ? std::span(look.def->appearance.struts) : std::span<const Strut>();
    Visual piece = whole;
    for (const Strut& strut : struts) {
        piece.shown[strut.node] = false;
    }
    add_visual(look, piece);
    piece.deforming.clear();
    for (std::size_t i = 0; i < struts.size(); ++i) {
        if (whole.shown[struts[i].node]) {
            piece.shown.assign(whole.shown.size(), false);
            piece.shown[struts[i].node] = true;
            add_visual(look, piece, Prop::Anchor::strut, i);
        }
    }
}

Look Looks::make(Index index) {
    Look look{entities_.entity(index), entities_.shared_def(index)};
    if (const std::optional<Mount>& mount = parts_.mounts[index]) {
        look.related = {entities_.shared_def(mount->carrier)};
        look.rest = mount->rest;
        look.baked_at = rounded(mount->rest);
    }
    for (const Index part : parts_.carried[index]) {
        look.related.push_back(entities_.shared_def(part));
    }
    const EntityDef& body = dented_def(look);
    const Appearance& appearance = look.def->appearance;
    look.expects_lattice = expects_lattice(body);
    look.can_be_debris = parts_.mounts[index] || look.def->lost_wheel;
    look.wheel_count = appearance.wheels.size();
    // A structure moves the wheels themselves. It has no dents but its lattice's, unless it was an arcade car.
    look.has_dented_arches = shows_dents(appearance) && !body.structure_params;
    look.shows_impacts = body.damage && (!body.structure_params || body.components.stand_in);
    look.overrides = mesh_overrides(*look.def, body);
    const auto deforms = [](const std::optional<Visual>& visual) { return visual && !visual->deforming.empty(); };
    if (deforms(appearance.body) || deforms(appearance.proxy)) {
        look.creases = creases_of(look);
    }

    const std::optional<Visual> own = panes_.glazings.visual_of(index);
    if (own) {
        add_body(look, *own);
    }
    if (appearance.body && appearance.proxy) {
        add_visual(look, *appearance.proxy);
    }
    for (std::size_t i = 0; i < appearance.wheels.size(); ++i) {
        const Visual& wheel = appearance.wheels[i];
        if (look.def->has_wheel(i)) {
            add_rigid(look, wheel, {}, {.anchor = Prop::Anchor::wheel, .number = i, .tint = wheel.renderer.base_color});
        }
    }
    if (appearance.track) {
        add_rigid(look, appearance.track->shoe, {}, {.anchor = Prop::Anchor::track});
    }
    if (own && own->glazing) {
        add_panes(look, *own);
    }
    return look;
}

bool Looks::is_current(const Look& look, Index index) const {
    if (look.def != entities_.shared_def(index) || look.entity != entities_.entity(index) ||
        (look.panes && look.fractures != panes_.store.bodies[look.keeper].fractures)) {
        return false;
    }
    const auto def_of = [&](Index other) -> const DefPtr& { return entities_.shared_def(other); };
    if (const std::optional<Mount>& mount = parts_.mounts[index]) {
        return !look.related.empty() && look.related[0] == def_of(mount->carrier) && look.rest == mount->rest;
    }
    return std::ranges::equal(look.related, parts_.carried[index], {}, {}, def_of);
}

// An entity keeps its copies, and their versions, for as long as it keeps its model.
void Looks::replace(Look& look, Look next) {
    for (Prop& old : look.props) {
        const auto heir = std::ranges::find(next.props, old.baked, &Prop::baked);
        if (old.deformed && next.entity == look.entity && heir != next.props.end()) {
            heir->deformed = std::move(old.deformed);
            heir->deformed_id = old.deformed_id;
            std::swap(heir->reserved_bytes, old.reserved_bytes);
        }
        reserved_bytes_ -= old.reserved_bytes;
    }
    next.last_deformed = look.last_deformed;
    look = std::move(next);
}

Look& Looks::of(Index index) {
    if (looks_.size() < entities_.size()) {
        looks_.resize(entities_.size());
    }
    Look& look = looks_[index];
    if (!is_current(look, index)) {
        replace(look, make(index));
        first_unreserved_ = std::min<std::size_t>(first_unreserved_, index);
    }
    return look;
}

bool Looks::has_room() const { return meshes_.bytes() + reserved_bytes_ < max_prepared_bytes; }

// Until the world is drawn, one look of each kind is enough to hold on to the models.
void Looks::bake(Index index) {
    if (!is_drawn_ && index < looks_.size()) {
        replace(looks_[index], {});
    }
    const auto is_held_by_no_other = [](const Prop& prop) { return prop.baked.use_count() == 2; };
    if (is_drawn_ || std::ranges::any_of(make(index).props, is_held_by_no_other)) {
        of(index);
    }
}

void Looks::prepare(Index index) {
    const Index body = parts_.mounts[index] ? parts_.mounts[index]->carrier : index;
    if (!expects_lattice(entities_.def(body))) {
        return;
    }
    constexpr std::size_t looks_swept = 64; // A world that is never drawn has no other occasion.
    sweep(looks_swept);
    meshes_.trim();
    if (has_room()) {
        bake(body);
        for (const Index part : parts_.carried[body]) {
            bake(part);
        }
    }
}

void Looks::reserve(std::size_t vertices) {
    for (; first_unreserved_ < looks_.size() && has_room(); ++first_unreserved_) {
        Look& look = looks_[first_unreserved_];
        for (Prop& prop : look.expects_lattice ? std::span(look.props) : std::span<Prop>()) {
            if (prop.deformed && prop.reserved_bytes == 0) {
                const std::size_t copied = prop.deformed->reserve(vertices);
                if (copied >= vertices) {
                    return;
                }
                vertices -= copied;
                prop.reserved_bytes = bytes_of_vertices(*prop.model);
                reserved_bytes_ += prop.reserved_bytes;
            }
        }
    }
}

void Looks::begin_draw(std::size_t looks_swept) {
    is_drawn_ = true;
    sweep(looks_swept);
}

void Looks::sweep(std::size_t count) {
    for (count = std::min(count, looks_.size()); count > 0; --count) {
        last_swept_ = last_swept_ + 1 < looks_.size() ? last_swept_ + 1 : 0;
        if (Look& look = looks_[last_swept_]; look.entity && !entities_.exists(look.entity)) {
            replace(look, {});
        }
    }
}

} // namespace crumple::world
