// The part of Looks that shows windows and lamps.
#include "world/view/looks.hpp"

namespace crumple::world {

// `first` is the number of the pane that the model's first node shows.
void Looks::add_pane_model(Look& look, const Visual& body, const std::shared_ptr<const Model>& model,
                           std::size_t first) {
    // Its vertices are in the body's frame already.
    Visual visual{.renderer{.base_color = body.renderer.base_color},
                  .model = model,
                  .shown = std::vector(model->nodes.size(), true),
                  .frame = inverse(to_affine(look.baked_at, look.def->scale()))};
    for (std::size_t node = 0; node < model->nodes.size() && !body.deforming.empty(); ++node) {
        visual.deforming.push_back(body.deforming[body.glazing->panes[first + node].faces[0].node]);
    }
    add_visual(look, visual);
}

// `look` ends with all its panes intact.
void Looks::bake_broken_panes(Look& look, const Visual& body) {
    PaneModels& models = *look.panes;
    const std::size_t all_intact = look.props.size() - 1;
    if (!look.props.back().baked || std::ranges::count(models.held, look.props.back().baked) > 0) {
        return;
    }
    for (std::size_t pane = 0; pane < models.broken.size(); ++pane) {
        add_pane_model(look, body, models.intact[pane], pane);
        add_pane_model(look, body, models.broken[pane], pane);
    }
    std::ranges::transform(std::span(look.props).subspan(all_intact), std::back_inserter(models.held), &Prop::baked);
    look.props.resize(all_intact + 1);
}

void Looks::add_panes(Look& look, const Visual& body) {
    look.panes = pane_models_.of(body.glazing);
    look.keeper = panes_.keeper_of(look.entity.index);
    look.fractures = panes_.store.bodies[look.keeper].fractures;
    PaneModels& models = *look.panes;
    add_pane_model(look, body, models.all_intact, 0);
    bake_broken_panes(look, body);

    const std::vector<glass::PaneShape>& panes = body.glazing->panes;
    if (std::ranges::none_of(
            panes, [&](const glass::PaneShape& pane) { return fracture_in(pane, look.fractures).has_value(); })) {
        return;
    }
    look.props.pop_back();
    for (std::size_t pane = 0; pane < panes.size(); ++pane) {
        const std::optional<Vec3> origin = fracture_in(panes[pane], look.fractures);
        add_pane_model(look, body, origin ? models.broken[pane] : models.intact[pane], pane);
        if (Prop& prop = look.props.back(); prop.model->meshes.empty()) {
            look.props.pop_back();
        } else if (origin && panes[pane].kind == PaneKind::windscreen) {
            const MeshCache::Baked rigid{prop.model, prop.model};
            prop.baked = models.cracked(prop.baked ? *prop.baked : rigid, pane, *origin);
            prop.model = prop.baked->model;
        }
    }
}

} // namespace crumple::world
